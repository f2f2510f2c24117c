"""Free spots of the floor, and how cameras see a thing that stands on one."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.render.cameras.camera import Camera
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.pictures.boxes import Floats
from roomspace.tasks.pictures.frame_view import RECOGNISED_SHARE, FrameView

_SPOTS = 700
_GAP = 0.08  # Metres round each added object.
_SHADE, _SHADE_PER_METRE = 0.12, 0.45  # About how far its shade reaches, by its height.
_FILL = 0.4  # About the share of its box's front that a prop covers.


class Spots(NamedTuple):
    """Points of the floor in random order, and how far each is from the nearest thing or wall."""

    points: Floats
    clearances: Floats

    @classmethod
    def of(cls, scene: Scene, rng: np.random.Generator) -> "Spots":
        points = (rng.random((_SPOTS, 2)) * (scene.width, scene.depth)).round(2)
        return cls(points, FreeFloor(scene).clearance(points))

    def around(self, things: Sequence[SceneObject]) -> "Spots":
        """With these things there too."""
        return self.without([(thing.x, thing.z, radius_of(thing)) for thing in things])

    def without(self, circles: Sequence[tuple[float, float, float]]) -> "Spots":
        x, z, radii = np.reshape(circles, (-1, 3)).T[..., None]
        gaps = np.sqrt((self.points[:, 0] - x) ** 2 + (self.points[:, 1] - z) ** 2) - radii
        return Spots(self.points, np.vstack([self.clearances, gaps]).min(axis=0))

    def with_room_for(self, thing: SceneObject) -> Floats:
        return self.points[self.clearances >= radius_of(thing) + _GAP]


def radius_of(thing: SceneObject) -> float:
    """Of the circle round its footprint."""
    return math.hypot(thing.size_x, thing.size_z) / 2


def scattered(
    things: Sequence[SceneObject], spots: Spots, rng: np.random.Generator
) -> Iterator[SceneObject]:
    """Those that fit, each at a random spot and turned at random."""
    for thing in things:
        if len(free := spots.with_room_for(thing)):
            yield (placed := _at(thing, free[0], rng))
            spots = spots.around([placed])


def placed_for(
    views: Sequence[FrameView],
    things: Sequence[SceneObject],
    spots: Spots,
    rng: np.random.Generator,
    *,
    in_few: bool,
) -> Iterator[SceneObject]:
    """Those that fit, each where two views have it and it hides little.

    `in_few` keeps each away from the other views, and from those that have an earlier one.
    """
    if not views or not things:
        return
    typical = sorted(things, key=lambda thing: thing.size_y)[len(things) // 2]
    spots = Spots(*(part[spots.clearances > _GAP] for part in spots))
    seen, hiding = np.array([_would_show(view, spots.points, typical) for view in views]).swapaxes(
        0, 1
    )
    near = np.array([beyond(view.camera, spots.points, typical) < 0 for view in views])
    ratings = (
        20.0 * seen.any(axis=0) + 3 * np.minimum(seen.sum(axis=0), 2) - 0.7 * hiding.sum(axis=0)
    )
    ratings += rng.random(len(ratings)) + (-near.sum(axis=0) if in_few else seen.sum(axis=0))
    for thing in things:
        if (fits := spots.clearances >= radius_of(thing) + _GAP).any():
            best = np.where(fits, ratings, -np.inf).argmax()
            yield (placed := _at(thing, spots.points[best], rng))
            spots = spots.around([placed])
            ratings -= in_few * 1.5 * near[seen[:, best]].sum(axis=0)


def beyond(camera: Camera, places: Floats, thing: SceneObject) -> Floats:
    """By about how many metres the thing and its shade would miss the picture, at each place."""
    outwards = _outwards(camera)
    level = np.hypot(outwards[:, 0], outwards[:, 2])
    foot = places @ outwards[:, ::2].T - outwards @ camera.eye - level * radius_of(thing)
    shade = foot - level * (_SHADE + _SHADE_PER_METRE * thing.size_y)
    margins: Floats = np.minimum(shade, foot + thing.size_y * outwards[:, 1]).max(axis=1)
    return margins


@lru_cache(maxsize=64)
def _outwards(camera: Camera) -> Floats:
    """The normals of the four planes that bound its view."""
    wide, tall = camera.spread, camera.spread * camera.rows / camera.columns
    sides = np.array([(1, 0, -wide), (-1, 0, -wide), (0, 1, -tall), (0, -1, -tall)])
    normals: Floats = (sides / np.hypot(1, sides[:, 2:])) @ camera.axes
    return normals


def _would_show(
    view: FrameView, places: Floats, thing: SceneObject
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """At each place, whether it would be recognised, and whether it would hide what is shown."""
    points = np.empty((3, len(places), 3))
    points[..., ::2], points[..., 1] = places, np.array([[0], [0.5], [1]]) * thing.size_y
    ids, camera = view.ids_at(points), view.camera
    squared = ((points[1] - camera.eye) ** 2).sum(axis=1)
    area = _FILL * thing.size_x * thing.size_y * (camera.columns / 2 / camera.spread) ** 2
    is_large = area > RECOGNISED_SHARE * view.mask.size * squared
    is_covered = np.asarray(np.isin(ids[1:], list(view.shown)).any(axis=0))
    return (ids[0] == 0) & (ids[2] >= 0) & is_large, is_covered


def _at(thing: SceneObject, place: Floats, rng: np.random.Generator) -> SceneObject:
    return replace(thing, x=float(place[0]), z=float(place[1]), yaw=float(rng.integers(360)))
