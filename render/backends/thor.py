"""Draw a scene with AI2-THOR, through one controller a process."""

import atexit
import math
import threading
from collections import deque
from dataclasses import dataclass
from typing import Any

import numpy as np

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.render.backends import unity
from roomspace.render.cameras.camera import FARTHEST, Camera, millimetres
from roomspace.render.picture import Picture, mask_type
from roomspace.scenes.footprints import corners
from roomspace.scenes.procthor.houses import house_of
from roomspace.scenes.scene import Scene

_LEAST_CONTRAST = 2.0  # The standard deviation of a frame that shows anything.
_MASK_SLACK = 0.25  # Metres.
_LEAST_WINDOW = 1024, 512  # Large enough for the default pictures, so that Unity starts once.


@dataclass(slots=True)
class _Window:
    """A running Unity. Each camera draws the whole window, and its picture is cut from that."""

    controller: Any
    columns: int
    rows: int
    depth: bool
    showing: object = None

    def fits(self, camera: Camera, depth: bool) -> bool:
        spare = self.columns - camera.columns, self.rows - camera.rows
        centred = bool(camera.span) or not any(pixels % 2 for pixels in spare)
        return min(spare) >= 0 and centred and self.depth >= depth


_lock = threading.Lock()
_windows: list[_Window] = []  # At most one.


class ThorStage:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._house = scene, house_of(scene)
        self._ids: dict[str, int] = {}

    def draw(self, camera: Camera, *, depth: bool = False) -> Picture:
        with _lock:
            try:
                picture = _photograph(self._window(camera, depth), camera, self._ids, depth)
                if camera.span and camera.pitch == 90:
                    _check_alignment(self._scene, picture, camera)
            except BadInput:
                raise
            except Exception as error:  # After a crash or a time-out, the next room starts afresh.
                close()
                raise unity.failure(f"room {self._scene.scene_id}: {error}") from error
        return picture

    def _window(self, camera: Camera, depth: bool) -> _Window:
        """One that shows this scene, and is fit for this camera."""
        if not _windows or not _windows[0].fits(camera, depth):
            old = _windows[0] if _windows else _Window(None, *_LEAST_WINDOW, depth)
            close()
            columns = max(camera.columns, old.columns + (old.columns - camera.columns) % 2)
            rows = max(camera.rows, old.rows + (old.rows - camera.rows) % 2)
            options = columns, rows, depth or old.depth
            _windows.append(_Window(unity.start(self._house, *options), *options))
        elif _windows[0].showing is not self:
            _windows[0].controller.reset(scene=self._house)
        window = _windows[0]
        if window.showing is not self:
            created = _succeeded(window.controller.last_event, "CreateHouse")
            self._ids, window.showing = _ids_of(self._scene, self._house, created), self
        return window


def stage(scene: Scene, rng: np.random.Generator) -> ThorStage:
    """The house names its own materials, so `rng` is not used."""
    return ThorStage(scene)


def warm_up() -> None:
    unity.choose_platform()


@atexit.register
def close() -> None:
    while _windows:
        unity.stop(_windows.pop().controller)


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


def _photograph(window: _Window, camera: Camera, ids: dict[str, int], depth: bool) -> Picture:
    event = window.controller.step(action="AddThirdPartyCamera", **_unity_camera(camera, window))
    frame = _succeeded(event, "AddThirdPartyCamera").third_party_camera_frames[-1]
    left, top = (window.columns - camera.columns) // 2, (window.rows - camera.rows) // 2
    middle = np.s_[top : top + camera.rows, left : left + camera.columns]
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


def _unity_camera(camera: Camera, window: _Window) -> Row:
    """Unity measures a view from the window's top to its bottom."""
    shape, eye = window.rows / camera.columns, np.array(camera.eye)
    if camera.span:  # Where the margins are odd, the picture is half a pixel off the centre.
        odd = (window.columns - camera.columns) % 2, (window.rows - camera.rows) % 2
        eye += odd @ camera.axes[:2] * camera.span / camera.columns / 2
    pose = {
        "position": dict(zip("xyz", eye.tolist(), strict=True)),
        "rotation": {"x": camera.pitch, "y": camera.yaw, "z": 0},
        "farClippingPlane": FARTHEST,
        "skyboxColor": "white",
    }
    if camera.span:
        return pose | {"orthographic": True, "orthographicSize": shape * camera.span / 2}
    return pose | {"fieldOfView": 2 * math.degrees(math.atan(shape * camera.spread))}


def _check_alignment(scene: Scene, picture: Picture, camera: Camera) -> None:
    """Some builds draw an orthographic camera's mask in perspective, which would spoil labels."""
    slack, inside, shown = _MASK_SLACK * math.hypot(*camera.matrix[0, :3]), 0, 0
    for thing in scene.furniture:
        box = np.array([(x, 0, z, 1) for x, z in corners(thing)]) @ camera.matrix[:2].T
        pixels = np.argwhere(picture.mask == thing.id)[:, ::-1]
        inside += int(((pixels > box.min(0) - slack) & (pixels < box.max(0) + slack)).all(1).sum())
        shown += len(pixels)
    if inside < 0.9 * shown:
        raise RuntimeError("Unity's top-down mask does not line up with the furniture")
