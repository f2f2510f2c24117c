"""From a query to its question: the prompt, the answer and the evidence."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple

import numpy as np

from roomspace.scenes.names import noun
from roomspace.scenes.scene import SceneObject
from roomspace.tasks.answers.regions import stored_region
from roomspace.tasks.answers.writing import PointUnits, ask_for_one, ask_for_point, ask_for_quantity
from roomspace.tasks.pictures.boxes import projected
from roomspace.tasks.pictures.camera_words import camera_description, camera_height
from roomspace.tasks.pictures.evidence import linked_evidence
from roomspace.tasks.pictures.frame_view import nameable
from roomspace.tasks.pictures.multiview.kind import MultiviewKind
from roomspace.tasks.pictures.multiview.options import CameraFacts
from roomspace.tasks.pictures.multiview.query import (
    CANNOT_TELL,
    Annotation,
    Case,
    JudgedQuery,
    Query,
    Unfair,
    require,
)
from roomspace.tasks.pictures.multiview.views import View, links_of, overlap_of
from roomspace.tasks.pictures.overlays import COLOUR_NAME, Pixels, overlaid
from roomspace.tasks.question import Question

_OPENING = (
    "The {} pictures show one room from different places, and are numbered from 1 in the order "
    "given. Objects may be larger or smaller than usual."
)
_ONE_VISIT = "Nothing moved between the pictures."
_TWO_VISITS = (
    "The last picture was taken later, after exactly one object had been moved to another place. "
    "Nothing else changed."
)
_MARKS = (
    f"Outlines, crosses and labels in {COLOUR_NAME} are drawn on afterwards, to point things out."
)
_MAY_BE_OPEN = (
    "The room holds exactly one of each thing that is named, but the pictures may not show it. "
    f'Answer "{CANNOT_TELL}" if they leave more than one answer possible.'
)


class PromptSettings(NamedTuple):
    camera_facts: CameraFacts
    point_units: PointUnits


@dataclass(frozen=True)
class Judgement:
    kind: MultiviewKind
    query: Query
    wording: PromptSettings
    solution: JudgedQuery
    context: str
    evidence: list[int]

    def question(self, level: int, group: str | None = None) -> Question:
        query, solution, kind = self.query, self.solution, self.kind
        region, units = solution.region, self.wording.point_units
        if region is not None:
            ending = ask_for_point(units, region.shape[1], region.shape[0])
        elif solution.choices:
            ending = ask_for_one(solution.choices)
        else:
            ending = ask_for_quantity(kind.question_type)
        return Question(
            kind=kind.name,
            question_type=kind.question_type,
            context=self.context,
            text=solution.text,
            ending=ending,
            choices=solution.choices,
            answer=solution.answer,
            frames=[view.frame for view in query.views],
            objects=[thing.name for thing in query.objects],
            evidence=self.evidence,
            level=level,
            group=group,
            columns={
                "marks": [_stored(mark) for mark in query.marks],
                "witness": [asdict(thing) for thing in query.witness],
                "region": None if region is None else stored_region(region),
                "point_units": None if region is None else units,
                "camera_facts": self.wording.camera_facts if kind.states_a_length else None,
                "look_alikes": _look_alikes(query.views[0]),
                "overlap": overlap_of(query.views),
            },
        )

    def marked_pictures(self) -> dict[int, Pixels]:
        marks, views = self.query.marks, self.query.views
        return {
            picture: _marked(views[picture], [mark for mark in marks if mark.picture == picture])
            for picture in sorted({mark.picture for mark in marks})
        }


def judge(kind: MultiviewKind, query: Query, wording: PromptSettings) -> Judgement:
    """Raises `Unfair`. Whether a witness gives the same pictures is for `witness.py` to find."""
    _check_pictures(kind, query)
    solution = kind.judge(case := Case(query))
    context = [_OPENING.format(len(query.views)), _TWO_VISITS if kind.two_visits else _ONE_VISIT]
    context += [_MARKS] * bool(query.marks) + list(solution.conventions)
    context += _lengths(case, wording.camera_facts) if kind.states_a_length else []
    if query.may_be_open:
        require(solution.choices, "it has no choices")
        solution = replace(solution, choices=[*solution.choices, CANNOT_TELL])
        context.append(_MAY_BE_OPEN)
    if case.unseen:
        require(query.may_be_open, f"no picture shows the {case.unseen[0].name}")
        other = answer_with(kind, query, query.witness)
        require(other not in (None, solution.answer), "its witness gives no other answer")
        # Any one of the pictures might have shown what is missing.
        solution, evidence = replace(solution, answer=[CANNOT_TELL]), [*range(len(query.views))]
    else:
        require(not query.witness, "it has a witness, though the pictures show all that it names")
        evidence = _evidence(case)
    return Judgement(kind, query, wording, solution, " ".join(context), evidence)


def answer_with(
    kind: MultiviewKind, query: Query, changes: Sequence[SceneObject]
) -> Sequence[str] | None:
    """The answer in a room with these changes, if it is a clear one."""
    changed = {thing.id: thing for thing in changes}
    objects = [changed.get(thing.id, thing) for thing in query.objects]
    try:
        return kind.judge(Case(replace(query, objects=objects))).answer
    except Unfair:
        return None


def _check_pictures(kind: MultiviewKind, query: Query) -> None:
    views, marks = query.views, query.marks
    require(len(views) >= 2, "it has only one picture")
    first_visit = views[:-1] if kind.two_visits else views
    same = all(view.frame.edit == views[0].frame.edit for view in first_visit)
    require(same, "its pictures show different rooms")
    require(len({mark.label for mark in marks}) == len(marks), "two marks have one label")
    for picture, label, target in marks:
        if isinstance(target, SceneObject):
            require(target.id in views[picture].shown, f"too little shows of the object {label}")
        else:
            bare = views[picture].shows_bare_floor(np.array([target]))[0]
            require(bare, f"the cross {label} is not on bare floor")
    for picture in {mark.picture for mark in marks}:
        things = [
            m.target for m in marks if m.picture == picture and isinstance(m.target, SceneObject)
        ]
        require(views[picture].can_label(things), "a label lies on another marked object")


def _lengths(case: Case, facts: CameraFacts) -> list[str]:
    """Sentences that give the scale. Links carry it from one picture to the others."""
    cameras = [view.camera for view in case.views]
    if facts in ("all", "heights"):
        words = camera_description if facts == "all" else camera_height
        return [f"The camera of picture {n} {words(one)}." for n, one in enumerate(cameras, 1)]
    case.rely_on(0)
    if facts == "first":
        return [f"The camera of picture 1 {camera_height(cameras[0])}."]
    view = case.views[0]
    known = [thing for thing in nameable(view.scene.objects) if thing.id in view.recognised]
    standing = [thing for thing in known if thing.placement == "floor" and view.has_whole(thing)]
    require(standing, "picture 1 shows nothing whose height could give the scale")
    thing = max(standing, key=lambda thing: thing.size_y)
    return [f"The {noun(thing.category)} in picture 1 is {thing.size_y:.2f} m tall."]


def _evidence(case: Case) -> list[int]:
    evidence = linked_evidence(range(len(case.views)), set(case.needs), links_of(case.views))
    if evidence is None:
        raise Unfair("no landmarks link the pictures that it needs")
    return evidence


def _marked(view: View, marks: Sequence[Annotation]) -> Pixels:
    outlines, crosses = {}, {}
    for _, label, target in marks:
        if isinstance(target, SceneObject):
            outlines[label] = target.id
        else:
            column, row = projected(view.camera, np.array([target[0], 0, target[1]])).tolist()
            crosses[label] = column, row
    return overlaid(view.frame.colour, view.mask, outlines, crosses)


def _stored(mark: Annotation) -> dict[str, object]:
    target = mark.target
    name, x, z = (target.name, None, None) if isinstance(target, SceneObject) else (None, *target)
    return {"picture": mark.picture, "label": mark.label, "object": name, "x": x, "z": z}


def _look_alikes(view: View) -> int:
    added = [thing.category for thing in view.frame.edit.changes]
    return sum(added.count(category) > 1 for category in added)
