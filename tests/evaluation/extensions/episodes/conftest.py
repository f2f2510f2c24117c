import re

import pytest

from roomspace.envs.puzzle.game import PuzzleGame, actions_along
from roomspace.tasks.suites.puzzles.marking import read_path
from roomspace.tasks.suites.puzzles.prompt import puzzle_in


@pytest.fixture(scope="session")
def right_actions():
    def actions(row):
        if row["question_type"] == "walk":
            return row["answer"][0].split()
        path = read_path(row["answer"][0], puzzle_in(row["prompt"]))
        return [PuzzleGame.actions[action] for action in actions_along(path)]

    return actions


@pytest.fixture(scope="session")
def step_of():
    """The number of the step that a turn's text asks for, from 0."""
    return lambda text: int(re.search(r"^Step (\d+) of", text, re.MULTILINE)[1]) - 1
