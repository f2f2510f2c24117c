import numpy as np
import pytest

from roomspace.render.backends.cpu.raster import labelled
from roomspace.render.cameras.camera import Camera

CAMERA = Camera((0.1, 0.2, -0.3), 20, 10, 75, 49)


def nearest_triangles(corners, camera):
    """By pixel, or -1."""
    corners = np.concatenate([np.zeros((1, 3, 3), np.float32), corners])  # The background is first.
    labels = np.arange(len(corners), dtype=np.uint16)
    return (
        labelled(corners, labels, camera.projection, (camera.rows, camera.columns)).astype(int) - 1
    )


def traced(corners, camera):
    """The same, from Möller and Trumbore's ray test."""
    line, column = np.mgrid[: camera.rows, : camera.columns]
    pixels = np.dstack([column + 0.5, line + 0.5, np.ones(line.shape)])
    rays = pixels @ np.linalg.inv(camera.matrix[:, :3]).T
    best, found = np.full(line.shape, np.inf), np.full(line.shape, -1)
    for number, (a, b, c) in enumerate(corners.astype(float)):
        across, start = np.cross(rays, c - a), camera.eye - a
        facing, up = across @ (b - a), np.cross(start, b - a)
        u, v, distance = across @ start / facing, rays @ up / facing, (c - a) @ up / facing
        hit = (facing > 0) & (u >= 0) & (v >= 0) & (u + v <= 1) & (distance > 0) & (distance < best)
        best[hit], found[hit] = distance[hit], number
    return found


@pytest.mark.parametrize("seed", range(6))
def test_agrees_with_ray_tracing_even_behind_the_camera(seed):
    rng = np.random.default_rng(seed)
    centres, sizes = rng.uniform(-3, 3, (80, 1, 3)), rng.choice([0.1, 1, 3], (80, 1, 1))
    corners = (centres + sizes * rng.normal(size=(80, 3, 3))).astype(np.float32)
    expected = traced(corners, CAMERA)
    assert len(np.unique(expected)) > 2
    assert (nearest_triangles(corners, CAMERA) == expected).all()


def test_no_sample_falls_between_triangles_whose_edges_pass_through_samples():
    squares = [(x / 4, z / 4) for x in range(-9, 9) for z in range(-9, 9)]
    steps = np.array([[(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 1), (1, 0)]]) / 4
    plan = (np.array(squares)[:, None, None] + steps).reshape(-1, 3, 2)
    corners = np.insert(plan, 1, 0, axis=-1).astype(np.float32)
    assert (nearest_triangles(corners, Camera((0, 2, 0), 0, 90, 33, 33, span=4.125)) >= 0).all()


def test_half_a_millimetre_decides_which_is_nearer_across_a_room():
    wall = np.array([(-40, -20, 8), (0, 40, 8), (40, -20, 8)])
    corners = np.array([wall - (0, 0, 0.0005), wall], np.float32)
    assert (nearest_triangles(corners, Camera((0, 0, 0), 10, 5, 64, 32, 60)) == 0).all()
