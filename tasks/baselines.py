"""What can be scored with no model, and so with no reasoning.

A guesser counts which answers go with which clues in half of the rooms. In the other half it
answers from the one clue of the row that was most telling. Then the halves change places.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from roomspace.core.records import Row
from roomspace.output.dataset import Dataset
from roomspace.output.manifest import Baseline

MAX_ROWS = 100_000
"""Of each table. More would not change the second digit."""

_COLUMNS = ("kind", "question_type", "answer", "scene_id", "gold", "choices", "choice_codes")
_PRIOR_ROWS = 10  # A clue seen fewer times than this counts for little.

Answer = tuple[str, ...]


class Guesser(NamedTuple):
    columns: tuple[str, ...]
    clues: Callable[[Row], Iterable[Hashable]]


QUESTION_ONLY = {"question_only": Guesser(("question",), lambda row: [row["question"]])}


@dataclass
class _Half:
    """What was seen in half of the rooms."""

    answers: Counter[Answer] = field(default_factory=Counter)
    by_clue: dict[Hashable, Counter[Answer]] = field(default_factory=lambda: defaultdict(Counter))
    _guesses: dict[Hashable, tuple[float, Answer]] = field(default_factory=dict)

    def guess(self, clues: Iterable[Hashable]) -> Answer | None:
        if guesses := [self._from(clue) for clue in clues if clue in self.by_clue]:
            return max(guesses)[1]
        return self.answers.most_common(1)[0][0] if self.answers else None

    def _from(self, clue: Hashable) -> tuple[float, Answer]:
        if clue not in self._guesses:
            seen, total = self.by_clue[clue], self.answers.total()
            answer = max(seen, key=lambda a: seen[a] + _PRIOR_ROWS * self.answers[a] / total)
            weight = seen[answer] + _PRIOR_ROWS * self.answers[answer] / total
            self._guesses[clue] = weight / (seen.total() + _PRIOR_ROWS), answer
        return self._guesses[clue]


def baselines_of(
    dataset: Dataset, table: str, guessers: Mapping[str, Guesser] = QUESTION_ONLY
) -> Iterator[Baseline]:
    """For each kind and question type, in the main split. `guessers` are by `Baseline`'s fields."""
    present = set(dataset.schema(table).names)
    guessers = {name: one for name, one in guessers.items() if present.issuperset(one.columns)}
    columns = sorted(present.intersection(_COLUMNS).union(*(g.columns for g in guessers.values())))

    halves: dict[tuple[str, str], tuple[_Half, _Half]] = defaultdict(lambda: (_Half(), _Half()))
    for group, side, answer, row in _labelled(dataset, table, columns):
        half = halves[group][side]
        half.answers[answer] += 1
        for _, clues in guessers.values():
            for clue in clues(row):
                half.by_clue[clue][answer] += 1

    commonest = {g: (a.answers + b.answers).most_common(1)[0][0] for g, (a, b) in halves.items()}
    right: Counter[tuple[tuple[str, str], str]] = Counter()
    for group, side, answer, row in _labelled(dataset, table, columns):
        for name, (_, clues) in guessers.items():
            right[group, name] += (
                _on_offer(halves[group][1 - side].guess(clues(row)), row) == answer
            )
        right[group, "majority"] += _on_offer(commonest[group], row) == answer

    for group, (first, second) in halves.items():
        rows = first.answers.total() + second.answers.total()
        learnt = guessers if first.answers and second.answers else ()
        shares = {name: round(right[group, name] / rows, 4) for name in ("majority", *learnt)}
        about: Row = {"table": table, "kind": group[0], "question_type": group[1], "rows": rows}
        yield Baseline.model_validate(about | shares)


def _labelled(
    dataset: Dataset, table: str, columns: list[str]
) -> Iterator[tuple[tuple[str, str], int, Answer, Row]]:
    rows = dataset.rows(table, columns, dataset.main_split)
    for number, row in enumerate(islice(rows, MAX_ROWS)):
        # Codes, unlike words, are the same in every view.
        answer = row["gold"] if row.get("choice_codes") else row["answer"]
        side = row["scene_id"] % 2 if "scene_id" in row else number.bit_count() % 2
        yield (row["kind"], row["question_type"]), side, tuple(sorted(answer)), row


def _on_offer(guess: Answer | None, row: Row) -> Answer | None:
    """Where choices differ from row to row, a guess that is not among them becomes the first."""
    offered = row.get("choice_codes") or row["choices"]
    return guess if not offered or set(guess or ()) <= set(offered) else (offered[0],)
