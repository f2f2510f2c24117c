"""Against a stand-in controller that has the real one's signatures and sends real events."""

import inspect
import json
import math
import threading
from dataclasses import replace
from operator import itemgetter

import numpy as np
import pytest

from roomspace.core.errors import BadInput
from roomspace.core.seeding import generator
from roomspace.render.backends import thor, unity
from roomspace.render.backends.cpu.stage import RasterStage
from roomspace.render.cameras.camera import Camera
from roomspace.render.cameras.named import camera_named
from roomspace.render.renderers import render, stage, warm_up
from roomspace.render.settings import RenderSettings
from roomspace.scenes.catalogue import assets
from roomspace.scenes.procthor.exporting import house_of
from roomspace.scenes.sampling.sampler import sample_house, sample_room
from roomspace.scenes.sources import read_scenes

real = pytest.importorskip("ai2thor.controller")
server = pytest.importorskip("ai2thor.server")
SIGNATURE = inspect.signature(real.Controller.__init__)
SETTINGS = RenderSettings(renderer="thor", image_size=96, depth=True)
INITIALISE = {"renderInstanceSegmentation", "renderDepthImage", "makeAgentsVisible"}
TEMPLATE_LENS = {
    "orthographic": False, "orthographicSize": 5, "fieldOfView": 90,
    "nearClippingPlane": 0.3, "farClippingPlane": 1000,
}  # fmt: skip
CLIENT_DEPTH = {
    "depth_format": server.DepthFormat.Meters, "camera_near_plane": 0.1, "camera_far_plane": 20
}  # fmt: skip
height = itemgetter("y")


def flatten(things):
    for thing in things:
        yield thing
        yield from flatten(thing.get("children") or [])


def create_house(house):
    """What `ProceduralTools.CreateHouse` throws on, or would build wrongly."""
    assert house["metadata"]["schema"] == "1.0.0"
    assert house["metadata"]["agentPoses"]["default"].keys() >= {"position", "rotation", "horizon"}
    cuts, walls = house["doors"] + house["windows"], {wall["id"]: wall for wall in house["walls"]}
    holed = [cut[side] for cut in cuts for side in ("wall0", "wall1") if cut[side]]
    for keys in holed, [cut["id"] for cut in cuts], [wall["id"] for wall in house["walls"]]:
        assert len(set(keys)) == len(keys), "an item with the same key has already been added"
    for cut in cuts:
        assert cut["assetId"] in assets()
        front, back = (
            [(at["x"], at["z"]) for at in sorted(walls[cut[side]]["polygon"], key=height)[:2]]
            for side in ("wall0", "wall1")
        )
        assert front == back[::-1]  # The hole is mirrored in the second wall.
        left, right = (at["x"] for at in cut["holePolygon"])
        assert -1e-6 < left < right < math.dist(*front) + 1e-6


def depth_shader(metres, camera):
    """`Hidden/Depth`: Unity's `Linear01Depth` of the depth buffer, times far minus near."""
    near, far = camera["nearClippingPlane"], camera["farClippingPlane"]
    metres = np.where(metres > 0, metres, far)
    buffer = (metres - near) / (far - near) * (1 if camera["orthographic"] else far / metres)
    return ((far - near) / ((1 - far / near) * buffer + far / near)).astype(np.float32)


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
            self.ids, self.camera = {}, None
            for thing in flatten(scene["objects"]):
                at = [thing["position"][axis] for axis in "xyz"]
                nearest = np.abs(places - at).sum(axis=1).argmin()
                self.ids[thing["id"]] = self.scene.objects[nearest].id
            create_house(scene)
            self.last_event = self._event(self.fault != "house")

        def step(self, action=None, **options):
            if self.fault == "timeout":
                raise TimeoutError("Error encountered when running action")
            if action == "ChangeResolution":
                assert (options["x"], options["y"]) == self.size
                stale = self.fault == "lens" and not self.camera["orthographic"]
                self.hidden_lens = TEMPLATE_LENS if stale else {}
            elif action == "AddThirdPartyCamera":
                assert self.camera is None, "each further camera slows every step"
                self.camera, self.hidden_lens = {"orthographic": False} | options, TEMPLATE_LENS
            else:
                assert action == "UpdateThirdPartyCamera"
                self.hidden_lens = {key: self.camera.get(key) for key in TEMPLATE_LENS}
                self.camera = self.camera | options
            assert options.get("orthographic") or "orthographicSize" not in options
            assert 0 < options.get("fieldOfView", 90) < 180
            return self._frames()

        def _frames(self):
            ours, hidden = RasterStage.of(self.scene, generator()), self.camera | self.hidden_lens
            colour = ours.draw(self._camera(**self.camera)).colour * (self.fault != "blank")
            picture = ours.draw(self._camera(**hidden), depth=True)
            mask = picture.mask[::-1] if self.fault == "misaligned" else picture.mask
            depth = depth_shader(picture.depth / 1000, hidden) / (1 + (self.fault == "depth"))
            event = self._event(self.fault != "camera")
            event.add_third_party_camera_image(colour[::-1].tobytes())
            event.add_third_party_image_ids(np.dstack([mask] * 3)[::-1].tobytes())
            event.add_third_party_image_depth(depth[::-1].tobytes(), **CLIENT_DEPTH)
            return event

        def stop(self):
            Controller.stopped += 1
            self.released.set()

        def _camera(self, position, rotation, **lens):
            pose, wide = (
                (tuple(position.values()), rotation["y"], rotation["x"]),
                self.size[0] / self.size[1],
            )
            if lens.get("orthographic"):
                return Camera(*pose, *self.size, span=2 * wide * lens["orthographicSize"])
            spread = wide * math.tan(math.radians(lens["fieldOfView"] / 2))
            return Camera(*pose, *self.size, 2 * math.degrees(math.atan(spread)))

        def _event(self, success):
            shift = 100 * (self.fault == "mask")
            created = list(self.ids)[self.fault == "asset" :]
            return server.Event({
                "screenWidth": self.size[0],
                "screenHeight": self.size[1],
                "depthFormat": "Meters",
                "lastActionSuccess": success,
                "errorMessage": "Unity's own words",
                "objects": [{"objectId": name} for name in created],
                "colors": [
                    {"name": name + "___1" * (number % 2), "color": [number + shift] * 3}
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
    pictures, ours = render(scene, generator(), SETTINGS), RasterStage.of(scene, generator())
    for view in pictures:
        expected = ours.draw(camera_named(view, scene, SETTINGS), depth=True)
        assert expected.mask.any()
        assert (pictures[view].mask == expected.mask).mean() > 0.999
        assert (pictures[view].depth == expected.depth).mean() > 0.99
        assert np.array_equal(pictures[view].camera, expected.camera)


def test_one_controller_draws_every_room(stand_in, drawn_rooms):
    for stand_in.scene, _ in drawn_rooms:
        assert_draws_what_we_would(stand_in.scene)
    assert (stand_in.started, stand_in.stopped) == (1, 0)


def test_an_imported_room_gets_masks_whatever_its_ids(stand_in, shared_data):
    scene = next(read_scenes(str(shared_data / "houses" / "living_a.json")))
    house = json.loads(scene.house)
    for thing in flatten(house["objects"]):
        thing["id"] = "thing"
    stand_in.scene = replace(scene, house=json.dumps(house))
    assert_draws_what_we_would(stand_in.scene)


def test_any_camera_is_drawn_and_stages_may_take_turns(stand_in, drawn_rooms):
    stages = [(scene, stage(scene, generator(), SETTINGS)) for scene, _ in drawn_rooms[:2]]
    cameras = [
        Camera((0.3, 1.6, 0.3), 45, 15, 128, 96, 80),
        Camera((2, 4, 2), 30, 90, 61, 45, span=3),
        Camera((3, 1.6, 3), 200, 30, 75, 120, 60),
    ]
    for camera in cameras:
        for stand_in.scene, staged in stages:
            expected = RasterStage.of(stand_in.scene, generator()).draw(camera, depth=True)
            picture = staged.draw(camera, depth=True)
            assert (picture.mask == expected.mask).mean() > 0.999
            assert (picture.depth == expected.depth).mean() > 0.99
    assert stand_in.started == 2  # The last camera needs a larger window.


def test_unity_is_sent_a_frames_changes(stand_in, shared_data):
    scene = next(read_scenes(str(shared_data / "houses" / "living_a.json")))
    first, _, *others = scene.objects
    things = replace(first, x=2, z=2), *others, replace(first, id=200, x=3, z=3)
    stand_in.scene, camera = (
        replace(scene, objects=things),
        camera_named("top_down", scene, SETTINGS),
    )
    mask = stage(scene, generator(), SETTINGS).restage(stand_in.scene).draw_mask(camera)
    assert 200 in mask
    assert (mask == RasterStage.of(stand_in.scene, generator()).draw_mask(camera)).mean() > 0.999


def test_unity_can_build_sampled_rooms():
    scenes = [sample_room(i, generator("unity", i)) for i in range(40)]
    assert any(len({o.yaw for o in scene.openings}) < len(scene.openings) for scene in scenes)
    for scene in scenes:
        create_house(house_of(scene))


def test_unity_can_build_houses():
    for rooms in range(2, 13):
        create_house(house_of(sample_house(0, generator("unity", rooms), rooms)))


def test_unity_can_build_imported_rooms(shared_data):
    for whole in False, True:
        for scene in read_scenes(str(shared_data / "houses"), whole_houses=whole):
            create_house(house_of(scene))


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
        ("lens", "does not line up"),
        ("mask", "shows no furniture"),
        ("depth", "does not put the floor where it is"),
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
