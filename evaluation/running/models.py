"""Open a model through Inspect, and make its provider heed the settings."""

import importlib
import os
import re
from collections.abc import Iterable

from inspect_ai.model import GenerateConfig, Model, ModelOutput, ModelUsage, get_model
from rich.text import Text

from roomspace.core.errors import BadInput, quoted
from roomspace.core.formats.json_values import parse_json
from roomspace.core.records import Row
from roomspace.evaluation.settings import DEFAULT_TIMEOUT

MOCK = "mockllm/"
_IN_PROCESS = ("hf/", "nnterp/")
"""These generate with `transformers`, in this process."""
_OWN_SERVER = re.compile(r"openai-api/([^/]+)/")
_MAX_RETRIES = 4  # Inspect would otherwise wait for ever on a server that is down.
_LONGEST_CAUSE = 300


def open_model(
    name: str,
    base_url: str | None = None,
    arguments: Row | None = None,
    temperature: float | None = None,
) -> Model:
    implied: Row = {}
    if name.startswith(MOCK):
        implied = {"custom_outputs": _mock_output}
    elif name.startswith(_IN_PROCESS) and temperature == 0:
        implied = {"do_sample": False}  # Sampling at 0 is an error there.
    elif base_url and (own := _OWN_SERVER.match(name)):
        variable = f"{own[1].upper().replace('-', '_')}_API_KEY"
        implied = {} if os.environ.get(variable) else {"api_key": "none"}  # Inspect insists on one.
    try:
        return get_model(name, base_url=base_url, **implied | (arguments or {}))
    except Exception as error:  # Each provider has errors of its own.
        raise BadInput(f"the model {quoted(name)} cannot be used: {cause_of(error)}") from error


def _mock_output(*_: object) -> ModelOutput:
    """With a `usage`, or Inspect's mock downloads a vocabulary to count its tokens."""
    output = ModelOutput.from_content("mockllm", "This is a mock's reply.")
    return output.model_copy(update={"usage": ModelUsage()})


def seed_sampler(name: str, seed: int) -> None:
    """A model in this process ignores a request's seed, and draws from a global generator."""
    if name.startswith(_IN_PROCESS):
        importlib.import_module("transformers").set_seed(seed % 2**32)


def patience(name: str, timeout: int | None) -> GenerateConfig:
    """How long to wait for a request, and how often to send it again."""
    if timeout is None and not name.startswith(_IN_PROCESS):  # Those cannot be interrupted.
        timeout = DEFAULT_TIMEOUT
    # Inspect's `timeout` ends the retries. A request that hangs may be billed, so it gets one.
    return GenerateConfig(
        max_retries=_MAX_RETRIES, attempt_timeout=timeout, timeout=timeout and 2 * timeout
    )


def model_arguments(pairs: Iterable[str]) -> Row:
    """`KEY=VALUE`, where a value is JSON or else plain text."""
    arguments = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals or not key.strip():
            raise BadInput("--model-arg is written KEY=VALUE")
        try:
            arguments[key.strip()] = parse_json(value, "--model-arg")
        except BadInput:
            arguments[key.strip()] = value
    return arguments


def root_of(error: BaseException) -> BaseException:
    """The provider's own error. Inspect's wrappers quote the whole request."""
    while isinstance(error.__cause__, Exception) and (
        isinstance(error, RuntimeError) or type(error).__name__ == "RetryError"
    ):
        error = error.__cause__
    return error


def cause_of(error: BaseException) -> str:
    """What went wrong at bottom, on one line."""
    error = root_of(error)
    if type(error).__name__ == "AttemptTimeoutError":
        return "no reply came within --timeout"
    text = str(getattr(error, "message", None) or error) or type(error).__name__
    if type(error).__name__ == "PrerequisiteError":
        text = Text.from_markup(text).plain.removeprefix("ERROR: ")
    return " ".join(text.split())[:_LONGEST_CAUSE]
