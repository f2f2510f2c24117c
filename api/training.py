"""Public adapters for trainers. `docs/training.md` shows each in use."""

from functools import partial
from typing import TYPE_CHECKING, Any

from roomspace.core.errors import BadInput, require
from roomspace.evaluation.trainers.rewards import easyr1_reward, trl_reward, verl_reward

if TYPE_CHECKING:
    from roomspace.pipeline.stream import Stream

__all__ = ["easyr1_reward", "register_reasoning_gym", "trl_dataset", "trl_reward", "verl_reward"]


def trl_dataset(stream: "Stream", *, supervised: bool = False, shards: int = 1) -> Any:
    """A `datasets.IterableDataset` for `GRPOTrainer` or, with `supervised`, for `SFTTrainer`."""
    from roomspace.evaluation.trainers import exports, layouts
    from roomspace.output.schemas.columns import picture_column_names
    from roomspace.pipeline.stream import Stream

    if not isinstance(stream, Stream):
        raise BadInput(
            "trl_dataset takes what `stream` returns; "
            "for a stored dataset, use `roomspace export --format trl`"
        )
    exports.warn_of_test([stream.split])
    layout = layouts.TRL_SUPERVISED if supervised else layouts.TRL_PROMPTS
    pictured = bool(picture_column_names(stream.schema))
    return stream.converted(partial(layout.of, pictured=pictured), layout.schema(pictured), shards)


def register_reasoning_gym() -> None:
    """After this, `reasoning_gym.create_dataset("roomspace", …)` gives the text tasks."""
    factory = require("reasoning_gym.factory", "reasoning-gym")
    from roomspace.evaluation.trainers.gym_dataset import NAME, GymConfig, GymDataset

    if NAME not in factory.DATASETS:
        factory.register_dataset(NAME, GymDataset, GymConfig)
