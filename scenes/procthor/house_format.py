"""The parts of ProcTHOR's house JSON that are read, in schemas 0.0.1 and 1.0.0."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from roomspace.core.errors import quoted, unknown
from roomspace.core.records import Row
from roomspace.scenes.catalogue import assets
from roomspace.scenes.outlines import MAX_CORNERS

MAX_ROOMS = 200
MAX_OBJECTS = 10_000
MAX_WALLS = 5000
MAX_OPENINGS = 500
SCHEMA = "1.0.0"

Number = Annotated[float, Field(strict=True, allow_inf_nan=False, ge=-1_000_000, le=1_000_000)]
NullIsEmpty = BeforeValidator(lambda value: [] if value is None else value)


def _known_asset(asset_id: str) -> str:
    if asset_id not in assets():
        raise ValueError(unknown("asset", asset_id, assets()))
    return asset_id


def _as_object(value: Any) -> Any:
    return value if isinstance(value, dict) else {}


class _HouseRecord(BaseModel):
    """Keys that are not read are kept, to be written back."""

    model_config = ConfigDict(alias_generator=to_camel, extra="allow")


class Vector(_HouseRecord):
    x: Number
    y: Number
    z: Number


class HouseObject(_HouseRecord):
    asset_id: Annotated[str, AfterValidator(_known_asset)]
    position: Vector
    rotation: Vector
    children: "Objects" = []

    def family(self) -> Iterator["HouseObject"]:
        yield self
        for child in self.children:
            yield from child.family()


Objects = Annotated[list[HouseObject], Field(max_length=MAX_OBJECTS, fail_fast=True), NullIsEmpty]


class HouseRoom(_HouseRecord):
    id: str
    room_type: str
    floor_polygon: Annotated[list[Vector], Field(min_length=3, max_length=MAX_CORNERS)]
    floor_material: str | Row | None = None
    floor_color: Row | None = None


class HouseWall(_HouseRecord):
    id: str
    room_id: str | None = None
    polygon: Annotated[list[Vector], Field(min_length=4)]
    material: str | Row | None = None
    color: Row | None = None
    empty: bool | None = None


class Bounds(_HouseRecord):
    min: Vector
    max: Vector


class HouseOpening(_HouseRecord):
    """A door or a window. Its x runs along `wall0`, from that wall's first point."""

    asset_id: str | None = None
    room0: str
    room1: str | None = None
    wall0: str
    hole_polygon: Annotated[list[Vector], Field(min_length=2, max_length=2)] | None = None
    bounding_box: Bounds | None = None

    @property
    def hole(self) -> tuple[Vector, Vector]:
        if self.hole_polygon:
            return self.hole_polygon[0], self.hole_polygon[1]
        if self.bounding_box:
            return self.bounding_box.min, self.bounding_box.max
        raise ValueError("it has neither holePolygon nor boundingBox")

    @model_validator(mode="after")
    def _has_a_hole(self) -> "HouseOpening":
        low, high = self.hole
        if low.x == high.x or low.y == high.y:
            raise ValueError("its hole has no area")
        return self


Openings = Annotated[list[HouseOpening], Field(max_length=MAX_OPENINGS), NullIsEmpty]


class Metadata(_HouseRecord):
    wall_inset: Annotated[Number, Field(ge=0, le=0.1)] = 0.01
    """Our own key. ProcTHOR's walls have no thickness, and its thinnest painting has 0.016 m."""


class House(_HouseRecord):
    rooms: Annotated[list[HouseRoom], Field(min_length=1, max_length=MAX_ROOMS)]
    walls: Annotated[list[HouseWall], Field(min_length=1, max_length=MAX_WALLS)]
    objects: Objects
    doors: Openings = []
    windows: Openings = []
    metadata: Annotated[Metadata, BeforeValidator(_as_object)] = Metadata()

    @model_validator(mode="before")
    @classmethod
    def _is_a_known_schema(cls, value: Any) -> Any:
        metadata = value.get("metadata") if isinstance(value, dict) else None
        schema = metadata.get("schema") if isinstance(metadata, dict) else None
        if schema not in (None, "0.0.1", SCHEMA):
            raise ValueError(f"house schema {quoted(schema)} is not 0.0.1 or {SCHEMA}")
        if isinstance(value, dict) and "rooms" in value and "walls" not in value:
            raise ValueError("walls is missing; without walls, give one room's floor and objects")
        return value

    @model_validator(mode="after")
    def _refers_to_what_it_has(self) -> "House":
        rooms, walls = {room.id for room in self.rooms}, {wall.id for wall in self.walls}
        if len(rooms) < len(self.rooms):
            raise ValueError("two rooms have the same id")
        if sum(1 for thing in self.objects for _ in thing.family()) > MAX_OBJECTS:
            raise ValueError(f"more than the limit of {MAX_OBJECTS} objects in a house")
        for cut in self.doors + self.windows:
            if cut.wall0 not in walls:
                raise ValueError(f"a door or window is in the missing wall {quoted(cut.wall0)}")
            if cut.room0 not in rooms and cut.room1 not in rooms:
                raise ValueError(f"a door or window is in the missing room {quoted(cut.room0)}")
        return self
