import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roomspace.suites.points import moves_in, points_in
from roomspace.suites.registry import SUITES


@pytest.mark.parametrize(
    "text",
    ["east, east, north", "EEN", "e-e-n", "2 east, north", "E2 N", "2E N", "East x2, then north",
     "go east 2 steps and north", "right → right → up", "RRU"],
)  # fmt: skip
def test_ways_to_write_moves(text):
    assert moves_in(text, 2) == ["east", "east", "north"]


@pytest.mark.parametrize("text", ["", "northeast", "east, not north", "east 1000", "² east"])
def test_what_is_no_list_of_moves(text):
    assert moves_in(text, 2) == []


def test_up_is_north_only_on_a_page():
    assert (moves_in("up", 2), moves_in("up", 3), moves_in("left", 3)) == (["north"], ["up"], [])


def test_points():
    assert points_in("(1,2) → [ 3, −4, 5 ], (6), (7, 8.5)") == [(1, 2), (3, -4, 5)]


PIECES = [
    "Answer:", "\n", " ", ",", "(", ")", "(0, 0)", "(1,2,3)", "east", "N", "99", "9" * 5000, "٣",
    "²", ".", "A", "ß", "|", "```", "TPP", "(z, x)", "all", "-", "<think>", "\x00",
]  # fmt: skip


@pytest.mark.parametrize("name", ["rcc8", "routes", "plotting", "trajectories"])
def test_no_reply_breaks_the_marking(rows_of, name):
    rows = rows_of(name, 12)

    @settings(max_examples=60)
    @given(st.sampled_from(rows), st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
    def check(row, reply):
        assert 0 <= SUITES[name].mark(row, f"Answer: {reply}").score <= 1

    check()
