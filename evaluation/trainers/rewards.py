"""`reward`, with the signature that each trainer calls. The answer key comes from an export."""

from collections.abc import Mapping, Sequence
from typing import Any

from roomspace.tasks.rewards import Reply, reward


def trl_reward(
    completions: Sequence[Reply],
    answer_key: Sequence[str] | None = None,
    *,
    partial: bool = False,
    **columns: Any,
) -> list[float]:
    """For `GRPOTrainer(reward_funcs=…)`. Without answer keys, it reads a stored table's columns."""
    items = answer_key or _rows(columns, len(completions))
    pairs = zip(items, completions, strict=True)
    return [reward(item, completion, partial=partial) for item, completion in pairs]


def verl_reward(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: object = None,
    *,
    partial: bool = False,
    **kwargs: Any,
) -> float:
    return reward(ground_truth, solution_str, partial=partial)


def easyr1_reward(
    reward_inputs: Sequence[Mapping[str, Any]], *, partial: bool = False
) -> list[dict[str, float]]:
    credits = (reward(r["ground_truth"], r["response"], partial=partial) for r in reward_inputs)
    return [{"overall": credit, "accuracy": credit} for credit in credits]


def _rows(given: Mapping[str, Any], count: int) -> Sequence[Mapping[str, Any] | str]:
    """TRL passes each column as a list, among other arguments, and `prompt` as `prompts`."""
    columns = {name: v for name, v in given.items() if isinstance(v, list) and len(v) == count}
    if "prompts" in columns:
        columns["prompt"] = columns["prompts"]
    return [{name: cells[index] for name, cells in columns.items()} for index in range(count)]
