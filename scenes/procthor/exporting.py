"""Write a scene as a ProcTHOR 1.0.0 house, in the scene's own coordinates."""

import json
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from roomspace.core.records import Row
from roomspace.scenes.footprints import footprint
from roomspace.scenes.layout import interior
from roomspace.scenes.procthor.house_format import SCHEMA
from roomspace.scenes.procthor.house_walls import (
    FIRST_ROOM,
    opening_rows,
    room_id,
    segments_of,
    vector,
    wall_rows,
)
from roomspace.scenes.scene import HOUSE, RoomType, Scene, SceneObject

ROOM_NAMES: dict[RoomType, str] = {
    "kitchen": "Kitchen",
    "living_room": "LivingRoom",
    "bedroom": "Bedroom",
    "bathroom": "Bathroom",
}

_AGENT_GRID = 0.25
_AGENT_HEIGHT = 0.95
_PLAIN = {"name": "PureWhite"}
_BOARDS = {"name": "WoodFloorsCross"}


class Finishes(NamedTuple):
    """A room's materials, by their names in Unity."""

    floor: Row | None = None
    wall: Row | None = None


def house_of(scene: Scene) -> Row:
    """Reading this house back, whole, gives the same scene with the same names."""
    if scene.house is not None:
        stored = json.loads(scene.house)  # Only what the scene cannot tell is taken from it.
        walls = {wall["roomId"]: wall["material"] for wall in stored["walls"]}
        finishes = [Finishes(room["floorMaterial"], walls[room["id"]]) for room in stored["rooms"]]
        return house_around(scene, stored["objects"], finishes)
    rooms = {id_: number for number, room in enumerate(scene.rooms) for id_ in room.objects}
    roots = [_object(scene, t, rooms[t.id]) for t in scene.objects if t.parent is None]
    return house_around(scene, roots, [Finishes()] * len(scene.rooms))


def house_around(scene: Scene, objects: list[Row], finishes: Sequence[Finishes]) -> Row:
    """The scene's floors, walls and openings, around objects that are already in house form."""
    rooms = [
        {
            "id": room_id(number),
            "roomType": ROOM_NAMES[room.room_type],
            "floorPolygon": [vector(x, 0, z) for x, z in room.floor],
            "floorMaterial": finishes[number].floor or dict(_BOARDS),
            "children": [],
            "ceilings": [],
        }
        for number, room in enumerate(scene.rooms)
    ]
    segments, agent = segments_of(scene), _agent(scene)
    return {
        "rooms": rooms,
        "walls": list(wall_rows(scene, segments, [found.wall or _PLAIN for found in finishes])),
        "doors": opening_rows(scene, segments, "door"),
        "windows": opening_rows(scene, segments, "window"),
        "objects": objects,
        "proceduralParameters": _surroundings(scene),
        "metadata": {
            "schema": SCHEMA,
            "roomSpecId": scene.room_type.replace("_", "-"),
            "agent": agent,
            "agentPoses": _poses(agent),
        }
        | ({"wallInset": scene.rooms[0].wall_inset} if scene.room_type == HOUSE else {}),
    }


def _object(scene: Scene, thing: SceneObject, room: int) -> Row:
    return {
        "id": f"{thing.category}|{FIRST_ROOM + room}|{thing.id}",
        "assetId": thing.asset_id,
        "position": vector(thing.x, thing.y, thing.z),
        "rotation": vector(0, thing.yaw, 0),
        "kinematic": True,  # So that Unity leaves it where the labels say that it is.
        "children": [_object(scene, t, room) for t in scene.objects if t.parent == thing.id],
    }


def _surroundings(scene: Scene) -> Row:
    middles = [shapely.Polygon(room.floor).representative_point() for room in scene.rooms]
    shadow = {
        "type": "Soft",
        "strength": 1,
        "bias": 0.05,
        "normalBias": 0,
        "nearPlane": 0.2,
        "resolution": "FromQualitySettings",
    }
    white = {"shadow": shadow, "rgb": {"r": 1.0, "g": 1.0, "b": 1.0}}
    lights = [white | {"position": vector(at.x, scene.height - 0.2, at.y)} for at in middles]
    sun = {"id": "DirectionalLight", "type": "directional", "rotation": vector(66, 75, 0)}
    lamp = {"type": "point", "range": 15, "intensity": 0.45}
    return {
        "ceilingMaterial": dict(_PLAIN),
        "floorColliderThickness": 1.0,
        "receptacleHeight": 0.7,
        "reflections": [],
        "skyboxId": "SkyEmeryville",
        "lights": [
            lights[0] | sun | {"intensity": 1.0, "indirectMultiplier": 1.0},
            *(light | lamp | {"id": f"light_{n}"} for n, light in enumerate(lights, FIRST_ROOM)),
        ],
    }


def _agent(scene: Scene) -> Row:
    """On AI2-THOR's grid, at the free spot nearest the middle of the south side."""
    taken = [footprint(thing) for thing in scene.objects if thing.placement == "floor"]
    outline = shapely.union_all([shapely.Polygon(interior(room)) for room in scene.rooms])
    free = outline.difference(shapely.union_all(taken)).buffer(-0.3, quad_segs=2)
    x, z = np.mgrid[0 : scene.width : _AGENT_GRID, 0 : scene.depth : _AGENT_GRID].reshape(2, -1)
    cost = np.hypot(x - scene.width / 2, z)
    cost += 1e3 * ~shapely.contains_xy(free, x, z) + 1e4 * ~shapely.contains_xy(outline, x, z)
    best = cost.argmin()
    return {
        "position": vector(float(x[best]), _AGENT_HEIGHT, float(z[best])),
        "rotation": vector(0, 0, 0),
        "horizon": 0,
        "standing": True,
    }


def _poses(agent: Row) -> Row:
    """Unity places the agent from here, by its mode. The LoCoBot can neither stand nor crouch."""
    wheeled = {key: value for key, value in agent.items() if key != "standing"}
    return {"arm": agent, "default": agent, "locobot": wheeled, "stretch": agent}
