import numpy as np
import pytest

from roomspace.core.seeding import generator
from roomspace.envs.room.floor import entrances
from roomspace.envs.room.game import RoomGame
from roomspace.envs.room.layers import RADIUS, LocalMap
from roomspace.envs.room.tasks import tasks_about


def to_the_first_thing(scene):
    floor = next(entrances(scene, generator(0)))
    return RoomGame(next(tasks_about(floor, scene.objects[0], "object")))


@pytest.fixture
def game(furnished):
    """A bed straight ahead, seven moves away, and two stools to the left and right of it."""
    stools = [("Stool", x, 2.5, (0.4, 0.6, 0.4), 0) for x in (0.6, 3.4)]
    scene = furnished(("Bed", 2, 3.2, (1, 0.6, 1), 0), *stools)
    return to_the_first_thing(scene)


def walk(game, initials):
    for initial in initials:
        game.play(game.action_named(initial))
    return game


@pytest.mark.parametrize(
    ("initials", "completed", "spl"),
    [
        ("fffffffs", True, 1),
        ("llllfffffffs", True, 1),
        ("rflfffffffs", True, 7 / 8),
        ("ffffffs", True, 0),
        ("fffffff", False, 0),
    ],
)
def test_success_needs_a_stop_in_the_goal(game, initials, completed, spl):
    outcome = walk(game, initials).outcome()
    assert (outcome["completed"], outcome["success"]) == (completed, spl > 0)
    assert outcome["spl"] == pytest.approx(spl)


def test_the_description(game):
    assert game.describe().splitlines() == [
        "Task: Go to the bed, and stop within reach of it.",
        "You face north. You are against a wall. The next step is clear.",
        "You see, from left to right:",
        "- a stool: ahead to your left (north-west of you), far",
        "- the bed: straight ahead (north of you), far",
        "- a stool: ahead to your right (north-east of you), far",
    ]
    assert "the bed: straight ahead (north of you), near" in walk(game, "ffff").describe()
    text = walk(game, "ffff").describe()
    assert "not against a wall. The next step is blocked by the bed." in text
    assert "the bed: straight ahead (north of you), within reach" in text
    text = walk(game, "r").describe()
    assert "You face east." in text
    assert "a stool: straight ahead (east of you), near" in text
    assert walk(game, "rffffffff").describe().endswith("blocked by a wall.\nYou see no furniture.")


def test_what_is_hidden_is_not_named(furnished):
    scene = furnished(("Fridge", 2, 1.8, (1.2, 2, 0.6), 0), ("Stool", 2, 3.5, (0.4, 0.6, 0.4), 0))
    seen = to_the_first_thing(scene).describe().partition("You see")[2]
    assert "fridge" in seen
    assert "stool" not in seen


def test_the_map_turns_with_the_agent(game):
    surroundings = LocalMap(game.task)
    for heading, offset in enumerate([(-11.6, 0), (0, -11.6), (11.6, 0), (0, 11.6)]):
        walkable, wall, target = surroundings.around((0, 0), heading)
        assert walkable[RADIUS, RADIUS] == wall[RADIUS, RADIUS] == 1
        assert np.argwhere(target).mean(axis=0) - RADIUS == pytest.approx(offset, abs=0.5)


def test_progress_is_measured_along_the_floor(game):
    start = game.potential()
    assert walk(game, "ff").potential() - start == pytest.approx(0.02)
