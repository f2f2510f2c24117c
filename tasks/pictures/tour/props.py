"""Props: things left lying about a house for its tour.

A fridge is in the kitchen, and there is one, so questions about the house's own furniture can
be answered without looking. The places of these things are drawn first, and only then what lies
at each, so that a name tells nothing of a room, an order or a number.
"""

from collections.abc import Sequence

import numpy as np
import shapely

from roomspace.core.seeding import one_of, shuffled
from roomspace.scenes.layout import room_at
from roomspace.scenes.names import unique_names
from roomspace.scenes.sampling.stock import stock
from roomspace.scenes.scene import Point, Scene, SceneObject
from roomspace.scenes.walking.compiled import Floats
from roomspace.scenes.walking.floor import RADIUS, FreeFloor
from roomspace.tasks.frames import Edit, edit_of
from roomspace.tasks.pictures.frame_view import going_by
from roomspace.tasks.pictures.tour.walk.gaze import Pose
from roomspace.tasks.pictures.tour.walk.route import well_inside

PROPS = ("BasketBall", "Box", "HousePlant", "TeddyBear", "VacuumCleaner")

_REACH = 0.29  # Metres from the middle of the largest to its corners.
_APART = 0.8
_RANGE = (1.4, 2.1)  # From some camera: nearer is below its picture, and farther is small.
_ASIDE = 32  # Degrees.
_TRIES = 600


def place_props(
    floor: FreeFloor, poses: Sequence[Pose], most: int, rng: np.random.Generator
) -> Edit:
    """One of each sort, but 1 to `most` of the last. The house's own of those sorts are hidden."""
    scene, (*singles, counted) = floor.scene, shuffled(PROPS, rng)
    sorts = [*singles, *[counted] * int(rng.integers(1, most + 1))]
    places = _places(floor, poses, len(sorts), rng)
    if len(places) < len(sorts):  # A single can be spared, and the count must stay as it was drawn.
        sorts = sorts[min(len(sorts) - len(places), len(singles)) :][: len(places)]
    first = max((thing.id for thing in scene.objects), default=0) + 1
    things = []
    for number, (sort, name, (x, z)) in enumerate(zip(sorts, _names(sorts), places, strict=True)):
        asset = one_of(stock(sort, (0.23, 0.48), (0.24, 1.1), (0.23, 0.34)), rng)
        sizes, yaw = (asset.size_x, asset.size_y, asset.size_z), float(rng.integers(360))
        identity = first + number, name, sort, asset.asset_id
        things.append(SceneObject(*identity, "floor", None, x, sizes[1] / 2, z, *sizes, yaw))
    return edit_of(things, _like_props(scene))


def _names(sorts: list[str]) -> list[str]:
    """Unlike those of the scene, whose hidden objects keep theirs."""
    return [f"{name} left lying about" for name in unique_names(sorts)]


def _like_props(scene: Scene) -> list[int]:
    """What could be taken for a prop, and whatever rests on that."""
    alike = frozenset[str]().union(*map(going_by, PROPS))
    hidden: list[int] = []
    for thing in scene.objects:
        if thing.category in alike or thing.parent in hidden:
            hidden.append(thing.id)
    return hidden


def _places(
    floor: FreeFloor, poses: Sequence[Pose], count: int, rng: np.random.Generator
) -> list[Point]:
    """Up to `count`, in plain sight and off the walk. The first few are in different rooms."""
    by_room: dict[int | None, list[Point]] = {}
    for x, z in _in_plain_sight(floor, np.array(poses), rng).tolist():
        by_room.setdefault(room_at(floor.scene, (x, z)), []).append((x, z))
    places: list[Point] = []
    first_rooms = shuffled(by_room, rng)[: len(PROPS) - 1]
    while by_room and len(places) < count:
        room = first_rooms.pop() if first_rooms else one_of(list(by_room), rng)
        spots = (
            p
            for p in by_room[room]
            if all(np.hypot(p[0] - x, p[1] - z) >= _APART for x, z in places)
        )
        if place := next(spots, None):
            places.append(place)
        else:
            del by_room[room]
    return places


def _in_plain_sight(floor: FreeFloor, poses: Floats, rng: np.random.Generator) -> Floats:
    cameras = poses[rng.integers(len(poses), size=_TRIES)]
    angles = np.radians(cameras[:, 2] + rng.uniform(-_ASIDE, _ASIDE, _TRIES))
    steps = np.column_stack([np.sin(angles), np.cos(angles)]) * rng.uniform(*_RANGE, (_TRIES, 1))
    points = np.round(cameras[:, :2] + steps, 3)
    points = points[floor.is_clear(cameras[:, :2], points)]
    track = shapely.LineString(np.vstack([poses[:, :2], poses[-1, :2]]))
    points = points[shapely.distance(track, shapely.points(points)) > RADIUS + _REACH]
    return np.asarray(
        points[(floor.clearance(points) > _REACH) & well_inside(floor.scene, points, 0.5)]
    )
