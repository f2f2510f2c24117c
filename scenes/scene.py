"""A furnished room.

Metres. x runs east, z north and y up, from the south-west corner of the floor's bounding
rectangle. Yaw is in degrees, clockwise from north, and an object's front is its local +z.
"""

from dataclasses import dataclass, fields
from typing import Any, Literal

from roomspace.core.records import Row

RoomType = Literal["kitchen", "living_room", "bedroom", "bathroom"]
Placement = Literal["floor", "wall", "surface"]
OpeningType = Literal["door", "window"]
Point = tuple[float, float]

BUILTIN = "builtin"


@dataclass(frozen=True, slots=True)
class SceneObject:
    """A box: its centre, its sizes before yaw, and what it is."""

    id: int
    name: str
    category: str
    asset_id: str
    placement: Placement
    parent: int | None
    x: float
    y: float
    z: float
    size_x: float
    size_y: float
    size_z: float
    yaw: float


@dataclass(frozen=True, slots=True)
class Opening:
    """A hole in a wall, by its centre. Its yaw faces into the room."""

    type: OpeningType
    x: float
    y: float
    z: float
    size_x: float
    size_y: float
    yaw: float
    asset_id: str | None = None

    def rounded(self) -> "Opening":
        """To a nanometre, so that it comes back unchanged from a wall's own coordinates."""
        x, y, z, size_x, size_y, yaw = (
            round(value, 9) + 0.0
            for value in (self.x, self.y, self.z, self.size_x, self.size_y, self.yaw)
        )
        return Opening(self.type, x, y, z, size_x, size_y, yaw % 360, self.asset_id)


@dataclass(frozen=True, slots=True)
class Scene:
    """`objects[i].id` is `i + 1`, and `floor` runs clockwise on a north-up map."""

    scene_id: int
    room_type: RoomType
    width: float
    depth: float
    height: float
    floor: tuple[Point, ...]
    objects: tuple[SceneObject, ...]
    openings: tuple[Opening, ...]
    source: str = BUILTIN
    house: str | None = None
    house_id: str | None = None

    @property
    def furniture(self) -> tuple[SceneObject, ...]:
        """The floor and wall objects."""
        return tuple(thing for thing in self.objects if thing.placement != "surface")

    def to_row(self) -> Row:
        return _as_row(self) | {
            "floor": [{"x": x, "z": z} for x, z in self.floor],
            "objects": [_as_row(thing) for thing in self.objects],
            "openings": [_as_row(opening) for opening in self.openings],
        }

    @classmethod
    def from_row(cls, row: Row) -> "Scene":
        values = {field.name: row[field.name] for field in fields(cls)}
        values["floor"] = tuple((corner["x"], corner["z"]) for corner in row["floor"])
        values["objects"] = tuple(SceneObject(**thing) for thing in row["objects"])
        values["openings"] = tuple(Opening(**opening) for opening in row["openings"])
        return cls(**values)


def _as_row(value: Any) -> Row:
    return {name: getattr(value, name) for name in value.__slots__}
