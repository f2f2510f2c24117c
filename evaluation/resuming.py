"""Find the replies that a run need not ask for again."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from roomspace.core.errors import BadInput, quoted
from roomspace.evaluation.evaluation_set import EvaluationSet
from roomspace.evaluation.reply import Reply, given

Replies = dict[tuple[str, int], Reply]
"""By id and repeat."""


def earlier_replies(
    lines: Iterable[Reply], path: Path, eval_sets: Sequence[EvaluationSet], model: str
) -> Replies:
    """Of the lines of the file at `path`, those of this model and these settings to these rows."""
    found: Replies = {}
    lines = list(lines)
    for eval_set in eval_sets:
        replies = [reply for reply in lines if reply.id in eval_set.ids]
        ours = model, given(eval_set.recorded_settings)
        for reply, digest in zip(replies, eval_set.digests(replies), strict=True):
            if reply.digest not in (None, digest):
                raise BadInput(
                    f"{path}: the reply to {quoted(reply.id)} is to another dataset's "
                    "question; choose another --out, or add --overwrite"
                )
            if (reply.model, reply.run_settings) == ours and not reply.error:
                found[reply.id, reply.repeat] = reply
    return found
