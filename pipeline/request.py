"""A build's options, from flags, a TOML file and the dataset that it asks again."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.ranges import flag_of
from roomspace.core.reading import PathLike
from roomspace.core.records import Row, read_toml, validated
from roomspace.core.registry import Registry
from roomspace.output.dataset import Dataset
from roomspace.pipeline.config import (
    OWN_OPTIONS,
    SWITCHES,
    BuildConfig,
    BuildPart,
    HouseSizes,
    Location,
    PortableConfig,
    RoomSettings,
    Size,
    chosen_tasks,
    option_names,
)
from roomspace.pipeline.execution.processes import cores
from roomspace.scenes.scene import BUILTIN
from roomspace.tasks.plugins import Plugin, load_plugins
from roomspace.tasks.registry import DEFAULT_TASKS, tasks_of
from roomspace.tasks.room_task import RoomTask
from roomspace.tasks.stored import open_dataset, task_of

MAX_WORKERS = 1024
PRESETS = Registry(
    "preset",
    ((file.stem, file) for file in sorted(Path(__file__).with_name("presets").glob("*.toml"))),
)


class RunOptions(BaseModel):
    """Where and how a build runs. None of it changes a row."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    out: Location
    plugin: Path | tuple[Path, ...] = ()
    workers: int | None = Field(None, ge=1, le=MAX_WORKERS)
    scheduler: str | None = None
    overwrite: bool = False

    @property
    def processes(self) -> int:
        """How many may work at once on this machine."""
        return self.workers or cores()


@dataclass(frozen=True)
class Request:
    config: BuildConfig
    run: RunOptions
    plugins: tuple[Plugin, ...]
    stored: Dataset | None
    """The dataset that `--from` names."""

    @property
    def portable(self) -> PortableConfig:
        return PortableConfig(self.config.as_row(), self.plugins)


_OWN = (*OWN_OPTIONS, *RunOptions.model_fields)
_WORDS = ("renderer", "arrangement")


def resolve(flags: Mapping[str, Any], config_file: PathLike | None = None) -> Request:
    """For a build, which needs a folder and an end."""
    options, in_file = read_options(flags, config_file)
    try:
        request = request_for(options, str(config_file) if in_file else "", in_file)
    except BadInput as error:
        if in_file and error.is_about(_tidied(flags, "")):
            raise BadInput(str(error).removeprefix(f"{config_file}: ")) from error
        raise
    config = request.config
    if "out" not in options:
        raise BadInput("--out is missing: name the dataset's folder")
    if (config.source, config.size, config.stored) == (BUILTIN, None, None):
        raise BadInput("--size is missing: say how many rooms, such as 100 or 10k")
    return request


def read_options(flags: Mapping[str, Any], config_file: PathLike | None) -> tuple[Row, Row]:
    """All options, and those of the file.

    Flags win over the file, that over a preset, and None is unset.
    """
    in_file = _from_file(config_file) if config_file else {}
    options = _overlaid(in_file, _tidied(flags, ""))
    if (name := options.get("preset")) is not None:
        file = PRESETS.find(str(name))
        # With other parts it is no longer the preset, so the dataset must not bear its name.
        named = {"preset": None if "parts" in options else file.stem}
        options = _overlaid(_from_file(file), options) | named
    return options, in_file


def _from_file(file: PathLike) -> Row:
    options = _tidied(read_toml(file), f"{file}: ")
    parts = options.get("parts")
    if isinstance(parts, list) and all(isinstance(part, dict) for part in parts):
        options["parts"] = [_tidied(part, f"{file}: ") for part in parts]
    return options


def request_for(given: Row, place: str = "", from_file: Collection[str] = ()) -> Request:
    """What is given wins over the settings of `--from`."""
    options = dict(given)
    taken = {name: options.pop(name) for name in RunOptions.model_fields if name in options}
    run = validated(RunOptions, {"out": ""} | taken, place)
    plugins = tuple(load_plugins(run.plugin))
    _refuse_taken_flags(plugins)
    _refuse_unknown(options, place, from_file)
    if run.workers and run.scheduler:
        raise BadInput("--workers is for a local cluster, so it cannot go with --scheduler")

    stored = open_dataset(str(options["from"])) if "from" in options else None
    config = BuildConfig.of(_with_inherited(stored, options) if stored else options, place)
    for part in config.parts:
        _check(config, part)
    if config.shared is not None and config.source != BUILTIN:
        raise BadInput("a build of several parts samples its rooms, so it cannot go with --source")
    return Request(config, run, plugins, stored)


def _refuse_unknown(options: Row, place: str, from_file: Collection[str]) -> None:
    tasks = tasks_of(RoomTask).values()
    for name in options:
        # Tasks are imported one by one, and only until one of them has the option.
        if name in _OWN or any(name in task.options.model_fields for task in tasks):
            continue
        known = *_OWN, *option_names(tasks)
        if name in from_file:
            raise BadInput(f"{place}: {unknown('option', name, known)}")
        raise BadInput(unknown("option", flag_of(name), map(flag_of, known)))


def _refuse_taken_flags(plugins: Collection[Plugin]) -> None:
    """The manifest has one value for each flag, so a plug-in's default would replace another's."""
    tasks = tasks_of(RoomTask)
    for task, file in {task: plugin.name for plugin in plugins for task in plugin.tasks}.items():
        for name, field in tasks[task].options.model_fields.items():
            namesakes = (other.options.model_fields.get(name, field) for other in tasks.values())
            if name in _OWN or any(other.default != field.default for other in namesakes):
                raise BadInput(f"{file}: task {task!r}: the flag {flag_of(name)} is taken")


def _tidied(options: Mapping[str, Any], place: str) -> Row:
    tidy: Row = {}
    for key, value in options.items():
        name = key.strip().lower().replace("-", "_").strip("_")
        if name in tidy:
            raise BadInput(f"{place}the option {quoted(name)} is given twice")
        if value is not None:
            tidy[name] = value.strip().lower() if name in _WORDS and type(value) is str else value
    return tidy


def _overlaid(under: Row, over: Row) -> Row:
    """A list of tasks replaces the switches beneath it."""
    dropped = set(SWITCHES if "tasks" in over else ())
    return {name: value for name, value in under.items() if name not in dropped} | over


def _with_inherited(stored: Dataset, options: Row) -> Row:
    if stored.manifest.origin != "build":
        raise BadInput(f"--from {stored.folder.name}: it holds no rooms")
    split = options.get("split", stored.main_split)
    if not isinstance(split, str) or split not in stored.manifest.splits:
        raise BadInput(f"--from {stored.folder.name}: {unknown('split', split, stored.splits)}")
    settings = stored.manifest.config_of(split)
    seed = settings.get("seed", 0)
    if settings.get("decor_seed") is None and options.get("seed", seed) != seed:
        settings["decor_seed"] = seed  # New frames must look like the stored pictures.
    for name in RoomSettings.model_fields.keys() & options.keys():
        given, before = (validated(RoomSettings, _only(name, o)) for o in (options, settings))
        if given != before and (name, options[name]) != ("renderer", "none"):
            raise BadInput(f"--from keeps the stored rooms, so {flag_of(name)} cannot change")
    if "tasks" not in options:
        for table in stored.manifest.tables:
            task_of(stored, table)  # Refuses where its plug-in is missing.
    settings.pop("preset", None)
    if "tasks" in options and settings.get("parts"):
        settings["rooms"] = _house_sizes(settings.pop("parts"), options.get("size"))
    merged = _overlaid(settings, options)
    tasks = chosen_tasks(merged)
    unset = {"size", "from", *(n for t in tasks for n in t.options.outdated_by(options.keys()))}
    usable = {*_OWN, *option_names(tasks)} - unset
    return {name: value for name, value in merged.items() if name in usable or name in options}


def _house_sizes(parts: object, size: object) -> list[int]:
    """Of the stored parts that the first `size` rooms come from."""
    stored = validated(_StoredParts, {"parts": parts, "size": size})
    sizes, first = set[int](), 0
    for part in stored.parts:
        if stored.size is None or first < stored.size:
            sizes.update(part.rooms)
        first += part.size
    return sorted(sizes)


class _StoredPart(BaseModel):
    size: Size
    rooms: HouseSizes


class _StoredParts(BaseModel):
    parts: list[_StoredPart]
    size: Size | None


def _only(name: str, options: Row) -> Row:
    return {name: options[name]} if name in options else {}


def _check(config: BuildConfig, part: BuildPart) -> None:
    # A default task is simply left without rows, so that `--renderer none` works alone.
    for task, _ in part.chosen:
        if config.renderer == "none" and task.needs_pictures and task.name not in DEFAULT_TASKS:
            raise BadInput(f"the task {task.name} needs pictures, so --renderer cannot be none")
        if not task.takes_houses and (config.whole_houses or max(part.rooms) > 1):
            able = ",".join(t.name for t in tasks_of(RoomTask).values() if t.takes_houses)
            raise BadInput(
                f"the task {task.name} speaks of one room, and these scenes are houses; "
                f"for houses, use --tasks {able}"
            )
    if config.stored is not None:
        return
    if config.source == BUILTIN and config.whole_houses:
        raise BadInput("--whole-houses is for --source; to sample houses, use --rooms")
    if config.source != BUILTIN and part.rooms != (1,):
        raise BadInput("--rooms is for sampled houses; with --source, use --whole-houses")
    if config.source != BUILTIN and part.arrangement != "typical":
        raise BadInput("--arrangement is for sampled rooms, so it cannot go with --source")
