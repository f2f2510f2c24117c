"""The programs that draw. To add one, write its module and list it here."""

import importlib
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, cast

from roomspace.core.registry import Registry

if TYPE_CHECKING:
    import numpy as np

    from roomspace.render.picture import Stage
    from roomspace.scenes.scene import Scene


class Backend(Protocol):
    """What a renderer's module defines."""

    def stage(self, scene: "Scene", rng: "np.random.Generator") -> "Stage": ...

    def warm_up(self) -> None:
        """Do slow work that every room needs, and raise `BadInput` if nothing can be drawn."""


@dataclass(frozen=True, slots=True)
class Renderer:
    module: str  # Imported on first use, since numba and AI2-THOR are slow to load.
    sees_through_walls: bool  # From behind, so that a camera may stand outside the room.

    @property
    def backend(self) -> Backend:
        return cast(Backend, importlib.import_module(self.module))


RENDERERS = Registry(
    "renderer",
    [
        ("cpu", Renderer(f"{__name__}.cpu.stage", sees_through_walls=True)),
        ("thor", Renderer(f"{__name__}.thor", sees_through_walls=False)),
    ],
)
