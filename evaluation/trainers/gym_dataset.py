"""The text tasks as a reasoning-gym dataset. Importing this needs reasoning-gym."""

from dataclasses import dataclass, field, replace
from typing import Any

from reasoning_gym.dataset import ProceduralDataset

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.evaluation.trainers.layouts import model_reply
from roomspace.output.schemas.columns import picture_column_names
from roomspace.pipeline.stream import Stream
from roomspace.pipeline.stream_options import stream
from roomspace.tasks.answers.markers import has_marker
from roomspace.tasks.answers.writing import LABEL
from roomspace.tasks.rewards import answer_key, reward

NAME = "roomspace"
_TRIES = 100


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
    def __init__(self, config: GymConfig) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        options = {"tasks": "text", "split": "train", "seed": self.seed} | config.options
        self._stream: Stream = stream(**options)
        schema = self._stream.schema
        if picture_column_names(schema) and "scene_id" in schema.names:
            raise BadInput("reasoning-gym has no place for pictures, so name only text tasks")

    def __getitem__(self, index: int) -> Row:
        """One question of room `index`, or where that has none, of a room past the last."""
        for room in range(index, index + _TRIES * self.size, self.size):
            share = self._stream.share.model_copy(update={"start": room, "per_room": 1})
            for row in replace(self._stream, share=share, size=room + 1):
                metadata = {"source_dataset": NAME, "source_index": index}
                about = {name: row[name] for name in ("id", "task", "kind")}
                return {
                    "question": row["prompt"],
                    "answer": model_reply(row).rpartition(LABEL.strip())[2].strip(),
                    "metadata": metadata | about | {"answer_key": answer_key(row)},
                }
        raise BadInput(f"these options give no question for item {index}")

    def score_answer(self, answer: str | None, entry: Row) -> float:
        """It may be handed the whole reply, or only what stood in the answer tags."""
        reply = answer or ""
        is_whole = has_marker(reply) or "\n\n" in reply
        return reward(entry["metadata"]["answer_key"], reply if is_whole else LABEL + reply)
