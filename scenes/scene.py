"""A furnished house. A single room is a house of one.

Metres. x runs east, z north and y up, from the south-west corner of the floor's bounding
rectangle. Yaw is in degrees, clockwise from north, and an object's front is its local +z.
"""

from dataclasses import dataclass, fields
from typing import Any, Final, Literal

from roomspace.core.records import Row

RoomType = Literal["kitchen", "living_room", "bedroom", "bathroom"]
Placement = Literal["floor", "wall", "surface"]
OpeningType = Literal["door", "window", "passage"]
Point = tuple[float, float]

BUILTIN = "builtin"
HOUSE: Final = "house"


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
    """A hole in a wall, by its centre, which lies on the edge of a room's floor.

    Its yaw faces into that room. One between two rooms is listed once, and stands open. A
    passage is a wall left out: it has no frame, and reaches the ceiling.
    """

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
class Room:
    """One room of a scene, in the scene's coordinates. `objects` are ids.

    The floors of neighbours meet in the middle of the wall between them. Each wall's face stands
    `wall_inset` inside the floor's edge, so a shared wall is as thick as its two rooms' insets.
    """

    room_type: RoomType
    floor: tuple[Point, ...]
    objects: tuple[int, ...]
    wall_inset: float = 0.0


@dataclass(frozen=True, slots=True)
class Scene:
    """`objects[i].id` is `i + 1`, and floors run clockwise on a north-up map.

    A house of several rooms has the `room_type` "house", and its `floor` is the outline round all
    of theirs. For any other type, `rooms` is filled in with the one room.
    """

    scene_id: int
    room_type: RoomType | Literal["house"]
    width: float
    depth: float
    height: float
    floor: tuple[Point, ...]
    objects: tuple[SceneObject, ...]
    openings: tuple[Opening, ...]
    source: str = BUILTIN
    house: str | None = None
    house_id: str | None = None
    rooms: tuple[Room, ...] = ()

    def __post_init__(self) -> None:
        if self.room_type != HOUSE:
            room = Room(self.room_type, self.floor, tuple(thing.id for thing in self.objects))
            object.__setattr__(self, "rooms", (room,))

    @property
    def furniture(self) -> tuple[SceneObject, ...]:
        """The floor and wall objects."""
        return tuple(thing for thing in self.objects if thing.placement != "surface")

    def to_row(self) -> Row:
        return _as_row(self) | {
            "floor": _corner_rows(self.floor),
            "objects": [_as_row(thing) for thing in self.objects],
            "openings": [_as_row(opening) for opening in self.openings],
            "rooms": [
                _as_row(room) | {"floor": _corner_rows(room.floor), "objects": list(room.objects)}
                for room in self.rooms
            ],
        }

    @classmethod
    def from_row(cls, row: Row) -> "Scene":
        """A single room's row need not have `rooms`."""
        values = {field.name: row[field.name] for field in fields(cls) if field.name != "rooms"}
        values["floor"] = _corners(row["floor"])
        values["objects"] = tuple(SceneObject(**thing) for thing in row["objects"])
        values["openings"] = tuple(Opening(**opening) for opening in row["openings"])
        values["rooms"] = tuple(
            Room(**room | {"floor": _corners(room["floor"]), "objects": tuple(room["objects"])})
            for room in row.get("rooms") or ()
        )
        return cls(**values)


def _as_row(value: Any) -> Row:
    return {name: getattr(value, name) for name in value.__slots__}


def _corner_rows(floor: tuple[Point, ...]) -> list[Row]:
    return [{"x": x, "z": z} for x, z in floor]


def _corners(rows: list[Row]) -> tuple[Point, ...]:
    return tuple((corner["x"], corner["z"]) for corner in rows)
