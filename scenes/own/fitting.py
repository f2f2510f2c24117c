"""Choose an asset, a yaw and a height for each listed thing, so that it fits where it was put."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product
from statistics import median

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from roomspace.scenes.catalogue import Asset, assets, assets_of, holes
from roomspace.scenes.footprints import Wall, covered_floor, footprint, to_room, turned, walls_of
from roomspace.scenes.own.format import DOOR, WINDOW, OwnObject
from roomspace.scenes.sampling.pieces import Piece
from roomspace.scenes.sampling.stock import stock
from roomspace.scenes.sampling.walls import HANGING_GAP, cut_for
from roomspace.scenes.scene import Placement, Point, SceneObject
from roomspace.scenes.surfaces import Surface, rest_height, surfaces

NEAR_A_WALL = 0.6
SEATS = {"Chair", "Stool"}

_TOLERANCE = 0.02  # Metres by which two things may overlap: people give places roughly.
_TABLES = {"CounterTop", "Desk", "DiningTable"}
_AT_A_TABLE = 0.6  # A seat this near to a table faces it.
_HANGING_HEIGHTS = (1.55, 1.8, 2.05)
_SPREAD = (0.5, 0.25, 0.75, 0.0, 1.0)  # Shares of a surface's spare width or depth.


@cache
def _most_usual_first(category: str) -> tuple[Asset, ...]:
    """A category's assets, by how near each is to the median size."""
    if category in (DOOR, WINDOW):
        cuts = (cut_for(asset) for asset in assets_of(category) if asset.asset_id in holes())
        return tuple(sorted(cuts, key=lambda cut: abs(cut.size_x - 1.05) + abs(cut.size_y - 1.2)))
    usual = stock(category)
    sizes = [median(_sizes(asset)[axis] for asset in usual) for axis in range(3)]
    return tuple(
        sorted(assets_of(category), key=lambda a: (a not in usual, math.dist(_sizes(a), sizes)))
    )


def _sizes(asset: Asset) -> tuple[float, float, float]:
    return asset.size_x, asset.size_y, asset.size_z


def candidate_assets(item: OwnObject, smallest_first: bool = False) -> list[Asset]:
    if item.asset:
        asset = assets()[item.asset]
        return [cut_for(asset) if asset.asset_id in holes() else asset]
    found = list(_most_usual_first(item.type))
    return sorted(found, key=lambda a: a.size_x * a.size_z) if smallest_first else found


def _box(
    number: int, asset: Asset, placement: Placement, place: Point, base: float, yaw: float
) -> SceneObject:
    centre = place[0], base + asset.size_y / 2, place[1]
    identity = number, "", asset.category, asset.asset_id, placement, None
    return SceneObject(*identity, *centre, *_sizes(asset), yaw % 360 % 360)


class Fitter:
    """The room so far. `things` holds a box for each listed item that has been fitted."""

    def __init__(self, floor: tuple[Point, ...], height: float) -> None:
        self.things: dict[int, SceneObject] = {}
        self.outline, self.walls, self._height = Polygon(floor), walls_of(floor), height
        self._within = self.outline.buffer(_TOLERANCE, join_style="mitre")
        shapely.prepare(self._within)

    def nearest_wall(self, place: Point) -> Wall:
        return min(self.walls, key=lambda wall: wall.distance(place))

    def fit(self, options: Iterable[SceneObject]) -> SceneObject | None:
        """Keep the first option that fits. The result is None, or what was in the way of all."""
        obstacle = None
        for thing in options:
            if self.is_inside(thing):
                obstacle = self.obstacle(thing)
                if obstacle is None:
                    self.things[thing.id] = thing
                    break
        return obstacle

    def is_inside(self, thing: SceneObject) -> bool:
        if not thing.size_y / 2 - _TOLERANCE <= thing.y <= self._height - thing.size_y / 2:
            return False
        return bool(self._within.covers(_space_needed(thing)))

    def obstacle(self, thing: SceneObject) -> SceneObject | None:
        reach = math.hypot(thing.size_x, thing.size_z)
        for other in self.things.values():
            apart = math.hypot(thing.x - other.x, thing.z - other.z)
            if (
                2 * apart < reach + math.hypot(other.size_x, other.size_z)
                and abs(thing.y - other.y) < (thing.size_y + other.size_y) / 2 - 1e-6
                and other.id not in (thing.id, thing.parent)
                and not _tuck_together(thing, other)
                and _space_needed(thing).intersects(_space_needed(other))
            ):
                return other
        return None

    def on_floor(self, number: int, item: OwnObject, options: list[Asset]) -> Iterator[SceneObject]:
        """Unless it is told otherwise, a seat faces its table, and the rest turn from a wall."""
        assert item.at
        at = item.at
        nearest = sorted(self.walls, key=lambda wall: wall.distance(at))[:4]
        yaws = self._towards_a_table(item.type, at) + [wall.yaw for wall in nearest]
        for yaw, asset in product(yaws if item.facing is None else [item.facing], options):
            yield _box(number, asset, "floor", at, 0.0, yaw)

    def _towards_a_table(self, category: str, at: Point) -> list[float]:
        seat = shapely.Point(at)
        tables = [t for t in self.things.values() if t.category in _TABLES and category in SEATS]
        table = min(tables, key=lambda table: covered_floor(table).distance(seat), default=None)
        if table is None or covered_floor(table).distance(seat) > _AT_A_TABLE:
            return []
        right, forward = turned(table.x - at[0], table.z - at[1], -table.yaw)
        if abs(right) - table.size_x / 2 > abs(forward) - table.size_z / 2:
            return [table.yaw + math.copysign(90, right)]
        return [table.yaw + (0 if forward > 0 else 180)]

    def on_wall(
        self, number: int, item: OwnObject, options: list[Asset], wall: Wall
    ) -> Iterator[SceneObject]:
        assert item.at
        along = wall.along(item.at)
        for height, asset in product(_HANGING_HEIGHTS if item.y is None else [item.y], options):
            if asset.size_x / 2 <= min(along, wall.length - along) + _TOLERANCE:
                base = 0.0 if item.type == DOOR else height - asset.size_y / 2
                inset = asset.size_z and asset.size_z / 2 + HANGING_GAP
                yield _box(number, asset, "wall", wall.point(along, inset), base, wall.yaw)

    def on_furniture(
        self, number: int, item: OwnObject, options: list[Asset], parent: SceneObject
    ) -> Iterator[SceneObject]:
        yaw = parent.yaw if item.facing is None else item.facing
        tops = sorted(surfaces(parent), key=lambda top: abs(top.height - 1.0))
        for asset, top in product(options, tops):
            if asset.size_y <= top.headroom:
                spots = [item.at] if item.at else _spots(parent, top, Piece(asset, yaw=yaw))
                for spot in (spot for spot in spots if _is_over(parent, top, spot)):
                    thing = _box(number, asset, "surface", spot, top.height, yaw)
                    yield replace(thing, parent=parent.id)

    def under(self, place: Point) -> SceneObject | None:
        """The piece of furniture that would carry something put down here."""
        standing = (thing for thing in self.things.values() if thing.placement == "floor")
        carriers = [t for t in standing if any(_is_over(t, top, place) for top in surfaces(t))]
        return max(carriers, key=rest_height, default=None)


def _space_needed(thing: SceneObject) -> BaseGeometry:
    """What must be free for it. A door or a window also needs a little room in front."""
    if thing.size_z == 0:
        x, z = to_room(thing, 0.0, 0.06)
        return footprint(replace(thing, x=x, z=z, size_z=0.1))
    if thing.category == "CounterTop":
        return covered_floor(thing).buffer(-_TOLERANCE / 2, join_style="mitre")
    size_x, size_z = (max(size - _TOLERANCE, size / 2) for size in (thing.size_x, thing.size_z))
    return footprint(replace(thing, size_x=size_x, size_z=size_z))


def _tuck_together(a: SceneObject, b: SceneObject) -> bool:
    return bool({a.category, b.category} & SEATS and {a.category, b.category} & _TABLES)


def _is_over(parent: SceneObject, top: Surface, place: Point) -> bool:
    x, z = turned(place[0] - parent.x, place[1] - parent.z, -parent.yaw)
    return top.min_x <= x <= top.max_x and top.min_z <= z <= top.max_z


def _spots(parent: SceneObject, top: Surface, piece: Piece) -> list[Point]:
    """Places for a thing wholly on a surface, from the middle outwards; a bed's from its head."""
    _, x, _, z = piece._replace(yaw=piece.yaw - parent.yaw).bounds
    spare_x, spare_z = top.max_x - top.min_x - 2 * x, top.max_z - top.min_z - 2 * z
    if min(spare_x, spare_z) < -_TOLERANCE:
        return []
    depths = sorted(_SPREAD) if piece.asset.category == "Pillow" else _SPREAD
    return [
        to_room(parent, top.min_x + x + across * spare_x, top.min_z + z + forward * spare_z)
        for forward, across in product(depths, _SPREAD)
    ]
