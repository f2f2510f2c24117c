"""The mean credit that can be had without the pictures, for every type of answer.

A guesser learns on half of the rooms and is marked on the others, and then the halves change
places. It predicts what each possible answer would earn, by ridge regression, and gives the best.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import islice, pairwise

import numpy as np

from roomspace.core.records import Row
from roomspace.core.seeding import stable_hash
from roomspace.output.dataset import Dataset
from roomspace.output.manifest import Baseline
from roomspace.tasks.answers.marking import METRE_TOLERANCES, RELATIVE_TOLERANCES
from roomspace.tasks.answers.regions import read_region
from roomspace.tasks.answers.writing import positions_in
from roomspace.tasks.pictures.boxes import Floats

_MOST_READ, _MOST_OF_A_KIND = 20_000, 1000
_COLUMNS = ("kind", "question_type", "prompt", "choices", "answer", "scene_id", "region")
_MOST_GUESSES = 200
_CAUTION = 3.0  # The ridge's penalty, where a row's likeness to itself is about 1.


def blind_baselines(
    dataset: Dataset, table: str, question_types: Container[str] | None = None
) -> Iterator[Baseline]:
    """For a task's `baselines`: the best constant guess, and the best from the prompt's words."""
    columns = [name for name in _COLUMNS if name in dataset.schema(table).names]
    groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in islice(dataset.rows(table, columns, dataset.main_split), _MOST_READ):
        if question_types is None or row["question_type"] in question_types:
            groups[row["kind"], row["question_type"]].append(row)
    for (kind, question_type), rows in groups.items():
        del rows[_MOST_OF_A_KIND:]
        if len({_half(row) for row in rows}) == 2:
            rows = with_maps_apart(rows)
            yield Baseline(
                table=table,
                kind=kind,
                question_type=question_type,
                rows=len(groups[kind, question_type]),
                majority=round(guessed_credit(rows), 4),
                question_only=round(guessed_credit(rows, likeness_in_words(rows)), 4),
            )


def with_maps_apart(rows: Sequence[Row]) -> list[Row]:
    """Each map becomes a position for each object, with its `weight` and its `index`."""
    found = [row for row in rows if row["question_type"] != "map"]
    for row in (row for row in rows if row["question_type"] == "map"):
        for index, (name, answer) in enumerate(positions_in(row["answer"]).items()):
            own = {"answer": answer, "prompt": f"{row['prompt']} this {name} this", "index": index}
            found.append(
                row | own | {"question_type": "position", "weight": 1 / len(row["answer"])}
            )
    return found


def likeness_in_words(rows: Sequence[Row]) -> Floats:
    """[row, row]: by the words, and pairs of words, that two prompts share."""
    numbers: dict[object, int] = {}
    used = []
    for row in rows:
        words = re.findall(r"[\w.-]*\w", row["prompt"].lower())
        used.append([numbers.setdefault(part, len(numbers)) for part in (*words, *pairwise(words))])
    has = np.zeros((len(rows), len(numbers)), np.float32)
    for line, parts in zip(has, used, strict=True):
        line[parts] = 1
    has -= has.mean(axis=0)
    likeness = (has @ has.T).astype(np.float64)
    scaled: Floats = likeness / max(likeness.diagonal().mean(), 1e-9)
    return scaled


def guessed_credit(rows: Sequence[Row], likeness: Floats | None = None) -> float:
    """Of one kind's rows, from both halves. Without their `likeness`, the guess is constant."""
    halves, earned = np.array([_half(row) for row in rows]), np.zeros(len(rows))
    for half in (0, 1):
        known, asked = (np.flatnonzero(side).tolist() for side in (halves == half, halves != half))
        weights = np.full((len(asked), len(known)), 1 / len(known))
        if likeness is not None:
            among = likeness[np.ix_(known, known)] + _CAUTION * np.eye(len(known))
            learnt = np.linalg.solve(among, likeness[np.ix_(known, asked)]).T
            weights += learnt - learnt.mean(axis=1, keepdims=True)
        guess = _choose if rows[0]["choices"] else _measure
        earned[asked] = guess([rows[i] for i in known], [rows[i] for i in asked], weights)
    return float(np.average(earned, weights=[row.get("weight", 1) for row in rows]))


def _half(row: Row) -> int:
    """By hash, since rooms take their levels in turn."""
    return stable_hash(row["scene_id"]) % 2


def _choose(known: Sequence[Row], asked: Sequence[Row], weights: Floats) -> list[float]:
    """A choice is rated by how much more often than chance its words, and its place, were right."""
    numbers: dict[object, int] = {}
    clues = [
        [
            [
                numbers.setdefault(clue, len(numbers))
                for clue in (words, (place, len(row["choices"])))
            ]
            for place, words in enumerate(row["choices"])
        ]
        for row in (*known, *asked)
    ]
    excess = np.zeros((len(known), len(numbers)))
    for line, row, offered in zip(excess, known, clues, strict=False):
        for words, own in zip(row["choices"], offered, strict=True):
            line[own] = (words in row["answer"]) - 1 / len(offered)
    return [
        float([row["choices"][ratings[offered].sum(axis=1).argmax()]] == row["answer"])
        for row, ratings, offered in zip(asked, weights @ excess, clues[len(known) :], strict=True)
    ]


def _measure(known: Sequence[Row], asked: Sequence[Row], weights: Floats) -> Floats:
    """The guesses are answers that were right before, and their median."""
    guesses = _answers(known[:_MOST_GUESSES])
    guesses = np.vstack([guesses, np.sort(guesses, axis=0)[len(guesses) // 2]])
    best = (weights @ _credits(known, guesses)).argmax(axis=1)
    earned: Floats = _credits(asked, guesses)[np.arange(len(asked)), best]
    return earned


def _answers(rows: Sequence[Row]) -> Floats:
    return np.array([row["answer"] for row in rows], np.float64)


def _credits(rows: Sequence[Row], guesses: Floats) -> Floats:
    """[row, guess], as `mark_answer` gives them."""
    if (question_type := rows[0]["question_type"]) == "point":
        regions, points = (read_region(row["region"]) for row in rows), guesses.tolist()
        return np.array([[region.holds(*point) for point in points] for region in regions], float)
    truths = _answers(rows)[:, None]
    errors = np.linalg.norm(truths - guesses, axis=-1, keepdims=True)
    tolerances = np.array(METRE_TOLERANCES if question_type == "position" else 0.0)
    if question_type == "number":
        tolerances = np.abs(truths) * RELATIVE_TOLERANCES
    shares: Floats = (errors <= tolerances + 1e-9).mean(axis=-1)
    return shares
