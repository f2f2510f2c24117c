"""Navigation tasks, each proved reachable by a search of the floor."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Literal, get_args

import numpy as np
import shapely

from roomspace.calculi.cone import CONE
from roomspace.core.compass import DIRECTIONS
from roomspace.envs.room.bearings import NEAR, WITHIN_REACH, directions_from, ranges_to
from roomspace.envs.room.floor import HEADINGS, START, Cell, WalkableFloor, entrances
from roomspace.scenes.names import noun
from roomspace.scenes.scene import Scene, SceneObject

GoalKind = Literal["object", "place"]

KINDS: tuple[GoalKind, ...] = get_args(GoalKind)
ACTIONS = ("forward", "left", "right", "stop")
FORWARD, LEFT, RIGHT, STOP = range(len(ACTIONS))
TURNS = {LEFT: -1, RIGHT: 1}
MIN_MOVES = 4
_MIN_PLACE_CELLS = 3  # A sliver of a place could not be found by eye.


@dataclass(frozen=True)
class NavigationTask:
    floor: WalkableFloor
    target: SceneObject
    goal: frozenset[Cell]
    direction: int | None = None
    """For a place: where it lies from the target, as an index in `DIRECTIONS`."""
    against_wall: bool = False

    @property
    def kind(self) -> GoalKind:
        return "object" if self.direction is None else "place"

    @property
    def text(self) -> str:
        scene, name = self.floor.scene, _names(self.floor.scene)[self.target.id]
        if self.direction is None:
            return f"Go to the {name}, and stop within reach of it."
        phrase = CONE.words(CONE.codes[self.direction]).phrase
        where = "against a wall" if self.against_wall else "near it"
        within = "in the same room, " if len(scene.rooms) > 1 else ""
        return f"Stop at a place that is {phrase} the {name}, {within}and {where}."

    @cached_property
    def moves_left(self) -> dict[Cell, int]:
        return self.floor.moves_from(self.goal)

    @property
    def shortest(self) -> int:
        """The fewest forward moves that reach the goal."""
        return self.moves_left[START]

    def plan(self) -> list[int]:
        """The actions of a shortest path, with the fewest turns that any has."""
        frontier: list[tuple[int, Cell, int, list[int]]] = [
            (0, START, self.floor.first_heading, [])
        ]
        done = set()
        while True:
            _, cell, heading, actions = heapq.heappop(frontier)
            if cell in self.goal:
                return [*actions, STOP]
            if (cell, heading) in done:
                continue
            done.add((cell, heading))
            options = [(a, cell, (heading + turn) % len(HEADINGS)) for a, turn in TURNS.items()]
            to = self.floor.ahead(cell, heading)
            if to and self.moves_left[to] < self.moves_left[cell]:
                options.append((FORWARD, to, heading))
            for action, place, facing in options:
                estimate = len(actions) + self.moves_left[place]
                heapq.heappush(frontier, (estimate, place, facing, [*actions, action]))


def draw_task(
    scene: Scene, rng: np.random.Generator, kinds: Sequence[GoalKind] = KINDS
) -> NavigationTask | None:
    """None where the room has no door that can be entered, or nothing to walk to."""
    for floor in entrances(scene, rng):
        # In a house, the goal is never in the room that the agent starts in.
        near = scene.rooms[floor.first_room or 0].objects if len(scene.rooms) > 1 else ()
        targets = [scene.objects[number - 1] for number in _names(scene) if number not in near]
        for kind in (kinds[i] for i in rng.permutation(len(kinds))):
            for target in (targets[i] for i in rng.permutation(len(targets))):
                if tasks := [task for task in tasks_about(floor, target, kind) if _is_a_walk(task)]:
                    return tasks[rng.integers(len(tasks))]
    return None


def _names(scene: Scene) -> dict[int, str]:
    """By id, the furniture that a task can name. Twins cannot be told apart by sight."""
    rooms = {number: room.room_type for room in scene.rooms for number in room.objects}
    in_all = Counter(thing.category for thing in scene.objects)
    in_such_rooms = Counter((thing.category, rooms[thing.id]) for thing in scene.objects)
    types = Counter(room.room_type for room in scene.rooms)
    names = {}
    for thing in scene.furniture:
        room = rooms[thing.id]
        if in_all[thing.category] == 1:
            names[thing.id] = thing.name
        elif in_such_rooms[thing.category, room] == 1:
            article = "the" if types[room] == 1 else "a"
            names[thing.id] = f"{noun(thing.category)} in {article} {room.replace('_', ' ')}"
    return names


def tasks_about(
    floor: WalkableFloor, target: SceneObject, kind: GoalKind
) -> Iterator[NavigationTask]:
    ranges = ranges_to(target, floor.points, floor.outline)
    if kind == "object":
        yield NavigationTask(
            floor, target, frozenset(compress(floor.cells, ranges == WITHIN_REACH))
        )
        return
    room = next(room for room in floor.scene.rooms if target.id in room.objects)
    inside = shapely.intersects_xy(shapely.Polygon(room.floor), floor.points)
    directions = np.where(inside, directions_from(target, floor.points), -1)
    for direction in range(len(DIRECTIONS)):
        for against_wall, holds in (False, ranges <= NEAR), (True, floor.against_wall):
            goal = frozenset(compress(floor.cells, (holds & (directions == direction)).tolist()))
            if len(goal) >= _MIN_PLACE_CELLS:
                yield NavigationTask(floor, target, goal, direction, against_wall)


def _is_a_walk(task: NavigationTask) -> bool:
    """The goal is not beside the door, and walking straight on would not come to it."""
    floor = task.floor
    cell: Cell | None = START
    while cell and cell not in task.goal:
        cell = floor.ahead(cell, floor.first_heading)
    return (
        not cell and min(map(floor.moves_from_door.__getitem__, task.goal), default=0) >= MIN_MOVES
    )
