"""The building: each room's floor, ceiling, walls, doors and windows, and the tops of the walls.

A wall is its two faces, each of which belongs to its room and is seen only from there. So a camera
outdoors looks straight in.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from roomspace.render.geometry.decor import TRIM, TRIM_SHADOW, Decor, Paint, choose_decor
from roomspace.render.geometry.floor_plan import WALL_THICKNESS, FloorPlan, plan_of, triangulated
from roomspace.render.geometry.mesh import Placed, Texture
from roomspace.render.geometry.openings import (
    CASING,
    WINDOW_DEPTH,
    add_lining,
    casing,
    shut_door,
    window,
)
from roomspace.render.geometry.panels import LAYER, MeshBuilder, Panel
from roomspace.scenes.footprints import Wall
from roomspace.scenes.layout import openings_of
from roomspace.scenes.scene import Opening, Scene

_SKIRTING, _CORNICE = 0.11, 0.08
_CEILING = Paint(0xF5F4F0)
_CUT_WALL = Paint(0x55585E, Texture.GLOW)
_CUT_WINDOW = Paint(0xB5DDF7, Texture.GLOW)


@dataclass(frozen=True, slots=True)
class RoomShell:
    decor: Decor
    walls: list[Wall]
    windows: list[Opening]
    parts: list[Placed]
    recesses: list[tuple[Placed, Wall]]
    """The sides of each window's hole. They would hang in the air if seen from behind the wall."""


@dataclass(frozen=True, slots=True)
class Shell:
    rooms: list[RoomShell]
    wall_tops: Placed

    @property
    def parts(self) -> Iterator[Placed]:
        for room in self.rooms:
            yield from (*room.parts, *(part for part, _ in room.recesses))
        yield self.wall_tops


def shell_of(scene: Scene, rng: np.random.Generator, window_depth: float = WINDOW_DEPTH) -> Shell:
    """`rng` chooses the decor. Neither it nor the result has anything to do with the objects."""
    plan, tops = FloorPlan(scene), MeshBuilder()
    tops.add_level(plan.cut_walls(), scene.height, _CUT_WALL)
    decors = choose_decor((room.room_type for room in scene.rooms), rng)
    rooms = [
        _room(scene, i, plan.walls(i), decor, window_depth, tops) for i, decor in enumerate(decors)
    ]
    return Shell(rooms, tops.placed("wall tops"))


def ground_of(reach: float, paint: Paint) -> Placed:
    """A bare floor, `reach` metres each way from the origin."""
    ground = MeshBuilder()
    corners = (-reach, -reach), (-reach, reach), (reach, reach), (reach, -reach)
    ground.add_level(triangulated(corners), 0, paint)
    return ground.placed("ground")


def _room(
    scene: Scene,
    index: int,
    walls: list[Wall],
    decor: Decor,
    window_depth: float,
    tops: MeshBuilder,
) -> RoomShell:
    """Its outer doors and windows are also marked on `tops`."""
    room, name = scene.rooms[index], f"room {index + 1}"
    openings = [pair for pair in openings_of(scene, index) if pair[0].type != "passage" and walls]
    mesh, holes = MeshBuilder(), {wall: list[Panel]() for wall in walls}
    recesses: list[tuple[Placed, Wall]] = []
    for opening, behind in openings:
        wall, outline = _in_wall(opening, walls)
        if opening.type == "door" and behind is None:
            mesh.add_panels(wall, shut_door(outline, decor.door))
        else:
            holes[wall].append(outline)
            mesh.add_panels(wall, casing(outline, wall, scene.height))
        if opening.type == "door" and behind is not None:
            add_lining(mesh, wall, outline, room.wall_inset)
        elif opening.type == "window":
            depth = window_depth if behind is None else 0.0
            mesh.add_panels(wall, window(outline, depth))
            if depth:
                add_lining(recess := MeshBuilder(), wall, outline, depth)
                recesses.append((recess.placed(f"{name} window recess {len(recesses) + 1}"), wall))
        if behind is None:
            mark = (
                _CUT_WINDOW if opening.type == "window" else Paint(decor.door.colour, Texture.GLOW)
            )
            corners = plan_of(opening, 0, room.wall_inset + WALL_THICKNESS)
            tops.add_quad([(x, scene.height + LAYER, z) for x, z in corners], mark)
    for wall in walls:
        for strip in _strips(wall.length, scene.height, decor):
            mesh.add_panels(wall, strip.around(holes[wall]))
    plan, floor, ceiling = triangulated(room.floor), MeshBuilder(), MeshBuilder()
    ceiling.add_level((corners[::-1] for corners in plan), scene.height, _CEILING)
    # A pattern turns with its mesh, so a floor to be turned is first built turned the other way.
    turned = ([(-z, x) for x, z in corners] for corners in plan)
    floor.add_level(turned if decor.floor_turned else plan, 0, decor.floor)
    parts = [
        floor.placed(f"{name} floor")._replace(yaw=90.0 * decor.floor_turned),
        ceiling.placed(f"{name} ceiling"),
        *([mesh.placed(f"{name} walls")] if walls else []),
    ]
    windows = [opening for opening, _ in openings if opening.type == "window"]
    return RoomShell(decor, walls, windows, parts, recesses)


def _in_wall(opening: Opening, walls: list[Wall]) -> tuple[Wall, Panel]:
    """The wall nearest to an opening, and the opening's outline on it."""
    wall = min(walls, key=lambda wall: wall.distance((opening.x, opening.z)))
    middle = wall.along((opening.x, opening.z))
    a, b = opening.size_x / 2, opening.size_y / 2
    if opening.type == "window":  # Its size takes in its casing.
        a, b = max(a - CASING, a / 2), max(b - CASING, b / 2)
    # A door's hole goes through the floor, so that no sliver of wall is left to step over.
    bottom = -_SKIRTING if opening.y - b < _SKIRTING and opening.type == "door" else opening.y - b
    return wall, Panel(middle - a, middle + a, bottom, opening.y + b, 0, TRIM)


def _strips(length: float, height: float, decor: Decor) -> Iterator[Panel]:
    def strip(bottom: float, top: float, layer: int, paint: Paint) -> Panel:
        reach = (layer + 1) * LAYER  # Far enough to meet its fellow round a jutting corner.
        return Panel(-reach, length + reach, bottom, min(top, height), layer, paint)

    yield strip(-LAYER, height, 0, decor.wall)
    if band := decor.band:
        yield strip(band.bottom, band.top, 1, band.paint)
        yield strip(band.top, band.top + 0.025, 1, TRIM)
    yield strip(0, _SKIRTING, 2, TRIM)
    yield strip(0, 0.008, 3, TRIM_SHADOW)
    yield strip(_SKIRTING, _SKIRTING + 0.006, 2, TRIM_SHADOW)
    yield strip(height - _CORNICE, height, 2, TRIM)
