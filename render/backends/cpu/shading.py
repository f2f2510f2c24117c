"""From samples to pixels, a row at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.core.compiling import inner
from roomspace.render.backends.cpu.compiled import exact, i64, index, inlined
from roomspace.render.backends.cpu.illumination import illuminate
from roomspace.render.backends.cpu.lanes import (
    LANES,
    Lanes,
    any_of,
    floats,
    gather,
    load,
    maximum,
    minimum,
    rounded,
    scatter,
    store,
    where,
)
from roomspace.render.backends.cpu.lighting import Lights
from roomspace.render.backends.cpu.probes import STRIDE, Workspace, probe_edges, probe_runs, scan
from roomspace.render.backends.cpu.raster import CENTRE, Faces, rasterise
from roomspace.render.backends.cpu.triangles import Triangles
from roomspace.render.geometry.mesh import Vector
from roomspace.render.geometry.textures import MATERIALS, NEUTRAL, SIDE, TILES_ACROSS

_OUTLINE = 220  # Of 256: a faint line keeps white things apart from white walls.
_WARMTH = 0.06  # Shade is a little redder, as if lit by what is around it.
# A bit for each texture that is read at every pixel. A faint one is read only at the probes.
_FINE = sum(1 << texture for texture, m in MATERIALS.items() if m.pattern and not m.is_faint)
_RED_AND_BLUE, _GREEN = 0xFF00FF, 0x00FF00


class Shot(NamedTuple):
    """All that the colour of a sample depends on."""

    triangles: Triangles
    seen: Faces
    lights: Lights
    eye: Vector
    finishes: NDArray[np.int32]
    ripmaps: NDArray[np.uint8]  # Tiled.


@inlined
def _ramp(values: NDArray[np.float32], probe: int, per_pixel: Lanes) -> tuple[Lanes, Lanes]:
    """Probes' values, and how much they change from one pixel to the next."""
    here = load(values, probe)
    return here, (load(values, probe + 1) - here) * per_pixel


@inner
def _paint(ripmaps: NDArray[np.uint8], work: Workspace) -> None:
    """Give each probe's pixel its colour, and those that follow it theirs."""
    for p in range(0, work.count, LANES):
        reach, paint, finish = load(work.reach, p), load(work.paint, p), load(work.finish, p)
        per_pixel = where(reach > 0, 1 / reach, 0)
        is_fine = _FINE >> (paint >> 24) & 1 != 0
        u, u_step = _ramp(work.u, p, where(is_fine, per_pixel, 0))
        v, v_step = _ramp(work.v, p, where(is_fine, per_pixel, 0))
        light, light_step = _ramp(work.brightness, p, per_pixel)
        shine, shine_step = _ramp(work.shine, p, per_pixel)
        u_level, v_level = finish & 15, finish >> 8 & 15
        first_row = (paint >> 24) * (2 * SIDE) + 2 * SIDE - (2 * SIDE >> v_level)
        first_column = 2 * SIDE - (2 * SIDE >> u_level)
        red, green, blue = floats(paint & 255), floats(paint >> 8 & 255), floats(paint >> 16 & 255)
        pattern = red  # Any lanes of floats: the first pixel sets it.
        for k in range(STRIDE):
            if k == 0 or any_of(is_fine):
                row = first_row + ((rounded(v) & SIDE - 1) >> v_level)
                column = first_column + ((rounded(u) & SIDE - 1) >> u_level)
                tile = (row >> 3) * TILES_ACROSS + (column >> 3)
                pattern = floats(gather(ripmaps, tile << 6 | (row & 7) << 3 | column & 7))
            gain, white = maximum(light, 0) * pattern * (1 / NEUTRAL), maximum(shine, 0)
            warmth = gain * (_WARMTH - light * _WARMTH)
            colour = (
                rounded(minimum(red * (gain + warmth) + white, 255))
                | rounded(minimum(green * gain + white, 255)) << 8
                | rounded(minimum(blue * (gain - warmth) + white, 255)) << 16
            )
            store(work.shaded, k * LANES, colour)
            u, v, light, shine = u + u_step, v + v_step, light + light_step, shine + shine_step
        # A probe near the end of its run writes too far, and the next run writes over that.
        scatter(work.pixels, load(work.target, p), work.shaded)


@inner
def _resolve(work: Workspace, colour: NDArray[np.int32]) -> None:
    """Average the samples at each edge, and write the row."""
    for edge in range(work.edge_count):
        red_and_blue = green = 0
        for k in range(4):
            sample = work.pixels[index(work.sources[edge, k])]
            red_and_blue, green = red_and_blue + (sample & _RED_AND_BLUE), green + (sample & _GREEN)
        scale = _OUTLINE if work.outlined[edge] else 256
        red_and_blue = (red_and_blue >> 2 & _RED_AND_BLUE) * scale >> 8 & _RED_AND_BLUE
        work.sources[edge, 0] = red_and_blue | green * scale >> 10 & _GREEN
    for edge in range(work.edge_count):  # Only now, since neighbours' colours were sources.
        work.pixels[index(work.edges[edge])] = work.sources[edge, 0]
    for x in range(len(colour)):
        colour[x] = work.pixels[x]


@exact
def shade(
    shot: Shot,
    workspace: NDArray[np.void],
    colour: NDArray[np.int32],
    mask: NDArray[np.uint16],
    nearness: NDArray[np.float64],
) -> None:
    """Fill `colour` (0xBBGGRR), `mask` (zeros at first), and `nearness` if it has columns."""
    work, triangles, seen, active = workspace[0], shot.triangles, shot.seen, i64(0)
    for row in range(len(mask)):
        active = rasterise(seen, row, active)
        for x in range(nearness.shape[1]):
            nearness[row, x] = seen.samples[4 * x + CENTRE]
        scan(seen.samples, mask.shape[1], work)
        probe_runs(triangles, seen, shot.finishes, row, work, mask[row])
        probe_edges(triangles, seen, shot.finishes, row, work)
        illuminate(shot.lights, shot.eye, work)
        _paint(shot.ripmaps, work)
        _resolve(work, colour[row])
