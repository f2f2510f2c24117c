"""A build's options, from flags, a TOML file and the dataset that it asks again."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from roomspace.calculi.plugins import Plugin, load_plugins
from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.ranges import Count
from roomspace.core.reading import PathLike
from roomspace.core.records import Row, read_toml, validated
from roomspace.output.dataset import Dataset
from roomspace.output.manifest import MANIFEST, MAX_SIZE, SplitName
from roomspace.render.settings import RenderSettings
from roomspace.scenes.sampling.sampler import Arrangement
from roomspace.scenes.scene import BUILTIN
from roomspace.tasks.stories.settings import TextSettings

MAX_WORKERS = 1024

Size = Annotated[Count, Field(ge=1, le=MAX_SIZE)]
SeedNumber = Annotated[int, Field(ge=0, lt=1 << 63)]
_Location = Annotated[str, BeforeValidator(lambda v: str(v) if isinstance(v, Path) else v)]
_Paths = Annotated[
    tuple[Path, ...], BeforeValidator(lambda v: [v] if isinstance(v, str | Path) else v)
]


class RoomSettings(RenderSettings):
    """What decides the `scenes` table."""

    source: _Location = BUILTIN
    arrangement: Arrangement = "typical"
    single_room: bool = False
    min_objects: int = Field(0, ge=0)
    skip_bad: bool = False


class BuildConfig(TextSettings, RoomSettings):
    """What decides the rows. The manifest records it."""

    size: Size | None = None
    seed: SeedNumber = 0
    split: SplitName = "test"
    stored: _Location | None = Field(None, alias="from")
    visual: bool = True

    def as_row(self) -> Row:
        return self.model_dump(mode="json", by_alias=True)


class RunOptions(BaseModel):
    """Where and how a build runs. None of it changes a row."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    out: _Location
    plugin: _Paths = ()
    workers: int | None = Field(None, ge=1, le=MAX_WORKERS)
    scheduler: str | None = None
    overwrite: bool = False


@dataclass(frozen=True)
class Request:
    config: BuildConfig
    run: RunOptions
    plugins: tuple[Plugin, ...]
    stored: Dataset | None
    """The dataset that `--from` names."""


_OPTIONS = (*BuildConfig.model_validate({}).as_row(), *RunOptions.model_fields)
_WORDS = ("renderer", "arrangement")


def resolve(flags: Mapping[str, Any], config_file: PathLike | None = None) -> Request:
    """Flags win over the file, and the file over the settings of `--from`. None is unset."""
    given = _tidied(flags, "")
    from_file = _tidied(read_toml(config_file), f"{config_file}: ") if config_file else {}
    place = str(config_file) if from_file else ""
    options = from_file | given
    if "out" not in options:
        raise BadInput("--out is missing: name the dataset's folder")
    run = validated(RunOptions, _take(options, RunOptions.model_fields), place)
    if run.workers and run.scheduler:
        raise BadInput("--workers is for a local cluster, so it cannot go with --scheduler")
    plugins = tuple(load_plugins(run.plugin))

    stored = Dataset.open(str(options["from"])) if "from" in options else None
    if stored is not None:
        options = _inherited(stored, options) | options
    config = validated(BuildConfig, options, place)
    _check(config)
    return Request(config, run, plugins, stored)


def stored_config(dataset: Dataset) -> BuildConfig:
    """The settings of a built dataset. Its plug-ins must be loaded."""
    return validated(BuildConfig, dataset.manifest.config, dataset.folder.describe(MANIFEST))


def _tidied(options: Mapping[str, Any], place: str) -> Row:
    tidy: Row = {}
    for key, value in options.items():
        name = key.strip().lower().replace("-", "_").strip("_")
        if name not in _OPTIONS:
            raise BadInput(place + unknown("option", key, _OPTIONS))
        if name in tidy:
            raise BadInput(f"{place}the option {quoted(name)} is given twice")
        if value is not None:
            tidy[name] = value.strip().lower() if name in _WORDS and type(value) is str else value
    return tidy


def _take(options: Row, names: Mapping[str, object]) -> Row:
    return {name: options.pop(name) for name in names if name in options}


def _inherited(stored: Dataset, options: Row) -> Row:
    if stored.manifest.origin != "build":
        raise BadInput(f"--from {stored.folder.name}: it holds no rooms")
    split = options.get("split", stored.main_split)
    if not isinstance(split, str) or split not in stored.manifest.splits:
        raise BadInput(f"--from {stored.folder.name}: {unknown('split', split, stored.splits)}")
    settings = stored.manifest.config | stored.manifest.splits[split].options | {"split": split}
    for name in RoomSettings.model_fields.keys() & options.keys():
        leaves_out_pictures = (name, options[name]) == ("renderer", "none")
        if options[name] != settings.get(name) and not leaves_out_pictures:
            flag = name.replace("_", "-")
            raise BadInput(f"--from keeps the stored rooms, so --{flag} cannot change")
    # The stored m was chosen for the stored n.
    dropped = {"size", "from"} | ({"m"} if "n" in options else set())
    return {name: value for name, value in settings.items() if name not in dropped}


def _check(config: BuildConfig) -> None:
    if config.stored is not None:
        return
    if config.source == BUILTIN and config.size is None:
        raise BadInput("--size is missing: say how many rooms, such as 100 or 10k")
    if config.source != BUILTIN and config.arrangement != "typical":
        raise BadInput("--arrangement is for sampled rooms, so it cannot go with --source")
