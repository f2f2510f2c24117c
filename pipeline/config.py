"""What decides a dataset's rows: the rooms' settings, the tasks and each task's options."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import pyarrow as pa
from pydantic import BaseModel, BeforeValidator, Field

from roomspace.core.errors import BadInput
from roomspace.core.ranges import Count, Numbers, Words, flag_of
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
    """By task, for each that is to be made."""

    @classmethod
    def of(cls, flat: Mapping[str, Any], place: str = "") -> "BuildConfig":
        """Its plug-ins must be loaded."""
        tasks = chosen_tasks(flat, place)
        taken = {*option_names(tasks), "tasks", *SWITCHES}
        own = {name: value for name, value in flat.items() if name not in taken}
        for name in own:
            if owners := [t.name for t in tasks_of(RoomTask).values() if name in option_names([t])]:
                tasks_named = " or ".join(owners)
                raise BadInput(f"{flag_of(name)} is for {tasks_named}, which --tasks leaves out")
        options = {
            task.name: validated(task.options, _picked(flat, option_names([task])), place)
            for task in tasks
        }
        if own.get("source", BUILTIN) == BUILTIN and own.get("from") is None:
            own.setdefault("rooms", max(task.house_sizes(options[task.name]) for task in tasks))
        return validated(cls, own | {"options": options}, place)

    @property
    def chosen(self) -> list[tuple[RoomTask[Any], TaskOptions]]:
        known = tasks_of(RoomTask)
        return [(known[name], options) for name, options in self.options.items()]

    @property
    def schemas(self) -> dict[str, pa.Schema]:
        return FIXED_SCHEMAS | {task.name: task.schema for task, _ in self.chosen}

    @property
    def split_options(self) -> tuple[str, ...]:
        """The options that may differ between a dataset's splits."""
        return *SPLIT_OPTIONS, *(name for o in self.options.values() for name in o.per_split)

    def warm_up(self) -> None:
        """Compile once, so that the workers find the code cached."""
        for task, options in self.chosen:
            task.warm_up(options)

    def as_row(self) -> Row:
        row = self.model_dump(mode="json", by_alias=True) | {"tasks": list(self.options)}
        for options in self.options.values():
            row |= options.model_dump(mode="json")
        return row | {name: name in self.options for name in SWITCHES}


@dataclass(frozen=True)
class PortableConfig:
    """Plain data, since a worker cannot unpickle a plug-in's options before it has the plug-in."""

    flat: Row
    plugins: tuple[Plugin, ...]

    def loaded(self) -> BuildConfig:
        for plugin in self.plugins:
            load_source(plugin.name, plugin.source)
        return BuildConfig.of(self.flat)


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
