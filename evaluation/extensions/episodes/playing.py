"""Play one game with a model, a turn for each step."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from roomspace.core.errors import BadInput
from roomspace.evaluation.methods.method import Chat, Message
from roomspace.evaluation.settings import Settings
from roomspace.tasks.answers.choices import read_choices
from roomspace.tasks.answers.final import final_answer
from roomspace.tasks.answers.thinking import without_thinking

if TYPE_CHECKING:
    from roomspace.envs.game import Game

NO_ACTION = "none"
REMEMBERED_TURNS = 8
"""Older turns are dropped, and live on only in the list of actions."""

_PICTURE_SIZE = 448
_FORMAT = 'Each turn, choose one action, and end your reply with the line "Answer: <action>".'


async def play(game: "Game", chat: Chat, settings: Settings) -> tuple[list[str], list[str]]:
    """The actions that the model chose, and its replies."""
    if settings.modality == "wrong-image":
        raise BadInput("--modality wrong-image does not go with --play")
    sees, reads = settings.modality in ("image", "both"), settings.modality != "image"
    rules = f"{game.instructions(sees, reads)}\n\n{_FORMAT}"
    cap = settings.max_steps or game.default_max_steps
    actions: list[str] = []
    replies: list[str] = []
    history: list[Message] = []
    notice = ""
    while not game.over and game.steps < cap:
        state = _turn(game, actions, cap, notice, reads)
        picture = _png(game) if sees else None
        turn = Message("user", state, (picture,) if picture else ())
        reply = await chat([Message("system", rules), *history, turn])
        action = read_action(reply, game)
        name = NO_ACTION if action is None else game.actions[action]
        notice = "" if game.play(action) else _refusal(name)
        actions.append(name)
        replies.append(reply)
        # Providers refuse an empty turn.
        said = without_thinking(reply).strip() or "(no reply)"
        history += [Message("user", state), Message("assistant", said)]
        del history[: -2 * REMEMBERED_TURNS]
    return actions, replies


def read_action(reply: str, game: "Game") -> int | None:
    """None unless the reply names exactly one."""
    named = read_choices(reply, game.actions) or (final_answer(reply),)
    return game.action_named(named[0]) if len(named) == 1 and named[0] else None


def _turn(game: "Game", actions: Sequence[str], cap: int, notice: str, reads: bool) -> str:
    lines = [
        notice,
        game.describe(reads),
        f"Your actions so far: {', '.join(actions)}." if actions else "",
        f"Step {game.steps + 1} of at most {cap}. Legal actions: {', '.join(game.legal_names())}.",
    ]
    return "\n".join(filter(None, lines))


def _refusal(name: str) -> str:
    cause = "Your reply named no single action" if name == NO_ACTION else f'"{name}" was illegal'
    return f"{cause}, so nothing changed."


def _png(game: "Game") -> bytes:
    file = io.BytesIO()
    game.picture(_PICTURE_SIZE).save(file, "PNG", compress_level=1)
    return file.getvalue()
