"""From triangles to a picture, or to its mask alone. `spans` are as `faces_of` takes them."""

import numpy as np
from numpy.typing import NDArray

from roomspace.render.backends.cpu.lighting import Lights
from roomspace.render.backends.cpu.probes import workspace
from roomspace.render.backends.cpu.raster import FOUR_SAMPLES, faces_of, labelled
from roomspace.render.backends.cpu.shading import Shot, shade
from roomspace.render.backends.cpu.triangles import Triangles
from roomspace.render.cameras.camera import Camera, millimetres
from roomspace.render.geometry.mesh import Vector
from roomspace.render.geometry.textures import FINISHES, tiled_ripmaps
from roomspace.render.picture import Mask, Picture, mask_type

_FAR_OFF = 100.0  # Metres.


def viewer_of(camera: Camera) -> Vector:
    """Where things are seen from. For an orthographic camera, that is far behind its eye."""
    if camera.span is None:
        return camera.eye
    x, y, z = (camera.eye - camera.axes[2] * _FAR_OFF).tolist()
    return x, y, z


def draw_picture(
    triangles: Triangles,
    spans: NDArray[np.int64] | None,
    lights: Lights,
    camera: Camera,
    highest_id: int,
    *,
    depth: bool = False,
) -> Picture:
    rows, columns, projection = camera.rows, camera.columns, camera.projection
    seen = faces_of(triangles.corners, projection, (rows, columns), FOUR_SAMPLES, spans)
    shot = Shot(triangles, seen, lights, viewer_of(camera), FINISHES, tiled_ripmaps())
    colour, mask = np.empty((rows, columns), np.int32), np.zeros((rows, columns), np.uint16)
    nearness = np.empty((rows, columns if depth else 0))
    shade(shot, workspace(), colour, mask, nearness)
    return Picture(
        colour=colour.view(np.uint8).reshape(rows, columns, 4)[..., :3],
        mask=mask.astype(mask_type(highest_id), copy=False),
        camera=projection[:3],
        depth=millimetres(camera.depth_of(nearness)) if depth else None,
    )


def draw_mask(
    triangles: Triangles, spans: NDArray[np.int64], camera: Camera, highest_id: int
) -> Mask:
    shape = camera.rows, camera.columns
    mask = labelled(triangles.corners, triangles.owners, camera.projection, shape, spans)
    return mask.astype(mask_type(highest_id), copy=False)
