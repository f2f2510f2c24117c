"""Marked replies as columns of numbers, and the figures of any part of them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np
import pandas as pd

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.evaluation.scoring.matching import Matching
from roomspace.evaluation.scoring.measures import (
    BASELINES,
    CREDIT,
    WEIGHTED_ACCURACY,
    Known,
    guessed_scores,
    measures_of,
)
from roomspace.evaluation.scoring.scores import Difference, Figures, ModelScores
from roomspace.evaluation.scoring.statistics import mean_interval, prediction_margin, share_interval
from roomspace.evaluation.scoring.summary import summary_lines, summary_of
from roomspace.evaluation.tables import room_of
from roomspace.tasks.answers.writing import MEASUREMENT_TYPES

USUAL_COLUMNS = ("table", "kind", "question_type", "level", "view", "n", "m", "hops")
MAX_GROUPS = 1000
MAX_MEASURES = 50
LEVELS = ("easy", "medium", "hard")
_EASY, _MEDIUM = 5 / 6, 2 / 6  # Xu et al. count how many of their six models were right.
_RANGES = 10
_BATCH_LINES = 5000  # As a dict, a line takes ten times the memory.
_MEASURE, _BASELINE = "measure ", "baseline "
_CREDIT_BASELINE = f"{_BASELINE}credit "  # Not an accuracy, so only the summary shows it.


@dataclass(frozen=True)
class Results:
    replies: pd.DataFrame
    """A line for each reply."""
    items: pd.DataFrame
    """Indexed by model and id, with repeats averaged."""
    groups: pd.DataFrame
    """Indexed by id: the row's value in each column that figures are split by."""
    lines: pd.DataFrame
    """`replies` again, with the columns that the summary needs."""

    @classmethod
    def of(cls, matching: Matching, known: Known, by: Sequence[str]) -> "Results":
        replies = _reply_frame(matching, known)
        items = replies.drop(columns="repeat").groupby(["model", "id"], sort=False).mean()
        rows = {marked.row["id"]: marked.row for marked in matching.marked}
        groups = pd.DataFrame(index=list(rows))
        for name in by or USUAL_COLUMNS:
            cells = (
                _kinds(rows.values()) if name == "kind" else [r.get(name) for r in rows.values()]
            )
            values = _grouped(name, cells)
            if by or name == "kind" or len(values.categories) > 1:
                groups[name] = values
        return cls(replies, items, groups, replies.join(summary_lines(matching)))

    @property
    def models(self) -> list[str]:
        return list(self.items.index.unique("model"))

    def scores_of(self, model: str, failed: dict[str, int]) -> ModelScores:
        items = self.items.loc[model]
        groups = self.groups.loc[items.index]
        by = {
            name: {value: _figures(part) for value, part in items.groupby(column, observed=True)}
            for name, column in groups.items()
        }
        repeats = repeat_accuracies(self.replies[self.replies["model"] == model])
        lines = self.lines[self.lines["model"] == model]
        baselines = [name for name in lines if name.startswith(_BASELINE)]
        tables = lines.groupby("table", sort=False)
        return ModelScores(
            **dict(_figures(items)),
            model=model,
            tasks={str(table): summary_of(part, baselines) for table, part in tables},
            overall=summary_of(lines, baselines),
            by=by,
            repeats=repeats,
            prediction_margin=prediction_margin(repeats),
            failed=failed,
        )

    def differences(self) -> Iterator[Difference]:
        for first, second in combinations(self.models, 2):
            ours = self.items.loc[first]
            gaps = (ours["right"] - self.items.loc[second]["right"]).dropna()
            if len(gaps):
                interval = mean_interval(gaps.to_numpy(), ours["room"].loc[gaps.index].to_numpy())
                yield Difference(
                    first=first,
                    second=second,
                    n=len(gaps),
                    difference=gaps.mean(),
                    interval=interval and (max(-1, interval[0]), min(1, interval[1])),
                )

    def difficulty(self) -> Iterator[tuple[str, int, list[float]]]:
        """Each level, its rows, and each model's weighted accuracy on them."""
        right = self.items["right"].unstack("model").dropna()
        weighted = self.items[_MEASURE + WEIGHTED_ACCURACY].unstack("model")[self.models]
        share = (right > 0.5).mean(axis=1)
        levels = np.select([share >= _EASY - 1e-9, share >= _MEDIUM - 1e-9], LEVELS[:2], LEVELS[2])
        for level in LEVELS:
            if len(ids := right.index[levels == level]):
                yield level, len(ids), weighted.loc[ids].mean().tolist()


def repeat_accuracies(replies: pd.DataFrame) -> list[float]:
    """Repeats are compared on the rows that all of them have."""
    repeats = replies["repeat"].nunique()
    shared = replies[replies.groupby("id")["repeat"].transform("size") == repeats]
    return [float(accuracy) for accuracy in shared.groupby("repeat")["right"].mean()]


def _reply_frame(matching: Matching, known: Known) -> pd.DataFrame:
    if len({name for m in matching.marked for name in m.reply.measures}) > MAX_MEASURES:
        raise BadInput(f"the replies name more than the limit of {MAX_MEASURES} measures")
    lines, frames = _reply_lines(matching, known), []
    while batch := list(islice(lines, _BATCH_LINES)):
        frames.append(pd.DataFrame(batch))
    frame = pd.concat(frames, ignore_index=True)
    has_partial_credit = (frame[_MEASURE + CREDIT] != frame["right"]).any()
    return frame if has_partial_credit else frame.drop(columns=_MEASURE + CREDIT)


def _reply_lines(matching: Matching, known: Known) -> Iterator[Row]:
    rooms: dict[tuple[str, str], int] = {}
    for marked in matching.marked:
        row = marked.row
        family = marked.table, row["kind"], row["question_type"]
        is_set = family in matching.set_questions and not row.get("has_one_answer")
        blind = guessed_scores(marked, is_set, known.get((marked.model, *family)))
        prefix = _CREDIT_BASELINE if row["question_type"] in MEASUREMENT_TYPES else _BASELINE
        yield (
            {
                "model": marked.model,
                "id": row["id"],
                "repeat": marked.reply.repeat,
                "room": rooms.setdefault((row["split"], room_of(row)), len(rooms)),
                "right": float(marked.mark.right),
                "unparsed": float(marked.mark.answer is None),
            }
            | {_MEASURE + name: value for name, value in measures_of(marked, is_set)}
            | {prefix + n: v for n, v in zip(BASELINES, blind, strict=True) if v is not None}
        )


def _kinds(rows: Collection[Row]) -> list[object]:
    """Tasks about frames may give one name to unlike kinds, so there the table is named too."""
    tables = Counter(kind for _, kind in {(row["table"], row["kind"]) for row in rows})
    return [
        f"{row['table']} {row['kind']}"
        if "frame_ids" in row and tables[row["kind"]] > 1
        else row["kind"]
        for row in rows
    ]


def _grouped(name: str, values: list[object]) -> pd.Categorical:
    """Values as labels, with numbers in order. Many different fractions become ranges."""
    numbers = sorted({v for v in values if isinstance(v, int | float) and v == v})
    if len(numbers) > _RANGES and any(isinstance(number, float) for number in numbers):
        parts = np.array_split(numbers, _RANGES)
        ranges = {number: f"{part[0]:.4g} to {part[-1]:.4g}" for part in parts for number in part}
    else:
        ranges = {number: str(number) for number in numbers}
    labels = [ranges.get(v, "none") if isinstance(v, int | float) else _label(v) for v in values]
    order = dict.fromkeys([*ranges.values(), *sorted(set(labels))])
    if len(order) > MAX_GROUPS:
        raise BadInput(f"--by {name}: {len(order):,} values, past the limit of {MAX_GROUPS:,}")
    return pd.Categorical(labels, categories=list(order))


def _label(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "none" if value is None else str(value)


def _figures(items: pd.DataFrame) -> Figures:
    means, complete = items.mean().dropna(), items.notna().all()
    return Figures(
        n=len(items),
        accuracy=means["right"],
        interval=share_interval(items["right"].to_numpy(), items["room"].to_numpy()),
        unparsed=means["unparsed"],
        measures={k.removeprefix(_MEASURE): v for k, v in means.items() if k.startswith(_MEASURE)},
        # A baseline that covers only some of the rows could not be set beside the accuracy.
        baselines={
            name: means[_BASELINE + name] for name in BASELINES if complete.get(_BASELINE + name)
        },
    )
