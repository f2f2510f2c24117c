"""Unit steps on a grid whose x runs east and whose y runs north, and the words for them."""

Step = tuple[int, int]

STILL: Step = (0, 0)
STEPS: tuple[Step, ...] = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
"""Clockwise from north."""
STRAIGHT_STEPS = STEPS[::2]

_COMPASS = "north north-east east south-east south south-west west north-west"
_PAGE = "above upper-right right lower-right below lower-left left upper-left"
COMPASS_WORDS = dict(zip(STEPS, _COMPASS.split(), strict=True))
PAGE_WORDS = dict(zip(STEPS, _PAGE.split(), strict=True)) | {STILL: "overlap"}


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
