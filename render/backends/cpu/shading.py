"""From samples to pixels, a row at a time.

Arithmetic and look-ups are in separate loops, so that the arithmetic is vectorised.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.render.backends.cpu.compiled import f32, fast, fast_part, fast_step, i32, index
from roomspace.render.backends.cpu.illumination import illuminate
from roomspace.render.backends.cpu.lighting import Lights
from roomspace.render.backends.cpu.probes import STRIDE, Workspace, probe_edges, probe_runs, scan
from roomspace.render.backends.cpu.raster import Faces
from roomspace.render.backends.cpu.triangles import Triangles, U, V
from roomspace.render.cameras.camera import Vector
from roomspace.render.geometry.textures import NEUTRAL, SIDE

_OUTLINE = 220  # Of 256: a faint line keeps white things apart from white walls.
_WARMTH = 0.06  # Shade is a little redder, as if lit by what is around it.
_RED_AND_BLUE, _GREEN = 0xFF00FF, 0x00FF00


class Shot(NamedTuple):
    """All that the colour of a sample depends on."""

    triangles: Triangles
    faces: Faces
    lights: Lights
    eye: Vector
    finishes: NDArray[np.int32]
    ripmaps: NDArray[np.uint8]  # Flat.


@fast_part
def _along(values: NDArray[np.float32], probe: int, part: float) -> float:
    return f32(values[probe] + (values[probe + 1] - values[probe]) * part)


@fast_part
def _texel(position: float, level: int) -> int:
    """A texel's place along one axis of a ripmap."""
    wrapped = i32(i32(np.floor(position)) & (SIDE - 1))
    return i32(2 * SIDE - i32(2 * SIDE >> (level & 15)) + i32(wrapped >> (level & 15)))


@fast_part
def _channel(paint: int, brightness: float, shine: float) -> int:
    return i32(min(f32(i32(paint & 255)) * brightness + shine, f32(255)))


@fast_step
def _paint(ripmaps: NDArray[np.uint8], work: Workspace, count: int) -> None:
    """Give each probe the colours of its own pixel and of those that follow it."""
    for k in range(STRIDE):
        for p in range(count):
            part, finish = f32(k) * work.reach[p], work.finish[p]
            u = _texel(_along(work.surface[U], p, part), i32(finish))
            v = _texel(_along(work.surface[V], p, part), i32(finish >> 8))
            work.lookups[0, p] = ((work.paint[p] >> 24) * 2 * SIDE + v) * 2 * SIDE + u
        for p in range(count):
            work.lookups[0, p] = ripmaps[index(work.lookups[0, p])]
        for p in range(count):
            part, paint = f32(k) * work.reach[p], work.paint[p]
            light, shine = _along(work.brightness, p, part), _along(work.shine, p, part)
            green = max(light * f32(work.lookups[0, p]) * f32(1 / NEUTRAL), f32(0))
            warmth = green * (f32(1) - light) * f32(_WARMTH)
            shine = max(shine, f32(0)) + f32(0.5)
            work.shaded[k, p] = (
                _channel(i32(paint), green + warmth, shine)
                | _channel(i32(paint >> 8), green, shine) << 8
                | _channel(i32(paint >> 16), green - warmth, shine) << 16
            )
    # A probe near the end of its run writes too far, and the next run writes over that.
    for p in range(count):
        target = work.target[p]
        for k in range(STRIDE):
            work.pixels[index(target + k)] = work.shaded[k, p]


@fast_step
def _resolve(work: Workspace, edges: int, colour: NDArray[np.uint8]) -> None:
    for edge in range(edges):
        red_and_blue = green = 0
        for k in range(4):
            sample = work.pixels[index(work.sources[edge, k])]
            red_and_blue, green = red_and_blue + (sample & _RED_AND_BLUE), green + (sample & _GREEN)
        scale = _OUTLINE if work.outlined[edge] else 256
        red_and_blue = (red_and_blue >> 2 & _RED_AND_BLUE) * scale >> 8 & _RED_AND_BLUE
        work.pixels[index(work.edges[edge])] = red_and_blue | green * scale >> 10 & _GREEN
    for x in range(len(colour) // 3):
        pixel = work.pixels[x]
        colour[3 * x], colour[3 * x + 1], colour[3 * x + 2] = pixel, pixel >> 8, pixel >> 16


@fast
def shade(
    shot: Shot,
    samples: NDArray[np.int64],
    first_row: int,
    workspace: NDArray[np.void],
    colour: NDArray[np.uint8],
    mask: NDArray[np.uint16],
) -> None:
    """Fill the rows of `colour` and `mask` that `samples` covers."""
    work, triangles, faces = workspace[0], shot.triangles, shot.faces
    for line in range(0, len(samples), 4):
        row, lines = first_row + line // 4, samples[line : line + 4]
        runs, edges = scan(lines, faces, triangles.owners, work, mask[row])
        count = probe_runs(triangles, faces, shot.finishes, row, runs, work)
        count = probe_edges(triangles, faces, shot.finishes, lines, row, edges, work, count)
        illuminate(shot.lights, shot.eye, work, count)
        _paint(shot.ripmaps, work, count)
        _resolve(work, edges, colour[row])
