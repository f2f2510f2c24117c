"""Read picture questions back from their text, and answer them again."""

from collections.abc import Iterable, Iterator, Mapping

from pydantic import BaseModel

from roomspace.core.errors import BadInput, quoted
from roomspace.core.records import Row, validated
from roomspace.render.picture import Picture
from roomspace.scenes.scene import Scene
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.asking import solution_columns
from roomspace.tasks.pictures.visual.versions import VERSION, VERSIONS, VisualVersion


class _Asked(BaseModel):
    kind: str
    view: str
    question: str
    choices: list[str]


def visual_faults(
    rows: Iterable[Row], scene: Scene, pictures: Mapping[str, Picture], version: int = VERSION
) -> Iterator[tuple[str, str]]:
    """(row id, fault) for one room's rows, which that version of the table wrote."""
    views = {view: VisibleScene(scene, picture) for view, picture in pictures.items()}
    for row in rows:
        try:
            faults = list(_faults(row, validated(_Asked, row), views, VERSIONS[version]))
        except BadInput as error:
            faults = [str(error)]
        yield from ((str(row.get("id")), fault) for fault in faults)


def _faults(
    row: Row, asked: _Asked, views: Mapping[str, VisibleScene], version: VisualVersion
) -> Iterator[str]:
    solve, visible = version.rules.get((asked.kind, asked.view)), views.get(asked.view)
    if solve is None or visible is None:
        raise BadInput(f"there is no {quoted(asked.kind)} question about a {asked.view} picture")
    words = version.words_of(asked.kind, asked.question)
    if words is None:
        raise BadInput(f"the question does not read as one of the kind {asked.kind}")
    try:
        solution = solve(visible, *words)
    except KeyError as error:
        raise BadInput(f"{quoted(error.args[0])} cannot be picked out in the picture") from error
    if solution is None:
        raise BadInput("the picture does not settle the question")
    choices = set(asked.choices)
    if not (len(asked.choices) == len(choices) > 1 and choices <= set(solution.options)):
        yield "the choices are not those of this question"
    if solution.answer not in choices:
        yield "the right answer is not among the choices"
    if row.get("prompt") != version.prompt_of(asked.view, asked.question, asked.choices):
        yield "the prompt is not made of the view, the question and the choices"
    for column, value in (
        solution_columns(solution) | {"scene_id": visible.scene.scene_id}
    ).items():
        if row.get(column) != value:
            yield f"{column} is {quoted(row.get(column))}, but the room gives {quoted(value)}"
