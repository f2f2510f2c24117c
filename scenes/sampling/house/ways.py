"""Which walls of a floor plan get a way through, by the types of the rooms on their two sides."""

from random import Random

from roomspace.scenes.boundaries import Boundary
from roomspace.scenes.sampling.house.division import SHARED
from roomspace.scenes.sampling.house.plots import RoomPlot
from roomspace.scenes.scene import RoomType

_LOOP_CHANCE = 0.35


def choose_ways(rng: Random, plots: list[RoomPlot], walls: list[Boundary]) -> list[Boundary]:
    """Some of `walls`, the front door's first; none at all if some room has no good way in."""
    house = _House(plots, walls)
    ways = house.through_shared_rooms()
    reached = {ways[0].front, *(way.back for way in ways)} if ways else set()
    if not ways or not reached.issuperset(house.rooms(*SHARED)):
        return []
    for room in house.rooms("bedroom"):
        ways += [] if room in reached else house.beside(room, *SHARED)[:1]
    ways += house.into_bathrooms()
    if len(ways) < len(plots):
        return []
    spare = house.spare(ways)
    return ways + spare[:1] if spare and rng.random() < _LOOP_CHANCE else ways


class _House:
    """Rooms are known by their indices in `plots`. Of several walls, the first is taken."""

    def __init__(self, plots: list[RoomPlot], walls: list[Boundary]) -> None:
        self._plots, self._walls = plots, walls

    def rooms(self, *types: RoomType) -> list[int]:
        return [n for name in types for n, plot in enumerate(self._plots) if plot.room_type == name]

    def beside(self, room: int, *types: RoomType) -> list[Boundary]:
        """The room's walls with a room of each type in turn."""
        own = [wall for wall in self._walls if wall.front == room]
        return [wall for name in types for wall in own if wall.back in self.rooms(name)]

    def through_shared_rooms(self) -> list[Boundary]:
        """The front door, and a way into each shared room that can be reached from it."""
        halls = self.rooms("living_room") or self.rooms("bedroom")
        ways = [wall for wall in self._walls if wall.back is None and wall.front in halls][:1]
        reached = [way.front for way in ways]
        for room in reached:
            for way in self.beside(room, *SHARED):
                if way.back is not None and way.back not in reached:
                    ways.append(way)
                    reached.append(way.back)
        return ways

    def into_bathrooms(self) -> list[Boundary]:
        """One opens off a living room, if there is any, and the rest off their own rooms."""
        bathrooms = self.rooms("bathroom")
        common = [way for room in bathrooms for way in self.beside(room, "living_room")][:1]
        if self.rooms("living_room") and not common:
            return []
        private = (room for room in bathrooms if all(way.front != room for way in common))
        return common + [way for room in private for way in self._with_host(room)[:1]]

    def _with_host(self, bathroom: int) -> list[Boundary]:
        host = self._plots[bathroom].host
        own = (wall for wall in self._walls if wall.front == bathroom)
        return [wall for wall in own if wall.back is not None and self._plots[wall.back] is host]

    def spare(self, ways: list[Boundary]) -> list[Boundary]:
        """Walls where a further door would make a loop, those between shared rooms first."""
        shared, joined = self.rooms(*SHARED), [{way.front, way.back} for way in ways]
        walls = [wall for room in shared for wall in self.beside(room, *SHARED, "bedroom")]
        walls += [w for room in self.rooms("living_room") for w in self.beside(room, "bathroom")]
        unused = (wall for wall in walls if {wall.front, wall.back} not in joined)
        return sorted(unused, key=lambda wall: wall.back not in shared)
