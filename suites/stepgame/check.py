"""Solve a StepGame prompt from its English."""

from collections import Counter
from collections.abc import Sequence

from roomspace.core.records import Row
from roomspace.suites.compass import PAGE_WORDS, signs
from roomspace.suites.links import Layout, Link, facts_of
from roomspace.suites.prompts import matched, story_and_question
from roomspace.suites.stepgame.english import AGENT, read_sentence
from roomspace.suites.stepgame.wording import question_about, worded


def sentences_of(story: str) -> list[str]:
    """Without their numbers."""
    return [line.partition(". ")[2] for line in story.split("\n")]


def read_back(prompt: str) -> Row:
    story, question = story_and_question(prompt)
    subject, other = matched(rf"Where is ({AGENT}) relative to ({AGENT})\?", question).groups()
    sentences = sentences_of(story)
    links = [read_sentence(sentence) for sentence in sentences]
    layout = Layout(links, other)
    hops = len(layout.sound_chain_to(subject))
    noise = _noise_in(links, layout, {subject, other})
    return {
        "kind": "clean" if noise == "none" else "noisy",
        **worded(sentences, question_about(subject, other)),
        "answer": [PAGE_WORDS[signs(layout.places[subject])]],
        "facts": facts_of(links, PAGE_WORDS),
        "subject": subject,
        "object": other,
        "hops": hops,
        "noise": noise,
        "distractors": len(links) - hops,
    }


def _noise_in(links: Sequence[Link], layout: Layout, ends: set[str]) -> str:
    joined = [link for link in links if link.subject in layout.places]
    mentions = Counter(name for a, _, b in joined for name in (a, b))
    present = {
        "irrelevant": any(count == 1 and name not in ends for name, count in mentions.items()),
        "disconnected": len(joined) < len(links),
        "supporting": len(joined) >= len(layout.places),
    }
    kinds = [kind for kind, found in present.items() if found]
    return "mixed" if len(kinds) > 1 else next(iter(kinds), "none")
