"""A puzzle as layers of 0 and 1, indexed [layer, y, x]."""

import numpy as np
from numpy.typing import NDArray

from roomspace.tasks.suites.puzzles.board import COLOURS, SHAPE_SIDE, Path, Puzzle, positions_in

LAYERS = (
    "visited", "head", "open", "start", "end", "gap", "dot",
    "square", "star", "triangle", "polyshape", "ylop",
    *(f"count{count}" for count in range(1, 5)),
    *COLOURS.values(),
    *(f"shape{column}{row}" for row in range(SHAPE_SIDE) for column in range(SHAPE_SIDE)),
)  # fmt: skip
_INDEX = {name: index for index, name in enumerate(LAYERS)}


def board_layers(puzzle: Puzzle, side: int) -> NDArray[np.uint8]:
    """All that never changes, in the top left of a square of `side` positions."""
    marks = [("start", puzzle.start), ("end", puzzle.end)]
    for name, mask in ("open", puzzle.open), ("gap", puzzle.gaps), ("dot", puzzle.dots):
        marks += [(name, position) for position in positions_in(mask)]
    for symbol in puzzle.symbols:
        names = [symbol.rule, COLOURS[symbol.colour], *(f"shape{x}{y}" for x, y in symbol.shape)]
        names += [f"count{symbol.count}"] if symbol.count else []
        marks += [(name, symbol.position) for name in names]
    layers = np.zeros((len(LAYERS), side, side), np.uint8)
    for name, (x, y) in marks:
        layers[_INDEX[name], y, x] = 1
    return layers


def with_path(board: NDArray[np.uint8], path: Path) -> NDArray[np.uint8]:
    layers = board.copy()
    xs, ys = zip(*path, strict=True)
    layers[_INDEX["visited"], ys, xs] = 1
    layers[_INDEX["head"], ys[-1], xs[-1]] = 1
    return layers
