"""Against a stand-in controller that has the real one's signatures and sends real events."""

import inspect
import math
import threading

import numpy as np
import pytest

from roomspace.core.errors import BadInput
from roomspace.core.seeding import generator
from roomspace.render.backends import thor, unity
from roomspace.render.backends.cpu.stage import RasterStage
from roomspace.render.cameras.camera import Camera
from roomspace.render.cameras.named import camera_named
from roomspace.render.renderers import render, warm_up
from roomspace.render.settings import RenderSettings
from roomspace.scenes.sources import read_scenes

real = pytest.importorskip("ai2thor.controller")
server = pytest.importorskip("ai2thor.server")
SIGNATURE = inspect.signature(real.Controller.__init__)
SETTINGS = RenderSettings(renderer="thor", image_size=96, depth=True)
INITIALISE = {"renderInstanceSegmentation", "renderDepthImage", "makeAgentsVisible"}


def flatten(things):
    for thing in things:
        yield thing
        yield from flatten(thing.get("children") or [])


@pytest.fixture
def stand_in(monkeypatch, drawn_rooms):
    class Controller:
        scene, fault, started, stopped = drawn_rooms[0][0], None, 0, 0
        released = threading.Event()

        def __init__(self, **options):
            given = SIGNATURE.bind(self, **options).arguments
            assert set(given.get("unity_initialization_parameters", {})) <= INITIALISE
            if self.fault == "offline":
                raise ValueError("Invalid commit_id: f082 - no build exists for arch=Linux")
            if given.get("download_only"):
                return
            Controller.started += 1
            if self.fault == "exit":
                raise Exception("Unity process has exited\nreturncode=-11")
            if self.fault == "hang":
                self.released.wait(10)
            self.size = given["width"], given["height"]
            self.reset(given["scene"])

        def reset(self, scene=None, **init_params):
            """Objects are told apart by where they are, as they would be in Unity."""
            places = np.array([(t.x, t.y, t.z) for t in self.scene.objects])
            self.ids = {}
            for thing in flatten(scene["objects"]):
                at = [thing["position"][axis] for axis in "xyz"]
                self.ids[thing["id"]] = int(np.abs(places - at).sum(axis=1).argmin()) + 1
            self.last_event = self._event(self.fault != "house")

        def step(self, action=None, **camera):
            assert action == "AddThirdPartyCamera"
            if self.fault == "timeout":
                raise TimeoutError("Error encountered when running action")
            picture = RasterStage.of(self.scene, generator()).draw(
                self._camera(**camera), depth=True
            )
            mask = picture.mask[::-1] if self.fault == "misaligned" else picture.mask
            event = self._event(self.fault != "camera")
            colour = picture.colour * (self.fault != "blank")
            event.add_third_party_camera_image(colour[::-1].tobytes())
            event.add_third_party_image_ids(np.dstack([mask] * 3)[::-1].tobytes())
            event.third_party_depth_frames.append(picture.depth / 1000)
            return event

        def stop(self):
            Controller.stopped += 1
            self.released.set()

        def _camera(self, position, rotation, **lens):
            pose, wide = (tuple(position.values()), rotation["y"], rotation["x"]), 2
            if lens.get("orthographic"):
                return Camera(*pose, *self.size, span=2 * wide * lens["orthographicSize"])
            spread = wide * math.tan(math.radians(lens["fieldOfView"] / 2))
            return Camera(*pose, *self.size, 2 * math.degrees(math.atan(spread)))

        def _event(self, success):
            created = list(self.ids)[self.fault == "asset" :]
            return server.Event({
                "screenWidth": self.size[0],
                "screenHeight": self.size[1],
                "lastActionSuccess": success,
                "errorMessage": "Unity's own words",
                "objects": [{"objectId": name} for name in created],
                "colors": [
                    {"name": name + "___1" * (number % 2), "color": [number] * 3}
                    for name, number in self.ids.items()
                ],
            })  # fmt: skip

    for method in ("reset", "stop"):
        ours, theirs = (
            inspect.signature(getattr(c, method)) for c in (Controller, real.Controller)
        )
        assert ours == theirs
    monkeypatch.setattr(thor, "_LEAST_WINDOW", (192, 96))
    monkeypatch.setattr(real, "Controller", Controller)
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    monkeypatch.setattr("ctypes.util.find_library", lambda name: "libvulkan.so.1")
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("CUDA_VISIBLE_DEVICES", raising=False)
    yield Controller
    thor.close()


def assert_draws_what_we_would(scene):
    pictures, stage = render(scene, generator(), SETTINGS), RasterStage.of(scene, generator())
    for view in pictures:
        expected = stage.draw(camera_named(view, scene, SETTINGS), depth=True)
        assert expected.mask.any()
        assert (pictures[view].mask == expected.mask).mean() > 0.999
        assert (pictures[view].depth == expected.depth).mean() > 0.99
        assert np.array_equal(pictures[view].camera, expected.camera)


def test_one_controller_draws_every_room(stand_in, drawn_rooms):
    for stand_in.scene, _ in drawn_rooms:
        assert_draws_what_we_would(stand_in.scene)
    assert (stand_in.started, stand_in.stopped) == (1, 0)


def test_an_imported_room_gets_our_ids(stand_in, shared_data):
    stand_in.scene = next(read_scenes(str(shared_data / "houses" / "living_a.json")))
    assert_draws_what_we_would(stand_in.scene)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("offline", "could not be downloaded"),
        ("exit", "starting Unity failed: Unity process has exited returncode=-11"),
        ("hang", "starting Unity took over 0.2 s"),
        ("house", "room 0: CreateHouse failed: Unity's own words"),
        ("asset", "Unity did not create"),
        ("camera", "AddThirdPartyCamera failed: Unity's own words"),
        ("timeout", "Error encountered"),
        ("blank", "blank frame"),
        ("misaligned", "does not line up"),
    ],
)
def test_a_fault_is_explained_and_leaves_no_unity(stand_in, monkeypatch, fault, words):
    stand_in.fault = fault
    if fault == "hang":
        monkeypatch.setattr(unity, "START_SECONDS", 0.2)
    with pytest.raises(BadInput, match=f"{words}.*--renderer cpu"):
        render(stand_in.scene, generator(), SETTINGS)
    assert stand_in.stopped == stand_in.started


@pytest.mark.parametrize(
    ("target", "value", "words"),
    [
        ("ctypes.util.find_library", None, "X display or Vulkan"),
        ("platform.system", "Windows", "no build for Windows"),
        ("platform.machine", "aarch64", "no build for Linux on aarch64"),
        ("shutil.which", None, "needs vulkaninfo"),
    ],
)
def test_what_can_be_known_is_refused_before_starting(stand_in, monkeypatch, target, value, words):
    if target == "shutil.which":
        monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0")
    monkeypatch.setattr(target, lambda *_: value)
    with pytest.raises(BadInput, match=f"{words}.*--renderer cpu"):
        warm_up(SETTINGS)
    assert stand_in.started == 0


def test_vulkan_is_asked_for_only_without_a_display(stand_in, monkeypatch):
    assert unity.choose_platform().__name__ == "CloudRendering"
    monkeypatch.setenv("DISPLAY", ":0")
    assert unity.choose_platform() is None
