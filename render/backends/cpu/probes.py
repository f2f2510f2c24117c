"""The points of a row of pixels at which light is worked out.

Light changes slowly, so a run of pixels on one face has a probe only at every `STRIDE`th pixel and
at its last. A pixel's other samples get probes of their own only where an edge crosses it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from roomspace.render.backends.cpu.compiled import f32, fast_part, fast_step, i32, i64, index
from roomspace.render.backends.cpu.raster import CENTRE, FACE_MASK, FOUR_SAMPLES, Faces
from roomspace.render.backends.cpu.triangles import ATTRIBUTES, NORMAL_X, Triangles, U, V
from roomspace.render.cameras.camera import MAX_SIDE
from roomspace.render.geometry.textures import LEVELS, SIDE

STRIDE = 4
DIVISOR = ATTRIBUTES  # A probe's attributes are stored times this one.

# A run has one level of detail, so runs are cut at every multiple of this. Cutting at fixed columns
# keeps an object from changing how the wall is shaded far to the right of it.
_BLOCK = 12 * STRIDE + 1
_LEVEL_OF_TEXELS = np.log2(np.maximum(np.arange(SIDE + 1), 1)).astype(np.int32).clip(0, LEVELS)
# The odd lengths keep the arrays from competing for the same lines of the cache.
_COLUMNS, _PROBES = MAX_SIDE + 16, 4 * MAX_SIDE + 80

# One record, because arrays at fixed offsets provably do not overlap, so their loops vectorise.
Workspace = Any
_WORKSPACE = np.dtype(
    [
        # By column.
        ("faces", np.int32, _COLUMNS),
        ("changes", np.int32, _COLUMNS),
        ("run_starts", np.int32, _COLUMNS),
        ("edges", np.int32, _COLUMNS),
        ("pixels", np.int32, _PROBES),  # The row, then the samples at its edges.
        # By edge.
        ("sources", np.int32, (_COLUMNS, 4)),  # Each sample's place in `pixels`.
        ("outlined", np.int32, _COLUMNS),
        # By attribute, for the run in hand.
        ("first", np.float32, 16),
        ("step", np.float32, 16),
        # By group: probes that follow one another, and are lit by one room's light.
        ("groups", np.int64),
        ("group_starts", np.int32, _PROBES),
        ("group_rooms", np.int32, _PROBES),
        # By probe.
        ("surface", np.float32, (ATTRIBUTES + 1, _PROBES)),
        ("target", np.int32, _PROBES),  # Its place in `pixels`.
        ("paint", np.int32, _PROBES),  # Its colour, and its texture in the top byte.
        ("finish", np.int32, _PROBES),  # Bytes: the levels of u and v, gloss, mirror.
        ("reach", np.float32, _PROBES),  # 1 / the pixels to the next probe of its run, or 0.
        ("parts", np.float32, (6, _PROBES)),  # Where it lies in its cell and its texel.
        ("lookups", np.int32, (5, _PROBES)),
        ("brightness", np.float32, _PROBES),
        ("shine", np.float32, _PROBES),
        ("shaded", np.int32, (STRIDE, _PROBES)),
    ]
)


def workspace() -> NDArray[np.void]:
    return np.empty(1, _WORKSPACE)


@fast_step
def scan(
    lines: NDArray[np.int64],
    faces: Faces,
    owners: NDArray[np.uint16],
    work: Workspace,
    mask: NDArray[np.uint16],
) -> tuple[int, int]:
    """Fill a row's mask, list where its runs start and where edges cross it, and count both."""
    columns = len(mask)
    for x in range(columns):
        centre = lines[CENTRE, x]
        others = centre ^ lines[0, x] | centre ^ lines[2, x] | centre ^ lines[3, x]
        work.faces[x], work.changes[x] = centre & FACE_MASK, others & FACE_MASK
    runs, edges, last = 0, 0, -1
    for x in range(columns):
        if work.faces[x] ^ last | work.changes[x]:
            # Writing always, and counting sometimes, is quicker than two more branches.
            work.run_starts[index(runs)] = work.edges[index(edges)] = x
            runs, edges = runs + (work.faces[x] != last), edges + (work.changes[x] != 0)
            last = work.faces[x]
    work.run_starts[runs] = columns
    for x in range(columns):
        mask[x] = 0
    for run in range(runs):
        start, stop = work.run_starts[run], work.run_starts[run + 1]
        owner = owners[index(faces.triangles[index(work.faces[index(start)])])]
        if owner:
            for place in range(index(start), index(stop)):
                mask[place] = owner
    return runs, edges


@fast_part
def _level(
    corners: NDArray[np.float32], axis: int, down: tuple[float, float, float], work: Workspace
) -> int:
    """How often the pattern is halved along one axis, for a texel to be under a pixel wide."""
    scale = f32(1) / work.first[DIVISOR]
    value = work.first[axis] * scale
    across = work.step[axis] - value * work.step[DIVISOR]
    below = f32(0)
    for corner in range(3):
        below += down[corner] * (corners[corner, axis] - value)
    texels = i32(max(abs(across), abs(below)) * abs(scale))
    return int(_LEVEL_OF_TEXELS[min(index(texels), index(SIDE))])


@fast_part
def _probe_run(
    triangles: Triangles,
    faces: Faces,
    finishes: NDArray[np.int32],
    face: int,
    point: tuple[float, float],
    span: tuple[int, int],
    work: Workspace,
    count: int,
) -> int:
    """Add probes for a `span` of `work.pixels`, whose first lies at `point`. Returns the count."""
    t, planes = index(faces.triangles[index(face)]), faces.planes[index(face)]
    corners, texture = triangles.corners[t], triangles.textures[t]
    a = f32(planes[0, 0] * point[0] + planes[0, 1] * point[1] + planes[0, 2])
    b = f32(planes[1, 0] * point[0] + planes[1, 1] * point[1] + planes[1, 2])
    c = f32(planes[2, 0] * point[0] + planes[2, 1] * point[1] + planes[2, 2])
    da, db, dc = f32(planes[0, 0]), f32(planes[1, 0]), f32(planes[2, 0])
    for k in range(ATTRIBUTES):
        p, q, r = corners[0, k], corners[1, k], corners[2, k]
        work.first[k], work.step[k] = a * p + b * q + c * r, da * p + db * q + dc * r
    work.first[DIVISOR], work.step[DIVISOR] = a + b + c, da + db + dc
    down = f32(planes[0, 1]), f32(planes[1, 1]), f32(planes[2, 1])
    levels = _level(corners, index(U), down, work) | _level(corners, index(V), down, work) << 8
    paint, finish = triangles.colours[t] | texture << 24, levels | finishes[texture] << 16
    if count == 0 or triangles.rooms[t] != work.group_rooms[work.groups - 1]:
        group = work.groups if count else 0
        work.group_starts[group], work.group_rooms[group] = count, triangles.rooms[t]
        work.groups = group + 1
    offset, last = 0, span[1] - span[0] - 1
    while True:
        probe, gap = index(count), min(STRIDE, last - offset)
        for k in range(ATTRIBUTES + 1):
            work.surface[k, probe] = work.first[k] + work.step[k] * f32(offset)
        work.target[probe], work.reach[probe] = span[0] + offset, gap
        work.paint[probe], work.finish[probe] = paint, finish
        count, offset = count + 1, offset + gap
        if gap == 0:
            return count


@fast_step
def probe_runs(
    triangles: Triangles,
    faces: Faces,
    finishes: NDArray[np.int32],
    row: int,
    runs: int,
    work: Workspace,
) -> int:
    count = i64(0)
    for run in range(runs):
        start, end = i64(work.run_starts[run]), work.run_starts[run + 1]
        face = i64(work.faces[index(start)])
        while start < end:
            stop = min((start // _BLOCK + 1) * _BLOCK, end)
            point = start + 0.5, row + 0.5
            count = _probe_run(triangles, faces, finishes, face, point, (start, stop), work, count)
            start = stop
    return int(count)


@fast_part
def _alike(triangles: Triangles, s: int, t: int) -> bool:
    """Whether two triangles are parts of one smooth surface, so that no edge shows between."""
    agreement = f32(0)
    for k in range(3):
        axis = index(NORMAL_X + k)
        agreement += triangles.corners[s, 0, axis] * triangles.corners[t, 0, axis]
    same_paint = triangles.colours[s] == triangles.colours[t]
    return bool(same_paint & (triangles.owners[s] == triangles.owners[t]) & (agreement > 0.75))


@fast_step
def probe_edges(
    triangles: Triangles,
    faces: Faces,
    finishes: NDArray[np.int32],
    lines: NDArray[np.int64],
    row: int,
    edges: int,
    work: Workspace,
    count: int,
) -> int:
    spare = lines.shape[1] + STRIDE
    for edge in range(edges):
        x = index(work.edges[edge])
        last_face, source, outlined = work.faces[x], work.edges[edge], False
        own = index(faces.triangles[index(last_face)])
        for k in range(4):
            face = lines[k, x] & FACE_MASK
            if face == work.faces[x]:
                work.sources[edge, k] = x
                continue
            if face != last_face:
                t = index(faces.triangles[index(face)])
                last_face, source = face, work.edges[edge]
                if not _alike(triangles, own, t):
                    point, span = (
                        (x + FOUR_SAMPLES[k, 0], row + FOUR_SAMPLES[k, 1]),
                        (spare, spare + 1),
                    )
                    count = _probe_run(triangles, faces, finishes, face, point, span, work, count)
                    source, spare = spare, spare + 1
                    outlined |= triangles.owners[t] != triangles.owners[own]
            work.sources[edge, k] = source
        work.outlined[edge] = outlined
    return count
