"""The room itself: floor, ceiling, walls, doors and windows.

Whatever is on a wall is flat and faces inwards, so a camera behind that wall sees none of it.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from roomspace.render.geometry.decor import Decor, Paint
from roomspace.render.geometry.mesh import Mesh, Texture
from roomspace.scenes.footprints import floor_outline
from roomspace.scenes.scene import Opening, Point, Scene

WALL_THICKNESS = 0.14

_LAYER = 0.001  # Metres between one flat layer and the next.
_SKIRTING, _CORNICE, _FRAME = 0.11, 0.08, 0.06
_CEILING = Paint(0xFBFAF6)
_TRIM, _TRIM_SHADOW = Paint(0xFAF9F5), Paint(0xB9B6AE)
_HANDLE = Paint(0xD9D9D6, Texture.METAL)
_CUT_WALL = Paint(0x55585E, Texture.GLOW)
_CUT_WINDOW = Paint(0xB5DDF7, Texture.GLOW)
_DAYLIGHT = (0xC9DFB9, 0xE4F0DF, 0xF6FBFD, 0xEFF8FF, 0xE6F4FF, 0xDCEFFF, 0xD2EAFF, 0xC8E4FE)


class Panel(NamedTuple):
    """A rectangle on a wall, as seen from the room."""

    left: float
    right: float
    bottom: float
    top: float
    layer: int
    paint: Paint

    def inset(self, margin: float, paint: Paint) -> "Panel":
        left, right, bottom, top, layer, _ = self
        return Panel(left + margin, right - margin, bottom + margin, top - margin, layer + 1, paint)


def shell_of(scene: Scene, decor: Decor) -> tuple[Mesh, NDArray[np.float32]]:
    """The triangles, and the scale of each one's pattern."""
    floor = floor_outline(scene)
    walls = floor.buffer(WALL_THICKNESS, join_style="mitre").difference(floor)
    ground = _level(floor, 0)
    parts = [
        (ground, [decor.floor] * len(ground)),
        (ground[:, ::-1] + (0, scene.height, 0), [_CEILING] * len(ground)),
        (cut := _level(walls, scene.height), [_CUT_WALL] * len(cut)),
    ]
    for (x, z), (next_x, next_z) in pairwise(scene.floor + scene.floor[:1]):
        if length := math.hypot(next_x - x, next_z - z):
            along = (next_x - x) / length, (next_z - z) / length
            parts.append(_upright((x, z), along, list(_wall(length, scene.height, decor))))
    for opening in scene.openings:
        parts += _opening(opening, scene.height, decor)
    corners = np.concatenate([triangles for triangles, _ in parts])
    return _painted(corners, [paint for _, paints in parts for paint in paints])


def ground_of(reach: float, paint: Paint) -> Mesh:
    """A bare floor, `reach` metres each way from the origin."""
    ground = _level(shapely.box(-reach, -reach, reach, reach), 0)
    return _painted(ground, [paint] * len(ground))[0]


def _wall(length: float, height: float, decor: Decor) -> Iterator[Panel]:
    def strip(bottom: float, top: float, layer: int, paint: Paint) -> Panel:
        return Panel(-_LAYER, length + _LAYER, bottom, min(top, height), layer, paint)

    yield strip(-_LAYER, height, 0, decor.wall)
    if band := decor.band:
        yield strip(band.bottom, band.top, 1, band.paint)
        yield strip(band.top, band.top + 0.025, 1, _TRIM)
    yield strip(0, _SKIRTING, 2, _TRIM)
    yield strip(0, 0.008, 3, _TRIM_SHADOW)
    yield strip(_SKIRTING, _SKIRTING + 0.006, 2, _TRIM_SHADOW)
    yield strip(height - _CORNICE, height, 2, _TRIM)


def _opening(
    opening: Opening, ceiling: float, decor: Decor
) -> list[tuple[NDArray[np.float64], list[Paint]]]:
    """A door or a window, and its mark on the top of the wall."""
    yaw = math.radians(opening.yaw)
    along = -math.cos(yaw), math.sin(yaw)
    a, b = opening.size_x / 2, opening.size_y / 2
    outline = Panel(-a, a, opening.y - b, opening.y + b, 4, _TRIM_SHADOW)
    if opening.type == "door":
        panels, mark = _door(outline, decor.door), Paint(decor.door.colour, Texture.GLOW)
    else:
        panels, mark = _window(outline), _CUT_WINDOW
    right, out = np.array([along[0], 0, along[1]]), np.array([-along[1], 0, along[0]])
    steps = np.array([(-a, 0), (-a, WALL_THICKNESS), (a, WALL_THICKNESS), (a, 0)])
    top = (opening.x, ceiling + _LAYER, opening.z) + steps[:, :1] * right + steps[:, 1:] * out
    return [
        _upright((opening.x, opening.z), along, [outline, *panels]),
        (top[[(0, 1, 2), (0, 2, 3)], :], [mark] * 2),
    ]


def _door(outline: Panel, paint: Paint) -> Iterator[Panel]:
    groove = Paint((paint.colour >> 1 & 0x7F7F7F) + (paint.colour >> 3 & 0x1F1F1F))
    yield (frame := outline.inset(0.006, _TRIM)._replace(bottom=outline.bottom))
    yield (gap := frame.inset(_FRAME, groove)._replace(bottom=outline.bottom))
    yield (leaf := gap.inset(0.008, paint))
    middle, rail = (leaf.left + leaf.right) / 2, leaf.bottom + 0.42 * (leaf.top - leaf.bottom)
    for left, right in pairwise((leaf.left + 0.05, middle, leaf.right - 0.05)):
        for bottom, top in pairwise((leaf.bottom + 0.1, rail, leaf.top - 0.06)):
            yield (sunk := Panel(left, right, bottom, top, leaf.layer, paint).inset(0.06, groove))
            yield sunk.inset(0.015, paint)
    yield Panel(leaf.right - 0.18, leaf.right - 0.04, rail, rail + 0.03, leaf.layer + 3, _HANDLE)


def _window(outline: Panel) -> Iterator[Panel]:
    yield (frame := outline.inset(0.008, _TRIM))
    yield (rebate := frame.inset(_FRAME, _TRIM_SHADOW))
    left, right, bottom, top, layer, _ = rebate.inset(0.012, _TRIM)
    heights = np.linspace(bottom, top, len(_DAYLIGHT) + 1).tolist()
    for (low, high), colour in zip(pairwise(heights), _DAYLIGHT, strict=True):
        yield Panel(left, right, low, high, layer, Paint(colour, Texture.GLOW))
    panes = max(2, round((right - left) / 0.55))
    uprights = [left + (right - left) * i / panes for i in range(1, panes)]
    transom = bottom + 0.62 * (top - bottom)
    for half, lift, paint in ((0.028, 1, _TRIM_SHADOW), (0.02, 2, _TRIM)):
        yield from (Panel(x - half, x + half, bottom, top, layer + lift, paint) for x in uprights)
        yield Panel(left, right, transom - half, transom + half, layer + lift, paint)
    left, right, sill = outline.left - 0.04, outline.right + 0.04, outline.bottom
    yield Panel(left, right, sill - 0.025, sill + 0.02, layer, _TRIM)
    yield Panel(left, right, sill - 0.045, sill - 0.025, layer, _TRIM_SHADOW)


def _upright(
    origin: Point, along: Point, panels: list[Panel]
) -> tuple[NDArray[np.float64], list[Paint]]:
    """Panels on the wall that runs `along` from `origin`, with the room on its right."""
    numbers = np.array([panel[:5] for panel in panels])
    across, up = numbers[:, [0, 0, 1, 0, 1, 1]], numbers[:, [2, 3, 3, 2, 3, 2]]
    inwards = numbers[:, 4:] * _LAYER
    x = origin[0] + across * along[0] + inwards * along[1]
    z = origin[1] + across * along[1] - inwards * along[0]
    paints = [panel.paint for panel in panels for _ in range(2)]
    return np.stack([x, up, z], axis=-1).reshape(-1, 3, 3), paints


def _level(shape: shapely.Geometry, height: float) -> NDArray[np.float64]:
    """Triangles that cover a shape and face up."""
    pieces = shapely.constrained_delaunay_triangles(shape)
    clockwise = shapely.orient_polygons(pieces, exterior_cw=True)
    plan = shapely.get_coordinates(clockwise).reshape(-1, 4, 2)[:, :3]
    return np.insert(plan, 1, height, axis=-1)


def _painted(corners: NDArray[np.float64], paints: list[Paint]) -> tuple[Mesh, NDArray[np.float32]]:
    facing = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facing /= np.linalg.norm(facing, axis=1, keepdims=True) + 1e-30
    codes, textures, scales = map(np.array, zip(*paints, strict=True))
    mesh = Mesh(
        corners=corners.astype(np.float32),
        normals=np.repeat(facing[:, None], 3, axis=1).astype(np.float32),
        colours=((codes[:, None] >> (16, 8, 0) & 255) / 255).astype(np.float32),
        textures=textures.astype(np.uint8),
    )
    return mesh, scales.astype(np.float32)
