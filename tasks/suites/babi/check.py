"""Solve the two tasks from their English, in our wording or the published one."""

from collections import Counter
from collections.abc import Sequence

from roomspace.core.compass import COMPASS_WORDS, PAGE_WORDS, signs
from roomspace.core.records import Row
from roomspace.tasks.answers.writing import NO, YES
from roomspace.tasks.suites.babi import wording
from roomspace.tasks.suites.english import read_sentence
from roomspace.tasks.suites.links import Hop, Link, LinkLayout, Solved
from roomspace.tasks.suites.prompts import Unsolvable, matched, story_and_question

_NAME = r"the ([a-z]+(?: [a-z]+)??)"
_PHRASE = r"((?:above|below|(?:to the )?[a-z-]+ of)(?: and to the [a-z]+ of)?)"
_ROUTE_QUESTION = rf"(?:how do you go|which moves lead) from {_NAME} to {_NAME}\?"


def solve_position(sentences: Sequence[str], question: str) -> Solved:
    claim, links = _claim(question), _links(sentences)
    layout = LinkLayout(links, claim.object)
    chain = layout.chain_to(claim.subject)
    pairs = zip(claim.step, signs(layout.places[claim.subject]), strict=True)
    holds = all(asked == found for asked, found in pairs if asked)
    return Solved(links, claim.subject, claim.object, chain, [YES if holds else NO])


def solve_path(sentences: Sequence[str], question: str) -> Solved:
    start, goal = matched(_ROUTE_QUESTION, question.lower()).groups()
    links = _links(sentences)
    chain = LinkLayout(links, start).chain_to(goal)
    if _has_second_route(chain, links):
        raise Unsolvable("there is more than one shortest route", "undetermined")
    return Solved(links, start, goal, chain, [COMPASS_WORDS[hop.link.step] for hop in chain])


def read_back_position(prompt: str) -> Row:
    story, question = story_and_question(prompt)
    solved, claim = solve_position(story.split("\n"), question), _claim(question)
    sentences = [wording.position_sentence(link) for link in solved.links]
    directions = 8 if "both must hold" in prompt else 4
    return {
        **wording.position_texts(sentences, wording.position_question(claim), directions),
        **solved.columns(PAGE_WORDS),
        "answer": solved.answer,
        "distractors": len(sentences) - len(solved.chain),
        "asked": PAGE_WORDS[claim.step],
    }


def read_back_path(prompt: str) -> Row:
    story, question = story_and_question(prompt)
    solved = solve_path(story.split("\n"), question)
    cells = LinkLayout(solved.links, solved.subject).places.values()
    if len(set(cells)) < len(cells):
        raise Unsolvable("two places are on one cell")
    sentences = [wording.path_sentence(link) for link in solved.links]
    question = wording.path_question(solved.subject, solved.object)
    return {
        **wording.path_texts(sentences, question, 8 if "north-east" in prompt else 4),
        **solved.columns(COMPASS_WORDS),
        "answer": solved.answer,
        "distractors": len(sentences) - len(solved.chain),
    }


def _links(sentences: Sequence[str]) -> list[Link]:
    pattern = rf"{_NAME} (?:is|sits|lies) {_PHRASE} {_NAME}\."
    return [_link(*matched(pattern, sentence.lower()).groups()) for sentence in sentences]


def _claim(question: str) -> Link:
    pattern = rf"(?:is|does) {_NAME} (?:sit )?{_PHRASE} {_NAME}\?"
    return _link(*matched(pattern, question.lower()).groups())


def _link(subject: str, phrase: str, other: str) -> Link:
    return Link(subject, read_sentence(f"X is {phrase} Y.").step, other)


def _has_second_route(chain: list[Hop], links: list[Link]) -> bool:
    """Whether a second route is as short. No walk of that length can double back."""
    if not chain:
        return False
    doors = {door for a, _, b in links for door in ((a, b), (b, a))}
    walks = Counter([chain[0].link.object])
    for _ in chain:
        onward: Counter[str] = Counter()
        for here, there in doors:
            onward[there] += walks[here]
        walks = onward
    return walks[chain[-1].link.subject] > 1
