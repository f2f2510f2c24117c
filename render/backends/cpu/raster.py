"""Which triangle is nearest at each sample of a picture.

Edges are lines in homogeneous coordinates (Olano and Greer, 1997), so a triangle that reaches
behind the camera needs no clipping. A sample is its nearness, a float whose last bits are replaced
by its face's number, so the depth test is `maximum`. Samples are worked on four at a time: a strip
of the picture has four for each column.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.core.compiling import inner
from roomspace.render.backends.cpu.compiled import exact, i64, index, inlined
from roomspace.render.backends.cpu.lanes import (
    Lanes,
    lane,
    load,
    maximum,
    minimum,
    raise_to,
    recast,
    store,
    where,
)

FACE_MASK = (1 << 22) - 1


class Pattern(NamedTuple):
    """Where a column's four samples lie, from its top left corner in the strip."""

    across: NDArray[np.float64]
    down: NDArray[np.float64]
    rows: int  # Of pixels, in a strip.


ONE_SAMPLE = Pattern(np.full(4, 0.5), np.linspace(0.5, 3.5, 4), 4)
FOUR_SAMPLES = Pattern(
    np.array([0, 0.5, -0.25, 0.25]), np.linspace(0.25, 1, 4), 1
)  # A rotated grid.
CENTRE = 1  # Of the four, the one at the pixel's centre.

_HUGE = 1e9
_SLACK = 1e-6  # Rows, against rounding.
_LONG = 24  # Columns. Where a face is wider, its middle is filled with no test of its edges.

_FACE = np.dtype([
    # For each edge, its column as slope·row + offset, and +∞ if the face lies to its right, or −∞.
    ("edges", np.float64, (3, 3)),
    ("nearness", np.float64, 3),  # a, b and c of a·column + b·row + c.
    ("weights", np.float64, (3, 3)),  # The same for each corner's weight.
    ("left", np.int32),
    ("right", np.int32),
    ("last_strip", np.int32),
    ("next", np.int32),  # Another face that starts in the same strip, or 0.
    ("triangle", np.int64),
])  # fmt: skip


class Faces(NamedTuple):
    """The triangles that a camera may see. Face 0 is the background, and so is triangle 0."""

    faces: NDArray[np.void]
    starting: NDArray[np.int32]  # By strip: a face that starts in it, or 0.
    active: NDArray[np.int32]  # Room for the faces that cross the strip in hand.
    samples: NDArray[np.float64]  # That strip's. Whoever reads them sets them back to 0.
    pattern: Pattern


def faces_of(
    corners: NDArray[np.float32],
    projection: NDArray[np.float64],
    shape: tuple[int, int],
    pattern: Pattern,
    spans: NDArray[np.int64] | None = None,
) -> Faces:
    """`projection` is as `Camera` gives it, and `shape` is the picture's rows and columns.

    Each of `spans` is a range of triangles, then the left, top, right and bottom of the pixels to
    which they are kept. Without it, all the triangles are drawn all over.
    """
    rows, columns = shape
    if spans is None:
        spans = np.array([(0, len(corners), 0, 0, columns, rows)], np.int64)
    faces, starting = (
        np.empty(len(corners) + 1, _FACE),
        np.zeros(-(-rows // pattern.rows), np.int32),
    )
    count = _project(corners, projection, spans, pattern, faces, starting)
    samples = np.zeros(4 * (columns + 2))
    aligned = samples[-samples.ctypes.data % 32 // 8 :]  # Or half would straddle the cache's lines.
    return Faces(faces[:count], starting, np.empty(count, np.int32), aligned, pattern)


@inlined
def _corner(
    corners: NDArray[np.float32], t: int, c: int, matrix: NDArray[np.float64]
) -> tuple[float, float, float, float]:
    x, y, z = corners[index(t), c, 0], corners[index(t), c, 1], corners[index(t), c, 2]
    return (
        matrix[0, 0] * x + matrix[0, 1] * y + matrix[0, 2] * z + matrix[0, 3],
        matrix[1, 0] * x + matrix[1, 1] * y + matrix[1, 2] * z + matrix[1, 3],
        matrix[2, 0] * x + matrix[2, 1] * y + matrix[2, 2] * z + matrix[2, 3],
        matrix[3, 0] * x + matrix[3, 1] * y + matrix[3, 2] * z + matrix[3, 3],
    )


@inlined
def _smallest(a: float, b: float, c: float) -> Any:
    return minimum(minimum(a, b), c)


@inlined
def _greatest(a: float, b: float, c: float) -> Any:
    return maximum(maximum(a, b), c)


@exact
def _project(
    corners: NDArray[np.float32],
    matrix: NDArray[np.float64],
    spans: NDArray[np.int64],
    pattern: Pattern,
    faces: NDArray[np.void],
    starting: NDArray[np.int32],
) -> int:
    faces[0].triangle = 0
    for corner in range(3):
        faces[0].weights[corner, 0] = faces[0].weights[corner, 1] = 0
        faces[0].weights[corner, 2] = 1
    count, per_row = 1, 1 / pattern.rows
    for span in range(len(spans)):
        left, right = spans[span, 2], spans[span, 4]
        for t in range(spans[span, 0], spans[span, 1] if left < right else 0):
            x0, y0, w0, q0 = _corner(corners, t, i64(0), matrix)
            x1, y1, w1, q1 = _corner(corners, t, i64(1), matrix)
            x2, y2, w2, q2 = _corner(corners, t, i64(2), matrix)
            first = y1 * w2 - w1 * y2, w1 * x2 - x1 * w2, x1 * y2 - y1 * x2
            volume = first[0] * x0 + first[1] * y0 + first[2] * w0
            if not volume > 1e-9 or _greatest(w0, w1, w2) <= 0:
                continue  # Seen from behind, or behind the camera.
            if _greatest(x0 - (left - 1) * w0, x1 - (left - 1) * w1, x2 - (left - 1) * w2) < 0:
                continue
            if _smallest(x0 - right * w0, x1 - right * w1, x2 - right * w2) > 0:
                continue
            top, bottom = spans[span, 3] + _SLACK, spans[span, 5] + _SLACK
            if _smallest(w0, w1, w2) > 0:
                top = minimum(maximum(_smallest(y0 / w0, y1 / w1, y2 / w2) - _SLACK, top), bottom)
                bottom = maximum(
                    minimum(_greatest(y0 / w0, y1 / w1, y2 / w2) + _SLACK, bottom), top
                )
            first_strip = maximum(math.ceil((top - pattern.down[3]) * per_row), 0)
            last_strip = minimum(
                math.floor((bottom - pattern.down[0]) * per_row), len(starting) - 1
            )
            if top == bottom or first_strip > last_strip:
                continue
            second = y2 * w0 - w2 * y0, w2 * x0 - x2 * w0, x2 * y0 - y2 * x0
            third = y0 * w1 - w0 * y1, w0 * x1 - x0 * w1, x0 * y1 - y0 * x1
            face, weights = faces[count], (first, second, third)
            for k in range(3):
                face.nearness[k] = (first[k] * q0 + second[k] * q1 + third[k] * q2) / volume
                a, b, c = weights[k]
                face.weights[k, 0], face.weights[k, 1], face.weights[k, 2] = a, b, c
                # Two triangles that share an edge get the same numbers, so nothing falls between.
                a = a if a else math.copysign(1e-20, b)
                face.edges[k, 0], face.edges[k, 1] = -b / a, -c / a
                face.edges[k, 2] = math.copysign(math.inf, a)
            face.left, face.right, face.last_strip, face.triangle = left, right, last_strip, t
            face.next, starting[first_strip] = starting[first_strip], count
            count += 1
    return count


@inlined
def _least(values: Lanes) -> Any:
    return minimum(
        minimum(lane(values, 0), lane(values, 1)), minimum(lane(values, 2), lane(values, 3))
    )


@inlined
def _most(values: Lanes) -> Any:
    return maximum(
        maximum(lane(values, 0), lane(values, 1)), maximum(lane(values, 2), lane(values, 3))
    )


@inner
def rasterise(seen: Faces, strip: int, active: int) -> int:
    """Fill `seen.samples`. Strips go in order, and each is given what the last returned, or 0."""
    number, samples = seen.starting[strip], seen.samples
    while number:
        seen.active[active], active = number, active + 1
        number = seen.faces[index(number)].next
    across = load(seen.pattern.across, 0)
    rows, kept = load(seen.pattern.down, 0) + strip * seen.pattern.rows, 0
    for place in range(active):
        number = seen.active[index(place)]
        face = seen.faces[index(number)]
        seen.active[index(kept)], kept = number, kept + (face.last_strip > strip)
        left, right = across + face.left, across + face.right
        for k in range(3):
            crossing = rows * face.edges[k, 0] + face.edges[k, 1]
            left = maximum(minimum(crossing, face.edges[k, 2]), left)
            right = minimum(maximum(crossing, face.edges[k, 2]), right)
        starts = where(left < right, left - across, _HUGE)
        stops = where(left < right, right - across, -_HUGE)
        x, stop = math.ceil(_least(starts)), math.ceil(_most(stops))
        slope, level = face.nearness[0], rows * face.nearness[1] + face.nearness[2]
        columns, inner_start, inner_stop = across + x, stop, stop
        if stop - x > _LONG:
            inner_start, inner_stop = (
                minimum(math.ceil(_most(starts)), stop),
                math.ceil(_least(stops)),
            )
        while x < stop:
            while x < inner_start:
                key = recast(recast(columns * slope + level) & ~FACE_MASK | number)
                raise_to(samples, 4 * x, where((left <= columns) & (columns < right), key, 0))
                x, columns = x + 1, columns + 1
            while x + 4 <= inner_stop:  # Four at once, or each would wait for the sum before it.
                for k in range(4):
                    key = recast(recast((columns + k) * slope + level) & ~FACE_MASK | number)
                    raise_to(samples, 4 * (x + k), key)
                x, columns = x + 4, columns + 4
            inner_start = stop
    return kept


def labelled(
    corners: NDArray[np.float32],
    labels: NDArray[np.uint16] | None,
    projection: NDArray[np.float64],
    shape: tuple[int, int],
    spans: NDArray[np.int64] | None = None,
) -> NDArray[np.uint16]:
    """The label of the triangle at each pixel's centre, or without labels its nearness."""
    seen = faces_of(corners, projection, shape, ONE_SAMPLE, spans)
    picture = np.empty((4 * len(seen.starting), shape[1]), np.uint16)
    _label(
        seen, np.empty(0, np.uint16) if labels is None else labels[seen.faces["triangle"]], picture
    )
    return picture[: shape[0]]


@exact
def _label(seen: Faces, labels: NDArray[np.uint16], picture: NDArray[np.uint16]) -> None:
    active = i64(0)
    for strip in range(len(seen.starting)):
        active = rasterise(seen, strip, active)
        for x in range(picture.shape[1]):
            keys = load(seen.samples, 4 * x)
            store(seen.samples, 4 * x, 0)
            numbers = recast(keys) & FACE_MASK
            for k in range(4):
                found = labels[index(lane(numbers, k))] if len(labels) else index(lane(keys, k))
                picture[index(4 * strip + k), x] = found
