"""How much light each probe of a row receives, and how much of it glints."""

import math
from typing import Any

from roomspace.render.backends.cpu.compiled import f32, fast_part, fast_step, i32, index
from roomspace.render.backends.cpu.lighting import BORDER, FULL_AMBIENT, LAMP_RISE, LAMP_RUN, Lights
from roomspace.render.backends.cpu.probes import DIVISOR, Workspace
from roomspace.render.backends.cpu.triangles import (
    ATTRIBUTES,
    NORMAL_X,
    NORMAL_Y,
    NORMAL_Z,
    U,
    V,
    X,
    Y,
    Z,
)
from roomspace.render.cameras.camera import Vector
from roomspace.render.geometry.mesh import Texture

_GLOW = int(Texture.GLOW)
# These lean along the lamp's bearing: (run, rise).
_GLINT = 0.865, 0.5  # Lower than the lamp, so that upright things shine.
_SLOPE = 0.06, -0.065  # Ambient light favours what faces this way.

RoomLight = Any  # One of `Lights.rooms`.

# Rows of `Workspace.parts` and `Workspace.lookups`.
_EAST, _UP, _NORTH, _COLUMN, _ROW, _HEIGHT = range(6)
_BELOW, _ABOVE, _SHADOW = range(3)


@fast_part
def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@fast_part
def _fourth_power(value: float) -> float:
    return (value * value) * (value * value)


@fast_part
def _position(work: Workspace, p: int) -> Vector:
    return work.surface[X, p], work.surface[Y, p], work.surface[Z, p]


@fast_part
def _normal(work: Workspace, p: int) -> Vector:
    return work.surface[NORMAL_X, p], work.surface[NORMAL_Y, p], work.surface[NORMAL_Z, p]


@fast_part
def _split(position: float, last: int) -> tuple[int, float]:
    """A whole number from 0 to `last`, and the fraction beyond it."""
    whole = min(max(i32(position), i32(0)), i32(last))
    return whole, min(max(position - f32(whole), f32(0)), f32(1))


@fast_part
def _bytes(packed: int) -> tuple[float, float, float, float]:
    a, b, c, d = packed & 255, packed >> 8 & 255, packed >> 16 & 255, packed >> 24 & 255
    return f32(i32(a)), f32(i32(b)), f32(i32(c)), f32(i32(d))


@fast_part
def _leaning(light: RoomLight, run: float, rise: float) -> Vector:
    return light.bearing[0] * f32(run), f32(rise), light.bearing[1] * f32(run)


@fast_step
def _locate(light: RoomLight, work: Workspace, start: int, stop: int) -> None:
    """Find each probe's cell and texel, a little off its surface so as not to shade itself."""
    up, north, east = light.cells[0], light.cells[1], light.cells[2]
    rows, columns = light.texels[0], light.texels[1]
    first_cell, first_texel = light.first_cell, light.first_texel
    per_cell, ground, lift = f32(1) / light.cell, f32(BORDER - 0.5), f32(1.5) * light.texel
    west, south = ground - light.origin[0] * per_cell, ground - light.origin[2] * per_cell
    m = light.to_texel
    across, down = (m[0, 0], m[0, 1], f32(0)), (f32(0), m[1, 1], m[1, 2])
    left, top, steps = m[0, 3] - f32(1), m[1, 3] - f32(1), m[3, 1]
    for p in range(index(start), index(stop)):
        scale, gap = f32(1) / work.surface[DIVISOR, p], work.reach[p]
        for k in range(ATTRIBUTES):
            work.surface[k, p] *= scale
        work.reach[p] = f32(1) / gap if gap else f32(0)
        (x, y, z), (nx, ny, nz) = _position(work, p), _normal(work, p)
        i, work.parts[_EAST, p] = _split(x * per_cell + nx + west, east - 2)
        j, work.parts[_UP, p] = _split(y * per_cell + ny * f32(0.6) + ground, up - 2)
        k, work.parts[_NORTH, p] = _split(z * per_cell + nz + south, north - 2)
        work.lookups[_BELOW, p] = first_cell + (j * north + k) * east + i
        point = x + nx * lift, y + ny * lift, z + nz * lift
        i, work.parts[_COLUMN, p] = _split(_dot(point, across) + left, columns - 3)
        j, work.parts[_ROW, p] = _split(_dot(point, down) + top, rows - 3)
        work.lookups[_SHADOW, p], work.parts[_HEIGHT, p] = (
            first_texel + j * columns + i,
            point[1] * steps + f32(1),
        )


@fast_step
def _look_up(lights: Lights, light: RoomLight, work: Workspace, start: int, stop: int) -> None:
    ambient, shadows = lights.ambient, lights.shadows
    layer, row = light.cells[1] * light.cells[2], light.texels[1]
    for p in range(index(start), index(stop)):
        cell, texel = work.lookups[_BELOW, p], work.lookups[_SHADOW, p]
        work.lookups[_BELOW, p] = ambient[index(cell)]
        work.lookups[_ABOVE, p] = ambient[index(cell + layer)]
        for k in range(3):
            work.lookups[_SHADOW + k, p] = shadows[index(texel + k * row)]


@fast_part
def _in_layer(packed: int, east: float, north: float) -> float:
    a, b, c, d = _bytes(packed)
    near, far = a + (b - a) * east, c + (d - c) * east
    return near + (far - near) * north


@fast_part
def _ambient(work: Workspace, p: int) -> float:
    east, north = work.parts[_EAST, p], work.parts[_NORTH, p]
    below = _in_layer(work.lookups[_BELOW, p], east, north)
    above = _in_layer(work.lookups[_ABOVE, p], east, north)
    return f32(below + (above - below) * work.parts[_UP, p]) * f32(1 / FULL_AMBIENT)


@fast_part
def _in_row(packed: int, part: float, height: float) -> float:
    a, b, c, _ = _bytes(packed)
    left, middle = f32(1) - part if a < height else f32(0), f32(1) if b < height else f32(0)
    return left + middle + (part if c < height else f32(0))


@fast_part
def _lamplight(work: Workspace, p: int) -> float:
    """The share of the lamp that a probe sees, from the nine nearest texels."""
    column, row, height = work.parts[_COLUMN, p], work.parts[_ROW, p], work.parts[_HEIGHT, p]
    upper = _in_row(work.lookups[_SHADOW, p], column, height)
    middle = _in_row(work.lookups[_SHADOW + 1, p], column, height)
    lower = _in_row(work.lookups[_SHADOW + 2, p], column, height)
    return f32(upper + middle + (lower - upper) * row) * f32(0.25)


@fast_part
def _reflection(eye: Vector, point: Vector, normal: Vector) -> Vector:
    view = eye[0] - point[0], eye[1] - point[1], eye[2] - point[2]
    twice = f32(2) * _dot(view, normal) / (_dot(normal, normal) + f32(1e-9))
    scale = f32(1) / math.sqrt(_dot(view, view) + f32(1e-9))
    x, y, z = twice * normal[0] - view[0], twice * normal[1] - view[1], twice * normal[2] - view[2]
    return x * scale, y * scale, z * scale


@fast_step
def _brighten(light: RoomLight, eye: Vector, work: Workspace, start: int, stop: int) -> None:
    viewer, towards = (f32(eye[0]), f32(eye[1]), f32(eye[2])), _leaning(light, LAMP_RUN, LAMP_RISE)
    slope, low_lamp = _leaning(light, *_SLOPE), _leaning(light, *_GLINT)
    sideways = -light.bearing[1], f32(0), light.bearing[0]
    for p in range(index(start), index(stop)):
        normal, ambient = _normal(work, p), _ambient(work, p)
        lamp = max(_dot(normal, towards), f32(0)) * _lamplight(work, p)
        soft = ambient * (f32(0.525) + _dot(normal, slope))
        brightness = f32(0.44) + soft + lamp * (f32(0.1) + f32(0.08) * ambient)
        ray = _reflection(viewer, _position(work, p), normal)
        glint, aside = max(_dot(ray, low_lamp), f32(0)), _dot(ray, sideways)
        streaks = aside * (f32(2) * aside * aside - f32(1.5)) + ray[1] * f32(0.6) + f32(0.15)
        _, _, gloss, mirror = _bytes(work.finish[p])
        brightness *= f32(1) + mirror * streaks * f32(1 / 255)
        work.brightness[p] = f32(1) if work.paint[p] >> 24 == _GLOW else brightness
        work.shine[p] = gloss * ambient * _fourth_power(_fourth_power(glint))


@fast_part
def illuminate(lights: Lights, eye: Vector, work: Workspace, count: int) -> None:
    """Set what each probe's colour is multiplied by, and the white that is added to it."""
    work.group_starts[work.groups] = count
    for group in range(work.groups):
        light = lights.rooms[work.group_rooms[group]]
        start, stop = work.group_starts[group], work.group_starts[group + 1]
        _locate(light, work, start, stop)
        _look_up(lights, light, work, start, stop)
        _brighten(light, eye, work, start, stop)
    # The last probe has no next one, but is read as if it had.
    work.brightness[count] = work.shine[count] = work.surface[U, count] = work.surface[V, count] = 0
