"""Everything that is known about some replies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from roomspace.core.errors import BadInput
from roomspace.evaluation.reply import Reply
from roomspace.evaluation.scoring.judge import Judge, check_judged, grade
from roomspace.evaluation.scoring.matching import Matching, describe_unscored, match
from roomspace.evaluation.scoring.measures import known_baselines
from roomspace.evaluation.scoring.results import Results
from roomspace.evaluation.scoring.scores import Scores
from roomspace.output.dataset import Dataset


@dataclass(frozen=True)
class Assessment:
    dataset: Dataset
    matching: Matching
    results: Results
    scores: Scores
    by: Sequence[str]
    """The columns that the user named."""


def assess(
    dataset: Dataset,
    replies: Iterable[Reply],
    by: Sequence[str] = (),
    judge: Judge | None = None,
) -> Assessment:
    matching = match(dataset, replies, by)
    if judge:
        check_judged(dataset.tables)
        grade(matching, judge)
    if not matching.marked:
        causes = "; ".join(describe_unscored(matching.unscored | {"missing": []}))
        raise BadInput(f"{dataset.folder.name}: no reply could be scored: {causes}")
    results = Results.of(matching, known_baselines(dataset, matching.marked), by)
    scores = Scores(
        n=len(results.groups),
        accuracy=results.items["right"].mean(),
        unparsed=results.items["unparsed"].mean(),
        models=[results.scores_of(model, matching.failures[model]) for model in results.models],
        differences=list(results.differences()),
        unscored={why: len(ids) for why, ids in matching.unscored.items()},
        judge=judge.model if judge else None,
    )
    return Assessment(dataset, matching, results, scores, by)
