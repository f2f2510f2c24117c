"""What every renderer offers: a staged scene, and pictures of it."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from roomspace.render.cameras.camera import Camera


@dataclass(frozen=True, slots=True)
class Picture:
    colour: NDArray[np.uint8]  # (rows, columns, rgb)
    mask: NDArray[np.uint8] | NDArray[np.uint16]  # (rows, columns): an object's id, or 0
    camera: NDArray[np.float64]  # 3×4, from (x, y, z, 1) to a positive multiple of (column, row, 1)
    depth: NDArray[np.uint16] | None = None  # Millimetres along the line of sight; 0 is nothing.


class Stage(Protocol):
    """A scene made ready once, to be drawn from anywhere."""

    def draw(self, camera: Camera, *, depth: bool = False) -> Picture: ...


def mask_type(objects: int) -> type[Any]:
    return np.uint8 if objects < 256 else np.uint16
