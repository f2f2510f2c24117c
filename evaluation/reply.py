"""One line of a replies file."""

import re
from typing import Annotated

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash

DIGESTED = ("prompt", "answer")
TRUNCATED = "truncated"
CONTENT_FILTER, CONTEXT_LIMIT, REQUEST_FAILED = "content filter", "context limit", "request failed"
_TokenCount = Annotated[int, Field(ge=0, le=10**12)]

# Each provider has codes and sentences of its own.
_SIGNS = {
    CONTEXT_LIMIT: re.compile(
        r"model_length|context.(?:length|window|size|limit)|maximum model length"
        r"|(?:prompt|input) is too long|input token count|request.too.large(?! for)",
        re.IGNORECASE,
    ),
    CONTENT_FILTER: re.compile(
        r"content.(?:filter|policy|management policy)|invalid_prompt|(?:bio|cyber)_policy"
        r"|^(?:refusal|(?:image_)?safety|prohibited_content|blocklist|recitation|spii)\b",
        re.IGNORECASE,
    ),
}


def _or_else(default: object) -> WrapValidator:
    """Another program's file may use the same key for something else."""

    def validate(value: object, handler: ValidatorFunctionWrapHandler) -> object:
        try:
            return handler(value)
        except ValidationError:
            return handler(default)

    return WrapValidator(validate)


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    id: str
    reply: str
    """The text that is marked."""
    error: str | None = None
    """Why the provider gave no reply, as `failure` words it. Such a line is not marked."""
    model: str = ""
    repeat: int = Field(default=0, ge=0)
    settings: Row = {}
    """As they reached the model."""
    requested: Annotated[Row, _or_else({})] = {}
    """The user's value for each setting that the provider dropped or changed."""
    digest: str | None = None
    """Of the row that was asked, since two datasets can share an id."""
    tokens: Annotated[dict[str, _TokenCount], _or_else({})] = {}
    """`input`, `output`, and where the provider tells, the part of that which was `reasoning`."""
    reasoning: Annotated[str, _or_else("")] = ""
    """The model's thinking, or the provider's summary of it. It is never marked."""
    measures: dict[str, float] = {}
    """Averaged over the replies, and shown beside the accuracy under their own names."""
    details: Row = {}
    """Whatever else the method kept, such as a transcript."""

    @property
    def run_settings(self) -> Row:
        """With the model's name, these tell one run from another."""
        return given(self.settings | self.requested)

    def as_line(self) -> Row:
        unused = {
            name
            for name in ("error", "requested", "tokens", "reasoning")
            if not getattr(self, name)
        }
        return self.model_dump(exclude=unused)


def given(settings: Row) -> Row:
    """Without those left unset, so that a file from before a setting existed still matches."""
    return {name: value for name, value in settings.items() if value is not None}


def failure(message: str, code: str | None = None) -> str:
    """A `Reply.error`, from the provider's message and its error code or stop reason."""
    texts = code or "", message
    kinds = (kind for text in texts for kind, sign in _SIGNS.items() if sign.search(text))
    return f"{next(kinds, REQUEST_FAILED)}: {' '.join(message.split()) or code or 'no cause given'}"


def digest_of(row: Row) -> str:
    return f"{stable_hash(*(row[column] for column in DIGESTED)):032x}"[:12]
