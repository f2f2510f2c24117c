"""The picture: a plan with the grid on it, and a lettered disc on each tile that the story uses."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from roomspace.calculi.grid import tile_centres
from roomspace.render.cameras.camera import Camera
from roomspace.render.cameras.named import plan_camera
from roomspace.scenes.scene import Scene
from roomspace.tasks.pictures.boxes import projected
from roomspace.tasks.pictures.overlays import COLOUR, Pixels

LETTERS = "CDFGHJKLMPRT"
"""None is a compass point, nor the A or B of a calculus's conventions."""

Marks = Mapping[str, tuple[int, int]]
"""By letter, a column and a row."""

_LEAST_TILE = 40  # Pixels, with its share of the walls.
_RADIUS = 0.38  # Of a tile's side.
_PAPER, _INK = (255, 255, 255), (0, 0, 0)
_FINER = 4  # Discs are drawn this much larger, and shrunk.
_MOST_ERROR = 15  # The mean difference from a disc or a line that JPEG may cause, in grey levels.


def grid_camera(scene: Scene, side: int, size: int) -> Camera:
    """Straight down on the whole grid, which may reach north of the floor."""
    camera = plan_camera(scene, max(size, _LEAST_TILE * side))
    x, y, _ = camera.eye
    return replace(camera, eye=(x, y, max(scene.width, scene.depth) / 2))


class PlanGrid:
    """Where the tiles lie in the picture of a `grid_camera`."""

    def __init__(self, scene: Scene, side: int, camera: Camera) -> None:
        centres = projected(camera, np.insert(tile_centres(scene, side), 1, 0, axis=1))
        step = centres[1, 0] - centres[0, 0]
        self._side, self._radius = side, round(_RADIUS * step)
        self._centres = np.rint(centres).astype(int)
        edges = (np.arange(side + 1) - 0.5) * step
        columns, rows = (
            np.rint(at).astype(int) for at in (centres[0, 0] + edges, centres[0, 1] - edges)
        )
        self._lines = np.zeros((camera.rows, camera.columns), np.bool_)
        for shift in -1, 0:
            self._lines[rows[-1] - 1 : rows[0] + 1, columns + shift] = True
            self._lines[rows + shift, columns[0] - 1 : columns[-1] + 1] = True

    def drawn(self, colour: Pixels, marks: Marks) -> Pixels:
        pixels = np.array(colour)
        pixels[self._lines] = _INK
        for letter, (column, row) in marks.items():
            window, disc = self._window(row * self._side + column), _disc(letter, self._radius)
            cover = disc[..., 3:] / 255
            pixels[window] = np.rint(pixels[window] * (1 - cover) + disc[..., :3] * cover)
        return pixels

    def has_lines(self, pixels: Pixels) -> bool:
        return bool(_grey(pixels)[self._lines].mean() < _MOST_ERROR)

    def read(self, pixels: Pixels) -> list[tuple[str, tuple[int, int]]]:
        """Each disc that the pixels show, as its letter and its tile."""
        discs = np.array([_disc(letter, self._radius) for letter in LETTERS])
        inside, greys = discs[0, ..., 3] == 255, _grey(pixels)
        known = _grey(discs[:, inside])
        tiles = np.array([greys[self._window(tile)][inside] for tile in range(self._side**2)])
        errors = np.array([np.abs(tiles - disc).mean(axis=1) for disc in known])
        return [
            (LETTERS[errors[:, tile].argmin()], (tile % self._side, tile // self._side))
            for tile in np.flatnonzero(errors.min(axis=0) < _MOST_ERROR).tolist()
        ]

    def _window(self, tile: int) -> tuple[slice, slice]:
        (x, y), radius = self._centres[tile], self._radius
        return slice(y - radius, y + radius), slice(x - radius, x + radius)


def _grey(pixels: Pixels) -> NDArray[np.int16]:
    """JPEG blurs the hue of a thin line, but not its brightness."""
    return np.asarray(Image.fromarray(pixels).convert("L"), np.int16)


@cache
def _disc(letter: str, radius: int) -> Pixels:
    """Red, green, blue and opacity."""
    size = 2 * radius * _FINER
    image = Image.new("RGBA", (size, size), (*COLOUR, 0))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(0.7 * size)
    pen.ellipse((0, 0, size - 1, size - 1), _PAPER, COLOUR, size // 10)
    pen.text((size / 2, size / 2), letter, _INK, font, "mm", stroke_width=size // 50)
    return np.asarray(image.reduce(_FINER))
