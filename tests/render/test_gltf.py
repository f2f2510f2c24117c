"""The files are read by others: Khronos's validator, and three.js in Chromium.

Both come from npm. To run those tests: `npm install --prefix DIR gltf-validator three`, and set
`NODE_PATH` to `DIR/node_modules`.
"""

import base64
import io
import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

from roomspace.core.seeding import generator
from roomspace.render.cameras.camera import Camera
from roomspace.render.cameras.named import CAMERAS
from roomspace.render.gltf import glb_of
from roomspace.render.renderers import stage
from roomspace.render.settings import RenderSettings

pygltflib = pytest.importorskip("pygltflib")
SETTINGS = RenderSettings(image_size=256)

VALIDATE = """
require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(0)))
    .then(report => console.log(JSON.stringify(report.issues)));
"""
PAGE = """<script type="importmap">{"imports": {"three": "/build/three.module.js"}}</script>"""
DRAW_IDS = """async file => {
    const THREE = await import("three");
    const {GLTFLoader} = await import("/examples/jsm/loaders/GLTFLoader.js");
    const bytes = Uint8Array.from(atob(file), character => character.charCodeAt(0));
    const {scene, cameras} = await new GLTFLoader().parseAsync(bytes.buffer, "");
    const renderer = window.renderer ??= new THREE.WebGLRenderer();
    renderer.outputColorSpace = THREE.LinearSRGBColorSpace;
    for (const node of scene.children) {
        const id = node.userData.id ?? 0, material = new THREE.MeshBasicMaterial();
        material.color.setRGB(id % 256 / 255, (id >> 8) / 255, 0);
        node.traverse(part => part.material = material);
    }
    return cameras.map(camera => {
        renderer.setSize(camera.userData.columns, camera.userData.rows);
        renderer.render(scene, camera);
        return renderer.domElement.toDataURL().split(",")[1];
    });
}"""


def npm_package(name):
    for folder in os.environ.get("NODE_PATH", "").split(os.pathsep):
        if folder and (Path(folder) / name).is_dir():
            return Path(folder) / name
    pytest.skip(f"npm's {name} is not under NODE_PATH")


def cameras_for(scene):
    named = {name: place(scene, SETTINGS) for name, place in CAMERAS.items()}
    return named | {"corner": Camera((scene.width - 0.3, 2.1, 0.3), -40, 25, 256, 192, 80)}


@pytest.fixture(scope="module")
def files(drawn_rooms, houses):
    scenes = [*(scene for scene, _ in drawn_rooms), houses[0]]
    return [(scene, glb_of(scene, generator(), cameras_for(scene))) for scene in scenes]


def test_objects_and_cameras_are_named_and_north_is_minus_z(files):
    scene, file = files[0]
    document = pygltflib.GLTF2.load_from_bytes(file)
    nodes = {node.name: node for node in document.nodes}
    for thing in scene.objects:
        assert nodes[thing.name].extras["id"] == thing.id
        assert nodes[thing.name].translation == [thing.x, thing.y, -thing.z]
    for name, camera in cameras_for(scene).items():
        right, up, back = Rotation.from_quat(nodes[name].rotation).as_matrix().T * (1, 1, -1)
        assert np.allclose([right, -up, -back], camera.axes)
    assert {image.name for image in document.images} >= {"plaster", "wood"}


def test_pale_walls_keep_their_hue(files):
    for _, file in files:
        for material in pygltflib.GLTF2.load_from_bytes(file).materials:
            if material.name.startswith("plaster"):
                painted = np.array(list(bytes.fromhex(material.name[-6:])))
                written = np.array(material.pbrMetallicRoughness.baseColorFactor[:3])
                assert np.ptp((1.055 * written ** (1 / 2.4) - 0.055) * 255 / painted) < 1e-6


def test_khronos_finds_no_error_and_no_warning(files):
    npm_package("gltf-validator")
    for _, file in files:
        run = subprocess.run(["node", "-e", VALIDATE], input=file, capture_output=True, check=True)
        assert json.loads(run.stdout)["messages"] == []


@pytest.fixture
def three_js():
    """A function from a file to the mask that three.js draws from each of its cameras."""
    folder, playwright = npm_package("three"), pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")

    def serve(route):
        if path := route.request.url.removeprefix("http://localhost/"):
            route.fulfill(path=folder / path, content_type="text/javascript")
        else:
            route.fulfill(body=PAGE, content_type="text/html")

    def masks(file):
        for picture in page.evaluate(DRAW_IDS, base64.b64encode(file).decode()):
            pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(picture)))).astype(int)
            yield pixels[..., 0] + 256 * pixels[..., 1]

    with playwright.sync_playwright() as driver:
        options = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
        page = driver.chromium.launch(executable_path=chromium, args=options).new_page()
        page.route("**", serve)
        page.goto("http://localhost/")
        yield masks


def test_three_js_draws_our_masks(files, three_js):
    for scene, file in files:
        staged = stage(scene, generator(), SETTINGS)
        for camera, theirs in zip(cameras_for(scene).values(), three_js(file), strict=True):
            ours = staged.draw(camera).mask
            overlap = ((ours == theirs) & (ours > 0)).sum() / ((ours > 0) | (theirs > 0)).sum()
            assert overlap > 0.99
