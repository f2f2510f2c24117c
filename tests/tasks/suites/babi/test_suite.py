from collections import Counter
from itertools import combinations

import pytest

from roomspace.core.errors import BadInput
from roomspace.core.records import validated
from roomspace.tasks.suites.babi.check import solve_path, solve_position
from roomspace.tasks.suites.babi.generate import BabiOptions
from roomspace.tasks.suites.babi.suite import PATHS, POSITIONS
from roomspace.tasks.suites.babi.wording import path_texts
from roomspace.tasks.suites.links import LinkLayout

CORNER = ["The star sits above the cross.", "The heart sits to the left of the cross."]


@pytest.mark.parametrize(
    ("claim", "answer"),
    [
        ("star sit above the heart", "Yes"),
        ("star sit to the right of the heart", "Yes"),
        ("star sit above and to the right of the heart", "Yes"),
        ("star sit above and to the left of the heart", "No"),
        ("heart sit above the star", "No"),
        ("heart sit above the cross", "No"),
    ],
)
def test_positions_by_hand(claim, answer):
    assert solve_position(CORNER, f"Does the {claim}?").answer == [answer]


def test_a_path_by_hand():
    story = ["The barn lies north-east of the gym.", "The barn lies west of the porch."]
    question = "Which moves lead from the porch to the gym?"
    assert solve_path(story, question).answer == ["west", "south-west"]


@pytest.mark.parametrize("suite", [POSITIONS, PATHS], ids=lambda suite: suite.name)
def test_the_hardest_options_give_sound_rows(rows_of, suite):
    rows = rows_of(suite.name, 24, hops=20, directions="4,8", distractors=20)
    assert {row["directions"] for row in rows} == {4, 8}
    for row in rows:
        assert not list(suite.check(row))
        assert len(row["facts"]) == 40
        diagonal = any("-" in fact["relation"] for fact in row["facts"])
        assert diagonal == (row["directions"] == 8)


def test_the_direction_asked_does_not_tell_the_answer(rows_of):
    rows = rows_of("babi17", 64, hops=3, directions=8)
    counts = Counter((row["asked"], *row["answer"]) for row in rows)
    assert len(counts) == 16 and set(counts.values()) == {4}


def test_places_are_neighbours_only_where_a_sentence_says_so(rows_of):
    for row in rows_of("babi19", 32, hops=6, directions=8, distractors=8):
        solved = solve_path(row["story"].split("\n"), row["question"])
        cells = LinkLayout(solved.links, solved.subject).places.values()
        gaps = [max(abs(x - u), abs(y - v)) for (x, y), (u, v) in combinations(cells, 2)]
        assert (min(gaps), gaps.count(1)) == (1, len(solved.links))


@pytest.mark.parametrize(
    ("last", "fault"),
    [
        ("The porch lies east of the vault.", "more than one shortest route"),
        ("The porch lies west of the vault.", "contradicts"),
        ("The attic lies east of the vault.", "two places are on one cell"),
    ],
)
def test_a_map_without_one_plain_route_is_a_fault(last, fault):
    story = [
        "The barn lies east of the gym.",
        "The porch lies north of the barn.",
        "The vault lies north of the gym.",
        last,
    ]
    (found,) = PATHS.check(path_texts(story, "Which moves lead from the gym to the porch?", 4))
    assert fault in found


@pytest.mark.parametrize(
    ("reply", "directions", "score"),
    [
        ("Answer: north, north, east", 4, 1),
        ("**Answer:** N, N, E.", 8, 1),
        ("Answer: go north, then north and then east to the barn", 4, 1),
        ("Answer: north -> north -> east (three moves)", 8, 1),
        ("Answer:\n1. North\n2. North\n3. East", 8, 1),
        ("Answer: north north east", 4, 1),
        ("Answer: north north east", 8, 0),
        ("Answer: north, north-east", 4, 0),
        ("Answer: north, east", 4, 0),
        ("Answer: east, north, north", 4, 0),
        ("Answer: north, north, east or west", 4, 0),
    ],
)
def test_order_and_repeats_count_in_a_route(reply, directions, score):
    mark = PATHS.mark({"answer": ["north", "north", "east"], "directions": directions}, reply)
    assert mark.answer and mark.credit == score


def test_a_reply_without_a_move_is_unparsed():
    assert PATHS.mark({"answer": ["north"], "directions": 4}, "Answer: no idea").answer is None


def test_there_are_four_directions_or_eight():
    with pytest.raises(BadInput, match="4 or 8"):
        validated(BabiOptions, {"directions": "6"})


def test_what_is_said_of_either_end_points_both_ways(rows_of):
    for row in rows_of("babi17", 80, directions="4,8", hops="2,5"):
        links = solve_position(row["story"].split("\n"), row["question"]).links
        links += [link.turned() for link in links]
        for end in row["subject"], row["object"]:
            (x, y), other = (link.step for link in links if link.subject == end)
            assert other == (-x, -y)
