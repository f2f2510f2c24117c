"""What every renderer offers: a staged scene, and pictures of it."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from roomspace.render.cameras.camera import Camera
from roomspace.scenes.scene import Scene

Mask = NDArray[np.uint8] | NDArray[np.uint16]  # (rows, columns): an object's id, or 0


@dataclass(frozen=True, slots=True)
class Picture:
    colour: NDArray[np.uint8]  # (rows, columns, rgb), perhaps with a spare byte after each pixel
    mask: Mask
    camera: NDArray[np.float64]  # 3×4, from (x, y, z, 1) to a positive multiple of (column, row, 1)
    depth: NDArray[np.uint16] | None = None  # Millimetres along the line of sight; 0 is nothing.


class Stage(Protocol):
    """A scene made ready once, to be drawn from anywhere."""

    def draw(self, camera: Camera, *, depth: bool = False) -> Picture: ...

    def draw_mask(self, camera: Camera, *, only: Collection[int] | None = None) -> Mask:
        """The mask that `draw` would give, at less cost.

        With `only`, the objects of those ids are drawn with nothing in their way, not even walls.
        """

    def restage(self, scene: Scene) -> "Stage":
        """Another stage: the same building, decor and lamps, with the objects of `scene`."""


def mask_type(highest_id: int) -> type[Any]:
    return np.uint8 if highest_id < 256 else np.uint16
