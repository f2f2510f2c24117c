"""`roomspace suite`."""

from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Context, Option

from roomspace.cli import task_flags
from roomspace.cli.console import progress_bar, summarise
from roomspace.cli.options import JsonOption, OverwriteOption, SeedOption
from roomspace.core.errors import BadInput

CONTEXT = task_flags.CONTEXT


def command(
    context: Context,
    name: Annotated[str | None, Argument(help="Left out, the suites are listed.")] = None,
    size: Annotated[str | None, Option(metavar="N", help="Items, such as 500 or 10k.")] = None,
    out: Annotated[str | None, Option(metavar="DIR", help="The dataset's folder or URL.")] = None,
    seed: SeedOption = 0,
    split: Annotated[str, Option(metavar="NAME", help="The split to write.")] = "test",
    overwrite: OverwriteOption = False,
    json: JsonOption = False,
) -> None:
    """Generate a companion benchmark, with checked labels.

    `roomspace suite` alone lists each suite with its own options.

    Example: roomspace suite stepgame --size 1k --hops 1-10 --out out/stepgame
    """
    from roomspace.api.building import build_suite

    if name is None:
        print(*_listing(), sep="\n")
        return
    if size is None or out is None:
        raise BadInput(f"{'--size' if size is None else '--out'} is missing")
    with progress_bar("items"):
        summary = build_suite(
            name,
            out,
            size=size,
            seed=seed,
            split=split,
            options=dict(task_flags.parsed(context.args)),
            overwrite=overwrite,
        )
    summarise(summary, json)


def _listing() -> Iterator[str]:
    from roomspace.tasks.registry import tasks_of
    from roomspace.tasks.task import Suite

    for suite in tasks_of(Suite).values():
        yield f"{suite.name}: {suite.summary}"
        yield from (f"    {flag:16} {words}" for flag, words in task_flags.described(suite))
