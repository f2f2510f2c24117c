"""A scene made ready once, to be drawn from anywhere."""

import math
from dataclasses import dataclass

import numpy as np

from roomspace.core.errors import BadInput
from roomspace.core.seeding import generator
from roomspace.render.backends.cpu.lighting import Light, light_up
from roomspace.render.backends.cpu.probes import workspace
from roomspace.render.backends.cpu.raster import (
    CENTRE,
    FACE_BITS,
    FACE_MASK,
    FOUR_SAMPLES,
    NEARNESS_UNIT,
    faces_of,
    rasterise,
    sample_lines,
)
from roomspace.render.backends.cpu.shading import Shot, shade
from roomspace.render.backends.cpu.triangles import Triangles, join
from roomspace.render.cameras.camera import Camera, millimetres
from roomspace.render.geometry.decor import Paint
from roomspace.render.geometry.mesh import Mesh, Placed
from roomspace.render.geometry.placing import building_of, placed
from roomspace.render.geometry.shell import ground_of
from roomspace.render.geometry.textures import FINISHES, ripmaps
from roomspace.render.picture import Picture, mask_type
from roomspace.scenes.scene import Scene

_BAND_PIXELS = 8192  # A picture is drawn in bands whose samples fit the processor's cache.
_BACKDROP = Paint(0xECEAE6)
_BARE_ROOM = Scene(0, "bedroom", 3, 3, 3, ((0, 0), (0, 3), (3, 3), (3, 0)), (), ())


@dataclass(frozen=True, slots=True)
class RasterStage:
    triangles: Triangles
    light: Light

    @classmethod
    def of(cls, scene: Scene, rng: np.random.Generator) -> "RasterStage":
        """`rng` chooses the floor, the walls and the doors."""
        triangles = join([*building_of(scene, rng), *map(placed, scene.objects)])
        if len(triangles.owners) > FACE_MASK:
            raise BadInput(f"room {scene.scene_id}: more than the limit of {FACE_MASK} triangles")
        return cls(triangles, light_of(scene, triangles))

    def draw(self, camera: Camera, *, depth: bool = False) -> Picture:
        rows, columns = camera.rows, camera.columns
        faces = faces_of(self.triangles.corners, camera.projection, (rows, columns), FOUR_SAMPLES)
        x, y, z = np.array(camera.eye) - (camera.axes[2] * 100 if camera.span else 0.0)
        shot = Shot(self.triangles, faces, self.light, (x, y, z), FINISHES, ripmaps().ravel())
        colour = np.empty((rows, columns * 3), np.uint8)
        mask = np.empty((rows, columns), np.uint16)
        nearness = np.empty((rows if depth else 0, columns))
        band = max(_BAND_PIXELS // columns, 1)
        buffer, work = sample_lines(4 * band, columns), workspace(columns)
        for row in range(0, rows, band):
            samples = buffer[: 4 * (rows - row)]
            rasterise(faces, 4 * row, samples)
            shade(shot, samples, row, work, colour, mask)
            if depth:
                nearness[row : row + band] = (
                    samples[CENTRE::4, :columns] >> FACE_BITS
                ) * NEARNESS_UNIT
        return Picture(
            colour=colour.reshape(rows, columns, 3),
            mask=mask.astype(mask_type(self.triangles.owners.max())),
            camera=camera.matrix,
            depth=millimetres(camera.depth_of(nearness)) if depth else None,
        )


stage = RasterStage.of


def warm_up() -> None:
    stage(_BARE_ROOM, generator()).draw(Camera((1, 1, 1), 0, 0, 8, 8))


def light_of(scene: Scene, triangles: Triangles) -> Light:
    # The lamp shines through walls, so what hangs on one would cast a shadow from nowhere.
    standing = [thing.id for thing in scene.objects if thing.placement != "wall"]
    corners, owners = triangles.corners, triangles.owners
    furniture = corners[np.count_nonzero(owners == 0) :]
    extent = scene.width, scene.height, scene.depth
    casters = corners[np.isin(owners, standing)]
    return light_up(furniture, casters, extent, scene.floor, scene.openings)


def portrait(mesh: Mesh, size: int = 224, yaw: float = 25.0, pitch: float = 20.0) -> Picture:
    """One model on a plain floor, seen from its front when `yaw` is 0. Its mask value is 1."""
    low, high = mesh.corners.min(axis=(0, 1)), mesh.corners.max(axis=(0, 1))
    radius = math.dist(low, high) / 2
    centre = 2 * radius, -float(low[1]), 2 * radius
    ground = ground_of(100 * radius, _BACKDROP)
    triangles = join([Placed(ground), Placed(mesh, 1, centre, 180 - yaw)])
    model = triangles.corners[triangles.owners == 1]
    light = light_up(model, model, (4 * radius, 2.5 * radius, 4 * radius))
    forward = Camera(centre, 0, pitch, size, size).axes[2]
    x, y, z = centre - forward * 3.7 * radius
    return RasterStage(triangles, light).draw(Camera((x, y, z), 0, pitch, size, size, 30))
