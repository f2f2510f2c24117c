"""Choose a room's cameras: many are rated from the boxes alone, and the best are tried."""

import numpy as np
from numpy.typing import NDArray

from roomspace.render.cameras.camera import Camera
from roomspace.render.picture import Stage
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.tasks.pictures.boxes import Boxes, Floats
from roomspace.tasks.pictures.frame_view import SHOWN_SHARE, FrameView
from roomspace.tasks.pictures.multiview.views import are_linked, landmarks_of, one_of_a_kind
from roomspace.tasks.pictures.viewpoint import turn_between

_HEIGHTS = 0.9, 1.8  # Metres: from kneeling to held up.
_LEAST_OBJECTS = 3
_LEAST_FILLED, _MOST_BY_ONE = 0.06, 0.4  # Of a picture's pixels.
_SAME_PLACE, _SAME_WAY = 0.6, 30  # Metres and degrees, within which two cameras are one.
_TRIES_EACH = 4


def choose_views(
    scene: Scene,
    stage: Stage,
    places: Floats,
    rng: np.random.Generator,
    *,
    count: int,
    overlap: float,
    size: tuple[int, int],
) -> list[FrameView]:
    """Up to `count`, each linked to an earlier one. `places` are where a person can stand."""
    if not len(places) or not scene.objects:
        return []
    poses = _poses(scene, places, 160 + 16 * count, overlap, rng)
    expected = _expected(scene, poses, size[1] / size[0]).astype(np.float32)
    ids, unique = np.array([thing.id for thing in scene.objects]), one_of_a_kind(scene)
    is_landmark = np.array([number in unique for number in ids.tolist()])
    is_open = (expected.sum(axis=1) >= _LEAST_OBJECTS) & (expected @ is_landmark >= 2)
    luck = rng.random(len(poses))
    chosen: list[tuple[FrameView, frozenset[SceneObject]]] = []
    shown = np.zeros((0, len(ids)), np.float32)
    for _ in range(_TRIES_EACH * count + 8):
        ratings = _ratings(expected, shown, is_landmark, overlap) + 0.15 * luck
        best = int(np.where(is_open, ratings, -np.inf).argmax())
        if len(chosen) == count or not is_open[best]:
            break
        is_open[best] = False
        x, y, z, yaw, pitch, lens = poses[best].tolist()
        camera = Camera((x, y, z), yaw, pitch, *size, lens)
        view = FrameView(scene, camera, stage.draw_mask(camera))
        landmarks = landmarks_of(view)
        earlier = [others for _, others in chosen] or [landmarks]
        if _is_worth_a_look(view) and any(are_linked(landmarks, other) for other in earlier):
            chosen.append((view, landmarks))
            shown = np.vstack([shown, np.isin(ids, list(view.shown))])
            turns = np.abs(turn_between(yaw, poses[:, 3]))
            steps = np.hypot(poses[:, 0] - x, poses[:, 2] - z)
            is_open &= (steps > _SAME_PLACE) | (turns > _SAME_WAY)
    return [view for view, _ in chosen]


def _poses(
    scene: Scene, places: Floats, count: int, overlap: float, rng: np.random.Generator
) -> Floats:
    """Rows of x, y, z, yaw, pitch and lens, in round figures so that a prompt can state them."""
    x, z = places[rng.integers(len(places), size=count)].T
    y = np.minimum(rng.uniform(*_HEIGHTS, count), scene.height - 0.1)
    aims = np.array([(t.x, t.y, t.z) for t in scene.furniture or scene.objects])
    east, up, north = (aims[rng.integers(len(aims), size=count)] - np.column_stack([x, y, z])).T
    yaw = np.degrees(np.arctan2(east, north)) + rng.uniform(-20, 20, count)
    pitch = np.degrees(np.arctan2(-up, np.hypot(east, north))) + rng.uniform(-8, 8, count)
    lens = (57 + 40 * overlap + rng.uniform(-10, 10, count)).clip(max=100)
    return np.column_stack(
        [x, y.round(2), z, yaw.round() % 360, pitch.clip(0, 45).round(), lens.round()]
    )


def _expected(scene: Scene, poses: Floats, aspect: float) -> NDArray[np.bool_]:
    """[pose, object]: whether it would be shown if nothing stood in the way."""
    boxes = Boxes(scene.objects)
    east, up, north = (boxes.centres.T[:, None] - poses.T[:3, :, None]).astype(np.float32)
    yaw, pitch, lens = np.radians(poses.T[3:, :, None]).astype(np.float32)
    ahead, right = (
        east * np.sin(yaw) + north * np.cos(yaw),
        east * np.cos(yaw) - north * np.sin(yaw),
    )
    depth = ahead * np.cos(pitch) - up * np.sin(pitch)
    rise = ahead * np.sin(pitch) + up * np.cos(pitch)
    half_view = depth * np.tan(lens / 2)
    half_width, half_height = boxes.halves[:, ::2].mean(axis=1), boxes.halves[:, 1]
    expected: NDArray[np.bool_] = (
        (np.abs(right) + 0.7 * half_width < half_view)
        & (np.abs(rise) + 0.7 * half_height < aspect * half_view)
        & (0.55 * half_width * half_height > SHOWN_SHARE * aspect * half_view**2)
    )
    return expected


def _ratings(
    expected: NDArray[np.float32],
    shown: NDArray[np.float32],
    is_landmark: NDArray[np.bool_],
    overlap: float,
) -> Floats:
    """High for a pose that links to a chosen view, overlaps as wanted, and adds objects."""
    counts = expected.sum(axis=1)
    if not len(shown):
        return np.minimum(expected @ is_landmark, 6) / 20.0
    common = expected @ shown.T
    shares = common / np.maximum(counts[:, None] + shown.sum(axis=1) - common, 1)
    linking = np.minimum((expected @ (shown * is_landmark).T).max(axis=1), 3)
    new = expected @ ~shown.any(axis=0)
    ratings: Floats = (
        np.where(linking >= 2, 0.05 * linking, -10)
        - 2 * np.abs(shares.mean(axis=1) - overlap)
        + 0.04 * np.minimum(new, 5)
    )
    return ratings


def _is_worth_a_look(view: FrameView) -> bool:
    shares = [patch.pixels / view.mask.size for patch in view.patches.values()]
    return (
        len(view.shown) >= _LEAST_OBJECTS
        and sum(shares) >= _LEAST_FILLED
        and max(shares) <= _MOST_BY_ONE
    )
