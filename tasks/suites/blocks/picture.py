"""Draw blocks and shapes, and look at a drawing again."""

import io
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from roomspace.core.compass import Step
from roomspace.tasks.suites.blocks.story import form_of, is_block, letter_of

SIDE = 512
COLOURS = {
    "red": (220, 38, 38),
    "orange": (249, 135, 22),
    "yellow": (245, 215, 20),
    "green": (22, 163, 74),
    "blue": (37, 99, 235),
    "purple": (147, 51, 234),
    "brown": (120, 72, 30),
    "black": (0, 0, 0),
}
FORMS = ("circle", "square", "triangle", "diamond")

_PAPER, _INK = (255, 255, 255), (90, 90, 90)
_PALETTE = [_PAPER, _INK, *COLOURS.values()]
_LETTER_SIZE = 15


class PixelBox(NamedTuple):
    """In pixels, with y upwards."""

    left: int
    bottom: int
    right: int
    top: int

    def cell(self, x: int, y: int, parts: int, span: int = 1) -> "PixelBox":
        size = (self.right - self.left) // parts
        left, bottom = self.left + x * size, self.bottom + y * size
        return PixelBox(left, bottom, left + span * size, bottom + span * size)

    def shrunk(self, margin: int) -> "PixelBox":
        return PixelBox(
            self.left + margin, self.bottom + margin, self.right - margin, self.top - margin
        )

    def pushed(self, edge: Step, outer: "PixelBox") -> "PixelBox":
        """Moved until it touches that edge of `outer`."""
        x = {-1: outer.left - self.left, 0: 0, 1: outer.right - self.right}[edge[0]]
        y = {-1: outer.bottom - self.bottom, 0: 0, 1: outer.top - self.top}[edge[1]]
        return PixelBox(self.left + x, self.bottom + y, self.right + x, self.top + y)

    def side_of(self, other: "PixelBox") -> Step:
        """Along each axis, 0 unless it lies wholly to one side."""
        return (
            (self.left > other.right) - (self.right < other.left),
            (self.bottom > other.top) - (self.top < other.bottom),
        )

    def holds(self, other: "PixelBox") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.bottom <= other.bottom and other.top <= self.top


def drawn(boxes: Mapping[str, PixelBox]) -> bytes:
    """A PNG file."""
    image = Image.new("P", (SIDE, SIDE))
    image.putpalette([level for colour in _PALETTE for level in colour])
    pen = ImageDraw.Draw(image)
    for name, box in boxes.items():
        left, top, right, bottom = corners = box.left, SIDE - box.top, box.right, SIDE - box.bottom
        if is_block(name):
            pen.rectangle(corners, outline=_PALETTE.index(_INK), width=2)
            image.paste(_tag(letter_of(name)), (left - _LETTER_SIZE // 2, top - _LETTER_SIZE // 2))
            continue
        fill, x, y = _PALETTE.index(_colour_of(name)), (left + right) // 2, (top + bottom) // 2
        if (form := form_of(name)) == "circle":
            pen.ellipse(corners, fill)
        elif form == "square":
            pen.rectangle(corners, fill)
        elif form == "triangle":
            pen.polygon([(left, bottom), (x, top), (right, bottom)], fill)
        else:
            pen.polygon([(left, y), (x, top), (right, y), (x, bottom)], fill)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def missing_shapes(file: bytes, boxes: Mapping[str, PixelBox]) -> Iterator[str]:
    """The shapes whose colour is not in the middle of their box. Raises as Pillow does."""
    with Image.open(io.BytesIO(file), formats=["PNG"]) as image:
        colours = image.convert("RGB") if image.size == (SIDE, SIDE) else Image.new("RGB", (1, 1))
    for name, box in boxes.items():
        middle = (box.left + box.right) // 2, SIDE - (box.bottom + box.top) // 2
        if not is_block(name) and colours.getpixel(middle) != _colour_of(name):
            yield name


def _colour_of(shape: str) -> tuple[int, int, int]:
    return COLOURS[shape.partition(" ")[0]]


@cache
def _tag(letter: str) -> Image.Image:
    tag = Image.new("P", (_LETTER_SIZE, _LETTER_SIZE), _PALETTE.index(_INK))
    font, middle = ImageFont.load_default(_LETTER_SIZE), (_LETTER_SIZE / 2, _LETTER_SIZE / 2)
    ImageDraw.Draw(tag).text(middle, letter, _PALETTE.index(_PAPER), font, anchor="mm")
    return tag
