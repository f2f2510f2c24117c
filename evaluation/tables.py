"""What differs from one table to another: its rows, its marking and its drawing."""

from collections.abc import Callable, Collection, Iterator

from PIL import Image

from roomspace.core.records import Row
from roomspace.evaluation.methods.method import Method
from roomspace.evaluation.reply import Reply
from roomspace.output.dataset import Dataset
from roomspace.tasks.answers.marking import Mark, mark_choices
from roomspace.tasks.suites.registry import PUBLISHED, SUITES

PROOFS = ("witness", "refutation")


def rows_of(
    dataset: Dataset, table: str, split: str, method: Method | None, columns: Collection[str]
) -> Iterator[Row]:
    """Rows with those of the columns that the table has."""
    if method and method.rows:
        return method.rows(dataset, split)
    present = [name for name in dataset.schema(table).names if name in columns]
    return dataset.rows(table, present, split)


def room_of(row: Row) -> str:
    """Rows that share this are not independent: they tell of one room, or of one story."""
    if row.get("scene_id") is not None:
        return f"room {row['scene_id']}"
    return str(row.get("story") or row["id"])


def marker_for(origin: str, table: str) -> Callable[[Row, str], Mark]:
    if origin == "suite":
        return SUITES.find(table).mark
    return PUBLISHED.find(table).mark if origin == "import" else mark_choices


def mark_reply(origin: str, table: str, method: Method | None, row: Row, reply: Reply) -> Mark:
    if method and method.mark:
        return method.mark(row, reply)
    return marker_for(origin, table)(row, reply.reply)


def drawer_for(origin: str, table: str) -> Callable[[Row, str], Image.Image] | None:
    return SUITES.find(table).draw if origin == "suite" else None
