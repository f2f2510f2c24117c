"""Doors and windows, as panels on a wall. An `outline` is the rectangle that one takes up."""

from collections.abc import Iterator
from itertools import pairwise

from roomspace.render.geometry.decor import TRIM, TRIM_SHADOW, Paint
from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.panels import LAYER, MeshBuilder, Panel, on_wall
from roomspace.scenes.footprints import Wall

WINDOW_DEPTH = 0.1  # Metres from the wall's face back to the glass.
CASING = 0.068  # The width of the frame round a hole.

_FRAME = 0.06
_CASING_LAYER = 4  # Above all that runs along a wall.
_HANDLE = Paint(0xD9D9D6, Texture.METAL)
_DAYLIGHT = (0xC9DFB9, 0xE4F0DF, 0xF6FBFD, 0xEFF8FF, 0xE6F4FF, 0xDCEFFF, 0xD2EAFF, 0xC8E4FE)


def shut_door(outline: Panel, paint: Paint) -> Iterator[Panel]:
    groove = Paint((paint.colour >> 1 & 0x7F7F7F) + (paint.colour >> 3 & 0x1F1F1F))
    yield (edge := outline._replace(layer=_CASING_LAYER, paint=TRIM_SHADOW))
    yield (frame := edge.inset(0.006, TRIM)._replace(bottom=outline.bottom))
    yield (gap := frame.inset(_FRAME, groove)._replace(bottom=outline.bottom))
    yield (leaf := gap.inset(0.008, paint))
    middle, rail = (leaf.left + leaf.right) / 2, leaf.bottom + 0.42 * (leaf.top - leaf.bottom)
    for left, right in pairwise((leaf.left + 0.05, middle, leaf.right - 0.05)):
        for bottom, top in pairwise((leaf.bottom + 0.1, rail, leaf.top - 0.06)):
            yield (sunk := Panel(left, right, bottom, top, leaf.layer, paint).inset(0.06, groove))
            yield sunk.inset(0.015, paint)
    yield Panel(leaf.right - 0.18, leaf.right - 0.04, rail, rail + 0.03, leaf.layer + 3, _HANDLE)


def casing(hole: Panel, wall: Wall, ceiling: float) -> Iterator[Panel]:
    """The frame round a hole, as far as the wall goes."""
    for lift, (width, paint) in enumerate(((CASING, TRIM_SHADOW), (_FRAME, TRIM))):
        left, right = max(hole.left - width, 0), min(hole.right + width, wall.length)
        bottom, top = max(hole.bottom - width, 0), min(hole.top + width, ceiling)
        yield from Panel(left, right, bottom, top, _CASING_LAYER + lift, paint).around([hole])


def window(hole: Panel, depth: float) -> Iterator[Panel]:
    """What fills the hole, `depth` behind the wall's face."""
    back = hole._replace(layer=-round(depth / LAYER)).inset(-LAYER, TRIM_SHADOW)
    yield back
    yield (sash := back.inset(0.008, TRIM))
    yield (rebate := sash.inset(0.035, TRIM_SHADOW))
    left, right, bottom, top, layer, _ = rebate.inset(0.008, TRIM)
    step = (top - bottom) / len(_DAYLIGHT)
    for band, colour in enumerate(_DAYLIGHT):
        low, high = bottom + band * step, bottom + (band + 1) * step
        yield Panel(left, right, low, high, layer, Paint(colour, Texture.GLOW))
    panes = max(2, round((right - left) / 0.55))
    uprights = [left + (right - left) * i / panes for i in range(1, panes)]
    transom = bottom + 0.62 * (top - bottom)
    for half, lift, paint in ((0.028, 1, TRIM_SHADOW), (0.02, 2, TRIM)):
        yield from (Panel(x - half, x + half, bottom, top, layer + lift, paint) for x in uprights)
        yield Panel(left, right, transom - half, transom + half, layer + lift, paint)


def add_lining(mesh: MeshBuilder, wall: Wall, hole: Panel, depth: float) -> None:
    """The sides of a hole, from its casing to `depth` within the wall."""
    front, back = (_CASING_LAYER + 1) * LAYER, -depth - LAYER
    left, right, bottom, top, *_ = hole
    ring = [(left, bottom), (left, top), (right, top), (right, bottom)]
    for a, b in pairwise(ring + ring[:1] * (bottom > 0)):
        corners = (*a, front), (*b, front), (*b, back), (*a, back)
        mesh.add_quad([on_wall(wall, *corner) for corner in corners], TRIM)
