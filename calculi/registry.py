"""Every calculus, by name and by code."""

from collections.abc import Callable

from roomspace.calculi.allen import ALLEN_X, ALLEN_Y, ALLEN_Z
from roomspace.calculi.calculus import Calculus
from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.cone import CONE
from roomspace.calculi.distance import DISTANCE2, DISTANCE3, DISTANCE5
from roomspace.calculi.heading import HEADING
from roomspace.calculi.intrinsic import INTRINSIC
from roomspace.calculi.matrix import MATRIX, MATRIX_X, MATRIX_Z
from roomspace.calculi.one_cross import ONE_CROSS
from roomspace.calculi.opra2 import OPRA2
from roomspace.calculi.original import original
from roomspace.calculi.rcc8 import RCC8
from roomspace.calculi.tpcc import TPCC
from roomspace.calculi.vertical import VERTICAL
from roomspace.calculi.wall import WALL
from roomspace.calculi.zone import ANYWHERE, ZONE
from roomspace.core.errors import BadInput, unknown
from roomspace.core.registry import Registry

BUILT_IN = (
    CARDINAL, ZONE, WALL, DISTANCE2, DISTANCE3, DISTANCE5, CONE, ONE_CROSS, TPCC,
    HEADING, INTRINSIC, OPRA2,
    ALLEN_X, ALLEN_Y, ALLEN_Z, MATRIX, MATRIX_X, MATRIX_Z, VERTICAL,
    RCC8,
)  # fmt: skip
CALCULI: Registry[Calculus] = Registry("calculus", ((c.name, c) for c in BUILT_IN))
DEFAULT_CALCULUS = CARDINAL
RULES: Registry[Callable[[Calculus], Calculus]] = Registry(
    "rules", [("standard", lambda calculus: calculus), ("original", original)]
)
"""Each gives the calculus that stands in for another."""

_BARE_CODES = {
    code.lower(): (calculus, index)
    for calculus in (*BUILT_IN, ANYWHERE)
    if not calculus.prefixed
    for index, code in enumerate(calculus.codes)
}


def find_calculus(name: str) -> Calculus:
    """The calculus that a user means, by its name or its short name."""
    spellings = {s: c for c in CALCULI.values() for s in (c.name, c.short_name)}
    if found := spellings.get(name.strip().lower()):
        return found
    raise BadInput(unknown("calculus", name, spellings))


def find_relation(code: str) -> tuple[Calculus, int]:
    """The calculus that a code belongs to, and the code's index in it. Case is forgiven."""
    wanted = code.strip().lower()
    if wanted in _BARE_CODES:
        return _BARE_CODES[wanted]
    name, _, relation = wanted.partition(":")
    if calculus := CALCULI.get(name):
        for index, known in enumerate(calculus.relations):
            if known.lower() == relation:
                return calculus, index
    raise BadInput(unknown("code", code, (known for c in CALCULI.values() for known in c.codes)))
