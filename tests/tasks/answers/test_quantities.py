import pytest

from roomspace.tasks.answers.maps import read_map
from roomspace.tasks.answers.quantities import read_count, read_length, read_point, read_position


@pytest.mark.parametrize(
    "reply",
    [
        "Answer: 7",
        "**Answer:** seven chairs.",
        "Answer: 7 (3 in picture 1 and 4 in picture 2)",
        "Answer: 7, because 2 of the 9 are stools",
        "Answer: 7 in the room",
        "Answer: 3 + 4 = 7",
        "Answer: There are 7 chairs in image 2.",
        "Answer: 6. Wait, 7.",
        "Answer: ~~6~~ 7",
        r"So $\boxed{7}$.",
        '{"count": 7}',
        '{"reasoning": "3 and 4", "answer": 7.0}',
        "I see 3 and then 4 more.\n\n7",
        "There are seven chairs.",
        "7",
    ],
)
def test_a_count(reply):
    assert read_count(reply) == 7


def test_a_count_in_several_words():
    assert read_count("Answer: thirty-two") == 32


@pytest.mark.parametrize(
    ("reply", "metres"),
    [
        ("Answer: 2.35", 2.35),
        ("Answer: 2.35m.", 2.35),
        ("Answer: about 235 cm", 2.35),
        ("Answer: 2,350 mm", 2.35),
        ("Answer: 2,35 m", 2.35),
        ("Answer: 2.35 metres (7.7 ft)", 2.35),
        ("Answer: 2.35 ± 0.2 m", 2.35),
        ("Answer: [2.35]", 2.35),
        ("Answer: ~2.35 m, from the 0.9 m door", 2.35),
        (r"\boxed{d = \sqrt{1.2^2 + 2^2} \approx 2.35\,\text{m}}", 2.35),
        ('{"answer": {"value": 235, "unit": "cm"}}', 2.35),
        ('{"distance_cm": 235}', 2.35),
        ("The answer is roughly 2.35 metres.", 2.35),
        ("Answer: 2.35 in total", 2.35),
        ("Answer: 2.35 in picture 1", 2.35),
        ("Answer: in this view 2.35 m", 2.35),
        ("Answer: 235 (cm)", 2.35),
        (r"So $\boxed{235}$ cm.", 2.35),
        ("Answer: 2.35 m, given the door = 0.9 m", 2.35),
        ("Answer: 10 ft", 3.048),
        ("Answer: 100 in", 2.54),
        ("Answer: 8 ft 4 in", 2.54),
        ("Answer: 8'4\"", 2.54),
        ("Answer: .5", 0.5),
    ],
)
def test_a_length(reply, metres):
    assert read_length(reply) == pytest.approx(metres)


@pytest.mark.parametrize(
    "answer",
    ["2 or 3", "2-3", "2 - 3", "2 to 3", "2, 3", "2; 3", "2 (or 3)", "2. Or 3", "at least 2", "> 2",
     "not 2", "nan", "inf", "1e999", "9" * 5000, "1/2", "2 km", "1.2.3", "two and a half", "",
     "no one can tell", "2\n\nThe scale is \\boxed{1} m.",
     "The bed is 2 m from the wall. The desk is 3 m from it.", "2. Wait, I missed one in the"],
    ids=lambda answer: answer[:20],
)  # fmt: skip
def test_no_single_value_is_no_answer(answer):
    assert read_length(f"Answer: {answer}") is None
    assert read_count(f"Answer: {answer}") is None


@pytest.mark.parametrize("reply", ["I see 3 by the", "Chairs:\n1. By the desk\n2.", "Sum:\n- 4"])
def test_a_reply_that_is_cut_off_has_no_count(reply):
    assert read_count(reply) is None


@pytest.mark.parametrize("reply", ['{"answer": null}', "Answer: None of the pictures is clear"])
def test_no_answer_is_not_zero(reply):
    assert read_count(reply) is None


@pytest.mark.parametrize(
    "reply",
    [
        "Answer: 1.2, -3.4",
        "Answer: (1.20,−3.40).",
        "Answer: [+1.2 m, - 3.4 m]",
        "Answer: 1.2 -3.4",
        "Answer: 1.2; -3.4",
        "Answer: (120, -340) cm",
        "Answer: 1.2 m, -340 cm",
        "Answer: x = 1.2, z = -3.4",
        "Answer: (right, ahead) = (1.2, -3.4)",
        "Answer: ahead: -3.4, right: 1.2",
        "Answer: 3.4 m behind and 1.2 m to the right",
        "Answer: 1.2, -3.4 (to the right of the 2 chairs)",
        "Answer: 1.2, -3.4 in picture 1",
        "Answer: 1.2, -3.4, behind and to the right",
        "It is behind the camera and to its right, at (1.2, -3.4).",
        "Answer: 1.2 (right), -3.4 (behind)",
        "Answer: 1.2 m (right), 3.4 m (behind)",
        "Answer: 3.4 m behind and to the right 1.2 m",
        "Answer: 1.2, －3.4",
        "Answer:\n- right: 1.2\n- ahead: -3.4",
        r"\boxed{\left(1.2,\ -3.4\right)}",
        '{"answer": ["1.2", "-3.4"], "confidence": 0.8}',
        '```json\n{\n  "ahead": -3.4,\n  "right": 1.2\n}\n```',
        "It is near the door.\n(1.2, -3.4)",
    ],
)
def test_a_position(reply):
    assert read_position(reply) == pytest.approx((1.2, -3.4))


@pytest.mark.parametrize(
    "answer",
    ["1.2", "1, 2, 3", "(1, 2) or (3, 4)", "(1, 2), (3, 4)", "(1, 2); (3, 4)", "nan, 2", "1-2",
     "-1 left, 2 ahead", "1 left, 2 right", "right, ahead", "2 m at 30°", "3 north, 1 west",
     "1, 2, behind and to the left"],
)  # fmt: skip
def test_no_single_position_is_no_answer(answer):
    assert read_position(f"Answer: {answer}") is None


@pytest.mark.parametrize(
    ("reply", "scale"),
    [
        ("Answer: 0.25, 0.75", (1, 1)),
        ("Answer: (25%, 75%)", (1, 1)),
        ("Answer: y=0.75, x=0.25", (1, 1)),
        ("Answer: 0.25, 0.75, left of the bed", (1, 1)),
        ("<|begin_of_box|>[[250, 750]]<|end_of_box|>", (1000, 1000)),
        ('```json\n[{"point_2d": [250, 750], "label": "chair 2"}]\n```', (1000, 1000)),
        ("Answer: (128 px, 288 px)", (512, 384)),
        ("Answer: 0.25, 0.75 in picture 1", (1, 1)),
        ("Answer: 128,288", (512, 384)),
    ],
)
def test_a_point(reply, scale):
    assert read_point(reply, scale, (512, 384)) == (0.25, 0.75)


NAMES = ["bed", "desk", "desk lamp", "chair 2"]


@pytest.mark.parametrize(
    "reply",
    [
        "Answer: bed: 1.2, -3.4; desk lamp: 0, 2; chair 2: -1, 1",
        "Answer: Chair 2 (-1, 1), the bed (1.2, -3.4) and the desk lamp (0, 2).",
        "Answer: bed: 1.2, -3.4\ndesk lamp: 0, 2\nchair 2: -1, 1\n\nThe desk is 2 m by 1 m.",
        "Answer:\n1. **bed** - 1.2, -3.4\n2. **desk lamp** - 0, 2\n3. **chair 2** - -1, 1",
        "Answer: bed: 1.2, -3.4; sofa: 5, 5; desk lamp: 0, 2; small desk: 4, 4; chair 2: -1, 1",
        "Answer: bed: 120, -340 cm; desk lamp: 2 m ahead, 0 m right; chair 2: 1 left, 1 ahead",
        "Answer: bed: 1.2, -3.4; desk: 0, 0; desk: 1, 1; desk lamp: 0, 2; chair 2: -1, 1",
        "Answer: bed: 1.2, -3.4; desk: 0, 0 or 1, 1; desk lamp: 0, 2; chair 2: -1, 1",
        "Answer: bed: 1.2, -3.4; desk lamp: 0, 2; chair 2: -1 (left), 1 (ahead) in picture 1",
        '{"answer": {"bed": [1.2, -3.4], "desk_lamp": [0, 2], "chair 2": [-1, 1]}}',
        '```json\n{\n "bed": [\n  1.2,\n  -3.4\n ],\n "desk lamp": [0,2], "chair 2": [-1,1]}\n```',
        '[{"name": "bed", "x": 1.2, "z": -3.4}, {"name": "desk lamp", "x": 0, "z": 2},'
        ' {"name": "chair 2", "x": -1, "z": 1}]',
    ],
)
def test_a_map(reply):
    given = read_map(reply, NAMES)
    assert given.pop("bed") == pytest.approx((1.2, -3.4))
    assert given == {"desk lamp": (0, 2), "chair 2": (-1, 1)}


@pytest.mark.parametrize(
    "reply",
    ["In the first picture, the bed is at 1, 2, and then", "Answer: (1, 2) bed; (3, 4) desk"],
)
def test_no_map(reply):
    assert read_map(reply, NAMES) is None


@pytest.mark.parametrize("reply", ["24.7 m²", "24.7 square metres", "Answer: 265.87 sq ft"])
def test_an_area_is_read_with_or_without_a_label(reply):
    assert read_length(reply) == pytest.approx(24.7, abs=0.01)
