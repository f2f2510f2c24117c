from itertools import islice

import pytest

from roomspace.core.seeding import Seed
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.task import Suite


@pytest.fixture(scope="session")
def rows_of():
    """A suite's first rows, under options as they are typed."""

    def make(name, size, **options):
        suite = tasks_of(Suite)[name]
        return list(islice(suite.generate(suite.options.model_validate(options), Seed()), size))

    return make


@pytest.fixture
def saved(tmp_path):
    def save(content, name="file.txt"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save
