"""Allen's interval relations (1983) on each axis. Together they are the block algebra."""

from typing import NamedTuple

from roomspace.calculi.boxes import ORDERS, BoxCalculus, Boxes, orders
from roomspace.calculi.grid import Integers


class _End(NamedTuple):
    name: str
    way: str
    beyond: str
    at: str


def _compass(word: str) -> _End:
    return _End(word, word, f"{word} of", f"on the {word}")


def _one_way(near: _End, far: _End, meeting: str) -> list[tuple[str, str]]:
    """The choice and phrase of five relations that lean towards `near`."""
    return [
        (f"clear-{near.way}", f"wholly {near.beyond} {{b}} with room to spare"),
        (f"just-{near.way}", f"wholly {near.beyond} {{b}} and {meeting}"),
        (f"partly-{near.way}", f"partly {near.beyond} {{b}} and stopping short of it {far.at}"),
        (
            f"within-at-{near.name}",
            f"lined up with {{b}} {near.at} and stopping short of it {far.at}",
        ),
        (
            f"spanning-at-{near.name}",
            f"lined up with {{b}} {near.at} and reaching past it {far.at}",
        ),
    ]


def _allen(axis: int, low: _End, high: _End) -> BoxCalculus:
    def relate(a: Boxes, b: Boxes) -> Integers:
        return orders(a, b)[..., axis]

    lower = _one_way(low, high, "ending just where the latter begins")
    higher = _one_way(high, low, "beginning just where the latter ends")
    both = f"both {low.at} and {high.at}"
    words = dict(
        zip(["b", "m", "o", "s", "si", "bi", "mi", "oi", "f", "fi"], lower + higher, strict=True)
    ) | {
        "d": ("strictly-within", f"stopping short of {{b}} {both}"),
        "eq": ("same-extent", f"lined up with {{b}} {both}"),
        "di": ("strictly-spanning", f"reaching past {{b}} {both}"),
    }
    return BoxCalculus(
        name=f"allen_{'xyz'[axis]}",
        relate=relate,
        relations={code: words[code][1] for code in ORDERS},
        choices={code: words[code][0] for code in ORDERS},
        convention=(
            f"From {low.name} to {high.name}, a box begins at its {low.name} face and ends at its "
            f'{high.name} face. "Lined up", "reaching past" and "stopping short" {low.at} compare '
            f"the two {low.name} faces, and {high.at} the two {high.name} faces. "
            f'"Partly {low.beyond}" B means that it begins before B does and ends after B begins, '
            f'and "partly {high.beyond}" is the mirror image. These words say nothing of the other '
            "two dimensions."
        ),
    )


ALLEN_X = _allen(0, _compass("west"), _compass("east"))
ALLEN_Y = _allen(
    1,
    _End("bottom", "lower", "lower than", "at the bottom"),
    _End("top", "higher", "higher than", "at the top"),
)
ALLEN_Z = _allen(2, _compass("south"), _compass("north"))
