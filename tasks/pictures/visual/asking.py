"""Ask a room's picture questions."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from random import Random

from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.render.picture import Picture
from roomspace.scenes.scene import Scene
from roomspace.tasks.pictures.visual.kind import YES_NO, Kind, Verdict, shuffled
from roomspace.tasks.pictures.visual.kinds import KINDS
from roomspace.tasks.pictures.visual.prompts import prompt_of
from roomspace.tasks.pictures.visual.sight import Sight

MIN_ROWS = 8


def ask_visual(scene: Scene, pictures: Mapping[str, Picture], seed: Seed) -> list[Row]:
    """One question of each kind that the pictures allow, then more until there are `MIN_ROWS`.

    The rows lack `image`. Only the masks and cameras are read.
    """
    sights = {view: Sight(scene, view, picture) for view, picture in pictures.items()}
    askers = [_Asker(kind, sights[kind.view], seed) for kind in KINDS if kind.view in sights]
    streams = [asker.rows() for asker in askers]
    rows = [row for stream in streams if (row := next(stream, None))]
    more = chain(
        _in_turn(streams),
        _in_turn(asker.rows(spare=True) for asker in askers),
        _in_turn(asker.rows(spare=True, same_objects=True) for asker in askers),
    )
    return [*rows, *islice(more, max(MIN_ROWS - len(rows), 0))]


def described(verdict: Verdict) -> Row:
    """The columns that follow from a question and its picture."""
    return {
        "question_type": "yn" if verdict.offer == YES_NO else "choice",
        "answer": [verdict.answer],
        "objects": [thing.name for thing in verdict.objects],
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

    def __init__(self, kind: Kind, sight: Sight, seed: Seed) -> None:
        self._kind, self._sight, self._seed = kind, sight, seed
        self._dice = Random(int(seed.generator("visual", kind.name, kind.view).integers(1 << 63)))
        self._asked: dict[str, frozenset[int]] = {}

    def rows(self, spare: bool = False, same_objects: bool = False) -> Iterator[Row]:
        kind, sight, dice = self._kind, self._sight, self._dice
        for words, choices in (kind.spares if spare else kind.drafts)(sight, dice):
            verdict = kind.judge(sight, *words)
            if not verdict or (question := kind.template.format(*words)) in self._asked:
                continue
            about = frozenset(thing.id for thing in verdict.objects)
            if about in self._asked.values() and not same_objects:
                continue
            self._asked[question] = about
            offered = shuffled(dice, choices or verdict.offer)
            yield described(verdict) | {
                "id": self._seed.row_id("visual", kind.name, kind.view, len(self._asked)),
                "kind": kind.name,
                "prompt": prompt_of(kind.view, question, offered),
                "choices": offered,
                "scene_id": sight.scene.scene_id,
                "view": kind.view,
                "question": question,
            }
