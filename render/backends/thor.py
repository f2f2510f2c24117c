"""Draw a scene with AI2-THOR, through one controller a process."""

import atexit
import math
import os
import threading
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.core.seeding import generator
from roomspace.render.backends import RENDERERS, unity
from roomspace.render.backends.thor_checks import check_picture
from roomspace.render.cameras.camera import FARTHEST, Camera, millimetres
from roomspace.render.picture import Mask, Picture, Stage, mask_type
from roomspace.scenes.procthor.exporting import house_of
from roomspace.scenes.scene import Scene, SceneObject

_NEAREST = 0.05  # Metres to the near clipping plane.
_LEAST_WINDOW = 1024, 512  # Large enough for the default pictures, so that Unity starts once.


@dataclass(slots=True)
class _Window:
    """A running Unity. Each camera draws the whole window, and its picture is cut from that."""

    controller: Any
    columns: int
    rows: int
    depth: bool
    showing: object = None
    has_camera: bool = False

    def fits(self, camera: Camera, depth: bool) -> bool:
        spare = self.columns - camera.columns, self.rows - camera.rows
        centred = bool(camera.span) or not any(pixels % 2 for pixels in spare)
        return min(spare) >= 0 and centred and self.depth >= depth


_lock = threading.Lock()
_windows: list[_Window] = []  # At most one.
if hasattr(os, "register_at_fork"):  # Two processes would read each other's pictures.
    os.register_at_fork(after_in_child=_windows.clear)


class ThorStage:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._house = scene, house_of(replace(scene, objects=()))
        self._house["objects"] = _objects_of(scene, self._house)
        self._ids = {_unity_id(thing): thing.id for thing in scene.objects}

    def draw(self, camera: Camera, *, depth: bool = False) -> Picture:
        with _lock:
            try:
                picture = _photograph(self._window(camera, depth), camera, self._ids, depth)
                check_picture(self._scene, picture, camera)
            except BadInput:
                raise
            except Exception as error:  # After a crash or a time-out, the next room starts afresh.
                close()
                raise unity.failure(f"room {self._scene.scene_id}: {error}") from error
        return picture

    def draw_mask(self, camera: Camera, *, only: Collection[int] | None = None) -> Mask:
        """Unity would draw the walls too, so with `only`, our models stand in for its assets."""
        return self.draw(camera).mask if only is None else self._ours.draw_mask(camera, only=only)

    @cached_property
    def _ours(self) -> Stage:
        return RENDERERS["cpu"].backend.stage(self._scene, generator())

    def restage(self, scene: Scene) -> "ThorStage":
        return ThorStage(scene)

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
            present = {thing["objectId"] for thing in created.metadata["objects"]}
            if missing := self._ids.keys() - present:  # Unity passes over an asset that it lacks.
                raise RuntimeError(f"Unity did not create {min(missing)}")
            window.showing, window.has_camera = self, False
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


def _objects_of(scene: Scene, house: Row) -> list[Row]:
    """The scene's objects, which a frame may have changed since its house was stored.

    What a scene does not tell, such as a tilt or a colour, is kept from an imported house.
    """
    stored = list(house["objects"])
    for entry in stored:  # Breadth first, which is the order that they are numbered in.
        stored += entry.pop("children", None) or []
    known = {(number, entry["assetId"]): entry for number, entry in enumerate(stored, 1)}
    objects = []
    for thing in scene.objects:
        entry = known.get((thing.id, thing.asset_id), {"rotation": {"x": 0, "z": 0}})
        pose = {
            "position": {"x": thing.x, "y": thing.y, "z": thing.z},
            "rotation": entry["rotation"] | {"y": thing.yaw},
            "kinematic": True,
        }
        objects.append(entry | pose | {"id": _unity_id(thing), "assetId": thing.asset_id})
    return objects


def _unity_id(thing: SceneObject) -> str:
    """AI2-THOR gives no mask for an id without "|", and an imported house may have any ids."""
    return f"{thing.category}|{thing.id}"


def _photograph(window: _Window, camera: Camera, ids: dict[str, int], depth: bool) -> Picture:
    # Unity draws all its cameras at every step, so one is added and then moved.
    action = "UpdateThirdPartyCamera" if window.has_camera else "AddThirdPartyCamera"
    _succeeded(window.controller.step(action=action, **_unity_camera(camera, window)), action)
    window.has_camera = True
    # Masks and depth come from hidden cameras. They keep their old lens until this action.
    event = window.controller.step(action="ChangeResolution", x=window.columns, y=window.rows)
    frame = _succeeded(event, "ChangeResolution").third_party_camera_frames[-1]
    left, top = (window.columns - camera.columns) // 2, (window.rows - camera.rows) // 2
    middle = np.s_[top : top + camera.rows, left : left + camera.columns]
    mask = np.zeros(frame.shape[:2], mask_type(max(ids.values(), default=0)))
    for name, pixels in event.third_party_instance_masks[-1].items():
        mask[pixels] = ids.get(name.partition("___")[0], 0)  # Drawers and doors are `id___n`.
    return Picture(
        colour=np.ascontiguousarray(frame[middle][..., :3]),
        mask=np.ascontiguousarray(mask[middle]),
        camera=camera.matrix,
        depth=_depth(event.third_party_depth_frames[-1][middle], camera) if depth else None,
    )


def _depth(values: NDArray[np.float32], camera: Camera) -> NDArray[np.uint16]:
    """Undo Unity's depth shader, which takes every camera for a perspective one.

    It sends `Linear01Depth` times the distance between the clipping planes. That function gives
    depth / far in perspective, and near / (far + near - depth) for an orthographic camera.
    """
    linear = values.astype(np.float64) / (FARTHEST - _NEAREST)
    metres = FARTHEST + _NEAREST - _NEAREST / linear if camera.span else linear * FARTHEST
    return millimetres(np.where(metres < 0.999 * FARTHEST, metres, 0).astype(np.float32))


def _unity_camera(camera: Camera, window: _Window) -> Row:
    """Unity measures a view from the window's top to its bottom."""
    shape, eye = window.rows / camera.columns, np.array(camera.eye)
    if camera.span:  # Where the margins are odd, the picture is half a pixel off the centre.
        odd = (window.columns - camera.columns) % 2, (window.rows - camera.rows) % 2
        eye += odd @ camera.axes[:2] * camera.span / camera.columns / 2
    pose = {
        "position": dict(zip("xyz", eye.tolist(), strict=True)),
        "rotation": {"x": camera.pitch, "y": camera.yaw, "z": 0},
        "nearClippingPlane": _NEAREST,
        "orthographic": bool(camera.span),
        "farClippingPlane": FARTHEST,
        "skyboxColor": "white",
    }
    if camera.span:
        return pose | {"orthographicSize": shape * camera.span / 2}
    return pose | {"fieldOfView": 2 * math.degrees(math.atan(shape * camera.spread))}
