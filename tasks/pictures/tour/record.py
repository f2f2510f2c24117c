"""What the frames of a walk show, from their masks and cameras."""

from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import compress, count
from typing import NamedTuple

import numpy as np

from roomspace.render.picture import Mask
from roomspace.scenes.layout import room_at
from roomspace.scenes.scene import SceneObject
from roomspace.scenes.walking.compiled import Floats
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.frames import Frame
from roomspace.tasks.pictures.evidence import linked_evidence, shortest_chain
from roomspace.tasks.pictures.frame_view import FrameView, going_by, nameable
from roomspace.tasks.pictures.patches import Patch, patches_of
from roomspace.tasks.pictures.tour.walk.gaze import Pose
from roomspace.tasks.pictures.viewpoint import Viewpoint
from roomspace.tasks.pictures.visibility import is_bent

_GLIMPSE = 8  # Pixels. Fewer are not noticed.
_IN_COMMON = 2  # Frames that are not neighbours are linked by so many objects that both show.


class Sighting(NamedTuple):
    """What one frame shows, as sets of ids."""

    frame: Frame
    glimpsed: frozenset[int]
    """All that a reader might notice."""
    shown: frozenset[int]
    """Those that show well enough to link two frames."""
    recognised: frozenset[int]
    """Those that can be told for what they are."""
    passing: frozenset[int] = frozenset()
    """In a video, all that is glimpsed on the way to the next frame."""


def sighting_of(frame: Frame) -> Sighting:
    view = FrameView.of(frame)
    # Nothing else looks like a prop, from any side, so fewer pixels will do.
    props = view.shown.intersection(thing.id for thing in frame.edit.changes)
    return Sighting(frame, _large_enough(view.patches), view.shown, view.recognised | props)


def glimpsed_in(mask: Mask) -> frozenset[int]:
    return _large_enough(patches_of(mask))


def _large_enough(patches: dict[int, Patch]) -> frozenset[int]:
    return frozenset(number for number, patch in patches.items() if patch.pixels >= _GLIMPSE)


class Tour:
    """Frames are known by their indices. `floor` is that of the house without its props."""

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

    def recognising(self, *things: SceneObject) -> list[int]:
        """The frames in which any of them can be recognised."""
        return [
            i
            for i, seen in enumerate(self.sightings)
            if any(t.id in seen.recognised for t in things)
        ]

    def glimpsing(self, thing: SceneObject) -> list[int]:
        found = (thing.id in s.glimpsed or thing.id in s.passing for s in self.sightings)
        return list(compress(count(), found))

    def share_a_frame(self, a: SceneObject, b: SceneObject) -> bool:
        return any(a.id in seen.glimpsed and b.id in seen.glimpsed for seen in self.sightings)

    @cached_property
    def glimpsed(self) -> list[SceneObject]:
        ids = frozenset[int]().union(*(seen.glimpsed | seen.passing for seen in self.sightings))
        return [thing for thing in self.scene.objects if thing.id in ids]

    def passing_for(self, category: str) -> list[SceneObject]:
        """All that were glimpsed and might go by that name."""
        return [thing for thing in self.glimpsed if thing.category in going_by(category)]

    @cached_property
    def named(self) -> list[SceneObject]:
        """What a bare noun picks out: it can be recognised, and nothing like it is ever seen."""
        known = frozenset[int]().union(*(seen.recognised for seen in self.sightings))
        return [t for t in nameable(self.glimpsed) if t.id in known and not is_bent(t)]

    @cached_property
    def props(self) -> list[SceneObject]:
        """Those of `named` that were left for the tour."""
        left = {thing.id for thing in self.frames[0].edit.changes}
        return [thing for thing in self.named if thing.id in left]

    @cached_property
    def _links(self) -> list[set[int]]:
        frames = range(len(self.frames))
        shown = [seen.shown for seen in self.sightings]
        return [
            {b for b in frames if abs(a - b) == 1 or len(shown[a] & shown[b]) >= _IN_COMMON}
            for a in frames
        ]

    def evidence(self, needs: Sequence[Collection[int]]) -> list[int]:
        """Frames that are linked into one whole and include one of each need, with none to spare.

        Two frames are linked if they are neighbours, which overlap, or if they share two objects.
        """
        chosen: set[int] = set()
        for need in needs[1:] or needs:
            chosen.update(shortest_chain(sorted(chosen or needs[0]), need, self._links) or ())
        evidence = linked_evidence(sorted(chosen), needs, self._links)
        assert evidence, "a need has no frame"
        return evidence
