"""The rows that a build would write, made as they are wanted."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import islice, takewhile
from typing import Any

import pyarrow as pa
from PIL import Image

from roomspace.core.errors import BadInput, require
from roomspace.core.records import Row, validated
from roomspace.core.seeding import Seed
from roomspace.output.dataset import SCENES_TABLE, Dataset
from roomspace.output.schemas.columns import schema_of
from roomspace.pipeline.config import BuildConfig, PortableConfig
from roomspace.pipeline.plan import house_scenes
from roomspace.pipeline.question_sets import suite_rows
from roomspace.pipeline.rooms import Source, room_rows
from roomspace.pipeline.stream_shares import Share, shared_rooms, torch_rank, torch_worker
from roomspace.scenes.scene import BUILTIN
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.task import Suite

_EMPTY_ROOMS_THAT_END_A_STREAM = 1000


@dataclass(frozen=True)
class Recipe:
    """What a stream asks, from some room on."""

    rooms: PortableConfig
    room_tasks: tuple[str, ...]
    suites: dict[str, Row]
    """Each one's options."""
    weights: dict[str, float]
    """Empty where every task is asked of every room."""


@dataclass
class Stream:
    """Iterate it, or give it to a PyTorch `DataLoader`. Each iteration begins at `start`."""

    recipes: dict[int, Recipe] = field(repr=False)
    """By the room from which each holds."""
    start: int
    size: int | None
    per_room: int | None
    rank: Share | None
    """Where it was given by hand."""
    _pickled_on: Share | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        if find_spec("torch"):  # A DataLoader takes anything else for a list.
            import_module("torch.utils.data").IterableDataset.register(Stream)

    def __getstate__(self) -> dict[str, Any]:
        """A spawned worker belongs to no process group, so it is told its parent's rank."""
        return vars(self) | {"_pickled_on": torch_rank()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()

    def __iter__(self) -> Iterator[Row]:
        worker = torch_worker()
        rank = self.rank or torch_rank() or (worker and self._pickled_on)
        return map(_with_pil_images, self._share(rank or Share(), worker or Share()))

    @property
    def split(self) -> str:
        return str(self.recipes[0].rooms.flat["split"])

    def to_dataset(self, shards: int = 1) -> Any:
        """A `datasets.IterableDataset`, with one shard for each process that will read it."""
        schema = self.schema
        return self.converted(partial(_with_columns, schema.names), schema, shards)

    def converted(self, convert: Callable[[Row], Row], schema: pa.Schema, shards: int) -> Any:
        """The same, where each row is given another layout. Its pictures are still encoded."""
        datasets = require("datasets", "train")
        if type(shards) is not int or shards < 1:
            raise BadInput("shards must be a whole number from 1")
        shares = [Share(number, shards) for number in range(shards)]
        return datasets.IterableDataset.from_generator(
            _shard_rows,
            features=datasets.Features.from_arrow_schema(schema),
            gen_kwargs={"stream": self, "convert": convert, "shards": shares},
        )

    @property
    def schema(self) -> pa.Schema:
        """The columns of all its tasks, but for those whose type differs between two."""
        fields: dict[str, list[pa.Field]] = {}
        for recipe in self.recipes.values():
            schemas = recipe.rooms.loaded().schemas
            suites = (tasks_of(Suite)[name].schema for name in recipe.suites)
            for schema in (*(schemas[name] for name in recipe.room_tasks), *suites):
                for column in schema:
                    fields.setdefault(column.name, []).append(column)
        return schema_of(same[0] for same in fields.values() if len({f.type for f in same}) == 1)

    def _share(self, rank: Share, worker: Share) -> Iterator[Row]:
        rooms = shared_rooms(self.start, rank, worker)
        return self.rows_of(takewhile(lambda room: self.size is None or room < self.size, rooms))

    def rows_of(self, rooms: Iterable[int]) -> Iterator[Row]:
        """The rooms must rise. Pictures are left encoded."""
        maker, empty = None, 0
        for index, source in _with_sources(self.recipes[0].rooms.loaded(), rooms):
            recipe = self.recipes[max(room for room in self.recipes if room <= index)]
            if maker is None or maker.recipe is not recipe:
                maker = _RowMaker(recipe, self.per_room)
            rows = maker.rows(index, source)
            yield from rows
            empty = 0 if rows or maker.has_run_out else empty + 1
            if maker.has_run_out and index >= max(self.recipes):
                return
            if empty == _EMPTY_ROOMS_THAT_END_A_STREAM:
                raise BadInput(f"these settings asked nothing about {empty:,} rooms in a row")


class _RowMaker:
    def __init__(self, recipe: Recipe, per_room: int | None) -> None:
        self.recipe, self._per_room, self._config = recipe, per_room, recipe.rooms.loaded()
        self._suites: dict[str, Iterator[tuple[int, Row]]] = {}
        for name, options in recipe.suites.items():
            suite, seed = tasks_of(Suite)[name], Seed(self._config.seed, self._config.split)
            self._suites[name] = enumerate(
                suite_rows(suite, validated(suite.options, options), seed)
            )

    @property
    def has_run_out(self) -> bool:
        left = *self.recipe.room_tasks, *self._suites
        return not any(self.recipe.weights.get(name, 1) for name in left)

    def rows(self, index: int, source: Source) -> list[Row]:
        config, weights = self._config, self.recipe.weights
        rng = Seed(config.seed, config.split, index).generator("stream")
        names = [*self.recipe.room_tasks, *self.recipe.suites]
        if weights:
            total = sum(weights.values())
            names = [names[rng.choice(len(names), p=[weights[name] / total for name in names])]]
        rows: list[Row] = []
        if config.part_of(index).options.keys() & names:
            tables, _ = room_rows(config, index, source, tasks=names, questions_only=True)
            for made in tables.values():
                picked = rng.permutation(len(made))[: self._per_room] if self._per_room else None
                rows += made if picked is None else [made[number] for number in picked]
        for name in filter(self._suites.__contains__, names):
            rows += self._suite_items(name, index, self._per_room or 1)
        return rows

    def _suite_items(self, name: str, index: int, wanted: int) -> list[Row]:
        """A suite's items come in sequence, so those of other processes are made and dropped."""
        ours = (row for number, row in self._suites[name] if number >= index * wanted)
        if len(rows := list(islice(ours, wanted))) < wanted:
            del self._suites[name]
        return rows


def _with_sources(config: BuildConfig, rooms: Iterable[int]) -> Iterator[tuple[int, Source]]:
    """Where rooms are read and not sampled, it ends with the last of them."""
    read: Iterator[tuple[int, Source]]
    if config.stored is not None:
        read = enumerate(Dataset.open(config.stored).rows(SCENES_TABLE, split=config.split))
    elif config.source != BUILTIN:
        read = enumerate(house_scenes(config))
    else:
        yield from ((room, None) for room in rooms)
        return
    for room in rooms:
        if (found := next((pair for pair in read if pair[0] == room), None)) is None:
            return
        yield found


def _shard_rows(
    stream: Stream, convert: Callable[[Row], Row], shards: list[Share]
) -> Iterator[Row]:
    """`datasets` shares the shards out itself, so only a rank that was given by hand counts."""
    for shard in shards:
        yield from map(convert, stream._share(stream.rank or Share(), shard))


def _with_columns(names: list[str], row: Row) -> Row:
    return {name: row.get(name) for name in names}


def _with_pil_images(row: Row) -> Row:
    def opened(cell: Mapping[str, bytes]) -> Image.Image:
        return Image.open(io.BytesIO(cell["bytes"]))

    if row.get("image"):
        row["image"] = opened(row["image"])
    if "images" in row:
        row["images"] = list(map(opened, row["images"]))
    return row
