"""What decides a dataset's rows: the rooms' settings, the tasks and each task's options."""

import json
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any

import pyarrow as pa
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from roomspace.core.errors import BadInput, unknown
from roomspace.core.ranges import Count, Numbers, Words, flag_of, parse_count
from roomspace.core.records import Row, validated
from roomspace.output.dataset import FIXED_SCHEMAS
from roomspace.output.manifest import MAX_SIZE, SPLIT_OPTIONS, SplitName
from roomspace.render.settings import RenderSettings
from roomspace.scenes.sampling.house.zones import MAX_ROOMS
from roomspace.scenes.sampling.sampler import Arrangement
from roomspace.scenes.scene import BUILTIN
from roomspace.tasks.options import TaskOptions, within
from roomspace.tasks.plugins import Plugin, load_source
from roomspace.tasks.registry import DEFAULT_TASKS, tasks_of
from roomspace.tasks.room_task import RoomTask

MAX_PARTS = 100
_OF_A_PART = ("size", "tasks", "rooms", "arrangement")  # With its tasks' options.
SWITCHES = ("consistency", "visual")
"""Flags that add the task of their name to `--tasks`, or take it away."""
_OF_THE_TASKS = ("tasks", *SWITCHES, "parts")

Size = Annotated[Count, Field(ge=1, le=MAX_SIZE)]
SeedNumber = Annotated[int, Field(ge=0, lt=1 << 63)]
HouseSizes = Annotated[Numbers, within(1, MAX_ROOMS)]
Location = Annotated[str, BeforeValidator(lambda v: str(v) if isinstance(v, Path) else v)]


class RoomSettings(RenderSettings):
    """What decides the `scenes` table."""

    source: Location = BUILTIN
    arrangement: Arrangement = "typical"
    rooms: HouseSizes = (1,)
    whole_houses: bool = False
    single_room: bool = False
    min_objects: int = Field(0, ge=0)
    skip_bad: bool = False


class BuildPart(BaseModel):
    """A run of rooms, with tasks and options of its own."""

    model_config = ConfigDict(frozen=True)

    size: Size | None = None
    arrangement: Arrangement = "typical"
    rooms: HouseSizes = (1,)
    options: dict[str, TaskOptions] = Field(exclude=True)
    """By task, for each that is to be made, in the registry's order."""

    @classmethod
    def of(cls, flat: Mapping[str, Any], place: str) -> "BuildPart":
        tasks = chosen_tasks(flat, place)
        _refuse_options_of_others(flat.keys() - option_names(tasks))
        options = {
            task.name: validated(task.options, _picked(flat, option_names([task])), place)
            for task in tasks
        }
        own = _picked(flat, _OF_A_PART)
        if flat.get("source", BUILTIN) == BUILTIN and flat.get("from") is None:
            own.setdefault("rooms", max(task.house_sizes(options[task.name]) for task in tasks))
        return validated(cls, own | {"options": options}, place)

    @cached_property
    def chosen(self) -> list[tuple[RoomTask[Any], TaskOptions]]:
        known = tasks_of(RoomTask)
        return [(known[name], options) for name, options in self.options.items()]

    def has(self, name: str, value: object) -> bool:
        """Whether one of its tasks has that value of an option, however it is spelt."""
        for options in self.options.values():
            if name in type(options).model_fields:
                with suppress(ValidationError):
                    if options == options.model_validate(options.model_dump() | {name: value}):
                        return True
        return False

    def as_row(self) -> Row:
        row = self.model_dump(mode="json") | {"tasks": list(self.options)}
        for options in self.options.values():
            row |= options.model_dump(mode="json")
        return _picked(row, _OF_A_PART) | row


class BuildConfig(RoomSettings):
    """The manifest records it flat, each option under its flag's name."""

    size: Size | None = None
    seed: SeedNumber = 0
    split: SplitName = "test"
    stored: Location | None = Field(None, alias="from")
    preset: str | None = None
    parts: tuple[BuildPart, ...] = Field(exclude=True)
    """One after another. There is just one unless the options list several."""
    shared: Row | None = Field(None, exclude=True)
    """Where the options list parts, the tasks' options that they give for all."""

    @classmethod
    def of(cls, flat: Mapping[str, Any], place: str = "") -> "BuildConfig":
        """Its plug-ins must be loaded."""
        own = {name: value for name, value in flat.items() if name not in _OF_THE_TASKS}
        if flat.get("parts") is None:
            part = BuildPart.of(flat, place)
            own = _without(own, option_names(task for task, _ in part.chosen))
            return cls._checked(own | {"rooms": part.rooms, "parts": [part]}, place)
        shared = _picked(flat, option_names(tasks_of(RoomTask).values()))
        own = _without(own, shared)
        parts = list(_listed_parts(flat, own, shared, place))
        size = sum(part.size or 0 for part in parts)
        config = cls._checked(own | {"size": size, "parts": parts, "shared": shared}, place)
        for name in config._unheeded(flat, place):
            raise BadInput(
                f"{flag_of(name)} would change no part of this build; "
                "to change a preset's parts, copy its file and give that with --config"
            )
        return config

    @classmethod
    def _checked(cls, values: Row, place: str) -> "BuildConfig":
        config = validated(cls, values, place)
        for part in config.parts:
            for options in part.options.values():
                options.check_split(config.split)
        return config

    def _unheeded(self, flat: Mapping[str, Any], place: str) -> Iterator[str]:
        """A part's own options win, so one that is given for all may have reached none."""
        for name, value in (self.shared or {}).items():
            if not any(part.has(name, value) for part in self.parts):
                yield name
        for name in "arrangement", "rooms":
            given = getattr(self, name)
            is_default = given == BuildPart.model_fields[name].default
            if not is_default and all(getattr(part, name) != given for part in self.parts):
                yield name
        if flat.get("size") is not None and parse_count(flat["size"]) != self.size:
            yield "size"
        made = {"tasks": [task.name for task in self.tasks]}
        if chosen_tasks(made | dict(flat), place) != self.tasks:
            yield "tasks"

    @property
    def first_rooms(self) -> list[int]:
        """Of each part."""
        return list(accumulate((part.size or 0 for part in self.parts[:-1]), initial=0))

    def part_of(self, room: int) -> BuildPart:
        return self.parts[bisect_right(self.first_rooms, room) - 1]

    @property
    def tasks(self) -> list[RoomTask[Any]]:
        """Those of every part, in the registry's order."""
        known = tasks_of(RoomTask)
        return [known[name] for name in known if any(name in p.options for p in self.parts)]

    @property
    def schemas(self) -> dict[str, pa.Schema]:
        return FIXED_SCHEMAS | {task.name: task.schema for task in self.tasks}

    @property
    def split_options(self) -> tuple[str, ...]:
        """The options that may differ between a dataset's splits."""
        of_tasks = (name for task in self.tasks for name in task.options.per_split)
        return *SPLIT_OPTIONS, "decor_seed", *of_tasks

    @property
    def warm_ups(self) -> list[Callable[[], None]]:
        chosen = (pair for part in self.parts for pair in part.chosen)
        return [partial(job, options) for task, options in chosen for job in task.warm_ups]

    def as_row(self) -> Row:
        names = [task.name for task in self.tasks]
        row = self.model_dump(mode="json", by_alias=True) | {"tasks": names}
        if self.shared is None:
            row |= self.parts[0].as_row()
        else:
            row |= self.shared | {"parts": [part.as_row() for part in self.parts]}
        return row | {name: name in names for name in SWITCHES}


OWN_OPTIONS = (
    *(field.alias or name for name, field in BuildConfig.model_fields.items() if not field.exclude),
    *_OF_THE_TASKS,
)
"""Those that belong to no task."""


@dataclass(frozen=True)
class PortableConfig:
    """Plain data, since a worker cannot unpickle a plug-in's options before it has the plug-in."""

    flat: Row
    plugins: tuple[Plugin, ...]

    def loaded(self) -> BuildConfig:
        for plugin in self.plugins:
            load_source(plugin.name, plugin.source)
        return BuildConfig.of(self.flat)


class _Parts(BaseModel):
    parts: Annotated[
        list[Row], BeforeValidator(lambda v: json.loads(v) if isinstance(v, str) else v)
    ] = Field(min_length=1, max_length=MAX_PARTS)


def _listed_parts(
    flat: Mapping[str, Any], common: Row, shared: Row, place: str
) -> Iterator[BuildPart]:
    known = *_OF_A_PART, *option_names(tasks_of(RoomTask).values())
    for number, own in enumerate(validated(_Parts, dict(flat), place).parts, 1):
        where = f"{place or 'parts'}, part {number}"
        for name in own.keys() - known:
            raise BadInput(f"{where}: {unknown('option', name, known)}")
        if own.get("size") is None:
            raise BadInput(f"{where}: size is missing")
        usable = _picked(shared, option_names(chosen_tasks(own, where)))
        yield BuildPart.of(common | usable | own, where)


def _refuse_options_of_others(names: Iterable[str]) -> None:
    for name in sorted(set(names).difference(OWN_OPTIONS)):
        tasks = tasks_of(RoomTask).values()
        if owners := " or ".join(task.name for task in tasks if name in task.options.model_fields):
            raise BadInput(f"{flag_of(name)} is for {owners}, which --tasks leaves out")


class _TaskChoice(BaseModel):
    tasks: Words | None = None
    consistency: bool | None = None
    visual: bool | None = None


def chosen_tasks(flat: Mapping[str, Any], place: str = "") -> list[RoomTask[Any]]:
    """In the registry's order."""
    choice, known = validated(_TaskChoice, dict(flat), place), tasks_of(RoomTask)
    try:
        names = {known.find(name).name for name in choice.tasks or ()} or set(DEFAULT_TASKS)
    except BadInput as error:
        raise BadInput(f"{place}: {error}" if place else str(error), key="tasks") from error
    for name in SWITCHES:
        if (wanted := getattr(choice, name)) is not None:
            names = names | {name} if wanted else names - {name}
    if not names:
        raise BadInput("these options leave no task to make")
    return [known[name] for name in known if name in names]


def option_names(tasks: Iterable[RoomTask[Any]]) -> list[str]:
    return list(dict.fromkeys(name for task in tasks for name in task.options.model_fields))


def _picked(flat: Mapping[str, Any], names: Iterable[str]) -> Row:
    return {name: flat[name] for name in names if name in flat}


def _without(flat: Row, names: Collection[str]) -> Row:
    return {name: value for name, value in flat.items() if name not in names}
