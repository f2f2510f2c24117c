"""Bathroom fittings."""

import numpy as np

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    CHROME,
    IRON,
    PAINTS,
    PORCELAIN,
    STEEL,
    WOODS,
    finish,
)
from roomspace.render.geometry.models.joinery import PULL, door
from roomspace.render.geometry.models.parts import Parts, pair
from roomspace.render.geometry.models.shapes import (
    at,
    box,
    cylinder,
    disc,
    lathe,
    rod,
    rounded,
    skin,
    split,
    tube,
)
from roomspace.scenes.surfaces import CISTERN_DEPTH, SINK_LEDGE_DEPTH

_PAN = ((0.72, 0), (0.62, 0.12), (0.58, 0.4), (0.85, 0.66), (0.98, 0.88), (0.98, 1))
_SEAT = ((0.97, 0), (1, 0.5), (0.95, 1), (0.7, 1), (0.66, 0))
_HOLLOW = ((1, 1), (0.88, 0.4), (0.55, 0.08), (0, 0))
_SHADED = finish("d3dae0", Texture.GLOSS)


def toilet(design: Design) -> Parts:
    """Its lid is up, against the cistern."""
    w, h, d = design.size
    rim, tank = 0.45 * h, (-d / 2, CISTERN_DEPTH - d / 2)
    across, along = 0.88 * w, (tank[1] + 0.04, d / 2)
    yield rounded(PORCELAIN, 0.94 * w, (rim, h - 0.03), (tank[0], tank[1] - 0.01), 0.04)
    yield rounded(PORCELAIN, w, (h - 0.045, h), tank, 0.015)
    yield box(CHROME, (0.27 * w, 0.42 * w), at(h - 0.1, 0.02), (tank[1] - 0.01, tank[1] + 0.015))
    yield rounded(PORCELAIN, 0.5 * w, (0, rim + 0.02), (tank[0] + 0.05, 0.15 * d), 0.06)
    yield lathe(PORCELAIN, _PAN, across, (0, rim), along, sides=16)
    yield lathe(PORCELAIN, _SEAT, across, (rim + 0.004, rim + 0.035), along, sides=16)
    well = at(sum(along) / 2, 0.68 * (along[1] - along[0]))
    yield lathe(_SHADED, _HOLLOW, 0.68 * across, (0.66 * rim, rim + 0.01), well, sides=16)
    water = at(sum(along) / 2, 0.55 * (along[1] - along[0]))
    yield disc(finish("9ccbe0", Texture.GLOSS), 0.55 * across, (0, 0.8 * rim), water)
    lid = (tank[1], tank[1] + 0.03)
    yield cylinder(PORCELAIN, 0.78 * w, (rim + 0.02, h - 0.06), lid, sides=16, axis="z")


def sink(design: Design) -> Parts:
    """A basin, on a pedestal or a cupboard where its box reaches the floor."""
    w, h, d = design.size
    under = h - 0.17 if h > 0.4 else 0
    yield from _basin(w, (under, h), d)
    if not under:
        return
    if design.chance(0.6):
        column = ((1, 0), (0.75, 0.1), (0.65, 0.6), (0.8, 0.85), (1.5, 1))
        yield lathe(PORCELAIN, column, 0.4 * w, (0, under + 0.01), at(-0.05 * d, 0.4 * d))
        return
    body, face = design.pick((*WOODS[1:4], PAINTS[2], PAINTS[4])), d / 2 - PULL - 0.02
    yield box(body, w - 0.06, (0, under + 0.02), (-d / 2, face))
    for x, opens_right in zip(split(w - 0.08, 2), (True, False), strict=True):
        yield from door(body, STEEL, x, (0.07, under - 0.01), face, opens_right)


def _basin(w: float, y: tuple[float, float], d: float) -> Parts:
    """An oval bowl, set forward in a slab with round corners."""
    angles = np.linspace(0, 2 * np.pi, 25)
    circle = np.stack([np.cos(angles), np.zeros(25), np.sin(angles)], axis=1)
    slab = np.sign(circle) * np.abs(circle).round(9) ** 0.25 * (w / 2, 0, d / 2)
    across, along, middle = w - 0.1, d - SINK_LEDGE_DEPTH - 0.04, SINK_LEDGE_DEPTH / 2 - 0.02
    oval = circle * (across / 2, 0, along / 2) + (0, 0, middle)
    low, waist, high = (np.array((0, level, 0)) for level in (y[0], sum(y) / 2, y[1]))
    yield skin(PORCELAIN, np.array([0 * slab + low, 0.8 * slab + low, slab + waist, slab + high]))
    yield skin(PORCELAIN, np.array([slab + high, oval + high]))
    floor = y[0] + 0.25 * (y[1] - y[0])
    yield lathe(_SHADED, _HOLLOW, across, (floor, y[1]), at(middle, along), sides=24)
    yield disc(IRON, 0.06, (0, floor + 0.005), at(middle, 0.06), sides=8)


def faucet(design: Design) -> Parts:
    """A swan neck, with a tap on each side where the box is wide."""
    w, h, d = design.size
    radius, rear = min(0.018, w / 3), 0.025 - d / 2
    neck = [
        (0, 0, rear),
        (0, 0.72 * h, rear),
        (0, h - radius, -0.15 * d),
        (0, 0.92 * h, 0.3 * d),
        (0, 0.62 * h, d / 2 - radius),
    ]
    yield from tube(STEEL, neck, radius)
    yield cylinder(STEEL, min(w, 0.06), (0, 0.15 * h), at(rear, 0.05), sides=8)
    if w > 0.12:
        x = w / 2 - 0.04
        stem = lathe(
            STEEL, ((1, 0), (0.5, 0.4), (0.5, 1)), at(x, 0.055), (0, 0.3 * h), at(rear, 0.05), 6
        )
        yield from pair(stem, box(STEEL, at(x, 0.08), at(0.3 * h, 0.018), at(rear, 0.02)))


def shower_head(design: Design) -> Parts:
    yield from tube(
        CHROME, [(0, 0, -0.11), (0, 1.35, -0.11), (0, 1.4, 0.02), (0, 1.35, 0.03)], 0.012
    )
    yield lathe(CHROME, ((0, 0), (1, 0), (0.15, 1)), 0.2, (1.31, 1.36), (-0.07, 0.13))
    yield rod(STEEL, (-0.1, 0.03, -0.1), (0.1, 0.03, -0.1), 0.025)
