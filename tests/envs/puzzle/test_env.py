import json

import numpy as np
import pytest

from roomspace.core.errors import BadInput
from roomspace.envs.puzzle.layers import LAYERS

RIGHT, UP, LEFT, DOWN = range(4)
RECORD = {
    "id": "small",
    "difficulty_level": 2,
    "polyshapes": {"9": [[1, 1], [0, 1]]},
    "puzzle_array": [
        ["S", "+", "+", "G", "+"],
        ["+", "P-R-9", "+", "N", "+"],
        [".", "+", "+", "+", "+"],
        ["G", "B-K", "+", "N", "+"],
        ["+", "+", "+", "+", "E"],
    ],
    "solution_moves": [],
}
SOLUTION = [DOWN] * 2 + [RIGHT] * 2 + [DOWN] * 2 + [RIGHT] * 2


@pytest.fixture
def small(make, tmp_path):
    (path := tmp_path / "small.jsonl").write_text(json.dumps(RECORD))

    def start(**settings):
        env = make("Puzzle", source=path, **settings)
        return env, *env.reset(options={"index": 0})

    return start


def test_only_a_solution_is_rewarded(small):
    env, _, info = small()
    assert (info["id"], info["level"], list(info["action_mask"])) == ("small", 2, [1, 0, 0, 1])
    steps = [env.step(action) for action in SOLUTION]
    assert [step[1:3] for step in steps] == [(0, False)] * 7 + [(1, True)]
    assert steps[-1][4]["success"]
    assert env.step(LEFT)[1:3] == (0, True)

    env.reset()
    *_, (_, reward, terminated, _, info) = map(env.step, [RIGHT] * 2 + [DOWN] * 4 + [RIGHT] * 2)
    assert (reward, terminated, info["success"], info["completed"]) == (0, True, False, True)
    assert info["violations"][0] == "dot at (0,2): the path misses it"


def test_a_dead_end_is_final_only_without_backtracking(small):
    into_the_gap = [DOWN] * 2 + [RIGHT] * 2 + [UP] * 2 + [LEFT]
    *_, (_, _, terminated, _, info) = map(small()[0].step, into_the_gap)
    assert (terminated, info["completed"]) == (True, False)

    env = small(backtracking=True)[0]
    *_, (_, _, terminated, _, info) = map(env.step, into_the_gap)
    assert (terminated, list(info["action_mask"])) == (False, [1, 0, 0, 0])
    *_, (_, reward, _, _, info) = map(env.step, [RIGHT, DOWN, DOWN, *SOLUTION[4:]])
    assert (reward, info["steps"], info["path_length"]) == (1, 14, 8)


def test_shaping_pays_for_progress_and_takes_it_back(small):
    env = small(backtracking=True, reward="shaped")[0]
    rewards = [env.step(action)[1] for action in (DOWN, DOWN, UP, UP, *SOLUTION)]
    assert rewards[:4] == pytest.approx([0.01, 0.06, -0.06, -0.01])
    assert sum(rewards) == pytest.approx(1 + 8 * 0.01 + 2 * 0.05)


def test_layers_hold_the_board_and_the_path(small):
    layers = small()[0].step(RIGHT)[0]
    marked = {
        name: [(x, y) for y, x in np.argwhere(layer).tolist()]
        for name, layer in zip(LAYERS, layers, strict=True)
        if layer.any()
    }
    assert len(marked.pop("open")) == 19
    assert marked == {
        "visited": [(0, 0), (1, 0)],
        "head": [(1, 0)],
        "start": [(0, 0)],
        "end": [(4, 4)],
        "gap": [(3, 0), (0, 3)],
        "dot": [(0, 2)],
        **{name: [(1, 1)] for name in ("polyshape", "red", "shape00", "shape10", "shape11")},
        **{name: [(1, 3)] for name in ("triangle", "black", "count2")},
    }


def test_text_and_picture_show_the_move(small):
    text = small(observation="text")[0].step(RIGHT)[0]
    assert ["y=0", "V", "L", "+", "G", "+"] in [line.split() for line in text.splitlines()]
    assert text.endswith("You are at (1,0). Your path so far: (0,0), (1,0).")
    env, before, _ = small(observation="picture")
    rows, columns = np.nonzero((env.step(RIGHT)[0] != before).any(axis=-1))
    assert np.ptp(columns) > np.ptp(rows)
    assert rows.max() < 60


def test_choosing_among_stored_puzzles(small):
    with pytest.raises(BadInput, match="no puzzle has"):
        small(level=3)
    with pytest.raises(BadInput, match="no puzzle has"):
        small(rules="gap,dot")
    with pytest.raises(BadInput, match="from 0 to 0, not 1"):
        small(level="1-2")[0].reset(options={"index": 1})


def test_published_solutions_win_when_played(make, shared_data):
    path = shared_data / "sparc/puzzles.jsonl"
    env = make("Puzzle", source=path)
    for index, line in enumerate(path.read_text().splitlines()):
        env.reset(options={"index": index})
        moves = json.loads(line)["solution_moves"][-1]
        assert [env.step("RULD".index(move))[1] for move in moves][-1] == 1
