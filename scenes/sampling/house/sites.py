"""Each room of a floor plan, as the furnisher needs to know it."""

from roomspace.scenes.catalogue import Asset
from roomspace.scenes.footprints import Wall, walls_of
from roomspace.scenes.layout import before, interior, openings_of
from roomspace.scenes.sampling.pieces import Piece, Rect
from roomspace.scenes.sampling.site import AISLE, Side, Site
from roomspace.scenes.scene import Opening, Scene

_DOOR_CLEARANCE = 0.9
_PASSAGE_CLEARANCE = 0.3
_BESIDE_A_DOOR = 0.08


def site_of(house: Scene, number: int, outer_walls: list[Wall]) -> tuple[Site, list[Piece]]:
    """The site, and the holes that its walls already have."""
    room = house.rooms[number]
    corners, inset = interior(room), room.wall_inset
    openings = [opening for opening, _ in openings_of(house, number)]
    faces = (Wall(w.point(inset, inset), w.point(w.length - inset, inset)) for w in outer_walls)
    site = Site(
        corners,
        sides={Side.of(wall): wall.length for wall in walls_of(corners)},
        outer_sides={Side.of(face): face.length for face in faces if face.length > 1.0},
        keep_clear=tuple((0.0, rect) for opening in openings for rect in _before(opening)),
        doorsteps=tuple(before(opening, AISLE / 2 + 0.01) for opening in openings),
    )
    holes = [
        Piece(Asset("", "Doorway", hole.size_x, hole.size_y, 0.0), hole.x, hole.z, hole.yaw)
        for hole in openings
    ]
    return site, holes


def _before(opening: Opening) -> list[Rect]:
    """The floor to keep clear. Furniture may come nearer to a passage, except at its middle."""
    half = opening.size_x / 2 + _BESIDE_A_DOOR
    rects = [Rect(-half, half, 0.0, _DOOR_CLEARANCE)]
    if opening.type == "passage":
        rects = [Rect(-half, half, 0.0, _PASSAGE_CLEARANCE), Rect(-0.5, 0.5, 0.0, _DOOR_CLEARANCE)]
    return [rect.moved(opening.x, opening.z, opening.yaw) for rect in rects]
