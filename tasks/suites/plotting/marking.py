"""Read the grid in a reply, and mark it cell by cell."""

import re
from itertools import takewhile, zip_longest

from roomspace.core.records import Row
from roomspace.tasks.answers.final import final_block
from roomspace.tasks.answers.markers import MAX_ANSWER_CHARS
from roomspace.tasks.answers.marking import UNPARSED, Mark
from roomspace.tasks.answers.thinking import without_thinking
from roomspace.tasks.suites.plotting.wording import EMPTY

_ROW_LABEL = re.compile(r"(?i)^[\s|*#]*(?:answer[*:]+|(?:row ?|y ?= ?)?\d+(?:[:)]|\.(?= ))?)")
_DIVIDER = re.compile(r"""[\s|,/&\\\[\]"'`*]+""")
_BLANKS = str.maketrans(dict.fromkeys("·•_", EMPTY))


def read_grid(reply: str, side: int) -> list[list[str]]:
    """Labels and borders are dropped. Without a marker, the grid must end the reply."""
    if (block := final_block(reply)) is not None:
        grid: list[list[str]] = []
        for line in block.split("\n"):
            if cells := _cells(line):
                grid.append(cells)
            elif len(grid) >= side and not line.strip():
                break  # What follows is a remark, even if it is "OK".
    else:
        lines = without_thinking(reply).rstrip()[-MAX_ANSWER_CHARS:].split("\n")
        grid = list(takewhile(bool, map(_cells, reversed(lines))))[::-1]
    if len(grid) == 1 and len(grid[0]) == side * side:
        return [grid[0][start : start + side] for start in range(0, side * side, side)]
    return grid


def mark(row: Row, reply: str) -> Mark:
    """The share of cells that are right, leaving out those rightly empty: a blank grid earns 0."""
    if not (grid := read_grid(reply, row["side"])):
        return UNPARSED
    lines = zip_longest(grid, map(str.split, row["answer"]), fillvalue=())
    pairs = [pair for both in lines for pair in zip_longest(*both) if pair != (EMPTY, EMPTY)]
    score = sum(given == right for given, right in pairs) / len(pairs)
    return Mark(tuple(" ".join(cells) for cells in grid), score)


def _cells(line: str) -> list[str]:
    """Empty for a line that is no row of a grid."""
    words = _DIVIDER.sub(" ", _ROW_LABEL.sub("", line)).translate(_BLANKS).split()
    if not all(re.fullmatch(r"[A-Z.]+|[a-z]", word) for word in words):
        return []
    cells = list("".join(words).upper())
    return cells if len(cells) > 1 else []
