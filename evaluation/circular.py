"""Ask a question once for each rotation of its choices. It is right only if every reply is."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from roomspace.core.records import Row
from roomspace.evaluation.methods.method import Item
from roomspace.evaluation.reply import Reply
from roomspace.tasks.answers.marking import Mark

ROTATIONS = "rotations"
"""The key in a reply's `details` for the replies to the later rotations, in order."""
FIRST_ORDER = "accuracy in the stored order"

_GLOSS = r"(?: \([^()\n]*\))?"
_BETWEEN = r'(, |,? or |\n- |" or "Answer: |", "|",? or ")'


def rotations(item: Item) -> list[Item]:
    """The item itself comes first, and alone if its prompt does not list its choices."""
    if not (listing := _listing(item.prompt, item.row["choices"])):
        return [item]
    before, after = item.prompt[: listing.start()], item.prompt[listing.end() :]
    entries, joints = listing.groups()[::2], (*listing.groups()[1::2], "")
    turned = (zip(_turned(entries, turn), joints, strict=True) for turn in range(len(entries)))
    return [replace(item, prompt=before + "".join(map("".join, parts)) + after) for parts in turned]


def _listing(prompt: str, choices: Sequence[str]) -> re.Match[str] | None:
    """The last place where the choices stand in their order. Its groups are entries and joints."""
    if len(choices) < 2:
        return None
    entries = _BETWEEN.join(f"({re.escape(choice)}{_GLOSS})" for choice in choices)
    found = list(re.finditer(rf"(?<![\w-]){entries}(?![\w-])", prompt))
    return found[-1] if found else None


def _turned(members: Sequence[str], turn: int) -> list[str]:
    return [*members[turn:], *members[:turn]]


def worst_of(
    row: Row, reply: Reply, mark: Callable[[Row, str], Mark], reads_places: bool
) -> tuple[Reply, Mark]:
    """The reply with the text of its first worst rotation, and that text's mark.

    `reads_places` says whether `mark` lets a reply name a choice by its place in the list.
    """
    later = reply.details.get(ROTATIONS)
    if not isinstance(later, list):
        return reply, mark(row, reply.reply)
    texts = [reply.reply, *map(str, later)]
    # Otherwise the row stays as stored, since other columns may run parallel to its choices.
    rows = (row | {"choices": _turned(row["choices"], n * reads_places)} for n in range(len(texts)))
    marks = list(map(mark, rows, texts))
    worst = min(range(len(marks)), key=lambda n: marks[n].credit)
    measures = reply.measures | {FIRST_ORDER: float(marks[0].right)}
    return reply.model_copy(update={"reply": texts[worst], "measures": measures}), marks[worst]
