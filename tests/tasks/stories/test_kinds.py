import pytest

from roomspace.core.errors import BadInput
from roomspace.tasks.stories.kinds import VIEWS, find_kind


@pytest.mark.parametrize(
    ("spelling", "name", "asked", "views"),
    [
        (" Zone + Cardinal + distance2", "o2+d2+layout", "cardinal", VIEWS),
        ("layout_o2_d3", "o2+d3+layout", "cardinal", VIEWS),
        ("layout_tpp", "tpp", "cardinal", VIEWS),
        ("wall", "tpp", "cardinal", VIEWS),
        ("o2+o2+distance5", "o2+d5", "cardinal", VIEWS),
        ("d5+o2", "d5+o2", "distance5", VIEWS),
        ("d5", "d5", "distance5", ("top_down",)),
        ("o2+d2+cone", "o2+cone+d2", "cardinal", ("top_down",)),
        ("layout+one-cross", "one_cross+layout", "one_cross", ("north_facing",)),
    ],
)
def test_any_spelling_finds_the_kind(spelling, name, asked, views):
    kind = find_kind(spelling)
    assert (kind.name, kind.asked.name, kind.views) == (name, asked, views)
    assert find_kind(kind.name) == kind


@pytest.mark.parametrize(
    ("spelling", "cause"),
    [("rcc8+layout", "regions"), ("d2+d3", "same words"), ("tpc", "did you mean"), ("o2+", "''")],
)
def test_impossible_kinds_are_refused(spelling, cause):
    with pytest.raises(BadInput, match=cause):
        find_kind(spelling)
