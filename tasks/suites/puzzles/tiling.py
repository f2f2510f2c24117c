"""Whether polyshapes and ylops fit a region."""

from functools import lru_cache

from roomspace.core.errors import BadInput
from roomspace.tasks.suites.puzzles.board import Position, Shape

MAX_PLACEMENTS = 100_000

_Pieces = tuple[Shape, ...]


@lru_cache(maxsize=4096)
def fits(
    region: frozenset[Position], polyshapes: _Pieces, ylops: _Pieces, width: int, height: int
) -> bool:
    """`region` holds cells as (column, row). Every piece must lie wholly on the board."""
    area = sum(map(len, polyshapes)) - sum(map(len, ylops))
    if area not in (0, len(region)):
        return False
    # Where the areas cancel, the region itself needs no cover.
    owed = [int(area > 0 and (x, y) in region) for y in range(height) for x in range(width)]
    return _TilingSearch(width, height).settles(tuple(owed), polyshapes, ylops)


class _TilingSearch:
    """`owed` counts the layers that each cell still needs: a ylop adds one, a polyshape pays one.

    Only a ylop can mend a cell below zero and only a polyshape one above, so each step need try
    no more than the pieces that cover a single cell.
    """

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = width, height
        self._failed: set[tuple[tuple[int, ...], _Pieces, _Pieces]] = set()
        self._placements = 0

    def settles(self, owed: tuple[int, ...], polyshapes: _Pieces, ylops: _Pieces) -> bool:
        overpaid = [cell for cell, layers in enumerate(owed) if layers < 0]
        if not polyshapes and not ylops:
            return not any(owed)
        if len(overpaid) > sum(map(len, ylops)) or (owed, polyshapes, ylops) in self._failed:
            return False
        cell = overpaid[0] if overpaid else next((c for c, n in enumerate(owed) if n), None)
        pieces, change = (ylops, 1) if overpaid else (polyshapes, -1)
        for shape in dict.fromkeys(pieces if cell is not None else pieces[:1]):
            index = pieces.index(shape)
            rest = pieces[:index] + pieces[index + 1 :]
            left = (polyshapes, rest) if overpaid else (rest, ylops)
            for covered in _placements(shape, self._width, self._height):
                if (cell is None or cell in covered) and self.settles(
                    self._placed(owed, covered, change), *left
                ):
                    return True
        self._failed.add((owed, polyshapes, ylops))
        return False

    def _placed(
        self, owed: tuple[int, ...], covered: frozenset[int], change: int
    ) -> tuple[int, ...]:
        self._placements += 1
        if self._placements > MAX_PLACEMENTS:
            raise BadInput(
                f"a region's shapes need more than the limit of {MAX_PLACEMENTS:,} tries"
            )
        layers = list(owed)
        for cell in covered:
            layers[cell] += change
        return tuple(layers)


@lru_cache(maxsize=4096)
def _placements(shape: Shape, width: int, height: int) -> list[frozenset[int]]:
    right, bottom = max(x for x, _ in shape), max(y for _, y in shape)
    return [
        frozenset((top + y) * width + left + x for x, y in shape)
        for top in range(height - bottom)
        for left in range(width - right)
    ]
