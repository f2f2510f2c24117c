"""Procedural patterns that repeat without a seam, and the finish that goes with each."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.core.seeding import generator
from roomspace.render.geometry.mesh import Texture

Pattern = Any  # A (SIDE, SIDE) array of what a colour is multiplied by.

LEVELS = 9
SIDE = 1 << LEVELS
TILES_ACROSS = 2 * SIDE // 8 + 1  # One spare: rows a power of two apart would crowd the cache.
NEUTRAL = 128  # The texel that leaves a colour as it is.

_V, _U = np.ogrid[0 : 1 : 1 / SIDE, 0 : 1 : 1 / SIDE]


class Material(NamedTuple):
    pattern: Callable[[], Pattern] | None = None
    period: float = 1.0  # Metres before the pattern repeats.
    gloss: float = 0.0  # The strength of highlights.
    mirror: float = 0.0  # How much it takes on the light and dark of its surroundings.
    is_faint: bool = False  # Whether the pattern changes a colour by only a level or two.


def _noise(across: int, down: int) -> Pattern:
    """Smooth noise of about unit spread, with this many cells each way."""
    values = generator("texture", across, down).standard_normal((down, across), dtype=np.float32)
    for cells in (down, across):
        cell, part = np.divmod(np.arange(SIDE) * cells, SIDE)
        ease = ((1 - np.cos(np.pi * part / SIDE)) / 2).astype(np.float32)[:, None]
        values = (values[cell] * (1 - ease) + values[(cell + 1) % cells] * ease).T
    return values


def _joints(position: Pattern, width: float) -> Pattern:
    """1 at whole numbers, fading to 0 at `width` from them."""
    return np.clip(1 - np.abs(position - np.round(position)) / width, 0, 1)


def _tones(across: Pattern, down: Pattern) -> Pattern:
    """A random value for each unit square."""
    return generator("tones").uniform(-1, 1, (32, 32))[down.astype(int), across.astype(int)]


def _wood() -> Pattern:
    rings = np.sin(2 * np.pi * (22 * _V + 0.55 * _noise(2, 7)))
    return 1 + 0.03 * rings + 0.035 * _noise(5, 150) + 0.025 * _noise(2, 12)


def _fabric() -> Pattern:
    return 1 + 0.022 * (_noise(256, 60) + _noise(60, 256)) + 0.012 * _noise(14, 14)


def _metal() -> Pattern:
    return 1 + 0.014 * _noise(3, 256) + 0.012 * _noise(3, 2)


def _stone() -> Pattern:
    veins = _joints(2 * _U + _V + 0.22 * _noise(4, 4) + 0.04 * _noise(24, 24), 0.05)
    return 1 + 0.02 * _noise(12, 12) + 0.03 * _noise(170, 170) - 0.1 * veins


def _wicker() -> Pattern:
    stake = 12 * _U
    strand = np.abs(np.sin(np.pi * (28 * _V + np.floor(stake) / 2)))
    return 0.73 + 0.5 * strand * np.abs(np.sin(np.pi * stake)) ** 0.4 + 0.03 * _noise(12, 28)


def _tile() -> Pattern:
    grout = np.maximum(_joints(6 * _U, 0.028), _joints(6 * _V, 0.028))
    return 1 + 0.028 * _tones(6 * _U, 6 * _V) + 0.01 * _noise(30, 30) - 0.27 * grout


def _planks() -> Pattern:
    row = 16 * _V
    along = (2 * _U + np.floor(row) * 0.382) % 2
    gaps = np.maximum(_joints(row, 0.05), _joints(along, 0.006))
    shift = (np.floor(row) * 197).astype(int)
    grain = np.take_along_axis(_noise(9, 230), (np.arange(SIDE) + shift) % SIDE, axis=1)
    return 1 + 0.07 * _tones(along, row) + 0.035 * grain + 0.015 * _noise(6, 40) - 0.25 * gaps


def _carpet() -> Pattern:
    return 1 + 0.05 * _noise(256, 256) + 0.02 * _noise(90, 90) + 0.008 * _noise(9, 9)


def _plaster() -> Pattern:
    return 1 + 0.006 * _noise(120, 120) + 0.003 * _noise(10, 10)


MATERIALS = {
    Texture.PLAIN: Material(),
    Texture.WOOD: Material(_wood, 1.1, gloss=0.06),
    Texture.FABRIC: Material(_fabric, 0.9),
    Texture.METAL: Material(_metal, 0.9, gloss=0.35, mirror=0.22),
    Texture.GLOSS: Material(gloss=0.28, mirror=0.04),
    Texture.STONE: Material(_stone, 1.2, gloss=0.12),
    Texture.WICKER: Material(_wicker, 0.6),
    Texture.TILE: Material(_tile, 1.2),
    Texture.PLANKS: Material(_planks, 2.4),
    Texture.CARPET: Material(_carpet, 1.8),
    Texture.PLASTER: Material(_plaster, 2.0, is_faint=True),
    Texture.GLOW: Material(),
}


_BY_NUMBER = [MATERIALS[texture] for texture in Texture]
TEXELS_PER_METRE = np.array([SIDE / m.period if m.pattern else 0 for m in _BY_NUMBER])
# Gloss and mirror, a byte each.
FINISHES = np.array([int(255 * m.gloss) | int(255 * m.mirror) << 8 for m in _BY_NUMBER], np.int32)


def ripmaps() -> NDArray[np.uint8]:
    """By texture: its pattern, halved any number of times along each axis.

    Level n of an axis starts at 2·SIDE − (2·SIDE >> n).
    """
    maps = np.full((len(Texture), 2 * SIDE, 8 * TILES_ACROSS), NEUTRAL, np.uint8)
    for texture, material in MATERIALS.items():
        if material.pattern:
            levels = _halvings(_halvings(material.pattern().astype(np.float32).T).T)
            maps[texture, :-1, : 2 * SIDE - 1] = np.clip(levels * NEUTRAL + 0.5, 0, 255)
    return maps


@cache
def tiled_ripmaps() -> NDArray[np.uint8]:
    """In tiles of 8×8 texels, each a line of the cache, so as to read quickly in any direction."""
    return ripmaps().reshape(-1, 8, TILES_ACROSS, 8).swapaxes(1, 2).ravel()


def _halvings(pattern: Pattern) -> Pattern:
    """Ever fewer rows, blurred enough that reading the nearest one does not flicker."""
    levels = [pattern]
    for _ in range(LEVELS):
        even, odd = levels[-1][::2], levels[-1][1::2]
        levels.append((3 * (even + odd) + np.roll(odd, 1, axis=0) + np.roll(even, -1, axis=0)) / 8)
    return np.concatenate(levels)
