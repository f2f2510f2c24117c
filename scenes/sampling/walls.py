"""Cut the windows, and hang things on what is left of the walls."""

from random import Random

from roomspace.scenes.catalogue import Asset, holes
from roomspace.scenes.footprints import turned
from roomspace.scenes.sampling.pieces import Piece
from roomspace.scenes.sampling.site import Site
from roomspace.scenes.sampling.stock import pick
from roomspace.scenes.scene import Opening, RoomType

_TRIES = 12
_SPACING = 0.25
HANGING_GAP = 0.005
_WINDOW_COUNTS = (0.125, 0.375, 0.5)  # The chance of none, of one, and so on.
_PAINTING_COUNTS = (0.1, 0.35, 0.4, 0.15)
_TELEVISION_CHANCE = {"living_room": 0.8, "bedroom": 0.3, "kitchen": 0.15, "bathroom": 0.0}


def draw_hangings(rng: Random, room_type: RoomType) -> list[Asset]:
    """What is to go on the walls, televisions aside."""
    paintings = rng.choices(range(len(_PAINTING_COUNTS)), _PAINTING_COUNTS)[0]
    towels = rng.choice((1, 1, 2)) if room_type == "bathroom" else 0
    return [pick(rng, name) for name in ["Towel"] * towels + ["Painting"] * (paintings - towels)]


class Walls:
    """The walls of a furnished room. Nothing on them is hidden by furniture."""

    def __init__(self, rng: Random, site: Site, furniture: list[Piece], doors: list[Piece]) -> None:
        self._rng, self._site, self._furniture, self._doors = rng, site, furniture, doors
        self.windows: list[Piece] = []
        self.hung: list[Piece] = []

    @property
    def taken(self) -> list[Piece]:
        return self._doors + self.windows + self.hung

    def fill(self, room_type: RoomType, hangings: list[Asset], more_windows: int = 0) -> None:
        rng = self._rng
        if room_type != "bathroom" and self._site.outer_sides:
            # Deeper windows are bays, which would stand out of the wall.
            window = cut_for(pick(rng, "Window", height=(0.8, 1.6), depth=(0.0, 0.3)))
            count = rng.choices(range(len(_WINDOW_COUNTS)), _WINDOW_COUNTS)[0]
            for _ in range(count + more_windows):
                self.windows += self._place(window, 2.15 - window.size_y / 2, 0.0)
        carried = {thing.asset.category for piece in self._furniture for thing in piece.carried}
        if "Television" not in carried and rng.random() < _TELEVISION_CHANCE[room_type]:
            hangings = [pick(rng, "Television", depth=(0.0, 0.15)), *hangings]
        for asset in hangings:
            middle = rng.uniform(1.45, 1.75) - 0.35 * (asset.category == "Towel")
            self.hung += self._place(asset, middle, asset.size_z / 2 + HANGING_GAP)

    def _place(self, asset: Asset, middle: float, inset: float) -> list[Piece]:
        """The asset on a free stretch of wall, or nothing."""
        margin, base = asset.size_x / 2 + _SPACING, middle - asset.size_y / 2
        in_the_way = [piece.bounds for piece in self._furniture if piece.top > base - 0.02]
        in_the_way += [piece.bounds for piece in self.taken]
        for _ in range(_TRIES):
            side = self._site.draw_side(self._rng, outer=asset.category == "Window")
            offset = self._rng.uniform(margin, side.length - margin)
            piece = Piece(asset, *side.point(offset, inset), float(side.yaw), base)
            bounds, fits = piece.bounds, side.length >= 2 * margin
            if fits and not any(bounds.meets(other, _SPACING) for other in in_the_way):
                return [piece]
        return []


def opening_for(hole: Piece, inset: float = 0.0) -> Opening:
    """`inset` is how far the wall's face, which the piece is on, stands inside the floor."""
    asset, (east, north) = hole.asset, turned(0.0, inset, hole.yaw)
    return Opening(
        "door" if asset.category == "Doorway" else "window",
        *(hole.x - east, hole.base + asset.size_y / 2, hole.z - north),
        *(asset.size_x, asset.size_y, hole.yaw),
        asset_id=asset.asset_id,
    ).rounded()


def cut_for(asset: Asset) -> Asset:
    """The hole that a door or a window needs, as a flat asset."""
    hole = holes()[asset.asset_id]
    return Asset(asset.asset_id, asset.category, hole.width, hole.height, 0.0)
