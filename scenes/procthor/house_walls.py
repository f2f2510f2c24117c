"""A scene's walls, doors and windows in the form of a ProcTHOR house."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from roomspace.core.records import Row
from roomspace.scenes.boundaries import Boundary, boundaries
from roomspace.scenes.catalogue import assets, holes
from roomspace.scenes.footprints import Wall
from roomspace.scenes.scene import Opening, Scene

FIRST_ROOM = 2  # ProcTHOR's number for it; 1 is the outdoors.

_SLIVER = 1e-6


class Segment(NamedTuple):
    """A stretch of wall. Unity refuses a second hole in a wall, so each opening has its own."""

    boundary: Boundary
    opening: int | None  # An index into `Scene.openings`.
    name: str  # What follows the room in its id.


def vector(x: float, y: float, z: float) -> Row:
    return {"x": x, "y": y, "z": z}


def room_id(room: int | None) -> str:
    return "exterior" if room is None else f"room|{FIRST_ROOM + room}"


def _wall_id(room: int | None, segment: Segment) -> str:
    return f"wall|{room_id(room).removeprefix('room|')}|{segment.name}"


def segments_of(scene: Scene) -> list[Segment]:
    """A wall between two rooms comes once."""
    every = boundaries([room.floor for room in scene.rooms])
    stretches = [found for found in every if found.back is None or found.front < found.back]
    held: dict[Boundary, dict[int, Opening]] = defaultdict(dict)
    for number, opening in enumerate(scene.openings):
        place = opening.x, opening.z
        held[min(stretches, key=lambda found: found.wall.distance(place))][number] = opening
    segments, uses = [], Counter[str]()
    for stretch in stretches:
        for wall, index in _divided(stretch.wall, held[stretch], scene.rooms[0].wall_inset):
            name = "|".join(f"{value:.2f}" for end in sorted(wall) for value in end)
            uses[name] += 1
            name += "|again" * (uses[name] - 1)
            segments.append(Segment(stretch._replace(wall=wall), index, name))
    return segments


def _divided(
    wall: Wall, openings: dict[int, Opening], inset: float
) -> Iterator[tuple[Wall, int | None]]:
    """Cut midway between openings. Where one is above another, their segments overlap."""

    def part(start: float, end: float) -> Wall:
        first = wall.start if start < _SLIVER else wall.point(start)
        return Wall(first, wall.end if end > wall.length - _SLIVER else wall.point(end))

    if not openings:
        yield wall, None
        return
    middles = {i: wall.along((opening.x, opening.z)) for i, opening in openings.items()}
    spans = sorted(
        (middle - openings[i].size_x / 2, middle + openings[i].size_x / 2, i)
        for i, middle in middles.items()
    )
    cuts = [0.0, *((a[1] + b[0]) / 2 for a, b in pairwise(spans)), wall.length]
    for (left, right, i), (start, end) in zip(spans, pairwise(cuts), strict=True):
        if openings[i].type != "passage":
            yield part(min(start, left), max(end, right)), i
            continue
        # A passage is a whole segment, marked as empty.
        yield part(left - inset, right + inset), i
        sides = (start, left - inset), (right + inset, end)
        yield from ((part(a, b), None) for a, b in sides if b - a > _SLIVER)


def wall_rows(scene: Scene, segments: list[Segment], materials: Sequence[Row]) -> Iterator[Row]:
    """Both faces of each segment. `materials` has one for each room."""
    for segment in segments:
        (wall, front, back), index, _ = segment
        polygon = [vector(x, y, z) for y in (0, scene.height) for x, z in wall]
        # ProcTHOR lists the top corners of an outer face first.
        behind = polygon[::-1] if back is None else [polygon[i] for i in (1, 0, 3, 2)]
        is_empty = index is not None and scene.openings[index].type == "passage"
        for room, points in (front, polygon), (back, behind):
            yield {
                "id": _wall_id(room, segment),
                "roomId": room_id(room),
                "polygon": points,
                "material": dict(materials[front if room is None else room]),
            } | ({"empty": True} if is_empty else {})


def opening_rows(scene: Scene, segments: list[Segment], kind: str) -> list[Row]:
    holder = {segment.opening: segment for segment in segments}
    return [_opening_row(o, n, holder[n]) for n, o in enumerate(scene.openings) if o.type == kind]


def _opening_row(opening: Opening, number: int, segment: Segment) -> Row:
    wall, front, back = segment.boundary
    if back is not None and math.cos(math.radians(opening.yaw - wall.yaw)) < 0:
        wall, front, back = Wall(wall.end, wall.start), back, front
    x, y = math.dist(wall.start, (opening.x, opening.z)), opening.y
    left, bottom = x - opening.size_x / 2, y - opening.size_y / 2
    # A frame without a leaf needs the hole of the door that it belongs to.
    hole = holes().get((opening.asset_id or "").replace("Doorframe", "Doorway"))
    if hole and (asset := assets().get(opening.asset_id or "")):
        x, y = left + hole.offset_x + asset.size_x / 2, bottom + hole.offset_y + asset.size_y / 2
    row = {
        "id": f"{opening.type}|{FIRST_ROOM + front}|{number}",
        "assetId": opening.asset_id,
        "room0": room_id(front),
        "room1": room_id(front if back is None else back),
        "wall0": _wall_id(front, segment),
        "wall1": _wall_id(back, segment),
        "holePolygon": [
            vector(left, bottom, 0),
            vector(left + opening.size_x, bottom + opening.size_y, 0),
        ],
        "assetPosition": vector(x, y, 0),
    }
    if opening.type != "door" or (opening.asset_id or "").startswith("Doorframe"):
        return row
    return row | {"openable": back is not None, "openness": int(back is not None)}
