"""The objects that are added to a room: a few props, and many look-alikes.

Furniture has its usual sizes and places, which a guesser could learn. These have neither.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from roomspace.core.seeding import one_of, shuffled
from roomspace.scenes.catalogue import Asset, assets_of
from roomspace.scenes.names import noun, unique_names
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.tasks.pictures.frame_view import going_by, nameable

PLURALS = {
    "WateringCan": "watering cans",
    "Kettle": "kettles",
    "TeddyBear": "teddy bears",
    "Box": "boxes",
}
"""The categories that look-alikes come from. Each shows which way it is turned."""

_PROPS = (
    "Box", "DeskLamp", "GarbageBag", "GarbageCan", "HousePlant", "LaundryHamper", "Stool",
    "TeddyBear", "VacuumCleaner",
)  # fmt: skip
_MOST_PROPS = 4
_LOWEST, _HIGHEST = 0.3, 1.05  # Metres, for a prop.
_WIDEST, _LOOK_ALIKE_SIZE = 0.5, 0.36  # Metres.


def look_alike(scene: Scene, rng: np.random.Generator, *, resize: bool) -> SceneObject | None:
    """One to make copies of, unlike all in the room. Unity's assets cannot `resize`."""
    present = {thing.category for thing in scene.objects}
    new = (category for category in PLURALS if _is_new(category, scene))
    if not (absent := [c for c in new if present.isdisjoint(going_by(c))]):
        return None
    assets = assets_of(one_of(absent, rng))
    asset = one_of([asset for asset in assets if 1.5 * asset.size_y >= _width(asset)], rng)
    scale = _LOOK_ALIKE_SIZE / max(_width(asset), asset.size_y) if resize else 1
    return _standing(asset, scale, scale)


def props(
    scene: Scene,
    others: Sequence[SceneObject],
    ratio: float,
    rng: np.random.Generator,
    *,
    resize: bool,
) -> list[SceneObject]:
    """Each can be named among the room's objects and the others, and spoils no name.

    They come in pairs whose heights are in `ratio`. The pairs are drawn apart, so that one prop's
    height says little of whether it is the taller of its pair.
    """
    lows = np.exp(rng.uniform(math.log(_LOWEST), math.log(_HIGHEST / ratio), _MOST_PROPS // 2))
    heights = [height for low in lows.tolist() for height in shuffled((low, low * ratio), rng)]
    present, found = [*scene.objects, *others], list[SceneObject]()
    for category in shuffled(_PROPS, rng):
        if len(found) < _MOST_PROPS and _is_new(category, scene):
            asset = one_of([a for a in assets_of(category) if 1.3 * a.size_y >= _width(a)], rng)
            up = heights[len(found)] / asset.size_y if resize else 1
            prop = _standing(asset, min(up, _WIDEST / _width(asset)) if resize else 1, up)
            if len(nameable([*present, prop])) > len(nameable(present)):
                present.append(prop)
                found.append(prop)
    return found


def numbered(things: Sequence[SceneObject], scene: Scene) -> list[SceneObject]:
    """With ids that follow the scene's, and with names."""
    names = unique_names([thing.category for thing in things])
    pairs = enumerate(zip(things, names, strict=True), len(scene.objects) + 1)
    return [replace(thing, id=number, name=name) for number, (thing, name) in pairs]


def _is_new(category: str, scene: Scene) -> bool:
    """A room of one's own may give any name to anything."""
    return not any(thing.name.endswith(noun(category)) for thing in scene.objects)


def _width(asset: Asset) -> float:
    return max(asset.size_x, asset.size_z)


def _standing(asset: Asset, across: float, up: float) -> SceneObject:
    sizes = asset.size_x * across, asset.size_y * up, asset.size_z * across
    size_x, size_y, size_z = (round(size, 3) for size in sizes)
    what = noun(asset.category), asset.category, asset.asset_id
    return SceneObject(0, *what, "floor", None, 0.0, size_y / 2, 0.0, size_x, size_y, size_z, 0.0)
