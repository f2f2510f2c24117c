"""What differs from one table to another: its rows and its marking."""

from collections.abc import Collection, Iterable, Iterator

from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash
from roomspace.evaluation.circular import worst_of
from roomspace.evaluation.extensions.registry import extension_of
from roomspace.evaluation.methods.method import Method
from roomspace.evaluation.reply import Reply
from roomspace.output.dataset import SCENES_TABLE, Dataset
from roomspace.output.schemas.columns import picture_column_names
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


def plain_columns(dataset: Dataset, table: str) -> list[str]:
    """Those that hold no pictures."""
    schema = dataset.schema(table)
    return [name for name in schema.names if name not in picture_column_names(schema)]


def room_cells(dataset: Dataset, split: str, columns: Collection[str]) -> dict[object, Row]:
    """By `scene_id`, each room's values in those of the columns that rooms have."""
    present = plain_columns(dataset, SCENES_TABLE) if SCENES_TABLE in dataset.tables else []
    if not (wanted := [name for name in present if name in columns and name != "scene_id"]):
        return {}
    return {r["scene_id"]: r for r in dataset.rows(SCENES_TABLE, ["scene_id", *wanted], split)}


def scattered(rows: Iterable[Row]) -> list[Row]:
    """The order in which a limit takes rows: even over the table, and the same every time."""
    return sorted(rows, key=lambda row: stable_hash(row["id"]))


def room_of(row: Row) -> str:
    """Rows that share this are not independent: they tell of one room, or of one story."""
    if row.get("scene_id") is not None:
        return f"room {row['scene_id']}"
    return str(row.get("story") or row["id"])


def mark_reply(
    dataset: Dataset, table: str, method: Method | None, row: Row, reply: Reply
) -> tuple[Reply, Mark]:
    """The mark, and the reply that earned it: under `--circular`, the worst rotation's."""
    if method and method.mark:
        return reply, method.mark(row, reply)
    mark = marking_task_of(dataset, table).mark
    return worst_of(row, reply, mark, extension_of(table).reads_places)
