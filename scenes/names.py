"""What things are called in English."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

_NOUNS = {
    "ArmChair": "armchair",
    "BasketBall": "basketball",
    "Blinds": "window blind",
    "Boots": "pair of boots",
    "CD": "CD",
    "CounterTop": "counter",
    "Desktop": "desktop computer",
    "HousePlant": "houseplant",
    "KeyChain": "keychain",
    "RoomDecor": "floor vase",
    "TVStand": "TV stand",
    "TableTopDecor": "table ornament",
    "ToiletPaper": "toilet roll",
    "ToiletPaperHanger": "toilet roll holder",
}
_VOWEL_SOUND = re.compile(r"(?!eu|uni|us[aeiu]|ut[ei])[aeiou]", re.IGNORECASE)
_ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
    "eleventh", "twelfth",
)  # fmt: skip


@lru_cache(maxsize=1024)
def noun(category: str) -> str:
    """`DiningTable` is a "dining table". Every noun is singular and countable."""
    return _NOUNS.get(category) or re.sub(r"(?<=[a-z])(?=[A-Z])", " ", category).lower()


def with_article(name: str) -> str:
    return f"an {name}" if _VOWEL_SOUND.match(name) else f"a {name}"


def unique_names(categories: Sequence[str]) -> list[str]:
    """A name for each object. Twins are numbered in order, which says nothing of their places."""
    totals, seen = Counter(categories), Counter[str]()
    names = []
    for category in categories:
        seen[category] += 1
        prefix = f"{_ordinal(seen[category])} " if totals[category] > 1 else ""
        names.append(prefix + noun(category))
    return names


def _ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
