"""Pinhole and orthographic cameras. Pixel (c, r) covers columns c to c + 1 and rows r to r + 1."""

import math
import numbers
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from roomspace.core.errors import BadInput, quoted
from roomspace.render.geometry.mesh import Vector

FARTHEST = 65.535  # Metres: the most that 16 bits of millimetres hold.
MAX_SIDE = 4096  # Pixels.

_LIMITS = {"yaw": (-3600, 3600), "pitch": (-90, 90), "field_of_view": (1, 170)}
_MAX_METRES = 10_000


@dataclass(frozen=True, slots=True)
class Camera:
    """Angles are in degrees. Yaw is clockwise from north, and a positive pitch looks down."""

    eye: Vector
    yaw: float
    pitch: float
    columns: int
    rows: int
    field_of_view: float = 90.0  # From the left edge to the right.
    span: float | None = None  # Metres from the left edge to the right: makes it orthographic.

    def __post_init__(self) -> None:
        """Plug-ins make cameras, so check each value and keep it in a plain, hashable form."""
        try:
            x, y, z = self.eye
        except (TypeError, ValueError):
            raise BadInput(f"a camera's eye must be (x, y, z), not {quoted(self.eye)}") from None
        values: dict[str, object] = {
            "eye": tuple(_number("eye", value, -_MAX_METRES, _MAX_METRES) for value in (x, y, z)),
            **{name: _number(name, getattr(self, name), *ends) for name, ends in _LIMITS.items()},
            **{name: _pixels(name, getattr(self, name)) for name in ("columns", "rows")},
        }
        if self.span is not None:
            values["span"] = _number("span", self.span, 0.01, _MAX_METRES)
        for name, value in values.items():
            object.__setattr__(self, name, value)

    @property
    def spread(self) -> float:
        """Half the view's width, a metre along its axis."""
        return math.tan(math.radians(self.field_of_view) / 2)

    @property
    def axes(self) -> NDArray[np.float64]:
        """The directions right, down and forward, as rows."""
        yaw, pitch = math.radians(self.yaw), math.radians(self.pitch)
        east, north, down, level = math.sin(yaw), math.cos(yaw), math.sin(pitch), math.cos(pitch)
        axes = [
            (north, 0, -east),
            (-east * down, -level, -north * down),
            (east * level, -down, north * level),
        ]
        return np.array(axes).round(12)  # Right angles come out exact.

    @property
    def matrix(self) -> NDArray[np.float64]:
        """3×4, from (x, y, z, 1) to a positive multiple of (column, row, 1)."""
        return self.projection[:3]

    @property
    def projection(self) -> NDArray[np.float64]:
        """`matrix`, and a fourth row for the same multiple of nearness.

        Nearness is above 1, grows towards the camera, and is linear across a triangle's picture.
        """
        x, y, z = self.eye
        right, down, forward = (
            (a, b, c, -(a * x + b * y + c * z)) for a, b, c in self.axes.tolist()
        )
        one = 0.0, 0.0, 0.0, 1.0
        if self.span is None:
            scale = self.columns / 2 / self.spread
            divisor, nearness = forward, [f + o for f, o in zip(forward, one, strict=True)]
        else:
            scale = self.columns / self.span
            divisor, nearness = one, [FARTHEST * o - f for f, o in zip(forward, one, strict=True)]
        column = [scale * r + self.columns / 2 * w for r, w in zip(right, divisor, strict=True)]
        row = [scale * d + self.rows / 2 * w for d, w in zip(down, divisor, strict=True)]
        return np.array([column, row, divisor, nearness])

    def depth_of(self, nearness: NDArray[np.float64]) -> NDArray[np.float32]:
        """Metres along the camera's axis; 0 where the nearness is 0."""
        with np.errstate(divide="ignore"):
            metres = 1 / (nearness - 1) if self.span is None else FARTHEST - nearness
        return np.where(nearness > 0, metres, 0).astype(np.float32)


def _number(name: str, value: object, low: float, high: float) -> float:
    if not isinstance(value, numbers.Real) or not low <= float(value) <= high:
        raise BadInput(
            f"a camera's {name} must be a number from {low} to {high}, not {quoted(value)}"
        )
    return float(value)


def _pixels(name: str, value: object) -> int:
    count = _number(name, value, 1, MAX_SIDE)
    if not count.is_integer():
        raise BadInput(f"a camera's {name} must be a whole number, not {quoted(value)}")
    return int(count)


def millimetres(metres: NDArray[np.float32]) -> NDArray[np.uint16]:
    """0 means nothing there, so a surface is never nearer than 1."""
    return np.rint(np.clip(metres, 0.001, FARTHEST) * 1000).astype(np.uint16) * (metres > 0)
