"""Floors, walls, woodwork and a lamp that suit each type of room."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from roomspace.render.geometry.mesh import Texture
from roomspace.scenes.scene import RoomType

T = TypeVar("T")


class Paint(NamedTuple):
    colour: int  # 0xRRGGBB
    texture: Texture = Texture.PLAIN
    scale: float = 1.0  # How much larger than usual the pattern is.


TRIM, TRIM_SHADOW = Paint(0xFAF9F5), Paint(0xB9B6AE)


class Band(NamedTuple):
    """A strip along every wall, between two heights."""

    bottom: float
    top: float
    paint: Paint


@dataclass(frozen=True, slots=True)
class Decor:
    floor: Paint
    wall: Paint
    band: Band | None
    door: Paint
    floor_turned: bool  # Whether boards run north, and not east.
    lamp: float  # The bearing that the lamp shines from. At random, so that shade is no compass.


def _paints(texture: Texture, *colours: int, scale: float = 1.0) -> list[Paint]:
    return [Paint(colour, texture, scale) for colour in colours]


_BOARDS = _paints(Texture.PLANKS, 0xC9A377, 0xD8BC94, 0xB58960, 0xA9805F, 0xC2AE96, 0xCF9F6C)
_CARPETS = _paints(Texture.CARPET, 0xC8BCA8, 0xA9AFB5, 0xB9A898, 0xA3AD9F)
_FLAGS = _paints(Texture.TILE, 0xD6CBB8, 0xB4B7B8, 0xC99B7C, 0xCBC2B2, 0x9C9FA1, scale=2.6)
_FLOOR_TILES = _paints(Texture.TILE, 0x9FB0B8, 0xBDB5A6, 0x8E979E, 0xA7B8AE, 0xC4BCB4, scale=1.6)
_FLOORS: dict[RoomType, list[Paint]] = {
    "living_room": _BOARDS * 3 + _CARPETS[:2],
    "bedroom": _BOARDS + _CARPETS,
    "kitchen": _FLAGS * 3 + _BOARDS[:3],
    "bathroom": _FLOOR_TILES,
}
_WALLS: dict[RoomType, tuple[int, ...]] = {
    "living_room": (0xEDE4D3, 0xDCE2D5, 0xE6DCCB, 0xD3DDE4, 0xEAE6DF, 0xE8D5BE, 0xC5D1C2),
    "bedroom": (0xD5DFEA, 0xEBDAD6, 0xDFD9E6, 0xEDE5D6, 0xD2E0D8, 0xC3D0DE, 0xE9DDC9),
    "kitchen": (0xF2EACF, 0xE9E6DC, 0xDCE6D6, 0xF0E2CC, 0xDDE5E8),
    "bathroom": (0xE6EEF0, 0xEFECE4, 0xE2ECE6, 0xE9E9EC),
}
_WALL_TILES = _paints(Texture.TILE, 0xA9CEDC, 0xB3D6CC, 0xD5E2E8, 0xDCD0BC, 0x93B8D0, 0xC4CDD2)
_SPLASHBACKS = _paints(Texture.TILE, 0xF4F2EC, 0xE6DAC2, 0xC9DAD0, scale=0.6)
_BANDS: dict[RoomType, list[Band | None]] = {
    "living_room": [None, None, None, Band(0.0, 0.9, Paint(0xF3F0E9))],
    "bedroom": [None],
    "kitchen": [None, None, *(Band(0.9, 1.45, paint) for paint in _SPLASHBACKS)],
    "bathroom": [Band(0.0, top, paint) for top in (1.4, 2.2) for paint in _WALL_TILES],
}
_DOORS = _paints(Texture.WOOD, 0xA9743F, 0x8A5A36, 0xB98A55)


def choose_decor(room_types: Iterable[RoomType], rng: np.random.Generator) -> list[Decor]:
    """For each room. No two share a floor or a wall colour while there are others to choose."""
    chosen: list[Decor] = []
    turned = bool(rng.integers(2))

    def one_of(options: Sequence[T], used: Collection[T] = ()) -> T:
        fresh = [option for option in options if option not in used] or options
        return fresh[int(rng.integers(len(fresh)))]

    for room_type in room_types:
        floor = one_of(_FLOORS[room_type], [decor.floor for decor in chosen])
        wall = one_of(_WALLS[room_type], [decor.wall.colour for decor in chosen])
        band, door = one_of(_BANDS[room_type]), one_of(_DOORS)
        turned ^= floor.texture == Texture.PLANKS
        lamp = rng.uniform(0, 360)
        chosen.append(Decor(floor, Paint(wall, Texture.PLASTER), band, door, turned, lamp))
    return chosen
