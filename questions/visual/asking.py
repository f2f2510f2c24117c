"""Ask a room's picture questions."""

from collections.abc import Iterator, Mapping
from random import Random

from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.questions.visual.kind import YES_NO, Kind, Verdict, shuffled
from roomspace.questions.visual.kinds import KINDS
from roomspace.questions.visual.prompts import prompt_of
from roomspace.questions.visual.sight import Sight
from roomspace.render.picture import Picture, View
from roomspace.scenes.scene import Scene

MIN_ROWS = 8


def ask_visual(scene: Scene, pictures: Mapping[View, Picture], seed: Seed) -> list[Row]:
    """One question of each kind that the pictures allow, then more until there are `MIN_ROWS`.

    The rows lack `image`. Only the masks and cameras are read.
    """
    sights = {view: Sight(scene, view, picture) for view, picture in pictures.items()}
    streams = [_rows(kind, sights[kind.view], seed) for kind in KINDS if kind.view in sights]
    rows = [row for stream in streams if (row := next(stream, None))]
    while streams and len(rows) < MIN_ROWS:
        stream = streams.pop(0)
        if row := next(stream, None):
            rows.append(row)
            streams.append(stream)
    return rows


def described(verdict: Verdict) -> Row:
    """The columns that follow from a question and its picture."""
    return {
        "question_type": "yn" if verdict.offer == YES_NO else "choice",
        "answer": [verdict.answer],
        "objects": [thing.name for thing in verdict.objects],
    }


def _rows(kind: Kind, sight: Sight, seed: Seed) -> Iterator[Row]:
    dice = Random(int(seed.generator("visual", kind.name, kind.view).integers(1 << 63)))
    asked = set()
    for words, choices in kind.drafts(sight, dice):
        verdict = kind.judge(sight, *words)
        if verdict is None or (about := frozenset(t.id for t in verdict.objects)) in asked:
            continue
        asked.add(about)
        question, offered = kind.template.format(*words), shuffled(dice, choices or verdict.offer)
        yield described(verdict) | {
            "id": seed.row_id("visual", kind.name, kind.view, len(asked)),
            "kind": kind.name,
            "prompt": prompt_of(kind.view, question, offered),
            "choices": offered,
            "scene_id": sight.scene.scene_id,
            "view": kind.view,
            "question": question,
        }
