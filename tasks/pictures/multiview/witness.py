"""The proof of "cannot tell": a second room that gives the same pictures and another answer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from roomspace.render.encoding import contiguous
from roomspace.scenes.footprints import covered_floor, floor_outline, footprint
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.scenes.walking.floor import solids
from roomspace.tasks.frames import edit_of
from roomspace.tasks.pictures.boxes import Floats
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Query
from roomspace.tasks.pictures.multiview.spots import beyond
from roomspace.tasks.sample import Sample


def can_move(thing: SceneObject, scene: Scene) -> bool:
    return thing.placement == "floor" and all(other.parent != thing.id for other in scene.objects)


def frames_within_reach(pool: FramePool, thing: SceneObject) -> set[int]:
    """Those that may show it or its shade."""
    place = np.array([(thing.x, thing.z)])
    near = (f for f in pool.frames if beyond(pool.views[f].camera, place, thing)[0] < 0)
    return pool.showing(thing).union(near)


def unseen_places(pool: FramePool, thing: SceneObject, frames: Sequence[int]) -> list[SceneObject]:
    """The thing at each free place that those frames miss, the best hidden first."""
    points = pool.spots.with_room_for(thing)
    margins = np.min([pool.derived(_margins, frame, thing) for frame in frames], axis=0)
    order = np.argsort(-margins, kind="stable")[: (margins > 0).sum()]
    return [replace(thing, x=x, z=z) for x, z in points[order[:24]].tolist()]


def witness_faults(query: Query, sample: Sample, *, stored: bool = False) -> Iterator[str]:
    """This draws the second room. It must match the first in every pixel."""
    scene, edit = query.views[0].scene, query.views[0].frame.edit
    for thing in query.witness:
        if not _could_be(thing, scene):
            yield f"the {thing.name} of its witness could not stand there"
            return
    changes = {thing.id: thing for thing in (*edit.changes, *query.witness)}
    second = sample.stage(edit_of(list(changes.values()), edit.hidden))
    for number, view in enumerate(query.views, 1):
        # A stored frame has been through JPEG, so it is drawn again.
        first = sample.stage(edit).draw(view.camera) if stored else view.frame.picture
        if not np.array_equal(
            contiguous(first.colour), contiguous(second.draw(view.camera).colour)
        ):
            yield f"its witness changes picture {number}"
            return


def _could_be(thing: SceneObject, scene: Scene) -> bool:
    """One of the room's own objects, on free floor, with at most its place and height changed."""
    old = next((other for other in scene.objects if other.id == thing.id), None)
    if old is None or not can_move(old, scene) or not 0 < thing.size_y < scene.height:
        return False
    shape, bottom = footprint(thing), old.y - old.size_y / 2
    return (
        thing == replace(old, x=thing.x, y=thing.y, z=thing.z, size_y=thing.size_y)
        and abs(thing.y - thing.size_y / 2 - bottom) < 1e-6
        and floor_outline(scene).covers(shape)
        and not any(shape.intersects(covered_floor(t)) for t in solids(scene) if t.id != thing.id)
    )


def _margins(pool: FramePool, frame: int, thing: SceneObject) -> Floats:
    return beyond(pool.views[frame].camera, pool.spots.with_room_for(thing), thing)
