"""The eight directions: their codes, their words, and their unit steps east and north."""

Step = tuple[int, int]

DIRECTIONS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
STILL: Step = (0, 0)
STEPS: tuple[Step, ...] = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""Clockwise from north."""
STRAIGHT_STEPS = STEPS[::2]

_COMPASS = (
    "north",
    "north-east",
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
)
CARDINALS, DIAGONALS = _COMPASS[::2], _COMPASS[1::2]
_PAGE = "above upper-right right lower-right below lower-left left upper-left"
COMPASS_WORDS = dict(zip(STEPS, _COMPASS, strict=True))
PAGE_WORDS = dict(zip(STEPS, _PAGE.split(), strict=True)) | {STILL: "overlap"}


def compass_word(direction: str) -> str:
    return _COMPASS[DIRECTIONS.index(direction)]


def plus(a: Step, b: Step) -> Step:
    return a[0] + b[0], a[1] + b[1]


def minus(a: Step, b: Step) -> Step:
    return a[0] - b[0], a[1] - b[1]


def opposite(step: Step) -> Step:
    return -step[0], -step[1]


def signs(offset: Step) -> Step:
    x, y = offset
    return (x > 0) - (x < 0), (y > 0) - (y < 0)


def page_phrase(step: Step) -> str:
    """Fits "A is … B", as in "above and to the left of"."""
    x, y = step
    parts = (y and PAGE_WORDS[0, y], x and f"to the {PAGE_WORDS[x, 0]} of")
    return " and ".join(part for part in parts if part)
