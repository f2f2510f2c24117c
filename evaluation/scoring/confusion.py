"""Which direction a model gives, where exactly one is right."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from roomspace.evaluation.extensions.registry import extension_of
from roomspace.evaluation.scoring.marked import Marked

OTHERS = SEVERAL, UNPARSED = "several", "unparsed"


@dataclass(frozen=True)
class Confusion:
    model: str
    table: str
    directions: list[str]
    counts: list[list[int]]
    """A line for each right direction; a column for each one given, and then `OTHERS`."""


def confusions(marked: Iterable[Marked]) -> list[Confusion]:
    pairs: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    orders: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for one in marked:
        names = extension_of(one.table).directions(one.row)
        if len(one.row["answer"]) == 1 and (right := names.get(one.row["answer"][0])):
            said = one.mark.answer
            given = UNPARSED if not said else SEVERAL if len(said) > 1 else names.get(said[0])
            pairs[one.model, one.table][right, given or UNPARSED] += 1
            orders[one.model, one.table].update(dict.fromkeys(names.values()))
    return [
        Confusion(*key, list(order), [[pairs[key][a, b] for b in (*order, *OTHERS)] for a in order])
        for key, order in orders.items()
    ]
