import pytest

from roomspace.core.ranges import parse_count, parse_numbers


def test_counts():
    assert [parse_count(text) for text in ("100", "10K", "1.5k", "1m")] == [100, 10**4, 1500, 10**6]


def test_lists_and_ranges():
    assert parse_numbers("7, 3-5,4") == [3, 4, 5, 7]


@pytest.mark.parametrize("text", ["", "7-3", "a", "1-999999", "-1"])
def test_bad_lists(text):
    with pytest.raises(ValueError):
        parse_numbers(text)
