"""A puzzle as a row of a table, whether generated or imported."""

import json

import pyarrow as pa

from roomspace.core.records import Row
from roomspace.output.schemas.columns import STRINGS, column
from roomspace.tasks.suites.puzzles.board import SHAPE_SIDE, Path, Puzzle, Shape, written
from roomspace.tasks.suites.puzzles.prompt import prompt_for

GENERATED, IMPORTED = PUZZLE_TABLES = ("puzzles", "sparc")
COLUMNS = (
    column("level", pa.int32(), "Difficulty, from 1 to 5"),
    column("rules", STRINGS, "The rules that occur on the board"),
    column("width", pa.int32(), "Cells across"),
    column("height", pa.int32(), "Cells down"),
    column("puzzle_array", pa.list_(STRINGS), "The board's tokens by row, as in SPaRC"),
    column("polyshapes", pa.string(), "JSON: each shape's rows of 0 and 1, as in SPaRC"),
)


def row_for(puzzle: Puzzle, level: int | None, solution: Path) -> Row:
    return {
        "kind": "puzzle" if level is None else f"level{level}",
        "question_type": "path",
        "prompt": prompt_for(puzzle),
        "choices": [],
        "answer": [written(*solution)] if solution else [],
        "level": level,
        "rules": puzzle.rules,
        "width": puzzle.width,
        "height": puzzle.height,
        "puzzle_array": [list(row) for row in puzzle.grid],
        "polyshapes": json.dumps({name: _array(shape) for name, shape in puzzle.shapes.items()}),
    }


def _array(shape: Shape) -> list[list[int]]:
    return [[int((x, y) in shape) for x in range(SHAPE_SIDE)] for y in range(SHAPE_SIDE)]
