"""Set a room up: add look-alikes, choose cameras, and then add props where they will see them."""

from typing import NamedTuple

import numpy as np

from roomspace.core.seeding import one_of
from roomspace.render.cameras.camera import Camera
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.frames import edit_of
from roomspace.tasks.pictures.boxes import apart
from roomspace.tasks.pictures.frame_view import FrameView
from roomspace.tasks.pictures.multiview.additions import look_alike, numbered, props
from roomspace.tasks.pictures.multiview.cameras import choose_views
from roomspace.tasks.pictures.multiview.options import MultiviewLevel
from roomspace.tasks.pictures.multiview.spots import Spots, placed_for, radius_of, scattered
from roomspace.tasks.sample import Sample

_LEAST_CAMERAS = 5  # Even where questions show fewer, so that answers can be balanced among them.
_ELBOW_ROOM = 0.3  # Metres round a camera.
_STARTS = 6
_SPARE = 6  # More look-alikes are placed than are wanted, since some will be out of sight.


class Setting(NamedTuple):
    cameras: list[Camera]
    props: list[SceneObject]
    look_alikes: list[SceneObject]
    spots: Spots
    """What is left of the floor."""


def is_exact(sample: Sample) -> bool:
    """Whether its renderer can resize objects, and always gives one room the same pixels."""
    return sample.settings.renderer == "cpu"


def set_up(
    sample: Sample, level: MultiviewLevel, size: tuple[int, int], rng: np.random.Generator
) -> Setting:
    room, wanted = sample.scene, one_of(level.look_alikes, rng)
    spots, original = Spots.of(room, rng), look_alike(room, rng, resize=is_exact(sample))
    copies = [original] * (wanted + _SPARE) if original and wanted else []
    unplaced = props(room, copies[:2], level.height_ratio, rng, resize=is_exact(sample))
    early, later = list(scattered(unplaced[3:], spots, rng)), unplaced[:3]
    spots = spots.around(early)
    trial = numbered([*early, *scattered(copies, spots, rng)], room)
    crowded = edit_of(trial, ())
    enough, views = max(level.frames, _LEAST_CAMERAS), list[FrameView]()
    for _ in range(_STARTS):  # The first camera may show a corner that links to little else.
        found = choose_views(
            crowded.applied_to(room),
            sample.stage(crowded),
            spots.points[spots.clearances > _ELBOW_ROOM],
            rng,
            count=enough,
            overlap=level.overlap,
            size=size,
        )
        if len(views := max(views, found, key=len)) >= _LEAST_CAMERAS:
            break
    spots = spots.without([(*view.viewpoint.place, _ELBOW_ROOM) for view in views])
    late = list(placed_for(views, later, spots, rng, in_few=level.across))
    shown = set().union(*(view.shown for view in views))
    kept = [
        thing
        for thing in trial[len(early) :]
        if thing.id in shown
        and all(apart(thing, p) > radius_of(thing) + radius_of(p) for p in late)
    ][:wanted]
    added = numbered([*early, *late, *kept], room)
    count = len(added) - len(kept)
    return Setting(
        [v.camera for v in views], added[:count], added[count:], spots.around([*late, *kept])
    )
