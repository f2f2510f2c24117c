"""What a model is asked to build."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from roomspace.core.seeding import generator, one_of
from roomspace.render.geometry.models.parts import Parts
from roomspace.scenes.catalogue import Asset

T = TypeVar("T")


class Design:
    """An asset's box, and choices of style that depend on its id alone."""

    def __init__(self, asset: Asset, hung: bool = False) -> None:
        self.asset, self.hung = asset, hung
        self.size = asset.size_x, asset.size_y, asset.size_z
        self._rng = generator("model", asset.asset_id)

    def pick(self, options: Sequence[T]) -> T:
        return one_of(options, self._rng)

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._rng.random()

    def chance(self, odds: float) -> bool:
        return self._rng.random() < odds


# Models stand on y = 0, centred in x and z, and face +z. They are stretched to the asset's box
# afterwards, so only furniture that carries things has to be built at its true size.
Model = Callable[[Design], Parts]
