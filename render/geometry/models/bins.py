"""Where rubbish and washing go."""

import numpy as np

from roomspace.render.geometry.mesh import Texture
from roomspace.render.geometry.models.design import Design
from roomspace.render.geometry.models.finishes import (
    BLACK,
    BRIGHTS,
    GREY,
    IRON,
    PAPER,
    STEEL,
    WHITE,
    finish,
    palette,
)
from roomspace.render.geometry.models.parts import Parts, around, pair
from roomspace.render.geometry.models.shapes import (
    at,
    box,
    cylinder,
    ellipsoid,
    lathe,
    middles,
    ring,
    rod,
    rounded,
    skin,
    tube,
)

_SACK = (
    (0.02, 0),
    (0.75, 0.01),
    (0.98, 0.14),
    (1, 0.32),
    (0.88, 0.5),
    (0.6, 0.66),
    (0.26, 0.77),
    (0.08, 0.82),
    (0.2, 0.9),
    (0.36, 1),
)


def garbage_can(design: Design) -> Parts:
    return design.pick((_pedal_bin, _dustbin, _open_bin, _open_bin))(design)


def _open_bin(design: Design) -> Parts:
    """Lined with a bag, and full of crumpled paper."""
    body, liner = design.pick((STEEL, GREY, BRIGHTS[1])), finish("2c2e33", Texture.GLOSS)
    yield lathe(body, ((0.76, 0), (0.96, 1)), 1, (0, 1.2), 1, sides=16)
    yield from around(12, rod(body.shade(0.62), (0.385, 0.1, 0), (0.46, 1.0, 0), 0.015, sides=3))
    folded_over = ((0.95, 0.4), (1, 0.95), (0.93, 1), (0.84, 0), (0, 0))
    yield lathe(liner, folded_over, 1, (0.85, 1.24), 1, sides=16)
    for step, scrap in enumerate((WHITE, PAPER, BRIGHTS[2], WHITE, PAPER.shade(0.75), WHITE)):
        y, z = at(design.between(1, 1.15), 0.28), at(0.1 + 0.03 * step, 0.26)
        yield ellipsoid(scrap, 0.3, y, z, sides=5).yawed(137 * step)


def _pedal_bin(design: Design) -> Parts:
    body = design.pick((STEEL, STEEL, STEEL.shade(0.6)))
    yield cylinder(BLACK, 1.02, (0, 0.1), 1.02, sides=16)
    yield lathe(body, ((1, 0), (1, 1)), 1, (0.1, 1.25), 1, sides=16)
    yield cylinder(BLACK, 1.04, (1.22, 1.3), 1.04, sides=16)
    yield lathe(body, ((1, 0), (0.85, 0.55), (0.5, 0.9), (0, 1)), 1, (1.3, 1.46), 1, sides=16)
    yield box(BLACK, 0.32, (0.04, 0.11), (0.45, 0.64))
    yield box(BLACK, 0.3, (1.15, 1.36), (-0.56, -0.42))


def _dustbin(design: Design) -> Parts:
    body = design.pick((STEEL.shade(0.85), STEEL.shade(0.85), finish("35654a", Texture.GLOSS)))
    yield lathe(body, ((0.8, 0), (0.96, 1)), 1, (0, 1.2), 1, sides=16)
    yield from around(12, rod(body.shade(0.62), (0.405, 0.12, 0), (0.462, 1.0, 0), 0.018, sides=3))
    lid = ((1, 0), (1, 0.4), (0.9, 0.45), (0.5, 0.9), (0, 1))
    yield lathe(body.shade(1.1), lid, 1.04, (1.16, 1.34), 1.04, sides=16)
    yield ring(body.shade(0.7), 0.76, (1.26, 1.3), 0.76, hole=0.88, sides=16)
    yield from pair(
        *tube(IRON, [(0, 1.43, 0), (0.14, 1.43, 0), (0.17, 1.3, 0)], 0.025, sides=4),
        box(IRON, (0.45, 0.55), at(0.98, 0.05), 0.26),
    )


def garbage_bag(design: Design) -> Parts:
    """Black plastic, creased where it is gathered and tied."""
    radii, heights = np.array(_SACK).T[:, :, None]
    angles = np.linspace(0, 2 * np.pi, 21)
    creases = 0.16 * np.cos(10 * angles) * heights**2
    lumps = 0.07 * np.sin(3 * angles + 9 * heights + design.between(0, 6))
    radii = radii * (1 + creases + lumps)
    heights = heights + 0.04 * np.cos(2 * angles) * (heights == 1)
    grid = np.stack([radii * np.cos(angles), 2.2 * heights, radii * np.sin(angles)], axis=2)
    yield skin(finish("33363d", Texture.GLOSS), grid)
    yield ellipsoid(BLACK, 0.56, (1.95, 2.15), 0.56, sides=6)
    yield cylinder(BRIGHTS[3], 0.3, (1.76, 1.86), 0.3, sides=8)
    loop = [(0.1, 1.82, 0), (0.55, 1.7, -0.18), (0.7, 1.5, 0), (0.55, 1.7, 0.18), (0.1, 1.82, 0)]
    yield from pair(*tube(BRIGHTS[3], loop, 0.035, sides=3))


def laundry_hamper(design: Design) -> Parts:
    """A wicker basket, with washing heaped in it and hanging out."""
    wicker = design.pick(palette("c9a56c b58a52 dcc596", Texture.WICKER))
    yield lathe(wicker, ((0.8, 0), (0.96, 1)), 1, (0, 1.15), 1, sides=16)
    for y in middles((0, 1.1), 7):
        across = 0.815 + 0.14 * y
        yield lathe(wicker.shade(0.7), ((1, 0), (1, 1)), across, at(y, 0.025), across, sides=16)
    yield ring(wicker.shade(0.9), 1.04, (1.08, 1.18), 1.04, hole=0.8, sides=16)
    handle = [(0.48, 1.15, -0.15), (0.52, 1.33, -0.09), (0.52, 1.33, 0.09), (0.48, 1.15, 0.15)]
    yield from pair(*tube(wicker.shade(0.7), handle, 0.025, sides=4))
    washing = palette("6f93c0 f4f1ea c8605a e3c569", Texture.FABRIC)
    for turn, cloth in enumerate(washing):
        heap = rounded(cloth, 0.56, (1.0, 1.2 + 0.035 * turn), (0, 0.33 - 0.02 * turn), 0.08)
        yield heap.yawed(105 * turn + 10)
    # A shirt hangs out in front, and a sleeve or a sock on each other side.
    yield rounded(washing[0], (-0.15, 0.2), (0.72, 1.22), (0.38, 0.52), 0.06)
    yield box(washing[0], (0.17, 0.28), (0.45, 0.95), (0.42, 0.48)).rolled(-8, 0.2, 0.95)
    for turn, cloth in zip((115, 190, 245), washing[1:], strict=True):
        yield box(cloth, 0.15, (0.78, 1.2), (0.4, 0.525)).yawed(turn)
        yield box(cloth, (-0.075, 0.16), (0.68, 0.8), (0.44, 0.52)).yawed(turn)
