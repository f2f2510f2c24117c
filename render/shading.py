"""From samples to pixels.

Only what shows is shaded. Light changes slowly, so along a run of pixels on one face it is worked
out every few pixels and interpolated. The other samples of a pixel are shaded only at an edge.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from roomspace.render.compiled import fast, index, inlined
from roomspace.render.lighting import LAMP, Light, ambient_at, lamplight_at
from roomspace.render.mesh import Texture
from roomspace.render.raster import CENTRE, FACE_MASK, FOUR_SAMPLES, Faces
from roomspace.render.textures import LEVELS, NEUTRAL, SIDE
from roomspace.render.triangles import (
    CHANNEL_BITS,
    NORMAL_X,
    NORMAL_Y,
    NORMAL_Z,
    Triangles,
    U,
    V,
    X,
    Y,
    Z,
)

_GLOW = int(Texture.GLOW)
_STRIDE = 4
_GREY = 1 | 1 << CHANNEL_BITS | 1 << 2 * CHANNEL_BITS
_FULL = 256  # The brightness that leaves a colour as it is.
_BACKGROUND = 255 * _FULL * _GREY
_CHANNEL = (1 << CHANNEL_BITS) - 1
_OUTLINE = 215  # Of `_FULL`: a faint line keeps white things apart from white walls.


class Shot(NamedTuple):
    """All that the colour of a sample depends on."""

    triangles: Triangles
    faces: Faces
    light: Light
    eye: tuple[float, float, float]
    finishes: NDArray[np.float64]
    ripmaps: NDArray[np.uint8]


@inlined
def _blend(
    corners: NDArray[np.float32], t: int, attribute: int, a: float, b: float, c: float
) -> float:
    k = index(attribute)
    return a * corners[t, 0, k] + b * corners[t, 1, k] + c * corners[t, 2, k]


@inlined
def _weights(
    planes: NDArray[np.float64], face: int, column: float, row: float
) -> tuple[float, float, float, float]:
    """How much each corner counts at a point of the picture, and the scale that was applied."""
    a = planes[face, 0, 0] * column + planes[face, 0, 1] * row + planes[face, 0, 2]
    b = planes[face, 1, 0] * column + planes[face, 1, 1] * row + planes[face, 1, 2]
    c = planes[face, 2, 0] * column + planes[face, 2, 1] * row + planes[face, 2, 2]
    scale = 1 / (a + b + c)
    return a * scale, b * scale, c * scale, scale


@inlined
def _illuminate(shot: Shot, t: int, a: float, b: float, c: float) -> tuple[float, float]:
    """What a point's colour is multiplied by, and the white that is added to it."""
    corners, light, texture = shot.triangles.corners, shot.light, shot.triangles.textures[t]
    if texture == _GLOW:
        return 1.0, 0.0
    x, y, z = (
        _blend(corners, t, X, a, b, c),
        _blend(corners, t, Y, a, b, c),
        _blend(corners, t, Z, a, b, c),
    )
    nx = _blend(corners, t, NORMAL_X, a, b, c)
    ny = _blend(corners, t, NORMAL_Y, a, b, c)
    nz = _blend(corners, t, NORMAL_Z, a, b, c)
    lift = light.cell
    ambient = ambient_at(light, x + nx * lift, y + ny * lift * 0.6, z + nz * lift)
    lamp = nx * LAMP[0] + ny * LAMP[1] + nz * LAMP[2]
    if lamp > 0:
        lift = 1.6 * light.texel
        lamp *= lamplight_at(light, x + nx * lift, y + ny * lift, z + nz * lift)
    lamp = max(lamp, 0.0)
    energy = (
        0.1 + ambient * (0.68 + 0.02 * ny - 0.07 * nz - 0.03 * nx) + lamp * (0.16 + 0.2 * ambient)
    )
    brightness = math.sqrt(max(energy, 0.0)) * 0.35 + energy * 0.45 + 0.22
    gloss = shot.finishes[texture, 1]
    if gloss == 0:
        return brightness, 0.0
    vx, vy, vz = shot.eye[0] - x, shot.eye[1] - y, shot.eye[2] - z
    twice = 2 * (vx * nx + vy * ny + vz * nz) / (nx * nx + ny * ny + nz * nz + 1e-9)
    scale = 1 / math.sqrt(vx * vx + vy * vy + vz * vz + 1e-9)
    rx, ry, rz = (twice * nx - vx) * scale, (twice * ny - vy) * scale, (twice * nz - vz) * scale
    glint = max(rx * LAMP[0] + ry * (LAMP[1] - 0.3) + rz * (LAMP[2] - 0.33), 0.0) ** 16
    streaks = rx * (4 * rx * rx - 3) * 0.5 + ry * 0.6 + 0.15
    return brightness * (1 + shot.finishes[texture, 2] * streaks), gloss * ambient * glint


@inlined
def _level(shot: Shot, face: int, axis: int, value: float, scale: float) -> int:
    """How often the pattern is halved along one axis, for a texel to be under a pixel wide."""
    planes, corners, t = shot.faces.planes, shot.triangles.corners, shot.faces.triangles[face]
    a, b, c = corners[t, 0, axis] - value, corners[t, 1, axis] - value, corners[t, 2, axis] - value
    across = planes[face, 0, 0] * a + planes[face, 1, 0] * b + planes[face, 2, 0] * c
    down = planes[face, 0, 1] * a + planes[face, 1, 1] * b + planes[face, 2, 1] * c
    texels, level = int(min(max(abs(across), abs(down)) * scale, SIDE)), 0
    while texels > 1 and level < LEVELS:
        texels, level = texels >> 1, level + 1
    return level


@fast
def _paint_run(
    shot: Shot,
    face: int,
    column: float,
    row: float,
    pixels: NDArray[np.int64],
    start: int,
    stop: int,
) -> None:
    """Shade one face into `pixels[start:stop]`, the first of which lies at `column` and `row`."""
    if face == 0:
        for place in range(index(start), index(stop)):
            pixels[place] = _BACKGROUND
        return
    face = index(face)
    t = index(shot.faces.triangles[face])
    corners, colour = shot.triangles.corners, shot.triangles.colours[t]
    texture = shot.triangles.textures[t]
    patterned = shot.finishes[texture, 0] > 0
    done, place = start, start
    last_bright = last_white = last_u = last_v = 0
    while done < stop:
        a, b, c, scale = _weights(shot.faces.planes, face, column + (place - start), row)
        brightness, shine = _illuminate(shot, t, a, b, c)
        bright, white = int(min(brightness, 1.5) * 65536), int(min(shine, 1.0) * 255 * _FULL)
        count = max(place + 1 - done, 1)
        part = 65536 // count
        bright_step = (bright - last_bright) * part >> 16
        white_step = (white - last_white) * part >> 16
        if patterned:
            u_at, v_at = _blend(corners, t, U, a, b, c), _blend(corners, t, V, a, b, c)
            u_level, v_level = (
                _level(shot, face, U, u_at, scale),
                _level(shot, face, V, v_at, scale),
            )
            u_base, v_base = 2 * SIDE - (2 * SIDE >> u_level), 2 * SIDE - (2 * SIDE >> v_level)
            u, v = int(u_at * 256), int(v_at * 256)
            u_step, v_step = (u - last_u) * part >> 16, (v - last_v) * part >> 16
            for back in range(count):
                i = u_base + (((u - back * u_step) >> 8 & (SIDE - 1)) >> u_level)
                j = v_base + (((v - back * v_step) >> 8 & (SIDE - 1)) >> v_level)
                lit = (bright - back * bright_step) * shot.ripmaps[texture, index(j), index(i)]
                sheen = max(white - back * white_step, 0)
                pixels[index(place - back)] = colour * (lit // (NEUTRAL * 256)) + _GREY * sheen
            last_u, last_v = u, v
        else:
            for back in range(count):
                sheen = max(white - back * white_step, 0)
                lit = (bright - back * bright_step) >> 8
                pixels[index(place - back)] = colour * lit + _GREY * sheen
        last_bright, last_white, done = bright, white, place + 1
        place = min((place // _STRIDE + 1) * _STRIDE, stop - 1)


@inlined
def _alike(shot: Shot, face: int, other: int) -> bool:
    """Whether two faces are parts of one smooth surface, so that no edge shows between them."""
    if face == 0 or other == 0:
        return False
    s, t = index(shot.faces.triangles[face]), index(shot.faces.triangles[other])
    corners, colours, owners = shot.triangles.corners, shot.triangles.colours, shot.triangles.owners
    if colours[s] != colours[t] or owners[s] != owners[t]:
        return False
    agreement = 0.0
    for axis in (NORMAL_X, NORMAL_Y, NORMAL_Z):
        agreement += corners[s, 0, axis] * corners[t, 0, axis]
    return agreement > 0.75


@fast
def shade(
    shot: Shot,
    samples: NDArray[np.int64],
    first_row: int,
    pixels: NDArray[np.int64],
    colour: NDArray[np.uint8],
    mask: NDArray[np.uint16],
) -> None:
    """Fill the rows of `colour` and `mask` that `samples` covers. `pixels` is a row to work in."""
    columns = samples.shape[1]
    triangles, owners = shot.faces.triangles, shot.triangles.owners
    for band_row in range(len(samples) // 4):
        row, line = index(first_row + band_row), 4 * band_row
        start = 0
        while start < columns:
            face, stop = samples[line + CENTRE, index(start)] & FACE_MASK, start + 1
            while stop < columns and samples[line + CENTRE, index(stop)] & FACE_MASK == face:
                stop += 1
            _paint_run(shot, face, start + 0.5, row + 0.5, pixels, start, stop)
            owner = owners[triangles[face]] if face else 0
            for place in range(index(start), index(stop)):
                mask[row, place] = owner
            start = stop
        for x in range(columns):
            centre = samples[line + CENTRE, x]
            others = centre ^ samples[line, x] | centre ^ samples[line + 2, x]
            if (others | centre ^ samples[line + 3, x]) & FACE_MASK == 0:
                continue
            face, total = centre & FACE_MASK, 0
            last_face, last, outlined = face, pixels[x], False
            for k in range(4):
                other = samples[line + k, x] & FACE_MASK
                if other == face or _alike(shot, face, other):
                    total += pixels[x]
                    continue
                if other != last_face:
                    at = x + FOUR_SAMPLES[k], row + (k + 1) / 4
                    _paint_run(shot, other, at[0], at[1], pixels, columns, columns + 1)
                    last_face, last = other, pixels[columns]
                    outlined |= other > 0 and owners[triangles[other]] != mask[row, x]
                total += last
            total = total >> 2 & (_CHANNEL >> 2) * _GREY
            pixels[x] = (total >> 8 & (_CHANNEL >> 8) * _GREY) * _OUTLINE if outlined else total
        for x in range(columns):
            pixel = pixels[x]
            colour[row, 3 * x] = min((pixel & _CHANNEL) >> 8, 255)
            colour[row, 3 * x + 1] = min((pixel >> CHANNEL_BITS & _CHANNEL) >> 8, 255)
            colour[row, 3 * x + 2] = min(pixel >> 2 * CHANNEL_BITS + 8, 255)
