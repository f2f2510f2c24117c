"""A room's rows, from the options and its index. Files, leases and Dask are elsewhere."""

from collections.abc import Container, Iterator
from contextlib import contextmanager

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.output.dataset import SCENES_TABLE
from roomspace.output.schemas.frames import FRAMES_TABLE
from roomspace.pipeline.config import BuildConfig
from roomspace.scenes.sampling.sampler import sample_house
from roomspace.scenes.scene import Scene
from roomspace.tasks.sample import Sample

Source = Scene | Row | None
"""A scene that was read from a house file, a stored row of `scenes`, or None to sample one."""


def room_rows(
    config: BuildConfig,
    index: int,
    source: Source = None,
    *,
    tasks: Container[str] | None = None,
    questions_only: bool = False,
) -> tuple[dict[str, list[Row]], Sample]:
    """The rows by table, of all tasks or some, and the sample, which has counted the skips."""
    seed = Seed(config.seed, config.split, index)
    with _naming_the_room(seed):
        sample = sample_of(config, seed, source)
        tables = {
            task.name: task.rows(sample, options)
            for task, options in config.part_of(index).chosen
            if tasks is None or task.name in tasks
        }
        if not questions_only:
            questions = (row for rows in tables.values() for row in rows)
            shown = dict.fromkeys(name for row in questions for name in row.get("frame_ids", ()))
            tables[FRAMES_TABLE] = [sample.frames[name].to_row() for name in shown]
            tables[SCENES_TABLE] = [sample.to_row()]
    return tables, sample


def sample_of(config: BuildConfig, seed: Seed, source: Source = None) -> Sample:
    if isinstance(source, dict):
        return Sample(Scene.from_row(source), seed, config, source)
    part = config.part_of(seed.index)
    rooms = part.rooms[seed.index % len(part.rooms)]
    scene = source or sample_house(seed.index, seed.generator("sample"), rooms, part.arrangement)
    return Sample(scene, seed, config)


@contextmanager
def _naming_the_room(seed: Seed) -> Iterator[None]:
    """Any error but `BadInput` is our own, and keeps its traceback."""
    room = f"room {seed.index} (seed {seed.seed}, split {seed.split})"
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{room} failed: {error}") from error
    except Exception as error:
        error.add_note(f"This is a fault in roomspace, met in {room}.")
        raise
