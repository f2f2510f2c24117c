"""What both environments share: stepping, rewards, masks and rendering."""

from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field

from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.records import Row
from roomspace.envs.game import Game

AnyGame = TypeVar("AnyGame", bound=Game)


class EnvSettings(BaseModel):
    """The keywords that `gymnasium.make` passes on."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    source: str | Path | None = None
    split: str | None = None
    observation: Literal["array", "text", "picture"] = "array"
    reward: Literal["sparse", "shaped"] = "sparse"
    max_steps: int | None = Field(None, ge=1)
    picture_size: int = Field(224, ge=32, le=2048)
    render_mode: Literal["ansi", "rgb_array"] | None = None

    @property
    def picture_space(self) -> spaces.Box:
        return spaces.Box(0, 255, (self.picture_size, self.picture_size, 3), np.uint8)


class GameEnv(gymnasium.Env[Any, Any], Generic[AnyGame]):
    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012
    game: AnyGame

    def __init__(self, settings: EnvSettings, game_type: type[AnyGame], stored: int) -> None:
        """`stored` counts the items in `settings.source`."""
        self._settings, self._stored = settings, stored
        self._max_steps = settings.max_steps or game_type.default_max_steps
        self.render_mode = settings.render_mode
        self.action_space = spaces.Discrete(len(game_type.actions))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, Row]:
        super().reset(seed=seed)
        self.game, about = self._new_game(self._index(options or {}))
        sees = self._settings.observation == "picture"
        return self._observe(), about | {
            "instructions": self.game.instructions(sees, reads=not sees),
            "action_mask": self.action_masks(),
        }

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Row]:
        game, shaped = self.game, self._settings.reward == "shaped"
        before = game.potential() if shaped else 0.0
        legal = game.play(int(action))
        reward = float(legal and game.solved) + (game.potential() - before if shaped else 0.0)
        terminated = game.over
        truncated = not terminated and game.steps >= self._max_steps
        info = {"action_mask": self.action_masks(), "legal": legal}
        if terminated or truncated:
            info |= game.outcome()
        return self._observe(), reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action, under the name that maskable learners look for."""
        return np.array(self.game.legal(), np.int8)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return np.array(self.game.overview(2 * self._settings.picture_size))
        return self.game.describe() if self.render_mode == "ansi" else None

    def _index(self, options: Mapping[str, Any]) -> int | None:
        for key in options.keys() - {"index"}:
            raise BadInput(unknown("reset option", key, ["index"]))
        index = options.get("index")
        if index is not None and not self._stored:
            raise BadInput("the reset option 'index' needs a source; without one, give a seed")
        if index is not None and index not in range(self._stored):
            raise BadInput(f"index should be from 0 to {self._stored - 1}, not {quoted(index)}")
        return None if index is None else int(index)

    @abstractmethod
    def _new_game(self, index: int | None) -> tuple[AnyGame, Row]:
        """A game on a stored item, or else on a random one, and facts about it for `info`."""

    @abstractmethod
    def _observe(self) -> Any: ...
