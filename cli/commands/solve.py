"""`roomspace solve`."""

import json
from typing import Annotated

from typer import Argument, Exit, Option

from roomspace.cli.options import PluginOption
from roomspace.solver.limits import MAX_FACTS, MAX_OBJECTS, MAX_STEPS


def command(
    file: Annotated[
        str,
        Argument(
            metavar="FILE",
            help=f"JSON Lines, or - for standard input. A network may have {MAX_OBJECTS} objects "
            f"and {MAX_FACTS:,} facts, and a search {MAX_STEPS:,} steps.",
        ),
    ],
    rules: Annotated[
        str,
        Option(metavar="NAME", help="standard, or original for the 2024 benchmark's limits."),
    ] = "standard",
    explain: Annotated[
        bool, Option("--explain", help="Add a witness or a refutation for every relation.")
    ] = False,
    plugin: PluginOption = None,
) -> None:
    """Find every relation that a network of facts allows.

    Each line is like {"facts": [["bed", "NE", "desk"]], "query": ["desk", "bed"]}.

    Example: roomspace solve networks.jsonl --explain
    """
    from roomspace.api.solving import solve_file

    undecided = False
    for answer in solve_file(file, rules=rules, explain=explain, plugin=plugin or ()):
        print(json.dumps(answer, default=str), flush=True)
        undecided |= "error" in answer
    if undecided:
        raise Exit(1)
