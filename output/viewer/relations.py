"""What the page needs to put a proof's codes into words, and to draw them."""

from contextlib import suppress

from roomspace.calculi.calculus import OTHER, StoryView, phrase_about
from roomspace.calculi.registry import find_relation
from roomspace.core.errors import BadInput
from roomspace.core.records import Row


class Relations:
    """Collects the codes that rows with proofs use. A plug-in's stay codes: it is not loaded."""

    def __init__(self, config: Row) -> None:
        # The original's viewer has north in front, so only the compass's words are safe.
        self._in_compass_words = config.get("protocol") == "original"
        self._used: set[tuple[StoryView, str]] = set()

    def add(self, row: Row) -> None:
        if "refutation" in row:
            codes = [fact["relation"] for fact in row["facts"]]
            codes += filter(None, [row.get("asked"), *row.get("choice_codes", ())])
            self._used.update((row.get("view", "top_down"), code) for code in codes)

    def by_view(self) -> dict[str, dict[str, Row]]:
        """Each code's phrase, with `{b}` for its second object, and its calculus's guides."""
        found: dict[str, dict[str, Row]] = {}
        for view, code in sorted(self._used):
            with suppress(BadInput):
                calculus, index = find_relation(code)
                spoken = "top_down" if self._in_compass_words else view
                phrase = phrase_about(calculus.words(calculus.codes[index], spoken).phrase, OTHER)
                found.setdefault(view, {})[code] = {"phrase": phrase, "guides": calculus.guides}
        return found
