import math
import re

import numpy as np
import pytest
import shapely

from roomspace.core.seeding import generator
from roomspace.envs.room.bearings import RANGES, ranges_to
from roomspace.envs.room.game import RoomGame
from roomspace.envs.room.tasks import draw_task
from roomspace.scenes.footprints import floor_outline, footprint
from roomspace.scenes.sampling.sampler import sample_room

COMPASS = "north north-east east south-east south south-west west north-west".split()  # noqa: SIM905
BED = "Bed", 2, 3.05, (1, 0.6, 1), 0


def fulfils(text, scene, x, z):
    """The task as its words and the instructions put it, with no help from the task's code."""
    here = shapely.Point(x, z)
    things = {thing.name: thing for thing in scene.objects}
    if found := re.fullmatch(r"Go to the (.+), and stop within reach of it\.", text):
        return footprint(things[found[1]]).distance(here) <= 0.75
    way, name, where = re.search(r"roughly (\S+) of the (.+), and (.+)\.", text).groups()
    thing = things[name]
    bearing = math.degrees(math.atan2(x - thing.x, z - thing.z))
    holds = {
        "near it": footprint(thing).distance(here) <= 1.5,
        "against a wall": floor_outline(scene).boundary.distance(here) <= 0.5,
    }
    return COMPASS[round(bearing / 45) % 8] == way and holds[where]


@pytest.mark.parametrize("index", range(24))
def test_the_goal_is_what_the_words_say_and_the_plan_reaches_it(index):
    scene = sample_room(index, generator(index))
    task = draw_task(scene, generator(index))
    floor = task.floor
    assert task.goal == {c for c in floor.cells if fulfils(task.text, scene, *floor.point(c))}
    game = RoomGame(task)
    assert all(map(game.play, task.plan()))
    assert game.outcome()["spl"] == 1
    assert {"left", "right"} & {game.actions[action] for action in task.plan()}
    assert game.outcome()["path_length"] == min(map(floor.moves_from_door.get, task.goal)) >= 4


def test_no_task_names_a_twin_or_something_out_of_reach(furnished):
    twin = "Bed", 0.5, 3.05, (1, 0.6, 1), 0
    assert draw_task(furnished(twin), generator(0), ["object"])
    assert draw_task(furnished(BED, twin), generator(0)) is None
    fence = [("Box", x, 1.5, (2, 1, 0.1), 0) for x in (1, 3)]
    assert draw_task(furnished(twin, *fence), generator(0), ["object"]) is None


def test_no_task_is_won_by_walking_straight_on_or_in_three_moves(furnished):
    assert draw_task(furnished(BED), generator(0), ["object"]) is None
    for x, moves in (3.7, None), (3.8, 4):
        task = draw_task(furnished(("Box", x, 0.3, (0.5, 1, 0.4), 0)), generator(0), ["object"])
        assert (task and task.shortest) == moves


def test_nothing_is_within_reach_through_a_wall(furnished):
    slit = (0, 0), (0, 4), (2.6, 4), (2.6, 1), (2.7, 1), (2.7, 4), (4, 4), (4, 0)
    scene = furnished(BED, floor=slit)
    ranges = ranges_to(scene.objects[0], np.array([(1.0, 3), (3.0, 3)]), floor_outline(scene))
    assert [RANGES[index] for index in ranges] == ["within reach", "far"]
