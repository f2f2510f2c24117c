"""Things that hang on walls."""

import math

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BLACK,
    BRASS,
    CHROME,
    PAPER,
    WHITE,
    WOODS,
    mix,
    palette,
)
from roomspace.render.geometry.models.parts import Finish, Parts, pair
from roomspace.render.geometry.models.shapes import (
    at,
    box,
    cylinder,
    middles,
    panel,
    polygon,
    rod,
    rounded,
    split,
)

Outline = list[tuple[float, float]]
Strokes = list[tuple[Finish, Outline]]  # From back to front, on a canvas from -1 to 1.

# The high sky, the low sky, the sun, then the land from far to near.
_SCENERY = (
    palette("6fa3d6 cfe3ee fff6d0 8393b5 5f8f6a 86ad4e 2c5a34"),
    palette("c9607a f5b765 fff0b8 8a5a7c 5c4668 3c3a55 1f2233"),
    palette("8fb5cf f2e6c4 ffffff 9a8fa8 c28a3c d9b44a 7a3f22"),
    palette("4f86c2 bfe0ea fff6d0 6f8fa8 2f6f9c dcc896 2f6244"),
)
_PIGMENTS = palette("c8372d 24477f e8b02a 2a8c88 e07a3a 22252b d99a9a")
_TOWELS = palette("5f9fd0 d98585 6fb596 e0b95c", Texture.CARPET)
_CANVAS = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]


def painting(design: Design) -> Parts:
    w, h, _ = design.size
    frame, rim = design.pick((BRASS, BRASS, BLACK, *WOODS[2:5])), 0.07 * min(w, h)
    yield from pair(box(frame, (w / 2 - rim, w / 2), h, (0, 0.04)))
    yield from (
        box(frame, w - 2 * rim, y, (0, 0.04)) for y in ((-h / 2, rim - h / 2), (h / 2 - rim, h / 2))
    )
    yield box(PAPER, w - rim, h - rim, (0, 0.005))
    # Without a white mount, a black frame could be a television.
    margin = rim * (2.2 if frame is BLACK else design.pick((1, 1, 1.8)))
    strokes = design.pick((_landscape, _landscape, _flowers, _abstract))(design)
    for layer, (paint, outline) in enumerate(strokes, start=1):
        points = [(x * (w / 2 - margin), y * (h / 2 - margin)) for x, y in outline]
        yield polygon(paint, points, 0.005 + 0.03 * layer / len(strokes))


def _landscape(design: Design) -> Strokes:
    high, low, sun, *lands, tree = design.pick(_SCENERY)
    strokes = [
        (mix(low, high, step / 4), _band(-1 if step == 0 else 0.2 * step)) for step in range(5)
    ]
    strokes.append((sun, _blob(design.between(-0.6, 0.6), 0.55, 0.13, 0.16)))
    for land, level, swing in zip(lands, (0.25, -0.15, -0.5), (0.24, 0.12, 0.08), strict=True):
        ridge = [(x / 3, level + design.between(-swing, swing)) for x in range(3, -4, -1)]
        strokes.append((land, [(0, -1), (1, -1), *ridge, (-1, -1)]))
    for x in middles(1.7, 4):
        foot, tall = design.between(-0.9, -0.55), design.between(0.35, 0.75)
        strokes.append((tree, [(x - 0.11, foot), (x + 0.11, foot), (x, foot + tall)]))
    return strokes


def _flowers(design: Design) -> Strokes:
    *_, meadow, _, leaf = _SCENERY[0]
    strokes: Strokes = [
        (design.pick(_SCENERY)[1], _CANVAS),
        (meadow, [(-1, -1), (1, -1), (1, -0.4), (-1, -0.2)]),
    ]
    for x in middles(1.6, 5):
        y, petal = (
            design.between(-0.2, 0.65),
            design.pick(_PIGMENTS[:1] + _PIGMENTS[4:5] + _PIGMENTS[6:]),
        )
        strokes.append((leaf, [(0.6 * x - 0.03, -1), (0.6 * x + 0.03, -1), (x, y)]))
        strokes += [
            (petal, _blob(x, y, 0.27, 0.3, petals=6)),
            (_PIGMENTS[2], _blob(x, y, 0.08, 0.09)),
        ]
    return strokes


def _abstract(design: Design) -> Strokes:
    strokes = [(PAPER.shade(0.95), _CANVAS)]
    for step in range(10):
        x, y, size = design.between(-0.55, 0.55), design.between(-0.55, 0.55), 0.45 - 0.025 * step
        block = [(x + size * a, y + size * b) for a, b in _CANVAS]
        strokes.append(
            (design.pick(_PIGMENTS), design.pick((block, block[:3], _blob(x, y, size, size))))
        )
    return strokes


def _band(low: float) -> Outline:
    return [(-1, low), (1, low), (1, 1), (-1, 1)]


def _blob(x: float, y: float, across: float, tall: float, petals: int = 0) -> Outline:
    """An oval, scalloped if it has petals, as a fan about its centre."""
    angles = [math.tau * step / 18 for step in range(19)]
    rim = [(angle, 0.85 + 0.15 * math.cos(petals * angle)) for angle in angles]
    return [(x, y), *((x + r * across * math.cos(a), y + r * tall * math.sin(a)) for a, r in rim)]


def towel(design: Design) -> Parts:
    """Folded over its rail, with the back half hanging lower."""
    pile = design.pick(_TOWELS)
    yield from (part.moved(y=0.575) for part in towel_holder(design))
    yield rounded(pile.shade(0.85), 0.39, (0, 0.59), (-0.015, 0.015), 0.015)
    yield rounded(pile, 0.4, (0.09, 0.6), (0, 0.04), 0.02)
    yield from (panel(WHITE, 0.37, at(y, 0.018), 0.041) for y in (0.16, 0.2))


def towel_holder(design: Design) -> Parts:
    yield rod(CHROME, (-0.25, 0, 0.018), (0.25, 0, 0.018), 0.011)
    yield from pair(cylinder(CHROME, at(0.25, 0.04), 0.04, (-0.02, 0.035), sides=8, axis="z"))


def blinds(design: Design) -> Parts:
    return [box(WHITE, 1.1, y, 0.03).pitched(20, y=y[0]) for y in split(0.2, 5, gap=0.01)]


def shower_curtain(design: Design) -> Parts:
    """Drawn back into folds."""
    return [cylinder(_TOWELS[0].shade(1.2), x, 1.7, 0.3, sides=6) for x in split(0.35, 5)]
