"""Read picture questions back from their text, and answer them again."""

from collections.abc import Iterable, Iterator, Mapping

from pydantic import BaseModel

from roomspace.core.errors import BadInput, quoted
from roomspace.core.records import Row, validated
from roomspace.render.picture import Picture
from roomspace.scenes.scene import Scene
from roomspace.tasks.pictures.visual.asking import described
from roomspace.tasks.pictures.visual.kinds import KINDS
from roomspace.tasks.pictures.visual.prompts import prompt_of
from roomspace.tasks.pictures.visual.sight import Sight

_KINDS = {(kind.name, kind.view): kind for kind in KINDS}


class _Asked(BaseModel):
    kind: str
    view: str
    question: str
    choices: list[str]


def visual_faults(
    rows: Iterable[Row], scene: Scene, pictures: Mapping[str, Picture]
) -> Iterator[tuple[str, str]]:
    """(row id, fault) for one room's rows."""
    sights = {view: Sight(scene, view, picture) for view, picture in pictures.items()}
    for row in rows:
        try:
            faults = list(_faults(row, validated(_Asked, row), sights))
        except BadInput as error:
            faults = [str(error)]
        yield from ((str(row.get("id")), fault) for fault in faults)


def _faults(row: Row, asked: _Asked, sights: Mapping[str, Sight]) -> Iterator[str]:
    kind, sight = _KINDS.get((asked.kind, asked.view)), sights.get(asked.view)
    if kind is None or sight is None:
        raise BadInput(f"there is no {quoted(asked.kind)} question about a {asked.view} picture")
    words = kind.words_of(asked.question)
    if words is None:
        raise BadInput(f"the question does not read as one of the kind {kind.name}")
    try:
        verdict = kind.judge(sight, *words)
    except KeyError as error:
        raise BadInput(f"{quoted(error.args[0])} cannot be picked out in the picture") from error
    if verdict is None:
        raise BadInput("the picture does not settle the question")
    choices = set(asked.choices)
    if not (len(asked.choices) == len(choices) > 1 and choices <= set(verdict.offer)):
        yield "the choices are not those of this question"
    if verdict.answer not in choices:
        yield "the right answer is not among the choices"
    if row.get("prompt") != prompt_of(asked.view, asked.question, asked.choices):
        yield "the prompt is not made of the view, the question and the choices"
    for column, value in (described(verdict) | {"scene_id": sight.scene.scene_id}).items():
        if row.get(column) != value:
            yield f"{column} is {quoted(row.get(column))}, but the room gives {quoted(value)}"
