"""The relations that hold in one room."""

from functools import cached_property

import numpy as np

from roomspace.calculi.calculus import ROOM, Calculus
from roomspace.calculi.geometry import SceneGeometry
from roomspace.calculi.grid import Integers
from roomspace.scenes.scene import Scene
from roomspace.tasks.stories.kinds import StoryKind


class SceneRelations:
    """Things are numbered by their place in `scene.objects`, and the room comes last."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self._geometry = scene, SceneGeometry(scene)
        self.names = [*(thing.name for thing in scene.objects), ROOM]
        self.room = len(scene.objects)
        self._relations: dict[tuple[Calculus, int], Integers] = {}

    def subjects(self, kind: StoryKind) -> Integers:
        """What a kind speaks of. A tile cannot tell a small thing from what it rests on."""
        return self.furniture if kind.domain.on_grid else np.arange(self.room)

    @cached_property
    def furniture(self) -> Integers:
        return np.array([thing.id - 1 for thing in self.scene.furniture], np.int64)

    @cached_property
    def centres(self) -> np.ndarray:
        return np.array([(thing.x, thing.z) for thing in self.scene.objects])

    def table(self, calculus: Calculus, side: int) -> Integers:
        """`[a, b]` is the index of what a is to b, or `UNSTATED`."""
        if (calculus, side) not in self._relations:
            self._relations[calculus, side] = calculus.read(self._geometry, side)
        return self._relations[calculus, side]
