import json
from collections import Counter

import pytest

from roomspace.tasks.suites.rcc8.suite import SUITE


@pytest.fixture(scope="module")
def rows(rows_of):
    return rows_of("rcc8", 1000)


def find(rows, kind, chain, names="real"):
    wanted = kind, chain.split(), names
    return next(row for row in rows if (row["kind"], row["chain"], row["names"]) == wanted)


def test_the_whole_suite_is_small_and_sound(rows):
    sizes = {"composition": 98, "preferred": 98, "neighbourhood": 16}
    assert Counter(row["kind"] for row in rows) == sizes
    assert not [fault for row in rows for fault in SUITE.check(row)]


def test_answers_are_those_of_the_published_tables(rows, shared_data):
    table = json.loads((shared_data / "calculi/rcc8_composition.json").read_text())
    table |= json.loads((shared_data / "calculi/rcc8_neighbours.json").read_text())
    for row in rows:
        published = set(table["|".join(row["chain"]).lower()])
        real = dict(zip(row["choices"], row["real_names"], strict=True))
        answer = {real[name].lower() for name in row["answer"]}
        assert {code.lower() for code in row["possible"]} == published
        assert answer <= published if row["kind"] == "preferred" else answer == published


def test_definitions_point_the_right_way(rows):
    prompt = find(rows, "neighbourhood", "DC")["prompt"]
    assert "\nTPP(p, q): p lies within q without filling it, and their boundaries meet." in prompt
    assert (
        "\nNTPPi(p, q): q lies within p without filling it, and their boundaries do not" in prompt
    )


def test_anonymous_names_give_nothing_away(rows):
    anonymous = [row for row in rows if row["names"] == "anonymous"]
    assert not any(word in row["prompt"] for row in anonymous for word in ("RCC", "TPP", "DC("))
    assert len({row["real_names"][0] for row in anonymous}) == 8


def test_long_chains_agree_with_the_solver_and_vary(rows_of):
    rows = rows_of("rcc8", 400, hops="3-4", kinds="composition", names="real")
    assert not [fault for row in rows for fault in SUITE.check(row)]
    assert max(Counter(tuple(row["answer"]) for row in rows).values()) < 60


@pytest.mark.parametrize(
    ("kind", "chain", "reply", "score"),
    [
        ("composition", "TPP TPP", "ntpp and TPP", 1),
        ("composition", "TPP TPP", "TPP(x, z), NTPP(x,z)", 1),
        ("composition", "TPP TPP", "TPPi(z, x), NTPPi(z, x)", 1),
        ("composition", "TPP TPP", "TPP(z, x)", 0),
        ("composition", "TPP TPP", "TPP", 1 / 2),
        ("composition", "TPP TPP", "TPP, TPPi", 1 / 3),
        ("composition", "TPP TPP", "TPP (tangential proper part), NTPP (the other one)", 1),
        ("composition", "TPP TPP", "TPP^-1, NTPP⁻¹", 0),
        ("composition", "TPPi TPPi", "TPP_i, NTPP^{-1}", 1),
        ("preferred", "TPP TPP", "TPP (or NTPP)", 0),
        ("composition", "TPP TPP", "ALL", 1 / 4),
        ("composition", "DC DC", "all eight relations", 1),
        ("neighbourhood", "EC", "DC, PO", 1),
        ("preferred", "TPP TPP", "TPP", 1),
        ("preferred", "TPP TPP", "NTPP(x, z)", 1),
        ("preferred", "TPP TPP", "PO", 0),
        ("preferred", "TPP TPP", "TPP, NTPP", 0),
    ],
)
def test_marks(rows, kind, chain, reply, score):
    assert SUITE.mark(find(rows, kind, chain), f"### Answer: {reply}").credit == score
