"""Which triangle is nearest at each sample of a picture.

Edges are lines in homogeneous coordinates (Olano and Greer, 1997), so a triangle that reaches
behind the camera needs no clipping. A sample is one integer, its nearness above its face's number,
so the depth test is `max`.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.render.camera import Camera
from roomspace.render.compiled import exact, index

FACE_BITS = 22
FACE_MASK = (1 << FACE_BITS) - 1
NEARNESS_UNIT = 2.0**-30

# Each sample of a pixel lies on a line of its own; these are their columns within the pixel.
ONE_SAMPLE = np.array([0.5])
FOUR_SAMPLES = np.array([0.0, 0.5, -0.25, 0.25])  # The usual rotated grid.
CENTRE = 1  # Of the four, the one at the pixel's centre.

_HUGE = 1e9


class Faces(NamedTuple):
    """The triangles that a camera may see. Face 0 stands for the background."""

    triangles: NDArray[np.int32]
    lines: NDArray[np.int32]  # (2, faces): the first sample line, and one past the last.
    # (faces, 4, 3): a, b and c of a·column + b·row + c, for each corner's weight and for nearness.
    planes: NDArray[np.float64]


def faces_of(corners: NDArray[np.float32], camera: Camera, samples: int) -> Faces:
    most = len(corners) + 1
    faces = Faces(np.zeros(most, np.int32), np.zeros((2, most), np.int32), np.empty((most, 4, 3)))
    count = _project(corners, camera.projection, camera.columns, camera.rows, samples, faces)
    return Faces(faces.triangles[:count], faces.lines, faces.planes)


@exact
def row_of_line(line: int, samples: int) -> float:
    return (line + 1) / samples if samples > 1 else line + 0.5


@exact
def _corner(
    corners: NDArray[np.float32], t: int, c: int, matrix: NDArray[np.float64]
) -> tuple[float, float, float, float]:
    x, y, z = corners[t, c, 0], corners[t, c, 1], corners[t, c, 2]
    return (
        matrix[0, 0] * x + matrix[0, 1] * y + matrix[0, 2] * z + matrix[0, 3],
        matrix[1, 0] * x + matrix[1, 1] * y + matrix[1, 2] * z + matrix[1, 3],
        matrix[2, 0] * x + matrix[2, 1] * y + matrix[2, 2] * z + matrix[2, 3],
        matrix[3, 0] * x + matrix[3, 1] * y + matrix[3, 2] * z + matrix[3, 3],
    )


@exact
def _project(
    corners: NDArray[np.float32],
    matrix: NDArray[np.float64],
    columns: int,
    rows: int,
    samples: int,
    faces: Faces,
) -> int:
    count, start = 1, row_of_line(np.int64(0), samples)
    for t in range(len(corners)):
        x0, y0, w0, q0 = _corner(corners, t, np.int64(0), matrix)
        x1, y1, w1, q1 = _corner(corners, t, np.int64(1), matrix)
        x2, y2, w2, q2 = _corner(corners, t, np.int64(2), matrix)
        first = y1 * w2 - w1 * y2, w1 * x2 - x1 * w2, x1 * y2 - y1 * x2
        volume = first[0] * x0 + first[1] * y0 + first[2] * w0
        if not volume > 1e-9 or max(w0, w1, w2) <= 0 or max(x0 + w0, x1 + w1, x2 + w2) < 0:
            continue
        if min(x0 - columns * w0, x1 - columns * w1, x2 - columns * w2) > 0:
            continue
        top, bottom = 0.0, rows + 0.5
        if min(w0, w1, w2) > 0:
            top = min(max(min(y0 / w0, y1 / w1, y2 / w2) - 1e-6, top), bottom)
            bottom = max(min(max(y0 / w0, y1 / w1, y2 / w2) + 1e-6, bottom), top)
        faces.lines[0, count] = math.ceil((top - start) * samples)
        faces.lines[1, count] = math.ceil((bottom - start) * samples)
        if faces.lines[0, count] == faces.lines[1, count]:
            continue
        second = y2 * w0 - w2 * y0, w2 * x0 - x2 * w0, x2 * y0 - y2 * x0
        third = y0 * w1 - w0 * y1, w0 * x1 - x0 * w1, x0 * y1 - y0 * x1
        scale = 1 / (volume * NEARNESS_UNIT)
        for k in range(3):
            faces.planes[count, 0, k] = first[k]
            faces.planes[count, 1, k] = second[k]
            faces.planes[count, 2, k] = third[k]
            faces.planes[count, 3, k] = (first[k] * q0 + second[k] * q1 + third[k] * q2) * scale
        faces.triangles[count] = t
        count += 1
    return count


@exact
def _edge(planes: NDArray[np.float64], face: int, edge: int) -> tuple[bool, float, float]:
    """Whether it bounds the face on the left, and its column as slope·row + offset.

    Two triangles that share an edge get the very same numbers, so no sample falls between them.
    """
    a, b, c = planes[face, edge, 0], planes[face, edge, 1], planes[face, edge, 2]
    if a == 0:
        a = math.copysign(1e-20, b)
    inverse = -1 / a
    return a > 0, b * inverse, c * inverse


@exact
def rasterise(
    faces: Faces, pattern: NDArray[np.float64], first_line: int, samples: NDArray[np.int64]
) -> None:
    """Fill `samples`, whose rows are the sample lines from `first_line` on."""
    lines, columns = samples.shape
    for line in range(lines):
        for column in range(columns):
            samples[line, column] = 0
    planes, per_pixel = faces.planes, len(pattern)
    origin, spacing = row_of_line(np.int64(0), per_pixel), 1 / per_pixel
    for face in range(1, len(faces.triangles)):
        top = max(faces.lines[0, index(face)], first_line)
        bottom = min(faces.lines[1, index(face)], first_line + lines)
        if top >= bottom:
            continue
        edges = (
            _edge(planes, face, np.int64(0)),
            _edge(planes, face, np.int64(1)),
            _edge(planes, face, np.int64(2)),
        )
        a, b, c = planes[face, 3, 0], planes[face, 3, 1], planes[face, 3, 2]
        step = int(min(max(a, -_HUGE), _HUGE)) << FACE_BITS
        for line in range(top, bottom):
            row, shift = origin + line * spacing, pattern[index(line & (per_pixel - 1))]
            left, right = shift, columns + shift
            for on_left, slope, offset in edges:
                crossing = slope * row + offset
                left = max(left, crossing if on_left else -_HUGE)
                right = min(right, _HUGE if on_left else crossing)
            if left >= right:
                continue
            start, stop = math.ceil(left - shift), math.ceil(right - shift)
            key = int(a * (start + shift) + b * row + c) << FACE_BITS | face
            target = index(line - first_line)
            for place in range(index(start), index(stop)):
                samples[target, place] = max(samples[target, place], key)
                key += step
