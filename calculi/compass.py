"""The words of the eight directions for a viewer who faces any of the four walls."""

import numpy as np

from roomspace.calculi.calculus import PointCalculus, RelationWords, StoryView
from roomspace.calculi.grid import Integers
from roomspace.core.compass import CARDINALS, DIRECTIONS, compass_word

SAME_TILE = "O"

_CLOCKWISE = "NESW"
_VIEWER_WORDS = {
    "N": RelationWords("behind", "behind"),
    "E": RelationWords("right", "to the right of"),
    "S": RelationWords("front", "in front of"),
    "W": RelationWords("left", "to the left of"),
}
_BY_SIGNS = np.array([5, 4, 3, 6, 8, 2, 7, 0, 1])  # Three rows, from the south-west.


def direction_of(east: Integers, north: Integers) -> Integers:
    """The index in `DIRECTIONS` for two signs, or 8 where both are zero."""
    indices: Integers = _BY_SIGNS[3 * north + east + 4]
    return indices


def viewer_words(direction: str, view: StoryView = "north_facing") -> RelationWords:
    turns = _CLOCKWISE.index(view[0].upper())
    seen = DIRECTIONS[(DIRECTIONS.index(direction) - 2 * turns) % len(DIRECTIONS)]
    parts = [_VIEWER_WORDS[letter] for letter in seen]
    return RelationWords("-".join(p.choice for p in parts), " and ".join(p.phrase for p in parts))


def viewer_convention(view: StoryView) -> str:
    """Ties a viewer's words to the compass. Empty for the view from above."""
    if view == "top_down":
        return ""
    turns = _CLOCKWISE.index(view[0].upper())
    ahead, right, back, left = (CARDINALS[(turns + i) % 4] for i in range(4))
    return (
        f'You face {ahead}: "in front of" means further {back}, on your side, "behind" means '
        f'further {ahead}, "left" means further {left} and "right" means further {right}. '
    )


class CompassCalculus(PointCalculus):
    """Directions, whose words turn with the viewer."""

    hedge = ""

    def words(self, code: str, view: StoryView = "top_down") -> RelationWords:
        direction = code.rpartition(":")[2]
        if view == "top_down" or direction == SAME_TILE:
            return super().words(code, view)
        choice, phrase = viewer_words(direction, view)
        return RelationWords(choice, self.hedge + phrase)


CHOICES = {direction: compass_word(direction) for direction in DIRECTIONS} | {SAME_TILE: "overlap"}
