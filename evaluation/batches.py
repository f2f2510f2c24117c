"""Requests for OpenAI's and Anthropic's batch services, in files that each will take."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.evaluation.batch_ids import batch_id
from roomspace.evaluation.evaluation_set import evaluation_sets
from roomspace.evaluation.images import data_url
from roomspace.evaluation.methods.method import Item
from roomspace.evaluation.reply import given
from roomspace.evaluation.settings import EVERY_TABLE, RowSelection, Settings, picked
from roomspace.output.dataset import Dataset
from roomspace.output.export import Target

_MB = 10**6
_ANTHROPIC_MAX_TOKENS = 16_000  # It must be given, and thinking counts towards it.
_ANTHROPIC_MIN_BUDGET = 1024


@dataclass(frozen=True)
class Service:
    provider: str
    max_requests: int
    max_bytes: int
    parameters: Callable[[Settings], Row]
    """Those that every request shares."""
    picture: Callable[[bytes], Row]
    request: Callable[[Row], Row]
    """A line without its id, from a request's body."""


def _openai_parameters(settings: Settings) -> Row:
    if settings.thinking_budget is not None:
        raise BadInput("OpenAI takes --reasoning-effort, and no --thinking-budget")
    tokens, effort = settings.max_tokens, settings.reasoning_effort
    return given({"max_completion_tokens": tokens, "reasoning_effort": effort})


def _anthropic_parameters(settings: Settings) -> Row:
    budget, effort = settings.thinking_budget, settings.reasoning_effort
    limit = settings.max_tokens or _ANTHROPIC_MAX_TOKENS + (budget or 0)
    if effort in ("none", "minimal"):
        raise BadInput("Anthropic's lowest --reasoning-effort is low")
    if budget is not None and not _ANTHROPIC_MIN_BUDGET <= budget < limit:
        raise BadInput(
            f"Anthropic takes a --thinking-budget from {_ANTHROPIC_MIN_BUDGET}, under --max-tokens"
        )
    parameters: Row = {"max_tokens": limit}
    if effort:
        parameters |= {"thinking": {"type": "adaptive"}, "output_config": {"effort": effort}}
    if budget:
        parameters["thinking"] = {"type": "enabled", "budget_tokens": budget}
    return parameters


def _anthropic_picture(image: bytes) -> Row:
    media_type, _, data = data_url(image).removeprefix("data:").partition(";base64,")
    return {"type": "image", "source": {"type": "base64", "media_type": media_type, "data": data}}


SERVICES = {
    "openai-batch": Service(
        "openai",
        max_requests=50_000,
        max_bytes=200 * _MB,
        parameters=_openai_parameters,
        picture=lambda image: {"type": "image_url", "image_url": {"url": data_url(image)}},
        request=lambda body: {"method": "POST", "url": "/v1/chat/completions", "body": body},
    ),
    "anthropic-batch": Service(
        "anthropic",
        max_requests=100_000,
        max_bytes=255 * _MB,  # Its 256 MB are of the one JSON object that the lines are sent in.
        parameters=_anthropic_parameters,
        picture=_anthropic_picture,
        request=lambda body: {"params": body},
    ),
}


def export_batches(dataset: Dataset, file_format: str, flags: Row, out: Target) -> None:
    """`flags` are those of `roomspace export`. Every table is asked unless they name some."""
    if not flags.get("model"):
        raise BadInput(f"each request of {file_format} names its model, so give --model")
    selection = picked(RowSelection, flags | {"table": flags["table"] or EVERY_TABLE})
    settings = picked(Settings, flags)
    items = (item for one in evaluation_sets(dataset, selection, settings) for item in one.items())
    _write(items, SERVICES[file_format], flags["model"], settings, out)


def _write(
    items: Iterable[Item], service: Service, model: str, settings: Settings, out: Target
) -> None:
    shared = {"model": model.removeprefix(f"{service.provider}/")} | service.parameters(settings)
    number = requests = size = 0
    for item in items:
        content = [*map(service.picture, item.images), {"type": "text", "text": item.prompt}]
        body = shared | {"messages": [{"role": "user", "content": content}]}
        line = {"custom_id": batch_id(item.row)} | service.request(body)
        length = len(json.dumps(line)) + 1
        if requests == service.max_requests or (requests and size + length > service.max_bytes):
            if out.only_file:
                raise BadInput(f"{out.only_file}: too much for one batch; give a folder as --out")
            number, requests, size = number + 1, 0, 0
        out.line(f"batch-{number:05d}.jsonl", line)
        requests, size = requests + 1, size + length
