"""What differs from one table to another: its rows and its marking."""

from collections.abc import Collection, Iterable, Iterator

from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash
from roomspace.evaluation.methods.method import Method
from roomspace.evaluation.reply import Reply
from roomspace.output.dataset import Dataset
from roomspace.tasks.answers.marking import Mark
from roomspace.tasks.stored import marking_task_of


def rows_of(
    dataset: Dataset, table: str, split: str, method: Method | None, columns: Collection[str]
) -> Iterator[Row]:
    """Rows with those of the columns that the table has."""
    if method and method.rows:
        return method.rows(dataset, split)
    present = [name for name in dataset.schema(table).names if name in columns]
    return dataset.rows(table, present, split)


def scattered(rows: Iterable[Row]) -> list[Row]:
    """The order in which a limit takes rows: even over the table, and the same every time."""
    return sorted(rows, key=lambda row: stable_hash(row["id"]))


def room_of(row: Row) -> str:
    """Rows that share this are not independent: they tell of one room, or of one story."""
    if row.get("scene_id") is not None:
        return f"room {row['scene_id']}"
    return str(row.get("story") or row["id"])


def mark_reply(dataset: Dataset, table: str, method: Method | None, row: Row, reply: Reply) -> Mark:
    if method and method.mark:
        return method.mark(row, reply)
    return marking_task_of(dataset, table).mark(row, reply.reply)
