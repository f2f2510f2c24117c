"""What a model is asked to build."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from roomspace.core.seeding import generator
from roomspace.render.models.parts import Parts, Vector

T = TypeVar("T")


class Asset:
    """A box to fill, and choices of style that depend on the asset's id alone."""

    def __init__(self, category: str, asset_id: str, size: Vector) -> None:
        self.category = category
        self.id = asset_id
        self.size = size
        self._rng = generator("model", asset_id)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self._rng.random() * len(options))]

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._rng.random()

    def chance(self, odds: float) -> bool:
        return self._rng.random() < odds


# Models stand on y = 0, centred in x and z, and face +z. They work in metres, and are stretched
# to the asset's box afterwards, so a small thing may simply be built at its usual size.
Model = Callable[[Asset], Parts]
