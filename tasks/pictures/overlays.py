"""Labelled outlines and crosses on a picture. No model has their colour."""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from roomspace.render.picture import Mask
from roomspace.tasks.pictures.patches import Patch

Pixels = NDArray[np.uint8]

COLOUR_NAME = "magenta"
COLOUR = (255, 0, 200)
_INK = (255, 255, 255)
_ROWS_PER_UNIT = 192  # Lines are a unit thick.
_TAG_UNITS = 9  # The height of a label.


def overlaid(
    colour: Pixels,
    mask: Mask,
    outlines: Mapping[str, int],
    crosses: Mapping[str, tuple[float, float]],
) -> Pixels:
    """A copy, with objects outlined and (column, row) crossed. Both are by label."""
    pixels, unit = np.array(colour), _unit(mask)
    tops = {label: _outline(pixels, mask == number, unit) for label, number in outlines.items()}
    tops |= {label: _cross(pixels, *place, unit) for label, place in crosses.items()}
    taken = np.zeros(mask.shape, bool)
    for label, (column, row) in tops.items():
        _attach(pixels, _tag(label, unit), column, row, taken)
    return pixels


def under_label(mask: Mask, patch: Patch, number: int) -> Mask:
    """The part of the mask that an object's label would cover."""
    along_top = patch.left + np.flatnonzero(mask[patch.top, patch.left : patch.right] == number)
    side, middle = _TAG_UNITS * _unit(mask), along_top[len(along_top) // 2]
    top, left = max(patch.top - side, 0), max(middle - side // 2, 0)
    return mask[top : top + side, left : left + side]


def _unit(mask: Mask) -> int:
    return max(round(len(mask) / _ROWS_PER_UNIT), 1)


def _outline(pixels: Pixels, inside: NDArray[np.bool_], unit: int) -> tuple[int, int]:
    """Draws just outside the object, and gives a point on top of it."""
    rows, columns = (np.flatnonzero(inside.any(axis=axis)) for axis in (1, 0))
    window = tuple(slice(max(at[0] - unit, 0), at[-1] + unit + 1) for at in (rows, columns))
    grown = inside[window].copy()
    for _ in range(unit):
        grown[1:] |= grown[:-1]
        grown[:-1] |= grown[1:]
        grown[:, 1:] |= grown[:, :-1]
        grown[:, :-1] |= grown[:, 1:]
    pixels[window][grown & ~inside[window]] = COLOUR
    along_top = np.flatnonzero(inside[rows[0]])
    return int(along_top[len(along_top) // 2]), int(rows[0])


def _cross(pixels: Pixels, column: float, row: float, unit: int) -> tuple[int, int]:
    x, y, arm, half = int(column), int(row), 4 * unit, unit // 2
    for across, down in (arm, half), (half, arm):
        pixels[max(y - down, 0) : y + down + 1, max(x - across, 0) : x + across + 1] = COLOUR
    return x, y - arm


def _attach(pixels: Pixels, tag: Pixels, column: int, row: int, taken: NDArray[np.bool_]) -> None:
    """Above the point, or else as near to it as leaves the other tags whole."""
    (height, width), (rows, columns) = tag.shape[:2], taken.shape
    for across, down in (0, -1), (0, 0), (-1, -1), (1, -1), (-1, 0), (1, 0), (0, 1):
        top = min(max(row + down * height, 0), rows - height)
        left = min(max(column - width // 2 + across * width // 2, 0), columns - width)
        if not taken[window := np.s_[top : top + height, left : left + width]].any():
            break
    pixels[window], taken[window] = tag, True


@cache
def _tag(label: str, unit: int) -> Pixels:
    font = ImageFont.load_default(8 * unit)
    image = Image.new("RGB", (round(font.getlength(label)) + 4 * unit, _TAG_UNITS * unit), COLOUR)
    middle = image.width / 2, image.height / 2
    ImageDraw.Draw(image).text(middle, label, _INK, font, "mm", stroke_width=unit / 5)
    return np.asarray(image)
