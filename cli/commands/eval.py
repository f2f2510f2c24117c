"""`roomspace eval`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from roomspace.cli.console import progress_bar, say, show
from roomspace.cli.options import (
    BudgetOption,
    DatasetArgument,
    EffortOption,
    JudgeOption,
    LimitOption,
    MaxTokensOption,
    OverwriteOption,
    PluginOption,
    SeedOption,
    SplitOption,
    WhereOption,
)


def command(
    dataset: DatasetArgument,
    model: Annotated[str, Option(metavar="PROVIDER/NAME", help="Any model that Inspect reaches.")],
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="The replies, which a rerun adds to. [NAME-replies.jsonl]"),
    ] = None,
    table: Annotated[
        str | None, Option(metavar="A,B|all", help="The tables to ask. [text; for a preset, all]")
    ] = None,
    kinds: Annotated[str | None, Option(metavar="A,B", help="Only these kinds.")] = None,
    split: SplitOption = None,
    where: WhereOption = None,
    ids: Annotated[
        str | None, Option(metavar="FILE|A,B", help="Only the rows with these ids.")
    ] = None,
    limit: LimitOption = None,
    prompt: Annotated[
        str,
        Option(metavar="NAME", help="bare, guided, cot or solver; StepGame has more of its own."),
    ] = "bare",
    shots: Annotated[int, Option(metavar="N", help="Worked examples, from other rooms.")] = 0,
    modality: Annotated[
        str | None,
        Option(
            metavar="NAME", help="text hides pictures. Stories also take image, both, wrong-image."
        ),
    ] = None,
    circular: Annotated[
        bool, Option("--circular", help="Ask every rotation of the choices; all must be right.")
    ] = False,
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
    max_tokens: MaxTokensOption = None,
    reasoning_effort: EffortOption = None,
    thinking_budget: BudgetOption = None,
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
    dry_run: Annotated[
        bool, Option("--dry-run", help="Count the requests, pictures and tokens, and send nothing.")
    ] = False,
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
