"""Turn a room of one's own into a scene."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import shapely

from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.records import validated
from roomspace.core.seeding import stable_hash
from roomspace.scenes.catalogue import ROOM_TYPES, categories
from roomspace.scenes.footprints import to_room
from roomspace.scenes.names import unique_names
from roomspace.scenes.outlines import checked_outline, corners_of
from roomspace.scenes.own.fitting import NEAR_A_WALL, SEATS, Fitter, candidate_assets
from roomspace.scenes.own.format import DOOR, WINDOW, OwnObject, OwnRoom, category_named, squeezed
from roomspace.scenes.scene import Opening, Point, RoomType, Scene, SceneObject
from roomspace.scenes.surfaces import surfaces

_DOOR_CLEARANCES = (1.2, 0.6)
_DOOR_STEP = 0.1
_DOOR_PLACES = 40  # At most, to each side of a wall's middle.


def own_scene(value: Any, origin: str) -> Scene:
    """With `scene_id` 0. Messages name the object at fault, and leave the file to the caller."""
    room = validated(OwnRoom, value)
    outline = checked_outline(room.floor, "the room")
    west, south, east, north = outline.bounds
    floor = tuple((x - west, z - south) for x, z in corners_of(outline))
    items = {n: validated(OwnObject, item, f"object {n}") for n, item in enumerate(room.objects, 1)}
    for item in items.values():
        item.at = item.at and (item.at[0] - west, item.at[1] - south)

    fitter = Fitter(floor, room.height)
    _Listing(items, fitter).fit()
    if all(item.type != DOOR for item in items.values()):
        _add_door(fitter, (east - west) / 2)
    things = [thing for _, thing in sorted(fitter.things.items())]
    objects = _numbered([thing for thing in things if thing.category not in (DOOR, WINDOW)])
    openings = [_opening(t) for kind in (DOOR, WINDOW) for t in things if t.category == kind]
    return Scene(
        *(0, room.type or _likeliest_type(objects), east - west, north - south, room.height),
        *(floor, objects, tuple(openings)),
        source=origin,
        house_id=f"{stable_hash(floor, objects):032x}",
    )


class _Listing:
    """The listed items, by their numbers in the file."""

    def __init__(self, items: dict[int, OwnObject], fitter: Fitter) -> None:
        self._items, self._fitter = items, fitter
        names = unique_names([item.type for item in items.values()])
        self._names = dict(zip(items, names, strict=True))

    def fit(self) -> None:
        """Furniture starts small, so that none is crowded out, and then grows to its usual size."""
        fitter = self._fitter
        standing = [number for number, item in self._items.items() if _stands(item)]
        standing.sort(key=lambda number: self._items[number].type in SEATS)
        fixed = [number for number, item in self._items.items() if item.type in (DOOR, WINDOW)]
        for number in fixed + standing:
            self._fit(number, smallest_first=number in standing)
        for number in standing:
            item = self._items[number]
            fitter.fit(fitter.on_floor(number, item, candidate_assets(item)))
        rest = [number for number in self._items if number not in fitter.things]
        for number in sorted(rest, key=lambda number: self._items[number].at is None):
            self._fit(number)

    def _fit(self, number: int, smallest_first: bool = False) -> None:
        item, fitter = self._items[number], self._fitter
        try:
            where, options = self._options(number, item, smallest_first)
            obstacle = fitter.fit(options)
            if number not in fitter.things:
                least = candidate_assets(item, smallest_first=True)[0]
                sizes = f"{least.size_x:.2f} m wide, {least.size_z:.2f} deep"
                cause = f", for the {self._names[obstacle.id]} is there" if obstacle else ""
                raise BadInput(
                    f"it does not fit {where}{cause} (a place is that of the middle, and a small "
                    f"one is {sizes} and {least.size_y:.2f} high)"
                )
        except BadInput as error:
            raise BadInput(f"object {number}, the {self._names[number]}: {error}") from error

    def _options(
        self, number: int, item: OwnObject, smallest_first: bool
    ) -> tuple[str, Iterator[SceneObject]]:
        fitter, options = self._fitter, candidate_assets(item, smallest_first)
        support = self._support(item)
        if support == "wall":
            assert item.at
            wall = fitter.nearest_wall(item.at)
            if wall.distance(item.at) > NEAR_A_WALL:
                raise BadInput(f"its place is more than {NEAR_A_WALL} m from any wall")
            return "on the wall", fitter.on_wall(number, item, options, wall)
        if item.y is not None:
            raise BadInput("y is for things on walls; a place on the floor is x and z")
        if item.at and not shapely.intersects_xy(fitter.outline, *item.at):
            raise BadInput("its place is outside the floor")
        if isinstance(support, str):
            return "between the walls", fitter.on_floor(number, item, options)
        return f"on the {self._names[support.id]}", fitter.on_furniture(
            number, item, options, support
        )

    def _support(self, item: OwnObject) -> SceneObject | str:
        """What carries the item: a piece of furniture, "wall" or "floor"."""
        fitter, on = self._fitter, squeezed(item.on or "")
        if item.type in (DOOR, WINDOW):
            if on not in ("", "wall"):
                raise BadInput("it must be in a wall")
            return "wall"
        if on in ("floor", "wall"):
            return on
        if item.on is not None or item.at is None:
            return self._carrier(item.on or "", item.at)
        if categories()[item.type].on_wall:
            return "wall"
        if _stands(item):
            return "floor"
        hangs = item.type in ("Television", "Towel")
        near = fitter.nearest_wall(item.at).distance(item.at) <= NEAR_A_WALL
        return fitter.under(item.at) or ("wall" if hangs and near else "floor")

    def _carrier(self, name: str, place: Point | None) -> SceneObject:
        found = [
            number
            for number, item in self._items.items()
            if squeezed(name) == squeezed(self._names[number]) or category_named(name) == item.type
        ]
        if len(found) > 1 and place and (under := self._fitter.under(place)) and under.id in found:
            return under
        if len(found) > 1:
            raise BadInput(f"say which it is on, such as {quoted(self._names[found[0]])}")
        if not found:
            raise BadInput(f"on: {unknown('object', name, self._names.values())}")
        carrier = self._fitter.things.get(found[0])
        if carrier is None or carrier.placement != "floor" or not surfaces(carrier):
            raise BadInput(f"nothing can be put on the {self._names[found[0]]}")
        return carrier


def _stands(item: OwnObject) -> bool:
    """Whether it is on the floor, whatever else is at its place."""
    if item.on is not None:
        return squeezed(item.on) == "floor"
    either = ("BaseballBat", "BasketBall", "Box", "Television")
    return (categories()[item.type].on_floor or item.type == "Sink") and item.type not in either


def _add_door(fitter: Fitter, middle: float) -> None:
    """Where there is free floor before it: in a south wall if that can be, and near its middle."""
    walls = sorted(fitter.walls, key=lambda wall: round(abs((wall.yaw + 180) % 360 - 180)))
    for clearance in _DOOR_CLEARANCES:
        for wall in walls:
            step = max(_DOOR_STEP, wall.length / 2 / _DOOR_PLACES)
            most = int(wall.length / 2 / step)
            places = [wall.point(wall.length / 2 + n * step) for n in range(-most, most + 1)]
            for place in sorted(places, key=lambda place: math.dist(place, (middle, 0))):
                item = OwnObject.model_construct(type=DOOR, at=place, y=0.0)
                for door in fitter.on_wall(0, item, candidate_assets(item)[:1], wall):
                    x, z = to_room(door, 0.0, clearance / 2)
                    way_in = replace(door, x=x, z=z, size_z=clearance)
                    if fitter.is_inside(way_in) and not fitter.obstacle(way_in):
                        fitter.things[0] = door
                        return
    raise BadInput(
        "no wall has room for a door, 1.1 m wide and 2.1 m high with free floor before it; "
        'list one, such as {"type": "door", "at": [1, 0]}'
    )


def _numbered(things: list[SceneObject]) -> tuple[SceneObject, ...]:
    """With ids from 1, and names that number twins in the order of the file."""
    ids = {thing.id: number for number, thing in enumerate(things, 1)}
    names = unique_names([thing.category for thing in things])
    return tuple(
        replace(thing, id=ids[thing.id], name=name, parent=ids.get(thing.parent or 0))
        for thing, name in zip(things, names, strict=True)
    )


def _opening(cut: SceneObject) -> Opening:
    return Opening(
        "door" if cut.category == DOOR else "window",
        *(cut.x, cut.y, cut.z, cut.size_x, cut.size_y, cut.yaw),
        asset_id=cut.asset_id,
    ).rounded()


def _likeliest_type(objects: tuple[SceneObject, ...]) -> RoomType:
    """By ProcTHOR's room weights. A thing that belongs in few rooms says the most."""
    weights = [categories()[thing.category].weights for thing in objects]
    return max(
        sorted(ROOM_TYPES, key=lambda name: name != "living_room"),
        key=lambda name: sum((w[name] / (sum(w.values()) or 1)) ** 2 for w in weights),
    )
