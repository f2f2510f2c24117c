import math
from dataclasses import replace

import numpy as np
import pytest

from roomspace.calculi.geometry import UNSTATED, SceneGeometry
from roomspace.calculi.registry import CALCULI

INTRINSIC, OPRA2, HEADING = (CALCULI[name] for name in ("intrinsic", "opra2", "heading"))


def code(calculus, a, b):
    return calculus.codes[calculus.relate(np.array(a), np.array(b), 12)].partition(":")[2]


def region(a, b):
    """Of b for a, by the angle: 0 is straight ahead, and they run anticlockwise."""
    left = (90 * a[2] - math.degrees(math.atan2(b[0] - a[0], b[1] - a[1]))) % 360
    return 2 * int(left // 90) + (left % 90 > 0)


def test_the_two_calculi_follow_the_angles():
    directions = ["F", "FL", "L", "BL", "B", "BR", "R", "FR"]
    for a, b in np.random.default_rng(0).integers(4, size=(600, 2, 3)).tolist():
        if a[:2] != b[:2]:
            assert code(INTRINSIC, a, b) == directions[region(b, a)]
            assert code(OPRA2, a, b) == f"{region(a, b)}_{region(b, a)}"


@pytest.mark.parametrize(("heading", "due"), [(1, "s_0"), (0, "s_2"), (3, "s_4"), (2, "s_6")])
def test_on_one_tile_opra2_places_the_others_heading(heading, due):
    assert code(OPRA2, (3, 3, 1), (3, 3, heading)) == due
    assert code(INTRINSIC, (3, 3, 1), (3, 3, heading)) == "O"


def test_half_of_opra2_occurs_with_four_headings():
    assert (len(OPRA2.codes), len(OPRA2.codes_on(12))) == (72, 36)


def test_only_a_square_front_gives_a_heading(room):
    scene = room((1, 1, 1, 1, 90), (3, 3, 1, 1, 359.5), (5, 1, 1, 1, 30), (4, 4, 1, 1, 90))
    kinds = zip(scene.objects, ("Sofa", "Chair", "Chair", "HousePlant"), strict=True)
    geometry = SceneGeometry(
        replace(scene, objects=tuple(replace(t, category=c) for t, c in kinds))
    )
    assert HEADING.read(geometry, 12)[:4, -1].tolist() == [1, 0, UNSTATED, UNSTATED]
    own, both = INTRINSIC.read(geometry, 12), OPRA2.read(geometry, 12)
    assert [INTRINSIC.codes[i] for i in own[2:4, 0]] == ["intrinsic:F", "intrinsic:FL"]
    assert (own[:, 2:] == UNSTATED).all()
    assert (both[2:] == UNSTATED).all() and OPRA2.codes[both[0, 1]] == "opra2:1_3"
