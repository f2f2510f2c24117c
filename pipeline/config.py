"""What decides a dataset's rows: the rooms' settings, the tasks and each task's options."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Any

import pyarrow as pa
from pydantic import BaseModel, BeforeValidator, Field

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
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.room_task import RoomTask

MAX_PARTS = 100
_OF_A_PART = ("size", "tasks", "rooms", "arrangement")  # With its tasks' options.
SWITCHES = ("consistency", "visual")
"""Flags that add the task of their name to `--tasks`, or take it away."""

Size = Annotated[Count, Field(ge=1, le=MAX_SIZE)]
SeedNumber = Annotated[int, Field(ge=0, lt=1 << 63)]
Location = Annotated[str, BeforeValidator(lambda v: str(v) if isinstance(v, Path) else v)]


class RoomSettings(RenderSettings):
    """What decides the `scenes` table."""

    source: Location = BUILTIN
    arrangement: Arrangement = "typical"
    rooms: Annotated[Numbers, within(1, MAX_ROOMS)] = (1,)
    whole_houses: bool = False
    single_room: bool = False
    min_objects: int = Field(0, ge=0)
    skip_bad: bool = False


class BuildConfig(RoomSettings):
    """The manifest records it flat, each option under its flag's name."""

    size: Size | None = None
    seed: SeedNumber = 0
    split: SplitName = "test"
    stored: Location | None = Field(None, alias="from")
    options: dict[str, TaskOptions] = Field(exclude=True)
    """By task, for each that is to be made. Empty where there are parts."""
    preset: str | None = None
    parts: tuple["BuildConfig", ...] = Field((), exclude=True)
    """Runs of rooms, one after another, each with a size, tasks and options of its own."""
    shared: Row = Field({}, exclude=True)
    """The tasks' options that were given for all parts."""

    @classmethod
    def of(cls, flat: Mapping[str, Any], place: str = "") -> "BuildConfig":
        """Its plug-ins must be loaded."""
        if flat.get("parts") is not None:
            return cls._of_parts(flat, place)
        tasks = chosen_tasks(flat, place)
        taken = {*option_names(tasks), "tasks", *SWITCHES}
        own = {name: value for name, value in flat.items() if name not in taken}
        known = tasks_of(RoomTask).values()
        for name in own:
            if owners := [task.name for task in known if name in task.options.model_fields]:
                tasks_named = " or ".join(owners)
                raise BadInput(f"{flag_of(name)} is for {tasks_named}, which --tasks leaves out")
        options = {
            task.name: validated(task.options, _picked(flat, option_names([task])), place)
            for task in tasks
        }
        if own.get("source", BUILTIN) == BUILTIN and own.get("from") is None:
            own.setdefault("rooms", max(task.house_sizes(options[task.name]) for task in tasks))
        return validated(cls, own | {"options": options}, place)

    @classmethod
    def _of_parts(cls, flat: Mapping[str, Any], place: str) -> "BuildConfig":
        of_tasks = option_names(tasks_of(RoomTask).values())
        shared = _picked(flat, of_tasks)
        common = {k: v for k, v in flat.items() if k not in (*shared, "parts", "tasks", *SWITCHES)}
        parts = []
        for number, own in enumerate(validated(_Parts, dict(flat), place).parts, 1):
            where = f"{place or 'parts'}, part {number}"
            for name in own.keys() - {*_OF_A_PART, *of_tasks}:
                raise BadInput(f"{where}: {unknown('option', name, (*_OF_A_PART, *of_tasks))}")
            if "size" not in own:
                raise BadInput(f"{where}: size is missing")
            usable = _picked(shared, option_names(chosen_tasks(own, where)))
            parts.append(cls.of(common | usable | own, where))
        size = sum(part.size or 0 for part in parts)
        whole = common | {"size": size, "options": {}, "parts": parts, "shared": shared}
        config = validated(cls, whole, place)
        config._refuse_unheeded(flat, place)
        return config

    def _refuse_unheeded(self, flat: Mapping[str, Any], place: str) -> None:
        """A part's own options win, so one that is given for all may have reached none."""
        rows = [part.as_row() for part in self.parts]
        unheeded = [
            name
            for name, value in self.shared.items()
            if not any(
                name in row and _same(part, name, value)
                for part, row in zip(self.parts, rows, strict=True)
            )
        ]
        if flat.get("size") is not None and parse_count(flat["size"]) != self.size:
            unheeded.append("size")
        made = {"tasks": [task.name for task in self.tasks]}
        if {"tasks", *SWITCHES} & flat.keys() and chosen_tasks(
            made | dict(flat), place
        ) != self.tasks:
            unheeded.append("tasks")
        if unheeded:
            raise BadInput(
                f"{flag_of(unheeded[0])} would change no part of this build; "
                "to change a preset's parts, copy its file and give that with --config"
            )

    @property
    def runs(self) -> list[tuple[int, "BuildConfig"]]:
        """Each part with its first room. Without parts, the whole is the one part."""
        firsts = accumulate((part.size or 0 for part in self.parts), initial=0)
        return list(zip(firsts, self.parts or [self], strict=False))

    def for_room(self, index: int) -> "BuildConfig":
        return next(part for first, part in reversed(self.runs) if first <= index)

    @property
    def tasks(self) -> list[RoomTask[Any]]:
        """Those of every part, in the registry's order."""
        names = {name for _, part in self.runs for name in part.options}
        return [task for name, task in tasks_of(RoomTask).items() if name in names]

    @property
    def chosen(self) -> list[tuple[RoomTask[Any], TaskOptions]]:
        known = tasks_of(RoomTask)
        return [(known[name], options) for name, options in self.options.items()]

    @property
    def schemas(self) -> dict[str, pa.Schema]:
        return FIXED_SCHEMAS | {task.name: task.schema for task in self.tasks}

    @property
    def split_options(self) -> tuple[str, ...]:
        """The options that may differ between a dataset's splits."""
        of_tasks = (name for options in self.options.values() for name in options.per_split)
        return *SPLIT_OPTIONS, "decor_seed", *of_tasks

    def warm_up(self) -> None:
        """Compile once, so that the workers find the code cached."""
        for _, part in self.runs:
            for task, options in part.chosen:
                task.warm_up(options)

    def as_row(self) -> Row:
        names = [task.name for task in self.tasks]
        row = self.model_dump(mode="json", by_alias=True) | {"tasks": names} | self.shared
        for options in self.options.values():
            row |= options.model_dump(mode="json")
        if self.parts:
            row["parts"] = [
                _picked(part.as_row(), (*_OF_A_PART, *option_names(part.tasks)))
                for part in self.parts
            ]
        return row | {name: name in names for name in SWITCHES}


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


def _same(part: BuildConfig, name: str, value: object) -> bool:
    """Whether the part has that value of a task's option, however it is spelt."""
    try:
        return BuildConfig.of(part.as_row() | {name: value}).options == part.options
    except BadInput:
        return False


class _TaskChoice(BaseModel):
    tasks: Words | None = None
    consistency: bool | None = None
    visual: bool | None = None


def chosen_tasks(flat: Mapping[str, Any], place: str = "") -> list[RoomTask[Any]]:
    """In the registry's order."""
    choice, known = validated(_TaskChoice, dict(flat), place), tasks_of(RoomTask)
    names = {known.find(name).name for name in choice.tasks or ()}
    names = names or {task.name for task in known.values() if task.by_default}
    for name in SWITCHES:
        if (wanted := getattr(choice, name)) is not None:
            names = names | {name} if wanted else names - {name}
    if not names:
        raise BadInput("these options leave no task to make")
    return [task for task in known.values() if task.name in names]


def option_names(tasks: Iterable[RoomTask[Any]]) -> list[str]:
    return list(dict.fromkeys(name for task in tasks for name in task.options.model_fields))


def _picked(flat: Mapping[str, Any], names: Iterable[str]) -> Row:
    return {name: flat[name] for name in names if name in flat}
