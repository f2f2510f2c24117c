"""How much light each probe of a row receives, and how much of it glints."""

from typing import Any

from roomspace.core.compiling import inner
from roomspace.render.backends.cpu.compiled import f32, i64, inlined
from roomspace.render.backends.cpu.lanes import (
    LANES,
    Lanes,
    any_of,
    floats,
    gather,
    load,
    maximum,
    minimum,
    root,
    rounded,
    store,
    where,
)
from roomspace.render.backends.cpu.lighting import BORDER, FULL_AMBIENT, LAMP_RISE, LAMP_RUN, Lights
from roomspace.render.backends.cpu.probes import DIVISOR, Workspace
from roomspace.render.backends.cpu.triangles import NORMAL_X, NORMAL_Y, NORMAL_Z, U, V, X, Y, Z
from roomspace.render.geometry.mesh import Texture, Vector

RoomLight = Any  # One of `Lights.rooms`.
Vectors = tuple[Lanes, Lanes, Lanes]

_GLOW = int(Texture.GLOW)
# Two more directions that lean along the lamp's bearing.
_GLINT_RUN, _GLINT_RISE = 0.865, 0.5  # Lower than the lamp, so that upright things shine.
_FAVOURED_RUN, _FAVOURED_RISE = 0.06, -0.065  # Ambient light favours what faces this way.


@inlined
def _split(position: Lanes, last: int) -> tuple[Lanes, Lanes]:
    """Whole numbers from 0 to `last`, and the fractions beyond them."""
    within = minimum(maximum(position, 0), last + 0.99)
    whole = rounded(within - 0.5)
    return whole, within - floats(whole)


@inlined
def _in_layer(packed: Lanes, east: Lanes, north: Lanes) -> Lanes:
    a, b = floats(packed & 255), floats(packed >> 8 & 255)
    c, d = floats(packed >> 16 & 255), floats(packed >> 24)
    near, far = a + (b - a) * east, c + (d - c) * east
    return near + (far - near) * north


@inlined
def _ambient(lights: Lights, light: RoomLight, point: Vectors, normal: Vectors) -> Lanes:
    """Read a cell away from the surface, so that it does not shade itself."""
    layers, rows, columns = light.cells[0], light.cells[1], light.cells[2]
    per_cell, border = f32(1) / light.cell, BORDER - 0.5
    i, east = _split((point[0] - light.origin[0]) * per_cell + normal[0] + border, columns - 2)
    j, up = _split(point[1] * per_cell + normal[1] * 0.6 + border, layers - 2)
    k, north = _split((point[2] - light.origin[2]) * per_cell + normal[2] + border, rows - 2)
    cell = (j * rows + k) * columns + i + light.first_cell
    below = _in_layer(gather(lights.ambient, cell), east, north)
    above = _in_layer(gather(lights.ambient, cell + rows * columns), east, north)
    return (below + (above - below) * up) * (1 / FULL_AMBIENT)


@inlined
def _in_row(packed: Lanes, part: Lanes, height: Lanes) -> Lanes:
    left = where(packed & 255 < height, 1 - part, 0)
    return where(packed >> 8 & 255 < height, left + 1, left) + where(packed >> 16 < height, part, 0)


@inlined
def _lamplight(lights: Lights, light: RoomLight, point: Vectors, normal: Vectors) -> Lanes:
    """The share of the lamp that is seen from just off the surface, by the nine nearest texels."""
    lift, m, columns = f32(1.5) * light.texel, light.to_texel, light.texels[1]
    x, y, z = point[0] + normal[0] * lift, point[1] + normal[1] * lift, point[2] + normal[2] * lift
    i, across = _split(x * m[0, 0] + y * m[0, 1] + (m[0, 3] - 1), columns - 3)
    j, down = _split(y * m[1, 1] + z * m[1, 2] + (m[1, 3] - 1), light.texels[0] - 3)
    texel, height = j * columns + i + light.first_texel, rounded(y * m[3, 1] + 1.5)
    upper = _in_row(gather(lights.shadows, texel), across, height)
    middle = _in_row(gather(lights.shadows, texel + columns), across, height)
    lower = _in_row(gather(lights.shadows, texel + 2 * columns), across, height)
    return (upper + middle + (lower - upper) * down) * 0.25


@inlined
def _reflection(eye: Vector, point: Vectors, normal: Vectors) -> Vectors:
    x, y, z = eye[0] - point[0], eye[1] - point[1], eye[2] - point[2]
    nx, ny, nz = normal
    twice = 2 * (x * nx + y * ny + z * nz) / (nx * nx + ny * ny + nz * nz + 1e-9)
    scale = 1 / root(x * x + y * y + z * z + 1e-9)
    return (twice * nx - x) * scale, (twice * ny - y) * scale, (twice * nz - z) * scale


@inner
def illuminate(lights: Lights, eye: Vector, work: Workspace) -> None:
    """Set each probe's texel, what its colour is multiplied by, and the white that is added."""
    work.group_starts[work.group_count], surface = work.count, work.surface
    for group in range(work.group_count):
        light = lights.rooms[work.group_rooms[group]]
        east, north = light.bearing[0], light.bearing[1]
        for p in range(i64(work.group_starts[group]), work.group_starts[group + 1], LANES):
            scale = 1 / load(surface[DIVISOR], p)
            point = (
                load(surface[X], p) * scale,
                load(surface[Y], p) * scale,
                load(surface[Z], p) * scale,
            )
            normal = (
                load(surface[NORMAL_X], p) * scale,
                load(surface[NORMAL_Y], p) * scale,
                load(surface[NORMAL_Z], p) * scale,
            )
            ambient = _ambient(lights, light, point, normal)
            towards = normal[0] * east + normal[2] * north
            favour = towards * _FAVOURED_RUN + normal[1] * _FAVOURED_RISE
            brightness, shine = ambient * (favour + 0.525) + 0.44, ambient * 0
            facing = maximum(towards * LAMP_RUN + normal[1] * LAMP_RISE, 0)
            if any_of(facing > 0):
                lamp = facing * _lamplight(lights, light, point, normal)
                brightness = brightness + lamp * (ambient * 0.08 + 0.1)
            finish = load(work.finish, p) >> 16
            if any_of(finish != 0):
                x, y, z = _reflection(eye, point, normal)
                glint = maximum((x * east + z * north) * _GLINT_RUN + y * _GLINT_RISE, 0)
                for _ in range(4):
                    glint = glint * glint
                aside = z * east - x * north
                streaks = aside * (2 * aside * aside - 1.5) + y * 0.6 + 0.15
                brightness = brightness * (floats(finish >> 8) * streaks * (1 / 255) + 1)
                shine = floats(finish & 255) * ambient * glint
            store(work.brightness, p, where(load(work.paint, p) >> 24 != _GLOW, brightness, 1))
            store(work.shine, p, shine)
            store(work.u, p, load(surface[U], p) * scale)
            store(work.v, p, load(surface[V], p) * scale)
    # The last probe has no next one, but is read as if it had.
    for values in work.brightness, work.shine, work.u, work.v:
        store(values, work.count, 0)
