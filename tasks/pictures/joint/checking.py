"""Prove a room's stored rows again, from their English and the pixels of their pictures."""

from collections.abc import Iterator, Sequence

from roomspace.calculi.grid import SIDES, tile_of
from roomspace.core.records import Row
from roomspace.render.encoding import decode
from roomspace.tasks.answers.writing import ask_for_one
from roomspace.tasks.frames import Edit, Frame
from roomspace.tasks.pictures.checking import column_faults, twin_faults
from roomspace.tasks.pictures.joint.asking import solved_columns
from roomspace.tasks.pictures.joint.options import JOINT_LEVELS, JointOptions, point_calculus
from roomspace.tasks.pictures.joint.plan import PlanGrid, grid_camera
from roomspace.tasks.pictures.joint.solving import Tiles
from roomspace.tasks.pictures.joint.wording import JointWording, read_prompt
from roomspace.tasks.room_task import Faults
from roomspace.tasks.sample import Sample


def joint_faults(
    rows: Sequence[Row], sample: Sample, options: JointOptions, version: int
) -> Faults:
    for row in rows:
        yield from ((row["id"], cause) for cause in _row_faults(row, sample, options))
        if row["group"] == row["id"]:
            yield row["id"], "it has no twin"
    yield from twin_faults(rows)


def _row_faults(row: Row, sample: Sample, options: JointOptions) -> Iterator[str]:
    frames = [sample.frames.get(name) for name in row["frame_ids"]]
    if len(frames) != 1 or len(row["images"]) != 1 or (frame := frames[0]) is None:
        yield "it does not show one frame"
        return
    room = Edit(frame.edit.changes).applied_to(sample.scene)  # With what the picture leaves out.
    things = {thing.name: thing for thing in room.objects}
    wording = read_prompt(row["prompt"], point_calculus(row["calculus"]), things)
    if wording is None or wording.problem.side not in SIDES or not _says_just(row, wording, sample):
        yield "its prompt cannot be read"
        return
    problem = wording.problem
    tiles = {name: tile_of(room, things[name], problem.side) for name in things}
    marked = {name: tiles[name] for name in wording.letters}
    yield from _picture_faults(row, frame, wording, marked)
    if any((things[n].id in frame.edit.hidden) == (n in marked) for n in (*problem.names, *marked)):
        yield "its picture does not leave out the objects that its story says"
    if not (truth := problem.gold(tiles)):
        yield "its story is false of its frame's room"
        return

    due: Row = solved_columns(wording, marked) | {
        "kind": problem.calculus.short_name,
        "question_type": "choice",
        "question": wording.question,
        "choices": [*wording.choices.values()],
        "answer": [wording.choices[truth[0]]],
        "truth": truth[0],
        "objects": problem.names,
        "evidence": [0],
        "level": (level := options.level_of(sample.seed.index)),
    }
    yield from column_faults(row, due)
    if len(due["gold"]) > 1:
        yield "its story and picture together leave the answer open"
    if len(due["story_gold"]) == 1:
        yield "its story alone settles the answer"
    if problem.subject in marked or problem.object in marked:
        yield "its picture shows an object that it asks about"
    if not JOINT_LEVELS[level].is_met(problem, marked):
        yield "its chain is not that of its level"


def _says_just(row: Row, wording: JointWording, sample: Sample) -> bool:
    if not wording.letters:
        return False
    ending = ask_for_one(wording.choices.values())
    return bool(
        row["prompt"] == f"{wording.context(sample.scene)}\n\n{wording.question}\n\n{ending}"
    )


def _picture_faults(row: Row, frame: Frame, wording: JointWording, marked: Tiles) -> Iterator[str]:
    side, camera = wording.problem.side, frame.camera
    pixels = decode(frame.cells | {"image": row["images"][0]}).colour
    if camera != grid_camera(frame.scene, side, camera.rows) or pixels.shape != frame.colour.shape:
        yield "its picture is not a plan of the grid"
        return
    grid = PlanGrid(frame.scene, side, camera)
    if not grid.has_lines(pixels):
        yield "its picture does not show the grid"
    if sorted(grid.read(pixels)) != sorted((wording.letters[n], marked[n]) for n in marked):
        yield "its picture's discs are not on their objects' tiles"
