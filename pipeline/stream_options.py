"""`stream`: questions for training, with no dataset in between."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, cast

from roomspace.core.errors import BadInput, quoted
from roomspace.core.ranges import flag_of, parse_words
from roomspace.core.reading import PathLike
from roomspace.core.records import Row, validated
from roomspace.pipeline.config import option_names
from roomspace.pipeline.request import read_options, request_for
from roomspace.pipeline.stream import Recipe, Share, Stream
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.room_task import RoomTask
from roomspace.tasks.task import Suite

_ROWS_OF_A_MIXED_ROOM = 4
_FOR_BUILDS = ("out", "workers", "scheduler", "overwrite")
_FIXED = ("size", "seed", "split", "source", "from", "plugin")


def stream(
    *,
    tasks: str | Sequence[str] | Mapping[str, float] | None = None,
    size: int | str | None = None,
    start: int = 0,
    per_room: int | None = None,
    schedule: Mapping[int, Mapping[str, Any]] | None = None,
    rank: int | None = None,
    world_size: int | None = None,
    config: PathLike | None = None,
    **options: Any,
) -> Stream:
    """The question rows that `build` would write, as dicts with PIL pictures. Nothing is written.

    `options` are those of `build`. Without `size` there is no end, and `start` is the first room.
    `tasks` may name suites, and may give each task a weight. `per_room` takes only so many rows of
    each room. `schedule` gives, by room, the options that change from there on.
    """
    given = read_options({"tasks": tasks, "size": size} | options, config)[0]
    for name in given.keys() & _FOR_BUILDS:
        raise BadInput(f"a stream writes nothing and starts no worker, so it takes no {name}")
    recipes = {0: _recipe(given)}
    for room, changes in sorted((schedule or {}).items()):
        changes = read_options(changes, None)[0]
        if type(room) is not int or room < 0:
            raise BadInput(f"schedule: {quoted(room)} is not the number of a room")
        for name in changes.keys() & {*_FIXED, *_FOR_BUILDS}:
            raise BadInput(f"schedule: {flag_of(name)} cannot change within a stream")
        given |= changes
        recipes[room] = _recipe(given)
    if per_room is None and any(recipe.weights for recipe in recipes.values()):
        per_room = _ROWS_OF_A_MIXED_ROOM
    share = {"start": start, "per_room": per_room, "rank": rank, "world_size": world_size}
    checked = validated(Share, share)
    if (rank is None) != (world_size is None) or (checked.rank or 0) >= (checked.world_size or 1):
        raise BadInput("give rank and world_size together, with rank from 0 and below world_size")
    return Stream(recipes, checked, recipes[0].rooms.flat["size"])


def _recipe(given: Row) -> Recipe:
    options, known = dict(given), tasks_of(Suite)
    weights = _weights(options["tasks"]) if isinstance(options.get("tasks"), Mapping) else {}
    try:
        names = cast(list[str], parse_words(list(weights) or options.get("tasks", "text,visual")))
    except ValueError as error:
        raise BadInput(f"tasks: {error}") from error
    suites = [known[name.lower()] for name in names if name.lower() in known]
    others = [name for name in names if name.lower() not in known]

    chosen = {}
    for suite in suites:
        own = {name: options[name] for name in suite.options.model_fields if name in options}
        chosen[suite.name] = validated(suite.options, own, suite.name).model_dump(mode="json")
    if "tasks" in options:
        shared = option_names(task for name, task in tasks_of(RoomTask).items() if name in others)
        for name in {name for own in chosen.values() for name in own}.difference(shared):
            options.pop(name, None)
        options["tasks"] = others or None
    request = request_for({name: value for name, value in options.items() if value is not None})
    room_tasks = tuple(task.name for task in request.config.tasks) if others else ()
    if weights and weights.keys() != {*room_tasks, *chosen}:
        raise BadInput("tasks: each task needs a weight, so leave out consistency and visual")
    return Recipe(request.portable, room_tasks, chosen, weights)


def _weights(tasks: Mapping[str, Any]) -> dict[str, float]:
    for name, weight in tasks.items():
        if not (isinstance(weight, int | float) and 0 <= weight < math.inf):
            raise BadInput(f"tasks: the weight of {quoted(name)} must be a number from 0")
    if not any(tasks.values()):
        raise BadInput("tasks: some weight must be above 0")
    return {str(name).strip().lower(): float(weight) for name, weight in tasks.items()}
