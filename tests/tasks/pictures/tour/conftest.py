import pytest

from roomspace.api import build, load


@pytest.fixture(scope="session")
def tours(tmp_path_factory):
    """One house of each of the levels 1, 2 and 4, with depth maps."""
    out = tmp_path_factory.mktemp("tours") / "data"
    build(out, size=3, seed=SEED, tasks="tour", level="1,2,4", depth=True, image_size=64, workers=1)
    return out


@pytest.fixture(scope="session")
def tables(tours):
    dataset = load(tours)
    return {name: list(dataset.rows(name)) for name in ("scenes", "frames", "tour")}


SEED = 0
