"""From triangles to a picture, or to its mask alone. `spans` are as `faces_of` takes them."""

import numpy as np
from numpy.typing import NDArray

from roomspace.render.backends.cpu.lighting import Lights
from roomspace.render.backends.cpu.probes import workspace
from roomspace.render.backends.cpu.raster import (
    CENTRE,
    FACE_BITS,
    FACE_MASK,
    FOUR_SAMPLES,
    NEARNESS_UNIT,
    ONE_SAMPLE,
    faces_of,
    rasterise,
    sample_lines,
)
from roomspace.render.backends.cpu.shading import Shot, shade
from roomspace.render.backends.cpu.triangles import Triangles
from roomspace.render.cameras.camera import Camera, Vector, millimetres
from roomspace.render.geometry.textures import FINISHES, ripmaps
from roomspace.render.picture import Mask, Picture, mask_type

_BAND_PIXELS = 8192  # A picture is drawn in bands whose samples fit the processor's cache.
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
    faces = faces_of(triangles.corners, projection, (rows, columns), FOUR_SAMPLES, spans)
    shot = Shot(triangles, faces, lights, viewer_of(camera), FINISHES, ripmaps().ravel())
    colour = np.empty((rows, columns * 3), np.uint8)
    mask = np.empty((rows, columns), np.uint16)
    depths = np.empty((rows, columns), np.uint16) if depth else None
    band = max(_BAND_PIXELS // columns, 1)
    buffer, work = sample_lines(4 * band, columns), workspace()
    for row in range(0, rows, band):
        samples = buffer[: 4 * (rows - row)]
        rasterise(faces, 4 * row, samples)
        shade(shot, samples, row, work, colour, mask)
        if depths is not None:
            nearness = (samples[CENTRE::4, :columns] >> FACE_BITS) * NEARNESS_UNIT
            depths[row : row + band] = millimetres(camera.depth_of(nearness))
    return Picture(
        colour.reshape(rows, columns, 3), mask.astype(mask_type(highest_id)), projection[:3], depths
    )


def draw_mask(
    triangles: Triangles, spans: NDArray[np.int64], camera: Camera, highest_id: int
) -> Mask:
    rows, columns = camera.rows, camera.columns
    faces = faces_of(triangles.corners, camera.projection, (rows, columns), ONE_SAMPLE, spans)
    mask = np.empty((rows, columns), mask_type(highest_id))
    owners = triangles.owners[faces.triangles].astype(mask.dtype)
    band = max(4 * _BAND_PIXELS // columns, 1)
    buffer = sample_lines(min(band, rows), columns)
    for row in range(0, rows, band):
        samples = buffer[: rows - row]
        rasterise(faces, row, samples)
        samples &= FACE_MASK
        mask[row : row + band] = owners.take(samples, mode="clip")[:, :columns]
    return mask
