"""Every task. Each is imported when first used, so that a command pays only for its own."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar, cast

from roomspace.core.registry import Registry

if TYPE_CHECKING:
    from roomspace.tasks.task import Task

T = TypeVar("T", bound="Task[Any]")

# By key, each task's module under `roomspace.tasks` and its name there. Tables come in this order.
_ROOM_TASKS = {
    "text": "stories.task:TEXT",
    "consistency": "stories.task:CONSISTENCY",
    "visual": "pictures.visual.task:VISUAL",
    "multiview": "pictures.multiview.task:MULTIVIEW",
    "joint": "pictures.joint.task:JOINT",
    "tour": "pictures.tour.task:TOUR",
}
_SUITES = {
    "stepgame": "suites.stepgame.suite:SUITE",
    "babi17": "suites.babi.suite:POSITIONS",
    "babi19": "suites.babi.suite:PATHS",
    "blocks": "suites.blocks.suite:SUITE",
    "cardinal": "suites.cardinal.suite:SUITE",
    "rcc8": "suites.rcc8.suite:SUITE",
    "routes": "suites.routes.suite:SUITE",
    "plotting": "suites.plotting.suite:SUITE",
    "walks": "suites.walks.suite:SUITE",
    "trajectories": "suites.trajectories.suite:SUITE",
    "puzzles": "suites.puzzles.suite:PUZZLES",
}
_PUBLISHED = {
    "import:roomspace": "suites.roomspace2024:PUBLISHED",
    "import:stepgame": "suites.stepgame.published:PUBLISHED",
    "import:babi": "suites.babi.published:PUBLISHED",
    "import:sparc": "suites.puzzles.sparc:SPARC",
    "import:questions": "suites.own_questions.published:PUBLISHED",
}
_HOMES = _ROOM_TASKS | _SUITES | _PUBLISHED
PLUGGED_IN: "dict[str, Task[Any]]" = {}
"""They are all room tasks."""
DEFAULT_TASKS = ("text", "visual")


def task_keys() -> list[str]:
    return [*_HOMES, *PLUGGED_IN]


def find_task(key: str) -> "Task[Any] | None":
    """None for a plug-in's task that is not loaded."""
    return _built_in(key) if key in _HOMES else PLUGGED_IN.get(key)


def is_about_rooms(key: str) -> bool:
    """Whether it is neither a suite nor an import. This imports no task."""
    return key not in _SUITES and key not in _PUBLISHED


def tasks_of(sort: type[T]) -> Registry[T]:
    """The tasks of one sort, by name. Only those that are looked up are imported."""
    from roomspace.tasks.task import Published, Suite

    if issubclass(sort, Suite):
        return _Tasks("suite", _SUITES)
    if issubclass(sort, Published):
        return _Tasks("benchmark", _PUBLISHED)
    return _Tasks("task", (*_ROOM_TASKS, *PLUGGED_IN))


class _Tasks(Registry[Any]):
    def __init__(self, what: str, keys: Iterable[str]) -> None:
        super().__init__(what, ((key.rpartition(":")[2], key) for key in keys))

    def __getitem__(self, name: str) -> Any:
        return find_task(super().__getitem__(name))


@cache
def _built_in(key: str) -> "Task[Any]":
    module, _, name = _HOMES[key].partition(":")
    return cast("Task[Any]", getattr(import_module(f"roomspace.tasks.{module}"), name))
