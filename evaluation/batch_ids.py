"""Ids that batch services accept: at most 64 letters, digits, hyphens and underscores."""

import re
from collections.abc import Iterator, Sequence

from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash
from roomspace.evaluation.reply import Reply, digest_of
from roomspace.output.dataset import Dataset

_FORM = re.compile(r"roomspace-(?P<row>[0-9a-f]{32})-(?P<digest>[0-9a-f]{12})")


def batch_id(row: Row) -> str:
    """Only the id comes back with a reply, so it carries the question's digest too."""
    return f"roomspace-{_hashed(row['id'])}-{digest_of(row)}"


def with_row_ids(dataset: Dataset, replies: Sequence[Reply]) -> Iterator[Reply]:
    forms = [_FORM.fullmatch(reply.id) for reply in replies]
    wanted = {form["row"] for form in forms if form}
    tables = dataset.question_tables if wanted else ()
    ids = (row["id"] for table in tables for row in dataset.rows(table, ["id"]))
    known = {hashed: row_id for row_id in ids if (hashed := _hashed(row_id)) in wanted}
    for reply, form in zip(replies, forms, strict=True):
        if form and form["row"] in known:
            yield reply.model_copy(update={"id": known[form["row"]], "digest": form["digest"]})
        else:
            yield reply


def _hashed(row_id: str) -> str:
    return f"{stable_hash(row_id):032x}"
