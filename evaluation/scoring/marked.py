"""A reply beside its row and its mark."""

from dataclasses import dataclass

from roomspace.core.records import Row
from roomspace.evaluation.reply import Reply
from roomspace.tasks.answers.marking import Mark


@dataclass(frozen=True, slots=True)
class Marked:
    model: str
    """The model's name, with any settings that tell this run from its others."""
    table: str
    row: Row
    """Without pictures or proofs."""
    reply: Reply
    mark: Mark
