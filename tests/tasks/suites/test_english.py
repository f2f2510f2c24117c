import json

import pytest

from roomspace.core.compass import PAGE_WORDS
from roomspace.tasks.suites.english import read_question, read_sentence
from roomspace.tasks.suites.prompts import Unsolvable
from roomspace.tasks.suites.stepgame.wording import PHRASINGS

STILL_FAULTY = [
    "are parallel, and {1} is to the right",
    "are parallel, and {1} on the right",
    "are horizontal and {1} is to the right",
    "both there with the object {1} is to the right",
    "placed at the bottom",
    "{1} is positioned below {2} and to the left",
    "right and above {2} at an angle",
    "10 position",
    "diagonally left and above",
]
MENDED_IN_2024 = [
    "presents below",
    "at the bottom of {2} and is on the same vertical",
    "diagonally to the upper right",
    "Object A is above",
]


def x_from_y(sentence):
    link = read_sentence(sentence)
    link = link.turned() if link.subject == "Y" else link
    return PAGE_WORDS[link.step] if (link.subject, link.object) == ("X", "Y") else None


@pytest.mark.parametrize(
    ("sentence", "relation"),
    [
        ("X is just beneath Y.", "below"),
        ("Y is just beneath X.", "above"),
        ("Just over Y sits X.", "above"),
        ("Y is over there, and X is to its west.", "left"),
        ("Y stands on the left, with X on the right.", "right"),
        ("X lies northeast of agent Y.", "upper-right"),
        ("X is higher than Y, and to the left.", "upper-left"),
        ("X sits at Y’s 8:00.", "lower-left"),
        ("Seen from X, Y lies between 1 and 2 o'clock.", "lower-left"),
        ("Y has X as its neighbour to the south-east.", "lower-right"),
    ],
)
def test_a_sentence_is_read_by_what_it_says(sentence, relation):
    assert x_from_y(sentence) == relation


def test_every_hour_of_the_clock():
    assert [x_from_y(f"X sits at Y's {hour} o'clock.") for hour in range(1, 13)] == [
        "upper-right", "upper-right", "right", "lower-right", "lower-right", "below",
        "lower-left", "lower-left", "left", "upper-left", "upper-left", "above",
    ]  # fmt: skip


@pytest.mark.parametrize(
    "sentence",
    [
        "X is not above Y.",
        "X is 3 above Y.",
        "X is two steps above Y.",
        "X is above and below Y.",
        "X is on the left and Y is on the left.",
        "X is in front of Y.",
        "X is diagonally above Y.",
        "X and Y lie on one horizontal line, with X above.",
        "X is next to Y.",
        "X is above.",
        "X is above Y and Z.",
        "Above X, below Y.",
        "X is above Y" + " too" * 300,
    ],
)
def test_a_sentence_without_one_plain_step_is_refused(sentence):
    with pytest.raises(Unsolvable):
        read_sentence(sentence)


def test_each_of_our_phrasings_reads_back():
    for step, phrasings in PHRASINGS.items():
        assert len(set(phrasings)) >= 10
        assert {x_from_y(text.format(a="X", b="Y")) for text in phrasings} == {PAGE_WORDS[step]}


def test_a_question_names_its_two_agents_in_order():
    assert read_question("Where is B2 relative to C?") == ("B2", "C")
    for question in "Where is B?", "How far is B from C?", "Where is B not, relative to C?":
        with pytest.raises(Unsolvable):
            read_question(question)


@pytest.mark.parametrize(
    ("version", "faulty"),
    [("original", STILL_FAULTY + MENDED_IN_2024), ("regenerated2024", STILL_FAULTY)],
)
def test_we_differ_from_stepgame_on_its_known_faulty_wordings_only(shared_data, version, faulty):
    path = shared_data / "stepgame" / f"one_hop_sentence_labels_{version}.json"
    shapes = json.loads(path.read_text("utf-8"))
    differing = [s for s, labels in shapes.items() if [x_from_y(s.format("", *"XY"))] != [*labels]]
    assert len(differing) == len(faulty)
    assert all(sum(phrase in shape for shape in differing) == 1 for phrase in faulty)
