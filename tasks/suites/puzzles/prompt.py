"""A puzzle in words, and read back from them."""

import re

from roomspace.core.errors import BadInput
from roomspace.tasks.answers.writing import ask_for
from roomspace.tasks.suites.puzzles.board import (
    COLOURS,
    Path,
    Puzzle,
    Rule,
    Shape,
    shape_of,
    written,
)

VISITED, HERE = "V", "L"

_BOARD = (
    "Positions are written (x,y). (0,0) is the top left; x grows to the right and y downwards. "
    "Where x and y are both odd there is a cell, which is empty (N) or holds a symbol. All other "
    "positions form the lines between and around the cells, and + is a plain one.\n"
    "The path runs along the lines from S to E, one position up, down, left or right at a time. "
    "It never enters a cell or visits a position twice, and it ends as soon as it reaches E."
)
_REGIONS = (
    "The finished path cuts the cells into regions: two neighbouring cells belong to the same "
    "region unless the path visits the position between them. A gap does not separate them."
)
_COLOURS = "In a symbol, c stands for its colour: {}."
_RULES: dict[Rule, str] = {
    "gap": "Gap (G): the path may not enter it.",
    "dot": "Dot (.): the path must visit it.",
    "square": "Square (o-c): all the squares in a region must have the same colour.",
    "star": (
        "Star (*-c): its region must hold exactly two symbols of the star's colour, the star "
        "itself included. Symbols of every type count."
    ),
    "triangle": (
        "Triangles (A-c, B-c, C-c, D-c): of the four positions directly above, below, left and "
        "right of the cell, the path must visit exactly 1 (A), 2 (B), 3 (C) or 4 (D)."
    ),
    "polyshape": (
        "Polyshape (P-c-n): it stands for shape n below. The shapes of all the polyshapes in a "
        "region must together cover that region exactly, with no overlap. They may be moved, and "
        "need not cover their own symbol's cell, but may not be rotated or mirrored. Their "
        "colours play no part in this."
    ),
    "ylop": (
        "Ylop (Y-c-n): a negative shape, which changes the polyshape rule for its region. Place "
        "each of the region's ylops anywhere wholly on the board, without rotating or mirroring "
        "it. The region's polyshapes, which may then overlap and lie anywhere wholly on the "
        "board, must cover each cell once if it is in the region, and once more for each ylop "
        "placed on it. If the region's polyshapes and ylops have the same total area, the region "
        "may have any outline, and the polyshapes must instead cover exactly the placed ylops."
    ),
}
_REGION_RULES = {"square", "star", "polyshape", "ylop"}
_QUESTION = "Find a path that obeys every rule; any such path is right."
_ANSWER = ask_for("every position of the path in order, from S to E, each written as (x,y)")
_ROW = re.compile(r"^y=\d+ +(.*)$", re.MULTILINE)
_SHAPE = re.compile(r"^Shape (\d+):((?:\n[#.]+$)+)", re.MULTILINE)


def prompt_for(puzzle: Puzzle) -> str:
    return "\n\n".join([rules_text(puzzle), board_text(puzzle), _QUESTION, _ANSWER])


def rules_text(puzzle: Puzzle) -> str:
    """The rules that bear on this board."""
    rules = puzzle.rules
    parts = ["This is a path puzzle on a grid. " + _BOARD]
    if _REGION_RULES.intersection(rules):
        parts[0] += "\n" + _REGIONS
    if used := {symbol.colour for symbol in puzzle.symbols}:
        names = ", ".join(f"{key} is {name}" for key, name in COLOURS.items() if key in used)
        parts[0] += "\n" + _COLOURS.format(names)
    if rules:
        parts.append("Rules:\n" + "\n".join(f"- {_RULES[rule]}" for rule in rules))
    return "\n\n".join(parts)


def board_text(puzzle: Puzzle, path: Path = ()) -> str:
    """The board as a table, with a path so far marked on it, and its shapes."""
    grid = [list(row) for row in puzzle.grid]
    for x, y in path:
        grid[y][x] = HERE if (x, y) == path[-1] else VISITED
    table = [["", *(f"x={x}" for x in range(len(grid[0])))]]
    table += [[f"y={y}", *row] for y, row in enumerate(grid)]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines = [" ".join(map(str.ljust, row, widths)).rstrip() for row in table]
    if puzzle.shapes:
        lines.append("\nIn a shape, each # is one cell.")
        lines += [f"Shape {name}:\n{_drawn(shape)}" for name, shape in puzzle.shapes.items()]
    ends = f"S is at {written(puzzle.start)} and E at {written(puzzle.end)}."
    return "\n".join([f"The board has {puzzle.width} by {puzzle.height} cells. {ends}", *lines])


def puzzle_in(prompt: str) -> Puzzle:
    grid = [row.split() for row in _ROW.findall(prompt)]
    if not grid:
        raise BadInput("the prompt shows no puzzle")
    shapes = {
        name: shape_of(
            (x, y) for y, row in enumerate(rows.split()) for x, c in enumerate(row) if c == "#"
        )
        for name, rows in _SHAPE.findall(prompt)
    }
    return Puzzle(grid, shapes)


def _drawn(shape: Shape) -> str:
    columns, rows = (range(max(axis) + 1) for axis in zip(*shape, strict=True))
    return "\n".join("".join(".#"[(x, y) in shape] for x in columns) for y in rows)
