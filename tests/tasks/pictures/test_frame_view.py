import numpy as np
import pytest
from pydantic import ValidationError

from roomspace.core.seeding import generator
from roomspace.render.cameras.camera import Camera
from roomspace.render.renderers import stage
from roomspace.render.settings import RenderSettings
from roomspace.tasks.pictures.camera_words import camera_description
from roomspace.tasks.pictures.evidence import linked_evidence, shortest_chain
from roomspace.tasks.pictures.frame_view import FrameView, nameable
from roomspace.tasks.pictures.overlays import overlaid
from roomspace.tasks.pictures.tour.options import TourOptions


def seen(staged, *things, yaw=0):
    scene, camera = staged(*things).scene, Camera((3, 1.4, 0.4), yaw, 15, 512, 384, 70)
    return FrameView(scene, camera, stage(scene, generator(), RenderSettings()).draw_mask(camera))


def test_a_thing_in_plain_view_is_recognised(staged):
    assert seen(staged, ("sofa", 3, 4), ("chair", 1.8, 3)).recognised == {1, 2}


def test_a_sliver_at_the_edge_is_not_shown_however_many_its_pixels(staged):
    view = seen(staged, ("sofa", 3, 3), yaw=48)
    assert view.patches[1].pixels > 2000
    assert not view.shown


def test_a_thing_mostly_behind_another_is_not_shown(staged):
    view = seen(staged, ("fridge", 3, 3), ("armchair", 3.65, 4.2))
    assert view.patches[2].pixels > 500
    assert view.shown == {1}


def test_the_back_of_a_fridge_is_shown_but_not_recognised(staged):
    view = seen(staged, ("fridge", 3, 4, 0))
    assert (view.shown, view.recognised) == ({1}, set())


def test_a_noun_must_fit_one_thing(staged):
    things = staged(("chair", 1, 1), ("armchair", 2, 2), ("bin", 3, 3), ("bin", 4, 4)).scene.objects
    assert [thing.name for thing in nameable(things)] == ["armchair"]


def test_evidence_is_linked_and_cannot_be_spared():
    links = [{1}, {0, 2, 3}, {1, 3}, {1, 2}, set()]
    assert linked_evidence(range(5), [{0}, {3}], links) == [0, 1, 3]
    assert linked_evidence(range(5), [{0, 4}, {3, 4}], links) == [4]
    assert linked_evidence(range(5), [{0}, {4}], links) is None
    assert shortest_chain([0], [3], links) == [0, 1, 3]
    assert shortest_chain([0], [3], links, without=[1]) is None


def test_an_outline_leaves_its_object_as_it_is():
    mask = np.zeros((384, 512), np.uint8)
    mask[100:150, 200:260] = 7
    changed = overlaid(np.zeros((384, 512, 3), np.uint8), mask, {"A": 7}, {"X": (0, 0)}).any(-1)
    assert changed[98:152, 198:262].sum() == 54 * 64 - 50 * 60
    assert not changed[mask == 7].any()
    assert changed[0, 0]


def test_a_camera_in_words():
    assert camera_description(Camera((0, 1.5, 0), 30, -4, 8, 8, 65)) == (
        "is 1.50 m above the floor, is tilted 4° up, "
        "and has a field of view of 65° from left to right"
    )


def test_rooms_take_levels_in_turn():
    options = TourOptions(level="5,2", frame_size="640 X 480")
    assert [options.level_of(room) for room in range(3)] == [2, 5, 2]
    assert options.columns_and_rows == (640, 480)


@pytest.mark.parametrize(
    "bad", [{"level": "0-3"}, {"frames": 1}, {"frame_size": "512"}, {"frame_size": "9000x9000"}]
)
def test_bad_options_are_refused(bad):
    with pytest.raises(ValidationError):
        TourOptions(**bad)
