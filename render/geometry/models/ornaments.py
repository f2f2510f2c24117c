"""Plants, vases and statues."""

import numpy as np

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BLACK,
    BRASS,
    DARK_WOOD,
    GLAZES,
    LEAVES,
    finish,
    palette,
)
from roomspace.render.geometry.models.parts import Finish, Part, Parts, pair
from roomspace.render.geometry.models.shapes import (
    at,
    box,
    disc,
    ellipsoid,
    inside,
    lathe,
    rod,
    skin,
    tube,
)

_POTS = palette("b9623c b9623c ece8e0 55595f")
_POT = ((0.68, 0), (0.92, 0.8), (1, 0.8), (1, 1), (0.88, 1), (0.86, 0.88))
_VASES = (
    ((0.5, 0), (0.95, 0.3), (1, 0.48), (0.4, 0.8), (0.55, 1), (0.45, 1), (0, 0.6)),
    ((0.55, 0), (0.8, 0.3), (1, 0.65), (0.5, 0.86), (0.62, 1), (0.5, 1), (0, 0.6)),
    ((0.6, 0), (1, 0.22), (0.85, 0.45), (0.3, 0.68), (0.38, 1), (0.3, 1), (0, 0.7)),
)
_GOLDEN_ANGLE = 137.5  # Real leaves spiral by it, and so never hide one another.


def house_plant(design: Design) -> Parts:
    yield lathe(design.pick(_POTS), _POT, 0.56, (0, 0.5), 0.56)
    yield disc(finish("3a2a1e"), 0.5, (0, 0.45), 0.5)
    green, count = design.pick(LEAVES), 15
    if design.chance(0.5):
        blade = _leaf(green, length=1.15, width=0.16, droop=0.22)
        sprigs = [
            [part.pitched(88 - 2.2 * step).moved(y=0.45) for part in blade] for step in range(count)
        ]
    else:
        blade = _leaf(green, length=0.42, width=0.27, droop=0.3)
        sprigs = [
            _sprig(blade, 1.35 - 0.05 * step, 0.03 + 0.012 * step, 60 - 3 * step)
            for step in range(count)
        ]
    for step, sprig in enumerate(sprigs):
        tint = 0.85 + 0.15 * (step % 3)
        for part in sprig:
            yield part._replace(finish=part.finish.shade(tint)).yawed(_GOLDEN_ANGLE * step)


def _sprig(blade: list[Part], height: float, reach: float, rise: float) -> list[Part]:
    stalk = rod(LEAVES[1], (0, 0.45, 0), (0, height, reach), 0.01, sides=3)
    return [stalk, *(part.pitched(rise).moved(y=height, z=reach) for part in blade)]


def _leaf(green: Finish, length: float, width: float, droop: float) -> list[Part]:
    """Both sides of a leaf that points forward from the origin."""
    along, across = np.meshgrid((0, 0.2, 0.5, 0.8, 1), (-0.5, 0, 0.5), indexing="ij")
    x = across * width * np.array((0.1, 0.8, 1, 0.6, 0.02))[:, None]
    top = skin(
        green, np.stack([x, 0.4 * abs(x) - droop * length * along**2, length * along], axis=2)
    )
    return [top, inside(top, green.shade(1.15))]


def vase(design: Design) -> Parts:
    yield lathe(design.pick(GLAZES), design.pick(_VASES), 1, 1.4, 1, sides=10)


def floor_vase(design: Design) -> Parts:
    yield lathe(design.pick(GLAZES[1:4]), design.pick(_VASES[:2]), 0.32, (0, 0.8), 0.32, sides=16)
    for step in range(7):
        tip, lean = design.between(1.15, 1.35), design.between(0.06, 0.15)
        twig = tube(DARK_WOOD, [(0, 0.7, 0), (0, 1, 0.4 * lean), (0, tip, lean)], 0.005, sides=3)
        plume = ellipsoid(
            finish("dcc69a"), 0.04, (tip - 0.16, tip + 0.02), at(0.9 * lean, 0.04), sides=4
        )
        yield from (part.yawed(_GOLDEN_ANGLE * step) for part in (*twig, plume))


def statue(design: Design) -> Parts:
    """A figure where the box is tall, and a horse where it is not."""
    w, h, d = design.size
    stone = design.pick((finish("e8e5de", Texture.STONE), BRASS, finish("6d5638", Texture.METAL)))
    if h > 1.5 * max(w, d):
        return _figure(stone)
    return [part.yawed(90 * (w >= d)) for part in _horse(stone)]


def _figure(stone: Finish) -> Parts:
    gown = ((1, 0), (0.75, 0.35), (0.8, 0.52), (0.5, 0.68), (0.9, 0.9), (0.25, 0.96), (0.2, 1))
    yield box(BLACK, 0.7, (0, 0.25), 0.6)
    yield lathe(stone, gown, 0.5, (0.25, 1.65), 0.4, sides=8)
    yield ellipsoid(stone, 0.24, (1.6, 1.9), 0.26, sides=6)
    yield from tube(stone, [(0.18, 1.5, 0), (0.33, 1.72, 0), (0.26, 2.02, 0)], 0.055, sides=4)
    yield from tube(stone, [(-0.18, 1.5, 0), (-0.34, 1.25, 0), (-0.14, 1.1, 0.1)], 0.055, sides=4)


def _horse(stone: Finish) -> Parts:
    yield box(BLACK, 0.5, (0, 0.12), 1.2)
    yield ellipsoid(stone, 0.36, (0.5, 0.9), (-0.5, 0.42))
    for z in (-0.32, 0.25):
        yield from pair(rod(stone, (0.1, 0.7, z), (0.11, 0.12, 1.2 * z), 0.075, 0.5, sides=4))
    yield rod(stone, (0, 0.7, 0.22), (0, 1.18, 0.44), 0.15, taper=0.55)
    yield ellipsoid(stone, 0.17, (1.06, 1.25), (0.34, 0.72), sides=6).pitched(-35, y=1.16, z=0.42)
    yield rod(stone, (0, 0.8, -0.45), (0, 0.35, -0.6), 0.06, taper=0.3, sides=4)


def table_top_decor(design: Design) -> Parts:
    """A dish of pebbles."""
    yield lathe(DARK_WOOD, ((0.7, 0), (1, 1), (0.68, 0.3), (0, 0.3)), 0.4, (0, 0.06), 0.3)
    for x, stone in zip((-0.09, 0, 0.09), GLAZES, strict=False):
        yield ellipsoid(stone, at(x, 0.1), (0.02, 0.13), at(0.6 * abs(x) - 0.03, 0.1), sides=6)
