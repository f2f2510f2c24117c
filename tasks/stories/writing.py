"""From a network to its story and questions."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

import numpy as np

from roomspace.calculi.calculus import StoryView, split_phrase
from roomspace.calculi.grid import is_square
from roomspace.scenes.names import noun, with_article
from roomspace.scenes.scene import Scene
from roomspace.tasks.stories import grammar
from roomspace.tasks.stories.kinds import StoryKind
from roomspace.tasks.stories.networks import StoryNetwork, Triple
from roomspace.tasks.stories.vocabulary import Forms, Vocabulary

_DOOR_REACH = 0.3  # Metres from the middle of the south wall.


class StoryContext:
    """What every story about a room says of it, whatever the facts."""

    def __init__(self, scene: Scene) -> None:
        self.scene_id, self.is_square = scene.scene_id, is_square(scene)
        self.things = {thing.name: thing for thing in scene.objects}
        self._room = scene.room_type.replace("_", " ")
        self._has_south_door = any(
            hole.type == "door" and max(abs(hole.x - scene.width / 2), abs(hole.z)) < _DOOR_REACH
            for hole in scene.openings
        )

    def opening(self, kind: StoryKind) -> str:
        if self.is_square:
            return grammar.SQUARE_OPENING.format(room=self._room)
        opening = grammar.OTHER_OPENING.format(room=self._room)
        return f"{opening} {grammar.SQUARE_AREA}" if kind.domain.on_grid else opening

    def viewer(self, view: StoryView) -> str:
        if view == "top_down":
            return ""
        if view == "north_facing" and self.is_square and self._has_south_door:
            return grammar.DOOR_VIEWER
        template = grammar.WALL_VIEWER if self.is_square else grammar.AREA_VIEWER
        return template.format(wall=grammar.VIEWER_WALLS[view])


class StoryWriter:
    """Words one network in one view. `rng` picks among the forms, where there are several."""

    def __init__(
        self,
        context: StoryContext,
        network: StoryNetwork,
        words: Vocabulary,
        aliases: Mapping[str, str],
        rng: np.random.Generator | None,
    ) -> None:
        self._context, self._network, self._words = context, network, words
        self._aliases, self._rng = aliases, rng

    def story(self) -> str:
        words = self._words
        placed = [fact for fact in self._network.facts if fact[1] not in words.phrases]
        statements = list(self._statements(self._network.facts[len(placed) :]))
        viewer = self._context.viewer(words.view)
        if viewer and statements:
            statements[0] = words.lead_in + statements[0]
        sentences = self._context.opening(words.kind), self._listing(placed), viewer, *statements
        return " ".join(sentence[0].upper() + sentence[1:] for sentence in sentences if sentence)

    def question(self, asked: str | None) -> str:
        """Whether `asked` could hold, or with none, what could."""
        a, b = self._name(self._network.subject), self._name(self._network.object)
        if asked is None:
            return self._one(self._words.where).format(a=a, b=b)
        phrase, after = split_phrase(self._one(self._words.asking[asked]))
        return self._one(self._words.could).format(a=a, b=b + after, phrase=phrase)

    def _listing(self, placed: Sequence[Triple]) -> str:
        words = self._words
        items = {name: self._introduced(name) for name in self._network.names}
        for name, code, _ in placed:
            if code in words.zones:
                items[name] += f" {self._one(words.zones[code])}"
            elif code in words.facings:
                items[name] += f" {self._one(words.facings[code])}"
            elif code == "TPP" and self._context.things[name].placement == "wall":
                items[name] += f", {grammar.HANGING}"
            else:
                items[name] += f", {self._one(words.walls[code])}"
        *others, last = items.values()
        template = (
            grammar.FURNITURE_LISTING if words.kind.domain.on_grid else grammar.THINGS_LISTING
        )
        return template.format(items=separator(words).join([*others, f"and {last}"]))

    def _introduced(self, name: str) -> str:
        if name in self._aliases:
            return with_article(self._aliases[name])
        return _introduced(name, self._context.things[name].category)

    def _statements(self, facts: Sequence[Triple]) -> Iterator[str]:
        words, left = self._words, list(reversed(facts))
        while left:
            a, code, b = left.pop()
            tail = ""
            if left and left[-1][1] in words.tails and left[-1][::2] == (a, b):
                tail = f", {self._one(words.tails[left.pop()[1]])}"
            statement = self._one(words.statements)
            phrase, after = split_phrase(self._one(words.phrases[code]))
            yield statement.format(
                a=self._name(a), b=self._name(b) + after, phrase=phrase, tail=tail
            )

    def _name(self, name: str) -> str:
        return self._aliases.get(name, name)

    def _one(self, forms: Forms) -> str:
        return forms[int(self._rng.integers(len(forms)))] if self._rng else forms[0]


@lru_cache(maxsize=1024)
def _introduced(name: str, category: str) -> str:
    """One of several, such as the second chair, takes "the"."""
    return with_article(name) if name == noun(category) else f"the {name}"


def separator(words: Vocabulary) -> str:
    """Between the items of the listing, which hold commas of their own where walls are told."""
    return "; " if words.walls else ", "


def nonsense_names(network: StoryNetwork, rng: np.random.Generator) -> dict[str, str]:
    order = rng.permutation(len(grammar.NONSENSE_NAMES)).tolist()
    return {name: grammar.NONSENSE_NAMES[order[network.slots[name]]] for name in network.names}
