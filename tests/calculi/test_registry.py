"""What every calculus must offer, and each one's boundaries and words."""

import math
from typing import get_args

import numpy as np
import pytest

from roomspace.calculi.calculus import GridCalculus, StoryView
from roomspace.calculi.registry import CALCULI, RULES, find_calculus, find_relation
from roomspace.core.errors import BadInput
from roomspace.tasks.plugins import load_plugins


@pytest.mark.parametrize("name", [*CALCULI, "reach"])
def test_every_calculus_keeps_the_contract(name, reach_file):
    load_plugins([reach_file])
    calculus = CALCULI[name]
    assert find_calculus(calculus.short_name.upper()) is calculus
    for index, code in enumerate(calculus.codes):
        assert find_relation(code) == find_relation(f" {code.upper()}") == (calculus, index)
    for view in get_args(StoryView):
        choices = {calculus.words(code, view).choice for code in calculus.codes}
        assert len(choices) == len(calculus.codes)
        assert not any("," in choice for choice in choices)
        assert calculus.conventions(12, view).endswith(".")
    if isinstance(calculus, GridCalculus):
        for side in (6, 9, 12):
            seen = np.unique(calculus.table(side))
            assert calculus.codes_on(side) == tuple(calculus.codes[index] for index in seen)
            assert sum(1 - p for p in calculus.tightness(side)) == pytest.approx(1)


@pytest.mark.parametrize("view", get_args(StoryView))
def test_a_phrase_names_one_relation_only(view):
    """The three distances share their words, so a story uses one of them."""
    calculi = [c for c in CALCULI.values() if c.name not in ("distance2", "distance3")]
    phrases = [c.words(code, view).phrase for c in calculi for code in c.codes]
    assert len(set(phrases)) == len(phrases)


def holds(code, a, b=None, side=12, rules="standard"):
    calculus, index = find_relation(code)
    tiles = tuple(row * side + column for column, row in filter(None, (a, b)))
    return RULES[rules](calculus).extent(index, side)[tiles]


@pytest.mark.parametrize(
    "case",
    [
        ("N", (3, 9), (3, 2)), ("NE", (4, 9), (3, 2)), ("E", (4, 2), (3, 2)),
        ("SE", (9, 1), (3, 2)), ("S", (3, 1), (3, 2)), ("SW", (2, 1), (3, 2)),
        ("W", (0, 2), (3, 2)), ("NW", (2, 3), (3, 2)), ("O", (3, 2), (3, 2)),
        ("SWR", (3, 3)), ("SR", (4, 3)), ("SER", (8, 0)), ("WR", (3, 4)), ("CR", (7, 7)),
        ("ER", (8, 7)), ("NWR", (0, 8)), ("NR", (7, 8)), ("NER", (8, 8)),
        ("TPP", (0, 5)), ("TPP", (11, 5)), ("TPP", (5, 0)), ("TPP", (5, 11)),
        ("NTPP", (1, 1)), ("NTPP", (10, 10)),
        ("CL2", (6, 0), (0, 0)), ("FR2", (6, 1), (0, 0)),
        ("CL3", (4, 4), (0, 0)), ("MD3", (5, 3), (0, 0)),
        ("MD3", (8, 8), (0, 0)), ("FR3", (9, 7), (0, 0)),
        ("distance5:VC", (3, 3), (0, 0), 15), ("distance5:CL", (4, 2), (0, 0), 15),
        ("distance5:CL", (6, 6), (0, 0), 15), ("distance5:MD", (8, 3), (0, 0), 15),
        ("distance5:MD", (9, 9), (0, 0), 15), ("distance5:FR", (10, 8), (0, 0), 15),
        ("distance5:FR", (12, 12), (0, 0), 15), ("distance5:VF", (13, 11), (0, 0), 15),
        ("one_cross:sb", (4, 5), (4, 2), 9),
        ("one_cross:sl", (3, 2), (4, 2), 9), ("one_cross:rf", (5, 1), (4, 2), 9),
        ("one_cross:sb", (7, 1), (6, 0)), ("tpcc:dsb", (7, 1), (6, 0)),
        ("tpcc:csb", (4, 4), (4, 2), 9), ("tpcc:dsb", (4, 5), (4, 2), 9),
        ("tpcc:clb", (3, 3), (4, 2), 9), ("tpcc:cbl", (2, 3), (4, 2), 9),
        ("tpcc:crf", (5, 1), (4, 2), 9), ("tpcc:sam", (4, 2), (4, 2), 9),
    ],
    ids=str,
)  # fmt: skip
def test_relations_at_their_boundaries(case):
    assert holds(*case)


@pytest.mark.parametrize(
    ("code", "a", "b"),
    [
        ("FR2", (6, 0), (0, 0)),
        ("MD3", (4, 4), (0, 0)),
        ("NTPP", (11, 1), None),
        ("NTPP", (1, 11), None),
    ],
)
def test_the_original_rules_differ(code, a, b):
    assert holds(code, a, b, rules="original")
    assert not holds(code, a, b)


def test_a_cone_is_the_nearest_compass_direction():
    cone = CALCULI["cone"]
    steps = np.array([(x, z) for x in range(-35, 36) for z in range(-35, 36) if x or z])
    nearest = [round(math.atan2(x, z) / (math.pi / 4)) % 8 for x, z in steps]
    assert cone.relate(steps, 0 * steps, 36).tolist() == nearest
    assert cone.codes == tuple(f"cone:{code}" for code in CALCULI["cardinal"].codes)


def test_tightness_is_counted_exactly():
    north, north_east, *_, same = CALCULI["cardinal"].tightness(12)
    assert (north, north_east, same) == (1 - 12 * 66 / 144**2, 1 - 66**2 / 144**2, 1 - 1 / 144)
    assert CALCULI["wall"].tightness(12) == [1 - 44 / 144, 1 - 100 / 144]
    assert RULES["original"](CALCULI["wall"]).tightness(12)[1] == 1 - 121 / 144


def test_nothing_stands_where_the_viewer_does_or_behind():
    assert set(CALCULI["tpcc"].codes) - set(CALCULI["tpcc"].codes_on(12)) == {"tpcc:dsf"}


@pytest.mark.parametrize(
    ("code", "view", "choice", "phrase"),
    [
        ("NE", "top_down", "north-east", "to the north-east of"),
        ("SW", "top_down", "south-west", "to the south-west of"),
        ("NW", "north_facing", "behind-left", "behind and to the left of"),
        ("SE", "north_facing", "front-right", "in front of and to the right of"),
        ("E", "east_facing", "behind", "behind"),
        ("N", "east_facing", "left", "to the left of"),
        ("NE", "south_facing", "front-left", "in front of and to the left of"),
        ("N", "west_facing", "right", "to the right of"),
        ("O", "west_facing", "overlap", "on the same tile as"),
        ("cone:W", "top_down", "west", "roughly west of"),
        ("cone:S", "north_facing", "front", "roughly in front of"),
        ("NWR", "north_facing", "north-west", "in the north-west of"),
        ("TPP", "top_down", "against the wall", "against the wall of"),
        ("CL2", "top_down", "short", "at a short distance from"),
        ("MD3", "top_down", "moderate", "at a moderate distance from"),
        ("FR3", "top_down", "far", "at a far distance from"),
        ("distance5:VC", "top_down", "very short", "at a very short distance from"),
        ("rcc8:TPP", "top_down", "inside-at-edge", "inside and at the edge of"),
        ("rcc8:NTPPi", "top_down", "strictly-enclosing", "strictly enclosing"),
    ],
)
def test_words(code, view, choice, phrase):
    assert find_relation(code)[0].words(code, view) == (choice, phrase)


def test_conventions_state_exact_limits():
    assert "short if at most 6, and far" in CALCULI["distance2"].conventions(12)
    assert "short if at most √32 (about 5.66), moderate" in CALCULI["distance3"].conventions(12)
    assert "3 by 3 tiles" in CALCULI["zone"].conventions(9)
    assert (
        CALCULI["cardinal"]
        .conventions(12, "east_facing")
        .startswith(
            'You face east: "in front of" means further west, on your side, "behind" means further '
            'east, "left" means further north and "right" means further south.'
        )
    )


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(BadInput, match="did you mean 'rcc8:NTPP'"):
        find_relation("rcc8:NTP")
    with pytest.raises(BadInput, match="did you mean 'cardinal'"):
        find_calculus("cardinl")
