"""What puzzles, and walks through a dataset's rooms, add to evaluation."""

from roomspace.evaluation.extensions.episodes.methods import PUZZLE_PLAYS, WALK
from roomspace.evaluation.extensions.episodes.section import puzzles_section, walks_section
from roomspace.evaluation.extensions.extension import Extension

PUZZLES = Extension(tables=PUZZLE_PLAYS[0].tables, plays=PUZZLE_PLAYS, section=puzzles_section)
WALKS = Extension(tables=WALK.tables, plays=(WALK,), section=walks_section)
