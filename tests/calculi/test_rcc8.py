import json

import numpy as np
import pytest

from roomspace.calculi.rcc8 import RCC8, relate_regions
from roomspace.calculi.regions import TOLERANCE, exact_regions
from roomspace.scenes.footprints import footprint

TABLE = (3, 3, 2, 2)


def relate_scene(scene):
    return relate_regions(exact_regions(scene))


def bare(code):
    return code.removeprefix("rcc8:").lower()


def test_the_derived_tables_are_the_published_ones(shared_data):
    composition, converse = (
        json.loads((shared_data / "calculi" / f"rcc8_{name}.json").read_text())
        for name in ("composition", "converse")
    )
    for first in RCC8.codes:
        assert bare(RCC8.algebra.converse_of(first)) == converse[bare(first)]
        for second in RCC8.codes:
            derived = set(map(bare, RCC8.algebra.compose(first, second)))
            assert derived == set(composition[f"{bare(first)}|{bare(second)}"])


def test_the_composition_table_has_its_193_entries():
    assert RCC8.algebra.composition.sum() == 193


@pytest.mark.parametrize(
    ("box", "relation"),
    [
        ((4.57, 3, 1, 1), "DC"),
        ((4.55, 3, 1, 1), "EC"),
        ((4.45, 3, 1, 1), "EC"),
        ((4.43, 3, 1, 1), "PO"),
        ((3.55, 3, 1, 1), "TPP"),
        ((3.45, 3, 1, 1), "TPP"),
        ((3.43, 3, 1, 1), "NTPP"),
        ((3, 3, 3, 3), "NTPPi"),
        ((3, 3.52, 3, 3), "TPPi"),
        ((3.02, 3, 2, 2, 90), "EQ"),
        ((4.74, 3, 1, 1, 45), "EC"),
        ((4.6, 4.6, 1, 1, 45), "DC"),  # Only its bounding box would overlap.
        ((3.98, 3, 0.01, 0.1), "TPP"),
        ((3, 3, 0, 0), "NTPP"),
    ],
)
def test_a_footprint_beside_a_table(room, box, relation):
    related = relate_scene(room(box, TABLE))
    assert RCC8.codes[related[1, 2]] == f"rcc8:{relation}"
    assert RCC8.codes[related[2, 1]] == RCC8.algebra.converse_of(f"rcc8:{relation}")


def test_the_room_is_a_region_of_any_shape(room):
    floor = (0, 0), (0, 6), (3, 6), (3, 3), (6, 3), (6, 0)
    scene = room((0.55, 2, 1, 1), (2.45, 5, 1, 1), (2, 2, 1, 1), (5, 5, 1, 1), floor=floor)
    found = [bare(RCC8.codes[index]) for index in relate_scene(scene)[:, 0]]
    assert found == ["eq", "tpp", "tpp", "ntpp", "dc"]
    assert relate_scene(room()).shape == (1, 1)


@pytest.mark.parametrize("seed", range(20))
def test_a_crowd_moves_little_and_stays_consistent(room, seed):
    rng = np.random.default_rng(seed)
    boxes = np.c_[rng.uniform(0, 1, (25, 2)), rng.uniform(0.02, 0.6, (25, 2))]
    scene = room(*np.c_[boxes, rng.choice([0, 90, 180, 33], 25)].tolist())
    for thing, region in zip(scene.objects, exact_regions(scene)[1:], strict=True):
        assert region.is_valid
        assert region.hausdorff_distance(footprint(thing)) <= TOLERANCE * 2**0.5
    related = relate_scene(scene)
    implied = RCC8.algebra.composition[related[:, :, None], related, related[:, None, :]]
    assert implied.all()
