"""Questions about what was seen, when, and how often."""

from collections.abc import Iterator
from itertools import combinations, groupby, pairwise, permutations

import numpy as np

from roomspace.core.seeding import one_of, shuffled
from roomspace.scenes.catalogue import ROOM_TYPES
from roomspace.scenes.layout import doorways, room_at
from roomspace.scenes.names import noun
from roomspace.scenes.scene import RoomType
from roomspace.tasks.answers.writing import THEN, stored_count
from roomspace.tasks.pictures.tour.kinds.kind import (
    OPEN_PLAN,
    Settled,
    Subject,
    Things,
    TourKind,
    the,
)
from roomspace.tasks.pictures.tour.record import Tour
from roomspace.tasks.pictures.tour.walk.route import well_inside

_IN_ORDER = 3
_PAST_THE_DOOR = 0.4  # Metres.
# A room is known for its type by one of these.
_HALLMARKS: dict[RoomType, set[str]] = {
    "kitchen": {"CounterTop", "Fridge"},
    "living_room": {"Sofa"},
    "bedroom": {"Bed"},
    "bathroom": {"Sink", "Toilet"},
}


def _in_words(things: Things) -> str:
    return THEN.join(noun(thing.category) for thing in things)


def _order(tour: Tour, things: Things) -> Settled | None:
    """Each is recognised before the next is so much as glimpsed."""
    if not set(things) <= set(tour.named):
        return None
    order = sorted(things, key=lambda thing: tour.recognising(thing)[0])
    if any(tour.recognising(a)[0] >= tour.glimpsing(b)[0] for a, b in pairwise(order)):
        return None
    *others, last = map(the, things)
    text = f"In what order do {', '.join(others)} and {last} first come into view?"
    return Settled(text, [_in_words(order)], [tour.recognising(thing)[0] for thing in order])


def _propose_order(tour: Tour, rng: np.random.Generator) -> Iterator[Subject]:
    for things in shuffled(combinations(shuffled(tour.props, rng), _IN_ORDER), rng):
        if _order(tour, things):
            yield Subject(tour, things, [_in_words(order) for order in permutations(things)])
            return


def _count(tour: Tour, things: Things) -> Settled | None:
    """Everything that might be taken for one is one, and can be recognised in some frame."""
    category, needs = things[0].category, [tour.recognising(thing) for thing in things]
    if tour.passing_for(category) != list(things) or not all(needs):
        return None
    if any(thing.category != category for thing in things):
        return None
    evidence, (first, *others) = tour.evidence(needs), (tour.glimpsing(t) for t in things)
    if len(evidence) > 1 and set(first).intersection(*others):
        return None  # One frame would give the answer away, though several are needed to be sure.
    plural = noun(category) + ("es" if noun(category).endswith("x") else "s")
    text = f"How many {plural} does the walk show? Count each once, however often it is seen."
    return Settled(text, stored_count(len(things)), evidence)


def _propose_count(tour: Tour, rng: np.random.Generator) -> Iterator[Subject]:
    for prop in tour.frames[0].edit.changes[-1:]:
        if (things := tour.passing_for(prop.category)) and _count(tour, things):
            yield Subject(tour, things)


def _entered(tour: Tour) -> list[int | None]:
    """For each frame its room, or None where it is in a doorway or near one."""
    sure = well_inside(tour.scene, tour.places, _PAST_THE_DOOR)
    return [room if inside else None for room, inside in zip(tour.rooms, sure, strict=True)]


def _crossed(tour: Tour) -> list[set[int | None]]:
    """For each step, the rooms that it passes through."""
    runs = (np.linspace(a, b, 6).tolist() for a, b in pairwise(tour.places))
    return [{room_at(tour.scene, (x, z)) for x, z in run} for run in runs]


def _count_of_rooms(entered: list[int | None], crossed: list[set[int | None]]) -> int:
    """0 where a room is only brushed, or the walk starts or ends in a doorway."""
    rooms = set(entered) - {None}
    sure = None not in (entered[0], entered[-1]) and set().union(*crossed) <= rooms
    return len(rooms) * sure


def has_plain_rooms(tour: Tour) -> bool:
    """Whether there are several, and no two of one type are open to each other."""
    rooms = tour.scene.rooms
    return len(rooms) > 1 and not any(
        way.type == "passage" and rooms[front].room_type == rooms[back].room_type
        for way, front, back in doorways(tour.scene)
    )


def _rooms(tour: Tour, things: Things) -> Settled | None:
    entered = _entered(tour)
    if not has_plain_rooms(tour) or not (count := _count_of_rooms(entered, _crossed(tour))):
        return None
    text = (
        "In how many different rooms does the camera stand during this walk? Count a room once, "
        "however often it is entered, and leave out rooms that are only seen from outside. "
        f"{OPEN_PLAN}"
    )
    rooms = dict.fromkeys(room for room in entered if room is not None)
    needs = [[i for i, found in enumerate(entered) if found == room] for room in rooms]
    return Settled(text, stored_count(count), tour.evidence(needs))


def _propose_rooms(tour: Tour, rng: np.random.Generator) -> Iterator[Subject]:
    """The whole walk's length tells its rooms, so two halves of it are asked: they have the same
    words and as many frames, and other answers. Halves that come back to a room are preferred."""
    if not has_plain_rooms(tour):
        return
    entered, crossed, length = _entered(tour), _crossed(tour), len(tour.frames) // 2
    starts: dict[int, list[int]] = {}
    for start in range(len(entered) - length + 1):
        count = _count_of_rooms(
            entered[start : start + length], crossed[start : start + length - 1]
        )
        if count:
            starts.setdefault(count, []).append(start)

    def comes_back(start: int) -> bool:
        rooms = [room for room in entered[start : start + length] if room is not None]
        return len(list(groupby(rooms))) > len(set(rooms))

    for count in shuffled(sorted(starts), rng)[:2] if len(starts) > 1 else ():
        start = one_of(list(filter(comes_back, starts[count])) or starts[count], rng)
        yield Subject(tour.part(start, length), group="rooms")


def _room_of(tour: Tour, things: Things) -> Settled | None:
    (thing,), scene = things, tour.scene
    if thing not in tour.named or (room := tour.room_of(thing)) is None:
        return None
    room_type = scene.rooms[room].room_type
    held = {other.category: other for other in tour.glimpsed if tour.room_of(other) == room}
    types = [found for found, hallmarks in _HALLMARKS.items() if hallmarks & held.keys()]
    telling = tour.recognising(*(held[name] for name in _HALLMARKS[room_type] & held.keys()))
    if types != [room_type] or not telling:
        return None
    text = f"In what kind of room is {the(thing)}?"
    return Settled(
        text, [room_type.replace("_", " ")], tour.evidence([tour.recognising(thing), telling])
    )


def _propose_room_of(tour: Tour, rng: np.random.Generator) -> Iterator[Subject]:
    """Each choice holds a prop that could have been asked about, so all are equally likely."""
    settled = ((thing, _room_of(tour, [thing])) for thing in shuffled(tour.props, rng))
    held = {found.answer[0]: thing for thing, found in settled if found}
    choices = [words for name in ROOM_TYPES if (words := name.replace("_", " ")) in held]
    if len(choices) > 1:
        yield Subject(tour, [held[one_of(choices, rng)]], choices)


ORDER = TourKind("order", "choice", _order, _propose_order)
COUNT = TourKind("count", "count", _count, _propose_count)
ROOMS = TourKind("rooms", "count", _rooms, _propose_rooms)
ROOM_OF = TourKind("room_of", "choice", _room_of, _propose_room_of)
