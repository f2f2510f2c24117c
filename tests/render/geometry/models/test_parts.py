import numpy as np
import pytest

from roomspace.render.geometry.models.finishes import BRASS, WHITE
from roomspace.render.geometry.models.parts import Part, assemble
from roomspace.render.geometry.models.shapes import box, ellipsoid


@pytest.mark.parametrize(
    ("turn", "before", "after"),
    [
        (Part.yawed, (0, 0, 1), (1, 0, 0)),
        (Part.pitched, (0, 1, 0), (0, 0, -1)),
        (Part.rolled, (0, 1, 0), (1, 0, 0)),
    ],
)
def test_a_quarter_turn_goes_the_stated_way(turn, before, after):
    turned = turn(Part(WHITE, np.array([before]), np.array([before])), 90)
    assert turned.corners[0] == pytest.approx(after)
    assert turned.normals[0] == pytest.approx(after)


def test_each_triangle_keeps_its_parts_finish():
    mesh = assemble([box(WHITE, 1, (0, 1), 1), box(BRASS, 1, (2, 3), 1)], (1, 1, 1))
    upper = mesh.corners[:, 0, 1] > 0
    assert np.allclose(mesh.colours[upper], BRASS.colour)
    assert mesh.textures.tolist() == np.where(upper, BRASS.texture, WHITE.texture).tolist()


def test_stretching_keeps_normals_square_to_the_surface():
    mesh = assemble([ellipsoid(WHITE, 1, 1, 1, sides=64)], (2, 6, 4))
    gradient = mesh.corners / np.array((1, 3, 2)) ** 2
    gradient /= np.linalg.norm(gradient, axis=2, keepdims=True)
    assert (gradient * mesh.normals).sum(axis=2).min() > 0.98
