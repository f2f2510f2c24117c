import pytest

from roomspace.api import build, load


@pytest.fixture(scope="session")
def tours(tmp_path_factory):
    """One house of each of the levels 1, 3 and 5, with depth maps."""
    out = tmp_path_factory.mktemp("tours") / "data"
    build(out, size=3, tasks="tour", level="1,3,5", depth=True, image_size=64, workers=1)
    return out


@pytest.fixture(scope="session")
def tables(tours):
    dataset = load(tours)
    return {name: list(dataset.rows(name)) for name in ("scenes", "frames", "tour")}
