"""How much light each probe of a row receives, and how much of it glints."""

import math

from roomspace.render.backends.cpu.compiled import f32, fast_part, fast_step, i32, index
from roomspace.render.backends.cpu.lighting import BORDER, FULL_AMBIENT, LAMP, Light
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


def _single(vector: Vector) -> Vector:
    return f32(vector[0]), f32(vector[1]), f32(vector[2])


_GLOW = int(Texture.GLOW)
_LAMP = _single(LAMP)
_GLINT = _single((-0.33, 0.5, -0.8))  # Lower than the lamp, so that upright things shine.
_SLOPE = _single((-0.03, -0.04, -0.08))  # Ambient light favours what faces this way.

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


@fast_step
def _locate(light: Light, work: Workspace, count: int) -> None:
    """Find each probe's cell and texel, a little off its surface so as not to shade itself."""
    up, north, east = light.ambient.shape
    rows, columns = light.shadows.shape
    per_cell, origin, lift = f32(1 / light.cell), f32(BORDER - 0.5), f32(1.5 * light.texel)
    m = light.lamp
    across, down = (f32(m[0, 0]), f32(m[0, 1]), f32(0)), (f32(0), f32(m[1, 1]), f32(m[1, 2]))
    left, top, steps = f32(m[0, 3] - 1), f32(m[1, 3] - 1), f32(m[3, 1])
    for p in range(index(count)):
        scale, gap = f32(1) / work.surface[DIVISOR, p], work.reach[p]
        for k in range(ATTRIBUTES):
            work.surface[k, p] *= scale
        work.reach[p] = f32(1) / gap if gap else f32(0)
        (x, y, z), (nx, ny, nz) = _position(work, p), _normal(work, p)
        i, work.parts[_EAST, p] = _split(x * per_cell + nx + origin, east - 2)
        j, work.parts[_UP, p] = _split(y * per_cell + ny * f32(0.6) + origin, up - 2)
        k, work.parts[_NORTH, p] = _split(z * per_cell + nz + origin, north - 2)
        work.lookups[_BELOW, p] = (j * north + k) * east + i
        point = x + nx * lift, y + ny * lift, z + nz * lift
        i, work.parts[_COLUMN, p] = _split(_dot(point, across) + left, columns - 3)
        j, work.parts[_ROW, p] = _split(_dot(point, down) + top, rows - 3)
        work.lookups[_SHADOW, p], work.parts[_HEIGHT, p] = (
            j * columns + i,
            point[1] * steps + f32(1),
        )


@fast_step
def _look_up(light: Light, work: Workspace, count: int) -> None:
    ambient, shadows = light.ambient.flat, light.shadows.flat
    layer, row = light.ambient.shape[1] * light.ambient.shape[2], light.shadows.shape[1]
    for p in range(index(count)):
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
def illuminate(light: Light, eye: Vector, work: Workspace, count: int) -> None:
    """Set what each probe's colour is multiplied by, and the white that is added to it."""
    _locate(light, work, count)
    _look_up(light, work, count)
    viewer = f32(eye[0]), f32(eye[1]), f32(eye[2])
    for p in range(index(count)):
        normal, ambient = _normal(work, p), _ambient(work, p)
        lamp = max(_dot(normal, _LAMP), f32(0)) * _lamplight(work, p)
        soft = ambient * (f32(0.5) + _dot(normal, _SLOPE))
        brightness = f32(0.44) + soft + lamp * (f32(0.1) + f32(0.08) * ambient)
        ray = _reflection(viewer, _position(work, p), normal)
        glint = max(_dot(ray, _GLINT), f32(0))
        streaks = ray[0] * (f32(2) * ray[0] * ray[0] - f32(1.5)) + ray[1] * f32(0.6) + f32(0.15)
        _, _, gloss, mirror = _bytes(work.finish[p])
        brightness *= f32(1) + mirror * streaks * f32(1 / 255)
        work.brightness[p] = f32(1) if work.paint[p] >> 24 == _GLOW else brightness
        work.shine[p] = gloss * ambient * _fourth_power(_fourth_power(glint))
    # The last probe has no next one, but is read as if it had.
    work.brightness[count] = work.shine[count] = work.surface[U, count] = work.surface[V, count] = 0
