"""Replies that hold more than one thing that looks like an answer."""

import json
from pathlib import Path

import pytest

from roomspace.tasks.answers.choices import read_choices
from roomspace.tasks.answers.final import final_answer

YES_NO = ["Yes", "No"]
COMPASS = ["north", "north-east", "east", "south-east", "south", "west"]


@pytest.mark.parametrize(
    "reply",
    [
        '{"answer": "south-east", "reasoning": "It follows from two facts."}',
        '{"answer": "south-east", "confidence": 0.8}',
        '{"answer": ["south-east"], "why": "Answer: north would need another row."}',
        '```json\n{"steps": [{"answer": "west"}], "finalAnswer": "south-east"}\n```\nHope it helps',
        '{"result": {"answer": "south-east", "rejected": ["west"]}}',
        '{"answer": {"north": false, "south-east": true}}',
        '{"answer": {"direction": "south-east", "reason": "not west, but near north"}}',
        '{"result": "south-east", "confidence": NaN}',
        "{'answer': 'south-east', 'others': ['west', 'north']}",
        '{"answer": "south-east", "reasoning": "The lamp is west of the',
        "Possible answers: south-east\nImpossible answers: north, west",
        "Correct answer: south-east\nWrong answers: north, west",
        "Correct answer: south-east, wrong answers: north, west",
        "**Correct Answer:** south-east\n**Incorrect Answers:**\n- north\n- west",
        "Answer:\n- south-east\nRuled out:\n- west",
        "Answer: south-east\nAnother answer would be west, were the lamp moved.",
        "Answer: south-east\nOne might think the answer is west, but the lamp is in the way.",
        "The correct answer is (south-east).",
        "The correct option is south-east.",
        "Answer: south-east,\nwest would need another row.",
        "Answer: south-east, so the lamp is west of it.",
        "Answer: The bed is south of the lamp, which is east of the desk, so it is south-east.",
        "Answer: The bed is south of the lamp.\nThe lamp is east of it.\n\\boxed{south-east}",
        "Answer: west. Wait, no, south-east.",
        "Answer: west. Sorry, it should be south-east.",
        "Answer: ~~west,~~ south-east",
        "~~Answer: west~~\nsouth-east",
        "Answer: south-east\n<del>Answer: west</del>",
        r"\boxed{\cancel{west} south-east}",
        "Answer: south-east. Wait, let me check the lamp. It fits, so that is correct.",
        "So far the answer is west.\nThe lamp changes that.\n\nsouth-east",
        "Conclusion: south-east",
        "Answer: south-east, that is, south and east at once",
        "Answer: south-east, unlike the lamp; excluded: west",
        "Answer: south-east, but west fails. Sorry for the wait.",
        "答案：south-east。",
        "Answer: south-east. The lamp is also east of the bed.",
        "Answer: south-east. East would also be possible if the lamp moved.",
        "The lamp is west of it. South-east is the correct answer.",
    ],
)
def test_the_answer_is_told_from_what_is_around_it(reply):
    assert read_choices(reply, COMPASS) == ("south-east",)


@pytest.mark.parametrize(
    "reply",
    [
        "Answer: No\n\nExplanation of the answer: yes would need a free tile.",
        "Answer: No\n\nTo check the answer: put both on the top row.",
        "**Answer: No**\n\nThe key condition is \\boxed{x_1 > x_2}.",
        "Answer: Yes. Actually, no.",
        "Answer: Yes\n\nCorrection: No.",
        "Answer: Yes... wait, no.",
        "Answer: Yes, wait, no, it cannot.",
        "Answer: Yes (sorry, I meant No)",
        "Answer: ~~Yes~~ No",
        "Yes. Actually, no.",
        '"No" is my answer',
        "**No** is my final answer.",
        "The answer is yes, but actually no.",
        '{"answer": "No", "explanation": "If it were north, the answer: yes would hold"}',
        '{"answer": false}',
        "Answer: No\n\nThe bed is in the top row and the desk in the bottom row, so neither can "
        "move. Actually, the lamp plays no part.",
        "The bed cannot go there Answer: No",
        "Is the answer yes? I do not think the answer is yes.\nNo",
    ],
)
def test_a_verdict_is_told_from_what_is_around_it(reply):
    assert read_choices(reply, YES_NO) == ("No",)


@pytest.mark.parametrize(
    "reply",
    [
        "Answer: Yes. Wait, that leaves the desk with",
        "Answer: Yes. Actually the bed cannot go there.",
        "Answer: Yes\nThat is wrong.",
        "Answer: No. Wait, no, it could.",
        "Answer: Yes\nThe answer is no.",
        "Answer: Yes\n\nNo",
        "Answer: no fact forbids it",
        "Answer: Yes\n\nLet me verify. Fact 3 is broken! I must say No.",
        "Answer: Unknown. Yes is possible but so is No.",
        "~~Answer: Yes~~",
        "Maybe the answer is yes. The desk is",
        "Wrong answer: Yes",
        "I doubt that Yes is the answer.",
        "Yes is not my answer.",
        '{"answer": null, "guess": "Yes"}',
    ],
)
def test_doubt_is_unparsed(reply):
    assert read_choices(reply, YES_NO) is None


@pytest.mark.parametrize(
    "more",
    [
        ". East is also possible.",
        "\n\nHowever, **east** is possible too.",
        " (east works as well)",
        ". It could also be east.",
    ],
)
def test_a_choice_allowed_after_the_answer_leaves_it_unparsed(more):
    assert read_choices(f"Answer: north{more}", COMPASS) is None
    assert read_choices(f"Answer: north, east{more}", COMPASS) == ("north", "east")


def test_two_answers_in_one_object_are_a_hedge():
    assert read_choices('{"answer": "Yes", "answer": "No"}', YES_NO) == ("Yes", "No")


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ('{"answer": [[0, 0], [0, 1]], "length": 1}', "(0, 0), (0, 1)"),
        ("Answer: tree frog\nExplanation of the answer: it climbs.", "tree frog"),
        ("Answer: 7\nThe key is \\boxed{x > 2}.", "7"),
        ("Answer: 7. Wait, 8.", "8"),
        ("Answer: 7. Wait, the answer is 8.", "8"),
        ("Answer: 7. Wait, let me count the chairs again.", None),
    ],
)
def test_free_answers_follow_the_same_rules(reply, answer):
    assert final_answer(reply) == answer


def test_hard_replies_are_read_rightly_or_left_unparsed():
    """The readings are model-labelled. The one misread is listed, so that no other can join it."""
    choices = {
        "yes_no": YES_NO,
        "compass": [*COMPASS, "south-west", "north-west", "overlap"],
        "facing": ["left", "right", "behind", "front", "behind-left", "front-left", "front-right"],
    }
    lines = Path(__file__).with_name("hard_replies.jsonl").read_text("utf-8").splitlines()
    misread, unparsed = [], []
    for case in map(json.loads, lines):
        said = read_choices(case["reply"], choices[case["choices"]])
        if set(said or ()) != set(case["reading"] or ()):
            (misread if said else unparsed).append(case["reply"])
    assert misread == ["Answer: Right, so the chair is to the left."]
    assert len(unparsed) <= 10
