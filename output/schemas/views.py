"""The named cameras whose pictures the `scenes` table stores, and their columns."""

from collections.abc import Mapping

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.render.encoding import decode, encode
from roomspace.render.picture import Picture

VIEWS = ("top_down", "north_facing")

_SUFFIXES = {"image": "", "mask": "_mask", "depth": "_depth", "camera": "_camera"}


def encode_views(pictures: Mapping[str, Picture]) -> Row:
    """Every picture column, null where there is no picture."""
    row: Row = {}
    for view in VIEWS:
        cells = encode(pictures[view]) if view in pictures else {}
        row |= {view + suffix: cells.get(part) for part, suffix in _SUFFIXES.items()}
    return row


def decode_views(row: Row, *, colour: bool = True) -> dict[str, Picture]:
    """The pictures that a row holds. Without `colour`, the JPEG is not read and all is black."""
    pictures = {}
    for view in VIEWS:
        cells = {part: row.get(view + suffix) for part, suffix in _SUFFIXES.items()}
        if cells["mask"] is None:
            continue
        try:
            pictures[view] = decode(cells, colour=colour)
        except BadInput as error:
            raise BadInput(f"room {row.get('scene_id')}: {view}: {error}") from error
    return pictures
