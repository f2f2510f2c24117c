"""`roomspace suite`."""

from collections.abc import Iterator
from typing import Annotated

from typer import Argument, Context, Option

from roomspace.cli.console import progress_bar, summarise
from roomspace.cli.options import JsonOption, OverwriteOption, SeedOption
from roomspace.core.errors import BadInput, quoted

# A suite's own options arrive unparsed.
CONTEXT = {"allow_extra_args": True, "ignore_unknown_options": True}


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
    from roomspace.pipeline.question_sets import build_suite
    from roomspace.tasks.suites.registry import SUITES

    if name is None:
        print(*_listing(), sep="\n")
        return
    SUITES.find(name)
    if size is None or out is None:
        raise BadInput(f"{'--size' if size is None else '--out'} is missing")
    with progress_bar("items") as progress:
        summary = build_suite(
            name,
            out,
            size=size,
            seed=seed,
            split=split,
            options=dict(_options(context.args)),
            overwrite=overwrite,
            progress=progress,
        )
    summarise(summary, json)


def _options(arguments: list[str]) -> Iterator[tuple[str, str | bool]]:
    """`--key value`, `--key=value`, `--key` and `--no-key`."""
    rest = list(arguments)
    while rest:
        flag, equals, value = rest.pop(0).partition("=")
        if not flag.startswith("--"):
            raise BadInput(f"expected an option such as --hops, not {quoted(flag)}")
        key = flag[2:].replace("-", "_")
        if equals:
            yield key, value
        elif rest and not rest[0].startswith("--"):
            yield key, rest.pop(0)
        else:
            yield key.removeprefix("no_"), not key.startswith("no_")


def _listing() -> Iterator[str]:
    from roomspace.core.ranges import as_typed
    from roomspace.tasks.suites.registry import SUITES

    for suite in SUITES.values():
        yield f"{suite.name}: {suite.summary}"
        defaults = suite.options().model_dump(mode="json")
        for key, field in suite.options.model_fields.items():
            flag = f"--{key.replace('_', '-')}"
            yield f"    {flag:16} {field.description} [{as_typed(defaults[key])}]"
