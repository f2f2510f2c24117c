"""The task `tour`: a walk through a house, and questions about it."""

from roomspace.core.seeding import generator
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.pictures.blind import blind_baselines
from roomspace.tasks.pictures.tour.asking import ask_tour
from roomspace.tasks.pictures.tour.checking import tour_faults
from roomspace.tasks.pictures.tour.options import TOUR_LEVELS, TourOptions
from roomspace.tasks.pictures.tour.walk.planning import plan_walk
from roomspace.tasks.room_task import RoomTask

_CARD = """Each row of `tour` shows a walk through a house, as `images` in order. Some things were \
left lying about for it, and others taken out: see `changes` and `hidden` in `frames`. The \
baselines of its lengths, areas and positions are mean credit, not accuracy."""


def _warm_up(options: TourOptions) -> None:
    plan_walk(FreeFloor(sample_room(0, generator())), generator(), 8)


TOUR = RoomTask(
    name="tour",
    summary="Questions about a walk through a house, shown as frames in order.",
    options=TourOptions,
    ask=ask_tour,
    check=tour_faults,
    baselines=blind_baselines,
    card=lambda config: _CARD,
    warm_ups=(_warm_up,),
    needs_pictures=True,
    takes_houses=True,
    house_sizes=lambda options: tuple(TOUR_LEVELS[level].rooms for level in options.level),
    frames_per_room=lambda options: options.in_default_frames(options.most_frames),
)
