from typing import NamedTuple

import pytest

from roomspace.pipeline.config import BuildConfig
from roomspace.pipeline.rooms import room_rows
from roomspace.tasks.pictures.multiview.kinds import KINDS
from roomspace.tasks.sample import Sample


class Asked(NamedTuple):
    row: dict
    sample: Sample

    @property
    def frames(self):
        return [self.sample.frames[name] for name in self.row["frame_ids"]]

    def thing(self, name, picture=0):
        return next(thing for thing in self.frames[picture].scene.objects if thing.name == name)

    @property
    def things(self):
        return [self.thing(name) for name in self.row["objects"]]


def ask_rooms(indices, **options):
    config = BuildConfig.of({"tasks": "multiview", **options})
    for index in indices:
        tables, sample = room_rows(config, index, questions_only=True)
        yield [Asked(row, sample) for row in tables["multiview"]]


@pytest.fixture(scope="session")
def ask():
    return lambda rooms, **options: [
        one for room in ask_rooms(range(rooms), **options) for one in room
    ]


@pytest.fixture(scope="session")
def rows():
    """Of 15 rooms, or as many more as it takes to have every kind and a "cannot tell"."""
    found = []
    for index, room in enumerate(ask_rooms(range(80)), 1):
        found += room
        kinds = {one.row["kind"] for one in found}
        if index >= 15 and kinds == KINDS.keys() and any(one.row["witness"] for one in found):
            return found
    pytest.fail(f"no row of {KINDS.keys() - kinds or 'cannot tell'}")
