"""The kinds of question about a tour, in the order in which they are asked."""

from roomspace.tasks.pictures.tour.kinds.layout import NEIGHBOURS, ROUTE
from roomspace.tasks.pictures.tour.kinds.measures import AREA, DISTANCE, HOMING, LOCATE
from roomspace.tasks.pictures.tour.kinds.memory import COUNT, ORDER, ROOM_OF, ROOMS

KINDS = {
    kind.name: kind
    for kind in (HOMING, LOCATE, ORDER, COUNT, ROOMS, ROOM_OF, NEIGHBOURS, ROUTE, AREA, DISTANCE)
}
