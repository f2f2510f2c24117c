import pytest

from roomspace.core.errors import BadInput
from roomspace.scenes.layout import room_at


def finishes(env, index):
    _, info = env.reset(seed=0, options={"index": index})
    *_, (_, reward, terminated, _, last) = map(env.step, env.unwrapped.game.plan())
    return (reward, terminated, last["path_length"]) == (1, True, info["shortest_path"])


def test_stored_rooms(make, small_dataset):
    env = make("Room", source=small_dataset, task="place")
    assert all(finishes(env, index) for index in range(6))
    assert env.reset(options={"index": 2})[1]["scene_id"] == 2
    with pytest.raises(BadInput, match="holds no puzzles"):
        make("Puzzle", source=small_dataset)


def test_the_rooms_of_a_real_house(make, roomspace, shared_data, tmp_path):
    house = shared_data / "houses/six_room.json"
    flags = "--renderer", "none", "--kinds", "layout", "--out", tmp_path / "house"
    assert roomspace("build", "--source", house, *flags).returncode == 0
    env = make("Room", source=tmp_path / "house")
    played = set()
    for seed in range(12):
        played.add(env.reset(seed=seed)[1]["scene_id"])
        assert [env.step(action)[1] for action in env.unwrapped.game.plan()][-1] == 1
    assert len(played) > 2


@pytest.mark.parametrize("kind", ["object", "place"])
def test_in_a_house_the_goal_is_in_another_room(make, kind):
    env = make("Room", rooms="3-5", task=kind, max_steps=400)
    for seed in range(4):
        _, info = env.reset(seed=seed)
        task = env.unwrapped.game.task
        scene, target = task.floor.scene, task.target
        assert 3 <= len(scene.rooms) <= 5
        assert target.id not in scene.rooms[room_at(scene, task.floor.origin)].objects
        named = [room for room in scene.rooms if room.room_type.replace("_", " ") in task.text]
        things = (scene.objects[n - 1] for room in named or scene.rooms for n in room.objects)
        rivals = [thing.id for thing in things if thing.category == target.category]
        assert rivals == [target.id]
        *_, (_, reward, _, _, last) = map(env.step, task.plan())
        assert (reward, last["path_length"]) == (1, info["shortest_path"])
