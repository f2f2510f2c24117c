"""`stream`: questions for training, with no dataset in between."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, cast

from pydantic import BaseModel, Field

from roomspace.core.errors import BadInput, quoted
from roomspace.core.ranges import flag_of, parse_words
from roomspace.core.reading import PathLike
from roomspace.core.records import Row, validated
from roomspace.pipeline.config import option_names
from roomspace.pipeline.request import read_options, request_for
from roomspace.pipeline.stream import Recipe, Stream
from roomspace.pipeline.stream_shares import Share
from roomspace.tasks.registry import DEFAULT_TASKS, tasks_of
from roomspace.tasks.room_task import RoomTask
from roomspace.tasks.task import Suite

_ROWS_OF_A_MIXED_ROOM = 4
_FOR_BUILDS = ("out", "workers", "scheduler", "overwrite")
_FIXED = ("size", "seed", "split", "source", "from", "plugin", "preset", "parts")


class _Reading(BaseModel):
    start: int = Field(ge=0)
    per_room: int | None = Field(ge=1)
    rank: int | None = Field(ge=0)
    world_size: int | None = Field(ge=1)
    schedule: dict[Annotated[int, Field(ge=0)], Row]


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
    each room for each task. `schedule` gives, by room, the options that change from there on.
    """
    given = read_options({"tasks": tasks, "size": size} | options, config)[0]
    for name in given.keys() & _FOR_BUILDS:
        raise BadInput(f"a stream writes nothing and starts no worker, so it takes no {name}")
    own = {"start": start, "per_room": per_room, "rank": rank, "world_size": world_size}
    reading = validated(_Reading, own | {"schedule": schedule or {}})
    share = Share(reading.rank or 0, reading.world_size or 1)
    if (rank is None) != (world_size is None) or share.number >= share.total:
        raise BadInput("give rank and world_size together, with rank from 0 and below world_size")
    recipes = {0: _recipe(given)}
    for room, changes in sorted(reading.schedule.items()):
        given = _changed(given, changes)
        recipes[room] = _recipe(given)
    is_mixed = any(recipe.weights for recipe in recipes.values())
    return Stream(
        recipes,
        start=reading.start,
        size=recipes[0].rooms.flat["size"],
        per_room=reading.per_room or (_ROWS_OF_A_MIXED_ROOM if is_mixed else None),
        rank=None if rank is None else share,
    )


def _changed(given: Row, changes: Row) -> Row:
    """None takes an option back, as is needed where its task is dropped."""
    changed = read_options(changes, None)[0]
    for name in sorted({*changed, *changes} & {*_FIXED, *_FOR_BUILDS}):
        raise BadInput(f"schedule: {flag_of(name)} cannot change within a stream")
    return {name: value for name, value in given.items() if name not in changes} | changed


def _recipe(given: Row) -> Recipe:
    options, known = dict(given), tasks_of(Suite)
    weights = _weights(options["tasks"]) if isinstance(options.get("tasks"), Mapping) else {}
    try:
        names = cast(list[str], parse_words(list(weights) or options.get("tasks", DEFAULT_TASKS)))
    except ValueError as error:
        raise BadInput(f"tasks: {error}") from error
    suites = [known[name.lower()] for name in names if name.lower() in known]
    others = [name for name in names if name.lower() not in known]

    chosen = {}
    for suite in suites:
        own = {name: options[name] for name in suite.options.model_fields if name in options}
        chosen[suite.name] = validated(suite.options, own, suite.name).model_dump(mode="json")
    if "tasks" in options:
        of_rooms = tasks_of(RoomTask)
        shared = option_names(of_rooms[name] for name in others if name in of_rooms)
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
