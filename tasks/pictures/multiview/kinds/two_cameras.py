"""How the last picture's camera is turned and placed, seen from the first's.

Each choice is right for some last picture that the room could give, and the one that is shown is
drawn at random. So neither the words nor the first picture favour any.
"""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from roomspace.tasks.pictures.multiview.kind import Kind, Proposals
from roomspace.tasks.pictures.multiview.kinds.perspective import QUADRANT_RULE, QUADRANTS, quadrant
from roomspace.tasks.pictures.multiview.pool import FramePool
from roomspace.tasks.pictures.multiview.query import Case, Solution, Unfair, require
from roomspace.tasks.pictures.multiview.views import View

_STEP, _LEAST_BETWEEN = 5, 20  # Degrees: how choices are rounded, and how far they lie apart.
_LEAST_MOVE = 0.8  # Metres.
_MOST_CHOICES = 4


def _between(first: float, second: float) -> float:
    """Clockwise, from −180 to 180."""
    return (second - first + 180) % 360 - 180


def _turn_words(degrees: float) -> str:
    return f"{abs(degrees):.0f} degrees {'right' if degrees > 0 else 'left'}"


def _turn_degrees(words: str) -> int:
    if not (found := re.fullmatch(r"(\d+) degrees (left|right)", words)):
        raise Unfair("one of its choices is no turn")
    return int(found[1]) * (1 if found[2] == "right" else -1)


def _turn(case: Case) -> Solution:
    case.rely_on(0, case.last)
    truth, choices = (
        _between(case.views[0].camera.yaw, case.views[-1].camera.yaw),
        case.query.offered,
    )
    misses = sorted((abs(_between(truth, _turn_degrees(words))), words) for words in choices)
    require(misses[0][0] <= _STEP / 2, "none of its choices is the turn")
    require(misses[1][0] >= _LEAST_BETWEEN - _STEP / 2, "two of its choices are near the turn")
    text = (
        "Seen from above, about how far would the camera of picture 1 have to turn, to face the "
        f"same way as the camera of picture {case.last + 1}?"
    )
    return Solution(text, [misses[0][1]], choices)


def _side(first: View, last: View) -> str | None:
    right, ahead = first.viewpoint.locate(*last.viewpoint.place)
    is_far = math.hypot(right, ahead) >= _LEAST_MOVE
    return quadrant(math.degrees(math.atan2(right, ahead))) if is_far else None


def _standpoint(case: Case) -> Solution:
    case.rely_on(0, case.last)
    answer, choices = _side(case.views[0], case.views[-1]), case.query.offered
    require(answer in choices and set(choices) <= set(QUADRANTS), "no choice is clearly right")
    text = (
        "You stand where picture 1 was taken, and face the way that its camera does. In which "
        f"direction is the place where picture {case.last + 1} was taken?"
    )
    return Solution(text, [str(answer)], choices, [QUADRANT_RULE])


def _proposals(
    pool: FramePool, choices_of: Callable[[int, Sequence[int]], Mapping[str, int]]
) -> Proposals:
    """`choices_of` takes a first frame and some last ones, and gives a last frame by choice."""
    for first in pool.shuffled(pool.frames):
        others = pool.shuffled(frame for frame in pool.frames if frame != first)
        sets = {last: frames for last in others if (frames := pool.linked([first, last]))}
        if len(choices := choices_of(first, list(sets))) >= 2:
            lasts = pool.shuffled(choices.values())[: 1 + (pool.rng.random() < 0.25)]
            queries = (pool.query(sets[last], first=first, last=last) for last in lasts)
            yield [replace(query, offered=list(choices)) for query in queries]


def _propose_turn(pool: FramePool) -> Proposals:
    least = _LEAST_BETWEEN if pool.level.cannot_tell else 45 if pool.level.across else 60

    def choices_of(first: int, lasts: Sequence[int]) -> dict[str, int]:
        yaws = [view.camera.yaw for view in pool.views]
        turns = {_STEP * round(_between(yaws[first], yaws[f]) / _STEP): f for f in lasts}
        usable, kept = [turn for turn in turns if 10 < abs(turn) < 175], list[int]()
        for turn in sorted(usable, key=lambda turn: abs(_between(usable[0], turn))):
            if all(abs(_between(turn, other)) >= least for other in kept):
                kept.append(turn)
        return {_turn_words(turn): turns[turn] for turn in sorted(kept[:_MOST_CHOICES])}

    return _proposals(pool, choices_of)


def _propose_standpoint(pool: FramePool) -> Proposals:
    def choices_of(first: int, lasts: Sequence[int]) -> dict[str, int]:
        sides = {_side(pool.views[first], pool.views[last]): last for last in lasts}
        return {side: sides[side] for side in QUADRANTS if side in sides}

    return _proposals(pool, choices_of)


KINDS = (
    Kind("turn", "choice", _turn, [_propose_turn]),
    Kind("standpoint", "choice", _standpoint, [_propose_standpoint]),
)
