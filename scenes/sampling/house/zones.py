"""Which rooms a house has, and which of them belong together."""

from random import Random
from typing import NamedTuple

from roomspace.scenes.scene import RoomType

MAX_ROOMS = 12

# Square metres. A bathroom's is added to that of the room that it is cut from.
_AREAS: dict[RoomType, tuple[float, float]] = {
    "living_room": (26, 38),
    "kitchen": (16, 23),
    "bedroom": (16, 23),
    "bathroom": (6, 8),
}
_SMALL_HOUSES: dict[int, list[tuple[RoomType, ...]]] = {
    2: [("living_room", "kitchen"), ("living_room", "bedroom"), ("bedroom", "bathroom")],
    3: [
        ("living_room", "bedroom", "bathroom"),
        ("living_room", "kitchen", "bedroom"),
        ("living_room", "kitchen", "bathroom"),
    ],
    4: [("living_room", "kitchen", "bedroom", "bathroom")],
}


class Zone(NamedTuple):
    """A room, perhaps with a bathroom cut from it, and the area of the two."""

    room_type: RoomType
    area: float
    has_bathroom: bool


def draw_zones(rng: Random, rooms: int) -> list[Zone]:
    """Bedrooms get the bathrooms, and other rooms those that are left over."""
    types = _draw_types(rng, rooms)
    hosts = sorted((t for t in types if t != "bathroom"), key=lambda t: t != "bedroom")
    zones = []
    for number, room_type in enumerate(hosts):
        has_bathroom = number < types.count("bathroom")
        area = rng.uniform(*_AREAS[room_type]) + has_bathroom * rng.uniform(*_AREAS["bathroom"])
        zones.append(Zone(room_type, area, has_bathroom))
    return zones


def _draw_types(rng: Random, rooms: int) -> list[RoomType]:
    if rooms in _SMALL_HOUSES:
        return list(rng.choice(_SMALL_HOUSES[rooms]))
    # There are no corridors, so a large house needs more living rooms to lead to its bedrooms.
    living_rooms = int((rooms - 1) / 4 + rng.uniform(0.0, 0.75))
    private = rooms - living_rooms - 1
    bathrooms = rng.randint(max(1, private // 3), max(1, private // 2))
    counts: dict[RoomType, int] = {
        "living_room": living_rooms,
        "kitchen": 1,
        "bedroom": private - bathrooms,
        "bathroom": bathrooms,
    }
    return [room_type for room_type, count in counts.items() for _ in range(count)]


def in_wings(rng: Random, zones: list[Zone]) -> list[list[Zone]]:
    """Each living room with its share of the other zones."""
    wings = [[zone] for zone in zones if zone.room_type == "living_room"] or [[]]
    others = [zone for zone in zones if zone.room_type != "living_room"]
    rng.shuffle(others)
    for number, zone in enumerate(others):
        wings[number % len(wings)].append(zone)
    rng.shuffle(wings)
    return wings
