"""Gymnasium environments. Importing this registers both."""

from roomspace.core.errors import require

_gymnasium = require("gymnasium", "gym")
_gymnasium.register("roomspace/Puzzle-v0", "roomspace.envs.puzzle.env:PuzzleEnv")
_gymnasium.register("roomspace/Room-v0", "roomspace.envs.room.env:RoomEnv")
