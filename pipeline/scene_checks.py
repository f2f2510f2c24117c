"""Whether a stored room could be one, and its pictures be of it, without drawing it again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from roomspace.core.records import Row
from roomspace.output.schemas.scenes import STORED_VIEWS
from roomspace.render.encoding import decode, size_of
from roomspace.render.picture import Picture
from roomspace.scenes.footprints import corners
from roomspace.scenes.house_checks import house_faults
from roomspace.scenes.scene import HOUSE, Placement, RoomType, Scene, SceneObject
from roomspace.tasks.frames import Frame, frame_id
from roomspace.tasks.pictures.patches import Patch, patches_of
from roomspace.tasks.sample import Sample

_SLACK_METRES, _SLACK_PIXELS = 0.25, 2  # Another renderer's models may overhang their boxes.
_MOST_MARKED, _JPEG_NOISE = 0.25, 12  # The share of a picture that marks may cover; grey levels.


def sample_faults(sample: Sample) -> Iterator[str]:
    yield from _scene_faults(sample.scene)
    for view, picture in sample.views.items():
        if size_of(sample.view_cells(view)["image"]) != picture.mask.shape:
            yield f"its {view} picture and mask differ in size"
    if sample.settings.renderer != "none" and len(sample.views) != len(STORED_VIEWS):
        yield f"its pictures do not go with --renderer {sample.settings.renderer}"
    yield from picture_faults(sample.scene, sample.views)


def add_frames(sample: Sample, rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """Give the sample its stored frames, so that no check draws them. Yields their faults."""
    for row in rows:
        frame = Frame.from_row(row, sample.scene)
        if frame.id in sample.frames or frame.id != frame_id(sample.seed, frame.camera, frame.edit):
            yield frame.id, "its id repeats, or is not that of its camera and changes"
        if not np.allclose(frame.picture.camera, frame.camera.matrix):
            yield frame.id, "its camera's matrix is not that of its pose"
        faults = picture_faults(frame.scene, {"own": frame.picture})
        yield from ((frame.id, cause) for cause in faults)
        sample.frames[frame.id] = frame


def shown_faults(row: Row, sample: Sample) -> Iterator[str]:
    """Whether a question's pictures are its frames, with at most some marks on them."""
    names, images = row.get("frame_ids", []), row.get("images", [])
    if len(names) != len(images) or not set(names) <= sample.frames.keys():
        yield "its images and frame_ids are not frames of its room"
        return
    for number, (name, image) in enumerate(zip(names, images, strict=True), 1):
        if image != (frame := sample.frames[name]).cells["image"]:
            shown = decode(frame.cells | {"image": image}).colour
            if shown.shape != frame.colour.shape or _changed_share(shown, frame) > _MOST_MARKED:
                yield f"its image {number} is not its frame's picture"


def _changed_share(shown: NDArray[np.uint8], frame: Frame) -> float:
    difference = np.abs(shown[::2, ::2].astype(np.int16) - frame.colour[::2, ::2])
    return float((difference.max(axis=-1) > _JPEG_NOISE).mean())


def _scene_faults(scene: Scene) -> Iterator[str]:
    ids = [thing.id for thing in scene.objects]
    if ids != list(range(1, len(ids) + 1)):
        yield "its objects' ids do not count from 1"
    if len({thing.name for thing in scene.objects}) < len(ids):
        yield "two of its objects have one name"
    if not {thing.parent for thing in scene.objects} <= {None, *ids}:
        yield "an object stands on one that is not there"
    if not {thing.placement for thing in scene.objects} <= set(get_args(Placement)):
        yield "an object has an unknown placement"
    types = {room.room_type for room in scene.rooms}
    if not types <= set(get_args(RoomType)) or min(scene.width, scene.depth, scene.height) <= 0:
        yield "its type or size is not that of a room"
    elif scene.room_type == HOUSE:
        yield from house_faults(scene)


def picture_faults(scene: Scene, pictures: Mapping[str, Picture]) -> Iterator[str]:
    things = {thing.id: thing for thing in scene.objects}
    for view, picture in pictures.items():
        if picture.colour.shape[:2] != picture.mask.shape:
            yield f"its {view} picture and mask differ in size"
        patches = patches_of(picture.mask)
        strays = patches.keys() - things.keys() or _outside(patches, things, picture.camera)
        if strays:
            yield f"its {view} mask shows object {min(strays)} where the room does not have it"


def _grown_box(thing: SceneObject) -> list[tuple[float, float, float]]:
    extra = 2 * _SLACK_METRES
    grown = replace(thing, size_x=thing.size_x + extra, size_z=thing.size_z + extra)
    heights = thing.y - (thing.size_y + extra) / 2, thing.y + (thing.size_y + extra) / 2
    return [(x, y, z) for x, z in corners(grown) for y in heights]


def _outside(
    patches: Mapping[int, Patch], things: Mapping[int, SceneObject], camera: NDArray[np.float64]
) -> set[int]:
    """The objects whose patches do not lie within the pictures of their boxes."""
    if not patches:
        return set()
    boxes = np.array([_grown_box(things[number]) for number in patches])
    seen = boxes @ camera[:, :3].T + camera[:, 3]
    # A box that reaches behind the camera has a picture without bounds.
    unbounded = seen[..., 2].min(axis=1) <= 0
    with np.errstate(all="ignore"):
        pixels = seen[..., :2] / seen[..., 2:]
    lows = np.array([(patch.left, patch.top) for patch in patches.values()])
    highs = np.array([(patch.right, patch.bottom) for patch in patches.values()])
    within = (pixels.min(axis=1) - _SLACK_PIXELS <= lows) & (
        highs <= pixels.max(axis=1) + _SLACK_PIXELS
    )
    return set(compress(patches, ~(unbounded | within.all(axis=1))))
