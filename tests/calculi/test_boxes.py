from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import shapely

from roomspace.calculi.boxes import every_order
from roomspace.calculi.geometry import SceneGeometry
from roomspace.calculi.registry import CALCULI, find_relation
from roomspace.calculi.scene_boxes import exact_boxes
from roomspace.core.seeding import Seed
from roomspace.scenes.footprints import footprint
from roomspace.scenes.sampling.sampler import sample_room

B = (2, 5), (2, 5), (2, 5)


@pytest.mark.parametrize(
    ("code", "a"),
    [
        ("allen_x:m", ((0, 2), (0, 9), (0, 9))), ("allen_y:f", ((0, 9), (3, 5), (0, 9))),
        ("allen_z:oi", ((0, 9), (0, 9), (4, 6))),
        ("matrix:NW.N.W.O", ((0, 5), (0, 1), (2, 6))), ("matrix:E", ((5, 6), (0, 1), (2, 5))),
        ("matrix_x:O.E", ((2, 6), (0, 1), (0, 1))), ("matrix_z:S", ((2, 6), (0, 1), (0, 2))),
        ("vertical:on", ((4, 9), (5, 6), (0, 3))), ("vertical:above", ((4, 9), (6, 7), (0, 3))),
        ("vertical:higher", ((5, 9), (5, 6), (0, 3))), ("vertical:level", ((7, 9), (4, 6), (0, 1))),
        ("vertical:lower", ((3, 4), (0, 1), (0, 1))), ("vertical:below", ((3, 4), (0, 1), (0, 3))),
        ("vertical:carrying", ((0, 9), (0, 2), (0, 9))),
    ],
)  # fmt: skip
def test_relations_at_their_boundaries(code, a):
    calculus, index = find_relation(code)
    assert calculus.relate(np.array(a, float), np.array(B, float)) == index


def test_the_matrix_lists_the_areas_that_are_covered():
    matrix, strips = CALCULI["matrix"], ((-9, 2), (2, 5), (5, 9))
    areas = [shapely.box(w, s, e, n) for (s, n), (w, e) in product(strips[::-1], strips)]
    names = np.array(["NW", "N", "NE", "W", "O", "E", "SW", "S", "SE"])
    boxes = every_order()[0][:, 0].reshape(-1, 3, 2)
    for (x, _, z), index in zip(boxes, matrix.table[:, 0].flat, strict=True):
        covered = shapely.area(shapely.intersection(shapely.box(x[0], z[0], x[1], z[1]), areas)) > 0
        assert matrix.codes[index] == "matrix:" + ".".join(names[covered])
    assert len(matrix.codes_on(0)) == len(matrix.codes) == 36


@pytest.mark.parametrize("index", range(12))
def test_snapping_moves_ends_little_and_keeps_things_on_their_tables(index):
    scene = sample_room(index, Seed(index=index).generator("sample"))
    boxes, vertical = exact_boxes(scene), CALCULI["vertical"]
    assert (boxes[..., 0] < boxes[..., 1]).all()
    facts = vertical.read(SceneGeometry(scene), 0)
    for thing, box in zip(scene.objects, boxes, strict=True):
        assert np.abs(box[::2].T.ravel() - footprint(thing).bounds).max() <= 0.07
        assert np.abs(box[1] - thing.y - np.array([-0.5, 0.5]) * thing.size_y).max() <= 0.011
        if thing.parent and scene.objects[thing.parent - 1].category.endswith(("Table", "Top")):
            assert vertical.codes[facts[thing.id - 1, thing.parent - 1]] == "vertical:on"


def test_a_card_keeps_its_thickness_and_a_turned_thing_gets_a_wider_box(room):
    scene = room((3, 3, 2, 2), (3, 3, 0.1, 0.1, 45))
    card = replace(scene.objects[1], y=0.999, size_y=0)
    table, box = exact_boxes(replace(scene, objects=(scene.objects[0], card)))
    assert table[1, 1] == box[1, 0] < box[1, 1]
    assert box[0, 1] - box[0, 0] == pytest.approx(0.1 * 2**0.5)
