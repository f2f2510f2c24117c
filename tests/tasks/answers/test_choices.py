import pytest
from hypothesis import given
from hypothesis import strategies as st

from roomspace.tasks.answers.choices import read_choices

COMPASS = [
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
    "overlap",
]
FACING = [
    "behind",
    "behind-right",
    "right",
    "front-right",
    "front",
    "front-left",
    "left",
    "behind-left",
]
YES_NO = ["Yes", "No"]


@pytest.mark.parametrize(
    "reply",
    [
        "Answer: north-east, south",
        "ANSWER: SOUTH, NORTHEAST",
        "answer: north east and south.",
        "**Answer:** north–east; south",
        "**Answer**: *south*, _North-East_",
        "**Answer: north-east, south**",
        "### Answer: north_east / south",
        "## Final Answer\n\nsouth, north-east\n\nI hope that west was not meant.",
        "Answer:\n- south\n- north-east\nNot west.",
        "Answer:\n1. south\n2. north-east",
        "Answer: south,\nnorth-east",
        "Answer:\n```\nsouth, north-east\n```",
        r"So $\boxed{\text{north-east}, \text{south}}$.",
        "Answer:\n\\[\n\\boxed{south, north\\ east}\n\\]",
        "<answer>south, north-east</answer>",
        '{"why": "west fails", "answer": ["south", "north-east"]}',
        '{\n "answer": [\n  "south",\n  "north-east"\n ]\n}',
        "Answer: NE, S",
        "Answer: north-east (NE), south (S)",
        "Answer: south or north-east, but not west",
        "Answer: south, north-east (west is ruled out)",
        "Answer: south, north-east because west is ruled out",
        "Answer: south, north-east. West is ruled out.",
        "Answer: The bed could be to the south or to the north-east of the desk.",
        "Answer: west\r\nNo, wait.\r\nAnswer: south, north-east\r\n",
        "Answer: west\nOn reflection the answer is south or north-east.",
        "Answer: south, north-east\nThe answer is not west. I hope this answer is clear.",
        "Answer: south, north-east\nLet me check. Answer:",
        "Answer: south, north-east\nOr is it \\boxed{we",
        "Answer: south, north-east\nThe form was Answer: <directions>",
        "<think>Answer: west</think>Answer: south, north-east",
        "Answer: south, north-east<THINKING>Answer: west",
        "Answer: west</think>south, north-east",
        "<|channel|>analysis<|message|>Answer: west<|channel|>final<|message|>south, northeast",
        "Answer - south, north-east, I think",
        "Answer: south (possibly north-east)",
        "Answer:\nsouth\nnorth-east\nThe story rules out west",
        "Answer: south, north-east\nWhy this answer: the bed is west of the lamp",
        "\x1b[32mAnswer:\xa0south, north-east\x1b[0m",
        "Answer: south (same column), north-east (past the lamp), hope that helps!",
        "Answer:\n- **South**: if they share a column\n- **North-east**: if not",
        "Answer:\n- South – possible\n- West – not possible\n- North-east – possible",
        "Answer:\n1. south\n\n2. north-east",
        "**Answer:** The possible directions are:\n\n- south\n- north-east",
        "### ✅ Final Answer\n\nsouth as well as north-east</final>",
        "Answer: south, north-east, so west is ruled out",
        "Answer: south, north-east; west and east are impossible",
        "Answer: south or north-east instead of west",
        "Answer: south or north-east, given that the lamp is west of it",
        "Answer: Since the lamp is west of it, the bed is south or north-east of the desk(s).",
        r"So $\boxed{\text{south}}$ and $\boxed{\text{north-east}}$.",
        "Answer: south, north-east\nIf the desk were moved, the answer would be west.",
        "Answer: south, north-east\nNote: the answer is west only if the lamp moves.",
        "Answer: south, north-east\nReason for my answer: the lamp is west of it.",
        "We must see whether the answer is west.\nsouth, north-east",
        "Since it asks if they are possible, the answer is clearly south or north-east.",
        "If the lamp moves it fits, so the answer to the question is south, north-east.",
        "<seed:think>Answer: west</seed:think>south, north-east",
        "<|begin_of_thought|>Answer: west<|end_of_thought|>south, north-east",
        "West fails, so <|begin_of_box|>south, north-east<|end_of_box|>.",
        "That leaves these:\n1. south\n2. north-east",
        "south\nnorth-east\nThe story rules out the rest",
        "south, north-east",
        "- south\n- north-east",
        "West is ruled out, which leaves\n**south, north-east**",
    ],
)
def test_every_usual_dress_is_read(reply):
    assert set(read_choices(reply, COMPASS)) == {"north-east", "south"}


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "Answer:",
        "Answer: N/A",
        "Answer: not north",
        "Answer: all except north",
        "Answer: anything but north",
        "Answer: any direction other than north",
        "Answer: north is impossible",
        "These are ruled out:\n- north\n- east",
        "## North\nThat fails.\n## East\nThe bed could",
        "Answer: north-north-east",
        "Answer: north\nNo, that fails.\nAnswer: I give up",
        "<think>Answer: north</think>",
        "<think>Answer: north",
        "The bed is north of the desk, and the desk is east of the",
    ],
)
def test_no_answer(reply):
    assert read_choices(reply, COMPASS) is None


@pytest.mark.parametrize(
    ("reply", "choices", "answer"),
    [
        ("Answer: north, east", COMPASS, ("north", "east")),
        ("Answer: north, upwards", COMPASS, ("north", "upwards")),
        ("Answer: overlapping", COMPASS, ("overlap",)),
        ("Answer: north-east", ["north", "east"], None),
        ("Answer: in front of and to the left of", FACING, ("front-left",)),
        ("Answer: behind and to the right, in front of", FACING, ("behind-right", "front")),
        ("Answer: Yes or No", YES_NO, ("Yes", "No")),
        ('End with "Answer: Yes" or "Answer: No".', YES_NO, None),
        ("Answer: Yes or Answer: No", YES_NO, ("Yes", "No")),
        ("Answer: yes/no", YES_NO, ("Yes", "No")),
        ("Answer: Yes, there is no conflict", YES_NO, ("Yes",)),
        ("Answer: No, it cannot", YES_NO, ("No",)),
        ("Yes, it could be.\nThe story allows it.", YES_NO, ("Yes",)),
        ("No facts link them, so", YES_NO, None),
        ("Answer: No idea", YES_NO, None),
        ("Answer: No - impossible", YES_NO, ("No",)),
        ("Answer (Yes/No): Yes", YES_NO, ("Yes",)),
        (r"\boxed{Yes} or \boxed{No}", YES_NO, ("Yes", "No")),
        ("Yes, at first glance.\nBut the lamp is in the way.\nTherefore, no.", YES_NO, ("No",)),
        ("Yes, at first glance.\nBut the lamp is in the way, so no.", YES_NO, None),
        ("No, wait. The bed fits, so yes, it could.", YES_NO, None),
        ("Answer: TPP⁻¹, NTPP^{-1}", ["TPP", "TPPi", "NTPP", "NTPPi"], ("TPPi", "NTPPi")),
        ("Answer: DC(x, z), EC(x, z)", ["DC", "EC"], ("DC", "EC")),
        ("Answer: the center", ["centre", "north"], ("centre",)),
        ("Answer: Two, with one behind the bed", ["1", "2"], ("2",)),
        ("Answer: one armchair", ["1", "2"], ("1",)),
        ("Answer: AB", ["A", "B"], None),
        ("Answer: tppi", ["TPP", "TPPi", "NTPP"], ("TPPi",)),
        ("Answer: I do not know", ["Yes", "No", "don't know"], ("don't know",)),
        ("Answer: the desk lamp is nearer than the desk", ["desk", "desk lamp"], ("desk lamp",)),
        ("Answer: salt and pepper", ["salt", "salt and pepper"], ("salt and pepper",)),
        ("Answer: 1 2", ["1", "2", "12"], ("1", "2")),
        ("Answer: -1.", ["1", "-1"], ("-1",)),
        ("Answer: 1.5", ["1", "5", "15"], None),
        ("Answer: <", ["<", ">"], ("<",)),
    ],
)
def test_near_misses_are_told_apart(reply, choices, answer):
    assert read_choices(reply, choices) == answer


@given(st.lists(st.sampled_from(COMPASS), min_size=1, unique=True), st.text())
def test_the_last_line_decides_whatever_came_before(answer, before):
    assert read_choices(f"{before}\nAnswer: {', '.join(answer)}", COMPASS) == tuple(answer)


@given(st.text(alphabet="Answer:\\boxd{}<>/thik*_ \n,.()-noy1", max_size=80))
def test_any_text_is_read_or_unparsed(reply):
    answer = read_choices(reply, COMPASS)
    assert answer is None or answer[0] in COMPASS


@pytest.mark.parametrize(
    ("choices", "answer", "read"),
    [
        (["number 1", "number 2", "number 3"], "3", "number 3"),
        (["number 1", "number 2", "number 3"], "#3.", "number 3"),
        (["number 1", "number 2", "number 3"], "number 3 in picture 2", "number 3"),
        (["number 1", "number 2", "number 3"], "the one in picture 2", None),
        (["object A", "object B"], "A", "object A"),
        (["50 degrees left", "25 degrees right"], "50° to the left", "50 degrees left"),
        (["50 degrees left", "25 degrees right"], "150° left", None),
        (["front-right", "back-right"], "behind and to the right", "back-right"),
        (["Yes", "No", "cannot tell"], "I can't tell", "cannot tell"),
        (["left then left", "right then right"], "left, left", "left then left"),
        (["left then left", "right then right"], "left, left, right", None),
        (["left then left", "right then right"], "right then left then left", None),
    ],
)
def test_the_choices_of_picture_questions(choices, answer, read):
    assert read_choices(f"Answer: {answer}", choices) == (read and (read,))
