import numpy as np
import pytest

from roomspace.core.seeding import generator
from roomspace.tasks.pictures.patches import Patch, patches_of


@pytest.mark.parametrize("highest", [1, 3, 400])
def test_patches_agree_with_looking_at_every_pixel(highest):
    mask = generator(highest).integers(highest + 1, size=(9, 14)).astype(np.uint16).repeat(2, 1)
    expected = {}
    for number in set(mask.ravel().tolist()) - {0}:
        rows, columns = np.nonzero(mask == number)
        expected[number] = (len(rows), min(columns), max(columns) + 1, min(rows), max(rows) + 1)
    assert patches_of(mask) == expected


def test_150_pixels_are_enough_and_149_are_not(staged):
    visible = staged(("bed", 3, 3)).views["top_down"]
    for pixels, shows in ((150, True), (149, False)):
        visible.patches[1] = Patch(pixels, 0, 20, 0, 20)
        assert visible.shows(visible.scene.objects[0]) is shows


def test_twins_and_lookalikes_have_no_name(staged):
    room = staged(
        *(("bed", 1, 4.9), ("bed", 3, 4.9), ("chair", 2, 2), ("armchair", 4, 2)),
        *(("desk", 5.5, 4.8, 270), ("dresser", 0.4, 2.3, 90)),
    )
    assert room.views["top_down"].named.keys() == {"armchair"}
    assert "dresser" in room.views["north_facing"].named


def test_what_is_hidden_or_turned_away_has_no_name_from_the_door(staged):
    def named(*things):
        return staged(*things).views["north_facing"].named.keys()

    assert named(("fridge", 3, 3), ("toilet", 5, 4)) == {"fridge", "toilet"}
    assert named(("fridge", 3, 3), ("toilet", 3.55, 4)) == {"fridge"}
    assert named(("fridge", 3, 3, 0), ("toilet", 5.6, 0.5)) == set()


def test_from_above_a_bare_top_among_others_is_known_only_by_its_seat(staged):
    def named(*things):
        return staged(*things).views["top_down"].named.keys()

    table, dresser = ("table", 3, 3), ("dresser", 3, 5.6)
    assert named(dresser) == set()
    assert named(table) == {"dining table"}
    assert named(table, dresser, ("chair", 0.5, 0.5)) == {"chair"}
    assert named(table, dresser, ("chair", 3, 2, 0)) == {"chair", "dining table"}
    assert named(("bin", 1, 1), ("safe", 5, 5)) == set()


def test_a_bed_from_behind_and_a_front_below_the_frame_have_no_name(staged):
    def named(*things):
        return staged(*things).views["north_facing"].named.keys()

    assert named(("bed", 3, 3, 90)) == {"bed"}
    assert named(("bed", 3, 3, 0)) == set()
    assert named(("dresser", 3, 1)) == {"dresser"}
    assert named(("dresser", 3, 0.3)) == set()
