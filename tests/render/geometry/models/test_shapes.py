import math

import numpy as np
import pytest

from roomspace.render.geometry.models import shapes
from roomspace.render.geometry.models.finishes import WHITE

X, Y, Z = (1, 3), 1, (-4, -1)  # A box of volume 6.


def volume(part):
    """Positive where the triangles face out, and right only if they leave no hole."""
    return np.linalg.det(part.corners.reshape(-1, 3, 3)).sum() / 6


def facing(part):
    a, b, c = part.corners.reshape(-1, 3, 3).transpose(1, 0, 2)
    return np.cross(b - a, c - a)


@pytest.mark.parametrize(
    ("part", "share"),
    [
        (shapes.box(WHITE, X, Y, Z), 1),
        (shapes.rounded(WHITE, X, Y, Z, 0.05), 0.996),
        (shapes.cylinder(WHITE, X, Y, Z, sides=64), math.pi / 4),
        (shapes.cylinder(WHITE, X, Y, Z, sides=64, axis="x"), math.pi / 4),
        (shapes.ring(WHITE, X, Y, Z, hole=0.5, sides=64, axis="z"), 0.75 * math.pi / 4),
        (shapes.ellipsoid(WHITE, X, Y, Z, sides=64), math.pi / 6),
        (shapes.lathe(WHITE, ((0, 0), (1, 0), (0, 1)), X, Y, Z, sides=64), math.pi / 12),
    ],
)
def test_a_solid_fills_its_spans_and_has_its_textbook_volume(part, share):
    assert part.corners.min(axis=0) == pytest.approx((1, -0.5, -4))
    assert part.corners.max(axis=0) == pytest.approx((3, 0.5, -1))
    assert volume(part) == pytest.approx(6 * share, rel=0.005)
    assert ((facing(part).repeat(3, axis=0) * part.normals).sum(axis=1) > 0).all()


@pytest.mark.parametrize(("axis", "column"), [("x", 0), ("y", 1), ("z", 2)])
def test_a_disc_faces_along_its_axis(axis, column):
    disc = shapes.disc(WHITE, 2, 2, 2, axis=axis)
    assert (disc.corners[:, column] == 1).all()
    assert (facing(disc)[:, column] > 0).all()


def test_a_panel_faces_the_front_and_a_patch_faces_up():
    assert facing(shapes.panel(WHITE, X, Y, 5)).sum(axis=0).tolist() == [0, 0, 4]
    patch = shapes.patch(WHITE, X, 5, Z)
    assert facing(patch).sum(axis=0).tolist() == [0, 12, 0]
    assert patch.corners.min(axis=0).tolist() == [1, 5, -4]


@pytest.mark.parametrize("end", [(1, 5, 1), (1, -3, 1), (4, 1, 1), (-2, 3, 7)])
def test_a_rod_runs_from_start_to_end_and_tapers(end):
    offsets = shapes.rod(WHITE, (1, 1, 1), end, 0.2, taper=0.5).corners - 1
    line = np.array(end) - 1
    along = offsets @ line / (line @ line)
    assert set(along.round(9)) == {0, 1}
    radii = np.linalg.norm(offsets - np.outer(along, line), axis=1)
    assert radii == pytest.approx(0.2 - 0.1 * along)


def test_split_leaves_the_gap_between_spans():
    assert shapes.split((0, 6), 2, gap=1) == [(0.5, 2.5), (3.5, 5.5)]
    assert shapes.middles(6, 3) == [-2, 0, 2]
