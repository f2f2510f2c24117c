"""ProcTHOR's assets, and its figures on where each type of thing belongs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

from roomspace.core.records import read_records
from roomspace.scenes.scene import RoomType

ROOM_TYPES: tuple[RoomType, ...] = get_args(RoomType)


@dataclass(frozen=True, slots=True)
class Asset:
    """One model's box, upright and facing +z. Its category is ProcTHOR's `objectType`."""

    asset_id: str
    category: str
    size_x: float
    size_y: float
    size_z: float


@dataclass(frozen=True, slots=True)
class Category:
    """A room weight is 0 (never on its own), 1 (now and then) or 2 (at home there)."""

    weights: Mapping[RoomType, int]
    on_floor: bool
    on_wall: bool
    repeats: bool


@dataclass(frozen=True, slots=True)
class Hole:
    """The cut that a door or window needs, and where the asset's corner lies from the cut's."""

    width: float
    height: float
    offset_x: float
    offset_y: float


def _table(name: str) -> list[dict[str, str]]:
    return [row for _, row in read_records(Path(__file__).parent / "data" / f"{name}.csv")]


@cache
def assets() -> Mapping[str, Asset]:
    return {
        row["asset_id"]: Asset(
            row["asset_id"], row["category"], *(float(row[f"size_{axis}"]) for axis in "xyz")
        )
        for row in _table("assets")
    }


@cache
def assets_of(category: str) -> tuple[Asset, ...]:
    return tuple(asset for asset in assets().values() if asset.category == category)


@cache
def categories() -> Mapping[str, Category]:
    return {
        row["category"]: Category(
            {room: int(row[room]) for room in ROOM_TYPES},
            *(row[flag] == "1" for flag in ("on_floor", "on_wall", "repeats")),
        )
        for row in _table("categories")
    }


@cache
def receptacle_odds() -> Mapping[str, Mapping[str, float]]:
    """For each receptacle, the chance that it holds each category."""
    odds: dict[str, dict[str, float]] = {}
    for row in _table("receptacles"):
        odds.setdefault(row["receptacle"], {})[row["category"]] = float(row["p"])
    return odds


@cache
def holes() -> Mapping[str, Hole]:
    return {
        row.pop("asset_id"): Hole(**{key: float(value) for key, value in row.items()})
        for row in _table("holes")
    }
