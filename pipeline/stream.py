"""The rows that a build would write, made as they are wanted."""

import io
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import count, islice, repeat
from typing import Any

import pyarrow as pa
from PIL import Image
from pydantic import BaseModel, Field

from roomspace.core.errors import BadInput, require
from roomspace.core.records import Row, validated
from roomspace.core.seeding import Seed
from roomspace.output.dataset import SCENES_TABLE, Dataset
from roomspace.output.schemas.columns import schema_of
from roomspace.pipeline.config import BuildConfig, PortableConfig
from roomspace.pipeline.plan import house_scenes
from roomspace.pipeline.question_sets import suite_rows
from roomspace.pipeline.rooms import Source, room_rows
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


class Share(BaseModel):
    """Which rooms a stream takes, and how many rows of each."""

    start: int = Field(0, ge=0)
    per_room: int | None = Field(None, ge=1)
    rank: int | None = Field(None, ge=0)
    world_size: int | None = Field(None, ge=1)


@dataclass
class Stream:
    """Iterate it, or give it to a PyTorch `DataLoader`. Each iteration begins at `start`."""

    recipes: dict[int, Recipe] = field(repr=False)
    """By the room from which each holds."""
    share: Share
    size: int | None

    def __post_init__(self) -> None:
        if find_spec("torch"):  # A DataLoader takes anything else for a list.
            import_module("torch.utils.data").IterableDataset.register(Stream)

    def __iter__(self) -> Iterator[Row]:
        rank, ranks = self._rank()
        worker = (data := sys.modules.get("torch.utils.data")) and data.get_worker_info()
        number, workers = (worker.id, worker.num_workers) if worker else (0, 1)
        return map(_with_pil_images, self._rows(rank + ranks * number, ranks * workers))

    def to_dataset(self, shards: int = 1) -> Any:
        """A `datasets.IterableDataset`, with one shard for each process that will read it."""
        schema = self.schema
        return self.converted(partial(_with_columns, schema.names), schema, shards)

    def converted(self, convert: Callable[[Row], Row], schema: pa.Schema, shards: int) -> Any:
        """The same, where each row is given another layout. Its pictures are still encoded."""
        datasets = require("datasets", "train")
        if type(shards) is not int or shards < 1:
            raise BadInput("shards must be a whole number from 1")
        parts = [(number, shards) for number in range(shards)]
        return datasets.IterableDataset.from_generator(
            _shard_rows,
            features=datasets.Features.from_arrow_schema(schema),
            gen_kwargs={"stream": self, "convert": convert, "parts": parts},
        )

    def _rank(self) -> tuple[int, int]:
        if self.share.world_size:
            return self.share.rank or 0, self.share.world_size
        group = sys.modules.get("torch.distributed")
        if group and group.is_available() and group.is_initialized():
            return group.get_rank(), group.get_world_size()
        return 0, 1

    def __getstate__(self) -> dict[str, Any]:
        """A spawned worker belongs to no process group, so it is told its parent's rank."""
        rank, ranks = self._rank()
        told = self.share.model_copy(update={"rank": rank, "world_size": ranks})
        return vars(replace(self, share=told) if ranks > 1 else self)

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

    def _rows(self, part: int, parts: int) -> Iterator[Row]:
        """Those of every room whose index leaves `part` when divided by `parts`."""
        first = self.share.start + (part - self.share.start) % parts
        sources = _sources(self.recipes[0].rooms.loaded(), first, parts)
        indices = count(first, parts) if self.size is None else range(first, self.size, parts)
        maker, empty = None, 0
        for index, source in zip(indices, sources, strict=False):
            recipe = self.recipes[max(room for room in self.recipes if room <= index)]
            if maker is None or maker.recipe is not recipe:
                maker = _RowMaker(recipe, self.share.per_room)
            rows = maker.rows(index, source)
            yield from rows
            empty = 0 if rows else empty + 1
            if maker.has_run_out:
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
        return not (self.recipe.room_tasks or self._suites)

    def rows(self, index: int, source: Source) -> list[Row]:
        config, weights = self._config.for_room(index), self.recipe.weights
        rng = Seed(config.seed, config.split, index).generator("stream")
        names = [*self.recipe.room_tasks, *self.recipe.suites]
        if weights:
            total = sum(weights.values())
            names = [names[rng.choice(len(names), p=[weights[name] / total for name in names])]]
        rows: list[Row] = []
        if options := {name: config.options[name] for name in names if name in config.options}:
            asked = config.model_copy(update={"options": options})
            for made in room_rows(asked, index, source, questions_only=True)[0].values():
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


def _sources(config: BuildConfig, first: int, step: int) -> Iterator[Source]:
    if config.stored is not None:
        rooms = Dataset.open(config.stored).rows(SCENES_TABLE, split=config.split)
        return islice(rooms, first, None, step)
    if config.source != BUILTIN:
        return islice(house_scenes(config), first, None, step)
    return repeat(None)


def _shard_rows(
    stream: Stream, convert: Callable[[Row], Row], parts: list[tuple[int, int]]
) -> Iterator[Row]:
    """`datasets` shares the shards out itself, so only a rank that was given by hand counts."""
    rank, ranks = stream.share.rank or 0, stream.share.world_size or 1
    for number, shards in parts:
        yield from map(convert, stream._rows(rank + ranks * number, ranks * shards))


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
