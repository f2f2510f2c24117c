import json

import numpy as np
import pytest

from roomspace.core.seeding import generator
from roomspace.render.geometry.models import model_of
from roomspace.render.geometry.models.library import MODELS
from roomspace.scenes.catalogue import assets, assets_of
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.surfaces import counter_runs, surfaces

CARRIERS = [category for category in MODELS if surfaces(assets_of(category)[0])]


def size_of(thing):
    return thing.size_x, thing.size_y, thing.size_z


def mesh_of(thing):
    return model_of(thing.category, thing.asset_id, size_of(thing))


def heights_over(asset, x, z):
    """Where an upright line meets triangles that face up, from the bottom of the box."""
    corners = mesh_of(asset).corners.astype(float)
    flat = corners[:, :, ::2] - (x + 1e-5, z + 2e-5)
    a, b = np.roll(flat, -1, axis=1), np.roll(flat, -2, axis=1)
    weights = a[..., 1] * b[..., 0] - a[..., 0] * b[..., 1]
    hit = (weights > 0).all(axis=1)
    heights = (weights * corners[:, :, 1])[hit].sum(axis=1) / weights[hit].sum(axis=1)
    return heights + asset.size_y / 2


def assert_fills(mesh, size):
    assert mesh.corners.max(axis=(0, 1)) == pytest.approx(np.array(size) / 2, rel=1e-6, abs=1e-6)
    assert mesh.corners.min(axis=(0, 1)) == pytest.approx(np.array(size) / -2, rel=1e-6, abs=1e-6)
    assert np.allclose(np.linalg.norm(mesh.normals, axis=2), 1, atol=1e-5)


def test_every_type_in_the_catalogue_has_a_model_but_the_openings():
    categories = {asset.category for asset in assets().values()}
    assert categories ^ set(MODELS) == {"Doorframe", "Doorway", "Window"}


def test_every_type_in_the_sample_houses_has_a_model(shared_data):
    houses = [json.loads(path.read_text()) for path in (shared_data / "houses").glob("*.json")]
    things = [thing for house in houses for thing in house["objects"]]
    things += [child for thing in things for child in thing.get("children") or []]
    assert len(things) > 300
    assert {assets()[thing["assetId"]].category for thing in things} <= set(MODELS)


@pytest.mark.parametrize("category", MODELS)
def test_every_asset_fills_its_box_with_triangles_that_face_out(category):
    for asset in assets_of(category):
        mesh = mesh_of(asset)
        assert_fills(mesh, size_of(asset))
        a, b, c = mesh.corners.astype(float).transpose(1, 0, 2)
        assert (np.cross(b - a, c - a) * mesh.normals.sum(axis=1)).sum(axis=1).min() > -1e-9
        assert 0 <= mesh.colours.min() <= mesh.colours.max() <= 1


@pytest.mark.parametrize("size", [(0.01, 0.01, 0.01), (3, 0.02, 0.5), (0.1, 4, 2), (1, 0, 1)])
def test_a_tilted_or_odd_box_is_filled_too(size):
    for category in [*MODELS, "Harpsichord"]:
        assert_fills(model_of(category, "odd", size), size)


@pytest.mark.parametrize("category", CARRIERS)
def test_things_neither_float_nor_sink_where_the_sampler_puts_them(category):
    slack = 0.025 if category in ("ArmChair", "Bed", "Ottoman", "Sofa") else 0.006
    for asset in assets_of(category):
        for top in surfaces(asset):
            for across, along in [(0.2, 0.2), (0.2, 0.8), (0.45, 0.45), (0.8, 0.2), (0.8, 0.8)]:
                x = top.min_x + across * (top.max_x - top.min_x)
                z = top.min_z + along * (top.max_z - top.min_z)
                heights = heights_over(asset, x, z)
                highest = heights[heights < top.height + top.headroom].max(initial=0)
                assert highest == pytest.approx(top.height, abs=slack), asset


def test_counters_leave_the_floor_between_their_arms_clear():
    bent = [asset for asset in assets_of("CounterTop") if len(counter_runs(asset)) > 1]
    assert len(bent) == 24
    for asset in bent:
        back, arm, *_ = counter_runs(asset)
        assert not len(heights_over(asset, arm.min_x - 0.02, back.max_z + 0.02)), asset


@pytest.mark.parametrize("category", ["ArmChair", "Bed", "Chair", "Sofa", "Toilet"])
def test_the_tall_part_is_at_the_back(category):
    for asset in assets_of(category):
        _, y, z = mesh_of(asset).corners.reshape(-1, 3).T
        four_poster = asset.size_y > 1.45
        assert four_poster or z[y > 0.4 * asset.size_y].max() < 0, asset


def test_an_asset_always_looks_the_same():
    sofa = assets_of("Sofa")[0]
    first = mesh_of(sofa)
    model_of.cache_clear()
    again = mesh_of(sofa)
    assert again is not first
    assert np.array_equal(again.corners, first.corners)
    assert np.array_equal(again.colours, first.colours)


@pytest.mark.parametrize("category", ["Bed", "Chair", "DiningTable", "Dresser", "Sofa"])
def test_the_asset_id_chooses_among_shapes_and_colours(category):
    size = size_of(assets_of(category)[0])
    meshes = [model_of(category, asset.asset_id, size) for asset in assets_of(category)]
    assert len({mesh.corners.tobytes() for mesh in meshes}) >= 3
    assert len({mesh.colours.tobytes() for mesh in meshes}) >= 10


def test_a_typical_room_has_under_ten_thousand_triangles():
    rooms = [sample_room(index, generator(index)) for index in range(40)]
    counts = [sum(len(mesh_of(thing).corners) for thing in room.objects) for room in rooms]
    assert np.mean(counts) < 10_000
