"""What to ask a model, and how."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from roomspace.core.ranges import Count, Words
from roomspace.core.records import Model, Row, validated

MAX_SHOTS = 32
MAX_BREADTH = 10
MAX_DEPTH = 100
MAX_REPEATS = 100
DEFAULT_TIMEOUT = 600
EVERY_TABLE = "all"
_MIN_AUTO_REPEATS = 3  # Two runs of a few rows often tie by luck.


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


def _count_or_auto(value: object) -> object:
    return None if _lowered(value) == "auto" else value


Lower = BeforeValidator(_lowered)
Modality = Literal["text", "image", "both", "wrong-image"]
Effort = Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"]


class RowSelection(BaseModel):
    """Which rows. It changes no reply, so a larger selection resumes a smaller one."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    table: Annotated[Words, Lower] | None = None
    kinds: Words | None = None
    where: tuple[str, ...] = ()
    ids: str | None = None
    split: str | None = None
    limit: Annotated[Count, Field(ge=1)] | None = None


class Settings(BaseModel):
    """All that can change a reply, besides the model. It is recorded with each one."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    prompt: Annotated[str, Lower] = "bare"
    shots: int = Field(default=0, ge=0, le=MAX_SHOTS)
    modality: Annotated[Modality, Lower] | None = None
    breadth: int | None = Field(default=None, ge=1, le=MAX_BREADTH)
    depth: int | None = Field(default=None, ge=1, le=MAX_DEPTH)
    play: Annotated[str, Lower] | None = None
    max_steps: int | None = Field(default=None, ge=1)
    temperature: float | None = Field(default=None, ge=0)
    top_p: float | None = Field(default=None, gt=0, le=1)
    max_tokens: int | None = Field(default=None, ge=1)
    seed: int = 0
    reasoning_effort: Annotated[Effort, Lower] | None = None
    thinking_budget: int | None = Field(default=None, ge=0)
    circular: Annotated[bool | None, AfterValidator(lambda on: on or None)] = None
    """Never false, so that it is unset in a run that does without it."""

    @property
    def stored_modality(self) -> Modality | None:
        """The modality, where it calls for a dataset's pictures. A game draws its own."""
        return None if self.play else self.modality


class Repeats(BaseModel):
    """How often to ask each row."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    repeats: Annotated[int | None, BeforeValidator(_count_or_auto)] = Field(
        default=1, ge=1, le=MAX_REPEATS
    )
    """None means until the accuracy is steady."""
    max_repeats: int = Field(default=10, ge=1, le=MAX_REPEATS)

    @property
    def at_least(self) -> int:
        return self.repeats or min(_MIN_AUTO_REPEATS, self.max_repeats)


class Requests(BaseModel):
    """How requests are sent. It changes no reply."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    connections: int | None = Field(default=None, ge=1)
    timeout: int | None = Field(default=None, ge=1, le=10**6)


def picked(model: type[Model], flags: Row) -> Model:
    """The model's fields, out of all of a command's flags."""
    given = {k: v for k, v in flags.items() if k in model.model_fields and v is not None}
    return validated(model, given)
