"""`roomspace/Room-v0`."""

from collections.abc import Iterator
from itertools import count
from typing import Annotated, Any

import numpy as np
from gymnasium import spaces

from roomspace.core.compass import DIRECTIONS
from roomspace.core.errors import BadInput
from roomspace.core.ranges import Numbers
from roomspace.core.records import Row, validated
from roomspace.envs.base import EnvSettings, GameEnv
from roomspace.envs.room.floor import HEADINGS, MAX_SIDE
from roomspace.envs.room.game import RoomGame
from roomspace.envs.room.layers import SHAPE, LocalMap
from roomspace.envs.room.stored import stored_rooms
from roomspace.envs.room.tasks import KINDS, GoalKind, draw_task
from roomspace.envs.text_space import TextSpace
from roomspace.scenes.sampling.house.zones import MAX_ROOMS
from roomspace.scenes.sampling.sampler import sample_house
from roomspace.scenes.scene import Scene
from roomspace.tasks.options import within
from roomspace.tasks.stored import open_dataset

_TASK_SPACE_LENGTH = 256


class RoomEnvSettings(EnvSettings):
    task: GoalKind | None = None
    rooms: Annotated[Numbers, within(1, MAX_ROOMS)] = (1,)


class RoomEnv(GameEnv[RoomGame]):
    def __init__(self, **keywords: Any) -> None:
        self.settings = settings = validated(RoomEnvSettings, keywords)
        source = settings.source
        if source is not None and settings.rooms != (1,):
            raise BadInput("rooms is for sampled houses, so it cannot go with source")
        self._rooms = (
            [] if source is None else list(stored_rooms(open_dataset(source), settings.split))
        )
        super().__init__(settings, RoomGame, len(self._rooms))
        self._prose = TextSpace()
        self.observation_space = self._space()

    def _space(self) -> spaces.Space[Any]:
        heading = spaces.Discrete(len(HEADINGS))
        if self.settings.observation == "text":
            return self._prose
        if self.settings.observation == "picture":
            self._prose = TextSpace(_TASK_SPACE_LENGTH)
            return spaces.Dict(
                picture=self.settings.picture_space, heading=heading, task=self._prose
            )
        return spaces.Dict(
            map=spaces.Box(0, 1, SHAPE, np.uint8),
            heading=heading,
            direction=spaces.Discrete(len(DIRECTIONS) + 1),
            against_wall=spaces.Discrete(2),
        )

    def _new_game(self, index: int | None) -> tuple[RoomGame, Row]:
        kinds = (self.settings.task,) if self.settings.task else KINDS
        tasks = (draw_task(scene, self.np_random, kinds) for scene in self._candidates(index))
        if (task := next(filter(None, tasks), None)) is None:
            which = "no room has" if index is None else f"room {index} lacks"
            raise BadInput(
                f"{self.settings.source}: {which} what a task needs: sides of at most "
                f"{MAX_SIDE:g} m, a clear door, and one of a kind of furniture to walk to"
            )
        if self.settings.observation == "array":
            self._local_map = LocalMap(task)
        about = {"task": task.text, "kind": task.kind, "shortest_path": task.shortest}
        return RoomGame(task), about | {"scene_id": task.floor.scene.scene_id}

    def _candidates(self, index: int | None) -> Iterator[Scene]:
        rng = self.np_random
        if not self._rooms:
            sizes, ids = self.settings.rooms, (int(rng.integers(1 << 31)) for _ in count())
            return (sample_house(number, rng, sizes[number % len(sizes)]) for number in ids)
        order = rng.permutation(len(self._rooms)) if index is None else [index]
        return (self._rooms[i] for i in order)

    def _observe(self) -> Any:
        game, task = self.game, self.game.task
        if self.settings.observation == "text":
            return self._prose.fit(game.describe())
        heading = {"heading": np.int64(game.heading)}
        if self.settings.observation == "picture":
            picture = np.array(game.picture(self.settings.picture_size))
            return heading | {"picture": picture, "task": self._prose.fit(task.text)}
        return heading | {
            "map": self._local_map.around(game.trail[-1], game.heading),
            "direction": np.int64(len(DIRECTIONS) if task.direction is None else task.direction),
            "against_wall": np.int64(task.against_wall),
        }
