"""`roomspace export`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from roomspace.cli.console import say
from roomspace.cli.options import (
    BudgetOption,
    DatasetArgument,
    EffortOption,
    LimitOption,
    MaxTokensOption,
    OverwriteOption,
    SplitOption,
    WhereOption,
)


def command(
    dataset: DatasetArgument,
    format: Annotated[
        str,
        Option(
            metavar="NAME",
            help="jsonl, golem, houses, gltf, mp4, lm-eval, lmms-eval, vlmevalkit, openai-batch, "
            "anthropic-batch, trl, verl, easyr1 or sharegpt.",
        ),
    ],
    out: Annotated[Path, Option(metavar="PATH", help="A folder, or one .jsonl or .jsonl.gz file.")],
    table: Annotated[str | None, Option(metavar="A,B", help="Only these tables.")] = None,
    split: SplitOption = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="A batch's model. The next five are for it too.")
    ] = None,
    where: WhereOption = None,
    limit: LimitOption = None,
    max_tokens: MaxTokensOption = None,
    reasoning_effort: EffortOption = None,
    thinking_budget: BudgetOption = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Write a dataset as plain files, as 3D scenes, or for a harness, a service or a trainer.

    Example: roomspace export out/rooms --format jsonl --out out/rooms-jsonl
    """
    from roomspace.api.exporting import export

    batch = {
        "model": model, "where": where, "limit": limit, "max_tokens": max_tokens,
        "reasoning_effort": reasoning_effort, "thinking_budget": thinking_budget,
    }  # fmt: skip
    export(dataset, format, out, table=table, split=split, overwrite=overwrite, batch=batch)
    say(f"Wrote {out}")
