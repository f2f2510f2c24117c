"""Things that people leave lying about."""

import math
from typing import get_args

import numpy as np

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BLACK,
    BRASS,
    BRIGHTS,
    CHROME,
    GREY,
    IRON,
    PALE_WOOD,
    PAPER,
    STEEL,
    WHITE,
    WOODS,
    finish,
    palette,
)
from roomspace.render.geometry.models.parts import Parts, pair
from roomspace.render.geometry.models.shapes import (
    Axis,
    at,
    box,
    cylinder,
    ellipsoid,
    lathe,
    middles,
    panel,
    patch,
    ring,
    rod,
    rounded,
    skin,
    split,
)

_COVERS = palette("8f2a2a 24477f 2c6444 c08a2a 5a3570 2a2d33")
_PILLOWS = palette("f4f1ea f4f1ea e9e4d8 e8c45c 9dbbd6 d98f7c a9c4a0", Texture.FABRIC)
_CARDBOARDS = palette("c49a62 b98d56 cfa770")
_BAT = (
    (0, 0), (0.62, 0), (0.62, 0.02), (0.36, 0.035), (0.38, 0.3), (0.55, 0.48), (0.92, 0.68),
    (1, 0.8), (1, 0.97), (0.7, 0.995), (0, 1),
)  # fmt: skip


def book(design: Design) -> Parts:
    cover = design.pick(_COVERS)
    yield box(PAPER, (-0.105, 0.105), (0.004, 0.026), 0.27)
    yield box(cover, (0.104, 0.11), (0, 0.03), 0.28)
    for y in ((0, 0.004), (0.026, 0.03)):
        yield box(cover, 0.22, y, 0.28)
    yield patch(BRASS, 0.13, 0.031, (-0.08, -0.03))
    yield patch(cover.shade(0.6), (0.085, 0.11), 0.031, 0.28)


def newspaper(design: Design) -> Parts:
    yield box(finish("dedbd2"), 0.33, (0, 0.02), 0.16)
    yield patch(BLACK, 0.28, 0.021, (-0.068, -0.045))
    *columns, photograph = split(0.31, 3, gap=0.02)
    yield patch(finish("5d7488"), photograph, 0.021, (-0.03, 0.065))
    for x in columns:
        yield from (patch(GREY, x, 0.021, z) for z in split((-0.035, 0.07), 5, gap=0.01))


def pen(design: Design) -> Parts:
    yield cylinder(design.pick((BLACK, BRIGHTS[1])), 1, 1, (-8, 7), sides=4, axis="z")
    yield lathe(CHROME, ((1, 0), (0, 1)), 1, 1, (7, 9), sides=4, axis="z")


def pencil(design: Design) -> Parts:
    yield cylinder(finish("e58a90"), 1, 1, (-8, -7), sides=4, axis="z")
    yield cylinder(BRIGHTS[3], 1, 1, (-7, 7), sides=4, axis="z")
    yield lathe(PALE_WOOD, ((1, 0), (0, 1)), 1, 1, (7, 9), sides=4, axis="z")


def cd(design: Design) -> Parts:
    yield lathe(CHROME, ((1, 0), (1, 1), (0.35, 1)), 1, 0.04, 1)
    yield lathe(GREY, ((0.35, 1), (0.14, 1)), 1, 0.04, 1)


def credit_card(design: Design) -> Parts:
    yield box(design.pick(BRIGHTS), 9, (0, 0.3), 5)
    yield patch(BRASS, (2, 3.4), 0.4, 1.2)


def key_chain(design: Design) -> Parts:
    yield ring(STEEL, 4, 0.5, 4, hole=0.75, sides=8)
    yield box(BLACK, (-7, -2), 1, 3)
    for angle in (-22, 22):
        yield box(BRASS, (1.5, 3.5), 0.4, 2).yawed(angle)
        yield box(BRASS, (3.5, 7), 0.4, 0.8).yawed(angle)


def pillow(design: Design) -> Parts:
    across, along = np.meshgrid(*[np.array((-1, -0.92, -0.55, 0, 0.55, 0.92, 1))] * 2)
    plump = ((1 - across**2) * (1 - along**2)) ** 0.3
    x, z = across * (1 - 0.04 * along**2), along * (1 - 0.04 * across**2)
    top = skin(design.pick(_PILLOWS), np.stack([x, 0.35 * plump, z], axis=2))
    return top, top.rolled(180)


def teddy_bear(design: Design) -> Parts:
    fur, pale = design.pick(palette("a9733f 8a5a34", Texture.CARPET)), finish("e6cba0")
    yield ellipsoid(fur, 0.27, (0, 0.3), (-0.15, 0.08))
    yield ellipsoid(fur, 0.22, (0.26, 0.45), (-0.13, 0.07))
    yield ellipsoid(pale, 0.09, (0.3, 0.365), (0.02, 0.105), sides=6)
    yield ellipsoid(BLACK, 0.03, (0.335, 0.36), (0.09, 0.115), sides=4)
    yield from pair(
        ellipsoid(fur, at(0.09, 0.08), (0.39, 0.47), at(-0.03, 0.04), sides=6),
        ellipsoid(BLACK, at(0.04, 0.022), at(0.385, 0.022), at(0.055, 0.02), sides=4),
        ellipsoid(fur, (0.06, 0.26), at(0.24, 0.09), at(0, 0.09), sides=6).rolled(25, 0.08, 0.24),
        ellipsoid(fur, at(0.08, 0.11), (0, 0.11), (-0.04, 0.2), sides=6).yawed(22),
    )


def cardboard_box(design: Design) -> Parts:
    w, h, d = design.size
    card, tape = design.pick(_CARDBOARDS), finish("e3cfa2", Texture.GLOSS)
    yield box(card, w - 0.002, (0, h - 0.008), d - 0.002)
    yield from pair(box(card.shade(1.06), (0.004, w / 2), (h - 0.007, h - 0.001), d))
    yield box(tape, 0.13 * w, (0.68 * h, h), d + 0.002)
    yield panel(WHITE, (-0.42 * w, -0.14 * w), (0.2 * h, 0.5 * h), d / 2)
    for x in middles((0.16 * w, 0.42 * w), 2):
        yield panel(BLACK, at(x, 0.02 * w), (0.15 * h, 0.34 * h), d / 2)
        yield lathe(
            BLACK, ((1, 0), (0, 1)), at(x, 0.09 * w), (0.32 * h, 0.44 * h), at(d / 2, 0.002), 4
        )
    yield box(card.shade(0.3), w, at(0.72 * h, 0.028), 0.25 * d)


def baseball_bat(design: Design) -> Parts:
    """Upright or lying, whichever way its box is longest."""
    axis = get_args(Axis)[np.argmax(design.size)]
    wood = design.pick((WOODS[0], PALE_WOOD, WOODS[1]))
    yield lathe(wood, _BAT[:4], *design.size, axis=axis)
    yield lathe(BLACK, _BAT[3:5], *design.size, axis=axis)
    yield lathe(wood, _BAT[4:], *design.size, axis=axis)


def basketball(design: Design) -> Parts:
    yield ellipsoid(finish("dd6a22"), 1, 1, 1, sides=16)
    band = ((1, 0), (1, 1))
    seams = pair(lathe(BLACK, ((1, 0), (0.97, 1)), (0.3, 0.32), 0.81, 0.81, sides=16, axis="x"))
    seams.append(lathe(BLACK, band, 0.025, 1.01, 1.01, sides=16, axis="x"))
    seams.append(lathe(BLACK, band, 1.01, 0.025, 1.01, sides=16))
    yield from (seam.rolled(20) for seam in seams)


def tennis_racket(design: Design) -> Parts:
    frame = design.pick(BRIGHTS)
    yield ring(frame, 0.26, 0.025, (-0.01, 0.33), hole=0.88, axis="y")
    yield from pair(rod(frame, (0, 0, -0.13), (0.06, 0, 0.02), 0.008, sides=4))
    yield cylinder(BLACK, 0.035, 0.035, (-0.32, -0.12), sides=6, axis="z")
    for offset in middles(2, 7):
        chord = math.sqrt(1 - offset**2)
        yield patch(WHITE, at(0.12 * offset, 0.005), 0, at(0.16, 0.32 * chord))
        yield patch(WHITE, 0.24 * chord, 0, at(0.16 + 0.16 * offset, 0.005))


def dumbbell(design: Design) -> Parts:
    yield cylinder(CHROME, 0.03, 0.03, 0.2, sides=6, axis="z")
    for z in (-0.125, 0.125):
        yield cylinder(IRON, 0.13, 0.13, at(z, 0.08), sides=6, axis="z")


def boots(design: Design) -> Parts:
    leather = finish("6a4026", Texture.GLOSS)
    shaft = ((0.85, 0), (0.75, 0.25), (1, 0.75), (1, 1), (0.88, 1))
    x = (0.015, 0.125)
    return pair(
        lathe(leather, shaft, x, (0.04, 0.48), (-0.14, -0.01), sides=10),
        lathe(BLACK, ((0.88, 1), (0, 0.8)), x, (0.04, 0.48), (-0.14, -0.01), sides=10),
        rounded(leather, x, (0.02, 0.115), (-0.135, 0.15), 0.05),
        box(BLACK, x, (0, 0.04), (-0.135, -0.06)),
        cylinder(BLACK, (0.01, 0.13), (0, 0.035), (-0.03, 0.155), sides=10),
    )
