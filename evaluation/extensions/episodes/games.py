"""The game that a row stands for, and the figures of a game that has been played."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.output.dataset import Dataset
from roomspace.tasks.suites.puzzles.prompt import puzzle_in

if TYPE_CHECKING:
    from roomspace.envs.game import Game

STEPS, BACKTRACKING = "steps", "backtracking"
COMPLETION, RATIO, SPL, ILLEGAL = "completion rate", "backtracking ratio", "SPL", "illegal steps"


def game_for(row: Row, play: str | None) -> "Game":
    from roomspace.envs.puzzle.game import PuzzleGame
    from roomspace.envs.room.game import RoomGame

    if "goal" in row:
        return RoomGame(row["goal"])
    return PuzzleGame(puzzle_in(row["prompt"]), backtracking=play == BACKTRACKING)


def measures_of(game: "Game") -> dict[str, float]:
    outcome = game.outcome()
    measures = {
        COMPLETION: float(game.completed),
        ILLEGAL: game.illegal_steps / max(game.steps, 1),
    }
    if "spl" in outcome:
        measures[SPL] = outcome["spl"]
    elif outcome["path_length"]:
        measures[RATIO] = game.steps / outcome["path_length"]
    return measures


def room_rows(dataset: Dataset, split: str) -> Iterator[Row]:
    """A task of each kind for each room that has one. They depend on the dataset alone."""
    from roomspace.envs.room.stored import stored_rooms
    from roomspace.envs.room.tasks import ACTIONS, KINDS, draw_task

    for scene in stored_rooms(dataset, split):
        seed = Seed(dataset.manifest.config.get("seed", 0), split, scene.scene_id)
        for kind in KINDS:
            if task := draw_task(scene, seed.generator("walk", kind), [kind]):
                yield {
                    "id": seed.row_id("walk", kind),
                    "kind": kind,
                    "question_type": "walk",
                    "prompt": task.text,
                    "choices": [],
                    "answer": [" ".join(ACTIONS[action] for action in task.plan())],
                    "scene_id": scene.scene_id,
                    "room_type": scene.room_type,
                    "goal": task,
                }
