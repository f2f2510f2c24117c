import pytest

from roomspace.tasks.suites.moves import moves_in, path_in
from roomspace.tasks.suites.points import MOVES


@pytest.mark.parametrize(
    "text",
    ["east, east, north", "EEN", "e-e-n", "2 east, north", "E2 N", "2E N", "East x2, then north",
     "go east 2 steps and north", "right → right → up", "RRU", "east twice, north",
     "east, east, north (3 steps)", "1. east 2. east 3. north", "(east, east, north)",
     "two steps to the east, then north to the barn", "east, east, north. That is 3 moves",
     "East. East. Then go north", "2 east and north 1"],
)  # fmt: skip
def test_ways_to_write_moves(text):
    assert moves_in(text, MOVES[2]) == ["east", "east", "north"]


@pytest.mark.parametrize(
    "text", ["", "northeast", "NE, E", "east, not north", "east or north", "east 1000", "² east"]
)
def test_what_is_no_path(text):
    assert path_in(text, (0, 0), MOVES[2]) == []


def test_up_is_north_only_on_a_page():
    assert moves_in("up, left", MOVES[2]) == ["north", "west"]
    assert moves_in("up, left", MOVES[3]) == ["up", "left"]


def test_a_distance_is_no_count():
    assert moves_in("east 7, 12 north", MOVES[2], counts=False) == ["east", "north"]


@pytest.mark.parametrize(
    "text",
    ["(0, 0), (1, 0), (1, 1)", "(1,0) -> (1,1)", "From (0, 0): east, north to reach (1, 1)",
     "east to (1, 0), north to (1, 1)", "S (0,0), (1,0), (1,1). This avoids (0, 1)",
     "east, north. This avoids (0, 1)"],
)  # fmt: skip
def test_ways_to_write_a_path(text):
    assert path_in(text, (0, 0), MOVES[2]) == [(0, 0), (1, 0), (1, 1)]


def test_places_count_where_the_moves_disagree():
    assert path_in("east to (0, 1)", (0, 0), MOVES[2]) == [(0, 0), (0, 1)]
