"""Crockery, cutlery and cookware."""

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BLACK,
    BRIGHTS,
    CHROME,
    DARK_WOOD,
    GLASS,
    GLAZES,
    IRON,
    PAPER,
    PORCELAIN,
    STEEL,
    finish,
    palette,
)
from roomspace.render.geometry.models.parts import Finish, Part, Parts, pair
from roomspace.render.geometry.models.shapes import (
    at,
    box,
    cylinder,
    disc,
    ellipsoid,
    lathe,
    middles,
    ring,
    rod,
    tube,
)

_BEAKER = ((0, 0), (0.72, 0), (1, 1), (0.9, 1), (0.66, 0.12), (0, 0.12))
_CAN = ((0.95, 0), (1, 1), (0.88, 1), (0.86, 0.12), (0, 0.12))


def bowl(design: Design) -> Parts:
    outside = ((0.42, 0), (0.82, 0.42), (1, 1), (0.94, 1))
    yield lathe(design.pick(GLAZES), outside, 1, 1, 1)
    yield lathe(PORCELAIN, ((0.94, 1), (0.7, 0.4), (0, 0.15)), 1, 1, 1)


def plate(design: Design) -> Parts:
    yield lathe(design.pick(GLAZES), ((0.6, 0), (1, 1), (0.8, 0.8)), 1, 0.1, 1, sides=16)
    yield lathe(PORCELAIN, ((0.8, 0.8), (0.6, 0.3), (0, 0.3)), 1, 0.1, 1, sides=16)


def cup(design: Design) -> Parts:
    yield lathe(design.pick((GLASS, *GLAZES)), _BEAKER, 1, 1, 1, sides=10)


def mug(design: Design) -> Parts:
    glaze = design.pick(GLAZES)
    yield lathe(glaze, _CAN, 0.09, (0, 0.1), 0.09, sides=10)
    yield disc(finish("4a2c18"), 0.08, (0, 0.08), 0.08, sides=10)
    handle = [(0.04, 0.085, 0), (0.07, 0.08, 0), (0.078, 0.05, 0), (0.04, 0.02, 0)]
    yield from tube(glaze, handle, 0.007, sides=4)


def bottle(design: Design) -> Parts:
    body = ((1, 0), (1, 0.6), (0.35, 0.85), (0.35, 0.93))
    yield lathe(finish("8fc4dc", Texture.GLOSS), body, 1, (0, 2.5), 1, sides=8)
    yield cylinder(BRIGHTS[1], 0.42, (2.3, 2.5), 0.42, sides=8)


def wine_bottle(design: Design) -> Parts:
    body = ((1, 0), (1, 0.56), (0.8, 0.63), (0.33, 0.71), (0.3, 0.86))
    yield lathe(finish("1f4428", Texture.GLOSS), body, 1, (0, 3.6), 1, sides=8)
    yield lathe(PAPER, ((1, 0), (1, 1)), 1.02, (0.6, 1.6), 1.02, sides=8)
    yield cylinder(finish("86182a"), 0.34, (3.0, 3.6), 0.34, sides=8)


def salt_shaker(design: Design) -> Parts:
    return _shaker(PORCELAIN)


def pepper_shaker(design: Design) -> Parts:
    return _shaker(finish("302824", Texture.GLOSS))


def _shaker(contents: Finish) -> Parts:
    yield lathe(contents, ((1, 0), (0.95, 0.4), (0.7, 1)), 1, (0, 1.3), 1, sides=8)
    yield lathe(CHROME, ((1, 0), (0.9, 0.7), (0, 1)), 0.76, (1.3, 1.7), 0.76, sides=8)


def pot(design: Design) -> Parts:
    body = design.pick((STEEL, STEEL, IRON, *BRIGHTS[:2]))
    yield lathe(body, _CAN[:3], 1, (0, 0.6), 1)
    yield lathe(STEEL.shade(0.8), _CAN[2:], 1, (0, 0.6), 1)
    handle = [(0.47, 0.5, -0.15), (0.62, 0.52, -0.12), (0.62, 0.52, 0.12), (0.47, 0.5, 0.15)]
    for part in pair(*tube(BLACK, handle, 0.025, sides=4)):
        yield part if design.size[0] > design.size[2] else part.yawed(90)


def pan(design: Design) -> Parts:
    w, h, d = design.size
    dish = (-d / 2, -d / 2 + min(w, 0.72 * d))
    yield lathe(
        design.pick((STEEL, BRIGHTS[0], IRON)), ((0.8, 0), (1, 1), (0.94, 1)), w, (0, h), dish
    )
    yield lathe(IRON, ((0.94, 1), (0.78, 0.15), (0, 0.15)), w, (0, h), dish)
    yield box(BLACK, 0.1 * w, (0.65 * h, h), (dish[1] - 0.02 * d, d / 2))


def kettle(design: Design) -> Parts:
    yield lathe(CHROME, ((0.95, 0), (1, 0.25), (0.8, 0.75), (0.4, 0.97), (0, 1)), 1, (0, 0.65), 1)
    yield ellipsoid(BLACK, 0.14, (0.62, 0.75), 0.14, sides=4)
    yield rod(CHROME, (0, 0.25, 0.4), (0, 0.62, 0.68), 0.11, taper=0.5)
    handle = [(0, 0.5, -0.36), (0, 0.9, -0.3), (0, 1, 0), (0, 0.9, 0.28), (0, 0.55, 0.3)]
    yield from tube(BLACK, handle, 0.04, sides=4)


def fork(design: Design) -> Parts:
    yield _handle(STEEL)
    yield box(STEEL, 0.03, (0, 0.006), (0.04, 0.06))
    for x in middles(0.036, 3):
        yield box(STEEL, at(x, 0.006), (0, 0.006), (0.06, 0.11))


def spoon(design: Design) -> Parts:
    yield _handle(STEEL)
    yield lathe(STEEL, ((0, 0), (1, 1), (0, 0.3)), 0.04, (0, 0.015), (0.04, 0.11), sides=8)


def ladle(design: Design) -> Parts:
    yield _handle(BLACK).moved(y=0.035)
    yield lathe(
        STEEL, ((0, 0), (0.8, 0.3), (1, 1), (0, 0.2)), 0.07, (0, 0.045), (0.04, 0.11), sides=8
    )


def spatula(design: Design) -> Parts:
    yield _handle(DARK_WOOD)
    yield box(BLACK, 0.05, (0, 0.004), (0.04, 0.11))


def knife(design: Design) -> Parts:
    yield box(BLACK, 0.012, (0.02, 0.045), (-0.16, -0.05))
    yield lathe(CHROME, ((1, 0), (0.9, 0.6), (0, 1)), 0.008, (0, 0.05), (-0.05, 0.17), 4, "z")


def butter_knife(design: Design) -> Parts:
    yield _handle(STEEL)
    yield cylinder(STEEL, 0.008, (0, 0.02), (0.04, 0.11), sides=4, axis="z")


def _handle(material: Finish) -> Part:
    return box(material, 0.012, (0, 0.01), (-0.11, 0.045))


def aluminum_foil(design: Design) -> Parts:
    yield box(design.pick(palette("2f66b3 c8372d")), 0.24, (0, 0.025), 0.06)
    yield ring(CHROME, 0.23, (0.005, 0.045), 0.04, hole=0.6, sides=8, axis="x")
