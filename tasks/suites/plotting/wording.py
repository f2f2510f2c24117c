"""The words of a plotting item."""

from collections.abc import Mapping, Sequence

from roomspace.core.records import Row
from roomspace.tasks.answers.writing import ask_for
from roomspace.tasks.suites.prompts import texts

EMPTY = "."
MAX_SIDE = 10
FRAMES = {
    "rows": "A place is written (row, column). Row 1 is at the top, and column 1 at the left.",
    "axes": "A place is written (x, y). The bottom left cell is (0, 0); x grows to the right, and "
    "y grows upwards.",
}
_LAYOUT = (
    "A grid is drawn as one line of text for each row, top row first, with a space between cells. "
    "A cell shows the letter of the point in it, or a full stop if it is empty. There are no "
    "labels or borders."
)


def point_count(side: int, percent: int) -> int:
    return max(side * side * percent // 100, 1)


def row_for(
    frame: str, places: Mapping[str, tuple[int, int]], grid: Sequence[Sequence[str]]
) -> Row:
    side = len(grid)
    listed = "\n".join(f"{letter} is at {place}." for letter, place in sorted(places.items()))
    story = f"The grid has {side} rows and {side} columns.\n{listed}"
    question, ending = "What does the grid look like?", ask_for("the grid, from the next line on")
    return {
        "answer": [" ".join(cells) for cells in grid],
        "kind": frame,
        "question_type": "grid",
        "choices": [],
        **texts(f"{FRAMES[frame]} {_LAYOUT}", story, question, ending),
        "side": side,
        "points": len(places),
    }
