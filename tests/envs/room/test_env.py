import pytest

from roomspace.core.errors import BadInput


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
