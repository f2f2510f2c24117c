"""Every task. Each is imported when first used, so that a command pays only for its own."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar, cast

from roomspace.core.registry import Registry

if TYPE_CHECKING:
    from roomspace.tasks.task import Task

T = TypeVar("T", bound="Task[Any]")

# By key, each task's module under `roomspace.tasks` and its name there. Tables come in this order.
_HOMES = {
    "text": "stories.task:TEXT",
    "consistency": "stories.task:CONSISTENCY",
    "visual": "pictures.visual.task:VISUAL",
    "multiview": "pictures.multiview.task:MULTIVIEW",
    "joint": "pictures.joint.task:JOINT",
    "tour": "pictures.tour.task:TOUR",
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
    "import:roomspace": "suites.roomspace2024:PUBLISHED",
    "import:stepgame": "suites.stepgame.published:PUBLISHED",
    "import:babi": "suites.babi.published:PUBLISHED",
    "import:sparc": "suites.puzzles.sparc:SPARC",
    "import:questions": "suites.own_questions.published:PUBLISHED",
}
PLUGGED_IN: "dict[str, Task[Any]]" = {}


def task_keys() -> list[str]:
    return [*_HOMES, *PLUGGED_IN]


def find_task(key: str) -> "Task[Any] | None":
    """None for a plug-in's task that is not loaded."""
    return _built_in(key) if key in _HOMES else PLUGGED_IN.get(key)


def has_own_marking(key: str) -> bool:
    """Whether it may have. Room tasks have none, so marking their rows imports no task."""
    return _HOMES.get(key, "").startswith("suites.")


def tasks_of(sort: type[T], what: str = "task") -> Registry[T]:
    """The tasks of one sort, by name. `what` is the word for one in a message."""
    from roomspace.tasks.task import Published, Suite

    # Only that folder holds those two sorts, so the other tasks need not be imported.
    in_suites = issubclass(sort, Suite | Published)
    keys = (key for key in _HOMES if has_own_marking(key) == in_suites)
    found = (*map(_built_in, keys), *PLUGGED_IN.values())
    return Registry(what, ((task.name, task) for task in found if isinstance(task, sort)))


@cache
def _built_in(key: str) -> "Task[Any]":
    module, _, name = _HOMES[key].partition(":")
    return cast("Task[Any]", getattr(import_module(f"roomspace.tasks.{module}"), name))
