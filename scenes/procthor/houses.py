"""Write a scene as a one-room ProcTHOR 1.0.0 house, in the scene's own coordinates."""

import json
import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from roomspace.core.records import Row
from roomspace.scenes.catalogue import assets, holes
from roomspace.scenes.footprints import floor_outline, footprint, nearest_wall, walls_of
from roomspace.scenes.procthor.house_format import SCHEMA
from roomspace.scenes.scene import Opening, Point, RoomType, Scene, SceneObject

ROOM_NAMES: dict[RoomType, str] = {
    "kitchen": "Kitchen",
    "living_room": "LivingRoom",
    "bedroom": "Bedroom",
    "bathroom": "Bathroom",
}

_NUMBER = 2  # ProcTHOR's first room; 1 is the outdoors.
_ROOM = f"room|{_NUMBER}"
_AGENT_GRID = 0.25
_AGENT_HEIGHT = 0.95
_PLAIN = {"name": "PureWhite"}
_BOARDS = {"name": "WoodFloorsCross"}


def house_of(scene: Scene) -> Row:
    """Reading this house back gives the same room, with the same names."""
    if scene.house is not None:
        stored = json.loads(scene.house)  # Only what the scene cannot tell is taken from it.
        materials = stored["rooms"][0]["floorMaterial"], stored["walls"][0]["material"]
        return house_around(scene, stored["objects"], *materials)
    roots = (thing for thing in scene.objects if thing.parent is None)
    return house_around(scene, [_object(scene, thing) for thing in roots])


def house_around(
    scene: Scene,
    objects: list[Row],
    floor_material: Row | None = None,
    wall_material: Row | None = None,
) -> Row:
    """The scene's floor, walls and openings, around objects that are already in house form."""
    room = {
        "id": _ROOM,
        "roomType": ROOM_NAMES[scene.rooms[0].room_type],
        "floorPolygon": [_vector(x, 0, z) for x, z in scene.floor],
        "floorMaterial": floor_material or dict(_BOARDS),
        "children": [],
        "ceilings": [],
    }
    segments, agent = _segments(scene), _agent(scene)
    holder = {segment.opening: segment for segment in segments}
    cuts = [(o.type, _cut(o, number, holder[number])) for number, o in enumerate(scene.openings)]
    return {
        "rooms": [room],
        "walls": list(_walls(scene, segments, wall_material or _PLAIN)),
        "doors": [cut for kind, cut in cuts if kind == "door"],
        "windows": [cut for kind, cut in cuts if kind == "window"],
        "objects": objects,
        "proceduralParameters": _surroundings(scene),
        "metadata": {
            "schema": SCHEMA,
            "roomSpecId": scene.room_type.replace("_", "-"),
            "agent": agent,
            "agentPoses": _poses(agent),
        },
    }


def _vector(x: float, y: float, z: float) -> Row:
    return {"x": x, "y": y, "z": z}


def _object(scene: Scene, thing: SceneObject) -> Row:
    return {
        "id": f"{thing.category}|{_NUMBER}|{thing.id}",
        "assetId": thing.asset_id,
        "position": _vector(thing.x, thing.y, thing.z),
        "rotation": _vector(0, thing.yaw, 0),
        "kinematic": True,  # So that Unity leaves it where the labels say that it is.
        "children": [_object(scene, other) for other in scene.objects if other.parent == thing.id],
    }


class _Segment(NamedTuple):
    """A stretch of wall. Unity refuses a second hole in a wall, so each opening has its own."""

    ends: tuple[Point, Point]
    opening: int | None  # An index into `Scene.openings`.
    name: str  # What follows the room in its id.


def _segments(scene: Scene) -> list[_Segment]:
    walls = [nearest_wall(scene.floor, (opening.x, opening.z)) for opening in scene.openings]
    segments, uses = [], Counter[str]()
    for wall in walls_of(scene.floor):
        openings = {i: opening for i, opening in enumerate(scene.openings) if walls[i] == wall}
        for ends, opening in _divided(wall, openings):
            name = "|".join(f"{value:.2f}" for end in sorted(ends) for value in end)
            uses[name] += 1
            segments.append(_Segment(ends, opening, name + "|again" * (uses[name] - 1)))
    return segments


def _divided(
    wall: tuple[Point, Point], openings: dict[int, Opening]
) -> Iterator[tuple[tuple[Point, Point], int | None]]:
    """Cut midway between openings. Where one is above another, their segments overlap."""
    if len(openings) < 2:
        yield wall, next(iter(openings), None)
        return
    line = shapely.LineString(wall)
    middles = {i: math.dist(wall[0], (opening.x, opening.z)) for i, opening in openings.items()}
    spans = sorted(
        (middle - openings[i].size_x / 2, middle + openings[i].size_x / 2, i)
        for i, middle in middles.items()
    )
    cuts = [0.0, *((a[1] + b[0]) / 2 for a, b in pairwise(spans)), line.length]
    for (left, right, i), (start, end) in zip(spans, pairwise(cuts), strict=True):
        first, last = line.interpolate([max(min(start, left), 0.0), max(end, right)])
        yield ((first.x, first.y), (last.x, last.y)), i


def _walls(scene: Scene, segments: list[_Segment], material: Row) -> Iterator[Row]:
    for ends, _, name in segments:
        polygon = [_vector(x, y, z) for y in (0, scene.height) for x, z in ends]
        faces = (_NUMBER, _ROOM, polygon), ("exterior", "exterior", polygon[::-1])
        for owner, room, points in faces:
            wall = {"id": f"wall|{owner}|{name}", "roomId": room, "polygon": points}
            yield wall | {"material": dict(material)}


def _cut(opening: Opening, number: int, segment: _Segment) -> Row:
    x, y = math.dist(segment.ends[0], (opening.x, opening.z)), opening.y
    left, bottom = x - opening.size_x / 2, y - opening.size_y / 2
    if opening.asset_id and opening.asset_id in holes():
        hole, asset = holes()[opening.asset_id], assets()[opening.asset_id]
        x, y = left + hole.offset_x + asset.size_x / 2, bottom + hole.offset_y + asset.size_y / 2
    return {
        "id": f"{opening.type}|{_NUMBER}|{number}",
        "assetId": opening.asset_id,
        "room0": _ROOM,
        "room1": _ROOM,
        "wall0": f"wall|{_NUMBER}|{segment.name}",
        "wall1": f"wall|exterior|{segment.name}",
        "holePolygon": [
            _vector(left, bottom, 0),
            _vector(left + opening.size_x, bottom + opening.size_y, 0),
        ],
        "assetPosition": _vector(x, y, 0),
    } | ({"openable": False, "openness": 0} if opening.type == "door" else {})


def _surroundings(scene: Scene) -> Row:
    middle = floor_outline(scene).representative_point()
    shadow = {
        "type": "Soft",
        "strength": 1,
        "bias": 0.05,
        "normalBias": 0,
        "nearPlane": 0.2,
        "resolution": "FromQualitySettings",
    }
    light = {"position": _vector(middle.x, scene.height - 0.2, middle.y), "shadow": shadow}
    light["rgb"] = {"r": 1.0, "g": 1.0, "b": 1.0}
    sun = {"id": "DirectionalLight", "type": "directional", "rotation": _vector(66, 75, 0)}
    lamp = {"id": f"light_{_NUMBER}", "type": "point", "range": 15}
    return {
        "ceilingMaterial": dict(_PLAIN),
        "floorColliderThickness": 1.0,
        "receptacleHeight": 0.7,
        "reflections": [],
        "skyboxId": "SkyEmeryville",
        "lights": [
            light | sun | {"intensity": 1.0, "indirectMultiplier": 1.0},
            light | lamp | {"intensity": 0.45},
        ],
    }


def _agent(scene: Scene) -> Row:
    """On AI2-THOR's grid, at the free spot nearest the middle of the south side."""
    taken = [footprint(thing) for thing in scene.objects if thing.placement == "floor"]
    outline = floor_outline(scene)
    free = outline.difference(shapely.union_all(taken)).buffer(-0.3, quad_segs=2)
    x, z = np.mgrid[0 : scene.width : _AGENT_GRID, 0 : scene.depth : _AGENT_GRID].reshape(2, -1)
    cost = np.hypot(x - scene.width / 2, z)
    cost += 1e3 * ~shapely.contains_xy(free, x, z) + 1e4 * ~shapely.contains_xy(outline, x, z)
    best = cost.argmin()
    return {
        "position": _vector(float(x[best]), _AGENT_HEIGHT, float(z[best])),
        "rotation": _vector(0, 0, 0),
        "horizon": 0,
        "standing": True,
    }


def _poses(agent: Row) -> Row:
    """Unity places the agent from here, by its mode. The LoCoBot can neither stand nor crouch."""
    wheeled = {key: value for key, value in agent.items() if key != "standing"}
    return {"arm": agent, "default": agent, "locobot": wheeled, "stretch": agent}
