"""The figures of a paper's main table: a line for each task, and one for them all."""

from collections.abc import Iterator

import pandas as pd

from roomspace.core.records import Row
from roomspace.evaluation.extensions.registry import EXTENSIONS
from roomspace.evaluation.scoring.marked import Marked
from roomspace.evaluation.scoring.matching import Matching
from roomspace.evaluation.scoring.measures import TOKEN_PARTS
from roomspace.evaluation.scoring.scores import Credit, TaskScores, Tokens
from roomspace.evaluation.scoring.statistics import share_interval
from roomspace.tasks.answers.writing import MEASUREMENT_TYPES, ask_for_quantity

SCALES = ("level", "hops")
"""A task's difficulty is told by the first of these columns that its rows have."""
HALF = 0.5
_ROUNDING = 1e-9
_LEAST_COVERED = 0.8  # Of the rows. In a small dataset, a rare kind has no baseline.
_NUMBERS = ("error", *SCALES, *TOKEN_PARTS)


def summary_lines(matching: Matching) -> pd.DataFrame:
    """What `summary_of` needs beyond a line of `Results.replies`, in the same order."""
    frame = pd.DataFrame(_line(one, matching) for one in matching.marked)
    return frame.astype(dict.fromkeys(_NUMBERS, float))


def _line(one: Marked, matching: Matching) -> Row:
    row, group = one.row, (one.table, one.row.get("group"))
    return {
        "table": one.table,
        "kind": row["kind"],
        "question_type": row["question_type"],
        "credit": one.mark.credit,
        "error": one.mark.error if _is_in_metres(row) else None,
        "group": f"{group}" if matching.group_sizes[group] > 1 else None,
        "group size": matching.group_sizes[group],
        **{name: row[name] if type(row.get(name)) is int else None for name in SCALES},
        **{part: one.reply.tokens.get(part) for part in TOKEN_PARTS},
    }


def _is_in_metres(row: Row) -> bool:
    """A `number` may be an area or an angle. Only its prompt tells."""
    return row["question_type"] != "number" or ask_for_quantity("number") in row["prompt"]


def summary_of(replies: pd.DataFrame, baselines: list[str]) -> TaskScores:
    """`replies` are one model's. `baselines` names their columns of what a guesser scores."""
    rows = replies.drop_duplicates("id").set_index("id")
    rows = rows.assign(credit=replies.groupby("id")["credit"].mean())
    is_one_task = rows["table"].nunique() == 1
    scale = next((name for name in SCALES if is_one_task and rows[name].notna().any()), None)
    graded = _with_a_ladder(rows) if scale == "hops" else rows
    steps = {int(step): _credit(part) for step, part in graded.groupby(scale)} if scale else {}
    errors, groups = replies["error"].dropna(), _groups_right(replies)
    low = (step for step, figures in steps.items() if figures.credit < HALF - _ROUNDING)
    return TaskScores(
        **dict(_credit(rows)),
        unparsed=replies.groupby("id")["unparsed"].mean().mean(),
        blind=_best_blind(rows, baselines) if _baselines_compare(replies) else None,
        scale=scale,
        steps=steps,
        below_half_at=next(low, None),
        measured=len(errors),
        median_error=errors.median() if len(errors) else None,
        twin_groups=len(groups),
        twins_right=groups.mean() if len(groups) else None,
        tokens=_tokens(replies),
    )


def _with_a_ladder(rows: pd.DataFrame) -> pd.DataFrame:
    """The kinds that come at several lengths, if any do. Any other would put a dent at its own."""
    varies = rows.groupby("kind")["hops"].transform("nunique") > 1
    return rows[varies] if varies.any() else rows


def _credit(rows: pd.DataFrame) -> Credit:
    credits = rows["credit"].to_numpy()
    interval = share_interval(credits, rows["room"].to_numpy())
    return Credit(n=len(rows), credit=credits.mean(), interval=interval)


def _baselines_compare(replies: pd.DataFrame) -> bool:
    """Only a measurement's baselines count partial credit, which a guesser too would earn."""
    partial = replies["credit"].between(0, 1, inclusive="neither")
    partial |= replies["table"].isin(
        [t for e in EXTENSIONS if e.has_partial_credit for t in e.tables]
    )
    return not (partial & ~replies["question_type"].isin(MEASUREMENT_TYPES)).any()


def _best_blind(rows: pd.DataFrame, baselines: list[str]) -> float | None:
    """A guesser can tell the kinds apart, so each kind gets its own best baseline."""
    total, covered = 0.0, 0
    for _, kind in rows.groupby(["table", "kind", "question_type"]):
        if not (sums := kind[baselines].dropna(axis="columns").sum()).empty:
            total, covered = total + sums.max(), covered + len(kind)
    return total / covered if covered >= _LEAST_COVERED * len(rows) else None


def _groups_right(replies: pd.DataFrame) -> pd.Series:
    """For each group of twins, the share of its repeats that are wholly right.

    A repeat that lacks one of the twins tells nothing of the group.
    """
    repeats = replies.groupby(["group", "repeat"]).agg(
        right=("right", "min"), answered=("id", "size"), due=("group size", "first")
    )
    return repeats[repeats["answered"] == repeats["due"]].groupby("group")["right"].mean()


def _tokens(replies: pd.DataFrame) -> Tokens | None:
    counts = replies[list(TOKEN_PARTS)].dropna(how="all")
    return Tokens(replies=len(counts), **dict(_totals(counts))) if len(counts) else None


def _totals(counts: pd.DataFrame) -> Iterator[tuple[str, int | None]]:
    for part in TOKEN_PARTS:
        yield part, int(counts[part].sum()) if counts[part].notna().any() else None
