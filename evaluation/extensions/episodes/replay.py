"""An episode as an animated GIF."""

import io
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PIL import Image, ImageDraw

if TYPE_CHECKING:
    from roomspace.envs.game import Game

MAX_FRAMES = 60
_SIZE = 256
_CAPTION_HEIGHT = 20
_FRAME_MS, _LAST_FRAME_MS = 250, 2500


def animate(game: "Game", actions: Sequence[object]) -> bytes:
    """Plays the named actions on a new game. A long episode skips frames evenly."""
    stride = max(math.ceil(len(actions) / MAX_FRAMES), 1)
    frames = [_frame(game, "start")]
    for number, name in enumerate(actions, 1):
        action = game.action_named(name)
        legal = game.play(action)
        if number % stride == 0 or number == len(actions):
            move = (
                "no action" if action is None else game.actions[action] + " (illegal)" * (not legal)
            )
            frames.append(_frame(game, f"{number}: {move}"))
    file = io.BytesIO()
    durations = [_FRAME_MS] * (len(frames) - 1) + [_LAST_FRAME_MS]
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return file.getvalue()


def _frame(game: "Game", caption: str) -> Image.Image:
    picture = game.overview(_SIZE)
    frame = Image.new("RGB", (picture.width, picture.height + _CAPTION_HEIGHT), "white")
    frame.paste(picture)
    ImageDraw.Draw(frame).text((6, picture.height + 2), caption, "black", font_size=13)
    return frame.quantize(256, Image.Quantize.FASTOCTREE)
