"""What a reader scores from one clue, by skipping part of a story, or by a rule of thumb."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from roomspace.calculi.calculus import ROOM
from roomspace.calculi.grid import side_of
from roomspace.core.records import Row
from roomspace.output.dataset import Dataset
from roomspace.output.manifest import Baseline
from roomspace.solver.limits import SearchLimit
from roomspace.tasks.baselines import (
    QUESTION_ONLY,
    Clues,
    Guesser,
    baseline_rows,
    baselines_in,
    first_rows,
    numbered,
    one_clue_each,
)
from roomspace.tasks.stories.kinds import StoryKind, find_kind
from roomspace.tasks.stories.networks import StoryNetwork
from roomspace.tasks.stories.proofs import facts_in
from roomspace.tasks.stories.search.guesses import typical_steps
from roomspace.tasks.stories.solving import KindSolver, solver_for

MAX_NETWORKS = 500
"""Of each kind, on which shortcuts are tried."""

_OF_A_NETWORK = ("calculus", "d", "facts", "subject", "object")
_OF_A_ROW = ("kind", "question_type", "asked", "gold", "needs")
_ALIKE = 1e-3  # Cosines nearer than this are equal.
_ADJACENT = 0.7  # The cosine of a little over 45 degrees.

Group = tuple[str, str]  # Kind and question type.


def _question_clues(rows: pa.Table) -> Clues:
    return one_clue_each(pc.coalesce(rows["asked"], rows["question"]))


def _fact_clues(rows: pa.Table) -> Clues:
    """Each fact's relation and its bearing on the two objects, with the relation asked about."""
    lists = rows["facts"].combine_chunks()
    facts, owners = lists.flatten(), pc.list_parent_indices(lists)
    ends = [rows[end].take(owners) for end in ("subject", "object")]
    roles = (pc.equal(facts.field(own), end) for own in ("subject", "object") for end in ends)
    bearing = sum(np.asarray(is_end, np.int64) << bit for bit, is_end in enumerate(roles))
    context = numbered(rows["asked"])[owners] * 16 + bearing
    return Clues(np.asarray(owners), numbered(facts.field("relation"), pa.array(context)))


GUESSERS = {
    "question_only": Guesser(("question", "asked"), _question_clues),
    "one_fact": Guesser(("facts", "subject", "object", "asked"), _fact_clues),
}


def story_baselines(dataset: Dataset, table: str) -> Iterator[Baseline]:
    """The usual baselines, the number of distinct problems, and in `text` the best shortcut."""
    guessers = GUESSERS if table == "text" else QUESTION_ONLY
    for_shortcuts = ("id", *_OF_A_NETWORK, *_OF_A_ROW) * (table == "text")
    rows = baseline_rows(dataset, table, guessers, ("structure", *for_shortcuts))
    found = baselines_in(rows, table, guessers)
    if "structure" not in rows.column_names or not rows.num_rows:
        yield from found
        return
    groups = rows.select(["kind", "question_type"])
    posed = [rows[name] for name in ("structure", "asked") if name in rows.column_names]
    problems = groups.take(first_rows(numbered(*groups.columns, *posed)))
    distinct = Counter(zip(*problems.to_pydict().values(), strict=True))
    is_sound = table == "text" and dataset.manifest.config.get("protocol") != "original"
    scores = _shortcut_scores(rows) if is_sound else {}
    for baseline in found:
        group = baseline.kind, baseline.question_type
        name, score = max(scores.get(group, {}).items(), key=lambda s: s[1], default=(None, None))
        more = {"distinct": distinct[group], "shortcut": score, "shortcut_name": name}
        yield baseline.model_copy(update=more)


def _shortcut_scores(rows: pa.Table) -> dict[Group, dict[str, float]]:
    right: dict[Group, Counter[str]] = defaultdict(Counter)
    seen: Counter[Group] = Counter()
    for kind, row, guesses in _tried(rows):
        group, asked, gold = (row["kind"], row["question_type"]), row["asked"], set(row["gold"])
        seen[group] += 1
        for calculus in kind.stated if len(kind.stated) > 1 else ():
            right[group][f"without {calculus.name}"] += calculus.name not in row["needs"]
        for name, guess in guesses.items():
            right[group][name] += (asked in guess) == (asked in gold) if asked else guess == gold
    return {
        group: {name: round(count / seen[group], 4) for name, count in counts.items()}
        for group, counts in right.items()
    }


def _tried(rows: pa.Table) -> Iterator[tuple[StoryKind, Row, dict[str, set[str]]]]:
    """The questions of each kind's first networks, in one view, with what each rule guesses."""
    labels = pc.list_element(pc.split_pattern(rows["id"], "/", max_splits=2, reverse=True), 0)
    questions = first_rows(numbered(labels, rows["question_type"]))
    kinds = numbered(rows["kind"])[questions]
    for number in range(int(kinds.max()) + 1):
        own = questions[kinds == number][: 2 * MAX_NETWORKS]  # A network has two questions.
        networks = numbered(labels.take(own), rows["calculus"].take(own))
        kind = find_kind(rows["kind"][own[0]].as_py())
        told = rows.select(_OF_A_NETWORK).take(own[first_rows(networks)])
        guesses = [dict(_guesses(kind, row)) for row in told.to_pylist()] if kind.pairs else None
        for row, network in zip(
            rows.select(_OF_A_ROW).take(own).to_pylist(), networks, strict=True
        ):
            yield kind, row, guesses[network] if guesses else {}


def _guesses(kind: StoryKind, row: Row) -> Iterator[tuple[str, set[str]]]:
    """Each rule's name, and the relations that it takes to be possible."""
    if row["calculus"] != kind.asked.name:
        return
    ends, facts = (row["subject"], row["object"]), facts_in(row["facts"])
    names = {name: None for a, _, b in facts for name in (a, b) if name != ROOM}
    network = StoryNetwork(*ends, tuple(names), facts, "")
    solver = solver_for(kind, side_of(row["d"]) if row["d"] else 0)
    near = solver.rows(network, [fact for fact in facts if fact[0] in ends or fact[2] in ends])
    with suppress(SearchLimit):
        yield "only facts that name the two", set(solver.allowed(near, len(network.slots)))
    if steps := _steps(solver):
        links = {(a, b): steps[code] for a, code, b in facts if code in steps}
        total = sum(links.get((a, b), 0) - links.get((b, a), 0) for a, b in pairwise(network.path))
        yield from _by_vector_sum(solver, total)


@lru_cache(maxsize=256)
def _steps(solver: KindSolver) -> dict[str, complex]:
    """For each choice that has a direction, a unit step east and north."""
    steps = (typical_steps(solver.calculus)[:, :2] @ [1, 1j]).tolist()
    by_code = dict(zip(solver.calculus.codes, steps, strict=False))
    return {code: by_code[code] for code in solver.choices if by_code[code]}


@lru_cache(maxsize=4096)
def _by_vector_sum(solver: KindSolver, total: complex) -> list[tuple[str, set[str]]]:
    steps, way = _steps(solver), total / abs(total) if abs(total) > _ALIKE else 0
    cosines = {code: (step * way.conjugate()).real for code, step in steps.items()}
    least = max(cosines.values()) - _ALIKE
    nearest = {code for code, cosine in cosines.items() if cosine > least}
    adjacent = {
        code
        for code, step in steps.items()
        for other in nearest
        if (step * steps[other].conjugate()).real > _ADJACENT
    }
    return [("vector sum", nearest), ("vector sum or adjacent", adjacent)]
