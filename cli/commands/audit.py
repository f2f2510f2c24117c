"""`roomspace audit`."""

import json
from collections import Counter
from typing import Annotated, get_args

from typer import Argument, Exit

from roomspace.cli.console import say


def command(
    benchmark: Annotated[str, Argument(metavar="NAME", help="roomspace, stepgame, babi or sparc.")],
    file: Annotated[
        str, Argument(metavar="FILE", help="A published file, or - for standard input.")
    ],
) -> None:
    """Solve a published benchmark again, and judge each of its labels.

    Writes a JSON line for each item, with its verdict: ok, wrong, undetermined, contradictory or
    unreadable. The exit status is 1 unless all are ok.

    Example: roomspace audit stepgame qa3_test.txt > verdicts.jsonl
    """
    from roomspace.api.solving import audit
    from roomspace.tasks.task import Verdict

    counts: Counter[str] = Counter()
    notes: dict[str, None] = {}
    for record in audit(benchmark, file):
        print(json.dumps(record, default=str))
        counts[record["verdict"]] += 1
        if "note" in record:
            notes[record["note"]] = None
    for note in notes:
        say(note)
    tally = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in get_args(Verdict))
    say(f"{counts.total():,} items: {tally}")
    if counts["ok"] < counts.total():
        raise Exit(1)
