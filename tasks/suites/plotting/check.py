"""Plot a prompt's points again."""

import re
from collections.abc import Iterator

from roomspace.core.records import Row
from roomspace.tasks.suites.plotting.wording import EMPTY, point_count, row_for
from roomspace.tasks.suites.prompts import Unsolvable, checked_by, matched, story_and_question


def faults(row: Row) -> Iterator[str]:
    def read_back(prompt: str) -> Row:
        plotted, percent = _plotted(prompt), row.get("density") or 0
        if plotted["points"] != point_count(plotted["side"], percent):
            raise Unsolvable(f"density is {percent}, but there are {plotted['points']} points")
        return plotted

    return checked_by(read_back)(row)


def _plotted(prompt: str) -> Row:
    story, _ = story_and_question(prompt)
    side = int(matched(r"(?s)The grid has (\d\d?) rows .*", story)[1])
    listed = re.findall(r"([A-Z]) is at \((\d\d?), (\d\d?)\)", story)
    letters = {(int(first), int(second)): letter for letter, first, second in listed}
    if "(row, column)" in prompt:
        frame, numbers = "rows", range(1, side + 1)
        grid = [[letters.get((row, column), EMPTY) for column in numbers] for row in numbers]
    else:
        frame, numbers = "axes", range(side)
        grid = [[letters.get((x, y), EMPTY) for x in numbers] for y in reversed(numbers)]
    if len({cell for cells in grid for cell in cells} - {EMPTY}) != len(listed):
        raise Unsolvable("a point is off the grid, or shares its cell or its letter")
    return row_for(frame, {letter: place for place, letter in letters.items()}, grid)
