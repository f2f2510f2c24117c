"""Send conversations to a model, and tell its replies from its provider's errors."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageUser,
    ContentImage,
    ContentReasoning,
    ContentText,
    GenerateConfig,
    Model,
    ModelOutput,
)

from roomspace.core.records import Row
from roomspace.evaluation.images import data_url
from roomspace.evaluation.methods.method import Message
from roomspace.evaluation.reply import REQUEST_FAILED, failure, given
from roomspace.evaluation.running.models import MOCK, cause_of, root_of
from roomspace.evaluation.settings import MAX_REPEATS

_TOO_LARGE = 413
_REJECTIONS = (400, 403, _TOO_LARGE, 422)


class NoReply(Exception):
    """The provider turned down this one request. The message is a `Reply.error`."""


async def generate(
    model: Model, messages: str | list[ChatMessage], config: GenerateConfig
) -> ModelOutput:
    """Inspect returns some of a provider's errors as if the model had said them."""
    try:
        output = await model.generate(messages, config=config)
    except Exception as error:
        root = root_of(error)
        status = getattr(root, "status_code", None)
        code = "model_length" if status == _TOO_LARGE else str(getattr(root, "code", ""))
        described = failure(cause_of(root), code)
        if status in _REJECTIONS and not described.startswith(REQUEST_FAILED):
            raise NoReply(described) from error
        raise
    if not output.choices:
        raise NoReply(failure(output.error or "the response held no message"))
    # A model that fills its context while it writes has still replied.
    has_written = bool(output.usage and output.usage.output_tokens)
    stop = output.stop_reason
    if output.error or stop == "content_filter" or (stop == "model_length" and not has_written):
        raise NoReply(failure(output.error or output.completion, stop))
    return output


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
    check: Callable[[], None]
    """Is called before each request, and raises if no more should be sent."""
    truncated: bool = False
    transcript: list[ChatMessage] = field(default_factory=list)
    tokens: Counter[str] = field(default_factory=Counter)
    reasoning: list[str] = field(default_factory=list)
    _asked: Counter[tuple[Message, ...]] = field(default_factory=Counter)

    async def __call__(self, messages: Sequence[Message]) -> str:
        self.check()
        offset = self.repeat + MAX_REPEATS * self._asked[tuple(messages)]
        self._asked[tuple(messages)] += 1
        sent = [as_chat_message(message) for message in messages]
        config = GenerateConfig(seed=self.seed + offset) if offset else GenerateConfig()
        output = await generate(self.model, sent, config)
        self.truncated |= _is_truncated(output)
        self.tokens.update(_tokens_of(output))
        self.reasoning += _reasoning_of(output)
        self.transcript = [*sent, output.message]
        return output.completion

    @property
    def last_request(self) -> Row | None:
        """As it went to the server. None where the provider makes none, or does not tell."""
        event = _last_event()
        if event is None or event.call is None or str(self.model).startswith(MOCK):
            return None
        return event.call.request or None


def _tokens_of(output: ModelOutput) -> dict[str, int]:
    if not (usage := output.usage) or not (usage.input_tokens or usage.output_tokens):
        return {}
    cached = (usage.input_tokens_cache_read or 0) + (usage.input_tokens_cache_write or 0)
    counts = {"input": usage.input_tokens + cached, "output": usage.output_tokens}
    return counts | given({"reasoning": usage.reasoning_tokens})


def _reasoning_of(output: ModelOutput) -> list[str]:
    """Redacted reasoning is a cipher, so only its summary is kept."""
    parts = (part for part in output.message.content if isinstance(part, ContentReasoning))
    texts = (part.summary if part.redacted else part.reasoning or part.summary for part in parts)
    return [text for text in texts if text]


def _last_event() -> ModelEvent | None:
    return next((e for e in reversed(transcript().events) if isinstance(e, ModelEvent)), None)


def _is_truncated(output: ModelOutput) -> bool:
    if output.stop_reason != "unknown":
        return output.stop_reason in ("max_tokens", "model_length")
    event = _last_event()  # A model in this process gives no reason for stopping.
    limit = event.config.max_tokens if event else None
    return bool(limit and output.usage and output.usage.output_tokens >= limit)
