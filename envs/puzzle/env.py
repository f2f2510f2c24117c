"""`roomspace/Puzzle-v0`."""

from typing import Any

import numpy as np
from gymnasium import spaces

from roomspace.core.errors import BadInput
from roomspace.core.records import Row, validated
from roomspace.envs.base import EnvSettings, GameEnv
from roomspace.envs.puzzle.game import PuzzleGame
from roomspace.envs.puzzle.layers import LAYERS, board_layers, with_path
from roomspace.envs.puzzle.stored import stored_puzzles
from roomspace.envs.text_space import TextSpace
from roomspace.tasks.suites.puzzles.generator import LARGEST_SIDE, generate
from roomspace.tasks.suites.puzzles.prompt import puzzle_in
from roomspace.tasks.suites.puzzles.suite import PuzzleOptions


class PuzzleEnvSettings(EnvSettings, PuzzleOptions):
    backtracking: bool = False


class PuzzleEnv(GameEnv[PuzzleGame]):
    def __init__(self, **keywords: Any) -> None:
        self.settings = settings = validated(PuzzleEnvSettings, keywords)
        self._rows = _chosen_rows(settings)
        super().__init__(settings, PuzzleGame, len(self._rows))
        cells = max([LARGEST_SIDE, *(max(row["width"], row["height"]) for row in self._rows)])
        self._side = 2 * cells + 1
        self.observation_space = {
            "array": spaces.Box(0, 1, (len(LAYERS), self._side, self._side), np.uint8),
            "text": TextSpace(),
            "picture": settings.picture_space,
        }[settings.observation]

    def _new_game(self, index: int | None) -> tuple[PuzzleGame, Row]:
        rng, settings = self.np_random, self.settings
        if self._rows:
            row = self._rows[rng.integers(len(self._rows)) if index is None else index]
            puzzle, about = puzzle_in(row["prompt"]), {"id": row["id"], "level": row["level"] or 0}
        else:
            level = int(rng.choice(settings.level))
            puzzle, about = generate(level, rng, settings.rules)[0], {"level": level}
        self._board = board_layers(puzzle, self._side)
        return PuzzleGame(puzzle, settings.backtracking), about | {"rules": tuple(puzzle.rules)}

    def _observe(self) -> Any:
        if self.settings.observation == "array":
            return with_path(self._board, self.game.path)
        if self.settings.observation == "text":
            return self.game.describe()
        return np.array(self.game.picture(self.settings.picture_size))


def _chosen_rows(settings: PuzzleEnvSettings) -> list[Row]:
    if settings.source is None:
        return []
    any_level = "level" not in settings.model_fields_set
    rows = [
        row
        for row in stored_puzzles(settings.source, settings.split)
        if (any_level or row["level"] in settings.level)
        and set(row["rules"]) <= set(settings.rules)
    ]
    if not rows:
        raise BadInput(f"{settings.source}: no puzzle has the levels and rules asked for")
    return rows
