"""The three methods, against scripted models."""

import asyncio
import re
from itertools import count, islice

import pytest

from roomspace.core.seeding import Seed
from roomspace.evaluation.methods.method import PARSING_ACCURACY, Item
from roomspace.evaluation.methods.registry import method_for
from roomspace.evaluation.settings import Settings
from roomspace.tasks.suites.stepgame.generate import StepGameOptions, items
from roomspace.tasks.suites.stepgame.suite import SUITE
from roomspace.tasks.suites.stepgame.wording import worded

ROWS = list(islice(items(StepGameOptions(hops=(5,), noise=("mixed",)), Seed()), 9))
BY_HAND = worded(["C is above B.", "C is to the right of D."], "Where is D relative to B?") | {
    "answer": ["upper-left"]
}


def ask(row, model, examples=(), **options):
    """The attempt, and every conversation that was sent."""
    sent, settings = [], Settings(**options)

    async def chat(messages):
        sent.append(messages)
        return model(messages[-1].text)

    shots = tuple(Item("stepgame", example, example["prompt"]) for example in examples)
    item = Item("stepgame", row, row["prompt"], examples=shots)
    return asyncio.run(method_for(settings, "stepgame").attempt(item, chat, settings)), sent


def test_a_worked_example_links_maps_and_calculates():
    attempt, (sent,) = ask(
        ROWS[0], lambda _: "Answer: left", [BY_HAND], prompt="link-map-calculate"
    )
    assert attempt.reply == "Answer: left"
    assert sent[0].text.endswith(BY_HAND["prompt"]) and sent[2].text.endswith(ROWS[0]["prompt"])
    assert sent[1].text.split("\n") == [
        "B is at (0, 0).",
        'Link: sentence 1 mentions B: "C is above B."',
        "Map: C is one step above B: above.",
        "Calculate: C = (0, 0) + (0, 1) = (0, 1).",
        'Link: sentence 2 mentions C: "C is to the right of D."',
        "Map: D is one step to the left of C: left.",
        "Calculate: D = (0, 1) + (-1, 0) = (-1, 1).",
        "D is at (-1, 1), and B at (0, 0).",
        "Answer: upper-left",
    ]


@pytest.mark.parametrize("examples", [[], [BY_HAND | {"answer": ["below"]}]])
def test_examples_are_made_where_none_with_a_right_label_is_given(examples):
    _, (sent,) = ask(ROWS[0], lambda _: "", examples, prompt="link-map-calculate")
    assert [message.role for message in sent] == ["user", "assistant"] * 2 + ["user"]
    assert BY_HAND["story"] not in sent[0].text


def searcher(row):
    """Proposes and judges truthfully, from what the prompt shows it."""

    def model(text):
        if "Chain so far" not in text:
            return f"Answer: {row['answer'][0]}" if "Follow this chain" in text else "Lost."
        last = re.findall(r"\b[A-Z]\b", re.search("far: (.*)", text)[1])[-1]
        exits = [
            (agent, number)
            for number, line in re.findall(r"(?m)^(\d+)\. (.*)", text)
            for agent in re.findall(r"\b[A-Z]\b", line)
            if agent != last and re.search(rf"\b{last}\b", line)
        ]
        if "Next:" in text:
            return "\n".join(f"**Next:** {agent} (sentence {number})" for agent, number in exits)
        return f"Answer: {'likely' if exits else 'impossible'}"

    return model


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["answer"][0])
def test_the_tree_finds_a_shortest_chain_through_noise(row):
    attempt, sent = ask(row, searcher(row), prompt="tot", breadth=6)
    assert SUITE.mark(row, attempt.reply).credit == attempt.measures["chain found"] == 1
    chain = attempt.details["chain"]
    assert re.fullmatch(
        rf"{row['object']}( -> .+?){{4}} -> {row['subject']} \(sentence \d+\)", chain
    )
    assert chain.count("->") == 5 and chain in sent[-1][-1].text


def test_a_tree_too_shallow_falls_back_on_the_chain_of_thought():
    attempt, _ = ask(ROWS[0], searcher(ROWS[0]), prompt="tot", depth=4)
    assert (attempt.reply, attempt.measures, attempt.details["chain"]) == (
        "Lost.", {"chain found": 0}, None,
    )  # fmt: skip


def test_the_tree_keeps_what_the_model_values_most():
    def model(text):
        if "Next:" in text:
            return "E (sentence 2), C (sentence 1)" if "far: B\n" in text else "D (sentence 2)"
        return "Answer: sure" if "-> C" in text else "Answer: likely"

    attempt, _ = ask(BY_HAND, model, prompt="tot", breadth=1)
    assert attempt.details["chain"] == "B -> C (sentence 1) -> D (sentence 2)"


def test_a_model_that_errs_is_not_put_right():
    attempt, _ = ask(BY_HAND, lambda _: "Next: D (sentence 1)\nAnswer: below", prompt="tot")
    assert attempt.details["chain"] == "B -> D (sentence 1)"
    assert SUITE.mark(BY_HAND, attempt.reply).credit == 0


@pytest.mark.parametrize(("breadth", "depth"), [(1, 2), (3, 5), (4, None)])
def test_a_model_that_never_finishes_is_stopped(breadth, depth):
    names = count()

    def model(text):
        return "\n".join(f"Next: ZZ{next(names) % 999} (sentence {n})" for n in range(20))

    attempt, sent = ask(ROWS[0], model, prompt="tot", breadth=breadth, depth=depth)
    levels = depth or len(ROWS[0]["facts"])
    assert levels < len(sent) <= levels * breadth * (1 + max(breadth, 3)) + 1
    assert SUITE.mark(ROWS[0], attempt.reply).answer is None


def translation(row):
    facts = ["{relation}({subject}, {object})".format(**fact) for fact in row["facts"]]
    return [*facts, f"query({row['subject']}, {row['object']})"]


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["answer"][0])
def test_the_reasoner_answers_from_a_right_translation(row):
    attempt, (sent,) = ask(row, lambda _: "\n".join(translation(row)), ROWS[:1], prompt="solver")
    assert SUITE.mark(row, attempt.reply).credit == attempt.measures[PARSING_ACCURACY] == 1
    assert sent[1].text.split("\n") == translation(ROWS[0])


@pytest.mark.parametrize(
    ("reply", "answer", "parsing", "sentences"),
    [
        ('1. Below("B", "C")\n2. `left(D,C)`\nQuery(D, B)', "Answer: upper-left", 1, 1),
        ("above(C, B) upper_left(D, C) query(D, B)", "Answer: upper-left", 0, 0.5),
        ("above(C, B) right(D, C) query(D, B)", "Answer: upper-right", 0, 0.5),
        ("above(C, B) left(D, C) query(B, D)", "Answer: lower-right", 0, 1),
        ("above(C, B) query(D, B)", "", 0, 0.5),
        ("above(C, B) left(D, C) left(D, B) query(D, B)", "", 0, 2 / 3),
        ("Let me think " * 1000, "", 0, 0),
    ],
    ids=lambda value: str(value)[:20],
)
def test_parsing_is_measured_apart_from_the_answer(reply, answer, parsing, sentences):
    facts = [("C", "above", "B"), ("C", "right", "D")]
    row = BY_HAND | {"subject": "D", "object": "B"}
    row["facts"] = [dict(zip(("subject", "relation", "object"), f, strict=True)) for f in facts]
    attempt, _ = ask(row, lambda _: reply, prompt="solver")
    assert attempt.reply == answer
    assert attempt.measures == {PARSING_ACCURACY: parsing, "sentence accuracy": sentences}
