"""Things to sit on."""

from roomspace.render.mesh import Texture
from roomspace.render.models.design import Design
from roomspace.render.models.finishes import BLACK, DARK_WOOD, FABRICS, IRON, PAINTS, WOODS, palette
from roomspace.render.models.joinery import LEGS, feet, square_leg
from roomspace.render.models.parts import Finish, Part, Parts, around, pair
from roomspace.render.models.shapes import (
    at,
    box,
    cylinder,
    ellipsoid,
    lathe,
    middles,
    ring,
    rod,
    rounded,
    split,
)
from roomspace.scenes.surfaces import arm_width, back_depth, is_round, rest_height

_UPHOLSTERY = (*FABRICS, *palette("7a4526 a8652f", Texture.GLOSS))


def sofa(design: Design) -> Parts:
    return _upholstered(design, seats=3 if design.size[0] > 1.9 else 2)


def armchair(design: Design) -> Parts:
    return _upholstered(design, seats=1)


def _upholstered(design: Design, seats: int) -> Parts:
    w, h, d = design.size
    cover, lift = design.pick(_UPHOLSTERY), design.pick((0.06, 0.11, 0.15))
    seat, arm, back = rest_height(design.asset), arm_width(design.asset), back_depth(design.asset)
    rear, inner, elbow = -d / 2, w / 2 - arm, seat + 0.42 * (h - seat)
    yield from feet(design.pick(WOODS[1:5]), w - 0.04, d - 0.06, lift + 0.02, 0.06)
    yield box(cover.shade(0.9), w - arm, (lift, seat - 0.12), (rear + 0.03, d / 2 - 0.03))
    yield rounded(cover, w - 0.5 * arm, (lift, h - 0.06), (rear, rear + 0.5 * back), 0.05)
    if design.chance(0.5):
        yield from pair(rounded(cover, (inner, w / 2), (lift, elbow), (rear, d / 2 - 0.01), 0.05))
    else:
        side = box(cover, (inner, w / 2 - 0.2 * arm), (lift, elbow - arm / 2), d - 0.04)
        roll = cylinder(cover, (inner, w / 2), (elbow - arm, elbow), d - 0.02, axis="z")
        yield from pair(side, roll)
    cushion = cover.shade(1.12)
    for x in split(2 * inner, seats, gap=0.006):
        yield rounded(cushion, x, (seat - 0.15, seat), (rear + 0.6 * back, d / 2), 0.05)
        rest = rounded(cushion, x, (seat - 0.03, h), (rear + 0.42 * back, rear + back), 0.075)
        yield rest.pitched(8, y=seat, z=rear + 0.8 * back)


def chair(design: Design) -> Parts:
    w, h, d = design.size
    frame, leg = design.pick((*WOODS, PAINTS[0], BLACK)), design.pick(LEGS)
    seat, x, rear = rest_height(design.asset), w / 2 - 0.025, back_depth(design.asset) - d / 2
    pad = design.pick((frame, frame, *FABRICS[:5]))
    yield box(frame, w - 0.02, (seat - 0.08, seat - 0.03), (rear - 0.03, d / 2 - 0.01))
    yield rounded(pad, w, (seat - 0.04, seat), (rear - 0.02, d / 2), 0.015)
    yield from pair(
        leg(frame, x, d / 2 - 0.03, seat - 0.04, 0.042),
        square_leg(frame, x, rear - 0.02, seat, 0.036).pitched(-6, y=seat, z=rear),
        box(frame, at(x, 0.018), at(0.4 * seat, 0.024), (rear - 0.03, d / 2 - 0.03)),
    )
    back = pair(box(frame, at(x, 0.036), (0, h - seat), 0.036))
    back += design.pick((_slats, _ladder, _padded))(frame, pad, 2 * x, h - seat)
    lean = 50 * (rear + d / 2 - 0.04) / (h - seat)
    yield from (part.pitched(lean).moved(y=seat - 0.003, z=rear - 0.02) for part in back)


def _slats(frame: Finish, pad: Finish, width: float, height: float) -> list[Part]:
    rails = [box(frame, width, y, 0.034) for y in ((0.07, 0.11), (height - 0.08, height))]
    slats = middles(width - 0.08, 4)
    return rails + [box(frame, at(x, 0.032), (0.1, height - 0.07), 0.014) for x in slats]


def _ladder(frame: Finish, pad: Finish, width: float, height: float) -> list[Part]:
    return [box(frame, width, y, 0.03) for y in split((0.06, height + 0.03), 3, gap=0.15 * height)]


def _padded(frame: Finish, pad: Finish, width: float, height: float) -> list[Part]:
    return [rounded(pad, width, (0.35 * height, height), 0.05, 0.02)]


def stool(design: Design) -> Parts:
    w, h, d = design.size
    wood = design.pick(WOODS)
    frame = design.pick((wood, wood, IRON))
    x, z = 0.43 * w, 0.43 * d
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
    yield rounded(cover.shade(0.92), w - 0.01, (0.2 * h, 0.68 * h), d - 0.01, 0.03)
    for x in split(w, 3):
        for z in split(d, 2):
            yield rounded(cover, x, (0.6 * h, h), z, 0.035)
    for x in (-w / 6, w / 6):
        yield ellipsoid(cover.shade(0.5), at(x, 0.04), (h - 0.025, h), 0.04, sides=4)
