import pytest

from roomspace.scenes.scene import SceneObject
from roomspace.tasks.pictures.recognition import can_be_told_from

FRONT, SIDE, BACK = (4, 0), (0, 4), (-4, 0)


@pytest.mark.parametrize(
    ("category", "sides"),
    [
        ("Sofa", {FRONT, BACK}),
        ("Fridge", {FRONT, SIDE}),
        ("WashingMachine", {FRONT}),
        ("ArmChair", {FRONT, SIDE, BACK}),
    ],
)
def test_each_type_is_told_from_its_own_sides(category, sides):
    facing_east = SceneObject(1, "it", category, "", "floor", None, 0, 0.5, 0, 1, 1, 1, 90)
    assert {side for side in (FRONT, SIDE, BACK) if can_be_told_from(facing_east, side)} == sides
