"""The tables and rows that a `RowSelection` picks."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.records import DataFile, Row
from roomspace.evaluation.conditions import Condition
from roomspace.evaluation.extensions.registry import extension_of
from roomspace.evaluation.methods.registry import method_for, methods_named
from roomspace.evaluation.settings import EVERY_TABLE, RowSelection, Settings
from roomspace.evaluation.tables import plain_columns, room_cells
from roomspace.output.dataset import SCENES_TABLE, Dataset
from roomspace.output.schemas.columns import picture_column_names

_VALUES_SHOWN = 12
_HEADER_OF_SEVERAL = re.compile(
    r'^sep=|^"?id"?\s*[,;\t]|[,;\t]\s*"?id"?\s*(?:[,;\t]|$)', re.IGNORECASE
)


def tables_to_ask(
    dataset: Dataset, selection: RowSelection, settings: Settings, notify: Callable[[str], None]
) -> list[str]:
    suited = [table for method in methods_named(settings) for table in method.tables]
    extra = (table for table in suited if table in dataset.tables)
    offered = list(dict.fromkeys([*dataset.question_tables, *extra]))
    if not offered:
        raise BadInput(f"{dataset.folder.name}: the dataset has no questions")
    usual = next((table for table in offered if table in suited), offered[0])
    is_whole = selection.ids or any(map(dataset.manifest.config.get, ("preset", "parts")))
    named = selection.table or (EVERY_TABLE if is_whole else usual,)
    if named == (EVERY_TABLE,):
        causes = {table: _unsuited(dataset, table, settings) for table in offered}
        if all(causes.values()):
            raise BadInput(str(causes[usual]))
        for table in filter(causes.get, offered):
            notify(f"{table} is left out: {causes[table]}")
        return [table for table in offered if not causes[table]]
    for table in named:
        if table not in offered:
            raise BadInput(f"{dataset.folder.name}: {unknown('table', table, offered)}")
        if cause := _unsuited(dataset, table, settings):
            raise BadInput(cause)
    others = [t for t in offered if t != usual and not _unsuited(dataset, t, settings)]
    if others and not selection.table:
        notify(f"This is the table {usual} alone; --table {EVERY_TABLE} adds {', '.join(others)}")
    return list(named)


def _unsuited(dataset: Dataset, table: str, settings: Settings) -> str | None:
    try:
        extension_of(table).check(dataset, settings)
        method_for(settings, table)
    except BadInput as error:
        return str(error)
    if (shown := settings.stored_modality) and not takes_modality(dataset, table, shown):
        return f"--modality {shown} does not work on the table {table}"
    return None


def takes_modality(dataset: Dataset, table: str, modality: str) -> bool:
    """Any table with pictures can be asked without them."""
    has_pictures = bool(picture_column_names(dataset.schema(table)))
    return bool(extension_of(table).modalities) or (modality == "text" and has_pictures)


class RowFilter:
    """`--kinds`, `--where` and `--ids`. It notes what it meets, so as to refuse a mistyped one."""

    def __init__(self, dataset: Dataset, split: str, selection: RowSelection) -> None:
        self._dataset, self._split = dataset, split
        self._kinds = selection.kinds or ()
        self._conditions = [Condition.parse(text) for text in selection.where]
        self._ids = _listed_ids(selection.ids) if selection.ids else None
        self._kinds_met: dict[str, set[str]] = {}
        self._ids_met: set[str] = set()
        self._values_met: dict[str, set[str]] = {}
        self._held: set[Condition] = set()
        self._columns_met = dict.fromkeys(["table"])

    @property
    def is_set(self) -> bool:
        return bool(self._kinds or self._conditions or self._ids)

    @property
    def columns(self) -> list[str]:
        return [condition.column for condition in self._conditions]

    def passed(self, table: str, rows: Iterable[Row]) -> Iterator[Row]:
        """A condition may be on a column of the row's room."""
        for source in (table, SCENES_TABLE):
            if source in self._dataset.tables:
                self._columns_met |= dict.fromkeys(plain_columns(self._dataset, source))
        rooms = room_cells(self._dataset, self._split, self.columns)
        kind_name = extension_of(table).kind_name
        spellings = {name: {name.lower(), kind_name(name).lower()} for name in self._kinds}
        for row in rows:
            cells = rooms.get(row.get("scene_id"), {}) | {"table": table} | row
            checks = self._is_of_kind(row, spellings), self._meets(cells), self._is_listed(row)
            if all(checks):
                yield row

    def _is_of_kind(self, row: Row, spellings: dict[str, set[str]]) -> bool:
        names = {name for name in spellings if row["kind"].lower() in spellings[name]}
        self._kinds_met.setdefault(row["kind"], set()).update(names)
        return bool(names) or not spellings

    def _meets(self, cells: Row) -> bool:
        held = [c for c in self._conditions if c.column in cells and c.holds(cells[c.column])]
        self._held.update(held)
        for column in cells.keys() & self.columns:
            if len(values := self._values_met.setdefault(column, set())) <= _VALUES_SHOWN:
                values.add(quoted(cells[column]))
        return len(held) == len(self._conditions)

    def _is_listed(self, row: Row) -> bool:
        if self._ids and row["id"] in self._ids:
            self._ids_met.add(row["id"])
            return True
        return self._ids is None

    def check(self, tables: Iterable[str]) -> None:
        """Once the rows of these tables have been passed."""
        place = f"{', '.join(tables)} in the split {self._split}"
        for name in self._kinds:
            if not any(name in names for names in self._kinds_met.values()):
                raise BadInput(f"--kinds: {unknown('kind', name, self._kinds_met)}")
        for condition in (c for c in self._conditions if c not in self._held):
            if (values := self._values_met.get(condition.column)) is None:
                cause = unknown("column", condition.column, self._columns_met)
                raise BadInput(f"--where, on {place}: {cause}")
            shown = ", ".join(sorted(values)[:_VALUES_SHOWN]) + ", …" * (
                len(values) > _VALUES_SHOWN
            )
            raise BadInput(f"--where {condition}: no row of {place} has that, only {shown}")
        if absent := [name for name in self._ids or () if name not in self._ids_met]:
            raise BadInput(f"--ids: {len(absent):,} not among {place}, such as {quoted(absent[0])}")


def _listed_ids(given: str) -> dict[str, None]:
    """A file of ids, one a line or under `id`, or else the ids themselves with commas between."""
    try:
        is_file = given == "-" or Path(given).expanduser().exists()
    except OSError:  # Too long for a name.
        is_file = False
    ids = _ids_in(given) if is_file else given.split(",")
    if not (listed := dict.fromkeys(filter(None, map(str.strip, ids)))):
        raise BadInput(f"--ids {given}: it holds no ids")
    return listed


def _ids_in(path: str) -> Iterator[str]:
    file = DataFile(path)
    if file.format == "text" and not _HEADER_OF_SEVERAL.search(file.first_line):
        ids = (line.strip().strip('"') for _, line in file.lines())
        yield from (row_id for row_id in ids if row_id.lower() != "id")
        return
    for place, record in file.records():
        cells = (
            {k.strip().lower(): v for k, v in record.items()} if isinstance(record, dict) else {}
        )
        if not isinstance(row_id := cells.get("id", record), str | int):
            raise BadInput(f"{place}: expected an id, or a record with one")
        yield str(row_id)
