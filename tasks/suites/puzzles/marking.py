"""Read the path in a reply, and mark it by the rules."""

from roomspace.core.records import Row
from roomspace.tasks.answers.final import final_answer
from roomspace.tasks.answers.markers import MAX_ANSWER_CHARS
from roomspace.tasks.answers.marking import UNPARSED, Mark
from roomspace.tasks.answers.thinking import without_thinking
from roomspace.tasks.suites.moves import path_in
from roomspace.tasks.suites.puzzles.board import MOVES, Position, Puzzle, written
from roomspace.tasks.suites.puzzles.prompt import puzzle_in
from roomspace.tasks.suites.puzzles.rules import solves

_SPARC_MARKER = "####"


def read_path(reply: str, puzzle: Puzzle) -> list[Position] | None:
    """Positions, or moves from S such as `RRD` or `right, down`. The path stops at E."""
    path = _path_in(final_answer(reply) or "", puzzle)
    if not path and _SPARC_MARKER in (text := without_thinking(reply)):
        path = _path_in(text.rpartition(_SPARC_MARKER)[2][:MAX_ANSWER_CHARS], puzzle)
    return path[: path.index(puzzle.end) + 1] if puzzle.end in path else path or None


def mark(row: Row, reply: str) -> Mark:
    """Any path that obeys the rules is right."""
    puzzle = puzzle_in(row["prompt"])
    path = read_path(reply, puzzle)
    return UNPARSED if path is None else Mark((written(*path),), float(solves(puzzle, path)))


def _path_in(text: str, puzzle: Puzzle) -> list[Position]:
    return [(point[0], point[1]) for point in path_in(text, puzzle.start, MOVES) if len(point) == 2]
