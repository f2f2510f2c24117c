"""A path drawn a move at a time."""

from itertools import pairwise

from PIL import Image

from roomspace.core.records import Row
from roomspace.envs.game import Game
from roomspace.tasks.suites.puzzles.board import MOVES, Path, Puzzle, bit, written
from roomspace.tasks.suites.puzzles.drawing import LEGEND, draw_puzzle
from roomspace.tasks.suites.puzzles.prompt import HERE, VISITED, board_text, rules_text
from roomspace.tasks.suites.puzzles.rules import Violation, sides_visited, violations
from roomspace.tasks.suites.puzzles.search import shortest_route

_STEPS = tuple(MOVES.values())
_GAIN_PER_SYMBOL, _GAIN_PER_STEP_NEARER = 0.05, 0.01
_TURNS = (
    "You draw the path one move at a time: right (x+1), up (y-1), left (x-1) or down (y+1). "
    "An illegal move uses up a step and changes nothing. The path is judged when it reaches E."
)
_UNDOING = {
    True: "Moving back to the position before your present one takes your last move back.",
    False: "A move cannot be taken back, and a dead end loses the game.",
}
_MARKS = f"On the board, {HERE} is your present position and {VISITED} the rest of your path."


class PuzzleGame(Game):
    actions = tuple(MOVES)
    default_max_steps = 200

    def __init__(self, puzzle: Puzzle, backtracking: bool = False) -> None:
        super().__init__()
        self.puzzle, self.backtracking = puzzle, backtracking
        self.path = [puzzle.start]
        self._visited = bit(puzzle.start)
        self._faults: list[Violation] = []
        self._legal = self._find_legal()

    def legal(self) -> tuple[bool, ...]:
        return self._legal

    def _find_legal(self) -> tuple[bool, ...]:
        if self.completed:
            return (False,) * len(_STEPS)
        x, y = self.path[-1]
        back = self.path[-2:-1] if self.backtracking else []
        return tuple(
            to in back or (self.puzzle.is_open(to) and not self._visited & bit(to))
            for to in ((x + dx, y + dy) for dx, dy in _STEPS)
        )

    def _apply(self, action: int) -> None:
        (x, y), (dx, dy) = self.path[-1], _STEPS[action]
        if self._visited & bit(to := (x + dx, y + dy)):
            self._visited ^= bit(self.path.pop())
        else:
            self._visited |= bit(to)
            self.path.append(to)
        if self.completed:
            self._faults = list(violations(self.puzzle, self.path))
        self._legal = self._find_legal()

    @property
    def completed(self) -> bool:
        return self.path[-1] == self.puzzle.end

    @property
    def solved(self) -> bool:
        return self.completed and not self._faults

    def outcome(self) -> Row:
        return super().outcome() | {
            "path_length": len(self.path) - 1,
            "violations": tuple(map(str, self._faults)),
        }

    def potential(self) -> float:
        """Dots visited, triangles at their count, and nearness to E. It knows no solution."""
        puzzle, (x, y) = self.puzzle, self.path[-1]
        met = (puzzle.dots & self._visited).bit_count() + sum(
            sides_visited(symbol.position, self._visited) == symbol.count
            for symbol in puzzle.symbols
            if symbol.count
        )
        distance = abs(puzzle.end[0] - x) + abs(puzzle.end[1] - y)
        return _GAIN_PER_SYMBOL * met - _GAIN_PER_STEP_NEARER * distance

    def plan(self) -> list[int]:
        return actions_along(shortest_route(self.puzzle) or [])

    def instructions(self, sees: bool = False, reads: bool = True) -> str:
        turns = f"{_TURNS} {_UNDOING[self.backtracking]}"
        parts = [rules_text(self.puzzle), turns, _MARKS * reads, LEGEND * sees]
        return "\n\n".join(filter(None, parts))

    def describe(self, reads: bool = True) -> str:
        place = f"You are at {written(self.path[-1])}."
        if not reads:
            return f"{place} E is at {written(self.puzzle.end)}."
        # The marks alone leave the order in doubt, and with it the way back.
        trail = f" Your path so far: {written(*self.path)}." if len(self.path) > 1 else ""
        return f"{board_text(self.puzzle, self.path)}\n\n{place}{trail}"

    def status(self) -> str:
        if self.completed:
            return f"Not solved: {'; '.join(map(str, self._faults))}" if self._faults else "Solved"
        return "Not solved: a dead end" if self.over else "Not finished"

    def picture(self, size: int) -> Image.Image:
        return draw_puzzle(self.puzzle, self.path, size)

    def overview(self, size: int) -> Image.Image:
        return draw_puzzle(self.puzzle, self.path, size, judged=self.completed)


def actions_along(path: Path) -> list[int]:
    return [_STEPS.index((b[0] - a[0], b[1] - a[1])) for a, b in pairwise(path)]
