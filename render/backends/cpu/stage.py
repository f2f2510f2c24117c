"""A scene made ready once, to be drawn from anywhere."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.core.errors import BadInput
from roomspace.core.seeding import generator
from roomspace.render.backends.cpu.drawing import draw_mask, draw_picture, viewer_of
from roomspace.render.backends.cpu.lighting import Lights, all_lights, light_up
from roomspace.render.backends.cpu.raster import FACE_MASK
from roomspace.render.backends.cpu.triangles import BACKGROUND, Triangles, join, triangles_of
from roomspace.render.cameras.camera import Camera
from roomspace.render.cameras.visibility import Visibility
from roomspace.render.geometry.placing import placed
from roomspace.render.geometry.shell import shell_of
from roomspace.render.picture import Mask, Picture
from roomspace.scenes.footprints import Wall, corners
from roomspace.scenes.layout import room_at
from roomspace.scenes.scene import Scene, SceneObject

_BARE_ROOM = Scene(0, "bedroom", 3, 3, 3, ((0, 0), (0, 3), (3, 3), (3, 0)), (), ())
_ANYWHERE = -1


class _Batch(NamedTuple):
    """Triangles that are drawn or passed over together."""

    triangles: Triangles
    within: int  # The room that they do not reach out of, or `_ANYWHERE`.


class _Building:
    """All that stays when objects change, and what has been worked out for each object."""

    def __init__(self, scene: Scene, rng: np.random.Generator) -> None:
        self.scene, self.shell, self.visibility = scene, shell_of(scene, rng), Visibility(scene)
        self.batches = [
            _Batch(BACKGROUND, _ANYWHERE),
            _Batch(triangles_of(self.shell.wall_tops), _ANYWHERE),
        ]
        self.recesses: dict[int, Wall] = {}  # By their places in `batches`.
        for index, room in enumerate(self.shell.rooms):
            self.batches += (_Batch(triangles_of(part, index), index) for part in room.parts)
            for part, wall in room.recesses:
                self.recesses[len(self.batches)] = wall
                self.batches.append(_Batch(triangles_of(part, index), index))
        self._objects: dict[SceneObject, _Batch] = {}

    def batch_of(self, thing: SceneObject) -> _Batch:
        if (batch := self._objects.get(thing)) is None:
            room = within = 0
            if len(self.scene.rooms) > 1:
                room = room_at(self.scene, (thing.x, thing.z)) or 0
                inside = all(room_at(self.scene, corner) == room for corner in corners(thing))
                within = room if inside else _ANYWHERE
            batch = self._objects[thing] = _Batch(triangles_of(placed(thing), room), within)
        return batch

    def light_of(self, room: int, things: tuple[SceneObject, ...]) -> Lights:
        # The lamp shines through walls, so what hangs on one would cast a shadow from nowhere.
        standing = [self.batch_of(t).triangles for t in things if t.placement != "wall"]
        hung = [self.batch_of(t).triangles for t in things if t.placement == "wall"]
        furniture = np.concatenate([part.corners for part in (BACKGROUND, *standing, *hung)])
        casters = furniture[: 1 + sum(len(part.corners) for part in standing)]
        shell, (east, north) = (
            self.shell.rooms[room],
            zip(*self.scene.rooms[room].floor, strict=True),
        )
        box = (min(east), 0.0, min(north)), (max(east), self.scene.height, max(north))
        return light_up(furniture, casters, box, shell.decor.lamp, shell.walls, shell.windows)


_RoomLights = dict[tuple[int, tuple[SceneObject, ...]], Lights]  # By a room and what it holds.


class RasterStage:
    def __init__(self, scene: Scene, building: _Building, known: _RoomLights | None = None) -> None:
        self._objects, self._building = scene.objects, building
        self._known_lights = {} if known is None else known
        self._is_first = known is None
        batches = building.batches + [building.batch_of(thing) for thing in scene.objects]
        ends = np.cumsum([0, *(len(batch.triangles.owners) for batch in batches)])
        if ends[-1] > FACE_MASK:
            raise BadInput(f"room {scene.scene_id}: more than the limit of {FACE_MASK} triangles")
        self.triangles = join([batch.triangles for batch in batches])
        self._ranges = np.column_stack([ends[:-1], ends[1:]])
        self._within = np.array([batch.within for batch in batches])
        self._most = max((thing.id for thing in scene.objects), default=0)

    @classmethod
    def of(cls, scene: Scene, rng: np.random.Generator) -> "RasterStage":
        """`rng` chooses each room's floor, walls and lamp."""
        return cls(scene, _Building(scene, rng))

    def restage(self, scene: Scene) -> "RasterStage":
        return RasterStage(scene, self._building, self._known_lights)

    def draw(self, camera: Camera, *, depth: bool = False) -> Picture:
        spans = self._spans(camera)
        return draw_picture(self.triangles, spans, self.lights, camera, self._most, depth=depth)

    def draw_mask(self, camera: Camera, *, only: Collection[int] | None = None) -> Mask:
        if only is None:
            return draw_mask(self.triangles, self._spans(camera), camera, self._most)
        first = len(self._building.batches)
        chosen = [first + place for place, thing in enumerate(self._objects) if thing.id in only]
        whole = 0, 0, camera.columns, camera.rows
        spans = np.array([(*self._ranges[batch], *whole) for batch in chosen], np.int64)
        return draw_mask(self.triangles, spans.reshape(-1, 6), camera, self._most)

    @cached_property
    def lights(self) -> Lights:
        """Worked out at the first picture, since a mask needs none."""
        held: list[list[SceneObject]] = [[] for _ in self._building.shell.rooms]
        for thing in self._objects:
            held[self._building.batch_of(thing).triangles.rooms[0]].append(thing)
        keys = list(enumerate(map(tuple, held)))
        lights = [self._known_lights.get(key) or self._building.light_of(*key) for key in keys]
        if self._is_first:  # Keeping those of every restaging would have no bound.
            self._known_lights.update(zip(keys, lights, strict=True))
        return all_lights(lights)

    def _spans(self, camera: Camera) -> NDArray[np.int64]:
        """For each batch, its triangles and the rectangle in which they may show."""
        by_room = self._building.visibility.rectangles(camera)
        rectangles = np.array([*by_room, (0, 0, camera.columns, camera.rows)])[self._within]
        x, _, z = viewer_of(camera)
        for batch, ((x0, z0), (x1, z1)) in self._building.recesses.items():
            if (x - x0) * (z1 - z0) < (z - z0) * (x1 - x0):  # The camera is behind the wall.
                rectangles[batch] = 0
        return np.concatenate([self._ranges, rectangles], axis=1)


stage = RasterStage.of


def warm_up() -> None:
    stage(_BARE_ROOM, generator()).draw(Camera((1, 1, 1), 0, 0, 8, 8))
