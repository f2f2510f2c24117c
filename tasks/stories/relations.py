"""The relations that hold in one room."""

from functools import cached_property

import numpy as np

from roomspace.calculi.calculus import ROOM, Calculus
from roomspace.calculi.geometry import SceneGeometry
from roomspace.calculi.grid import Integers
from roomspace.scenes.scene import Scene
from roomspace.tasks.stories.settings import NetworkSpec


class SceneRelations:
    """Things are numbered by their place in `scene.objects`, and the room comes last."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self._geometry = scene, SceneGeometry(scene)
        self.names = [*(thing.name for thing in scene.objects), ROOM]
        self.room = len(scene.objects)
        self._relations: dict[tuple[Calculus, int], Integers] = {}

    def subjects(self, spec: NetworkSpec) -> Integers:
        """What a story may speak of. A tile cannot tell a small thing from what it rests on, so
        those come onto a grid only where a chain of set length may need them."""
        return (
            self.furniture if spec.kind.domain.on_grid and not spec.hops else np.arange(self.room)
        )

    @cached_property
    def furniture(self) -> Integers:
        return np.array([thing.id - 1 for thing in self.scene.furniture], np.int64)

    @cached_property
    def earlier(self) -> Integers:
        """For "the second chair", the number of the first, and otherwise −1."""
        last: dict[str, int] = {}
        earlier = []
        for number, thing in enumerate(self.scene.objects):
            earlier.append(last.get(thing.category, -1))
            last[thing.category] = number
        return np.array(earlier, np.int64)

    def table(self, calculus: Calculus, side: int) -> Integers:
        """`[a, b]` is the index of what a is to b, or `UNSTATED`."""
        if (calculus, side) not in self._relations:
            self._relations[calculus, side] = calculus.read(self._geometry, side)
        return self._relations[calculus, side]
