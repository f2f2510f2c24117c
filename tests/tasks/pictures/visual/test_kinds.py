"""Rooms laid out on purpose, whose answers can be read off the coordinates."""

import pytest

from roomspace.core.seeding import generator
from roomspace.render.cameras.camera import Camera
from roomspace.render.renderers import stage
from roomspace.render.settings import RenderSettings
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.perspective import left_right, nearer

CHAIRS = "chairs other than armchairs and stools"


@pytest.fixture(scope="module")
def room(staged):
    return staged(
        ("bed", 0.76, 4.93),  # In the north-west corner, facing south.
        ("fridge", 5.0, 5.61),  # Against the north wall, half a metre from the east one.
        ("sofa", 3.0, 3.0, 90),  # In the centre, facing east.
        ("toilet", 5.0, 1.3, 270),
        ("bin", 3.0, 5.5),  # Behind the sofa.
        ("desk", 0.39, 1.5, 90),
    )


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (("left_right", "bed", "fridge"), "left"),
        (("left_right", "toilet", "sofa"), "right"),
        (("left_right", "desk", "bed"), None),  # Apart in the picture, in line in the room.
        (("which_side", "left", "sofa", "fridge", "bed"), "bed"),
        (("which_side", "right", "sofa", "fridge", "bed"), "fridge"),
        (("which_side", "right", "bed", "fridge", "sofa"), None),
        (("nearer", "fridge", "toilet"), "toilet"),
        (("nearer", "sofa", "bed"), "sofa"),
        (("nearer", "bed", "fridge"), None),
        (("compass", "garbage can", "sofa"), "north"),
        (("compass", "toilet", "fridge"), "south"),
        (("compass", "fridge", "garbage can"), "east"),
        (("compass", "desk", "toilet"), "west"),
        (("compass", "bed", "sofa"), "north-west"),
        (("compass", "fridge", "sofa"), "north-east"),
        (("compass", "toilet", "sofa"), "south-east"),
        (("compass", "sofa", "fridge"), "south-west"),
        (("compass", "garbage can", "toilet"), None),  # 25 degrees west of north.
        (("zone", "bed"), "north-west"),
        (("zone", "fridge"), "north-east"),
        (("zone", "toilet"), "south-east"),
        (("zone", "desk"), "south-west"),
        (("zone", "sofa"), "centre"),
        (("against_wall", "bed", "north"), "Yes"),
        (("against_wall", "bed", "west"), "Yes"),
        (("against_wall", "bed", "east"), "No"),
        (("against_wall", "fridge", "south"), "No"),
        (("against_wall", "garbage can", "north"), None),  # 0.3 m away.
        (("closest", "fridge", "garbage can", "toilet"), "garbage can"),
        (("closest", "desk", "toilet", "sofa"), "sofa"),
        (("closest", "garbage can", "bed", "fridge"), None),
        (("larger", "toilet", "sofa"), "sofa"),
        (("larger", "bed", "desk"), "bed"),
        (("larger", "desk", "sofa"), None),
        (("facing", "bed"), "south"),
        (("facing", "sofa"), "east"),
        (("facing", "toilet"), "west"),
        (("facing", "fridge"), None),
        (("seen_from", "sofa", "fridge"), "left"),
        (("seen_from", "bed", "fridge"), "left"),
        (("seen_from", "toilet", "fridge"), "right"),
        (("seen_from", "toilet", "desk"), None),  # Straight ahead.
        (("description", "bed", "north", "sofa", "toilet", "east", "sofa"), "Yes"),
        (("description", "bed", "south", "sofa", "toilet", "east", "sofa"), "No"),
        (("description", "bed", "north", "sofa", "toilet", "west", "sofa"), "No"),
        (("description", "bed", "north", "sofa", "toilet", "east", "fridge"), None),
        (("walk", "south", "toilet"), "Yes"),
        (("walk", "south", "garbage can"), "No"),
        (("walk", "south", "fridge"), "Yes"),  # A third of a metre from the sofa.
        (("walk", "north", "toilet"), None),
    ],
)
def test_answers(room, question, answer):
    assert room.answer(*question) == answer


@pytest.mark.parametrize(
    ("x", "z", "yaw", "side", "near"),
    [
        (3, 0.1, 0, "left", "garbage can"),
        (0.1, 3, 90, "right", "garbage can"),
        (3, 5.9, 180, "right", "chair"),
        (5.9, 3, 270, "left", "chair"),
    ],
)
def test_left_and_nearer_follow_the_camera(staged, x, z, yaw, side, near):
    scene = staged(("bin", 2.2, 2.2), ("chair", 3.8, 3.8)).scene
    camera = Camera((x, 1.8, z), yaw, 25, 768, 512, 100)
    visible = VisibleScene(scene, stage(scene, generator(), RenderSettings()).draw(camera))
    assert left_right(visible, "garbage can", "chair").answer == side
    assert nearer(visible, "garbage can", "chair").answer == near


def test_what_is_raised_must_also_be_nearer_through_the_air(staged):
    def answer(z):
        room = staged(("bin", 2.4, 1), ("chair", 3.6, z, 180, None, 1.4))
        return nearer(room.views["north_facing"], "garbage can", "chair").answer, room.answer(
            "nearer", "garbage can", "chair"
        )

    assert answer(1.95) == ("garbage can", None)
    assert answer(3) == ("garbage can", "garbage can")


def test_a_centre_near_a_line_has_no_zone(staged):
    assert staged(("bed", 2.2, 4.9)).answer("zone", "bed") is None


def test_only_what_rests_on_the_top_is_on_top(staged):
    def answer(*laptop):
        room = staged(("dresser", 3, 2.5), ("laptop", 3, 2.4, 180, *laptop))
        return room.answer("on_top", "dresser", "desk lamp", "laptop")

    assert answer(1, 0.89) == "laptop"
    assert answer(1, 1.2) is None
    assert answer(None, 0.89) is None


def test_a_count_needs_every_instance_to_show(staged):
    chairs = [("chair", 1, 1), ("chair", 3, 3), ("armchair", 5, 1), ("bed", 5, 4.5)]
    assert staged(*chairs).answer("count", CHAIRS) == "2"
    assert staged(*chairs).answer("count", "armchairs") == "1"
    assert staged(*chairs, ("chair", 5, 4.5, 0, None, -0.5)).answer("count", CHAIRS) is None


@pytest.mark.parametrize("x", [3.4, 3.7])
def test_a_walk_that_grazes_something_is_not_asked(staged, x):
    assert staged(("toilet", 3, 5), ("fridge", x, 3)).answer("walk", "south", "toilet") is None


def test_a_walk_may_cross_the_bare_floor_inside_a_bent_counter(staged):
    room = staged(("L", 3.0, 3.0), ("bin", 3.6, 2.5), ("toilet", 3.0, 5.0))
    assert room.answer("walk", "south", "garbage can") == "Yes"
    assert room.answer("walk", "south", "toilet") == "No"


def test_things_that_share_a_column_have_no_sides(staged):
    room = staged(("sofa", 2.7, 2.5), ("fridge", 3.6, 5.6))
    assert room.answer("left_right", "sofa", "fridge") is None
    assert room.answer("left_right", "fridge", "sofa") is None


@pytest.mark.parametrize(("x", "z"), [(1.5, 5.5), (3.9, 2.0)])
def test_what_is_nearly_ahead_of_a_seat_is_on_neither_hand(staged, x, z):
    room = staged(("sofa", 3, 1, 0), ("bin", x, z))
    assert room.answer("seen_from", "sofa", "garbage can") is None


@pytest.mark.parametrize(
    ("near", "far", "answer"), [(1, 1.45, None), (3, 3.7, None), (3, 4.2, "toilet")]
)
def test_closer_is_by_both_a_share_and_a_length(staged, near, far, answer):
    room = staged(("bin", 1, 1), ("toilet", 1, 1 + near), ("chair", 1 + far, 1))
    assert room.answer("closest", "garbage can", "chair", "toilet") == answer


@pytest.mark.parametrize(
    ("things", "question"),
    [
        # Under a metre between centres.
        ([("bin", 3, 3), ("toilet", 3, 3.9)], ("compass", "toilet", "garbage can")),
        # Only 0.7 m further north.
        (
            [("bin", 1, 3), ("toilet", 5, 3.7)],
            ("description", "toilet", "north", "garbage can", "toilet", "east", "garbage can"),
        ),
        # The centre is further north, but the edges are not.
        (
            [("bin", 1, 2.1), ("sofa", 5, 2.95, 90)],
            ("description", "sofa", "north", "garbage can", "sofa", "east", "garbage can"),
        ),
        # Nearer straight ahead, but not by enough in a direct line.
        ([("bin", 0.3, 3), ("toilet", 3, 4.2)], ("nearer", "garbage can", "toilet")),
        ([("sofa", 3, 3, 20)], ("facing", "sofa")),
        ([("sofa", 3, 5.3, 170)], ("against_wall", "sofa", "south")),
    ],
)
def test_what_is_just_inside_a_margin_is_not_asked(staged, things, question):
    assert staged(*things).answer(*question) is None
