"""Which way the camera faces at each place of a route, in as few frames as will do.

It is a shortest path through (place, yaw). Each frame costs 1, and more if it shows little or
looks aside from the way that it is going.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from roomspace.scenes.walking.compiled import Floats, Integers
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.pictures.tour.walk.route import furniture_places
from roomspace.tasks.pictures.tour.walk.sight import YAWS, Lookouts, bearing_of, in_view
from roomspace.tasks.pictures.viewpoint import turn_between

MAX_TURN = 60.0
LEAST_OVERLAP = 0.2  # Of a frame's width, showing walls that the frame before it showed.

_MOST_ASIDE = 110  # Degrees between the way that one looks and the way that one walks.
_GATE = 30  # Degrees by which a frame may miss a direction that it is to look in.
_BLANK = 0.8  # A wall nearer than this hides its own foot, and so shows nothing.
_OPEN_VIEW = 1.8  # Metres to the walls, on average.
_TURNS = np.abs(turn_between(YAWS[:, None], YAWS))


class Pose(NamedTuple):
    x: float
    z: float
    yaw: float


class Gaze:
    def __init__(self, floor: FreeFloor, places: Floats, phase: float) -> None:
        self._scene, self._places, self._yaws = floor.scene, places, YAWS + phase
        self._lookouts = Lookouts(floor, places, phase)
        rays = in_view(self._yaws, self._lookouts.rays[:, None])
        self._ray_shares = rays / rays.sum(axis=0)
        """By ray and yaw, the ray's share of that view."""
        self._frame_costs = 1 + self._emptiness()
        self._moves = self._move_costs(floor)

    def poses(self, stops: Mapping[int, int], share: float) -> list[Pose]:
        """`stops` gives the room of some places, by index. At each, the camera sweeps over
        `share` of that room's furniture; at 1, it turns right round."""
        costs, trail = self._frame_costs[0].copy(), list[tuple[int, int, Integers]]()
        for place in range(len(self._places)):
            if place:
                totals = costs[:, None] + self._moves[place - 1] + self._frame_costs[place]
                trail.append((place - 1, place, totals.argmin(axis=0)))
                costs = totals.min(axis=0)
            gates = self._sweep(place, stops[place], share) if place in stops else []
            for gate in gates:
                costs = self._turned(costs, place, trail)
                costs = np.where(np.abs(turn_between(gate, self._yaws)) <= _GATE, costs, np.inf)
            costs = self._turned(costs, place, trail)
        frames = [(len(self._places) - 1, int(costs.argmin()))]
        for before, _, sources in reversed(trail):
            if (earlier := (before, int(sources[frames[-1][1]]))) != frames[-1]:
                frames.append(earlier)
        return [Pose(*map(float, (*self._places[at], self._yaws[n]))) for at, n in frames[::-1]]

    def _turned(self, costs: Floats, place: int, trail: list[tuple[int, int, Integers]]) -> Floats:
        """The costs once any number of turns on the spot are allowed."""
        turns = np.where(_TURNS <= MAX_TURN, self._frame_costs[place], np.inf)
        np.fill_diagonal(turns, 0)
        while ((totals := costs[:, None] + turns).min(axis=0) < costs).any():
            better = totals.min(axis=0) < costs
            trail.append((place, place, np.where(better, totals.argmin(axis=0), range(len(YAWS)))))
            costs = totals.min(axis=0)
        return costs

    def _emptiness(self) -> Floats:
        """By place and yaw: 0 for a view with depth and furniture, and about 5 for a blank wall."""
        seen, bearings, distances = self._lookouts.see(furniture_places(self._scene))
        seen &= (distances > 0.9) & (distances < 7)
        framed = in_view(self._yaws[:, None, None], bearings, margin=5) & seen
        depth = np.minimum(self._lookouts.reach, 4) @ self._ray_shares
        bare = 1 / (1 + framed.sum(axis=-1).T) ** 2
        near = (self._lookouts.reach < _BLANK) @ self._ray_shares
        return np.asarray(bare * (0.4 + 3 * np.maximum(1 - depth / _OPEN_VIEW, 0)) + 4 * near**3)

    def _move_costs(self, floor: FreeFloor) -> Floats:
        """By step, yaw before it and yaw after it."""
        earlier = Lookouts(floor, self._places[:-1])
        seen, bearings, _ = earlier.see(self._lookouts.wall_points[1:])
        seen &= self._lookouts.reach[1:] >= _BLANK
        shown = in_view(self._yaws[:, None], bearings[:, None]) & seen[:, None]
        overlap = shown @ self._ray_shares
        aside = np.abs(turn_between(bearing_of(np.diff(self._places, axis=0))[:, None], self._yaws))
        first, second = aside[:, :, None], aside[:, None, :]
        allowed = (_TURNS <= MAX_TURN) & (first + second <= 2 * _MOST_ASIDE)
        costs = 0.5 * ((first + second) / (2 * _MOST_ASIDE)) ** 2
        return np.where(allowed, costs + 40 * np.maximum(1 - overlap / LEAST_OVERLAP, 0), np.inf)

    def _sweep(self, place: int, room: int, share: float) -> Sequence[float]:
        """The directions to look in, in order."""
        ends = self._places[max(place - 1, 0) : place + 2]
        ways = bearing_of(np.diff(ends, axis=0)) if len(ends) > 1 else np.zeros(1)
        arriving, leaving = ways[0], ways[-1]
        if share >= 1:
            hand = 1 if turn_between(arriving, leaving) > 0 else -1
            return [arriving + hand * quarter for quarter in (0, 90, 180, 270)]
        bearings = np.sort(bearing_of(furniture_places(self._scene, room) - self._places[place]))
        if not (count := round(share * len(bearings))):
            return []
        arcs = (np.roll(bearings, 1 - count) - bearings) % 360
        start, arc = bearings[arcs.argmin()], arcs.min()
        gates = np.linspace(start, start + arc, 2 + int(arc / 110))

        def turning(gates: Floats) -> float:
            into = abs(turn_between(arriving, gates[0])) * (place > 0)
            return float(
                into + abs(turn_between(gates[-1], leaving)) * (place < len(self._places) - 1)
            )

        return list(min(gates, gates[::-1], key=turning))
