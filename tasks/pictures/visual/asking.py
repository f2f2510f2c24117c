"""Ask a room's picture questions."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from random import Random

from roomspace.core.records import Row
from roomspace.core.seeding import Seed, stable_hash
from roomspace.render.picture import Picture
from roomspace.scenes.scene import Scene
from roomspace.tasks.pictures.visibility import VisibleScene
from roomspace.tasks.pictures.visual.choosing import reordered
from roomspace.tasks.pictures.visual.kind import YES_NO, AnswerKey, VisualKind
from roomspace.tasks.pictures.visual.kinds import KINDS
from roomspace.tasks.pictures.visual.versions import CURRENT

MIN_ROWS = 8


def ask_visual(scene: Scene, pictures: Mapping[str, Picture], seed: Seed) -> list[Row]:
    """One question of each kind that the pictures allow, then more until there are `MIN_ROWS`.

    The rows lack `image`. Only the masks and cameras are read.
    """
    views = {view: VisibleScene(scene, picture) for view, picture in pictures.items()}
    askers = [_Asker(kind, views[kind.view], seed) for kind in KINDS if kind.view in views]
    streams = [asker.rows() for asker in askers]
    rows = [row for stream in streams if (row := next(stream, None))]
    more = chain(
        _in_turn(streams),
        _in_turn(asker.rows(fallback=True) for asker in askers),
        _in_turn(asker.rows(fallback=True, same_objects=True) for asker in askers),
    )
    return [*rows, *islice(more, max(MIN_ROWS - len(rows), 0))]


def solution_columns(solution: AnswerKey) -> Row:
    """The columns that follow from a question and its picture."""
    return {
        "question_type": "yn" if solution.options == YES_NO else "choice",
        "answer": [solution.answer],
        "objects": [thing.name for thing in solution.objects],
    }


def _in_turn(streams: Iterable[Iterator[Row]]) -> Iterator[Row]:
    waiting = deque(streams)
    while waiting:
        stream = waiting.popleft()
        if row := next(stream, None):
            yield row
            waiting.append(stream)


class _Asker:
    """Asks one kind of question, and never the same question twice."""

    def __init__(self, kind: VisualKind, visible: VisibleScene, seed: Seed) -> None:
        self._kind, self._visible, self._seed = kind, visible, seed
        self._rng = Random(stable_hash(seed.row_id("visual", kind.name, kind.view)))
        self._asked: dict[str, frozenset[int]] = {}

    def rows(self, fallback: bool = False, same_objects: bool = False) -> Iterator[Row]:
        kind, visible, rng = self._kind, self._visible, self._rng
        for words, choices in (kind.fallbacks if fallback else kind.candidates)(visible, rng):
            solution = kind.solve(visible, *words)
            question = CURRENT.questions[kind.name].format(*words)
            if not solution or question in self._asked:
                continue
            about = frozenset(thing.id for thing in solution.objects)
            if about in self._asked.values() and not same_objects:
                continue
            self._asked[question] = about
            offered = reordered(rng, choices or solution.options)
            yield solution_columns(solution) | {
                "id": self._seed.row_id("visual", kind.name, kind.view, len(self._asked)),
                "kind": kind.name,
                "prompt": CURRENT.prompt_of(kind.view, question, offered),
                "choices": offered,
                "scene_id": visible.scene.scene_id,
                "view": kind.view,
                "question": question,
            }
