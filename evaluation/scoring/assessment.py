"""Everything that is known about some replies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from roomspace.core.errors import BadInput
from roomspace.evaluation.reply import Reply
from roomspace.evaluation.scoring.judge import check_judged, grade
from roomspace.evaluation.scoring.matching import Matching, describe_unscored, match
from roomspace.evaluation.scoring.measures import known_baselines
from roomspace.evaluation.scoring.scores import Scores
from roomspace.evaluation.scoring.sheet import Sheet
from roomspace.output.dataset import Dataset


@dataclass(frozen=True)
class Assessment:
    dataset: Dataset
    matching: Matching
    sheet: Sheet
    scores: Scores


def assess(
    dataset: Dataset,
    replies: Iterable[Reply],
    by: Sequence[str] = (),
    judge: str | None = None,
    grades: Path | None = None,
) -> Assessment:
    matching = match(dataset, replies, by)
    if judge:
        check_judged(dataset.tables)
        grade(matching, judge, grades)
    if not matching.marked:
        causes = "; ".join(describe_unscored(matching.unscored | {"missing": []}))
        raise BadInput(f"{dataset.folder.name}: no reply could be scored: {causes}")
    sheet = Sheet.of(matching, known_baselines(dataset, matching.marked), by)
    scores = Scores(
        n=len(sheet.groups),
        accuracy=sheet.items["right"].mean(),
        unparsed=sheet.items["unparsed"].mean(),
        models=[sheet.scores_of(model) for model in sheet.models],
        differences=list(sheet.differences()),
        unscored={why: len(ids) for why, ids in matching.unscored.items()},
        judge=judge,
    )
    return Assessment(dataset, matching, sheet, scores)


def grades_beside(replies: Path) -> Path:
    return replies.with_name(f"{replies.stem}-grades.jsonl")
