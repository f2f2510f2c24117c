"""Write a scene as a one-room ProcTHOR 1.0.0 house, in the scene's own coordinates."""

import json
import math
from collections.abc import Iterator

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
        return dict(json.loads(scene.house))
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
    cuts = [(o.type, _cut(scene, o, number)) for number, o in enumerate(scene.openings)]
    return {
        "rooms": [room],
        "walls": list(_walls(scene, wall_material or _PLAIN)),
        "doors": [cut for kind, cut in cuts if kind == "door"],
        "windows": [cut for kind, cut in cuts if kind == "window"],
        "objects": objects,
        "proceduralParameters": _surroundings(scene),
        "metadata": {
            "schema": SCHEMA,
            "roomSpecId": scene.room_type.replace("_", "-"),
            "agent": _agent(scene),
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


def _wall_id(owner: object, ends: tuple[Point, Point]) -> str:
    return "|".join(
        ["wall", str(owner), *(f"{value:.2f}" for end in sorted(ends) for value in end)]
    )


def _walls(scene: Scene, material: Row) -> Iterator[Row]:
    for ends in walls_of(scene.floor):
        polygon = [_vector(x, y, z) for y in (0, scene.height) for x, z in ends]
        faces = (_NUMBER, _ROOM, polygon), ("exterior", "exterior", polygon[::-1])
        for owner, room, points in faces:
            wall = {"id": _wall_id(owner, ends), "roomId": room, "polygon": points}
            yield wall | {"material": dict(material)}


def _cut(scene: Scene, opening: Opening, number: int) -> Row:
    ends = nearest_wall(scene.floor, (opening.x, opening.z))
    x, y = math.dist(ends[0], (opening.x, opening.z)), opening.y
    left, bottom = x - opening.size_x / 2, y - opening.size_y / 2
    if opening.asset_id and opening.asset_id in holes():
        hole, asset = holes()[opening.asset_id], assets()[opening.asset_id]
        x, y = left + hole.offset_x + asset.size_x / 2, bottom + hole.offset_y + asset.size_y / 2
    return {
        "id": f"{opening.type}|{_NUMBER}|{number}",
        "assetId": opening.asset_id,
        "room0": _ROOM,
        "room1": _ROOM,
        "wall0": _wall_id(_NUMBER, ends),
        "wall1": _wall_id("exterior", ends),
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
