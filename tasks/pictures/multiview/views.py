"""Frames as the questions read them, and the landmarks that link one to another."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, permutations

import numpy as np
import shapely
from numpy.typing import NDArray

from roomspace.scenes.scene import Point, Scene, SceneObject
from roomspace.tasks.frames import Frame
from roomspace.tasks.pictures.boxes import Floats, apart
from roomspace.tasks.pictures.frame_view import FrameView
from roomspace.tasks.pictures.multiview.spots import radius_of
from roomspace.tasks.pictures.overlays import under_label

_LANDMARKS_APART = 0.5  # Metres. A laptop on a desk adds nothing to the desk.
_MOST_COVERED = 0.1  # Of a label.
_CROSS = np.array([(0, 0, 0), (1, 0, 0), (-1, 0, 0), (0, 0, 1), (0, 0, -1)])


class View(FrameView):
    def __init__(self, frame: Frame) -> None:
        super().__init__(frame.scene, frame.camera, frame.mask)
        self.frame, self.landmarks = frame, landmarks_of(self)

    def has_whole(self, thing: SceneObject) -> bool:
        """Whether it is shown and no edge of the picture cuts it, so that its size is plain."""
        if thing.id not in self.shown:
            return False
        _, left, right, top, bottom = self.patches[thing.id]
        return min(left, top, self.camera.columns - right, self.camera.rows - bottom) > 0

    def can_label(self, things: Sequence[SceneObject]) -> bool:
        """Whether no label would lie on another of them, and so seem to be that one's."""
        return not any(
            (under_label(self.mask, self.patches[a.id], a.id) == b.id).mean() > _MOST_COVERED
            for a, b in permutations(things, 2)
        )

    def has_foot_clear(self, thing: SceneObject) -> bool:
        """Whether nothing stands before the floor that it covers."""
        ids = self.ids_at((thing.x, 0, thing.z) + _CROSS * radius_of(thing))
        return bool(np.isin(ids, (0, thing.id)).all())

    def shows_bare_floor(self, points: Floats, radius: float = 0.12) -> NDArray[np.bool_]:
        """For each (x, z), whether the floor round it is in view with nothing on or before it."""
        patches = np.insert(points, 1, 0, axis=1)[:, None] + _CROSS * radius
        bare: NDArray[np.bool_] = (self.ids_at(patches) == 0).all(axis=1)
        bare[bare] = self.is_before_walls(points[bare])
        return bare

    def is_before_walls(self, points: Floats) -> NDArray[np.bool_]:
        """A mask has 0 for the floor and for the walls alike."""
        floor, is_convex = _floor(self.scene.floor)
        if is_convex:
            return np.asarray(shapely.contains_xy(floor, points))
        eyes = np.broadcast_to(self.viewpoint.place, points.shape)
        return np.asarray(shapely.covers(floor, shapely.linestrings(np.stack([eyes, points], 1))))


@lru_cache(maxsize=4)
def _floor(corners: tuple[Point, ...]) -> tuple[shapely.Polygon, bool]:
    floor = shapely.Polygon(corners)
    return floor, floor.convex_hull.area - floor.area < 1e-6


def one_of_a_kind(scene: Scene) -> set[int]:
    counts = Counter(thing.category for thing in scene.objects)
    return {thing.id for thing in scene.objects if counts[thing.category] == 1}


def landmarks_of(view: FrameView) -> frozenset[SceneObject]:
    """Whole objects and not ids, so that one that has moved is another."""
    return frozenset(view.things[number] for number in view.shown & one_of_a_kind(view.scene))


@lru_cache(maxsize=1024)
def are_linked(first: frozenset[SceneObject], second: frozenset[SceneObject]) -> bool:
    """Two landmarks in common settle how two cameras stand to each other on the floor plan."""
    return any(apart(a, b) >= _LANDMARKS_APART for a, b in combinations(first & second, 2))


def links_of(views: Sequence[View]) -> list[set[int]]:
    links: list[set[int]] = [set() for _ in views]
    for a, b in combinations(range(len(views)), 2):
        if are_linked(views[a].landmarks, views[b].landmarks):
            links[a].add(b)
            links[b].add(a)
    return links


def overlap_of(views: Sequence[FrameView]) -> float:
    """Of the objects that either of two pictures shows, the share that both do, on average."""
    pairs = combinations((view.shown for view in views), 2)
    shares = [len(a & b) / max(len(a | b), 1) for a, b in pairs]
    return round(sum(shares) / max(len(shares), 1), 3)
