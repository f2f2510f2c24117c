"""Check stored rows from the stored frames alone, so that it holds whatever walk was planned."""

from collections.abc import Iterator, Sequence

from roomspace.core.records import Row
from roomspace.scenes.walking.floor import FreeFloor
from roomspace.tasks.pictures.checking import question_faults, twin_faults
from roomspace.tasks.pictures.tour.asking import tour_question
from roomspace.tasks.pictures.tour.kinds import KINDS
from roomspace.tasks.pictures.tour.kinds.kind import Subject
from roomspace.tasks.pictures.tour.kinds.layout import NEIGHBOURS
from roomspace.tasks.pictures.tour.options import TourOptions
from roomspace.tasks.pictures.tour.record import Sighting, Tour, sighting_of
from roomspace.tasks.pictures.tour.walk.planning import walk_faults
from roomspace.tasks.room_task import Faults
from roomspace.tasks.sample import Sample


def tour_faults(rows: Sequence[Row], sample: Sample, options: TourOptions, version: int) -> Faults:
    floor, sightings = FreeFloor(sample.scene), dict[str, Sighting]()
    level, tours = options.level_of(sample.seed.index), dict[tuple[str, ...], Tour]()
    for row in rows:
        ids = tuple(row["frame_ids"])
        if len(ids) < 2 or not set(ids) <= sample.frames.keys():
            yield row["id"], "it has no walk"
            continue
        if ids not in tours:
            sightings |= {i: sighting_of(sample.frames[i]) for i in ids if i not in sightings}
            tours[ids] = Tour(floor, [sightings[name] for name in ids])
            yield from ((row["id"], cause) for cause in _walk_faults(tours[ids]))
        yield from ((row["id"], cause) for cause in _row_faults(row, tours[ids], level, sample))
    yield from twin_faults(row for row in rows if row["kind"] != NEIGHBOURS.name)
    yield from twin_faults((row for row in rows if row["kind"] == NEIGHBOURS.name), "frame_ids")


def _walk_faults(tour: Tour) -> Iterator[str]:
    if len({(f.edit, f.camera.eye[1], f.camera.pitch, f.camera.spread) for f in tour.frames}) > 1:
        yield "its frames differ in their objects, or in the camera's height, tilt or lens"
    yield from walk_faults(FreeFloor(tour.scene), tour.poses)


def _row_faults(row: Row, tour: Tour, level: int, sample: Sample) -> Iterator[str]:
    kind, things = KINDS.get(row["kind"]), {thing.name: thing for thing in tour.scene.objects}
    if not kind or not set(row["objects"]) <= things.keys():
        yield "its kind or its objects are unknown"
        return
    subject = Subject(tour, [things[name] for name in row["objects"]], row["choices"])
    if question := tour_question(kind, subject, level):
        yield from question_faults(row, question, sample)
    else:
        yield "its frames do not settle it"
