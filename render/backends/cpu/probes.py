"""The points of a row of pixels at which light is worked out.

Light changes slowly, so a run of pixels on one face has a probe only at every `STRIDE`th pixel and
at its last. A pixel's other samples get probes of their own only where an edge crosses it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from roomspace.core.compiling import inner
from roomspace.render.backends.cpu.compiled import f32, i64, index, inlined
from roomspace.render.backends.cpu.lanes import (
    LANES,
    any_of,
    floats,
    lane,
    load,
    maximum,
    minimum,
    recast,
    store,
)
from roomspace.render.backends.cpu.raster import CENTRE, FACE_MASK, Faces
from roomspace.render.backends.cpu.triangles import ATTRIBUTES, NORMAL_X, Triangles, U, V
from roomspace.render.cameras.camera import MAX_SIDE
from roomspace.render.geometry.textures import LEVELS

STRIDE = 4
DIVISOR = ATTRIBUTES  # A probe's attributes are stored times this one.

# Runs are cut at every multiple of this, so that a run's probes fit the lanes. Cutting at fixed
# columns keeps an object from changing how the wall is shaded far to the right of it.
_BLOCK = (LANES - 1) * STRIDE + 1
_OFFSETS = STRIDE * np.arange(LANES, dtype=np.int32)
# The odd lengths keep the arrays from competing for the same lines of the cache.
_COLUMNS, _PROBES = MAX_SIDE + 16, 4 * MAX_SIDE + 80

# One record, so that its arrays lie at fixed offsets and need no registers of their own.
Workspace = Any
_WORKSPACE = np.dtype(
    [
        ("pixels", np.int32, _PROBES),  # The row, then the samples at its edges.
        # By run.
        ("run_starts", np.int32, _COLUMNS),
        ("run_faces", np.int32, _COLUMNS),
        # By edge: a pixel whose samples lie on several faces.
        ("edges", np.int32, _COLUMNS),
        ("edge_faces", np.int64, (_COLUMNS, 4)),
        ("beside", np.int32, (_COLUMNS, 2)),  # The faces at the next pixels, left and right.
        ("sources", np.int32, (_COLUMNS, 4)),  # Each sample's place in `pixels`.
        ("outlined", np.int32, _COLUMNS),
        # By group: probes that follow one another, and are lit by one room's light.
        ("group_starts", np.int32, _PROBES),
        ("group_rooms", np.int32, _PROBES),
        # By probe.
        ("surface", np.float32, (ATTRIBUTES + 1, _PROBES)),
        ("target", np.int32, _PROBES),  # Its place in `pixels`.
        ("paint", np.int32, _PROBES),  # Its colour, and its texture in the top byte.
        ("finish", np.int32, _PROBES),  # Bytes: the levels of u and v, gloss, mirror.
        ("reach", np.float32, _PROBES),  # The pixels to the next probe of its run, or 0.
        ("u", np.float32, _PROBES),
        ("v", np.float32, _PROBES),
        ("brightness", np.float32, _PROBES),
        ("shine", np.float32, _PROBES),
        ("shaded", np.int32, (STRIDE, LANES)),
        # How many there are in the row.
        *((name, np.int64) for name in ("run_count", "edge_count", "group_count", "count")),
    ]
)


def workspace() -> NDArray[np.void]:
    return np.empty(1, _WORKSPACE)


@inner
def scan(samples: NDArray[np.float64], columns: int, work: Workspace) -> None:
    """List a row's runs and edges, and clear its samples."""
    runs, edges, last = 0, 0, -1
    for x in range(columns):
        numbers = recast(load(samples, 4 * x)) & FACE_MASK
        store(samples, 4 * x, 0)
        if any_of(numbers != last):
            # Writing always, and counting sometimes, is quicker than two more branches.
            centre, run, edge = lane(numbers, CENTRE), index(runs), index(edges)
            following = lane(recast(load(samples, 4 * x + 4)), CENTRE) & FACE_MASK
            work.run_starts[run], work.run_faces[run], work.edges[edge] = x, centre, x
            work.beside[edge, 0] = last
            work.beside[edge, 1] = following if x + 1 < columns else -1
            store(work.edge_faces, 4 * edges, numbers)
            runs, edges, last = runs + (centre != last), edges + any_of(numbers != centre), centre
    work.run_starts[runs], work.run_count, work.edge_count = columns, runs, edges
    work.count = work.group_count = 0


@inlined
def _add_probes(
    triangles: Triangles,
    face: Any,
    finishes: NDArray[np.int32],
    point: tuple[float, float],
    target: int,
    pixels: int,
    work: Workspace,
) -> None:
    """For some pixels from `target` in `work.pixels`, the first of which lies at `point`."""
    t, weights, count = index(face.triangle), face.weights, work.count
    a = weights[0, 0] * point[0] + weights[0, 1] * point[1] + weights[0, 2]
    b = weights[1, 0] * point[0] + weights[1, 1] * point[1] + weights[1, 2]
    c = weights[2, 0] * point[0] + weights[2, 1] * point[1] + weights[2, 2]
    corners, place = triangles.corners, 3 * ATTRIBUTES * face.triangle
    p, q = load(corners, place), load(corners, place + ATTRIBUTES)
    r = load(corners, place + 2 * ATTRIBUTES)
    first, step = p * a + q * b + r * c, p * weights[0, 0] + q * weights[1, 0] + r * weights[2, 0]
    divisor, divisor_step = a + b + c, weights[0, 0] + weights[1, 0] + weights[2, 0]

    # A pattern is halved along each axis until a texel is under a pixel wide.
    scale = f32(1) / f32(divisor)
    value = first * scale
    across = (step - value * divisor_step) * scale
    down = (
        (p - value) * weights[0, 1] + (q - value) * weights[1, 1] + (r - value) * weights[2, 1]
    ) * scale
    exponents = maximum(recast(across) >> 23 & 255, recast(down) >> 23 & 255) - 127
    levels = minimum(maximum(exponents, 0), LEVELS)

    offsets = minimum(load(_OFFSETS, 0), pixels - 1)
    along, texture = floats(offsets), triangles.textures[t]
    for k in range(ATTRIBUTES):
        store(work.surface, k * _PROBES + count, along * lane(step, k) + lane(first, k))
    store(work.surface, DIVISOR * _PROBES + count, along * divisor_step + divisor)
    store(work.target, count, offsets + target)
    store(work.reach, count, minimum(f32(pixels - 1) - along, STRIDE))
    store(work.paint, count, triangles.colours[t] | texture << 24)
    store(work.finish, count, lane(levels, U) | lane(levels, V) << 8 | finishes[texture] << 16)
    group = index(work.group_count)
    if not group or triangles.rooms[t] != work.group_rooms[group - index(1)]:
        work.group_starts[group], work.group_rooms[group] = count, triangles.rooms[t]
        work.group_count += 1
    work.count = count + 1 + (pixels + STRIDE - 2) // STRIDE


@inner
def probe_runs(
    triangles: Triangles,
    seen: Faces,
    finishes: NDArray[np.int32],
    row: int,
    work: Workspace,
    mask: NDArray[np.uint16],
) -> None:
    """It also fills the row's `mask`, which starts as zeros."""
    for run in range(work.run_count):
        start, end = i64(work.run_starts[run]), work.run_starts[run + 1]
        face = seen.faces[index(work.run_faces[run])]
        owner = triangles.owners[index(face.triangle)]
        if owner:
            for x in range(index(start), index(end)):
                mask[x] = owner
        while start < end:
            stop = minimum(start + _BLOCK - i64(index(start) % index(_BLOCK)), end)
            _add_probes(
                triangles, face, finishes, (start + 0.5, row + 0.5), start, stop - start, work
            )
            start = stop


@inlined
def _alike(triangles: Triangles, s: int, t: int) -> bool:
    """Whether two triangles are parts of one smooth surface, so that no edge shows between."""
    agreement = f32(0)
    for k in range(3):
        axis = index(NORMAL_X + k)
        agreement += triangles.corners[s, 0, axis] * triangles.corners[t, 0, axis]
    same_paint = triangles.colours[s] == triangles.colours[t]
    return bool(same_paint & (triangles.owners[s] == triangles.owners[t]) & (agreement > 0.75))


@inner
def probe_edges(
    triangles: Triangles, seen: Faces, finishes: NDArray[np.int32], row: int, work: Workspace
) -> None:
    """Find a colour for each sample: its pixel's, a neighbour's on its face, or a new probe's."""
    spare = work.run_starts[work.run_count] + STRIDE
    for edge in range(work.edge_count):
        x, centre = i64(work.edges[edge]), work.edge_faces[edge, CENTRE]
        last, source, outlined = centre, x, False
        own = index(seen.faces[index(centre)].triangle)
        for k in range(4):
            number = work.edge_faces[edge, k]
            if number != centre and number != last:
                face, last = seen.faces[index(number)], number
                outlined |= triangles.owners[index(face.triangle)] != triangles.owners[own]
                if number == work.beside[edge, 0] or number == work.beside[edge, 1]:
                    source = x - 1 if number == work.beside[edge, 0] else x + 1
                elif _alike(triangles, own, index(face.triangle)):
                    source = x
                else:
                    point = x + seen.pattern.across[k], row + seen.pattern.down[k]
                    _add_probes(triangles, face, finishes, point, spare, i64(1), work)
                    source, spare = spare, spare + 1
            work.sources[edge, k] = x if number == centre else source
        work.outlined[edge] = outlined
    # The last lanes reach past the last probe, and must find a texture that exists.
    store(work.paint, work.count, 0)
    store(work.finish, work.count, 0)
    store(work.target, work.count, spare + STRIDE)
