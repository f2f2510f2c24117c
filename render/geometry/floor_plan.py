"""Where a scene's walls stand, seen from above."""

from collections.abc import Sequence
from functools import cached_property

import shapely
from shapely import Polygon

from roomspace.scenes.footprints import Wall, floor_outline, turned, walls_of
from roomspace.scenes.layout import doorways, interior
from roomspace.scenes.scene import Opening, Point, Scene

Triangle = Sequence[Point]

WALL_THICKNESS = 0.14  # Of the outer wall, which lies outside the floor.

_SLIVER = 0.03  # Metres. Niches and posts less than twice this wide are not built.


class FloorPlan:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._gaps: dict[str, list[Polygon]] = {"door": [], "passage": []}
        for opening, *sides in doorways(scene):
            front, back = (scene.rooms[side].wall_inset + 1e-4 for side in sides)
            self._gaps[opening.type].append(Polygon(plan_of(opening, front, back)))

    @cached_property
    def _open_floor(self) -> shapely.Geometry:
        rooms = [Polygon(interior(room)) for room in self._scene.rooms]
        return _joined(rooms, self._gaps["passage"])

    def walls(self, room: int) -> list[Wall]:
        """The faces that a room's walls turn to it. A passage is a gap between two of them."""
        if not self._gaps["passage"]:
            return [wall for wall in walls_of(interior(self._scene.rooms[room])) if wall.length]
        own = shapely.intersection(self._open_floor, Polygon(self._scene.rooms[room].floor))
        parts = shapely.get_parts(shapely.orient_polygons(own, exterior_cw=True))
        rings = shapely.get_rings([part for part in parts if part.area])
        return [
            wall
            for ring in rings
            for wall in walls_of([(x, z) for x, z in ring.coords[:-1]])
            if wall.length > 1e-6
            and not shapely.contains_xy(self._open_floor, *wall.point(wall.length / 2, -1e-3))
        ]

    def cut_walls(self) -> list[Triangle]:
        """What a saw would cut through at the height of a door's handle, outer openings aside."""
        first, *others = self._scene.rooms
        if not others and not first.wall_inset and _is_rectangle(first.floor):
            return [
                triangle
                for wall in walls_of(first.floor)
                for a in [wall.point(-WALL_THICKNESS, -WALL_THICKNESS)]
                for b in [wall.point(wall.length + WALL_THICKNESS, -WALL_THICKNESS)]
                for triangle in ((a, b, wall.end), (a, wall.end, wall.start))
            ]
        outside = floor_outline(self._scene).buffer(WALL_THICKNESS, join_style="mitre")
        holes = shapely.union_all([self._open_floor, *self._gaps["door"]])
        return _triangles(outside.difference(holes))


def triangulated(floor: Sequence[Point]) -> list[Triangle]:
    """The floor's corners run clockwise, and so do the triangles'."""
    if _is_rectangle(floor):
        a, b, c, d = floor
        return [(a, b, c), (a, c, d)]
    return _triangles(Polygon(floor))


def _is_rectangle(floor: Sequence[Point]) -> bool:
    """Most floors are, and need none of shapely's slower, general work."""
    return len(floor) == 4 and all(a[0] == b[0] or a[1] == b[1] for a, b in walls_of(floor))


def _triangles(shape: shapely.Geometry) -> list[Triangle]:
    pieces = shapely.constrained_delaunay_triangles(shape)
    clockwise = shapely.orient_polygons(pieces, exterior_cw=True)
    return list(shapely.get_coordinates(clockwise).reshape(-1, 4, 2)[:, :3].tolist())


def plan_of(opening: Opening, front: float, back: float) -> list[Point]:
    """The rectangle, clockwise, that reaches so far in front of an opening and behind it."""
    half = opening.size_x / 2
    steps = (-half, -back), (-half, front), (half, front), (half, -back)
    return [(opening.x + x, opening.z + z) for x, z in (turned(*s, opening.yaw) for s in steps)]


def _joined(rooms: list[Polygon], passages: list[Polygon]) -> shapely.Geometry:
    whole = shapely.union_all(rooms + passages)
    if not passages:
        return whole
    whole = whole.buffer(-_SLIVER, join_style="mitre").buffer(_SLIVER, join_style="mitre")
    return shapely.union_all([
        Polygon(part.exterior, [ring for ring in part.interiors if ring.length > 8 * _SLIVER])
        for part in shapely.get_parts(whole.simplify(1e-6))
    ])  # fmt: skip
