"""Hold what Unity drew against the scene's boxes, since a wrong mask would spoil labels."""

from dataclasses import replace

import numpy as np

from roomspace.render.cameras.camera import Camera
from roomspace.render.picture import Picture
from roomspace.scenes.footprints import corners
from roomspace.scenes.scene import Scene, SceneObject

_LEAST_CONTRAST = 2.0  # The standard deviation of a frame that shows anything.
_MASK_SLACK = 0.15  # Metres that an asset may reach beyond its box.
_DEPTH_SLACK = 20  # Millimetres.


def check_picture(scene: Scene, picture: Picture, camera: Camera) -> None:
    """Raise `RuntimeError` if the picture cannot be of this scene from this camera."""
    is_plan = camera.pitch == 90 and (camera.span or 0) >= max(scene.width, scene.depth)
    plain = picture.colour.std(axis=(0, 1)).max() < _LEAST_CONTRAST
    if plain and (is_plan or picture.mask.min() < picture.mask.max()):  # A bare wall may be plain.
        raise RuntimeError("Unity drew a blank frame")
    if is_plan and not picture.mask.any() and any(t.placement == "floor" for t in scene.objects):
        raise RuntimeError("Unity's mask shows no furniture")
    astray = sum(_pixels_astray(thing, picture) for thing in scene.objects)
    if astray > 0.1 * np.count_nonzero(picture.mask):
        raise RuntimeError("Unity's mask does not line up with the furniture")
    if is_plan and picture.depth is not None:
        on_floor = np.abs(picture.depth[picture.mask == 0] - 1000 * camera.eye[1]) < _DEPTH_SLACK
        if on_floor.sum() <= 0.25 * np.count_nonzero(picture.depth[picture.mask == 0]):
            raise RuntimeError("Unity's depth does not put the floor where it is")


def _pixels_astray(thing: SceneObject, picture: Picture) -> int:
    """Those of its mask that lie outside the picture of its box."""
    more = 2 * _MASK_SLACK
    grown = replace(thing, size_x=thing.size_x + more, size_z=thing.size_z + more)
    heights = thing.y - (thing.size_y + more) / 2, thing.y + (thing.size_y + more) / 2
    box = np.array([(x, y, z, 1) for x, z in corners(grown) for y in heights]) @ picture.camera.T
    pixels = np.argwhere(picture.mask == thing.id)[:, ::-1] + 0.5
    if box[:, 2].min() <= 0:  # A box that reaches behind the camera may cover any pixel.
        return len(pixels) if box[:, 2].max() <= 0 else 0
    outline = box[:, :2] / box[:, 2:]
    return int(((pixels < outline.min(axis=0)) | (pixels > outline.max(axis=0))).any(axis=1).sum())
