"""The large machines of the home."""

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BLACK,
    BRIGHTS,
    CHROME,
    DARK_GLASS,
    GREY,
    IRON,
    PAPER,
    PORCELAIN,
    STEEL,
    finish,
)
from roomspace.render.geometry.models.parts import Finish, Part, Parts, on_back, on_sides, pair
from roomspace.render.geometry.models.shapes import (
    Profile,
    at,
    box,
    cylinder,
    disc,
    ellipsoid,
    lathe,
    middles,
    panel,
    patch,
    rod,
    rounded,
    split,
    tube,
)

_DISPLAY = finish("5cc8f0", Texture.GLOW)
_NOTE = finish("f2dc6b")
_PORTHOLE = ((1, 0), (1, 0.55), (0.9, 1), (0.74, 0.9), (0.68, 0.3))
_DOME = ((1, 0), (0.75, 0.7), (0, 1))
_BEHIND = 0.06  # Metres of a machine's box that are left for its pipes.
_DOOR = 0.08


def fridge(design: Design) -> Parts:
    """Doors with long handles, notes held by magnets, and a condenser on its back."""
    w, h, d = design.size
    enamel = design.pick((STEEL, STEEL, PORCELAIN))
    face, skin, grip = d / 2 - 0.13, d / 2 - 0.05, (d / 2 - 0.05, d / 2)
    handle, rear = IRON if enamel is STEEL else GREY, _BEHIND - d / 2
    yield box(enamel.shade(0.88), w - 0.004, (0, h), (rear, face - 0.025))
    yield box(BLACK, w - 0.02, (0, h - 0.01), (face - 0.025, face + 0.01))
    yield from on_back(rear, *_condenser(w, h))
    yield from on_sides(w - 0.004, *_notes(0.1 * d - 0.1, 0.7 * h, 0))
    if w < 0.95:
        part = design.pick((0.36, 0.68)) * h
        for y in ((0.06, part - 0.012), (part + 0.012, h)):
            yield rounded(enamel, w, y, (face, skin), 0.02)
        for y in ((part - 0.45, part - 0.06), (part + 0.06, part + 0.4)):
            yield box(handle, at(w / 2 - 0.08, 0.035), y, grip)
        yield from _notes(-0.12 * w, 0.84 * h, skin)
        return
    low = design.pick((0.06, 0.33 * h))
    yield from pair(
        rounded(enamel, (0.008, w / 2), (low, h), (face, skin), 0.02),
        box(handle, at(0.055, 0.032), (0.42 * h, 0.84 * h), grip),
    )
    yield panel(BLACK, at(0.28 * w, 0.2), at(0.62 * h, 0.34), skin + 0.001)
    yield panel(_DISPLAY, at(0.28 * w, 0.13), at(0.62 * h + 0.11, 0.04), skin + 0.002)
    yield from _notes(-0.28 * w, 0.76 * h, skin)
    if low > 0.06:
        yield rounded(enamel, w, (0.06, low - 0.022), (face, skin), 0.02)
        yield box(handle, 0.75 * w, at(low - 0.09, 0.032), grip)


def _notes(x: float, y: float, z: float) -> Parts:
    for across, up, paper, magnet in ((-0.07, 0.04, PAPER, 0), (0.07, -0.07, _NOTE, 1)):
        yield panel(paper, at(x + across, 0.11), at(y + up, 0.15), z + 0.001)
        place = at(x + across, 0.04), at(y + up + 0.06, 0.04), (z, z + 0.002)
        yield disc(BRIGHTS[magnet], *place, sides=6, axis="z")


def _condenser(w: float, h: float) -> Parts:
    """A black pipe that winds down the back, to the compressor."""
    levels = middles((0.27 * h, 0.95 * h), 11)
    for row, y in enumerate(levels):
        yield panel(BLACK, 0.8 * w, at(y, 0.025), 0.02)
        if row:
            yield panel(BLACK, at((-1) ** row * 0.39 * w, 0.025), (levels[row - 1], y), 0.02)
    yield from (panel(IRON, at(x, 0.008), (0.27 * h, 0.95 * h), 0.01) for x in middles(0.7 * w, 6))
    yield panel(IRON, 0.9 * w, (0.03, 0.22 * h), 0.001)
    yield lathe(BLACK, _DOME, at(0.15 * w, 0.32), (0.05, 0.19 * h), (0, _BEHIND), 8, "z")


def washing_machine(design: Design) -> Parts:
    """A deep porthole with water behind it, a drawer for powder, and hoses on its back."""
    w, h, d = design.size
    face, level = d / 2 - _DOOR, 0.44 * h

    def round_part(finish: Finish, profile: Profile, share: float, out: float) -> Part:
        across = share * w
        return lathe(finish, profile, across, at(level, across), (face, face + out), 16, "z")

    yield from _laundry_cabinet(design, PORCELAIN, IRON)
    yield round_part(IRON, ((1, 0), (1, 1), (0.8, 1)), 0.88, 0.03)
    yield round_part(CHROME, _PORTHOLE, 0.8, _DOOR)
    yield round_part(finish("1d3350", Texture.GLOSS), _DOME, 0.6, 0.06)
    water = 0.4 * w, at(level - 0.12 * w, 0.22 * w), at(face + 0.04, 0.05)
    yield ellipsoid(finish("6fb0e0", Texture.GLOSS), *water, sides=6)
    yield box(PORCELAIN, (0.16 * w, 0.44 * w), (h - 0.15, h - 0.05), (face, face + 0.015))
    yield disc(GREY, at(-0.36 * w, 0.09), (0.05, 0.14), (face, face + 0.002), 8, "z")

    ribs = (
        panel(PORCELAIN.shade(0.8), at(z, 0.03), (0.12, h - 0.14), 0.001)
        for z in middles(0.6 * d, 4)
    )
    yield from on_sides(w - 0.004, *ribs)
    back = [disc(GREY, 0.62 * w, at(level, 0.62 * w), (0, 0.002), axis="z")]
    for x, colour in ((0.3 * w, BRIGHTS[0]), (0.4 * w, BRIGHTS[1]), (-0.38 * w, IRON)):
        path = [(x, h - 0.12, 0), (x, h - 0.2, 0.04), (0.9 * x, 0.2, 0.04), (0.5 * x, 0.06, 0.04)]
        back += tube(colour, path, 0.02, sides=4)
    yield from on_back(_BEHIND - d / 2, *back)


def clothes_dryer(design: Design) -> Parts:
    """A wide, solid door, louvres on every side, and an exhaust duct on its back."""
    w, h, d = design.size
    face, enamel = d / 2 - _DOOR, finish("e6e4dc", Texture.GLOSS)
    door = at(0.54 * h, 0.66 * w)
    yield from _laundry_cabinet(design, enamel, GREY)
    yield panel(IRON, 0.84 * w, at(0.54 * h, 0.7 * w), face + 0.001)
    yield rounded(enamel, 0.82 * w, door, (face - 0.05, face + 0.05), 0.05)
    yield box(GREY, (-0.35 * w, -0.29 * w), at(0.54 * h, 0.18), (face, d / 2))
    yield from (panel(IRON, 0.7 * w, y, face + 0.001) for y in split((0.06, 0.22 * h), 4, 0.016))
    yield from (patch(GREY, (0.1 * w, 0.38 * w), h, z) for z in split((-0.1, 0.1), 4, gap=0.025))

    louvres = [panel(IRON, 0.45 * d, y, 0.001) for y in split((0.1, 0.36 * h), 5, gap=0.025)]
    yield from on_sides(w - 0.004, *louvres)
    duct = [
        lathe(CHROME, ((0.75, 0), (1, 0.5), (0.75, 1)), 0.2, y, _BEHIND * 2, sides=6)
        for y in split((0.14, h - 0.06), 6)
    ]
    plate = panel(GREY, 0.84 * w, (0.08, h - 0.2), 0.001)
    yield from on_back(_BEHIND - d / 2, plate, *duct)


def _laundry_cabinet(design: Design, enamel: Finish, fascia: Finish) -> Parts:
    w, h, d = design.size
    face, rear = d / 2 - _DOOR, _BEHIND - d / 2
    yield box(BLACK, w - 0.06, (0, 0.03), (rear + 0.03, face - 0.03))
    yield box(enamel, w - 0.004, (0.03, h - 0.04), (rear, face))
    yield rounded(enamel, w, (h - 0.04, h - 0.002), (-d / 2, face + 0.04), 0.012)
    yield panel(fascia, w - 0.02, (h - 0.165, h - 0.04), face + 0.001)
    yield cylinder(CHROME, 0.1, at(h - 0.1, 0.1), (face, face + 0.035), 8, "z")
    yield panel(DARK_GLASS, (-0.43 * w, -0.14 * w), (h - 0.14, h - 0.06), face + 0.002)
    yield panel(_DISPLAY, (-0.38 * w, -0.19 * w), (h - 0.12, h - 0.08), face + 0.003)
    yield patch(GREY, w - 0.05, h - 0.001, (0.02 - d / 2, 0.13 - d / 2))
    for x in middles(0.8 * w, 3):
        yield disc(PORCELAIN, at(x, 0.07), (0, h), at(0.075 - d / 2, 0.07), sides=8)


def vacuum_cleaner(design: Design) -> Parts:
    paint = design.pick((BRIGHTS[0], BRIGHTS[6]))
    yield rounded(paint, 0.36, (0.015, 0.09), (-0.04, 0.16), 0.035)
    yield box(BLACK, 0.365, (0, 0.03), (0, 0.165))
    yield from pair(cylinder(BLACK, at(0.12, 0.04), (0, 0.14), (-0.15, -0.01), axis="x"))
    grip = (0, 0.86), (0, 1), (0.07, 0.99), (0.07, 0.9), (0, 0.86)
    hose = (-0.07, 0.16), (-0.14, 0.3), (-0.15, 0.55), (-0.1, 0.72), (0, 0.66)
    upright = [
        rounded(IRON, 0.17, (0.06, 0.3), (-0.09, 0.05), 0.05),
        cylinder(finish("9db0bb", Texture.GLOSS), 0.15, (0.28, 0.55), (-0.08, 0.07)),
        rounded(paint, 0.17, (0.53, 0.67), (-0.09, 0.07), 0.06),
        rod(STEEL, (0, 0.6, -0.04), (0, 0.88, -0.04), 0.015),
        *tube(BLACK, [(x, y, -0.04) for x, y in grip], 0.014),
        *tube(BLACK, [(x, y, -0.03) for x, y in hose], 0.018),
    ]
    yield from (part.pitched(5) for part in upright)
