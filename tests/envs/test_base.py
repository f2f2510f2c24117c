import runpy
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from roomspace.core.errors import BadInput

both = pytest.mark.parametrize("name", ["Puzzle", "Room"])


@both
@pytest.mark.parametrize("observation", ["array", "text", "picture"])
@pytest.mark.filterwarnings("error::UserWarning")
def test_gymnasium_accepts_it(make, name, observation):
    check_env(make(name, observation=observation, picture_size=48).unwrapped)


@both
def test_a_seed_repeats_and_another_differs(make, name):
    first, second = make(name), make(name)
    assert data_equivalence(first.reset(seed=1), second.reset(seed=1), exact=True)
    assert data_equivalence(first.reset(), second.reset(), exact=True)
    assert not data_equivalence(first.reset(seed=1)[0], second.reset(seed=2)[0])


@both
@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.parametrize("observation", ["array", "text"])
def test_a_vector_plays_as_single_environments_do(make, name, mode, observation):
    vector = gymnasium.make_vec(f"roomspace/{name}-v0", 2, mode, observation=observation)
    single = make(name, observation=observation)
    try:
        vector.reset(seed=5)
        single.reset(seed=6)
        action = single.unwrapped.game.plan()[0]
        seen, *_, info = vector.step([3, action])
        second = {key: seen[key][1] for key in seen} if isinstance(seen, dict) else seen[1]
        assert data_equivalence(second, single.step(action)[0])
        assert info["action_mask"].shape == (2, 4)
        for _ in range(10):
            assert vector.step(vector.action_space.sample())[0] in vector.observation_space
    finally:
        vector.close()


@both
def test_an_illegal_action_costs_a_step_and_changes_nothing(make, name):
    env = make(name, reward="shaped", max_steps=60)
    seen, info = env.reset(seed=0)
    while info["action_mask"].all():
        seen, *_, info = env.step(0)
    taken, illegal = env.unwrapped.game.steps, int(info["action_mask"].argmin())
    for step in range(taken + 1, 61):
        again, reward, terminated, truncated, info = env.step([illegal, 9, -1][step % 3])
        assert data_equivalence(again, seen, exact=True)
        assert (reward, terminated, truncated, info["legal"]) == (0, False, step == 60, False)
    assert (info["steps"], info["illegal_steps"], info["success"]) == (60, 60 - taken, False)


@pytest.mark.parametrize(
    ("settings", "options", "cause"),
    [
        ({"observation": "image"}, {}, "should be 'array', 'text' or 'picture'"),
        ({"levels": 1}, {}, "did you mean 'level'"),
        ({"source": "nowhere"}, {}, "nowhere"),
        ({}, {"index": 0}, "needs a source"),
        ({}, {"indx": 0}, "did you mean 'index'"),
    ],
)
def test_bad_settings(make, settings, options, cause):
    with pytest.raises(BadInput, match=cause):
        make("Puzzle", **settings).reset(options=options)


def test_only_the_environments_need_the_extra():
    script = (
        "import sys; sys.modules['gymnasium'] = None\n"
        "import roomspace.tasks.suites.puzzles.suite\n"
        "import roomspace.evaluation.extensions.registry\n"
        "print('so far so good'); import roomspace.envs"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stdout == "so far so good\n"
    assert "'gym' extra" in result.stderr


def test_the_example_runs(capsys):
    runpy.run_path(Path(__file__).parents[2] / "examples/agent_loop.py")
    assert capsys.readouterr().out.count("of 20 episodes succeeded") == 2
