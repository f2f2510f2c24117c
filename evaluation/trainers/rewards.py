"""`reward`, with the signature that each trainer calls. The answer key comes from an export."""

from collections.abc import Mapping, Sequence
from typing import Any

from roomspace.tasks.rewards import reward


def trl_reward(
    completions: Sequence[str | Sequence[Mapping[str, Any]]],
    answer_key: Sequence[str],
    **kwargs: Any,
) -> list[float]:
    """For `GRPOTrainer(reward_funcs=…)`."""
    pairs = zip(answer_key, completions, strict=True)
    return [reward(key, _text_of(completion)) for key, completion in pairs]


def verl_reward(
    data_source: str, solution_str: str, ground_truth: str, extra_info: object = None, **kwargs: Any
) -> float:
    return reward(ground_truth, solution_str)


def easyr1_reward(reward_inputs: Sequence[Mapping[str, Any]]) -> list[dict[str, float]]:
    credits = (reward(given["ground_truth"], given["response"]) for given in reward_inputs)
    return [{"overall": credit, "accuracy": credit} for credit in credits]


def _text_of(completion: str | Sequence[Mapping[str, Any]]) -> str:
    """For a chat prompt, a completion is a list of messages, whose content may be in blocks."""
    if isinstance(completion, str):
        return completion
    content = (completion[-1].get("content") if completion else "") or ""
    return content if isinstance(content, str) else "".join(b.get("text") or "" for b in content)
