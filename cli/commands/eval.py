"""`roomspace eval`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from roomspace.cli.console import progress_bar, say, show
from roomspace.cli.options import (
    DatasetArgument,
    JudgeOption,
    OverwriteOption,
    PluginOption,
    SeedOption,
    SplitOption,
)


def command(
    dataset: DatasetArgument,
    model: Annotated[str, Option(metavar="PROVIDER/NAME", help="Any model that Inspect reaches.")],
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="The replies, which a rerun adds to. [NAME-replies.jsonl]"),
    ] = None,
    table: Annotated[str | None, Option(metavar="NAME", help="The table to ask. [text]")] = None,
    kinds: Annotated[str | None, Option(metavar="A,B", help="Only these kinds.")] = None,
    split: SplitOption = None,
    limit: Annotated[
        str | None, Option(metavar="N", help="Only so many rows, scattered over the table.")
    ] = None,
    prompt: Annotated[
        str,
        Option(metavar="NAME", help="bare, guided, cot or solver; StepGame has more of its own."),
    ] = "bare",
    shots: Annotated[int, Option(metavar="N", help="Worked examples, from other rooms.")] = 0,
    modality: Annotated[
        str | None,
        Option(metavar="NAME", help="text, image, both or wrong-image, on the rows that suit all."),
    ] = None,
    breadth: Annotated[
        int | None, Option(metavar="N", help="The branches that a tree of thoughts keeps.")
    ] = None,
    depth: Annotated[
        int | None, Option(metavar="N", help="The most steps in a tree of thoughts.")
    ] = None,
    play: Annotated[
        str | None, Option(metavar="NAME", help="Play move by move: steps or backtracking.")
    ] = None,
    max_steps: Annotated[int | None, Option(metavar="N", help="The most moves in a game.")] = None,
    repeats: Annotated[
        str, Option(metavar="N|auto", help="auto repeats until accuracy is known to ±0.01.")
    ] = "1",
    max_repeats: Annotated[int | None, Option(metavar="N", help="The cap on auto. [10]")] = None,
    temperature: Annotated[float | None, Option(metavar="X", help="[the provider's]")] = None,
    top_p: Annotated[float | None, Option(metavar="X", help="[the provider's]")] = None,
    max_tokens: Annotated[int | None, Option(metavar="N", help="The limit on a reply.")] = None,
    seed: SeedOption = 0,
    base_url: Annotated[str | None, Option(metavar="URL", help="The model's server.")] = None,
    model_arg: Annotated[
        list[str] | None,
        Option("--model-arg", "-M", metavar="KEY=VALUE", help="For the provider. May be repeated."),
    ] = None,
    connections: Annotated[
        int | None, Option(metavar="N", min=1, help="The most requests at once.")
    ] = None,
    timeout: Annotated[
        int | None, Option(metavar="SECONDS", help="The longest wait for one request. [600]")
    ] = None,
    judge: JudgeOption = None,
    plugin: PluginOption = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Ask a model a dataset's questions, and keep its replies for `roomspace score`.

    An interrupted run resumes when the same command is given again.

    Example: roomspace eval out/rooms --model openai/gpt-4o-mini --prompt cot --limit 200
    """
    flags = dict(locals())
    from roomspace.api.evaluating import evaluate

    with progress_bar("replies") as advance:
        outcome = evaluate(flags, advance, say)
    show(outcome.figures)
    for line in outcome.notes:
        say(line)
