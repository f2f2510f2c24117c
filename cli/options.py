"""Options that several commands share, so that each means one thing."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

DatasetArgument = Annotated[str, Argument(metavar="DIR", help="A dataset's folder or URL.")]
OutOption = Annotated[str, Option("--out", metavar="DIR", help="The dataset's folder or URL.")]
SeedOption = Annotated[int, Option("--seed", help="The same seed gives the same result.")]
SplitOption = Annotated[str | None, Option("--split", metavar="NAME", help="Only this split.")]
OverwriteOption = Annotated[
    bool, Option("--overwrite", help="Replace what an earlier run wrote at --out.")
]
PluginOption = Annotated[
    list[Path] | None,
    Option("--plugin", metavar="FILE.py", help="A file of calculi or tasks. May be repeated."),
]
WorkersOption = Annotated[
    int | None, Option("--workers", metavar="N", min=1, help="Processes to use. [one a core]")
]
JsonOption = Annotated[bool, Option("--json", help="Print the result as one JSON object.")]
JudgeOption = Annotated[
    str | None,
    Option("--judge", metavar="PROVIDER/NAME", help="The model that grades free answers 0 to 2."),
]
WhereOption = Annotated[
    list[str] | None,
    Option("--where", metavar="COLUMN=A,B", help="Only such rows; also != < >. May be repeated."),
]
LimitOption = Annotated[
    str | None, Option("--limit", metavar="N", help="Only so many rows, scattered over each table.")
]
MaxTokensOption = Annotated[
    int | None, Option("--max-tokens", metavar="N", help="The limit on a reply, with its thinking.")
]
EffortOption = Annotated[
    str | None,
    Option(
        "--reasoning-effort", metavar="NAME", help="none, minimal, low, medium, high and above."
    ),
]
BudgetOption = Annotated[
    int | None, Option("--thinking-budget", metavar="N", help="The most tokens of thinking.")
]
