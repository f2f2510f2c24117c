"""Draw a room's two views with AI2-THOR, through one controller a process."""

import atexit
import math
import threading
from collections import deque
from typing import Any

import numpy as np

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.render.backends import unity
from roomspace.render.cameras.camera import FARTHEST, Camera, millimetres
from roomspace.render.cameras.viewpoints import cameras_of
from roomspace.render.picture import Picture, View, mask_type
from roomspace.render.settings import RenderSettings
from roomspace.scenes.footprints import corners
from roomspace.scenes.procthor.houses import house_of
from roomspace.scenes.scene import Scene

_LEAST_CONTRAST = 2.0  # The standard deviation of a frame that shows anything.
_MASK_SLACK = 0.25  # Metres.

_lock = threading.Lock()
_controllers: dict[tuple[int, bool], Any] = {}  # At most one, by its picture size and depth.


def render(scene: Scene, settings: RenderSettings) -> dict[View, Picture]:
    house = house_of(scene)
    cameras = cameras_of(scene, settings.image_size, cut_away=False)
    with _lock:
        try:
            controller = _controller_with(house, settings)
            ids = _ids_of(scene, house, _succeeded(controller.last_event, "CreateHouse"))
            pictures = {
                view: _photograph(controller, camera, ids, settings.depth)
                for view, camera in cameras.items()
            }
            _check_alignment(scene, pictures["top_down"], cameras["top_down"])
        except BadInput:
            raise
        except Exception as error:  # After a crash or a time-out, the next room starts afresh.
            close()
            raise unity.failure(f"room {scene.scene_id}: {error}") from error
    return pictures


@atexit.register
def close() -> None:
    while _controllers:
        unity.stop(_controllers.popitem()[1])


def _controller_with(house: Row, settings: RenderSettings) -> Any:
    key = settings.image_size, settings.depth
    if key in _controllers:
        _controllers[key].reset(scene=house)
    else:
        close()
        _controllers[key] = unity.start(settings, house)
    return _controllers[key]


def _succeeded(event: Any, action: str) -> Any:
    if not event.metadata["lastActionSuccess"]:
        raise RuntimeError(f"{action} failed: {event.metadata['errorMessage']}")
    return event


def _ids_of(scene: Scene, house: Row, event: Any) -> dict[str, int]:
    """Our id for each of the house's. Unity passes over an asset that it lacks, so check."""
    ids, waiting = dict[str, int](), deque(house["objects"])
    while waiting:
        thing = waiting.popleft()
        # An imported house keeps its own ids, and lists objects in the order that they are read.
        ids[thing["id"]] = len(ids) + 1 if scene.house else int(thing["id"].rpartition("|")[2])
        waiting += thing.get("children") or []
    if missing := ids.keys() - {thing["objectId"] for thing in event.metadata["objects"]}:
        raise RuntimeError(f"Unity did not create {min(missing)}")
    return ids


def _photograph(controller: Any, camera: Camera, ids: dict[str, int], depth: bool) -> Picture:
    event = controller.step(action="AddThirdPartyCamera", **_unity_camera(camera))
    frame = _succeeded(event, "AddThirdPartyCamera").third_party_camera_frames[-1]
    margin = (frame.shape[1] - camera.columns) // 2  # Every camera has the main view's size.
    middle = np.s_[:, margin : margin + camera.columns]
    if frame[middle].std(axis=(0, 1)).max() < _LEAST_CONTRAST:
        raise RuntimeError("Unity drew a blank frame")
    mask = np.zeros(frame.shape[:2], mask_type(len(ids)))
    for name, pixels in event.third_party_instance_masks[-1].items():
        mask[pixels] = ids.get(name.partition("___")[0], 0)  # Drawers and doors are `id___n`.
    return Picture(
        colour=np.ascontiguousarray(frame[middle][..., :3]),
        mask=np.ascontiguousarray(mask[middle]),
        camera=camera.matrix,
        depth=millimetres(event.third_party_depth_frames[-1][middle]) if depth else None,
    )


def _unity_camera(camera: Camera) -> Row:
    """Unity measures a view from top to bottom."""
    shape = camera.rows / camera.columns
    pose = {
        "position": dict(zip("xyz", camera.eye, strict=True)),
        "rotation": {"x": camera.pitch, "y": camera.yaw, "z": 0},
        "farClippingPlane": FARTHEST,
        "skyboxColor": "white",
    }
    if camera.span:
        return pose | {"orthographic": True, "orthographicSize": shape * camera.span / 2}
    return pose | {"fieldOfView": 2 * math.degrees(math.atan(shape * camera.spread))}


def _check_alignment(scene: Scene, picture: Picture, camera: Camera) -> None:
    """Some builds draw an orthographic camera's mask in perspective, which would spoil labels."""
    slack, inside, shown = _MASK_SLACK * camera.matrix[0, 0], 0, 0
    for thing in scene.furniture:
        box = np.array([(x, 0, z, 1) for x, z in corners(thing)]) @ camera.matrix[:2].T
        pixels = np.argwhere(picture.mask == thing.id)[:, ::-1]
        inside += int(((pixels > box.min(0) - slack) & (pixels < box.max(0) + slack)).all(1).sum())
        shown += len(pixels)
    if inside < 0.9 * shown:
        raise RuntimeError("Unity's top-down mask does not line up with the furniture")
