"""Pair replies with their rows, and account for every id that has no partner."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.records import Row
from roomspace.evaluation.batch_ids import with_row_ids
from roomspace.evaluation.extensions.registry import as_asked, extension_of
from roomspace.evaluation.methods.method import Method
from roomspace.evaluation.methods.registry import PLAYS
from roomspace.evaluation.reply import Reply, digest_of
from roomspace.evaluation.scoring.marked import Marked
from roomspace.evaluation.selecting import takes_modality
from roomspace.evaluation.tables import mark_reply, plain_columns, room_cells, rows_of, scattered
from roomspace.output.dataset import Dataset
from roomspace.tasks.answers.writing import SET_TYPES

MAX_MODELS = 50
REASONS = {
    "unknown": "not in the dataset",
    "repeated": "answered again by the same model and repeat; the last reply counts",
    "missing": "in a table that was answered, but with no reply from some model, as after --limit",
    "stale": "asked of another dataset's row with the same id",
    "ungraded": "given no grade by the judge",
    "failed": "met with the provider's error, such as a content filter or the context limit",
}

Waiting = dict[str, dict[tuple[str, int], Reply]]
"""By id, and then by model and repeat."""


@dataclass
class Matching:
    marked: list[Marked] = field(default_factory=list)
    unscored: dict[str, list[str]] = field(default_factory=lambda: {why: [] for why in REASONS})
    set_questions: set[tuple[str, str, str]] = field(default_factory=set)
    """Each table, kind and question type in which several choices can be right at once."""
    failures: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    """By model and kind of error."""
    group_sizes: Counter[tuple[str, object]] = field(default_factory=Counter)
    """By table and `group`, how many rows the dataset has, whether answered or not."""


def match(dataset: Dataset, replies: Iterable[Reply], by: Sequence[str] = ()) -> Matching:
    """The rows keep the columns in `by`, which may be their room's."""
    matching = Matching()
    waiting = _by_id(list(with_row_ids(dataset, list(replies))), matching)
    runs = {model: r.settings for answers in waiting.values() for (model, _), r in answers.items()}
    plays = {str(r.settings.get("play")) for answers in waiting.values() for r in answers.values()}
    _check_columns(dataset, by)
    for (table, method), split in product(_sources(dataset, plays), dataset.splits):
        ids = rows_of(dataset, table, split, method, ["id"])
        if not waiting or not any(row["id"] in waiting for row in ids):
            continue
        rooms = room_cells(dataset, split, by)
        expected = _Expected(dataset, table, split, runs)
        for row in rows_of(dataset, table, split, method, _kept_columns(dataset, table, by)):
            if method and not waiting:  # The rest would be made only to be counted.
                break
            row = rooms.get(row.get("scene_id"), {}) | {"split": split, "table": table} | row
            answers = waiting.pop(row["id"], {})
            if expected.lacks(row["id"], {model for model, _ in answers}):
                matching.unscored["missing"].append(row["id"])
            _add(matching, dataset, table, row, answers)
    matching.unscored["unknown"] = list(waiting)
    return matching


@dataclass
class _Expected:
    """Which rows of a table each run could have asked."""

    dataset: Dataset
    table: str
    split: str
    runs: dict[str, Row]
    """Each one's settings."""

    def lacks(self, row_id: str, answered: set[str]) -> bool:
        return any(self._suits(row_id, self.runs[model]) for model in self.runs.keys() - answered)

    def _suits(self, row_id: str, settings: Row) -> bool:
        if settings.get("play") or not (modality := settings.get("modality")):
            return True
        if self._suited is None:
            return takes_modality(self.dataset, self.table, modality)
        return row_id in self._suited

    @cached_property
    def _suited(self) -> set[str] | None:
        """None where `--modality` picks no rows of its own."""
        if not (modalities := extension_of(self.table).modalities):
            return None
        rows = scattered(rows_of(self.dataset, self.table, self.split, None, modalities.columns))
        return {row["id"] for row in modalities.suited(self.dataset, self.split, rows, None)}


def _add(
    matching: Matching,
    dataset: Dataset,
    table: str,
    row: Row,
    answers: dict[tuple[str, int], Reply],
) -> None:
    if row["choices"] and (len(row["answer"]) > 1 or row["question_type"] in SET_TYPES):
        matching.set_questions.add((table, row["kind"], row["question_type"]))
    if row.get("group"):
        matching.group_sizes[table, row["group"]] += 1
    for (model, _), reply in answers.items():
        asked = as_asked(table, row, reply.settings)
        if reply.digest and reply.digest != digest_of(asked):
            matching.unscored["stale"].append(reply.id)
        elif reply.error:
            matching.unscored["failed"].append(reply.id)
            matching.failures[model][reply.error.partition(":")[0]] += 1
        else:
            shown, mark = mark_reply(dataset, table, _play(reply, table), asked, reply)
            matching.marked.append(Marked(model, table, asked, shown, mark))


def _play(reply: Reply, table: str) -> Method | None:
    methods = PLAYS.get(str(reply.settings.get("play")), ())
    return next((method for method in methods if table in method.tables), None)


def _sources(dataset: Dataset, plays: set[str]) -> Iterator[tuple[str, Method | None]]:
    yield from ((table, None) for table in dataset.question_tables)
    for method in (m for name in sorted(plays) for m in PLAYS.get(name, ()) if m.rows):
        yield from ((table, method) for table in method.tables if table in dataset.tables)


def _by_id(replies: list[Reply], matching: Matching) -> Waiting:
    waiting: Waiting = defaultdict(dict)
    for reply, model in zip(replies, _labels(replies), strict=True):
        answers = waiting[reply.id.strip()]
        earlier = answers.get((model, reply.repeat))
        if earlier and not earlier.error:
            if reply.error:  # A failure never takes a reply's place.
                continue
            matching.unscored["repeated"].append(reply.id)
        answers[model, reply.repeat] = reply
    return waiting


def _labels(replies: list[Reply]) -> list[str]:
    """A model that was run in several ways is named with the settings that differ."""
    keys = [(reply.model, json.dumps(reply.run_settings, sort_keys=True)) for reply in replies]
    runs = dict(zip(keys, replies, strict=True))
    if len(runs) > MAX_MODELS:
        raise BadInput(f"{len(runs)} models or settings, which is past the limit of {MAX_MODELS}")
    labels = {}
    for key, run in runs.items():
        rivals = [other.run_settings for other in runs.values() if other.model == run.model]
        told = ", ".join(
            f"{name} {value}" + " not sent" * (run.settings.get(name) is None)
            for name, value in run.run_settings.items()
            if any(rival.get(name) != value for rival in rivals)
        )
        labels[key] = f"{run.model} ({told})" if told else run.model
    return [labels[key] for key in keys]


def _kept_columns(dataset: Dataset, table: str, by: Sequence[str]) -> set[str]:
    unused = extension_of(table).unmarked
    return {name for name in plain_columns(dataset, table) if name not in unused or name in by}


def _check_columns(dataset: Dataset, by: Sequence[str]) -> None:
    stored = (name for table in dataset.tables for name in plain_columns(dataset, table))
    known = dict.fromkeys(["table", "split", *stored])
    for name in by:
        if name not in known:
            raise BadInput(f"--by: {unknown('column', name, known)}")


def describe_unscored(unscored: dict[str, list[str]]) -> Iterator[str]:
    for why, ids in unscored.items():
        if ids:
            examples = ", ".join(map(quoted, ids[:3])) + ", …" * (len(ids) > 3)
            yield f"{len(ids):,} {why} ({REASONS[why]}): {examples}"
