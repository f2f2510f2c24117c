"""Where a scene's walls stand, seen from above."""

import shapely
from shapely import Polygon

from roomspace.scenes.footprints import Wall, floor_outline, turned, walls_of
from roomspace.scenes.layout import doorways, interior
from roomspace.scenes.scene import Opening, Point, Scene

WALL_THICKNESS = 0.14  # Of the outer wall, which lies outside the floor.

_SLIVER = 0.03  # Metres. Niches and posts less than twice this wide are not built.


class FloorPlan:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._gaps: dict[str, list[Polygon]] = {"door": [], "passage": []}
        for opening, *sides in doorways(scene):
            front, back = (scene.rooms[side].wall_inset + 1e-4 for side in sides)
            self._gaps[opening.type].append(Polygon(plan_of(opening, front, back)))
        self._open_floor = _joined(
            [Polygon(interior(room)) for room in scene.rooms], self._gaps["passage"]
        )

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

    def cut_walls(self) -> shapely.Geometry:
        """What a saw would cut through at the height of a door's handle, outer openings aside."""
        outside = floor_outline(self._scene).buffer(WALL_THICKNESS, join_style="mitre")
        return outside.difference(shapely.union_all([self._open_floor, *self._gaps["door"]]))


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
