"""Which triangle is nearest at each sample of a picture.

Edges are lines in homogeneous coordinates (Olano and Greer, 1997), so a triangle that reaches
behind the camera needs no clipping. A sample is one integer, its nearness above its face's number,
so the depth test is `max`.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.render.backends.cpu.compiled import LANES, exact, exact_part, i64, index, raise_lanes

FACE_BITS = 22
FACE_MASK = (1 << FACE_BITS) - 1
NEARNESS_UNIT = 2.0**-30

# The column and row of each sample within its pixel. Each lies on a line of its own.
ONE_SAMPLE = np.array([(0.5, 0.5)])
FOUR_SAMPLES = np.array([(0.0, 0.25), (0.5, 0.5), (-0.25, 0.75), (0.25, 1.0)])  # A rotated grid.
CENTRE = 1  # Of the four, the one at the pixel's centre.

_HUGE = 1e9
_SLACK = 1e-6  # Rows, against rounding.


class Faces(NamedTuple):
    """The triangles that a camera may see. Face 0 is the background, and so is triangle 0."""

    triangles: NDArray[np.int32]
    # (faces, 4): the first sample line and one past the last, and the same of columns.
    limits: NDArray[np.int32]
    # (faces, 4, 3): a, b and c of a·column + b·row + c, for each corner's weight and for nearness.
    planes: NDArray[np.float64]
    pattern: NDArray[np.float64]


def faces_of(
    corners: NDArray[np.float32],
    projection: NDArray[np.float64],
    shape: tuple[int, int],
    pattern: NDArray[np.float64],
    spans: NDArray[np.int64] | None = None,
) -> Faces:
    """`projection` is as `Camera` gives it, and `shape` is the picture's rows and columns.

    Each of `spans` is a range of triangles, then the left, top, right and bottom of the pixels to
    which they are kept. Without it, all the triangles are drawn all over.
    """
    if spans is None:
        spans = np.array([(0, len(corners), 0, 0, shape[1], shape[0])], np.int64)
    most = len(corners) + 1
    triangles, limits = np.empty(most, np.int32), np.empty((most, 4), np.int32)
    planes = np.empty((most, 4, 3))
    triangles[0], limits[0], planes[0] = 0, 0, (0, 0, 1)
    count = _project(corners, projection, spans, Faces(triangles, limits, planes, pattern))
    return Faces(triangles[:count], limits, planes, pattern)


@exact_part
def _corner(
    corner: NDArray[np.float32], matrix: NDArray[np.float64]
) -> tuple[float, float, float, float]:
    x, y, z = corner[0], corner[1], corner[2]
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
    spans: NDArray[np.int64],
    faces: Faces,
) -> int:
    count = i64(1)
    for span in range(len(spans)):
        if spans[span, 2] < spans[span, 4]:
            count = _project_span(corners, matrix, spans[span], faces, count)
    return count


@exact_part
def _project_span(
    corners: NDArray[np.float32],
    matrix: NDArray[np.float64],
    span: NDArray[np.int64],
    faces: Faces,
    count: int,
) -> int:
    first_row, per_pixel = faces.pattern[0, 1], len(faces.pattern)
    left, right = span[2] - 1, span[4]
    for t in range(span[0], span[1]):
        x0, y0, w0, q0 = _corner(corners[t, 0], matrix)
        x1, y1, w1, q1 = _corner(corners[t, 1], matrix)
        x2, y2, w2, q2 = _corner(corners[t, 2], matrix)
        first = y1 * w2 - w1 * y2, w1 * x2 - x1 * w2, x1 * y2 - y1 * x2
        volume = first[0] * x0 + first[1] * y0 + first[2] * w0
        if not volume > 1e-9 or max(w0, w1, w2) <= 0:
            continue  # Seen from behind, or behind the camera.
        if max(x0 - left * w0, x1 - left * w1, x2 - left * w2) < 0:
            continue
        if min(x0 - right * w0, x1 - right * w1, x2 - right * w2) > 0:
            continue
        top, bottom = span[3] + _SLACK, span[5] + _SLACK
        if min(w0, w1, w2) > 0:
            top = min(max(min(y0 / w0, y1 / w1, y2 / w2) - _SLACK, top), bottom)
            bottom = max(min(max(y0 / w0, y1 / w1, y2 / w2) + _SLACK, bottom), top)
        faces.limits[count, 0] = math.ceil((top - first_row) * per_pixel)
        faces.limits[count, 1] = math.ceil((bottom - first_row) * per_pixel)
        if faces.limits[count, 0] == faces.limits[count, 1]:
            continue
        second = y2 * w0 - w2 * y0, w2 * x0 - x2 * w0, x2 * y0 - y2 * x0
        third = y0 * w1 - w0 * y1, w0 * x1 - x0 * w1, x0 * y1 - y0 * x1
        scale = 1 / (volume * NEARNESS_UNIT)
        for k in range(3):
            faces.planes[count, 0, k] = first[k]
            faces.planes[count, 1, k] = second[k]
            faces.planes[count, 2, k] = third[k]
            faces.planes[count, 3, k] = (first[k] * q0 + second[k] * q1 + third[k] * q2) * scale
        faces.triangles[count], faces.limits[count, 2], faces.limits[count, 3] = t, span[2], span[4]
        count += 1
    return count


def sample_lines(lines: int, columns: int) -> NDArray[np.int64]:
    """Room for `rasterise` to work in, with spare columns on the right."""
    return np.empty((lines, columns + LANES), np.int64)


@exact_part
def _edge(plane: NDArray[np.float64]) -> tuple[bool, float, float]:
    """Whether it bounds the face on the left, and its column as slope·row + offset.

    Two triangles that share an edge get the very same numbers, so no sample falls between them.
    """
    a = plane[0] if plane[0] else math.copysign(1e-20, plane[1])
    inverse = -1 / a
    return a > 0, plane[1] * inverse, plane[2] * inverse


@exact
def rasterise(faces: Faces, first_line: int, samples: NDArray[np.int64]) -> None:
    """Fill `samples`, whose rows are the sample lines from `first_line` on."""
    lines, width = samples.shape
    columns, flat = width - LANES, samples.flat
    for place in range(samples.size):
        flat[place] = 0
    pattern, spacing = faces.pattern, 1 / len(faces.pattern)
    for face in range(len(faces.triangles)):
        top = max(faces.limits[face, 0], first_line)
        bottom = min(faces.limits[face, 1], first_line + lines)
        if top >= bottom:
            continue
        planes, west, east = faces.planes[face], faces.limits[face, 2], faces.limits[face, 3]
        edges = _edge(planes[0]), _edge(planes[1]), _edge(planes[2])
        a, b, c = planes[3, 0], planes[3, 1], planes[3, 2]
        step = int(min(max(a, -_HUGE), _HUGE)) << FACE_BITS
        for line in range(top, bottom):
            row = pattern[0, 1] + line * spacing
            shift = pattern[index(line & (len(pattern) - 1)), 0]
            left, right = west + shift, east + shift
            for on_left, slope, offset in edges:
                crossing = slope * row + offset
                left = max(left, crossing if on_left else -_HUGE)
                right = min(right, _HUGE if on_left else crossing)
            start = math.ceil(min(left - shift, columns))
            stop = math.ceil(max(right - shift, 0.0))
            key = int(a * (start + shift) + b * row + c) << FACE_BITS | face
            origin = (line - first_line) * width
            while stop - start > LANES:
                raise_lanes(samples, origin + start, LANES, key, step)
                start, key = start + LANES, key + LANES * step
            raise_lanes(samples, origin + start, stop - start, key, step)
