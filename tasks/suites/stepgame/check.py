"""Solve a StepGame prompt from its English."""

from collections import Counter
from collections.abc import Sequence

from roomspace.core.compass import PAGE_WORDS, signs
from roomspace.core.records import Row
from roomspace.tasks.suites.english import read_question, read_sentence
from roomspace.tasks.suites.links import LinkLayout, Solved
from roomspace.tasks.suites.prompts import story_and_question
from roomspace.tasks.suites.stepgame.wording import question_about, worded


def sentences_of(story: str) -> list[str]:
    """Without their numbers."""
    return [line.partition(". ")[2] for line in story.split("\n")]


def solve(sentences: Sequence[str], question: str) -> Solved:
    subject, other = read_question(question)
    links = [read_sentence(sentence) for sentence in sentences]
    layout = LinkLayout(links, other)
    chain = layout.chain_to(subject)
    return Solved(links, subject, other, chain, [PAGE_WORDS[signs(layout.places[subject])]])


def read_back(prompt: str) -> Row:
    story, question = story_and_question(prompt)
    sentences = sentences_of(story)
    solved = solve(sentences, question)
    noise = _noise_in(solved)
    return {
        "answer": solved.answer,
        "kind": "clean" if noise == "none" else "noisy",
        **worded(sentences, question_about(solved.subject, solved.object)),
        **solved.columns(PAGE_WORDS),
        "noise": noise,
        "distractors": len(sentences) - len(solved.chain),
    }


def _noise_in(solved: Solved) -> str:
    linked = LinkLayout(solved.links, solved.object).places
    joined = [link for link in solved.links if link.subject in linked]
    mentions = Counter(name for a, _, b in joined for name in (a, b))
    dead_ends = {name for name, count in mentions.items() if count == 1}
    present = {
        "irrelevant": bool(dead_ends - {solved.subject, solved.object}),
        "disconnected": len(joined) < len(solved.links),
        "supporting": len(joined) >= len(linked),
    }
    kinds = [kind for kind, found in present.items() if found]
    return "mixed" if len(kinds) > 1 else next(iter(kinds), "none")
