"""Which of ProcTHOR's assets the sampler uses: those of a size that their name suggests."""

import math
from functools import cache
from random import Random

from roomspace.scenes.catalogue import Asset, assets_of

Span = tuple[float, float]
ANY: Span = (0.0, math.inf)

# Width, height and depth. Outside these, a side table passes for a desk or a sink has no stand.
_USUAL_SIZES: dict[str, tuple[Span, Span, Span]] = {
    "ArmChair": ((0.7, 1.2), (0.7, 1.15), ANY),
    "Bed": ((1.0, 2.1), (0.8, 1.4), (1.8, 2.5)),
    "Chair": (ANY, (0.78, 1.1), (0.4, 0.65)),
    "CoffeeTable": ((0.85, 1.5), (0.3, 0.5), (0.4, 0.8)),
    "Desk": ((1.0, 2.1), (0.7, 1.8), (0.45, 0.9)),
    "DiningTable": ((1.0, 2.3), (0.7, 0.85), ANY),
    "Dresser": ((0.75, 2.1), (0.8, 1.3), ANY),
    "Faucet": ((0.0, 0.3), (0.1, 0.3), (0.15, 0.25)),
    "FloorLamp": (ANY, (1.6, 2.1), ANY),
    "ShelvingUnit": (ANY, (0.95, 2.3), (0.23, 0.6)),
    "SideTable": ((0.33, 0.75), (0.45, 0.72), (0.3, 0.65)),
    "Sink": (ANY, (0.9, 1.1), ANY),
    "Sofa": ((1.65, 2.75), (0.75, 1.2), (0.75, 1.15)),
    "TVStand": ((1.1, 2.0), ANY, (0.35, 0.7)),
}


@cache
def stock(
    category: str, width: Span = ANY, height: Span = ANY, depth: Span = ANY
) -> tuple[Asset, ...]:
    usual = _USUAL_SIZES.get(category, (ANY, ANY, ANY))
    return tuple(
        asset
        for asset in assets_of(category)
        if _within(asset, usual) and _within(asset, (width, height, depth))
    )


def pick(
    rng: Random, category: str, width: Span = ANY, height: Span = ANY, depth: Span = ANY
) -> Asset:
    return rng.choice(stock(category, width, height, depth))


def _within(asset: Asset, spans: tuple[Span, Span, Span]) -> bool:
    sizes = asset.size_x, asset.size_y, asset.size_z
    return all(low <= size <= high for size, (low, high) in zip(sizes, spans, strict=True))
