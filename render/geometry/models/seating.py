"""Things to sit on."""

import math
from itertools import pairwise

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BLACK,
    DARK_WOOD,
    FABRICS,
    IRON,
    PAINTS,
    PALE_WOOD,
    WOODS,
    palette,
)
from roomspace.render.geometry.models.joinery import LEGS, feet, square_leg, tapered_leg
from roomspace.render.geometry.models.parts import Finish, Parts, around, on_back, pair
from roomspace.render.geometry.models.shapes import (
    Span,
    at,
    box,
    cylinder,
    disc,
    lathe,
    middles,
    panel,
    ring,
    rod,
    rounded,
    split,
)
from roomspace.scenes.surfaces import arm_width, back_depth, is_round, rest_height

_UPHOLSTERY = (*FABRICS, *palette("7a4526 a8652f", Texture.GLOSS))
_CUSHION = ((1, 0), (0.93, 0.7), (0.7, 1), (0, 1))


def sofa(design: Design) -> Parts:
    """Long and low to the floor. Its seats can be counted from behind as well."""
    w, h, d = design.size
    cover, lift = design.pick(_UPHOLSTERY), design.pick((0.04, 0.06, 0.09))
    seat, arm, back = rest_height(design.asset), arm_width(design.asset), back_depth(design.asset)
    rear, inner, elbow = -d / 2, w / 2 - arm, seat + 0.5 * (h - seat)
    yield from feet(design.pick(WOODS[1:5]), w - 0.04, d - 0.06, lift + 0.02, 0.08)
    yield box(cover.shade(0.8), w - arm, (lift, seat - 0.12), (rear + 0.01, d / 2 - 0.03))
    yield box(cover.shade(0.9), w - arm, (lift, elbow), (rear + 0.005, rear + 0.45 * back))
    yield from _arms(design, cover, (lift, elbow), (rear, d / 2 - 0.01))
    cushion = cover.shade(1.12)
    for x in split(2 * inner, 3 if w > 1.75 else 2, gap=0.02):
        yield rounded(cushion, x, (seat - 0.15, seat), (rear + 0.6 * back, d / 2), 0.05)
        rest = rounded(cushion, x, (seat - 0.03, h), (rear + 0.3 * back, rear + back), 0.075)
        yield rest.pitched(8, y=seat, z=rear + 0.8 * back)
        yield from on_back(rear, panel(cover, x, (lift + 0.03, elbow - 0.02), 0))


def armchair(design: Design) -> Parts:
    """Up on legs, with one arched and buttoned back between two wings."""
    w, h, d = design.size
    cover, wood = design.pick(_UPHOLSTERY), design.pick(WOODS[1:5])
    seat, arm, back = rest_height(design.asset), arm_width(design.asset), back_depth(design.asset)
    rear, inner, elbow, lift = -d / 2, w / 2 - arm, seat + 0.36 * (h - seat), 0.48 * seat
    x, thickness = w / 2 - 0.6 * arm, (rear + 0.2 * back, rear + 0.9 * back)
    yield from pair(*(tapered_leg(wood, x, z * d, lift + 0.02, 0.06) for z in (-0.36, 0.38)))
    yield box(cover.shade(0.9), w - arm, (lift, seat - 0.1), (rear + 0.3 * back, d / 2 - 0.03))
    yield rounded(cover.shade(1.12), 2 * inner, (seat - 0.13, seat), (rear + back, d / 2), 0.05)
    yield from _arms(design, cover, (lift, elbow), (rear + 0.4 * back, d / 2 - 0.06))

    across, shoulder = 2 * inner + 0.5 * arm, seat + 0.62 * (h - seat)
    wing = (
        (inner, inner + 0.45 * arm),
        (elbow - 0.05, shoulder + 0.05),
        (thickness[0], rear + 1.45 * back),
    )
    upright = [
        box(cover, across, (lift, shoulder), thickness),
        cylinder(cover, across, at(shoulder, 2 * (h - shoulder)), thickness, 14, "z"),
        *pair(rounded(cover, *wing, 0.06)),
    ]
    for row, y in enumerate(middles((seat + 0.1, h - 0.03), 2)):
        for place in middles((1.5 - 0.5 * row) * inner, 3 - row):
            button = at(place, 0.035), at(y, 0.035), thickness[1] + 0.002
            upright.append(panel(cover.shade(0.5), *button))
    lean = math.degrees(math.atan2(0.2 * back, h - seat))  # Its top reaches the back of the box.
    yield from (part.pitched(lean, y=seat, z=thickness[0]) for part in upright)


def _arms(design: Design, cover: Finish, y: tuple[float, float], z: tuple[float, float]) -> Parts:
    """Square ones or rolled ones."""
    arm, outer = arm_width(design.asset), design.size[0] / 2
    (low, elbow), inner = y, outer - arm
    if design.chance(0.5):
        return pair(rounded(cover, (inner, outer), y, z, 0.05))
    side = box(
        cover, (inner, outer - 0.2 * arm), (low, elbow - arm / 2), (z[0] + 0.01, z[1] - 0.01)
    )
    return pair(side, cylinder(cover, (inner, outer), (elbow - arm, elbow), z, axis="z"))


def chair(design: Design) -> Parts:
    w, h, d = design.size
    frame, leg = design.pick((*WOODS[1:5], WOODS[6], PAINTS[0], BLACK)), design.pick(LEGS)
    seat, x, rear = rest_height(design.asset), w / 2 - 0.025, back_depth(design.asset) - d / 2
    pad = design.pick((PALE_WOOD, *FABRICS[:6]))
    yield rounded(frame, w, (seat - 0.075, seat - 0.025), (rear - 0.03, d / 2), 0.02)
    yield lathe(pad, _CUSHION, w - 0.04, (seat - 0.03, seat), (rear - 0.02, d / 2 - 0.015), 16)
    yield from pair(
        leg(frame, x - 0.01, d / 2 - 0.035, seat - 0.04, 0.042),
        square_leg(frame, x, rear, h - 0.01, 0.038),
        box(frame, at(x - 0.005, 0.018), at(0.4 * seat, 0.024), (rear, d / 2 - 0.035)),
    )
    back = design.pick((_spindles, _ladder, _padded))(frame, pad, x, rear + d / 2 - 0.02, (seat, h))
    yield from (part.moved(z=rear) for part in back)


def _bowed(finish: Finish, x: float, bow: float, y: Span, thickness: float) -> Parts:
    """A rail from -x to x. Its curve shows from above which way a chair faces."""
    for start, end in pairwise(_arc(x, bow, 4)):
        run, rise = end[0] - start[0], end[1] - start[1]
        piece = box(finish, math.hypot(run, rise) + 0.01, y, thickness)
        piece = piece.yawed(-math.degrees(math.atan2(rise, run)))
        yield piece.moved(x=start[0] + run / 2, z=start[1] + rise / 2)


def _arc(x: float, bow: float, steps: int) -> list[tuple[float, float]]:
    shares = (2 * step / steps - 1 for step in range(steps + 1))
    return [(share * x, bow * (share**2 - 1)) for share in shares]


def _spindles(frame: Finish, pad: Finish, x: float, bow: float, y: tuple[float, float]) -> Parts:
    seat, top = y
    yield from _bowed(frame, x, bow, (top - 0.08, top), 0.04)
    for across, back in _arc(x, bow, 5)[1:-1]:
        yield rod(frame, (0.9 * across, seat - 0.04, -0.01), (across, top - 0.07, back), 0.013)


def _ladder(frame: Finish, pad: Finish, x: float, bow: float, y: tuple[float, float]) -> Parts:
    for _, top in split(y, 3):
        yield from _bowed(frame, x, bow, (top - 0.065, top), 0.04)


def _padded(frame: Finish, pad: Finish, x: float, bow: float, y: tuple[float, float]) -> Parts:
    seat, top = y
    yield from _bowed(frame, x, bow, (top - 0.04, top), 0.04)
    yield from _bowed(pad, x, bow, (0.6 * seat + 0.4 * top, top - 0.04), 0.036)


def stool(design: Design) -> Parts:
    w, h, d = design.size
    wood = design.pick(WOODS)
    frame = design.pick((wood, wood, IRON))
    x, z = 0.43 * w, 0.43 * d
    yield disc(BLACK, 0.3 * w, (0, h + 0.001), 0.1 * d, sides=8)  # A slot to lift it by.
    if is_round(design.asset):
        yield lathe(wood, ((0, 0), (0.9, 0), (1, 0.5), (0.97, 1), (0, 1)), w, (h - 0.05, h), d, 16)
        yield ring(frame, 0.82 * w, at(0.35 * h, 0.02), 0.82 * d, hole=0.86)
        yield from around(4, rod(frame, (0, 0, z), (0, h - 0.03, 0.6 * z), 0.018))
        return
    yield rounded(wood, w, (h - 0.045, h), d, 0.015)
    yield from pair(box(frame, at(0.88 * x, 0.018), at(0.45 * h, 0.025), 1.76 * z))
    for side in (-z, z):
        yield from pair(rod(frame, (x, 0, side), (0.75 * x, h - 0.03, 0.75 * side), 0.019))
        yield box(frame, 1.84 * x, at(0.3 * h, 0.025), at(0.92 * side, 0.018))


def ottoman(design: Design) -> Parts:
    w, h, d = design.size
    cover = design.pick(_UPHOLSTERY)
    yield from feet(DARK_WOOD, w - 0.03, d - 0.03, 0.24 * h, 0.06)
    yield rounded(cover.shade(0.92), w - 0.02, (0.2 * h, 0.68 * h), d - 0.02, 0.04)
    yield rounded(cover, w, (0.62 * h, h - 0.003), d, 0.06)
    for x in middles(w - 0.1, 3):
        for z in middles(d - 0.1, 2):
            yield disc(cover.shade(0.88), at(x, 0.11), (0, h - 0.001), at(z, 0.11), sides=8)
            yield disc(cover.shade(0.5), at(x, 0.04), (0, h), at(z, 0.04), sides=6)
