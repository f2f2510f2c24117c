import io
import math
from itertools import pairwise

import numpy as np
import pytest
import shapely
from PIL import Image

from roomspace.core.seeding import generator
from roomspace.scenes.footprints import covered_floor
from roomspace.scenes.layout import room_at
from roomspace.scenes.sampling.sampler import sample_house
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.scenes.sources import read_scenes
from roomspace.scenes.walking.floor import FreeFloor, between_walls, solids
from roomspace.tasks.pictures.tour.walk.planning import plan_walk


def assert_is_a_walk(scene, poses):
    barriers = shapely.union_all(
        [between_walls(scene).boundary, *map(covered_floor, solids(scene))]
    )
    assert barriers.distance(shapely.LineString([pose[:2] for pose in poses])) > 0.2
    for a, b in pairwise(poses):
        assert a != b and math.dist(a[:2], b[:2]) <= 1.5
        assert abs((b.yaw - a.yaw + 180) % 360 - 180) <= 60 + 1e-9


@pytest.mark.parametrize(("rooms", "frames"), [(1, 8), (3, 22), (6, 48), (9, 64), (12, 256)])
def test_a_walk_has_its_frames_enters_every_room_and_touches_nothing(rooms, frames):
    for index in range(3):
        rng = generator("walk", rooms, index)
        house = sample_house(index, rng, rooms)
        poses = plan_walk(FreeFloor(house), rng, frames)
        assert len(poses) == frames
        assert {room_at(house, pose[:2]) for pose in poses} == set(range(rooms))
        assert_is_a_walk(house, poses)


def test_too_few_frames_give_the_start_of_a_walk():
    house = sample_house(0, generator(0), 9)
    for frames in 2, 10:
        poses = plan_walk(FreeFloor(house), generator(0), frames)
        assert len(poses) == frames
        assert_is_a_walk(house, poses)


def test_real_houses_can_be_walked(shared_data):
    for house in read_scenes(str(shared_data / "houses"), whole_houses=True):
        poses = plan_walk(FreeFloor(house), generator(0), 1 + 7 * len(house.rooms))
        assert {room_at(house, pose[:2]) for pose in poses} == set(range(len(house.rooms)))
        assert_is_a_walk(house, poses)


def test_a_full_room_has_no_walk():
    box = SceneObject(1, "box", "Box", "Box_1", "floor", None, 1, 0.5, 1, 1.9, 1, 1.9, 0)
    room = Scene(0, "bedroom", 2, 2, 2.5, ((0, 0), (0, 2), (2, 2), (2, 0)), (box,), ())
    assert plan_walk(FreeFloor(room), generator(0), 8) == []


def shared_share(earlier, later):
    """Of the later frame's pixels, those whose surfaces the earlier one shows, by depth maps."""
    first, second = (
        np.array(Image.open(io.BytesIO(frame["depth"]["bytes"]))) / 1000
        for frame in (earlier, later)
    )
    rows, columns = np.mgrid[4 : len(second) : 8, 4 : second.shape[1] : 8].reshape(2, -1)
    scaled = np.stack([columns + 0.5, rows + 0.5, np.ones(len(rows))]) * second[rows, columns]
    back, forth = (np.reshape(frame["camera"], (3, 4)) for frame in (later, earlier))
    points = np.linalg.solve(back[:, :3], scaled - back[:, 3:])
    across, down, depth = forth[:, :3] @ points + forth[:, 3:]
    column, row = across / depth, down / depth
    inside = (depth > 0) & (column >= 0) & (column < 512) & (row >= 0) & (row < 384)
    found = first[row[inside].astype(int), column[inside].astype(int)]
    return (abs(found - depth[inside]) < 0.05 * found).sum() / len(rows)


def test_neighbouring_frames_overlap(tables):
    frames = {frame["frame_id"]: frame for frame in tables["frames"]}
    for row in tables["tour"]:
        if row["kind"] == "homing":
            shares = [shared_share(frames[a], frames[b]) for a, b in pairwise(row["frame_ids"])]
            assert min(shares) > 0.05 and np.median(shares) > 0.3
