"""Places to sleep."""

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    FABRICS,
    LINENS,
    PAINTS,
    WOODS,
    finish,
    palette,
)
from roomspace.render.geometry.models.joinery import square_leg
from roomspace.render.geometry.models.parts import Finish, Parts, pair
from roomspace.render.geometry.models.shapes import (
    at,
    box,
    ellipsoid,
    lathe,
    middles,
    rounded,
    split,
)
from roomspace.scenes.surfaces import HEADBOARD_DEPTH, rest_height

_DUVETS = palette("6f93c0 b85c55 7fa387 d9b35f 9a86b5 4d6187 c9a598", Texture.FABRIC)
_FOUR_POSTER = 1.45  # A box this tall is too tall for a headboard alone.
_BOLSTER = ((0.85, 0), (0.98, 0.25), (1, 0.6), (0.93, 0.92), (0.82, 1), (0.72, 0.85), (0.66, 0.4))


def bed(design: Design) -> Parts:
    w, h, d = design.size
    frame, duvet = design.pick((*WOODS, PAINTS[0])), design.pick(_DUVETS)
    top, head, foot = rest_height(design.asset), HEADBOARD_DEPTH - d / 2, d / 2 - 0.04
    yield from pair(square_leg(frame, w / 2 - 0.04, d / 2 - 0.035, 0.8 * top, 0.07))
    yield box(frame, w - 0.04, (0.25 * top, 0.55 * top), (head, foot))
    yield box(frame, w - 0.08, (0.25 * top, design.pick((0.55, 0.75)) * top), (foot, d / 2 - 0.01))
    yield rounded(LINENS[0], w - 0.07, (0.5 * top, top - 0.012), (head, foot - 0.02), 0.05)
    fold = head + 0.27 * d
    yield rounded(duvet, w - 0.012, (0.42 * top, top - 0.004), (fold, foot), 0.07)
    yield rounded(design.pick(LINENS), w, (0.46 * top, top), (fold - 0.03, fold + 0.22), 0.06)
    yield rounded(duvet.shade(0.7), w, (0.36 * top, top), (foot - 0.55, foot - 0.1), 0.06)
    headboard = design.pick((_panelled, _slatted, _padded))
    height = h if h < _FOUR_POSTER else 1.2
    yield from (part.moved(z=-d / 2) for part in headboard(design, frame, w, height))
    if h >= _FOUR_POSTER:
        yield from _posts(frame, w, h, d)


def _posts(frame: Finish, w: float, h: float, d: float) -> Parts:
    x, rail = w / 2 - 0.025, (h - 0.06, h - 0.01)
    yield from pair(box(frame, at(x, 0.03), rail, d - 0.05))
    for z in (0.025 - d / 2, d / 2 - 0.025):
        yield from pair(square_leg(frame, x, z, h, 0.048))
        yield box(frame, 2 * x, rail, at(z, 0.03))


def _panelled(design: Design, frame: Finish, w: float, h: float) -> Parts:
    yield from pair(box(frame, (w / 2 - 0.08, w / 2), (0, h), (0, HEADBOARD_DEPTH)))
    yield box(frame.shade(0.85), w - 0.1, (0.15 * h, h - 0.05), (0.02, 0.05))
    yield box(frame, w - 0.1, (h - 0.1, h - 0.01), (0.005, HEADBOARD_DEPTH - 0.005))


def _slatted(design: Design, frame: Finish, w: float, h: float) -> Parts:
    yield from pair(box(frame, (w / 2 - 0.07, w / 2), (0, h - 0.06), (0.005, 0.075)))
    yield box(frame, w, (h - 0.07, h), (0, HEADBOARD_DEPTH))
    for x in middles(w - 0.14, round(w / 0.15) or 1):
        yield box(frame, at(x, 0.07), (0.2 * h, h - 0.05), (0.03, 0.05))


def _padded(design: Design, frame: Finish, w: float, h: float) -> Parts:
    cover = design.pick(FABRICS[1:3] + FABRICS[6:])
    for x in split(w, 4):
        yield rounded(cover, x, (0, h), (0, HEADBOARD_DEPTH), 0.03)


def dog_bed(design: Design) -> Parts:
    """A round bolster, low at the front, with a paw print on its cushion."""
    cover = design.pick(palette("8a6a4c 7c8088 5d7391", Texture.CARPET))
    wall = lathe(cover, _BOLSTER, 1, (0, 0.25), 1, sides=20)
    _, heights, depths = wall.corners.T
    heights *= 1 - 0.5 * (2 * depths).clip(0) ** 4
    yield wall
    yield ellipsoid(finish("eadfc8", Texture.CARPET), 0.8, (0.02, 0.14), 0.8, sides=16)
    paw = cover.shade(0.55)
    yield ellipsoid(paw, 0.17, (0.125, 0.146), at(0.06, 0.14))
    toes = ((0.045, -0.085), (0.115, -0.025))
    yield from pair(*(ellipsoid(paw, at(x, 0.06), (0.125, 0.146), at(z, 0.08), 6) for x, z in toes))
