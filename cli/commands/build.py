"""`roomspace build`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option

from roomspace.cli.console import progress_bar, say, summarise
from roomspace.cli.options import JsonOption, OverwriteOption, PluginOption, WorkersOption


def _value(metavar: str, help: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=help, show_default=False)


def _switch(help: str) -> Any:
    return Option(help=help, show_default=False)


# Every option is None until given, so that a config file can tell what to fill in.
def command(
    context: Context,
    size: Annotated[
        str | None,
        _value("N", "Rooms, such as 100 or 10k. With --source or --from, all unless given."),
    ] = None,
    out: Annotated[str | None, _value("DIR", "The dataset's folder or URL.")] = None,
    seed: Annotated[int | None, _value("N", "The same seed gives the same rows. [0]")] = None,
    split: Annotated[str | None, _value("NAME", "The split to write. [test]")] = None,
    kinds: Annotated[
        str | None, _value("LIST", "Kinds of story, such as o2,tpcc+layout. [the usual twelve]")
    ] = None,
    n: Annotated[str | None, _value("LIST", "Objects in a story, such as 3-7. [by kind]")] = None,
    m: Annotated[str | None, _value("LIST", "Pairs that a story relates. [n - 1]")] = None,
    d: Annotated[str | None, _value("LIST", "Tiles in the grid, such as 81,144. [144]")] = None,
    protocol: Annotated[
        str | None, _value("NAME", "How stories are chosen: balanced, paired, original. [balanced]")
    ] = None,
    views: Annotated[
        str | None,
        _value("LIST", "Where stories are told from, such as east_facing. [top_down,north_facing]"),
    ] = None,
    names: Annotated[str | None, _value("NAME", "anonymous hides what the objects are.")] = None,
    wording: Annotated[str | None, _value("NAME", "varied uses several phrasings.")] = None,
    consistency: Annotated[bool | None, _switch("Add the consistency table. [off]")] = None,
    visual: Annotated[bool | None, _switch("Add the visual table. [on]")] = None,
    source: Annotated[
        str | None, _value("PATH", "ProcTHOR houses, procthor-10k or builtin. [builtin]")
    ] = None,
    arrangement: Annotated[
        str | None, _value("NAME", "atypical places furniture against convention. [typical]")
    ] = None,
    single_room: Annotated[bool | None, _switch("Keep only one-room houses. [off]")] = None,
    min_objects: Annotated[int | None, _value("N", "Drop rooms with fewer objects. [0]")] = None,
    skip_bad: Annotated[bool | None, _switch("Go on past unreadable houses. [off]")] = None,
    from_: Annotated[
        str | None, _value("DIR", "Ask again about this dataset's rooms.", "--from")
    ] = None,
    renderer: Annotated[str | None, _value("NAME", "cpu, thor or none. [cpu]")] = None,
    image_size: Annotated[int | None, _value("PIXELS", "The pictures' height. [512]")] = None,
    depth: Annotated[bool | None, _switch("Add depth maps, in millimetres. [off]")] = None,
    plugin: PluginOption = None,
    config: Annotated[Path | None, _value("FILE.toml", "Options from a file; flags win.")] = None,
    workers: WorkersOption = None,
    scheduler: Annotated[str | None, _value("ADDRESS", "Run on this Dask cluster.")] = None,
    overwrite: OverwriteOption = False,
    json: JsonOption = False,
) -> None:
    """Build a dataset of rooms, pictures and questions.

    The same command again finishes an interrupted build, and a larger --size extends it.

    Example: roomspace build --size 1k --out out/rooms
    """
    from roomspace.pipeline.build import build
    from roomspace.pipeline.config import resolve

    flags = {name: v for name, v in context.params.items() if name not in ("config", "json")}
    request = resolve(flags | {"plugin": plugin or None, "overwrite": overwrite or None}, config)
    try:
        with progress_bar("rooms") as progress:
            summary = build(request, progress)
    except KeyboardInterrupt:
        say("Stopped. The same command, without --overwrite, goes on from the finished shards.")
        raise
    summarise(summary, json)
