"""The numbers that one marked reply gives. Every figure is a mean of these."""

from collections.abc import Iterator

from roomspace.evaluation.scoring.marked import Marked
from roomspace.evaluation.scoring.statistics import guessed_jaccard
from roomspace.output.manifest import Baseline
from roomspace.replies.marking import jaccard

WEIGHTED_ACCURACY = "weighted accuracy"
CREDIT = "credit"
SET_MEASURES = EXACT_MATCH, JACCARD, GUESSED_JACCARD, CONSISTENT = (
    "exact match", "jaccard", "jaccard of a guess", "consistent",
)  # fmt: skip
BASELINES = ("chance", "majority", "question only", "one fact")


def measures_of(marked: Marked, is_set: bool) -> Iterator[tuple[str, float]]:
    row, score = marked.row, marked.mark.score
    said, right = set(marked.mark.answer or ()), set(row["answer"])
    incomplete = is_set and bool(said) and said < right
    yield from marked.reply.measures.items()
    yield WEIGHTED_ACCURACY, 1.0 if score == 1 else 0.5 if score > 0 or incomplete else 0.0
    yield CREDIT, score
    if is_set:
        yield EXACT_MATCH, float(bool(said) and said == right)
        yield JACCARD, jaccard(said, right) if said else 0.0
        yield GUESSED_JACCARD, guessed_jaccard(len(row["choices"]), len(right))
        yield CONSISTENT, float(bool(said) and said <= right)


def baselines_of(choices: int, is_set: bool, known: Baseline | None) -> tuple[float | None, ...]:
    """In the order of `BASELINES`."""
    chance = 1 / (2**choices - 1 if is_set else choices) if choices else None
    if known is None:
        return chance, None, None, None
    return chance, known.majority, known.question_only, known.one_fact
