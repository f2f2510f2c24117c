"""Read the path in a reply, and mark it by the rules."""

import re

from roomspace.core.records import Row
from roomspace.replies.final import final_answer, without_thinking
from roomspace.replies.marking import UNPARSED, Mark
from roomspace.suites.puzzles.board import MOVES, Position, Puzzle, follow, written
from roomspace.suites.puzzles.prompt import puzzle_in
from roomspace.suites.puzzles.rules import solves

_PAIR = re.compile(r"[(\[]\s*(?:x\s?=\s?)?(-?\d{1,6})\s*,\s*(?:y\s?=\s?)?(-?\d{1,6})\s*[)\]]")
_MOVE = re.compile("|".join([*MOVES, *(name[0] for name in MOVES)]))
_SPARC_MARKER = "####"


def read_path(reply: str, puzzle: Puzzle) -> list[Position] | None:
    """Positions, or moves from S such as `RRD` or `right, down`. The path stops at E."""
    path = _path_in(final_answer(reply) or "", puzzle)
    if not path and _SPARC_MARKER in (text := without_thinking(reply)):
        path = _path_in(text.rpartition(_SPARC_MARKER)[2], puzzle)
    return path[: path.index(puzzle.end) + 1] if puzzle.end in path else path or None


def mark(row: Row, reply: str) -> Mark:
    """Any path that obeys the rules is right."""
    puzzle = puzzle_in(row["prompt"])
    path = read_path(reply, puzzle)
    return UNPARSED if path is None else Mark((written(*path),), float(solves(puzzle, path)))


def _path_in(text: str, puzzle: Puzzle) -> list[Position]:
    if pairs := _PAIR.findall(text):
        return [(int(x), int(y)) for x, y in pairs]
    letters = re.sub(r"[\W_]", "", text.lower())
    moves = _MOVE.findall(letters)
    return follow(puzzle.start, moves) if moves and "".join(moves) == letters else []
