"""Every kind of question. Each has a judge, and proposers that look for fair queries."""

from roomspace.tasks.pictures.multiview.kinds import (
    comparisons,
    lengths,
    look_alikes,
    moves,
    perspective,
    pointing,
    positions,
    two_cameras,
)

_FILES = comparisons, lengths, look_alikes, moves, perspective, pointing, positions, two_cameras

KINDS = {kind.name: kind for file in _FILES for kind in file.KINDS}
