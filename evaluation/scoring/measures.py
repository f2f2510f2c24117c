"""The numbers that one marked reply gives. Every figure is a mean of these."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from roomspace.core.records import Row
from roomspace.evaluation.extensions.registry import extension_of
from roomspace.evaluation.scoring.marked import Marked
from roomspace.evaluation.scoring.statistics import guessed_jaccard
from roomspace.output.dataset import Dataset
from roomspace.output.manifest import Baseline
from roomspace.tasks.answers.marking import jaccard

WEIGHTED_ACCURACY = "weighted accuracy"
CREDIT = "credit"
SET_MEASURES = EXACT_MATCH, JACCARD, GUESSED_JACCARD, CONSISTENT = (
    "exact match", "jaccard", "jaccard of a guess", "consistent",
)  # fmt: skip
TOKEN_PARTS = ("input", "output", "reasoning")
BASELINES = ("chance", "majority", "question only", "one fact", "best shortcut")

Known = dict[tuple[str, str, str, str], Baseline]
"""By model, table, kind and question type."""


def measures_of(marked: Marked, is_set: bool) -> Iterator[tuple[str, float]]:
    row, score = marked.row, marked.mark.credit
    said, right = set(marked.mark.answer or ()), set(row["answer"])
    incomplete = is_set and bool(said) and said < right
    yield from marked.reply.measures.items()
    tokens = marked.reply.tokens
    yield from ((f"{part} tokens", tokens[part]) for part in TOKEN_PARTS if part in tokens)
    yield WEIGHTED_ACCURACY, 1.0 if marked.mark.right else 0.5 if score > 0 or incomplete else 0.0
    yield CREDIT, score
    if is_set:
        yield EXACT_MATCH, float(bool(said) and said == right)
        yield JACCARD, jaccard(said, right) if said else 0.0
        yield GUESSED_JACCARD, guessed_jaccard(len(row["choices"]), len(right))
        yield CONSISTENT, float(bool(said) and said <= right)


def guessed_scores(
    marked: Marked, is_set: bool, known: Baseline | None
) -> tuple[float | None, ...]:
    """In the order of `BASELINES`."""
    choices = len(marked.row["choices"])
    if (chance := extension_of(marked.table).chance(marked.row)) is not None:
        return chance, None, None, None, None
    chance = 1 / (2**choices - 1 if is_set else choices) if choices else None
    if known is None:
        return chance, None, None, None, None
    return chance, known.majority, known.question_only, known.one_fact, known.shortcut


def known_baselines(dataset: Dataset, marked: Sequence[Marked]) -> Known:
    """The manifest's, unless `--modality` picked out rows that are unlike the rest."""
    known = {
        (model, b.table, b.kind, b.question_type): b
        for model in {one.model for one in marked}
        for b in dataset.manifest.baselines
    }
    picked = (one for one in marked if one.reply.settings.get("modality"))
    picked = (one for one in picked if extension_of(one.table).modalities)
    # Kinds are pooled, since the commonest answer among a few rows would flatter a guesser.
    groups: dict[tuple[str, str, str], list[Row]] = defaultdict(list)
    for one in picked:
        groups[one.model, one.table, one.row["question_type"]].append(one.row)
    for (model, table, question_type), rows in groups.items():
        seen = Counter(tuple(r["gold"] if r.get("choice_codes") else r["answer"]) for r in rows)
        shared = {"table": table, "question_type": question_type, "rows": len(rows)}
        for kind in {row["kind"] for row in rows}:
            known[model, table, kind, question_type] = Baseline.model_validate(
                shared | {"kind": kind, "majority": max(seen.values()) / len(rows)}
            )
    return known
