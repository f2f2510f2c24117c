"""The sections that only some tables have."""

from collections.abc import Callable, Sequence

from roomspace.evaluation.episodes.section import puzzles_section, walks_section
from roomspace.evaluation.report.section import Section
from roomspace.evaluation.scoring.marked import Marked
from roomspace.output.dataset import Dataset

SectionMaker = Callable[[Dataset, Sequence[Marked]], Section | None]
"""Is given every marked reply, and returns None where none is its concern."""

EXTRA_SECTIONS: tuple[SectionMaker, ...] = (puzzles_section, walks_section)
