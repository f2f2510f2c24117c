"""What a reader scores by skipping part of a story, or by a rule of thumb."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from roomspace.calculi.calculus import ROOM
from roomspace.calculi.grid import side_of
from roomspace.core.records import Row
from roomspace.output.dataset import Dataset
from roomspace.output.manifest import Baseline
from roomspace.solver.limits import SearchLimit
from roomspace.tasks.baselines import MAX_ROWS, QUESTION_ONLY, baselines_of
from roomspace.tasks.stories.card import GUESSERS
from roomspace.tasks.stories.kinds import StoryKind, find_kind
from roomspace.tasks.stories.networks import StoryNetwork
from roomspace.tasks.stories.proofs import facts_in
from roomspace.tasks.stories.search.guesses import typical_steps
from roomspace.tasks.stories.solving import solver_for

MAX_NETWORKS = 500
"""Of each kind, on which shortcuts are tried."""

_COLUMNS = ("id", "kind", "calculus", "d", "facts", "subject", "object", "asked", "gold", "needs")
_ALIKE = 1e-3  # Cosines nearer than this are equal.
_ADJACENT = 0.7  # The cosine of a little over 45 degrees.

Group = tuple[str, str]  # Kind and question type.


def story_baselines(dataset: Dataset, table: str) -> Iterator[Baseline]:
    """The usual baselines, the number of distinct problems, and in `text` the best shortcut."""
    found = baselines_of(dataset, table, GUESSERS if table == "text" else QUESTION_ONLY)
    if "structure" not in dataset.schema(table).names:
        yield from found
        return
    problems: dict[Group, set[tuple[str, str | None]]] = defaultdict(set)
    columns = ["kind", "question_type", "structure", *["asked"] * (table == "text")]
    for row in islice(dataset.rows(table, columns, dataset.main_split), MAX_ROWS):
        problems[row["kind"], row["question_type"]].add((row["structure"], row.get("asked")))
    is_sound = table == "text" and dataset.manifest.config.get("protocol") != "original"
    scores = _shortcut_scores(dataset, table) if is_sound else {}
    for baseline in found:
        group = baseline.kind, baseline.question_type
        name, score = max(scores.get(group, {}).items(), key=lambda s: s[1], default=(None, None))
        more = {"distinct": len(problems[group]), "shortcut": score, "shortcut_name": name}
        yield baseline.model_copy(update=more)


def _shortcut_scores(dataset: Dataset, table: str) -> dict[Group, dict[str, float]]:
    right: dict[Group, Counter[str]] = defaultdict(Counter)
    seen: dict[Group, set[str]] = defaultdict(set)
    guesses: dict[tuple[str, str], dict[str, set[str]]] = {}
    for row in islice(dataset.rows(table, list(_COLUMNS), dataset.main_split), MAX_ROWS):
        network, _, question_type = row["id"].rsplit("/", 2)
        group = row["kind"], question_type
        if network in seen[group] or len(seen[group]) == MAX_NETWORKS:
            if all(len(networks) == MAX_NETWORKS for networks in seen.values()):
                break
            continue
        seen[group].add(network)
        kind, asked, gold = find_kind(row["kind"]), row["asked"], set(row["gold"])
        for calculus in kind.stated if len(kind.stated) > 1 else ():
            right[group][f"without {calculus.name}"] += calculus.name not in row["needs"]
        if (key := (network, row["calculus"])) not in guesses:
            guesses = {key: dict(_guesses(kind, row))}
        for name, guess in guesses[key].items():
            right[group][name] += (asked in guess) == (asked in gold) if asked else guess == gold
    return {
        group: {name: round(count / len(seen[group]), 4) for name, count in counts.items()}
        for group, counts in right.items()
    }


def _guesses(kind: StoryKind, row: Row) -> Iterator[tuple[str, set[str]]]:
    """Each rule's name, and the relations that it takes to be possible."""
    if not kind.pairs or row["calculus"] != kind.asked.name:
        return
    ends, facts = (row["subject"], row["object"]), facts_in(row["facts"])
    names = tuple(dict.fromkeys(name for a, _, b in facts for name in (a, b) if name != ROOM))
    network = StoryNetwork(*ends, names, facts, "")
    solver = solver_for(kind, side_of(row["d"]) if row["d"] else 0)
    dropped = sum(1 << f for f, (a, _, b) in enumerate(facts) if a not in ends and b not in ends)
    with suppress(SearchLimit):
        rows = solver.rows(network, facts)
        (gold,) = solver.golds_without(rows, len(network.slots), [dropped], solver.offered_mask)
        yield "only facts that name the two", set(kind.asked.codes_in(gold))
    steps = dict(zip(kind.asked.codes, typical_steps(kind.asked)[:, :2] @ [1, 1j], strict=False))
    if not (bearings := {code: steps[code] for code in solver.choices if steps[code]}):
        return
    links = {(a, b): steps[code] for a, code, b in facts if code in steps}
    total = sum(links.get((a, b), 0) - links.get((b, a), 0) for a, b in pairwise(network.path))
    way = total / abs(total) if abs(total) > _ALIKE else 0
    cosines = {code: (step * way.conjugate()).real for code, step in bearings.items()}
    nearest = {code for code in cosines if cosines[code] > max(cosines.values()) - _ALIKE}
    yield "vector sum", nearest
    yield (
        "vector sum or adjacent",
        {
            c
            for c in bearings
            for n in nearest
            if (steps[c] * steps[n].conjugate()).real > _ADJACENT
        },
    )
