"""Reach a model through Inspect."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageUser,
    ContentImage,
    ContentText,
    GenerateConfig,
    Model,
    ModelOutput,
    ModelUsage,
    get_model,
)
from rich.text import Text

from roomspace.core.errors import BadInput, quoted
from roomspace.core.formats.json_values import parse_json
from roomspace.core.records import Row
from roomspace.evaluation.images import data_url
from roomspace.evaluation.methods.method import Message
from roomspace.evaluation.settings import MAX_REPEATS

MAX_RETRIES = 4
"""Inspect would otherwise wait for ever on a server that is down."""
_LONGEST_CAUSE = 300


def open_model(name: str, base_url: str | None = None, arguments: Row | None = None) -> Model:
    if name.startswith("mockllm/"):
        arguments = {"custom_outputs": _mock_output, **(arguments or {})}
    try:
        return get_model(name, base_url=base_url, **(arguments or {}))
    except Exception as error:  # Each provider has errors of its own.
        raise BadInput(f"the model {quoted(name)} cannot be used: {cause_of(error)}") from error


def _mock_output(*_: object) -> ModelOutput:
    """With a `usage`, or Inspect's mock downloads a vocabulary to count its tokens."""
    output = ModelOutput.from_content("mockllm", "This is a mock's reply.")
    return output.model_copy(update={"usage": ModelUsage()})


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


def cause_of(error: BaseException) -> str:
    """What went wrong at bottom, on one line. Inspect's wrappers quote the whole request."""
    while isinstance(error.__cause__, Exception) and _is_wrapper(error):
        error = error.__cause__
    text = str(getattr(error, "message", None) or error) or type(error).__name__
    if type(error).__name__ == "PrerequisiteError":
        text = Text.from_markup(text).plain.removeprefix("ERROR: ")
    return " ".join(text.split())[:_LONGEST_CAUSE]


def _is_wrapper(error: BaseException) -> bool:
    return isinstance(error, RuntimeError) or type(error).__name__ == "RetryError"


def as_chat_message(message: Message) -> ChatMessage:
    if message.role == "system":
        return ChatMessageSystem(content=message.text)
    if message.role == "assistant":
        return ChatMessageAssistant(content=message.text)
    if not message.images:
        return ChatMessageUser(content=message.text)
    pictures = (ContentImage(image=data_url(image)) for image in message.images)
    return ChatMessageUser(content=[*pictures, ContentText(text=message.text)])


@dataclass
class ModelChat:
    """One attempt's `Chat`. Under one seed, asking again would only repeat the reply."""

    model: Model
    seed: int
    repeat: int
    truncated: bool = False
    transcript: list[ChatMessage] = field(default_factory=list)
    _asked: Counter[tuple[Message, ...]] = field(default_factory=Counter)

    async def __call__(self, messages: Sequence[Message]) -> str:
        offset = self.repeat + MAX_REPEATS * self._asked[tuple(messages)]
        self._asked[tuple(messages)] += 1
        sent = [as_chat_message(message) for message in messages]
        config = GenerateConfig(seed=self.seed + offset) if offset else GenerateConfig()
        output = await self.model.generate(sent, config=config)
        if not output.choices:
            return ""
        self.truncated |= output.stop_reason in ("max_tokens", "model_length")
        self.transcript = [*sent, output.message]
        return output.completion


def ask_each(name: str, prompts: Sequence[str], record: Callable[[int, str], None]) -> None:
    """Calls `record` with each prompt's index and its reply, as they arrive."""
    model = open_model(name)
    config = GenerateConfig(temperature=0, seed=0, max_retries=MAX_RETRIES)

    async def ask(index: int) -> None:
        record(index, (await model.generate(prompts[index], config=config)).completion)

    async def ask_all() -> None:
        await asyncio.gather(*map(ask, range(len(prompts))))

    try:
        asyncio.run(ask_all())
    except BadInput:
        raise
    except Exception as error:
        raise BadInput(f"the model {quoted(name)} failed: {cause_of(error)}") from error
