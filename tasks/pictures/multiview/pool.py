"""A room's frames, from which each question takes some."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from roomspace.core.seeding import one_of, shuffled
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.frames import edit_of
from roomspace.tasks.pictures.boxes import Floats
from roomspace.tasks.pictures.evidence import shortest_chain
from roomspace.tasks.pictures.frame_view import nameable
from roomspace.tasks.pictures.multiview.options import MultiviewLevel
from roomspace.tasks.pictures.multiview.query import Annotation, Query
from roomspace.tasks.pictures.multiview.setting import set_up
from roomspace.tasks.pictures.multiview.views import View, links_of
from roomspace.tasks.pictures.visibility import is_bent
from roomspace.tasks.sample import Sample

T = TypeVar("T")


class FramePool:
    """Frames go by their index in `views`."""

    def __init__(
        self, sample: Sample, level: MultiviewLevel, size: tuple[int, int], rng: np.random.Generator
    ) -> None:
        self.sample, self.level, self.rng = sample, level, rng
        cameras, self.props, self.look_alikes, self.spots = set_up(sample, level, size, rng)
        self.added = [*self.props, *self.look_alikes]
        self.scene = edit_of(self.added, ()).applied_to(sample.scene)
        self.views = [View(sample.frame(camera, changes=self.added)) for camera in cameras]
        self.links = links_of(self.views)
        self.size = min(level.frames, len(self.views))
        """How many frames a question shows."""
        self._derived: dict[object, object] = {}

    def derived(self, make: Callable[..., T], *arguments: Any) -> T:
        """`make(pool, *arguments)`, worked out once for all kinds."""
        if (key := (make, *arguments)) not in self._derived:
            self._derived[key] = make(self, *arguments)
        return cast(T, self._derived[key])

    def shuffled(self, things: Iterable[T]) -> list[T]:
        return shuffled(things, self.rng)

    @property
    def frames(self) -> range:
        return range(len(self.views))

    @cached_property
    def _nameable(self) -> set[int]:
        return {thing.id for thing in nameable(self.scene.objects)}

    def shown(self, frame: int) -> list[SceneObject]:
        """What can be marked there."""
        return self.derived(_with_foot_in_view, frame)

    def named(self, frame: int) -> list[SceneObject]:
        """What can be named on the strength of that frame."""
        known = self.views[frame].recognised & self._nameable
        return [thing for thing in self.shown(frame) if thing.id in known]

    def showing(self, thing: SceneObject) -> set[int]:
        """The frames that have any pixel of it."""
        return {frame for frame, view in enumerate(self.views) if thing.id in view.showing}

    def bare_floor(self, frame: int) -> Floats:
        """Points of the floor that are well clear of everything, and in plain view there."""
        return self.derived(_bare_floor, frame)

    def linked(
        self,
        needed: Sequence[int],
        without: Collection[int] = (),
        sizes: tuple[int, int] | None = None,
    ) -> list[int] | None:
        """The needed frames, those that link them, and more that link to those.

        `sizes` are how many to aim for and the most to allow, if fewer than a question's `size`.
        """
        aim, most = (min(size, self.size) for size in sizes or (self.size, self.size))
        allowed, chosen = set(self.frames).difference(without), [needed[0]]
        for goal in needed[1:]:
            if (chain := shortest_chain(chosen, [goal], self.links, without)) is None:
                return None
            chosen += chain[1:]
        near = allowed.intersection(set().union(*(self.links[frame] for frame in chosen)))
        while len(chosen) < aim and (new := sorted(near.difference(chosen))):
            chosen.append(one_of(new, self.rng))
            near |= allowed & self.links[chosen[-1]]
        return chosen if len(chosen) <= most else None

    def query(
        self,
        frames: Sequence[int],
        objects: Sequence[SceneObject] = (),
        marks: Sequence[Annotation] = (),
        *,
        first: int | None = None,
        last: int | None = None,
    ) -> Query:
        """With the frames in random order, but for those two. Here, marks go by frame."""
        order = sorted(self.shuffled(frames), key=lambda f: (f != first, f == last))
        moved = [mark._replace(picture=order.index(mark.picture)) for mark in marks]
        return Query([self.views[frame] for frame in order], objects, moved)


def _with_foot_in_view(pool: FramePool, frame: int) -> list[SceneObject]:
    """It is where a thing meets the floor that tells how far away it is."""
    view = pool.views[frame]
    things = [thing for n, thing in view.things.items() if n in view.shown and not is_bent(thing)]
    feet = view.ids_at(np.array([(t.x, t.size_y / 10, t.z) for t in things]).reshape(-1, 3))
    pairs = zip(things, feet.tolist(), strict=True)
    return [thing for thing, at in pairs if thing.placement != "floor" or at in (0, thing.id)]


def _bare_floor(pool: FramePool, frame: int) -> Floats:
    points = pool.spots.points[pool.spots.clearances > 0.2]
    return points[pool.views[frame].shows_bare_floor(points)]
