from roomspace.core.seeding import Seed
from roomspace.pipeline.scene_checks import picture_faults
from roomspace.render.renderers import render
from roomspace.render.settings import RenderSettings
from roomspace.scenes.sampling.sampler import sample_room


def test_a_thin_thing_at_a_slight_angle_is_no_fault():
    seed = Seed(index=6695)  # It has such a knife, in line with the camera.
    scene = sample_room(seed.index, seed.generator("sample"))
    pictures = render(scene, seed.generator("render"), RenderSettings())
    assert list(picture_faults(scene, pictures)) == []
