"""Small things of the bathroom, and things to clean with."""

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BLACK,
    BRIGHTS,
    CHROME,
    GREY,
    PALE_WOOD,
    PORCELAIN,
    STEEL,
    WHITE,
    finish,
    palette,
)
from roomspace.render.geometry.models.parts import Parts, pair
from roomspace.render.geometry.models.shapes import (
    at,
    box,
    cylinder,
    ellipsoid,
    lathe,
    patch,
    ring,
    rod,
    rounded,
    tube,
)

_CLOTHS = palette("7fb2d6 e9e4d8 e39a9a 8fc3a4", Texture.CARPET)
_SOAPS = palette("e8a23c 62b8a8 e58fb0 5f9fd8 f0ede6", Texture.GLOSS)
_TUBE = finish("8a6a44")


def soap_bottle(design: Design) -> Parts:
    body = ((0.95, 0), (1, 0.7), (0.75, 0.92), (0.3, 1))
    yield lathe(design.pick(_SOAPS), body, 0.1, (0, 0.16), 0.09, sides=8)
    yield cylinder(WHITE, 0.024, (0.155, 0.21), 0.024, sides=6)
    yield box(WHITE, (-0.015, 0.048), (0.208, 0.224), 0.022)


def soap_bar(design: Design) -> Parts:
    yield rounded(finish("f0b9c6", Texture.GLOSS), 5, 2, 9, 0.9)


def spray_bottle(design: Design) -> Parts:
    body = ((1, 0), (1, 0.55), (0.35, 0.9), (0.35, 1))
    yield lathe(design.pick(BRIGHTS), body, 0.05, (0, 0.2), 0.09, sides=8)
    yield box(WHITE, 0.025, (0.2, 0.245), (-0.03, 0.06))
    yield rod(BRIGHTS[0], (0, 0.21, 0.03), (0, 0.16, 0.05), 0.006, sides=4)


def dish_sponge(design: Design) -> Parts:
    yield box(finish("f2d23c", Texture.CARPET), 7, (0, 2.2), 14)
    yield box(finish("2f7a44", Texture.CARPET), 7, (2.2, 3), 14)


def cloth(design: Design) -> Parts:
    weave = design.pick(_CLOTHS)
    yield box(weave.shade(0.9), 0.21, (0, 0.01), 0.18)
    yield box(weave, 0.19, (0.01, 0.02), 0.16).yawed(7)
    yield from pair(patch(WHITE, at(0.06, 0.012), 0.021, 0.15))


def tissue_box(design: Design) -> Parts:
    yield box(design.pick(_SOAPS[:4]), 0.2, (0, 0.09), 0.1)
    yield lathe(WHITE, ((0.55, 0), (1, 0.55), (0, 1)), 0.12, (0.09, 0.15), 0.03, sides=4)


def toilet_paper(design: Design) -> Parts:
    yield lathe(WHITE, ((1, 0), (1, 1), (0.36, 1)), 1, 1, 1)
    yield lathe(_TUBE, ((0.36, 1), (0.36, 0.3), (0, 0.3)), 1, 1, 1)


def paper_towel_roll(design: Design) -> Parts:
    yield cylinder(PALE_WOOD, 1.1, (0, 0.1), 1.1, sides=8)
    yield cylinder(WHITE, 1, (0.1, 2.4), 1, sides=8)
    yield cylinder(PALE_WOOD, 0.25, (2.4, 2.7), 0.25, sides=4)


def toilet_paper_hanger(design: Design) -> Parts:
    yield rod(CHROME, (-0.1, 0, 0.03), (0.1, 0, 0.03), 0.01)
    yield from pair(cylinder(CHROME, at(0.1, 0.035), 0.035, (-0.04, 0.045), sides=8, axis="z"))


def hand_towel_holder(design: Design) -> Parts:
    yield ring(CHROME, 0.17, (0, 0.17), (0.01, 0.022), hole=0.87, axis="z")
    yield cylinder(CHROME, 0.05, (0.16, 0.21), 0.05, sides=8, axis="z")


def plunger(design: Design) -> Parts:
    cup = (
        (1, 0),
        (1, 0.14),
        (0.9, 0.18),
        (0.84, 0.45),
        (0.58, 0.72),
        (0.24, 0.84),
        (0.2, 1),
        (0, 1),
    )
    rubber = finish(design.pick(("b5301f", "a3281e")), Texture.GLOSS)
    yield lathe(rubber, cup, 0.15, (0, 0.12), 0.15)
    yield cylinder(PALE_WOOD, 0.024, (0.11, 0.54), 0.024, sides=8)


def scrub_brush(design: Design) -> Parts:
    yield lathe(PORCELAIN, ((1, 0), (0.85, 1), (0.75, 1), (0, 0.5)), 0.13, (0, 0.13), 0.13)
    yield ellipsoid(GREY, 0.085, (0.08, 0.2), 0.085)
    yield cylinder(STEEL, 0.014, (0.18, 0.38), 0.014, sides=6)
    yield cylinder(BLACK, 0.026, (0.38, 0.48), 0.026, sides=6)


def watering_can(design: Design) -> Parts:
    paint = BRIGHTS[2]
    yield cylinder(paint, 0.15, (0, 0.14), (-0.1, 0.05), sides=10)
    yield rod(paint, (0, 0.03, 0.04), (0, 0.16, 0.14), 0.014, taper=0.6)
    handle = [(0, 0.14, 0.02), (0, 0.19, -0.04), (0, 0.15, -0.13), (0, 0.04, -0.1)]
    yield from tube(paint, handle, 0.008, sides=4)
