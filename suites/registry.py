"""Every suite, and every published benchmark that can be read."""

from typing import Any

from roomspace.core.registry import Registry
from roomspace.suites.puzzles.sparc import SPARC
from roomspace.suites.puzzles.suite import PUZZLES
from roomspace.suites.stepgame.suite import SUITE as STEPGAME
from roomspace.suites.suite import Published, Suite

_SUITES: tuple[Suite[Any], ...] = (
    STEPGAME,
    PUZZLES,
)
_PUBLISHED: tuple[Published, ...] = (SPARC,)

SUITES = Registry("suite", ((suite.name, suite) for suite in _SUITES))
PUBLISHED = Registry("benchmark", ((source.name, source) for source in _PUBLISHED))
