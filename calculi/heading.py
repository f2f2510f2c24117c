"""Which way an object faces."""

import numpy as np

from roomspace.calculi.calculus import GridCalculus, RelationTable
from roomspace.calculi.domains import POSE
from roomspace.calculi.geometry import SceneGeometry
from roomspace.calculi.grid import Integers
from roomspace.calculi.poses import scene_headings
from roomspace.core.compass import CARDINALS

_CHOICES = {word[0].upper(): word for word in CARDINALS}


class _Heading(GridCalculus):
    """Its table is `[heading, tile]`."""

    domain = POSE
    to_room = True
    between_objects = False

    def read(self, geometry: SceneGeometry, side: int) -> Integers:
        facts = geometry.no_facts()
        facts[:-1, -1] = geometry.form(scene_headings)
        return facts

    def _tabulate(self, side: int) -> RelationTable:
        return np.arange(len(CARDINALS), dtype=np.uint8)[:, None].repeat(side * side, axis=1)


HEADING = _Heading(
    name="heading",
    relations={code: f"facing {word} in" for code, word in _CHOICES.items()},
    choices=_CHOICES,
    convention='"Facing north" means that the front of the object points due north, and so on.',
)
