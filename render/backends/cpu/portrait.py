"""A picture of one model, for the gallery."""

import math

from roomspace.render.backends.cpu.drawing import draw_picture
from roomspace.render.backends.cpu.lighting import light_up
from roomspace.render.backends.cpu.triangles import BACKGROUND, join, triangles_of
from roomspace.render.cameras.camera import Camera
from roomspace.render.geometry.decor import Paint
from roomspace.render.geometry.mesh import Mesh, Placed
from roomspace.render.geometry.shell import ground_of
from roomspace.render.picture import Picture

_BACKDROP = Paint(0xECEAE6)
_LAMP = 213.0  # Behind the camera's left shoulder.


def portrait(mesh: Mesh, size: int = 224, yaw: float = 25.0, pitch: float = 20.0) -> Picture:
    """One model on a plain floor, seen from its front when `yaw` is 0. Its mask value is 1."""
    low, high = mesh.corners.min(axis=(0, 1)), mesh.corners.max(axis=(0, 1))
    radius = math.dist(low, high) / 2
    centre = 2 * radius, -float(low[1]), 2 * radius
    model = triangles_of(Placed(mesh, 1, centre, 180 - yaw))
    triangles = join([BACKGROUND, triangles_of(ground_of(100 * radius, _BACKDROP)), model])
    box = (0.0, 0.0, 0.0), (4 * radius, 2.5 * radius, 4 * radius)
    lights = light_up(model.corners, model.corners, box, _LAMP)
    x, y, z = centre - Camera(centre, 0, pitch, size, size).axes[2] * 3.7 * radius
    return draw_picture(triangles, None, lights, Camera((x, y, z), 0, pitch, size, size, 30), 1)
