"""How the last picture's camera is turned and placed, seen from the first's.

Each choice is right for some last picture that the room could give, and the one that is shown is
drawn at random. So neither the words nor the first picture favour any of them.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import covariance
from typing import NamedTuple

from roomspace.tasks.pictures.multiview.kind import MultiviewKind, Proposals, either_way
from roomspace.tasks.pictures.multiview.kinds.perspective import QUADRANT_RULE, QUADRANTS, quadrant
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Case, JudgedQuery, Unfair, require
from roomspace.tasks.pictures.multiview.views import View
from roomspace.tasks.pictures.viewpoint import turn_between

_STEP, _LEAST_BETWEEN = 5, 20  # Degrees: how choices are rounded, and how far they lie apart.
_LEAST_MOVE = 0.8  # Metres.
_MOST_CHOICES, _MOST_LASTS = 4, 12
_TWINNED = 0.25  # The share of questions that are asked again with another last picture.


class _Choice(NamedTuple):
    words: str
    last: int
    """A frame for which it is right."""
    rightwards: float


_Choices = Callable[[int, Sequence[int]], list[_Choice]]
"""Takes a first frame, and those that could be the last."""


def _turn_words(degrees: float) -> str:
    return f"{abs(degrees):.0f} degrees {'right' if degrees > 0 else 'left'}"


def _turn_degrees(words: str) -> int:
    if not (found := re.fullmatch(r"(\d+) degrees (left|right)", words)):
        raise Unfair("one of its choices is no turn")
    return int(found[1]) * (1 if found[2] == "right" else -1)


def _turn(case: Case) -> JudgedQuery:
    case.rely_on(0, case.last)
    truth, choices = (
        turn_between(case.views[0].camera.yaw, case.views[-1].camera.yaw),
        case.query.offered,
    )
    misses = sorted((abs(turn_between(truth, _turn_degrees(words))), words) for words in choices)
    require(misses[0][0] <= _STEP / 2, "none of its choices is the turn")
    require(misses[1][0] >= _LEAST_BETWEEN - _STEP / 2, "two of its choices are near the turn")
    text = (
        "Seen from above, about how far would the camera of picture 1 have to turn, to face the "
        f"same way as the camera of picture {case.last + 1}?"
    )
    return JudgedQuery(text, [misses[0][1]], choices)


def _side(first: View, last: View) -> str | None:
    right, ahead = first.viewpoint.locate(*last.viewpoint.place)
    is_far = math.hypot(right, ahead) >= _LEAST_MOVE
    return quadrant(math.degrees(math.atan2(right, ahead))) if is_far else None


def _standpoint(case: Case) -> JudgedQuery:
    case.rely_on(0, case.last)
    answer, choices = _side(case.views[0], case.views[-1]), case.query.offered
    require(answer in choices and set(choices) <= set(QUADRANTS), "no choice is clearly right")
    text = (
        "You stand where picture 1 was taken, and face the way that its camera does. In which "
        f"direction is the place where picture {case.last + 1} was taken?"
    )
    return JudgedQuery(text, [str(answer)], choices, [QUADRANT_RULE])


def _proposals(pool: FramePool, choices_of: _Choices, misleading: bool) -> Proposals:
    """How the room lies in the last picture hints at the answer, so it must mislead as often."""
    middle = pool.scene.width / 2, pool.scene.depth / 2
    hints = [math.atan2(*view.viewpoint.locate(*middle)) for view in pool.views]
    for first in pool.shuffled(pool.frames) * 2:
        others = pool.shuffled(frame for frame in pool.frames if frame != first)[:_MOST_LASTS]
        sets = {last: frames for last in others if (frames := pool.linked([first, last]))}
        choices = choices_of(first, list(sets))
        if len(choices) < 2:
            continue
        rightwards, hinted = zip(*((c.rightwards, hints[c.last]) for c in choices), strict=True)
        if covariance(rightwards, hinted) * (1 if misleading else -1) >= 0:
            asked = pool.shuffled(choices)[: 1 + (pool.rng.random() < _TWINNED)]
            queries = (pool.query(sets[c.last], first=first, last=c.last) for c in asked)
            yield [replace(query, offered=[c.words for c in choices]) for query in queries]


def _propose_turn(pool: FramePool, misleading: bool) -> Proposals:
    def choices_of(first: int, lasts: Sequence[int]) -> list[_Choice]:
        yaws = [view.camera.yaw for view in pool.views]
        turns = {_STEP * round(turn_between(yaws[first], yaws[f]) / _STEP): f for f in lasts}
        usable, kept = [turn for turn in turns if 10 < abs(turn) < 175], list[int]()
        for turn in sorted(usable, key=lambda turn: abs(turn_between(usable[0], turn))):
            if all(abs(turn_between(turn, other)) >= pool.level.turn_step for other in kept):
                kept.append(turn)
        return [_Choice(_turn_words(t), turns[t], t) for t in sorted(kept[:_MOST_CHOICES])]

    return _proposals(pool, choices_of, misleading)


def _propose_standpoint(pool: FramePool, misleading: bool) -> Proposals:
    def choices_of(first: int, lasts: Sequence[int]) -> list[_Choice]:
        sides = {_side(pool.views[first], pool.views[last]): last for last in lasts}
        return [_Choice(s, sides[s], s.endswith("right")) for s in QUADRANTS if s in sides]

    return _proposals(pool, choices_of, misleading)


KINDS = (
    MultiviewKind("turn", "choice", _turn, either_way(_propose_turn)),
    MultiviewKind("standpoint", "choice", _standpoint, either_way(_propose_standpoint)),
)
