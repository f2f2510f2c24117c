"""The rows that a model is asked, with their pictures and worked examples."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.core.seeding import generator
from roomspace.evaluation.circular import rotations
from roomspace.evaluation.extensions.extension import Modalities
from roomspace.evaluation.extensions.registry import as_asked, extension_of
from roomspace.evaluation.methods.method import Item, Method
from roomspace.evaluation.methods.registry import method_for
from roomspace.evaluation.reply import DIGESTED, Reply, digest_of
from roomspace.evaluation.selecting import RowFilter, tables_to_ask
from roomspace.evaluation.settings import EVERY_TABLE, RowSelection, Settings
from roomspace.evaluation.tables import room_of, rows_of, scattered
from roomspace.output.dataset import Dataset
from roomspace.output.schemas.columns import pictures_of

_POOL_ROOMS = 64
_POOL_ROWS = 40_000
_KEY_COLUMNS = ("id", "kind", "question_type", "view", "scene_id")
_NO_PICTURE = "No picture is attached. Answer from the text alone, and guess if you must."

Family = tuple[object, ...]
"""A worked example shares this with its question."""


@dataclass(frozen=True)
class EvaluationSet:
    dataset: Dataset
    settings: Settings
    table: str
    split: str
    method: Method
    ids: frozenset[str] = frozenset()
    examples: dict[Family, list[Item]] = field(default_factory=dict)

    @classmethod
    def of(cls, dataset: Dataset, selection: RowSelection, settings: Settings) -> "EvaluationSet":
        """The first of `evaluation_sets`, for a selection that names one table at most."""
        if selection.table and (len(selection.table) > 1 or EVERY_TABLE in selection.table):
            raise BadInput("name one table")
        return evaluation_sets(dataset, selection, settings)[0]

    def items(self, leaving_out: Collection[str] = ()) -> Iterator[Item]:
        """In the table's order. Pictures are read only as they are needed."""
        wanted = self.ids.difference(leaving_out)
        items = islice(self._items(self.split, lambda row: row["id"] in wanted), len(wanted))
        return (replace(item, examples=self._examples_for(item)) for item in items)

    def variants(self, item: Item) -> list[Item]:
        """Each form in which an item is asked."""
        return rotations(item) if self.settings.circular else [item]

    @property
    def recorded_settings(self) -> Row:
        own = self._modalities.recorded(self.settings) if self._modalities else {}
        return self.settings.model_dump() | own

    def digests(self, replies: Sequence[Reply]) -> list[str]:
        """What each reply's digest should be. All of them are to these rows."""
        wanted = {reply.id for reply in replies}
        modalities = extension_of(self.table).modalities
        rows = self._rows(
            self.split, (*DIGESTED, "id", *(modalities.columns if modalities else ()))
        )
        by_id = {r["id"]: r for r in islice((r for r in rows if r["id"] in wanted), len(wanted))}
        return [digest_of(as_asked(self.table, by_id[r.id], r.settings)) for r in replies]

    @property
    def _modalities(self) -> Modalities | None:
        return extension_of(self.table).modalities if self.settings.stored_modality else None

    def _rows(self, split: str, columns: Collection[str]) -> Iterator[Row]:
        return rows_of(self.dataset, self.table, split, self.method, columns)

    def _items(self, split: str, wanted: Callable[[Row], bool]) -> Iterator[Item]:
        columns = set(self.dataset.schema(self.table).names).difference(
            extension_of(self.table).unasked
        )
        rows = filter(wanted, self._rows(split, columns))
        if self._modalities and (shown := self.settings.stored_modality):
            return self._modalities.items(self.dataset, split, rows, shown)
        if self.settings.stored_modality:
            return (_blind(self.table, row) for row in rows)
        return (Item(self.table, row, row["prompt"], _pictures(row)) for row in rows)

    def _chosen(self, row_filter: RowFilter, limit: int | None) -> list[Row]:
        """A limit takes an even scatter of the rows, which any larger limit contains."""
        needed = self._modalities.columns if self._modalities else ()
        # Tasks that are made on demand cost too much to make them all and then choose.
        enough = limit if self.method.rows and not row_filter.is_set else None
        stored = self._rows(self.split, (*_KEY_COLUMNS, *needed, *row_filter.columns))
        rows = list(islice(stored, enough))
        if row_filter.is_set:
            rows = list(row_filter.passed(self.table, rows))
        if not self.method.rows:
            rows = scattered(rows)
        if self._modalities:
            rows = self._modalities.suited(self.dataset, self.split, rows, limit)
        return rows[:limit]

    def _holding(self, rows: Sequence[Row]) -> "EvaluationSet":
        examples = self._pool(set(map(self._family, rows))) if self.settings.shots else {}
        return replace(self, ids=frozenset(row["id"] for row in rows), examples=examples)

    @property
    def _example_split(self) -> str:
        return "train" if "train" in self.dataset.splits else self.split

    def _family(self, row: Row) -> Family:
        if self._modalities:  # So few rows suit them that most kinds would have no example.
            return (f"view {row['view']}",)
        return f"kind {row['kind']}", row["question_type"], row.get("view")

    def _pool(self, families: set[Family]) -> dict[Family, list[Item]]:
        """For each family, an example from each of the first rooms that have one."""
        pool: dict[Family, dict[str, Item]] = defaultdict(dict)
        unfilled = set(families)
        split = self._example_split
        usable = self._usable(split, self._modalities) if self._modalities else None

        def is_wanted(row: Row) -> bool:
            return self._family(row) in unfilled and (usable is None or row["id"] in usable)

        for item in self._items(split, is_wanted):
            rooms = pool[self._family(item.row)]
            rooms.setdefault(room_of(item.row), item)
            if len(rooms) == _POOL_ROOMS:
                unfilled.discard(self._family(item.row))
            if not unfilled:
                break
        for family in sorted(families, key=str):
            available = max(0, len(pool[family]) - (self._example_split == self.split))
            if available < self.settings.shots:
                raise BadInput(
                    f"--shots {self.settings.shots}: the {family[0]} has examples in only "
                    f"{available} other rooms; ask for fewer, or leave it out with --where"
                )
        return {family: list(rooms.values()) for family, rooms in pool.items()}

    def _usable(self, split: str, modalities: Modalities) -> set[str]:
        rows = list(islice(self._rows(split, (*_KEY_COLUMNS, *modalities.columns)), _POOL_ROWS))
        return {row["id"] for row in modalities.suited(self.dataset, split, rows, None)}

    def _examples_for(self, item: Item) -> tuple[Item, ...]:
        if not self.settings.shots:
            return ()
        own = room_of(item.row) if self._example_split == self.split else None
        others = [
            other for other in self.examples[self._family(item.row)] if room_of(other.row) != own
        ]
        order = generator(self.settings.seed, "shots", item.row["id"]).permutation(len(others))
        return tuple(others[index] for index in order[: self.settings.shots])


def evaluation_sets(
    dataset: Dataset,
    selection: RowSelection,
    settings: Settings,
    notify: Callable[[str], None] = lambda line: None,
) -> list[EvaluationSet]:
    """One for each table that has rows to ask. `notify` hears of tables that are left out."""
    tables = tables_to_ask(dataset, selection, settings, notify)
    split = selection.split or dataset.main_split
    row_filter = RowFilter(dataset, split, selection)
    chosen = []
    for table in tables:
        dataset.paths(table, split)  # Refuses an unknown split.
        empty = EvaluationSet(dataset, settings, table, split, method_for(settings, table))
        if rows := empty._chosen(row_filter, selection.limit):
            chosen.append(empty._holding(rows))
    row_filter.check(tables)
    if not chosen:
        raise BadInput(f"{dataset.folder.name}: no row of {', '.join(tables)} suits these options")
    return chosen


def _blind(table: str, row: Row) -> Item:
    return Item(table, row, f"{_NO_PICTURE}\n\n" * bool(pictures_of(row)) + row["prompt"])


def _pictures(row: Row) -> tuple[bytes, ...]:
    return tuple(cell["bytes"] for cell in pictures_of(row))
