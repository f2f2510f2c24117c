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
    PORCELAIN,
    STEEL,
    finish,
)
from roomspace.render.geometry.models.parts import Finish, Parts, pair
from roomspace.render.geometry.models.shapes import (
    at,
    box,
    cylinder,
    disc,
    ellipsoid,
    middles,
    panel,
    patch,
    ring,
    rod,
    rounded,
    split,
    tube,
)

_DISPLAY = finish("5cc8f0", Texture.GLOW)


def fridge(design: Design) -> Parts:
    w, h, d = design.size
    enamel = design.pick((STEEL, STEEL, PORCELAIN))
    face, skin, grip = d / 2 - 0.12, d / 2 - 0.05, (d / 2 - 0.05, d / 2)
    handle = IRON if enamel is STEEL else GREY
    yield box(enamel.shade(0.88), w, (0, h), (-d / 2, face - 0.012))
    yield box(BLACK, w - 0.02, (0, h - 0.01), (face - 0.012, face + 0.01))
    if w < 0.95:
        part = design.pick((0.36, 0.68)) * h
        for y in ((0.06, part - 0.008), (part + 0.008, h)):
            yield rounded(enamel, w, y, (face, skin), 0.02)
        for y in ((part - 0.45, part - 0.06), (part + 0.06, part + 0.4)):
            yield box(handle, at(w / 2 - 0.08, 0.03), y, grip)
        return
    low = design.pick((0.06, 0.33 * h))
    yield from pair(
        rounded(enamel, (0.006, w / 2), (low, h), (face, skin), 0.02),
        box(handle, at(0.055, 0.028), (0.42 * h, 0.84 * h), grip),
    )
    yield panel(BLACK, at(0.28 * w, 0.2), at(0.62 * h, 0.34), skin + 0.001)
    yield panel(_DISPLAY, at(0.28 * w, 0.13), at(0.62 * h + 0.11, 0.04), skin + 0.002)
    if low > 0.06:
        yield rounded(enamel, w, (0.06, low - 0.014), (face, skin), 0.02)
        yield box(handle, 0.75 * w, at(low - 0.09, 0.028), grip)


def washing_machine(design: Design) -> Parts:
    """A chrome porthole with water behind it, and a drawer for powder."""
    w, h, d = design.size
    face = d / 2 - 0.05
    yield from _laundry_cabinet(design, PORCELAIN)
    across, y = 0.76 * w, at(0.45 * h, 0.76 * w)
    yield ring(CHROME, across, y, (face, d / 2), hole=0.76, sides=20, axis="z")
    yield disc(finish("27476b", Texture.GLOSS), across, y, (0, face + 0.02), sides=20, axis="z")
    yield ellipsoid(
        finish("6fb0e0", Texture.GLOSS),
        0.4 * w,
        at(0.45 * h - 0.09 * w, 0.26 * w),
        at(face + 0.02, 0.03),
    )
    yield box(STEEL, (0.16 * w, 0.44 * w), (h - 0.14, h - 0.05), (face, face + 0.01))


def clothes_dryer(design: Design) -> Parts:
    """A solid square door, vents below it, and a lint trap on top."""
    w, h, d = design.size
    face, enamel = d / 2 - 0.05, finish("e6e4dc", Texture.GLOSS)
    yield from _laundry_cabinet(design, enamel)
    yield panel(IRON, 0.8 * w, (0.27 * h - 0.008, h - 0.242), face + 0.001)
    yield rounded(enamel, 0.78 * w, (0.27 * h, h - 0.25), (face - 0.03, face + 0.035), 0.03)
    yield box(GREY, (-0.33 * w, -0.27 * w), at(0.52 * h, 0.16), (face, d / 2))
    for y in split((0.06, 0.2 * h), 4, gap=0.016):
        yield panel(IRON, 0.7 * w, y, face + 0.001)
    yield from (patch(GREY, (0.1 * w, 0.38 * w), h, z) for z in split((-0.1, 0.1), 4, gap=0.025))


def _laundry_cabinet(design: Design, enamel: Finish) -> Parts:
    w, h, d = design.size
    face = d / 2 - 0.05
    yield box(BLACK, w - 0.06, (0, 0.03), (0.03 - d / 2, face - 0.03))
    yield rounded(enamel, w, (0.02, h - 0.002), (-d / 2, face), 0.015)
    yield patch(GREY, w - 0.05, h - 0.001, (0.02 - d / 2, 0.13 - d / 2))
    for x in middles(0.8 * w, 3):
        yield disc(PORCELAIN, at(x, 0.07), (0, h), at(0.075 - d / 2, 0.07), sides=8)
    yield panel(GREY, w - 0.02, at(h - 0.18, 0.008), face + 0.001)
    yield cylinder(GREY, 0.09, at(h - 0.095, 0.09), (face, face + 0.03), axis="z")
    yield panel(DARK_GLASS, (-0.43 * w, -0.14 * w), (h - 0.135, h - 0.055), face + 0.001)
    yield panel(_DISPLAY, (-0.36 * w, -0.21 * w), (h - 0.11, h - 0.08), face + 0.002)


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
