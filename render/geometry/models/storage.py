"""Furniture that holds things."""

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BLACK,
    BRASS,
    BRIGHTS,
    CHROME,
    DARK_GLASS,
    GREY,
    IRON,
    METALS,
    PAINTS,
    STEEL,
    WHITE,
    WOODS,
    finish,
    palette,
)
from roomspace.render.geometry.models.joinery import PULL, door, drawer, feet
from roomspace.render.geometry.models.parts import Finish, Parts, on_back, on_sides, pair
from roomspace.render.geometry.models.shapes import (
    at,
    box,
    cylinder,
    disc,
    middles,
    panel,
    patch,
    ring,
    rod,
    split,
    tube,
)
from roomspace.scenes.surfaces import BOARD, counter_runs, shelf_heights

# Middle tones, so that both black and white things show against them.
_WORKTOPS = palette("cfcac0 7d8187 aaa59b cdbf9f", Texture.STONE)
_WORKTOP = 0.045
_CLOCK = finish("4fb4e8", Texture.GLOW)


def dresser(design: Design) -> Parts:
    w, h, d = design.size
    body, pull = design.pick((*WOODS, *PAINTS[:3])), design.pick(METALS)
    knobs, lift, face = design.chance(0.5), design.pick((0.06, 0.11)), d / 2 - PULL
    yield from feet(body.shade(0.8), w - 0.02, d - 0.06, lift, 0.06)
    yield box(body, w - 0.04, (lift, h - 0.03), (-d / 2, face))
    yield box(body.shade(0.8), w, (h - 0.03, h - 0.001), d)
    yield patch(body.shade(1.08), w - 0.1, h, d - 0.1)
    for x in split(w - 0.09, 1 + int(w / 1.05), gap=0.015):
        for y in split((lift + 0.02, h - 0.04), max(3, round(h / 0.25)), gap=0.012):
            yield from drawer(body.shade(1.05), pull, x, y, face, knobs)


def tv_stand(design: Design) -> Parts:
    """Loudspeakers on both sides of bays that hold players, and are open behind for the leads."""
    w, h, d = design.size
    body, case = design.pick((*WOODS, PAINTS[0])), design.pick((BLACK, IRON))
    lift, bay, face = 0.1 * h, 0.27 * w, d / 2 - 0.02
    inner, depth, outer = (lift, h - 0.04), (0.02 - d / 2, face), w / 2 - 0.004
    yield box(case, w - 0.1, (0, lift), d - 0.1)
    yield box(body, w, (h - 0.04, h), d)
    cloth = bay + 0.02, outer - 0.02
    cupboard = [
        box(body, (bay, outer), inner, depth),
        panel(case, cloth, (lift + 0.03, h - 0.06), face + 0.001),
    ]
    for y in middles((lift + 0.03, h - 0.06), 2):
        across = 0.8 * min(cloth[1] - cloth[0], 0.4 * h)
        for cone, share, z in (GREY, 1, 0.002), (BLACK, 0.72, 0.003):
            place = at(sum(cloth) / 2, share * across), at(y, share * across), (face, face + z)
            cupboard.append(disc(cone, *place, sides=10, axis="z"))
    yield from pair(*cupboard)
    yield from on_sides(2 * outer, panel(body.shade(0.75), d - 0.16, (lift + 0.06, h - 0.1), 0.001))
    for (low, _), player in zip(split(inner, 2), (STEEL, BLACK), strict=True):
        shelf, front = low + 0.025, face - 0.02
        yield box(body, 2 * bay, (low, shelf), depth)
        yield box(player, 1.6 * bay, (shelf, shelf + 0.08), (0.08 - d / 2, front))
        yield panel(_CLOCK, 0.5 * bay, at(shelf + 0.04, 0.025), front + 0.001)
    for x, colour in zip(middles(bay, 3), (BRIGHTS[0], WHITE, BRIGHTS[3]), strict=True):
        path = (x, h / 2 + 0.08, 0.08 - d / 2), (1.4 * x, 0.45 * h, 0.01 - d / 2)
        yield from tube(colour, [*path, (2 * x, lift + 0.06, 0.01 - d / 2)], 0.01, sides=3)


def shelving_unit(design: Design) -> Parts:
    w, h, d = design.size
    body = design.pick((*WOODS, PAINTS[0], PAINTS[0]))
    lowest, *others = shelf_heights(design.asset)
    yield from pair(box(body, (w / 2 - BOARD, w / 2), (0, h), d))
    yield box(body, w - 2 * BOARD, (0, lowest), d)
    yield from (box(body, w - 2 * BOARD, (top - BOARD, top), d) for top in others)
    yield box(body.shade(0.78), w - 2 * BOARD, (lowest, h - BOARD), (0.001 - d / 2, BOARD - d / 2))


def counter(design: Design) -> Parts:
    """Cupboards under a stone top. The arms open towards the middle of the box."""
    body, pull = design.pick((*PAINTS, PAINTS[0], *WOODS[:3])), design.pick((STEEL, IRON))
    stone = design.pick(_WORKTOPS)
    back, *arms = runs = counter_runs(design.asset)
    for run in runs:
        top = (run.height - _WORKTOP, run.height)
        yield box(stone, (run.min_x, run.max_x), top, (run.min_z, run.max_z))
    height, depth = back.height - _WORKTOP, back.max_z - back.min_z
    left = arms[1].max_x if len(arms) > 1 else back.min_x
    right = arms[0].min_x if arms else back.max_x
    cupboards = _cupboards(body, pull, (left, right), height, depth, oven=right - left > 1.15)
    yield from (part.moved(z=back.min_z) for part in cupboards)
    for arm, turn in zip(arms, (-90, 90), strict=False):
        width, wall = arm.max_x - arm.min_x, arm.max_x if turn < 0 else arm.min_x
        cupboards = _cupboards(body, pull, at(0, arm.max_z - arm.min_z), height, width, oven=False)
        yield from (
            part.yawed(turn).moved(wall, 0, (arm.min_z + arm.max_z) / 2) for part in cupboards
        )
        yield box(body, (arm.min_x, arm.max_x), (0, height), (back.min_z, back.max_z))


def _cupboards(
    body: Finish, pull: Finish, x: tuple[float, float], height: float, depth: float, oven: bool
) -> Parts:
    """A run of units with its back on z = 0."""
    face = depth - PULL
    yield box(body.shade(0.4), x, (0, 0.1), (0, face - 0.05))
    yield box(body, x, (0.1, height), (0, face))
    units = split(x, max(1, round((x[1] - x[0]) / 0.56)), gap=0.012)
    for index, unit in enumerate(units):
        if oven and index == len(units) // 2:
            yield from _oven(unit, height, face)
            continue
        yield from drawer(body, pull, unit, (height - 0.17, height - 0.01), face)
        yield from door(body, pull, unit, (0.11, height - 0.175), face, index % 2 == 0)


def _oven(x: tuple[float, float], height: float, face: float) -> Parts:
    window = (x[0] + 0.05, x[1] - 0.05)
    yield box(STEEL, x, (0.11, height - 0.01), (face, face + 0.01))
    yield panel(DARK_GLASS, window, (0.27, height - 0.23), face + 0.011)
    yield box(IRON, window, at(height - 0.18, 0.022), (face, face + PULL))
    for knob in middles(window, 4):
        yield disc(BLACK, at(knob, 0.045), at(height - 0.08, 0.045), (face, face + 0.012), 6, "z")


def safe(design: Design) -> Parts:
    """A thick door with a dial and a wheel, and on every side a gilt line and rivets."""
    steel = design.pick(palette("6b727c 4f6f62", Texture.METAL))
    yield box(steel, 0.99, (0.06, 1), (-0.495, 0.36))
    yield from pair(*(box(BLACK, (0.32, 0.46), (0, 0.06), at(z, 0.14)) for z in (-0.4, 0.26)))
    yield panel(BLACK, 0.88, (0.11, 0.95), 0.362)
    yield box(steel.shade(1.2), 0.82, (0.14, 0.92), (0.36, 0.42))
    dial, wheel = (-0.15, 0.68), (0.1, 0.38)
    yield cylinder(CHROME, at(dial[0], 0.32), at(dial[1], 0.32), (0.42, 0.44), axis="z")
    yield cylinder(BLACK, at(dial[0], 0.17), at(dial[1], 0.17), (0.44, 0.5), 8, "z")
    for angle in range(0, 180, 30):
        yield panel(BLACK, at(dial[0], 0.014), at(dial[1], 0.29), 0.441).rolled(angle, *dial)
    yield ring(BRASS, at(wheel[0], 0.38), at(wheel[1], 0.38), (0.46, 0.49), 0.8, 10, "z")
    for angle in (0, 60, 120):
        yield box(BRASS, at(wheel[0], 0.03), at(wheel[1], 0.34), (0.42, 0.48)).rolled(angle, *wheel)
    for y in (0.3, 0.76):
        yield cylinder(CHROME, at(-0.43, 0.07), at(y, 0.16), (0.36, 0.45), sides=6)
    yield from (part.moved(z=-0.07) for part in on_sides(0.99, *_plate(steel, 0.85)))
    yield from on_back(-0.495, *_plate(steel, 0.99))


def _plate(steel: Finish, width: float) -> Parts:
    yield panel(BRASS, width - 0.26, at(0.53, 0.68), 0.002)
    yield panel(steel.shade(0.85), width - 0.3, at(0.53, 0.64), 0.004)
    for y in middles((0, 1.06), 4):
        yield from pair(panel(CHROME, at(width / 2 - 0.06, 0.04), at(y, 0.04), 0.005))


def cart(design: Design) -> Parts:
    """A trolley: trays on castors, with a handle at each end."""
    wood = design.pick(WOODS[:3])
    for y in (0.2, 0.58, 0.96):
        yield box(wood, 0.6, at(y, 0.025), 0.5)
        rail = [
            (0, y + 0.07, -0.25),
            (0.3, y + 0.07, -0.25),
            (0.3, y + 0.07, 0.25),
            (0, y + 0.07, 0.25),
        ]
        yield from pair(*tube(STEEL, rail, 0.008, sides=4))
    yield from pair(rod(BLACK, (0.36, 1.25, -0.25), (0.36, 1.25, 0.25), 0.018))
    for z in (-0.25, 0.25):
        post = tube(STEEL, [(0.3, 0.08, z), (0.3, 1.15, z), (0.36, 1.25, z)], 0.014)
        wheel = cylinder(BLACK, at(0.29, 0.15), (0, 0.15), at(z, 0.04), axis="z")
        yield from pair(
            *post, wheel, cylinder(WHITE, at(0.29, 0.07), at(0.075, 0.07), at(z, 0.044), 6, "z")
        )
