"""How likely each answer is from the names alone, as measured in built-in rooms."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from random import Random

from roomspace.core.records import read_records

TABLE = Path(__file__).with_name("priors.csv")


@cache
def _table() -> Mapping[tuple[str, str], Mapping[str, float]]:
    table: dict[tuple[str, str], dict[str, float]] = {}
    for _, row in read_records(TABLE):
        table.setdefault((row["kind"], row["subject"]), {})[row["answer"]] = float(row["odds"])
    return table


def odds_of(kind: str, subject: str = "") -> Mapping[str, float]:
    return _table().get((kind, subject), {})


def wrong_choice(rng: Random, kind: str, subject: str, answer: str) -> str | None:
    """A wrong choice, drawn by the odds that it would have been the right one.

    None where the draw is the answer itself. Drawing again would favour the commonest answers.
    """
    odds = odds_of(kind, subject)
    drawn = rng.choices(list(odds), list(odds.values()))[0] if answer in odds else answer
    return None if drawn == answer else drawn
