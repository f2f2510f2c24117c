"""Find a story that is true of a room and of a twin, and gives each picture another answer."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from roomspace.calculi.calculus import PointCalculus
from roomspace.calculi.grid import Integers, tile_centres, tile_of
from roomspace.core.seeding import shuffled
from roomspace.scenes.footprints import floor_outline
from roomspace.scenes.scene import Scene, SceneObject
from roomspace.tasks.frames import Edit, edit_of
from roomspace.tasks.pictures.joint.drafts import BOTH_ROOMS, StoryDraft
from roomspace.tasks.pictures.joint.growing import lengthened, started
from roomspace.tasks.pictures.joint.options import JointLevel
from roomspace.tasks.pictures.joint.plan import LETTERS
from roomspace.tasks.pictures.joint.rearranging import (
    Rearranger,
    set_down,
    small_things,
    with_contents,
)
from roomspace.tasks.pictures.joint.solving import JointProblem
from roomspace.tasks.pictures.visibility import is_bent

_TRIES = 150  # Each is one choice of the two objects, and one rearrangement.
_TRIES_FOR_A_LINK = 4
_MOVED = 0.6  # The share of the floor's objects.


class Twins(NamedTuple):
    problem: JointProblem
    marked: Sequence[str]
    """The shown objects that the story names, in no telling order."""
    edits: Sequence[Edit]
    """For the room's picture, and for the twin's."""


class TwinSearch:
    def __init__(
        self, scene: Scene, calculus: PointCalculus, side: int, rng: np.random.Generator
    ) -> None:
        self._scene, self._calculus, self._side, self._rng = scene, calculus, side, rng
        self._centres = tile_centres(scene, side)
        self._floor = np.array(shapely.contains_xy(floor_outline(scene), *self._centres.T))
        # The centre of a bent counter is over bare floor, where its mark would puzzle.
        self._markable = [t for t in scene.furniture if not is_bent(t)]
        self._rearranger = Rearranger(
            scene, [t for t in self._markable if t.placement == "floor"], rng
        )

    def find(self, level: JointLevel) -> Twins | None:
        if len(self._scene.objects) < 2 + level.landmarks:
            return None
        return next(filter(None, (self._try(level) for _ in range(_TRIES))), None)

    def _try(self, level: JointLevel) -> Twins | None:
        scene, rng = self._scene, self._rng
        asked = shuffled(scene.objects, rng)[:2]
        others = [thing for thing in shuffled(self._markable, rng) if thing not in asked]
        moving = [t for t in others if t.placement == "floor" and rng.random() < _MOVED]
        moved = self._rearranger.moved(moving, [thing.id for thing in asked])
        shown, tiles = self._on_tiles_of_their_own(others, moved)
        if len(shown) < level.landmarks:
            return None
        true = np.array([self._tile(thing) for thing in asked])
        draft = started(self._calculus.table(self._side), tiles, true, self._floor, rng)
        while draft and len(draft.left_out) < level.chain:
            draft = self._longer(draft, level)
        if not draft or draft.landmarks < level.landmarks:
            return None
        twins = self._twins(draft, asked, shown, moved)
        pictures = (
            {t.name: divmod(n, self._side)[::-1] for t, n in zip(shown, numbers, strict=True)}
            for numbers in tiles.T.tolist()
        )
        # The solver is stricter: a shown object may join two left-out ones wherever it is.
        return twins if all(level.is_met(twins.problem, p) for p in pictures) else None

    def _longer(self, draft: StoryDraft, level: JointLevel) -> StoryDraft | None:
        """The first that has enough landmarks, or else the one with most."""
        found = []
        for _ in range(_TRIES_FOR_A_LINK):
            if longer := lengthened(draft, self._floor, self._rng):
                if longer.landmarks >= level.landmarks:
                    return longer
                found.append(longer)
        return max(found, key=lambda longer: longer.landmarks, default=None)

    def _on_tiles_of_their_own(
        self, things: Sequence[SceneObject], moved: dict[int, SceneObject]
    ) -> tuple[list[SceneObject], Integers]:
        """Those that can be marked, since a tile has room for one mark, and their two tiles."""
        kept: dict[SceneObject, tuple[int, int]] = {}
        for thing in things[: len(LETTERS)]:
            here, there = self._tile(thing), self._tile(moved.get(thing.id, thing))
            if not any(here == a or there == b for a, b in kept.values()):
                kept[thing] = here, there
        return [*kept], np.array([*kept.values()])

    def _tile(self, thing: SceneObject) -> int:
        column, row = tile_of(self._scene, thing, self._side)
        return row * self._side + column

    def _twins(
        self,
        draft: StoryDraft,
        asked: Sequence[SceneObject],
        shown: Sequence[SceneObject],
        moved: dict[int, SceneObject],
    ) -> Twins:
        scene, codes = self._scene, self._calculus.codes
        left_out = [*asked, *small_things(scene, len(draft.left_out) - 2, self._rng)]
        names = [thing.name for thing in (*left_out, *shown)]
        facts = shuffled([(names[a], codes[r], names[b]) for a, r, b in draft.facts], self._rng)
        in_room, in_twin = (
            {
                thing.id: set_down(thing, *self._centres[tile].tolist())
                for thing, tile in zip(left_out, draft.left_out[:, room], strict=True)
            }
            for room in BOTH_ROOMS
        )
        hidden = [*with_contents(scene, in_room)]
        changes = [*in_room.values()][2:], [*with_contents(scene, moved | in_twin).values()]
        problem = JointProblem(self._calculus, self._side, (*facts,), names[0], names[1])
        marked = [thing.name for thing in shown if thing.name in problem.names]
        return Twins(problem, marked, [edit_of(things, hidden) for things in changes])
