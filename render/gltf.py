"""Write a scene as binary glTF, for Blender and other renderers.

Our axes (east, up, north) are left-handed and glTF's are right-handed, so north becomes −z. That
mirrors the numbers and not the room, and each triangle's corners are reversed to suit.
"""

import io
import math
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from roomspace.core.errors import require
from roomspace.core.records import Row
from roomspace.render.backends.cpu.triangles import triangles_of
from roomspace.render.cameras.camera import Camera
from roomspace.render.geometry.mesh import Placed, Texture
from roomspace.render.geometry.placing import placed
from roomspace.render.geometry.shell import shell_of
from roomspace.render.geometry.textures import MATERIALS, SIDE
from roomspace.scenes.scene import Scene

_NEAR, _FAR = 0.01, 200.0  # The cameras' clipping planes, in metres.
_TO_GLTF = np.array([1, 1, -1, 1, 1, -1, 1 / SIDE, 1 / SIDE], np.float32)  # Place, normal, texel.
_PATTERN_QUALITY = 85


def glb_of(
    scene: Scene,
    rng: np.random.Generator,
    cameras: Mapping[str, Camera],
    notes: Mapping[str, Row] | None = None,
) -> bytes:
    """`rng` chooses the decor, as for `stage`. `notes` has extras for cameras, by their names."""
    file = _GltfFile()
    # Windows are flush, since other renderers would show a recess from behind its wall.
    for part in shell_of(scene, rng, window_depth=0).parts:
        file.add_mesh(part, {})
    for thing in scene.objects:
        facts = {"id": thing.id, "category": thing.category, "asset_id": thing.asset_id}
        file.add_mesh(placed(thing), facts)
    for name, camera in cameras.items():
        file.add_camera(name, camera, (notes or {}).get(name, {}))
    return file.to_bytes(f"scene {scene.scene_id}")


class _GltfFile:
    def __init__(self) -> None:
        self._gltf: Any = require("pygltflib", "gltf")
        self._document = self._gltf.GLTF2(asset=self._gltf.Asset(generator="roomspace"))
        self._blob = bytearray()
        self._materials: dict[tuple[int, Texture], int] = {}
        self._patterns: dict[Texture, int] = {}

    def add_mesh(self, part: Placed, extras: Row) -> None:
        """A node with one primitive for each material. An object's origin is its box's centre."""
        triangles = triangles_of(part._replace(centre=(0.0, 0.0, 0.0), yaw=0.0))
        corners = triangles.corners[:, ::-1] * _TO_GLTF
        a, b, c = corners[:, :, :3].swapaxes(0, 1)
        has_area = np.cross(b - a, c - a).any(axis=1)
        paints = triangles.colours | triangles.textures.astype(np.int32) << 24
        primitives = [
            self._primitive(corners[has_area & (paints == paint)], paint)
            for paint in np.unique(paints[has_area]).tolist()
        ]
        mesh = self._gltf.Mesh(name=part.name, primitives=primitives)
        number = _appended(self._document.meshes, mesh) if primitives else None
        self._add_node(part.name, part.centre, _rotation(part.yaw, 0), mesh=number, extras=extras)

    def add_camera(self, name: str, camera: Camera, extras: Row) -> None:
        shape, planes = camera.rows / camera.columns, {"znear": _NEAR, "zfar": _FAR}
        if camera.span is None:
            tall = 2 * math.atan(shape * camera.spread)
            lens = {
                "perspective": self._gltf.Perspective(aspectRatio=1 / shape, yfov=tall, **planes)
            }
        else:
            half = {"xmag": camera.span / 2, "ymag": shape * camera.span / 2}
            lens = {"orthographic": self._gltf.Orthographic(**half, **planes)}
        number = _appended(
            self._document.cameras, self._gltf.Camera(name=name, type=next(iter(lens)), **lens)
        )
        extras = {"columns": camera.columns, "rows": camera.rows} | extras
        rotation = _rotation(camera.yaw, camera.pitch)
        self._add_node(name, camera.eye, rotation, camera=number, extras=extras)

    def to_bytes(self, name: str) -> bytes:
        document = self._document
        document.scenes = [self._gltf.Scene(name=name, nodes=list(range(len(document.nodes))))]
        document.scene = 0
        document.buffers = [self._gltf.Buffer(byteLength=len(self._blob))]
        document.set_binary_blob(bytes(self._blob))
        return b"".join(document.save_to_bytes())

    def _add_node(
        self, name: str, place: Iterable[float], rotation: list[float], **contents: Any
    ) -> None:
        x, y, z = place
        node = self._gltf.Node(name=name, translation=[x, y, -z], rotation=rotation, **contents)
        self._document.nodes.append(node)

    def _primitive(self, corners: NDArray[np.float32], paint: int) -> Any:
        gltf, texture = self._gltf, Texture(paint >> 24)
        rows = np.ascontiguousarray(corners.reshape(-1, corners.shape[-1]))
        whole_rows = rows.view(f"V{rows[0].nbytes}").ravel()
        _, firsts, indices = np.unique(whole_rows, return_index=True, return_inverse=True)
        places, normals, texels = np.split(rows[firsts], [3, 6], axis=1)
        bounds = {"min": places.min(axis=0).tolist(), "max": places.max(axis=0).tolist()}
        attributes = gltf.Attributes(
            POSITION=self._accessor(places, gltf.VEC3, **bounds),
            NORMAL=self._accessor(normals, gltf.VEC3),
            TEXCOORD_0=self._accessor(texels, gltf.VEC2) if MATERIALS[texture].pattern else None,
        )
        return gltf.Primitive(
            attributes=attributes,
            indices=self._accessor(indices.astype(np.uint32), gltf.SCALAR),
            material=self._material(paint & 0xFFFFFF, texture),
        )

    def _accessor(self, values: NDArray[Any], shape: str, **bounds: list[float]) -> int:
        gltf = self._gltf
        target, component = (
            (gltf.ELEMENT_ARRAY_BUFFER, gltf.UNSIGNED_INT)
            if shape == gltf.SCALAR
            else (gltf.ARRAY_BUFFER, gltf.FLOAT)
        )
        view = self._view(values.tobytes(), target)
        accessor = gltf.Accessor(
            bufferView=view, componentType=component, count=len(values), type=shape, **bounds
        )
        return _appended(self._document.accessors, accessor)

    def _view(self, data: bytes, target: int | None = None) -> int:
        view = self._gltf.BufferView(
            buffer=0, byteOffset=len(self._blob), byteLength=len(data), target=target
        )
        self._blob += data + bytes(-len(data) % 4)
        return _appended(self._document.bufferViews, view)

    def _material(self, colour: int, texture: Texture) -> int:
        if (colour, texture) not in self._materials:
            finish, channels = MATERIALS[texture], colour.to_bytes(3, "little")
            # A texture can only darken, so the colour is made lighter, as far as its hue allows.
            white = max(255 / _pattern_picture(texture)[1], *channels) if finish.pattern else 255
            linear = [_linear(channel / white) for channel in channels]
            glows = texture == Texture.GLOW
            surface = self._gltf.PbrMetallicRoughness(
                baseColorFactor=[0, 0, 0, 1] if glows else [*linear, 1],
                baseColorTexture=self._pattern(texture) if finish.pattern else None,
                metallicFactor=min(3 * finish.mirror, 1) if texture == Texture.METAL else 0,
                roughnessFactor=max(0.9 - 2.5 * finish.gloss, 0.3),
            )
            material = self._gltf.Material(
                name=f"{texture.name.lower()} #{channels.hex()}",
                pbrMetallicRoughness=surface,
                emissiveFactor=linear if glows else [0, 0, 0],
                alphaCutoff=None,
            )
            self._materials[colour, texture] = _appended(self._document.materials, material)
        return self._materials[colour, texture]

    def _pattern(self, texture: Texture) -> Any:
        if texture not in self._patterns:
            view = self._view(_pattern_picture(texture)[0])
            image = self._gltf.Image(
                name=texture.name.lower(), bufferView=view, mimeType="image/jpeg"
            )
            source = self._gltf.Texture(source=_appended(self._document.images, image))
            self._patterns[texture] = _appended(self._document.textures, source)
        return self._gltf.TextureInfo(index=self._patterns[texture])


def _appended(items: list[Any], item: Any) -> int:
    """glTF's parts refer to one another by their places in its lists."""
    items.append(item)
    return len(items) - 1


def _rotation(yaw: float, pitch: float) -> list[float]:
    """The quaternion (x, y, z, w) that tilts −z down by `pitch`, then turns it clockwise."""
    turn, tilt = -math.radians(yaw) / 2, -math.radians(pitch) / 2
    sin, cos = math.sin(turn), math.cos(turn)
    return [cos * math.sin(tilt), sin * math.cos(tilt), -sin * math.sin(tilt), cos * math.cos(tilt)]


def _linear(srgb: float) -> float:
    return srgb / 12.92 if srgb <= 0.04045 else float(((srgb + 0.055) / 1.055) ** 2.4)


@cache
def _pattern_picture(texture: Texture) -> tuple[bytes, float]:
    """A JPEG, and what a colour is multiplied by where that is white."""
    pattern = MATERIALS[texture].pattern
    assert pattern
    brightest = float((values := pattern()).max())
    grey = np.clip(values / brightest * 255 + 0.5, 0, 255).astype(np.uint8)
    file = io.BytesIO()
    Image.fromarray(grey).save(file, "JPEG", quality=_PATTERN_QUALITY)
    return file.getvalue(), brightest
