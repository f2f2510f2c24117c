"""One line of a replies file."""

from pydantic import BaseModel, ConfigDict, Field

from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash

DIGESTED = ("prompt", "answer")


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    id: str
    reply: str
    """The text that is marked."""
    model: str = ""
    repeat: int = Field(default=0, ge=0)
    settings: Row = {}
    digest: str | None = None
    """Of the row that was asked, since two datasets can share an id."""
    measures: dict[str, float] = {}
    """Averaged over the replies, and shown beside the accuracy under their own names."""
    details: Row = {}
    """Whatever else the method kept, such as a transcript."""


def digest_of(row: Row) -> str:
    return f"{stable_hash(*(row[column] for column in DIGESTED)):032x}"[:12]
