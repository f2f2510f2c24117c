"""Name a prompt's trajectory from its coordinates, in exact arithmetic."""

from collections.abc import Sequence
from itertools import pairwise
from operator import mul, sub

from roomspace.core.records import Row
from roomspace.tasks.suites.points import MOVES, Point, points_in
from roomspace.tasks.suites.prompts import Unsolvable, story_and_question
from roomspace.tasks.suites.trajectories.wording import DIRECTIONS, QUESTIONS, SHAPE, row_for


def read_back(prompt: str) -> Row:
    story, question = story_and_question(prompt)
    points = points_in(story)
    if len(points) < 2 or len(set(map(len, points))) != 1:
        raise Unsolvable("the story is not a list of points of one size")
    if question == QUESTIONS[DIRECTIONS]:
        return row_for(DIRECTIONS, points, [_direction(a, b) for a, b in pairwise(points)])
    if len(names := names_for(points)) != 1:
        raise Unsolvable(f"{len(names)} names fit the trajectory", "undetermined")
    return row_for(SHAPE, points, names)


def names_for(points: Sequence[Point]) -> list[str]:
    """Every shape whose definition the points meet."""
    points = [(*point, 0)[:3] for point in points]
    closed = points[0] == points[-1]
    sides = _stretches(points, closed)
    corners = list(pairwise(sides + sides[:1] if closed else sides))
    turns = [_cross(a, b) for a, b in corners]
    if not all(map(any, turns)) or any(_dot(turns[0], side) for side in sides if turns):
        return []  # It doubles back, or leaves its plane.
    same_way = {_dot(a, b) > 0 for a, b in pairwise(turns)}
    growth = {_sign(_dot(b, b) - _dot(a, a)) for a, b in corners}
    four = closed and len(sides) == 4
    equal, right = growth == {0}, not any(_dot(a, b) for a, b in corners)
    fits = {
        "line": not turns,
        "zigzag": not closed and same_way == {False},
        "spiral": not closed and same_way == {True} and growth in ({1}, {-1}),
        "circle": closed and len(sides) > 4 and _on_one_circle(points[:-1]),
        "triangle": closed and len(sides) == 3,
        "square": four and equal and right,
        "rectangle": four and right and not equal,
        "rhombus": four and equal and not right,
    }
    return [name for name, holds in fits.items() if holds]


def _direction(a: Point, b: Point) -> str:
    heading = tuple(map(_sign, map(sub, b, a)))
    for name, step in MOVES[len(a)].items():
        if step == heading:
            return name
    raise Unsolvable(f"the move from {a} to {b} is not along one axis", "undetermined")


def _stretches(points: Sequence[Point], closed: bool) -> list[Point]:
    """The vectors from corner to corner."""
    kept = [points[0]]
    for point, following in pairwise(points[1:]):
        if not _runs_on(kept[-1], point, following):
            kept.append(point)
    kept.append(points[-1])
    if closed and _runs_on(kept[-2], kept[0], kept[1]):
        kept = [*kept[1:-1], kept[1]]
    return [_from(a, b) for a, b in pairwise(kept)]


def _runs_on(a: Point, b: Point, c: Point) -> bool:
    return not any(_cross(_from(a, b), _from(b, c))) and _dot(_from(a, b), _from(b, c)) > 0


def _on_one_circle(points: Sequence[Point]) -> bool:
    """By Ptolemy's theorem, squared to stay whole, for the first three points and each other."""
    a, b, c, *others = points
    for d in others:
        pairings = (a, b, c, d), (a, c, b, d), (a, d, b, c)
        p, q, r = (_squared(*ends[:2]) * _squared(*ends[2:]) for ends in pairings)
        if (p + q - r) ** 2 != 4 * p * q:
            return False
    return any(_cross(_from(a, b), _from(a, c)))


def _squared(a: Point, b: Point) -> int:
    return _dot(_from(a, b), _from(a, b))


def _from(a: Point, b: Point) -> Point:
    return tuple(map(sub, b, a))


def _dot(a: Point, b: Point) -> int:
    return int(sum(map(mul, a, b)))


def _cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
