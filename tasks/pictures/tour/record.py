"""What the frames of a walk show, from their masks and cameras."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from roomspace.scenes.layout import room_at
from roomspace.scenes.scene import SceneObject
from roomspace.scenes.walking.compiled import Floats
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.frames import Frame
from roomspace.tasks.pictures.recognition import is_recognisable, mistaken_for
from roomspace.tasks.pictures.tour.walk.gaze import Pose
from roomspace.tasks.pictures.viewpoint import Viewpoint
from roomspace.tasks.pictures.visibility import VisibleScene, is_bent

_GLIMPSE = 8  # Pixels. Fewer are not noticed.
_LANDMARKS = 2  # Frames that are not neighbours are linked by so many objects that both show.


class Sighting(NamedTuple):
    """Ids. `glimpsed` holds all that a reader might notice, and `shown` what can be recognised."""

    frame: Frame
    glimpsed: frozenset[int]
    shown: frozenset[int]


def sighting_of(frame: Frame) -> Sighting:
    visible = VisibleScene(frame.scene, frame.picture)
    glimpsed = (id_ for id_, patch in visible.patches.items() if patch.pixels >= _GLIMPSE)
    large = (t for t in visible.showing if visible.patches[t.id].pixels >= 0.002 * frame.mask.size)
    return Sighting(
        frame, frozenset(glimpsed), frozenset(t.id for t in large if visible.can_be_made_out(t))
    )


class Tour:
    """Frames are known by their indices. `floor` is that of the house without its strays."""

    def __init__(self, floor: FreeFloor, sightings: Sequence[Sighting]) -> None:
        self.floor, self.sightings = floor, sightings
        self.frames = [sighting.frame for sighting in sightings]
        self.scene, self.last = self.frames[0].scene, len(sightings) - 1

    def part(self, start: int, length: int) -> "Tour":
        return Tour(self.floor, self.sightings[start : start + length])

    @cached_property
    def poses(self) -> list[Pose]:
        return [Pose(f.camera.eye[0], f.camera.eye[2], f.camera.yaw) for f in self.frames]

    @cached_property
    def places(self) -> Floats:
        return np.array(self.poses)[:, :2]

    @cached_property
    def rooms(self) -> list[int | None]:
        """The room that each frame is taken in."""
        return [room_at(self.scene, (pose.x, pose.z)) for pose in self.poses]

    def viewpoint(self, frame: int) -> Viewpoint:
        camera = self.frames[frame].camera
        return Viewpoint(*camera.eye, camera.yaw)

    def room_of(self, thing: SceneObject) -> int | None:
        return room_at(self.scene, (thing.x, thing.z))

    def showing(self, *things: SceneObject) -> list[int]:
        """The frames in which any of them can be recognised."""
        return [
            i for i, seen in enumerate(self.sightings) if any(t.id in seen.shown for t in things)
        ]

    def glimpsing(self, thing: SceneObject) -> list[int]:
        return [i for i, seen in enumerate(self.sightings) if thing.id in seen.glimpsed]

    def share_a_frame(self, a: SceneObject, b: SceneObject) -> bool:
        return any(a.id in seen.glimpsed and b.id in seen.glimpsed for seen in self.sightings)

    @cached_property
    def glimpsed(self) -> list[SceneObject]:
        ids = frozenset[int]().union(*(seen.glimpsed for seen in self.sightings))
        return [thing for thing in self.scene.objects if thing.id in ids]

    def passing_for(self, category: str) -> list[SceneObject]:
        """All that were glimpsed and might go by that name."""
        alike = mistaken_for(category, overhead=False)
        return [thing for thing in self.glimpsed if thing.category in alike]

    @cached_property
    def named(self) -> list[SceneObject]:
        """What a bare noun picks out: it can be recognised, and nothing like it is ever seen."""
        shown = frozenset[int]().union(*(seen.shown for seen in self.sightings))
        return [
            thing
            for thing in self.glimpsed
            if thing.id in shown
            and is_recognisable(thing.category, overhead=False)
            and not is_bent(thing)
            and len(self.passing_for(thing.category)) == 1
        ]

    @cached_property
    def strays(self) -> list[SceneObject]:
        """Those of `named` that were left for the tour."""
        left = {thing.id for thing in self.frames[0].edit.changes}
        return [thing for thing in self.named if thing.id in left]

    @cached_property
    def _links(self) -> list[set[int]]:
        frames = range(len(self.frames))
        shown = [seen.shown for seen in self.sightings]
        return [
            {b for b in frames if abs(a - b) == 1 or len(shown[a] & shown[b]) >= _LANDMARKS}
            for a in frames
        ]

    def evidence(self, needs: Sequence[Collection[int]]) -> list[int]:
        """Frames that are linked into one whole and include one of each need, with none to spare.

        Two frames are linked if they are neighbours, which overlap, or if they share landmarks.
        """
        chosen = set(self._chain(needs[0], needs[min(1, len(needs) - 1)]))
        for need in needs[2:]:
            chosen.update(self._chain(chosen, need))
        while (
            spare := next((f for f in sorted(chosen) if self._suffice(chosen - {f}, needs)), None)
        ) is not None:
            chosen.remove(spare)
        return sorted(chosen)

    def _suffice(self, frames: set[int], needs: Iterable[Collection[int]]) -> bool:
        if any(frames.isdisjoint(need) for need in needs):
            return False
        waiting, reached = set(frames), [min(frames)]
        for frame in reached:
            waiting.discard(frame)
            reached += (found := self._links[frame] & waiting)
            waiting -= found
        return not waiting

    def _chain(self, starts: Collection[int], ends: Collection[int]) -> list[int]:
        """The fewest linked frames from one of `starts` to one of `ends`."""
        chains, queue = {frame: [frame] for frame in starts}, sorted(starts)
        for frame in queue:
            if frame in ends:
                return chains[frame]
            found = sorted(self._links[frame] - chains.keys())
            chains |= {other: [*chains[frame], other] for other in found}
            queue += found
        raise ValueError("a need has no frame")
