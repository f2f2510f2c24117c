"""Things that give light."""

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BRASS,
    BRIGHTS,
    DARK_WOOD,
    GLAZES,
    IRON,
    METALS,
    PAPER,
    finish,
    palette,
)
from roomspace.render.geometry.models.parts import Finish, Parts, around
from roomspace.render.geometry.models.shapes import at, cylinder, ellipsoid, lathe, rod, tube

_SHADES = palette("fbe9c2 f8efd9 f6dca8", Texture.GLOW)
_BULB = finish("fffbe8", Texture.GLOW)
_FOOT = ((1, 0), (1, 0.4), (0.2, 0.8), (0, 1))


def floor_lamp(design: Design) -> Parts:
    w, h, d = design.size
    metal, neck = design.pick((IRON, IRON, BRASS)), h - min(0.38, 0.8 * w)
    yield from _shade(design, w, (neck, h), d)
    if design.chance(0.3):
        yield from around(3, rod(DARK_WOOD, (0, 0, 0.44 * min(w, d)), (0, neck + 0.05, 0), 0.016))
    else:
        yield lathe(metal, _FOOT, 0.65 * w, (0, 0.06), 0.65 * d)
        yield rod(metal, (0, 0.03, 0), (0, neck + 0.1, 0), 0.016)


def desk_lamp(design: Design) -> Parts:
    if design.chance(0.35):
        return _reading_lamp(design.pick((IRON, *BRIGHTS[:3])))
    body = ((0.6, 0), (1, 0.35), (0.85, 0.65), (0.25, 0.9), (0.2, 1))
    base = lathe(design.pick((*GLAZES, *METALS)), body, 0.55, (0, 1), 0.55, sides=10)
    return base, *_shade(design, 1, (0.95, 1.7), 1)


def _reading_lamp(paint: Finish) -> Parts:
    yield lathe(paint, _FOOT, 0.2, (0, 0.035), (-0.14, 0.06))
    yield from tube(IRON, [(0, 0.02, -0.04), (0, 0.26, -0.14), (0, 0.44, 0.02)], 0.009)
    hood = lathe(
        paint, ((1, 0), (0.75, 0.5), (0.3, 0.8), (0, 1)), 0.19, (0.32, 0.47), at(0.04, 0.19)
    )
    bulb = ellipsoid(_BULB, 0.12, (0.29, 0.37), at(0.04, 0.12), sides=6)
    yield from (part.pitched(25, y=0.44, z=0.04) for part in (hood, bulb))


def _shade(design: Design, w: float, y: tuple[float, float], d: float) -> Parts:
    """Open at the top, so that the bulb shows from above."""
    cloth, top = design.pick(_SHADES), design.pick((0.55, 0.65, 0.85))
    yield lathe(cloth, ((1, 0), (top, 1)), w, y, d, sides=16)
    yield lathe(cloth.shade(0.86), ((top, 1), (top - 0.06, 0.3), (0, 0.3)), w, y, d, sides=16)
    yield lathe(cloth.shade(0.92), ((0, 0.25), (1, 0)), w, y, d, sides=16)
    spoke = rod(BRASS, (0, y[1] - 0.01, 0), (0, y[1] - 0.01, top * min(w, d) / 2), w / 70, sides=3)
    yield from around(3, spoke)
    yield ellipsoid(_BULB, 0.25 * w, (0.6 * y[0] + 0.4 * y[1], 0.15 * y[0] + 0.85 * y[1]), 0.25 * d)


def candle(design: Design) -> Parts:
    yield lathe(BRASS, _FOOT, 1, (0, 0.3), 1, sides=8)
    yield cylinder(design.pick((PAPER, PAPER, BRIGHTS[0])), 0.7, (0.15, 2.3), 0.7, sides=8)
    yield lathe(
        finish("ffc23c", Texture.GLOW), ((0, 0), (1, 0.3), (0, 1)), 0.3, (2.32, 2.9), 0.3, sides=4
    )
