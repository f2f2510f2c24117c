"""SPaRC's published records: with `solutions` as lists of points, or `solution_moves` as text."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator

from roomspace.core.errors import BadInput
from roomspace.core.formats.json_values import parse_json
from roomspace.core.reading import PathLike, display_name
from roomspace.core.records import Row, read_records, validated
from roomspace.tasks.suites.puzzles.board import (
    SHAPE_SIDE,
    Position,
    Puzzle,
    follow,
    shape_of,
    written,
)
from roomspace.tasks.suites.puzzles.marking import mark
from roomspace.tasks.suites.puzzles.rows import COLUMNS, IMPORTED, row_for
from roomspace.tasks.suites.puzzles.rules import violations
from roomspace.tasks.suites.puzzles.search import solutions
from roomspace.tasks.task import Published

MAX_ENUMERATED_CELLS = 16
MAX_PATH = 1000

_ShapeRow = Annotated[list[Literal[0, 1]], Field(max_length=SHAPE_SIDE)]
_Shape = Annotated[list[_ShapeRow], Field(max_length=SHAPE_SIDE)]
_Moves = Annotated[str, StringConstraints(pattern=r"^[RULDruld]*$", max_length=MAX_PATH)]


class _Point(BaseModel):
    x: int
    y: int


class _Solution(BaseModel):
    path: list[_Point] = Field(max_length=MAX_PATH)


class _Size(BaseModel):
    width: int
    height: int


class _SparcRecord(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    id: str | None = None
    difficulty_level: int | None = Field(None, ge=1, le=5)
    grid_size: _Size | None = None
    puzzle_array: list[list[str]]
    polyshapes: dict[str, _Shape] = {}
    solutions: list[_Solution] | None = None
    solution_moves: list[_Moves] | None = None

    @field_validator("polyshapes", mode="before")
    @classmethod
    def _unpacked(cls, value: Any) -> Any:
        try:
            return (parse_json(value or "{}", "text") if isinstance(value, str) else value) or {}
        except BadInput as error:
            raise ValueError(str(error)) from error

    def puzzle(self) -> Puzzle:
        shapes = {
            name: shape_of((x, y) for y, row in enumerate(rows) for x, on in enumerate(row) if on)
            for name, rows in self.polyshapes.items()
        }
        puzzle, size = Puzzle(self.puzzle_array, shapes), self.grid_size
        if size and (size.width, size.height) != (puzzle.width, puzzle.height):
            raise BadInput(f"puzzle_array has {puzzle.width}×{puzzle.height} cells, not grid_size")
        return puzzle

    def paths(self, puzzle: Puzzle) -> list[list[Position]]:
        if self.solutions is not None:
            return [[(point.x, point.y) for point in stored.path] for stored in self.solutions]
        if self.solution_moves is None:
            raise BadInput("solutions, or solution_moves, is missing")
        return [follow(puzzle.start, moves) for moves in self.solution_moves]


def items(path: PathLike) -> Iterator[Row]:
    for place, value in _values(path):
        try:
            record = validated(_SparcRecord, value)
            puzzle = record.puzzle()
            stored = record.paths(puzzle)
        except BadInput as error:
            raise BadInput(f"{place}: {error}") from error
        row = row_for(puzzle, record.difficulty_level, stored[0] if stored else [])
        yield row | ({"id": record.id} if record.id else {})


def audit(path: PathLike) -> Iterator[Row]:
    for place, value in _values(path):
        name = {"id": value.get("id") if isinstance(value, dict) else None}
        try:
            yield name | _audit_record(validated(_SparcRecord, value))
        except BadInput as error:
            yield name | {"verdict": "unreadable", "reason": f"{place}: {error}"}


def _values(path: PathLike) -> Iterator[tuple[str, Any]]:
    records = read_records(path)
    if (first := next(records, None)) is None:
        raise BadInput(f"{display_name(path)}: the file holds no puzzles")
    yield first
    yield from records


def _audit_record(record: _SparcRecord) -> Row:
    puzzle = record.puzzle()
    stored = record.paths(puzzle)
    found: Row = {"verdict": "ok", "stored": len(stored), "enumerated": None}
    for number, path in enumerate(stored, 1):
        for fault in violations(puzzle, path):
            where = {"rule": fault.rule, "position": list(fault.position)}
            return found | {"verdict": "wrong", "reason": f"solution {number}: {fault}"} | where
    if puzzle.width * puzzle.height <= MAX_ENUMERATED_CELLS:
        valid = list(solutions(puzzle))
        found["enumerated"] = len(valid)
        if not valid:
            return found | {"verdict": "contradictory", "reason": "no path obeys the rules"}
        known = set(map(tuple, stored))
        if missing := next((path for path in valid if tuple(path) not in known), None):
            reason = f"a valid path is not stored: {written(*missing)}"
            return found | {"verdict": "undetermined", "reason": reason}
    return found if stored else found | {"verdict": "undetermined", "reason": "no stored solution"}


SPARC = Published(name=IMPORTED, columns=COLUMNS, generate=items, audit=audit, mark=mark)
