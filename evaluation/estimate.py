"""What a run would send, found without a model."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image

from roomspace.core.errors import BadInput
from roomspace.evaluation.evaluation_set import EvaluationSet
from roomspace.evaluation.methods.method import Message
from roomspace.evaluation.reading.replies import read_replies
from roomspace.evaluation.reply import Reply
from roomspace.evaluation.report.section import Cell, Section, Table
from roomspace.evaluation.resuming import earlier_replies
from roomspace.evaluation.settings import Repeats

_CHARACTERS_A_TOKEN = 4
_PIXELS_A_TOKEN = 750
_COUNTS = ("rows", "earlier replies", "requests", "pictures", "input tokens")


class _FirstRequest(Exception):
    """Ends an attempt, whose later requests would depend on the reply."""

    def __init__(self, messages: Sequence[Message]) -> None:
        self.messages = messages


def estimate(
    eval_sets: Sequence[EvaluationSet], repeats: Repeats, model: str, resumed: Path | None
) -> Section:
    """Replies that are in the file `resumed` would not be asked for."""
    earlier = earlier_replies(_lines_of(resumed), resumed, eval_sets, model) if resumed else {}
    done = Counter(row_id for row_id, repeat in earlier if repeat < repeats.at_least)
    counts = {s.table: asyncio.run(_counts(s, repeats.at_least, done)) for s in eval_sets}
    if len(counts) > 1:
        counts["all"] = sum(counts.values(), Counter())
    rows: list[list[Cell]] = [
        [table, *(c[name] for name in _COUNTS)] for table, c in counts.items()
    ]
    notes = [
        f"Nothing was sent. Tokens are rough: one for {_CHARACTERS_A_TOKEN} characters or "
        f"{_PIXELS_A_TOKEN} pixels. The replies' tokens, and a judge's, are not counted."
    ]
    if any(eval_set.method.converses for eval_set in eval_sets):
        notes.append("Only each row's first request is counted, and many more will follow it.")
    if not repeats.repeats:
        notes.append(f"This is for {repeats.at_least} repeats, of up to {repeats.max_repeats}.")
    return Section("Dry run", " ".join(notes), [Table("Dry run", ["table", *_COUNTS], rows)])


def _lines_of(path: Path) -> Iterator[Reply]:
    with suppress(BadInput):  # There is no file yet, or it ends in half a line.
        yield from read_replies(path)


async def _counts(eval_set: EvaluationSet, repeats: int, done: Counter[str]) -> Counter[str]:
    counts = Counter({"rows": len(eval_set.ids)})
    counts["earlier replies"] = sum(done[row_id] for row_id in eval_set.ids)
    for item in eval_set.items(leaving_out={name for name in done if done[name] == repeats}):
        times = (repeats - done[item.row["id"]]) * len(eval_set.variants(item))
        try:
            await eval_set.method.attempt(item, _stop, eval_set.settings)
        except _FirstRequest as request:
            counts["requests"] += times
            counts["pictures"] += times * sum(len(m.images) for m in request.messages)
            counts["input tokens"] += times * sum(map(_tokens, request.messages))
    return counts


async def _stop(messages: Sequence[Message]) -> str:
    raise _FirstRequest(messages)


def _tokens(message: Message) -> int:
    sizes = (Image.open(BytesIO(image)).size for image in message.images)
    pixels = sum(width * height for width, height in sizes)
    return round(len(message.text) / _CHARACTERS_A_TOKEN + pixels / _PIXELS_A_TOKEN)
