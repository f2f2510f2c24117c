"""Change a room: move its furniture for a twin's picture, and add things for a story's chain."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
import shapely

from roomspace.core.seeding import shuffled
from roomspace.scenes.catalogue import Asset, assets
from roomspace.scenes.footprints import (
    corners,
    covered_floor,
    floor_outline,
    nearest_wall,
    to_room,
    turned,
    walls_of,
)
from roomspace.scenes.names import noun
from roomspace.scenes.scene import Scene, SceneObject

_PLACES = 48  # Tried for each object.
_BY_A_WALL = 0.25  # Metres from an object's back.
_GAP = 0.03
_DOOR_CLEARANCE = 0.6
_SMALL_THINGS = (
    "AlarmClock", "Apple", "BaseballBat", "BasketBall", "Book", "Bottle", "Bowl", "Candle", "CD",
    "CellPhone", "Cloth", "CreditCard", "Dumbbell", "Egg", "Fork", "Kettle", "KeyChain", "Ladle",
    "Mug", "Newspaper", "Pencil", "Plate", "Potato", "RemoteControl", "Spatula", "Spoon",
    "TeddyBear", "TennisRacket", "Tomato", "Watch",
)  # fmt: skip


class Rearranger:
    """Knows other places for each object: by a wall if it stands by one, and clear of doors."""

    def __init__(
        self, scene: Scene, movable: Sequence[SceneObject], rng: np.random.Generator
    ) -> None:
        self._scene, self._rng = scene, rng
        self._covered = {thing.id: covered_floor(thing) for thing in scene.furniture}
        doors = [shapely.Point(o.x, o.z) for o in scene.openings if o.type != "window"]
        free = floor_outline(scene).difference(shapely.MultiPoint(doors).buffer(_DOOR_CLEARANCE))
        shapely.prepare(free)
        self._places = {}
        for thing in movable:
            places = list(self._drawn_places(thing))
            shapes = shapely.polygons([corners(place) for place in places])
            inside = shapely.covers(free, shapes)
            self._places[thing.id] = np.array(places)[inside], shapes[inside]

    def moved(
        self, things: Sequence[SceneObject], left_out: Collection[int]
    ) -> dict[int, SceneObject]:
        """By id, those of `things` for which there is another place, in it."""
        covered = {n: shape for n, shape in self._covered.items() if n not in left_out}
        moved = {}
        for thing in things:
            places, shapes = self._places[thing.id]
            others = [shape for number, shape in covered.items() if number != thing.id]
            clear = np.flatnonzero(~shapely.intersects(shapes[:, None], others).any(axis=1))
            if len(clear):
                chosen = self._rng.choice(clear)
                moved[thing.id], covered[thing.id] = places[chosen], shapes[chosen]
        return moved

    def _drawn_places(self, thing: SceneObject) -> Iterator[SceneObject]:
        scene, back = self._scene, to_room(thing, 0, -thing.size_z / 2)
        by_a_wall = nearest_wall(scene.floor, back).distance(back) < _BY_A_WALL
        walls = walls_of(scene.floor)
        for first, second in self._rng.random((_PLACES, 2)).tolist():
            if by_a_wall:
                wall = walls[int(first * len(walls))]
                x, z = wall.point(second * wall.length, thing.size_z / 2 + _GAP)
                yield replace(thing, x=x, z=z, yaw=wall.yaw)
            else:
                yield replace(thing, x=first * scene.width, z=second * scene.depth)


def with_contents(scene: Scene, moved: dict[int, SceneObject]) -> dict[int, SceneObject]:
    """Those objects, and all that stands on them, carried along."""
    carried = dict(moved)
    while riders := [t for t in scene.objects if t.parent in carried and t.id not in carried]:
        for thing in riders:
            assert thing.parent
            before, after = scene.objects[thing.parent - 1], carried[thing.parent]
            turn = after.yaw - before.yaw
            east, north = turned(thing.x - before.x, thing.z - before.z, turn)
            place = {"x": after.x + east, "z": after.z + north, "yaw": (thing.yaw + turn) % 360}
            carried[thing.id] = replace(thing, **place)  # type: ignore[arg-type]
    return carried


def set_down(thing: SceneObject, x: float, z: float) -> SceneObject:
    """On the floor, since whatever it stood on or hung from is elsewhere."""
    return replace(thing, x=x, y=thing.size_y / 2, z=z, placement="floor", parent=None)


def small_things(scene: Scene, count: int, rng: np.random.Generator) -> list[SceneObject]:
    """New objects, of sorts that the room lacks, yet to be set down."""
    taken = {word for thing in scene.objects for word in (thing.category, thing.name)}
    sorts = [sort for sort in shuffled(_SMALL_THINGS, rng) if not {sort, noun(sort)} & taken]
    things = []
    for number, sort in enumerate(sorts[:count], len(scene.objects) + 1):
        asset = _first_asset(sort)
        figures = 0.0, 0.0, 0.0, asset.size_x, asset.size_y, asset.size_z, 0.0
        things.append(
            SceneObject(number, noun(sort), sort, asset.asset_id, "floor", None, *figures)
        )
    return things


@cache
def _first_asset(category: str) -> Asset:
    return next(asset for asset in assets().values() if asset.category == category)
