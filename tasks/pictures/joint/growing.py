"""Start a story, and lengthen its chains one left-out object at a time.

Each step tries many tiles at once. It leaves a story that settles the question in both rooms.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from roomspace.calculi.calculus import RelationTable
from roomspace.calculi.grid import Booleans, Integers
from roomspace.core.seeding import one_of, shuffled
from roomspace.tasks.pictures.joint.drafts import BOTH_ROOMS, StoryDraft

_MOST_TILES = 144  # Tried in the twin, for the subject and for the object.
_PLACES = 256  # Tried for a new link.
_FRESH = 0.7  # The share of new links that are related only to unused shown objects.


def started(
    table: RelationTable, shown: Integers, true: Integers, floor: Booleans, rng: np.random.Generator
) -> StoryDraft | None:
    """Relate the subject and the object, which are on the tiles `true`, to shown objects alone."""
    twins = rng.permutation(np.flatnonzero(floor))[:_MOST_TILES]
    subject, other = (
        _beside_shown(table, shown, np.column_stack([np.full_like(twins, tile), twins]))
        for tile in true
    )

    def settled(room: int, relation: int) -> Booleans:
        wrong = _meet(subject[:, room], (table != relation).T)
        return ~_meet(wrong, other[:, room])

    truth = int(table[true[0], true[1]])
    in_room = settled(0, truth)
    answers = np.setdiff1d(table[np.ix_(twins, twins)][in_room], [truth])
    for answer in shuffled(answers.tolist(), rng):
        if len(pairs := np.argwhere(in_room & settled(1, answer))):
            draft = StoryDraft(table, shown, np.column_stack([true, twins[rng.choice(pairs)]]), ())
            return draft.with_facts((*draft.shared_facts(0), *draft.shared_facts(1))).minimal(rng)
    return None


def lengthened(draft: StoryDraft, floor: Booleans, rng: np.random.Generator) -> StoryDraft | None:
    """Drop some facts about the end of a chain, and make up for them through a new link."""
    end, link = one_of(draft.ends, rng), len(draft.left_out)
    own = shuffled([fact for fact in draft.facts if fact[0] == end], rng)
    for count in range(1, len(own) + 1):
        cut = draft.with_facts(fact for fact in draft.facts if fact not in own[:count])
        if not any(map(cut.settles, BOTH_ROOMS)):
            break
    else:
        return None
    # Shown objects that the story has not yet used add to the times that it turns to the picture.
    used = {other for _, _, other in cut.facts} if rng.random() < _FRESH else set()
    usable = [other for other in range(-len(cut.shown), 0) if other not in used]
    for relation, tiles in _links(cut, end, usable, floor, rng):
        longer = replace(cut, left_out=np.vstack([cut.left_out, tiles]))
        facts = (fact for fact in longer.shared_facts(link) if fact[2] in usable)
        longer = longer.with_facts((*cut.facts, (end, relation, link), *facts)).minimal(rng)
        if all(longer.needs(thing, room) for thing in longer.ends for room in BOTH_ROOMS):
            return longer
    return None


def _links(
    draft: StoryDraft, end: int, usable: list[int], floor: Booleans, rng: np.random.Generator
) -> Iterator[tuple[int, Integers]]:
    """Relations from `end` to a new object, with its two tiles, that settle both rooms again."""
    table = draft.table
    misleading = [table[draft.misleading(end, room)] for room in BOTH_ROOMS]
    relations = table[draft.left_out[end]]  # [room, tile]
    # A link on another object's tile would be that object under a second name.
    free = np.tile(floor, (2, 1))
    free[BOTH_ROOMS, np.vstack([draft.shown, draft.left_out])] = False
    for relation in shuffled(np.unique(relations).tolist(), rng):
        barred = np.array([(rows == relation).any(axis=0) for rows in misleading])
        options = [np.flatnonzero(tiles) for tiles in (relations == relation) & free & ~barred]
        if all(map(len, options)):
            tiles = np.column_stack([rng.choice(some, _PLACES) for some in options])
            settling = ~(_beside_shown(table, draft.shown[usable], tiles) & barred).any(axis=(1, 2))
            yield from ((relation, pair) for pair in tiles[settling][:1])


def _beside_shown(table: RelationTable, shown: Integers, tiles: Integers) -> Booleans:
    """[candidate, room, tile]: where an object with a candidate's two tiles could be, if told all
    its relations to shown objects that are the same in both rooms."""
    possible = np.ones((len(tiles), 2, len(table)), np.bool_)
    for places in shown:
        relations = table[tiles, places]
        shared = relations[:, 0] == relations[:, 1]
        possible[shared] &= table.T[places] == relations[shared, :, None]
    return possible


def _meet(firsts: Booleans, seconds: Booleans) -> Booleans:
    """[first, second]: whether two sets of tiles have one in common."""
    # A product of matrices would do, but its threads crawl when every core is busy.
    spare = (0, 0), (0, -firsts.shape[1] % 64)
    a, b = (np.packbits(np.pad(sets, spare), axis=1) for sets in (firsts, seconds))
    words = (np.ascontiguousarray(sets).view(np.uint64).T for sets in (a, b))
    common = np.zeros((len(a), len(b)), np.uint64)
    for word, other in zip(*words, strict=True):
        common |= word[:, None] & other
    meet: Booleans = common != 0
    return meet
