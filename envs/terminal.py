"""Let a person play in the terminal."""

import re
import sys
from typing import Any

import gymnasium
import numpy as np
from rich.console import Console
from rich.style import Style
from rich.text import Text

from roomspace.core.errors import BadInput, quoted
from roomspace.core.registry import Registry
from roomspace.envs.game import Game
from roomspace.envs.room.game import RoomGame
from roomspace.tasks.suites.puzzles.drawing import PAINTS

GAMES = Registry("game", [("puzzle", "roomspace/Puzzle-v0"), ("room", "roomspace/Room-v0")])

_VIEW_COLUMNS = 48
_HIGHLIGHTS = {
    r"[+N]": "dim",
    r"[VL]": "black on cyan",
    r"[SE.]": "bold",
    r"G": "bold red",
    **{rf"\S-{key}\S*": f"{paint} on grey62" for key, paint in PAINTS.items()},
}


def play(name: str, seed: int, index: int | None, **settings: Any) -> None:
    """One game, with moves from standard input. Settings that are None keep their defaults."""
    if seed < 0:
        raise BadInput(f"the seed should be 0 or more, not {seed}")
    given = {key: value for key, value in settings.items() if value is not None}
    env: Any = gymnasium.make(GAMES.find(name), **given).unwrapped
    env.reset(seed=seed, options={"index": index})
    game: Game = env.game
    console = Console(highlight=False, markup=False, emoji=False)
    console.print(game.instructions())
    console.print(
        f"\nType {', '.join(game.actions)} or their initials, any number a line, or quit."
    )
    _show(game, console)
    while not game.over:
        console.print(f"[{', '.join(game.legal_names())}] > ", end="")
        line = sys.stdin.readline()
        if not line or line.strip().lower() in ("q", "quit"):
            break
        complaint = _follow(game, line)
        _show(game, console)
        if complaint:
            console.print(complaint, style="red")
    console.print(f"\n{game.status()}. Steps: {game.steps}.", style="bold")


def _follow(game: Game, line: str) -> str | None:
    """Play a line's moves as far as they are legal, and say what stopped them."""
    words = re.findall("|".join([*game.actions, r"[^\s,]"]), line.lower())
    actions = [game.action_named(word) for word in words]
    if None in actions:
        return f"{quoted(line.strip())} is not a list of moves."
    for word, action in zip(words, actions, strict=True):
        if not game.over and not game.play(action):
            return f"The move {word!r} is illegal here."
    return None


def _show(game: Game, console: Console) -> None:
    console.print()
    if isinstance(game, RoomGame) and console.color_system in ("256", "truecolor"):
        console.print(_half_blocks(game), crop=True, no_wrap=True)
    for line in game.describe().splitlines():
        text = Text("".join(filter(str.isprintable, line)))
        if line.startswith("y="):
            for token, style in _HIGHLIGHTS.items():
                text.highlight_regex(rf"(?<= ){token}(?!\S)", style)
        console.print(text, soft_wrap=True)


def _half_blocks(game: Game) -> Text:
    """Each character shows two pixels, one above the other."""
    rows = np.array(game.picture(4 * _VIEW_COLUMNS).reduce(4))
    text = Text()
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        for top, bottom in zip(upper, lower, strict=True):
            text.append("▀", Style(color=f"#{bytes(top).hex()}", bgcolor=f"#{bytes(bottom).hex()}"))
        text.append("\n")
    return text
