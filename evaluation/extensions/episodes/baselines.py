"""Players without a model."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from roomspace.envs.game import Game


def play_randomly(game: "Game", rng: np.random.Generator, max_steps: int | None = None) -> "Game":
    """Each legal action is as likely as any other."""
    while not game.over and game.steps < (max_steps or game.default_max_steps):
        legal = [action for action, allowed in enumerate(game.legal()) if allowed]
        game.play(legal[int(rng.random() * len(legal))])
    return game


def play_shortest(game: "Game", max_steps: int | None = None) -> "Game":
    """A*. In a puzzle it heeds only the gaps; in a room it knows the floor and the goal."""
    for action in game.plan()[: max_steps or game.default_max_steps]:
        game.play(action)
    return game
