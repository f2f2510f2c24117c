"""Every suite, and every published benchmark that can be read."""

from collections.abc import Iterator
from typing import Any

from roomspace.core.errors import BadInput
from roomspace.core.reading import PathLike
from roomspace.core.records import Row
from roomspace.core.registry import Registry
from roomspace.tasks.suites.babi.published import PUBLISHED as BABI_FILES
from roomspace.tasks.suites.babi.suite import PATHS, POSITIONS
from roomspace.tasks.suites.blocks.suite import SUITE as BLOCKS
from roomspace.tasks.suites.cardinal.suite import SUITE as CARDINAL
from roomspace.tasks.suites.own_questions.published import PUBLISHED as OWN_QUESTIONS
from roomspace.tasks.suites.plotting.suite import SUITE as PLOTTING
from roomspace.tasks.suites.puzzles.sparc import SPARC
from roomspace.tasks.suites.puzzles.suite import PUZZLES
from roomspace.tasks.suites.rcc8.suite import SUITE as RCC8
from roomspace.tasks.suites.roomspace2024 import PUBLISHED as ROOMSPACE_FILES
from roomspace.tasks.suites.routes.suite import SUITE as ROUTES
from roomspace.tasks.suites.stepgame.published import PUBLISHED as STEPGAME_FILES
from roomspace.tasks.suites.stepgame.suite import SUITE as STEPGAME
from roomspace.tasks.suites.suite import Published, Suite
from roomspace.tasks.suites.trajectories.suite import SUITE as TRAJECTORIES
from roomspace.tasks.suites.walks.suite import SUITE as WALKS

_SUITES: tuple[Suite[Any], ...] = (
    STEPGAME,
    POSITIONS,
    PATHS,
    BLOCKS,
    CARDINAL,
    RCC8,
    ROUTES,
    PLOTTING,
    WALKS,
    TRAJECTORIES,
    PUZZLES,
)
_PUBLISHED: tuple[Published, ...] = (
    ROOMSPACE_FILES,
    STEPGAME_FILES,
    BABI_FILES,
    SPARC,
    OWN_QUESTIONS,
)

SUITES = Registry("suite", ((suite.name, suite) for suite in _SUITES))
PUBLISHED = Registry("benchmark", ((source.name, source) for source in _PUBLISHED))


def audit(name: str, path: PathLike) -> Iterator[Row]:
    """A record with a `verdict` for each item of a published file, in order."""
    source = PUBLISHED.find(name)
    if source.audit is None:
        others = ", ".join(other.name for other in PUBLISHED.values() if other.audit)
        raise BadInput(f"no solver can audit {source.name}; choose from {others}")
    return source.audit(path)
