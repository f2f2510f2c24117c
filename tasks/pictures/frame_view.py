"""What a free camera's picture shows well enough to be asked about, from its mask alone.

`verify` applies these rules to stored rows, so making one stricter faults older datasets.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from roomspace.render.cameras.camera import Camera
from roomspace.render.picture import Mask
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.tasks.frames import Frame
from roomspace.tasks.pictures.boxes import CORNERS, Boxes, Floats, projected
from roomspace.tasks.pictures.patches import patches_of
from roomspace.tasks.pictures.recognition import (
    IRREGULAR,
    can_be_told_from,
    is_recognisable,
    mistaken_for,
)
from roomspace.tasks.pictures.viewpoint import Viewpoint
from roomspace.tasks.pictures.visibility import MIN_PIXELS

SHOWN_SHARE, RECOGNISED_SHARE = 0.002, 0.004
"""Of the picture's pixels."""

_MOST_HIDDEN = 0.3  # Of the probes: those behind other objects, or beyond the picture's edge.
_MIN_EXTENT = 0.55  # Of the width and the height that its whole box would take.
# Where objects may have any size and stand anywhere, these are not told apart by either.
_NEAR_NAMES = {"Box": ["TissueBox"], "DeskLamp": ["FloorLamp"], "Kettle": ["WateringCan"]}
_PROBES = np.array(list(product((-2 / 3, 0, 2 / 3), repeat=3)))  # Spread through a box.


class FrameView:
    """Sets of ids, each within the one before.

    `showing` have any pixel. `shown` have enough pixels, and enough of the whole thing, to be
    counted, marked or used as landmarks. `recognised` are larger still, and turn a side to the
    camera by which they can be told. Name only those that are also `nameable`.
    """

    def __init__(self, scene: Scene, camera: Camera, mask: Mask) -> None:
        self.scene, self.camera, self.mask = scene, camera, mask
        self.viewpoint = Viewpoint(*camera.eye, camera.yaw)
        self.patches = patches_of(mask)
        self.things = {thing.id: thing for thing in scene.objects if thing.id in self.patches}
        self.showing = frozenset(self.things)
        self.shown = frozenset(self._shown())
        self.recognised = frozenset(
            number
            for number in self.shown
            if self.patches[number].pixels >= max(RECOGNISED_SHARE * mask.size, 2 * MIN_PIXELS)
            and can_be_told_from(self.things[number], self.viewpoint.place)
        )

    @classmethod
    def of(cls, frame: Frame) -> "FrameView":
        return cls(frame.scene, frame.camera, frame.mask)

    def ids_at(self, points: Floats) -> NDArray[np.intp]:
        """What the picture has where each (x, y, z) falls in it: an id, 0, or -1 outside it."""
        pixels = projected(self.camera, points)
        inside = ((pixels >= 0) & (pixels < self.mask.shape[::-1])).all(axis=-1)
        found = np.full(inside.shape, -1)
        columns, rows = pixels[inside].astype(int).T
        found[inside] = self.mask[rows, columns]
        return found

    def _shown(self) -> list[int]:
        things = list(self.things.values())
        if not things:
            return []
        boxes, least = Boxes(things), max(SHOWN_SHARE * self.mask.size, MIN_PIXELS)
        # A wall leaves no id in the mask, but it does narrow what it cuts off.
        spans = np.ptp(projected(self.camera, boxes.points(CORNERS)), axis=1)
        return [
            thing.id
            for thing, (width, height), hidden in zip(
                things, spans.tolist(), self._hidden_shares(things, boxes).tolist(), strict=True
            )
            if (patch := self.patches[thing.id]).pixels >= least
            and hidden <= _MOST_HIDDEN
            and patch.bottom - patch.top >= _MIN_EXTENT * height
            and patch.right - patch.left
            >= _MIN_EXTENT * width * (0.5 if thing.category in IRREGULAR else 1)
        ]

    def _hidden_shares(self, things: Sequence[SceneObject], boxes: Boxes) -> Floats:
        probes, ids = boxes.points(_PROBES), np.array([thing.id for thing in things])
        found = self.ids_at(probes)
        index_of = np.full(ids.max() + 1, -1)
        index_of[ids] = range(len(ids))
        own, probe = np.nonzero((found > 0) & (found != ids[:, None]))
        eye, targets = np.array(self.camera.eye), probes[own, probe]
        others = index_of[found[own, probe].clip(max=ids.max())]
        hidden = found < 0
        hidden[own, probe] = boxes.entries(others, eye, targets) < boxes.entries(own, eye, targets)
        shares: Floats = hidden.mean(axis=1)
        return shares


@cache
def going_by(category: str) -> frozenset[str]:
    """The categories that its noun might be taken to mean, itself included."""
    return mistaken_for(category, False).union(_NEAR_NAMES.get(category, ()))


def nameable(things: Sequence[SceneObject]) -> list[SceneObject]:
    """Those that a bare noun picks out: none of the others could be taken for one."""
    counts = Counter(thing.category for thing in things)
    return [
        thing
        for thing in things
        if counts[thing.category] == 1
        and is_recognisable(thing.category, False)
        and len(counts.keys() & going_by(thing.category)) == 1
    ]
