"""The text tasks as a reasoning-gym dataset. Importing this needs reasoning-gym."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from reasoning_gym.dataset import ProceduralDataset

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.core.seeding import generator, one_of
from roomspace.evaluation.trainers.layouts import model_reply
from roomspace.output.schemas.columns import picture_column_names
from roomspace.pipeline.stream import Stream
from roomspace.pipeline.stream_options import stream
from roomspace.tasks.answers.markers import has_marker
from roomspace.tasks.answers.writing import LABEL
from roomspace.tasks.rewards import answer_key, reward

NAME = "roomspace"
_TRIES = 100
_FIRST_SUITE_ITEMS = 64


@dataclass
class GymConfig:
    seed: int | None = None
    size: int = 500
    options: dict[str, Any] = field(default_factory=dict)
    """Those of `stream`. The split is `train`, and the task `text`, unless they say otherwise."""

    def validate(self) -> None:
        if self.size < 1:
            raise BadInput("size must be 1 or more")


class GymDataset(ProceduralDataset):  # type: ignore[misc]
    category = "spatial"

    def __init__(self, config: GymConfig) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        options = {"tasks": "text", "split": "train", "seed": self.seed} | config.options
        options["per_room"] = 1
        self._stream: Stream = stream(**options)
        if picture_column_names(self._stream.schema):
            raise BadInput("reasoning-gym has no place for pictures, so name only text tasks")
        self._has_suites = any(recipe.suites for recipe in self._stream.recipes.values())
        self._entries: list[Row] = []
        self._has_all = False

    def __getitem__(self, index: int) -> Row:
        if index < 0:
            raise IndexError(index)
        entry = self._in_sequence(index) if self._has_suites else self._of_room(index)
        metadata = entry["metadata"] | {"source_dataset": NAME, "source_index": index}
        return entry | {"metadata": metadata}

    def score_answer(self, answer: str | None, entry: Row) -> float:
        """It may be handed the whole reply, or only what stood in the answer tags."""
        if not isinstance(answer, str):
            return 0.0
        is_whole = has_marker(answer) or "\n\n" in answer
        return reward(entry["metadata"]["answer_key"], answer if is_whole else LABEL + answer)

    def _of_room(self, index: int) -> Row:
        """One question of room `index`, or where that has none, of a room past the last."""
        for room in range(index, index + _TRIES * self.size, self.size):
            if rows := list(self._stream.rows_of([room])):
                return _entry(one_of(rows, generator(self.seed, room, NAME)))
        raise BadInput(f"these options give no question for item {index}")

    def _in_sequence(self, index: int) -> Row:
        """A suite cannot skip ahead, so its items are kept. A finite one begins again."""
        if index >= len(self._entries) and not self._has_all:
            wanted = max(_FIRST_SUITE_ITEMS, min(2 * index, self.size), index + 1)
            self._entries = list(map(_entry, islice(self._stream, wanted)))
            self._has_all = len(self._entries) < wanted
        return self._entries[index % len(self._entries)]


def _entry(row: Row) -> Row:
    about = {name: row[name] for name in ("id", "task", "kind")}
    return {
        "question": row["prompt"],
        "answer": model_reply(row).rpartition(LABEL.strip())[2].strip(),
        "metadata": about | {"answer_key": answer_key(row)},
    }
