"""The floor that an object really covers."""

import shapely
from shapely.geometry.base import BaseGeometry

from roomspace.scenes.footprints import footprint, to_room
from roomspace.scenes.scene import SceneObject
from roomspace.scenes.surfaces import counter_runs


def ground_of(thing: SceneObject) -> BaseGeometry:
    """Its box's footprint, less the space between the arms of a counter."""
    if thing.category != "CounterTop":
        return footprint(thing)
    runs = (
        shapely.Polygon([to_room(thing, x, z) for x, z in box.exterior.coords])
        for box in (shapely.box(r.min_x, r.min_z, r.max_x, r.max_z) for r in counter_runs(thing))
    )
    return shapely.union_all(list(runs))
