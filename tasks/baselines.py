"""What can be scored with no model, and so with no reasoning.

A guesser counts which answers go with which clues in half of the rooms. In the other half it
answers from the one clue of the row that was most telling. Then the halves change places.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.records import Row
from roomspace.output.dataset import Dataset
from roomspace.output.manifest import Baseline

MAX_ROWS = 100_000
"""Of each table. More would not change the second digit."""

_COLUMNS = ("kind", "question_type", "answer", "scene_id", "gold", "choices", "choice_codes")
_PRIOR_ROWS = 10  # A clue seen fewer times than this counts for little.
_SEPARATOR = "\x1f"


class Clues(NamedTuple):
    """An entry for each clue of each row, in the order of the rows."""

    rows: Integers
    values: Integers
    """Equal clues have equal numbers."""

    def of(self, marked: Booleans) -> "Clues":
        kept = marked[self.rows]
        return Clues(self.rows[kept], self.values[kept])


class Guesser(NamedTuple):
    columns: tuple[str, ...]
    clues: Callable[[pa.Table], Clues]


def one_clue_each(column: pa.ChunkedArray) -> Clues:
    return Clues(np.arange(len(column)), numbered(column))


QUESTION_ONLY = {
    "question_only": Guesser(("question",), lambda rows: one_clue_each(rows["question"]))
}


def numbered(*columns: pa.Array | pa.ChunkedArray) -> Integers:
    """A number for each row, the same for rows that agree in every column. They count from 0,
    in order of first appearance."""
    numbers = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        texts = pc.binary_join(column, _SEPARATOR) if pa.types.is_list(column.type) else column
        numbers = _ranks(pa.array(numbers * len(column) + _ranks(texts)))
    return numbers


def _ranks(column: pa.Array | pa.ChunkedArray) -> Integers:
    return np.asarray(pc.index_in(column, pc.unique(column)), np.int64)


def first_rows(numbers: Integers) -> Integers:
    """Where each of the numbers that `numbered` gave first appears."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))


def baseline_rows(
    dataset: Dataset, table: str, guessers: Mapping[str, Guesser], more: Iterable[str] = ()
) -> pa.Table:
    """The first rows of the main split, with those of the needed columns that the table has."""
    needed = {*_COLUMNS, *more}.union(*(guesser.columns for guesser in guessers.values()))
    schema = pa.schema([field for field in dataset.schema(table) if field.name in needed])
    batches, count = [], 0
    for batch in dataset.batches(table, schema.names, dataset.main_split):
        batches.append(batch)
        if (count := count + len(batch)) >= MAX_ROWS:
            break
    rows = pa.Table.from_batches(batches) if batches else schema.empty_table()
    return rows.slice(0, MAX_ROWS).combine_chunks()


def baselines_of(dataset: Dataset, table: str) -> Iterator[Baseline]:
    """For each kind and question type, in the main split."""
    return baselines_in(baseline_rows(dataset, table, QUESTION_ONLY), table, QUESTION_ONLY)


def baselines_in(rows: pa.Table, table: str, guessers: Mapping[str, Guesser]) -> Iterator[Baseline]:
    """`guessers` are by `Baseline`'s fields."""
    if not rows.num_rows:
        return
    present, answers = set(rows.column_names), _Answers(rows)
    clues = {name: g.clues(rows) for name, g in guessers.items() if present.issuperset(g.columns)}
    rooms = rows["scene_id"] if "scene_id" in present else [*map(int.bit_count, range(len(rows)))]
    is_odd, groups = np.asarray(rooms) % 2 == 1, numbered(rows["kind"], rows["question_type"])
    for group, first in enumerate(first_rows(groups).tolist()):
        members = groups == group
        even, odd = members & ~is_odd, members & is_odd
        commonest = _commonest(np.concatenate([answers.numbers[even], answers.numbers[odd]]))
        right = {"majority": answers.count_right(np.full(len(rows), commonest), members)}
        for name in clues if even.any() and odd.any() else ():
            own = clues[name].of(members)
            right[name] = sum(
                answers.count_right(_guesses(own, answers.numbers, learnt, asked), asked)
                for learnt, asked in ((even, odd), (odd, even))
            )
        count = int(members.sum())
        about: Row = {name: rows[name][first].as_py() for name in ("kind", "question_type")}
        shares = {name: round(each / count, 4) for name, each in right.items()}
        yield Baseline.model_validate({"table": table, "rows": count} | about | shares)


class _Answers:
    """Each row's answer, numbered in alphabetical order, and the choices that it offers."""

    def __init__(self, rows: pa.Table) -> None:
        answers, choices = rows["answer"], rows["choices"]
        if "choice_codes" in rows.column_names:  # Codes, unlike words, are the same in every view.
            has_codes = pc.greater(pc.list_value_length(rows["choice_codes"]), 0).fill_null(False)
            answers = pc.if_else(has_codes, rows["gold"], answers)
            choices = pc.if_else(has_codes, rows["choice_codes"], choices)
        stored, self._offers = numbered(answers), numbered(choices)
        told = [tuple(sorted(answer)) for answer in answers.take(first_rows(stored)).to_pylist()]
        self._choices = choices.take(first_rows(self._offers)).to_pylist()
        self._answers = sorted(set(told))
        self._number = {answer: number for number, answer in enumerate(self._answers)}
        self.numbers: Integers = np.array([self._number[answer] for answer in told])[stored]

    def count_right(self, guesses: Integers, marked: Booleans) -> int:
        size = len(self._choices)
        pairs, places = np.unique((guesses * size + self._offers)[marked], return_inverse=True)
        given = np.array([self._on_offer(*divmod(pair, size)) for pair in pairs.tolist()])
        return int(np.count_nonzero(given[places] == self.numbers[marked]))

    def _on_offer(self, guess: int, offer: int) -> int:
        """A guess that is not among a row's choices becomes the first of them."""
        choices = self._choices[offer]
        is_offered = not choices or set(self._answers[guess]) <= set(choices)
        return guess if is_offered else self._number.get((choices[0],), -1)


def _commonest(answers: Integers) -> int:
    """Of equals, the one that was seen first."""
    return int(answers[np.bincount(answers)[answers].argmax()])


def _guesses(clues: Clues, answers: Integers, learnt: Booleans, asked: Booleans) -> Integers:
    """For the `asked` rows, from what the `learnt` ones show."""
    seen, met, size = clues.of(learnt), clues.of(asked), int(answers.max()) + 1
    guesses = np.full(len(answers), _commonest(answers[learnt]))
    pairs, firsts, counts = np.unique(
        seen.values * size + answers[seen.rows], return_index=True, return_counts=True
    )
    values, told = np.divmod(pairs, size)
    weights = counts + _PRIOR_ROWS * np.bincount(answers[learnt])[told] / learnt.sum()
    best = _best_of_each(values, weights, -firsts)
    trust = weights[best] / (np.bincount(seen.values)[values[best]] + _PRIOR_ROWS)
    is_known = np.isin(met.values, values)
    rows, known = met.rows[is_known], np.searchsorted(values[best], met.values[is_known])
    chosen = _best_of_each(rows, trust[known], told[best][known])
    guesses[rows[chosen]] = told[best][known[chosen]]
    return guesses


def _best_of_each(owners: Integers, scores: np.ndarray, tie_breaks: Integers) -> Integers:
    """For each owner in turn, the index of its entry with the highest score."""
    order = np.lexsort((tie_breaks, scores, owners))
    return np.asarray(order[np.diff(owners[order], append=-1) != 0])
