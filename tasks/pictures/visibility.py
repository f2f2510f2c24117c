"""What one picture shows of a scene, from its mask and its camera."""

from functools import cached_property
from operator import truediv

import shapely
from shapely.geometry.base import BaseGeometry

from roomspace.render.picture import Picture
from roomspace.scenes.footprints import corners, floor_outline, footprint, to_room
from roomspace.scenes.names import noun
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.scenes.surfaces import counter_runs
from roomspace.tasks.pictures.patches import patches_of
from roomspace.tasks.pictures.recognition import (
    BARE_TOPS,
    IRREGULAR,
    KNOWN_BY_FRONT,
    SEAT_OF,
    is_recognisable,
    mistaken_for,
    shows_telling_side,
)
from roomspace.tasks.pictures.viewpoint import Viewpoint, is_overhead

MIN_PIXELS = 150

_MIN_EXTENT = 0.55  # Of the width and the height that the object's whole box would take.
_MIN_FILL = 0.15  # Of that rectangle's area.
_MAX_CUT = 0.25  # Of the height of something known by its front, below the picture's lower edge.
_BESIDE = 0.7


def is_bent(thing: SceneObject) -> bool:
    """An L- or C-shaped counter, whose centre is over bare floor."""
    return thing.category == "CounterTop" and len(counter_runs(thing)) > 1


class VisibleScene:
    """A scene as one picture shows it.

    `showing` holds the objects that have any pixel. `named` holds those that a reader can pick
    out by a bare noun, under that noun.
    """

    def __init__(self, scene: Scene, picture: Picture) -> None:
        self.scene, self._camera, self._matrix = scene, picture.camera, picture.camera.tolist()
        self.overhead = is_overhead(picture.camera)
        self.patches = patches_of(picture.mask)
        self.rows, self.columns = picture.mask.shape
        self.showing = [thing for thing in scene.objects if thing.id in self.patches]
        self._shapes: dict[int, BaseGeometry] = {}
        self.named = {noun(t.category): t for t in self.showing if self._can_be_named(t)}

    @cached_property
    def viewpoint(self) -> Viewpoint:
        """The camera's, in a picture that is not from overhead."""
        return Viewpoint.of_camera(self._camera)

    @cached_property
    def floor(self) -> shapely.Polygon:
        return floor_outline(self.scene)

    def shows(self, thing: SceneObject) -> bool:
        return thing.id in self.patches and self.patches[thing.id].pixels >= MIN_PIXELS

    def can_be_made_out(self, thing: SceneObject) -> bool:
        """Large enough, mostly in view, and not turned so that it is a bare box."""
        if not self.shows(thing):
            return False
        if not self.overhead and self._hides_its_front(thing):
            return False
        columns, rows = self.box_in_picture(thing)
        if not columns:
            return False
        width, height = max(columns) - min(columns), max(rows) - min(rows)
        patch, slack = self.patches[thing.id], 0.5 if thing.category in IRREGULAR else 1.0
        return bool(
            patch.right - patch.left >= _MIN_EXTENT * width * slack
            and patch.bottom - patch.top >= _MIN_EXTENT * height
            and patch.pixels >= _MIN_FILL * width * height * slack
        )

    def box_in_picture(self, thing: SceneObject) -> tuple[list[float], list[float]]:
        """The columns and the rows of its box's corners. Empty if any is behind the camera."""
        levels = thing.y - thing.size_y / 2, thing.y + thing.size_y / 2
        box = [(x, y, z) for x, z in corners(thing) for y in levels]
        columns, rows, factors = (
            [a * x + b * y + c * z + d for x, y, z in box] for a, b, c, d in self._matrix
        )
        if min(factors) <= 0:
            return [], []
        return list(map(truediv, columns, factors)), list(map(truediv, rows, factors))

    def shape(self, thing: SceneObject) -> BaseGeometry:
        """The floor that it covers."""
        if not self._shapes and self.overhead:  # Most will be wanted, and one call is quickest.
            plain = [t for t in self.scene.objects if t.placement == "floor" and not is_bent(t)]
            boxes = shapely.polygons([corners(t) for t in plain]) if plain else ()
            self._shapes.update(zip((t.id for t in plain), boxes, strict=True))
        if thing.id not in self._shapes:
            self._shapes[thing.id] = _counter_shape(thing) if is_bent(thing) else footprint(thing)
        return self._shapes[thing.id]

    def _can_be_named(self, thing: SceneObject) -> bool:
        alike = mistaken_for(thing.category, self.overhead)
        return (
            is_recognisable(thing.category, self.overhead)
            and (thing.placement == "floor" or not self.overhead)
            and not any(other.category in alike and other is not thing for other in self.showing)
            and self.can_be_made_out(thing)
            and not (self.overhead and self._is_one_bare_top_of_several(thing))
        )

    def _is_one_bare_top_of_several(self, thing: SceneObject) -> bool:
        if (
            thing.category not in BARE_TOPS
            or sum(t.category in BARE_TOPS for t in self.showing) == 1
        ):
            return False
        seats = (seat for seat in self.showing if seat.category == SEAT_OF[thing.category])
        return all(self.shape(seat).distance(self.shape(thing)) > _BESIDE for seat in seats)

    def _hides_its_front(self, thing: SceneObject) -> bool:
        """Whether the side that it is known by is turned away, or below the frame."""
        if not shows_telling_side(thing, self.viewpoint.place):
            return True
        if thing.category not in KNOWN_BY_FRONT:
            return False
        x, z = to_room(thing, 0, thing.size_z / 2)
        y = thing.y + (_MAX_CUT - 0.5) * thing.size_y
        _, row, factor = (a * x + b * y + c * z + d for a, b, c, d in self._matrix)
        return bool(row > self.rows * factor)


def _counter_shape(counter: SceneObject) -> BaseGeometry:
    runs = (
        [to_room(counter, x, z) for x in (run.min_x, run.max_x) for z in (run.min_z, run.max_z)]
        for run in counter_runs(counter)
    )
    return shapely.union_all([shapely.MultiPoint(run).convex_hull for run in runs], grid_size=1e-6)
