"""Whether a room's stored pictures can be of that room, judged without drawing it again."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from roomspace.render.picture import Picture
from roomspace.scenes.footprints import corners
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.tasks.pictures.patches import Patch, patches_of

_SLACK_METRES, _SLACK_PIXELS = 0.25, 2  # Another renderer's models may overhang their boxes.


def picture_faults(scene: Scene, pictures: Mapping[str, Picture]) -> Iterator[str]:
    things = {thing.id: thing for thing in scene.objects}
    for view, picture in pictures.items():
        if picture.colour.shape[:2] != picture.mask.shape:
            yield f"its {view} picture and mask differ in size"
        for number, patch in patches_of(picture.mask).items():
            if number not in things or not _can_fill(things[number], patch, picture.camera):
                yield f"its {view} mask shows object {number} where the room does not have it"
                break


def _can_fill(thing: SceneObject, patch: Patch, camera: NDArray[np.float64]) -> bool:
    """Whether the patch lies within the picture of the object's box."""
    extra = 2 * _SLACK_METRES
    grown = replace(thing, size_x=thing.size_x + extra, size_z=thing.size_z + extra)
    heights = thing.y - (thing.size_y + extra) / 2, thing.y + (thing.size_y + extra) / 2
    box = np.array([(x, y, z) for x, z in corners(grown) for y in heights])
    columns, rows, scales = camera[:, :3] @ box.T + camera[:, 3:]
    if scales.min() <= 0:  # The box reaches behind the camera, so its picture has no bounds.
        return True
    return all(
        seen.min() - _SLACK_PIXELS <= low and high <= seen.max() + _SLACK_PIXELS
        for seen, low, high in (
            (columns / scales, patch.left, patch.right),
            (rows / scales, patch.top, patch.bottom),
        )
    )
