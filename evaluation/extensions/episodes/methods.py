"""The ways to play that `--play` can name."""

import re
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, cast

from roomspace.core.records import Row
from roomspace.evaluation.extensions.episodes.games import (
    BACKTRACKING,
    STEPS,
    game_for,
    measures_of,
    room_rows,
)
from roomspace.evaluation.extensions.episodes.playing import NO_ACTION, play
from roomspace.evaluation.methods.method import Attempt, Chat, Item, Method
from roomspace.evaluation.reply import Reply
from roomspace.evaluation.settings import Settings
from roomspace.output.dataset import SCENES_TABLE
from roomspace.tasks.answers.marking import UNPARSED, Mark
from roomspace.tasks.answers.writing import LABEL
from roomspace.tasks.suites.puzzles.board import written
from roomspace.tasks.suites.puzzles.rows import PUZZLE_TABLES

if TYPE_CHECKING:
    from roomspace.envs.puzzle.game import PuzzleGame

_OPTIONS = ("modality", "max_steps")


async def _attempt(play_name: str, item: Item, chat: Chat, settings: Settings) -> Attempt:
    """The reply is what the episode came to: the path that it left, or the walk's actions."""
    game = game_for(item.row, play_name)
    actions, replies = await play(game, chat, settings)
    if set(actions) <= {NO_ACTION}:
        answer = ""
    elif item.table == SCENES_TABLE:
        answer = LABEL + " ".join(actions)
    else:
        answer = LABEL + written(*cast("PuzzleGame", game).path)
    return Attempt(answer, measures_of(game), {"actions": actions, "replies": replies})


def _mark_walk(row: Row, reply: Reply) -> Mark:
    """By walking it again, so that a replies file is never taken at its word."""
    game = game_for(row, STEPS)
    words = re.findall(r"\w+", reply.reply.rpartition(LABEL)[2])
    actions = [action for word in words if (action := game.action_named(word)) is not None]
    for action in actions:
        game.play(action)
    walk = " ".join(game.actions[action] for action in actions)
    return Mark((walk,), float(game.solved)) if actions else UNPARSED


def _method(name: str, tables: tuple[str, ...]) -> Method:
    return Method(name, partial(_attempt, name), tables, _OPTIONS, converses=True)


PUZZLE_PLAYS = _method(STEPS, PUZZLE_TABLES), _method(BACKTRACKING, PUZZLE_TABLES)
WALK = replace(_method(STEPS, (SCENES_TABLE,)), rows=room_rows, mark=_mark_walk)
