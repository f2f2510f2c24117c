"""A scene's objects as the calculi see them. Each form is worked out once, when first needed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

from roomspace.calculi.grid import Integers
from roomspace.scenes.scene import Scene

UNSTATED = -1

T = TypeVar("T")


class SceneGeometry:
    """Things are numbered by their place in `scene.objects`, and the room comes last."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._forms: dict[tuple[object, ...], Any] = {}

    def form(self, make: Callable[..., T], *arguments: int) -> T:
        """`make(scene, *arguments)`, which calculi of one domain share."""
        key = make, *arguments
        if key not in self._forms:
            self._forms[key] = make(self.scene, *arguments)
        return cast(T, self._forms[key])

    def no_facts(self) -> Integers:
        """A table of facts, `[thing, thing]`, with nothing stated yet."""
        size = len(self.scene.objects) + 1
        return np.full((size, size), UNSTATED, np.int64)
