"""Check stored rows: each kind's judge works them out again from the stored frames."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

import numpy as np

from roomspace.core.records import Row
from roomspace.render.encoding import decode, jpeg_cell
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.frames import Frame
from roomspace.tasks.pictures.checking import question_faults, twin_faults
from roomspace.tasks.pictures.multiview.judging import Judgement, PromptSettings, judge
from roomspace.tasks.pictures.multiview.kinds import KINDS
from roomspace.tasks.pictures.multiview.options import MultiviewOptions
from roomspace.tasks.pictures.multiview.query import (
    CANNOT_TELL,
    Annotation,
    Query,
    Unfair,
    require,
)
from roomspace.tasks.pictures.multiview.views import View
from roomspace.tasks.pictures.multiview.witness import witness_faults
from roomspace.tasks.room_task import Faults
from roomspace.tasks.sample import Sample

_PLAINLY_OTHER, _STRAY_PIXELS = 110, 6  # Grey levels, and how many pixels may differ by more.


def multiview_faults(
    rows: Sequence[Row], sample: Sample, options: MultiviewOptions, version: int
) -> Faults:
    view_of = cache(lambda frame_id: View(sample.frames[frame_id]))
    for row in rows:
        try:
            yield from ((row["id"], cause) for cause in _faults(row, sample, options, view_of))
        except Unfair as unfair:
            yield row["id"], str(unfair)
        except (ValueError, LookupError, TypeError) as error:
            yield row["id"], f"it is no question of its kind ({type(error).__name__}: {error})"
    yield from twin_faults(rows)


def _faults(
    row: Row, sample: Sample, options: MultiviewOptions, view_of: Callable[[str], View]
) -> Iterator[str]:
    query = _query_of(row, [view_of(frame_id) for frame_id in row["frame_ids"]])
    number = options.level_of(sample.seed.index)
    level = options.settings_of(number)
    wording = PromptSettings(level.camera_facts, options.point_units)
    judgement = judge(KINDS[row["kind"]], query, wording)
    yield from question_faults(row, judgement.question(number), sample)
    if level.across and len(judgement.evidence) < 2:
        yield "one picture suffices, which its level does not allow"
    yield from _mark_faults(row, judgement)
    if query.witness:
        yield from witness_faults(query, sample, stored=True)


def _query_of(row: Row, views: list[View]) -> Query:
    things = {thing.name: thing for thing in views[0].scene.objects}
    names = *row["objects"], *filter(None, (mark["object"] for mark in row["marks"]))
    require(things.keys() >= set(names), "it names an object that its room does not have")
    marks = [
        Annotation(
            m["picture"], m["label"], things[m["object"]] if m["object"] else (m["x"], m["z"])
        )
        for m in row["marks"]
    ]
    return Query(
        views,
        [things[name] for name in row["objects"]],
        marks,
        offered=[choice for choice in row["choices"] if choice != CANNOT_TELL],
        may_be_open=CANNOT_TELL in row["choices"],
        witness=[SceneObject(**thing) for thing in row["witness"]],
    )


def _mark_faults(row: Row, judgement: Judgement) -> Iterator[str]:
    marked = judgement.marked_pictures()
    for index, (image, view) in enumerate(zip(row["images"], judgement.query.views, strict=True)):
        due = jpeg_cell(marked[index]) if index in marked else view.frame.cells["image"]
        if image != due and not (index in marked and _look_the_same(image, due, view.frame)):
            yield f"its image {index + 1} does not bear the marks that it lists"


def _look_the_same(first: Row, second: Row, frame: Frame) -> bool:
    a, b = (
        decode(frame.cells | {"image": cell}).colour.astype(np.int16) for cell in (first, second)
    )
    return bool((np.abs(a[..., 1] - b[..., 1]) > _PLAINLY_OTHER).sum() <= _STRAY_PIXELS)
