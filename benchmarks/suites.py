"""How fast each suite makes and checks its items, and what a blind guesser scores on them.

The guessers are naive Bayes over a set of words, with no word order. For each kind and question
type they learn from half of the items and answer the other half, and then the halves change places.
"""

import argparse
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from itertools import islice

import numpy as np

from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.task import Suite

MAX_ANSWERS = 50
GUESSERS: dict[str, Callable[[Row], str]] = {
    "Commonest answer": lambda row: "",
    "Question's words": lambda row: row.get("question") or "",
    "All the words": lambda row: row["prompt"],
}


def answer_of(row: Row) -> Hashable:
    """By place among the choices, so that a guesser can learn to pick the first."""
    if row["choices"]:
        return tuple(sorted(map(row["choices"].index, row["answer"])))
    return tuple(row["answer"])


def right_guesses(train: list[Row], test: list[Row], text_of: Callable[[Row], str]) -> int:
    def words(row: Row) -> set[str]:
        return set(re.findall(r"[\w-]+", text_of(row)))

    common = Counter(map(answer_of, train)).most_common(MAX_ANSWERS)
    if not common:
        return 0
    places = {answer: place for place, (answer, _) in enumerate(common)}
    sizes = np.array([size for _, size in common], float)
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(len(common)))
    for row in train:
        for word in words(row) if (place := places.get(answer_of(row))) is not None else ():
            counts[word][place] += 1
    # Smoothed towards each word's overall rate, so that rare answers gain nothing.
    rates = {w: (n + 5 * n.sum() / (sizes.sum() + 1)) / (sizes + 5) for w, n in counts.items()}
    odds = {word: np.log(rate / (1 - rate)) for word, rate in rates.items()}
    base = np.log(sizes) + sum(np.log(1 - rate) for rate in rates.values())
    scores = (base + sum(odds[w] for w in words(row) if w in odds) for row in test)
    return sum(common[s.argmax()][0] == answer_of(r) for s, r in zip(scores, test, strict=True))


def blind_accuracy(rows: list[Row], text_of: Callable[[Row], str]) -> float:
    groups = defaultdict(list)
    for row in rows:
        groups[row["kind"], row["question_type"]].append(row)
    right = 0
    for group in groups.values():
        first, second = group[: len(group) // 2], group[len(group) // 2 :]
        right += right_guesses(first, second, text_of) + right_guesses(second, first, text_of)
    return right / len(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", default=list(tasks_of(Suite)))
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--size", type=int, default=1000)
    arguments = parser.parse_args()

    headers = ["Suite", "Items", "Made a second", "Seconds for 10,000", "Checked a second"]
    print(f"| {' | '.join([*headers, *GUESSERS])} |")
    print("|---" + "|--:" * (len(headers) + len(GUESSERS) - 1) + "|")
    for suite in map(tasks_of(Suite).find, arguments.suites):
        for row in islice(suite.generate(suite.options(), Seed(1)), 5):
            list(suite.check(row))  # Compiles whatever needs it.
        started = time.process_time()
        size = 100 if arguments.quick else arguments.size
        rows = list(islice(suite.generate(suite.options(), Seed()), size))
        made = time.process_time()
        if faults := [fault for row in rows for fault in suite.check(row)]:
            raise SystemExit(f"{suite.name}: {faults[0]}")
        making, checking = len(rows) / (made - started), len(rows) / (time.process_time() - made)
        figures = [f"{len(rows):,}", f"{making:,.0f}", f"{10_000 / making:.1f}", f"{checking:,.0f}"]
        figures += [f"{blind_accuracy(rows, text_of):.1%}" for text_of in GUESSERS.values()]
        print(f"| `{suite.name}` | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
