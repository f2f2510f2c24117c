"""Every extension."""

from roomspace.core.records import Row
from roomspace.evaluation.extensions.episodes.extension import PUZZLES, WALKS
from roomspace.evaluation.extensions.extension import Extension
from roomspace.evaluation.extensions.own_questions import OWN_QUESTIONS
from roomspace.evaluation.extensions.rcc8 import RCC8
from roomspace.evaluation.extensions.stepgame.extension import STEPGAME
from roomspace.evaluation.extensions.stories.extension import OTHER_STORIES, TEXT

_GRIDS = Extension(tables=("routes", "plotting"), has_partial_credit=True)

EXTENSIONS = (TEXT, OTHER_STORIES, STEPGAME, RCC8, _GRIDS, PUZZLES, WALKS, OWN_QUESTIONS)

_BY_TABLE = {table: extension for extension in EXTENSIONS for table in extension.tables}
_USUAL = Extension()


def extension_of(table: str) -> Extension:
    return _BY_TABLE.get(table, _USUAL)


def as_asked(table: str, row: Row, settings: Row) -> Row:
    """A stored row, as a reply with these recorded settings was asked it."""
    modalities = extension_of(table).modalities
    return modalities.as_asked(row, settings) if modalities else row
