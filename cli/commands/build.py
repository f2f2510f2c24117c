"""`roomspace build`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Context, Option
from typer.core import TyperCommand

from roomspace.cli import task_flags
from roomspace.cli.console import progress_bar, say, summarise
from roomspace.cli.options import JsonOption, OverwriteOption, PluginOption, WorkersOption

CONTEXT = task_flags.CONTEXT


class Command(TyperCommand):
    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        """Only `--help` pays for importing the tasks."""
        from roomspace.tasks.registry import tasks_of
        from roomspace.tasks.room_task import RoomTask

        told: set[tuple[str, str]] = set()
        for task in tasks_of(RoomTask).values():
            with formatter.section(f"The task {task.name}"):
                formatter.write_text(task.summary)
                flags = task_flags.described(task)
                if shared := [flag for flag, words in flags if (flag, words) in told]:
                    formatter.write_text(f"It takes {', '.join(shared)}, as above.")
                if own := [line for line in flags if line not in told]:
                    formatter.write_dl(own)
                told.update(flags)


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
    preset: Annotated[
        str | None, _value("NAME", "Ready-made options: benchmark, quick or thesis.")
    ] = None,
    seed: Annotated[int | None, _value("N", "The same seed gives the same rows. [0]")] = None,
    split: Annotated[str | None, _value("NAME", "The split to write. [test]")] = None,
    tasks: Annotated[
        str | None, _value("LIST", "The tables of questions to make, listed below. [text,visual]")
    ] = None,
    consistency: Annotated[bool | None, _switch("Add the consistency table. [off]")] = None,
    visual: Annotated[bool | None, _switch("Add the visual table. [on]")] = None,
    source: Annotated[
        str | None, _value("PATH", "Your rooms or ProcTHOR houses, or procthor-10k. [builtin]")
    ] = None,
    arrangement: Annotated[
        str | None, _value("NAME", "atypical places furniture against convention. [typical]")
    ] = None,
    rooms: Annotated[
        str | None, _value("LIST", "Sample houses of so many rooms in turn, from 1 to 12. [1]")
    ] = None,
    whole_houses: Annotated[bool | None, _switch("Keep --source's houses whole. [off]")] = None,
    single_room: Annotated[bool | None, _switch("Keep only one-room houses. [off]")] = None,
    min_objects: Annotated[int | None, _value("N", "Drop rooms with fewer objects. [0]")] = None,
    skip_bad: Annotated[bool | None, _switch("Go on past unreadable houses. [off]")] = None,
    from_: Annotated[
        str | None, _value("DIR", "Ask again about this dataset's rooms.", "--from")
    ] = None,
    renderer: Annotated[str | None, _value("NAME", "cpu, thor or none. [cpu]")] = None,
    image_size: Annotated[int | None, _value("PIXELS", "The pictures' height. [512]")] = None,
    depth: Annotated[bool | None, _switch("Add depth maps, in millimetres. [off]")] = None,
    decor_seed: Annotated[
        int | None, _value("N", "The seed of colours, materials and lights. [--seed]")
    ] = None,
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
    from roomspace.api.building import build

    flags = {name: value for name, value in context.params.items() if name != "json"}
    flags |= {"plugin": plugin or None, "overwrite": overwrite or None}
    flags |= task_flags.parsed(context.args)
    try:
        with progress_bar("rooms"):
            summary = build(**flags)
    except KeyboardInterrupt:
        say("Stopped. The same command, without --overwrite, goes on from the finished shards.")
        raise
    summarise(summary, json)
