"""Tables and desks."""

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BLACK,
    GREY,
    IRON,
    LINENS,
    METALS,
    PAINTS,
    STEEL,
    WOODS,
    finish,
    mix,
    palette,
)
from roomspace.render.geometry.models.joinery import (
    LEGS,
    PULL,
    drawer,
    splayed_leg,
    square_leg,
)
from roomspace.render.geometry.models.parts import Finish, Part, Parts, around, pair
from roomspace.render.geometry.models.shapes import at, box, cylinder, disc, lathe, patch, split
from roomspace.scenes.surfaces import (
    HUTCH_DEPTH,
    TABLE_TOP_THICKNESS,
    has_hutch,
    is_round,
    rest_height,
)

_PEDESTAL = ((1, 0), (0.95, 0.04), (0.3, 0.12), (0.18, 0.3), (0.3, 0.55), (0.17, 0.8), (0.4, 1))
_CHECKS = palette("c4554a 6b87a8 7c9a68", Texture.FABRIC)


def dining_table(design: Design) -> Parts:
    w, h, d = design.size
    wood = design.pick(WOODS)
    frame, leg = design.pick((wood, wood, wood, PAINTS[0])), design.pick(LEGS)
    yield _top(design, wood, 0.04)
    if is_round(design.asset):
        yield lathe(frame, _PEDESTAL, 0.45 * w, (0, h - 0.04), 0.45 * d)
        return
    yield box(frame, w - 0.1, (h - TABLE_TOP_THICKNESS, h - 0.04), d - 0.1)
    yield from pair(
        *(leg(frame, w / 2 - 0.08, z, h - 0.04, 0.08) for z in (0.08 - d / 2, d / 2 - 0.08))
    )
    if design.chance(0.5):
        yield from _gingham(design.pick(_CHECKS), w, h, 0.55 * d)
    else:
        yield from (patch(wood.shade(0.6), w, h, at(z, 0.008)) for _, z in split(d, 5)[:-1])


def _gingham(dye: Finish, w: float, y: float, d: float) -> Parts:
    """A checked runner."""
    tints = LINENS[0], mix(LINENS[0], dye, 0.5), dye
    for column, x in enumerate(split(w, 2 * round(w / 0.24) + 1)):
        for row, z in enumerate(split(d, 5)):
            yield patch(tints[2 - column % 2 - row % 2], x, y, z)


def coffee_table(design: Design) -> Parts:
    w, h, d = design.size
    wood = design.pick(WOODS)
    if is_round(design.asset):
        yield _top(design, wood, 0.04)
        yield from around(4, splayed_leg(wood, 0.29 * w, 0.29 * d, h - 0.03, 0.05))
        return
    frame = design.pick((wood, wood, IRON))
    thickness = 0.03 if frame is IRON else 0.06
    x, z = w / 2 - thickness, d / 2 - thickness
    yield _top(design, wood, 0.045)
    if design.chance(0.5):
        yield patch(finish("a9c6cc", Texture.GLOSS), w - 0.16, h, d - 0.16)
    yield from pair(*(square_leg(frame, x, side, h - 0.04, thickness) for side in (-z, z)))
    yield box(wood, 2 * x, at(0.3 * h, 0.022), 2 * z)


def side_table(design: Design) -> Parts:
    """A low shelf leaves no room for knees, so that even a wide one is no desk."""
    w, h, d = design.size
    wood, pull = design.pick((*WOODS, PAINTS[0])), design.pick(METALS)
    yield _top(design, wood, 0.025)
    if is_round(design.asset):
        yield lathe(wood, _PEDESTAL, 0.65 * w, (0, h - 0.025), 0.65 * d)
        return
    leg, apron, face = design.pick(LEGS), (h - 0.025 - min(0.14, 0.25 * h), h - 0.025), d / 2 - PULL
    x = w / 2 - 0.04
    yield box(wood, w - 0.04, apron, (0.02 - d / 2, face))
    yield from drawer(wood, pull, w - 0.1, (apron[0] + 0.01, apron[1] - 0.01), face, knobs=True)
    yield from pair(*(leg(wood, x, z, apron[0], 0.04) for z in (0.04 - d / 2, face - 0.02)))
    yield box(wood, 2 * x, at(0.25 * h, 0.018), (0.04 - d / 2, face - 0.02))


def desk(design: Design) -> Parts:
    """Filing drawers beside a knee hole that is open behind, and a writing pad above it."""
    w, h, d = design.size
    wood, pull = design.pick(WOODS), design.pick((STEEL, IRON))
    body = design.pick((wood, GREY.shade(1.3), PAINTS[0]))
    top, face, rear = rest_height(design.asset), d / 2 - PULL, 0.03 - d / 2
    under, knee, edge = top - 0.035, max(0.27, w / 2 - 0.42), w / 2 - 0.02
    yield box(wood, w, (under, top - 0.001), d)
    yield patch(finish("2f3d38"), min(0.62, 0.5 * w), top, (max(0, d / 2 - 0.42), d / 2 - 0.04))
    yield disc(BLACK, at(0.36 * w, 0.07), (0, top), at(-0.32 * d, 0.07), sides=6)  # For leads.
    yield box(body, 2 * edge, (0.68 * top, under), (rear + 0.02, rear + 0.04))
    pedestal = [box(body, (knee, edge), (0.05, under), (rear, face))]
    pedestal.append(box(BLACK, (knee + 0.02, edge - 0.02), (0, 0.05), (rear + 0.02, face - 0.03)))
    for low, high in (0.07, 0.5 * top), (0.5 * top, 0.73 * top), (0.73 * top, under - 0.01):
        pedestal += drawer(body, pull, (knee + 0.01, edge - 0.01), (low, high), face)
    yield from pedestal
    if has_two := w > 1.7:
        yield from (part.mirrored() for part in pedestal)
    else:  # A steel loop, as in an office.
        x = -edge, 0.04 - edge
        yield from (box(IRON, x, (0, under), at(z, 0.04)) for z in (rear + 0.02, face - 0.02))
        yield box(IRON, x, (0, 0.04), (rear, face))
    between, apron = (-knee if has_two else 0.04 - edge, knee), (top - TABLE_TOP_THICKNESS, under)
    yield box(body, between, apron, (rear, face))
    yield from drawer(body, pull, between, apron, face)
    if has_hutch(design.asset):
        yield from _hutch(wood, w, (top, h), (-d / 2, HUTCH_DEPTH - d / 2))


def _hutch(body: Finish, w: float, y: tuple[float, float], z: tuple[float, float]) -> Parts:
    yield from pair(box(body, (w / 2 - 0.025, w / 2), y, z))
    yield box(body.shade(0.8), w - 0.05, y, (z[0], z[0] + 0.015))
    levels = split(y, max(1, round((y[1] - y[0]) / 0.4)))
    yield from (box(body, w - 0.05, (high - 0.025, high), z) for _, high in levels)
    if len(levels) > 1:
        yield from pair(box(body, at(w / 6, 0.02), (levels[0][1], y[1] - 0.025), z))


def _top(design: Design, wood: Finish, thickness: float) -> Part:
    """A millimetre short of the box, to leave room for a cloth or an inlay."""
    w, h, d = design.size
    y = (h - thickness, h - 0.001)
    return cylinder(wood, w, y, d, sides=24) if is_round(design.asset) else box(wood, w, y, d)
