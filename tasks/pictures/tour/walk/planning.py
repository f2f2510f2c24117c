"""A walk through a house, of a given number of frames."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.pictures.tour.walk.gaze import MAX_TURN, Gaze, Pose
from roomspace.tasks.pictures.tour.walk.route import MAX_STEP, Stop, plan_stops, steps_between
from roomspace.tasks.pictures.tour.walk.sight import YAW_STEP
from roomspace.tasks.pictures.viewpoint import turn_between

_SWEEPS = (1.0, 0.9, 0.75, 0.6, 0.4)  # Shares of a room's furniture, from the most thorough down.
_FRAMES_FOR_TWO_STOPS = 16  # For each room.
_ATTEMPTS = 3


def plan_walk(floor: FreeFloor, rng: np.random.Generator, frames: int) -> list[Pose]:
    """Through every room that can be reached, if the frames suffice; none if there is no room.

    It looks round as thoroughly as they allow, and any that are left make its steps smaller.
    """
    rooms, poses = len(floor.scene.rooms), list[Pose]()
    each = 2 if rooms == 1 or frames >= _FRAMES_FOR_TWO_STOPS * rooms else 1
    haste = 5 * rooms / frames
    for attempt in range(_ATTEMPTS):
        stops = plan_stops(floor, rng, each, haste * (1 + attempt))
        for poses in _walks(floor, stops, float(rng.integers(YAW_STEP)), frames):
            if len(poses) <= frames:
                return _filled(poses, frames)
        if len(poses) > 1.3 * frames:
            break
    return poses[:frames]


def _walks(floor: FreeFloor, stops: list[Stop], phase: float, frames: int) -> Iterator[list[Pose]]:
    if not stops:
        return
    places, rooms = [stops[0].place], {0: stops[0].room}
    for first, second in pairwise(stops):
        if len(places) <= 1.3 * frames and first.place != second.place:
            places += steps_between(floor, first.place, second.place)
            rooms[len(places) - 1] = second.room
    gaze = Gaze(floor, np.array(places), phase)
    spare = (frames - len(places)) / len(stops)  # For the turns at each stop.
    yield from (gaze.poses(rooms, share) for share in _SWEEPS if share < 1 or spare >= 7)


def _filled(poses: list[Pose], frames: int) -> list[Pose]:
    """With the largest steps and turns cut into equal parts, until there are so many frames."""
    sizes = [effort(a, b) for a, b in pairwise(poses)]
    parts, largest = [1] * len(sizes), [(-size, index) for index, size in enumerate(sizes)]
    heapq.heapify(largest)
    for _ in range(frames - len(poses) if sizes else 0):
        index = largest[0][1]
        parts[index] += 1
        heapq.heapreplace(largest, (-sizes[index] / parts[index], index))
    runs = zip(pairwise(poses), parts, strict=True)
    return [between(a, b, n / count) for (a, b), count in runs for n in range(count)] + poses[-1:]


def effort(a: Pose, b: Pose) -> float:
    """The size of a step, where 1 is the most that is allowed in metres or in degrees."""
    return max(math.dist(a[:2], b[:2]) / MAX_STEP, abs(turn_between(a.yaw, b.yaw)) / MAX_TURN)


def between(a: Pose, b: Pose, share: float) -> Pose:
    yaw = (a.yaw + share * turn_between(a.yaw, b.yaw)) % 360
    return Pose(a.x + share * (b.x - a.x), a.z + share * (b.z - a.z), yaw)


def walk_faults(floor: FreeFloor, poses: Sequence[Pose]) -> Iterator[str]:
    places = np.array([pose[:2] for pose in poses])
    if not floor.can_stand(places).all() or not floor.is_clear(places[:-1], places[1:]).all():
        yield "its walk touches a wall or an object"
    if any(effort(a, b) > 1 + 1e-9 for a, b in pairwise(poses)):
        yield f"two neighbouring frames are more than {MAX_STEP} m or {MAX_TURN:g}° apart"
