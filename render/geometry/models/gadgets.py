"""Screens, and the small machines of the home."""

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BLACK,
    BRASS,
    BRIGHTS,
    CHROME,
    DARK_GLASS,
    GLASS,
    GREY,
    IRON,
    PORCELAIN,
    SCREEN,
    STEEL,
    WHITE,
    finish,
)
from roomspace.render.geometry.models.parts import Parts, pair
from roomspace.render.geometry.models.shapes import (
    at,
    box,
    cylinder,
    disc,
    lathe,
    middles,
    panel,
    patch,
    polygon,
    ring,
    rod,
    rounded,
    split,
)

_CASES = (STEEL, PORCELAIN, IRON, BRIGHTS[0])


def television(design: Design) -> Parts:
    w, h, d = design.size
    has_stand = d > 0.1 and not design.hung
    low = max(0.1 * h, h - 0.6 * w) if has_stand else 0
    back, front = (-0.025, 0.02) if has_stand else (-0.1 * d, d / 2 - 0.002)
    yield box(BLACK, w, (low, h), (back, front))
    yield box(IRON, 0.6 * w, (low + 0.05, h - 0.15), (max(-d / 2, back - 0.05), back))
    left, right, bottom, top = 0.02 - w / 2, w / 2 - 0.02, low + 0.03, h - 0.02
    yield panel(DARK_GLASS.shade(1.5), (left, right), (bottom, top), front + 0.001)
    glint = [(left, bottom), (-0.25 * w, bottom), (0.15 * w, top), (left, top)]
    yield polygon(DARK_GLASS.shade(2.1), glint, front + 0.002)
    yield box(STEEL, w, (low, low + 0.012), (back, front + 0.002))
    if not has_stand:
        return
    stand = design.pick((BLACK, IRON, STEEL))
    yield box(stand, 0.1 * w, (0, low + 0.1), (back - 0.02, back + 0.02))
    yield design.pick((box, cylinder))(stand, 0.42 * w, (0, 0.02), d)


def laptop(design: Design) -> Parts:
    case = design.pick((STEEL, STEEL, IRON))
    yield box(case, 0.4, (0, 0.016), (-0.1, 0.16))
    for row in split((-0.085, 0.065), 4, gap=0.006):
        for keys in split(0.36, 6, gap=0.005):
            yield patch(BLACK, keys, 0.017, row)
    yield patch(GREY, 0.11, 0.017, (0.08, 0.145))
    lid = box(case, 0.4, (0.01, 0.29), (-0.11, -0.1)), panel(SCREEN, 0.365, (0.035, 0.275), -0.099)
    yield from (part.pitched(12, z=-0.1) for part in lid)


def desktop(design: Design) -> Parts:
    yield box(BLACK, (-0.44, 0.2), (0.17, 0.57), (-0.07, -0.04))
    yield panel(SCREEN, (-0.42, 0.18), (0.2, 0.55), -0.039)
    yield box(IRON, at(-0.12, 0.07), (0, 0.3), (-0.1, -0.07))
    yield box(GREY, (-0.34, 0.1), (0, 0.02), (0, 0.125))
    yield box(IRON, (0.26, 0.44), (0, 0.42), 0.25)
    yield panel(GREY, (0.28, 0.42), (0.34, 0.38), 0.126)


def cell_phone(design: Design) -> Parts:
    yield box(BLACK, 0.08, (0, 0.01), 0.15)
    yield patch(SCREEN, 0.068, 0.011, (-0.066, 0.06))


def remote_control(design: Design) -> Parts:
    yield box(BLACK, 0.06, (0, 0.02), 0.21)
    yield patch(BRIGHTS[0], (0.005, 0.022), 0.021, (0.075, 0.095))
    for z in split((-0.08, 0.06), 4, gap=0.015):
        yield from pair(patch(WHITE, (0.005, 0.022), 0.021, z))


def alarm_clock(design: Design) -> Parts:
    case = design.pick((*BRIGHTS[:3], BRASS, IRON))
    yield cylinder(case, 1, (0.08, 1.08), 0.45, axis="z")
    yield disc(WHITE, 0.84, (0.16, 1), 0.46, axis="z")
    for length, angle in ((0.34, 60), (0.24, -55)):
        yield panel(BLACK, 0.05, (0.56, 0.58 + length), 0.24).rolled(angle, y=0.58)
    bell = lathe(BRASS, ((1, 0), (0.7, 0.75), (0, 1)), 0.44, (1.1, 1.3), 0.44, sides=8)
    foot = rod(CHROME, (0.25, 0.2, 0), (0.4, 0, 0), 0.04, sides=4)
    yield from pair(bell.rolled(32, y=0.58), foot)


def watch(design: Design) -> Parts:
    yield ring(finish("5a3722"), 0.08, (0, 0.035), 0.022, hole=0.85, sides=8, axis="z")
    yield cylinder(BRASS, 0.045, (0.03, 0.04), 0.045, sides=8)
    yield disc(WHITE, 0.036, (0, 0.041), 0.036, sides=8)


def microwave(design: Design) -> Parts:
    yield box(design.pick(_CASES[:3]), 0.62, (0, 0.35), 0.34)
    yield panel(BLACK, (-0.17, 0.29), (0.025, 0.325), 0.171)
    yield panel(finish("46505a", Texture.GLOSS), (-0.1, 0.25), (0.07, 0.28), 0.172)
    yield box(CHROME, (-0.155, -0.135), (0.05, 0.3), (0.17, 0.19))
    yield panel(finish("3fc0a0", Texture.GLOW), (-0.285, -0.195), (0.27, 0.31), 0.171)
    for y in (0.08, 0.19):
        yield cylinder(GREY, at(-0.24, 0.06), at(y, 0.06), (0.17, 0.185), sides=8, axis="z")


def toaster(design: Design) -> Parts:
    yield box(BLACK, 0.2, (0, 0.02), 0.32)
    yield rounded(design.pick((CHROME, *_CASES)), 0.21, (0.01, 0.21), 0.33, 0.035)
    yield from pair(patch(BLACK, (0.02, 0.055), 0.211, 0.24))
    yield panel(BLACK, 0.012, (0.05, 0.17), 0.166)
    yield box(BLACK, 0.05, (0.13, 0.15), (0.16, 0.19))


def coffee_machine(design: Design) -> Parts:
    case = design.pick((IRON, BLACK, BRIGHTS[0], STEEL))
    yield box(BLACK, 0.34, (0, 0.04), 0.42)
    yield box(case, 0.34, (0.04, 0.32), (-0.21, -0.06))
    yield rounded(case, 0.35, (0.31, 0.45), 0.42, 0.025)
    yield panel(CHROME, 0.26, (0.35, 0.41), 0.211)
    jug = ((0.85, 0), (1, 0.35), (0.65, 0.9), (0.7, 1))
    yield lathe(GLASS, jug[1:], 0.25, (0.04, 0.27), (-0.05, 0.2), sides=10)
    yield lathe(
        finish("3c2214", Texture.GLOSS), jug[:2], 0.25, (0.04, 0.27), (-0.05, 0.2), sides=10
    )
    yield cylinder(BLACK, 0.18, (0.26, 0.31), (-0.015, 0.165), sides=10)
    yield box(BLACK, (0.13, 0.16), (0.1, 0.26), at(0.1, 0.03))


def light_switch(design: Design) -> Parts:
    yield box(WHITE, 0.12, 0.15, 0.015)
    for x in middles(0.1, design.pick((1, 2))):
        yield box(WHITE.shade(0.85), at(x, 0.035), 0.07, (0, 0.014)).pitched(8)
