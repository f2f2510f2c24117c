import pytest

from roomspace.tasks.answers.quantities import read_length


@pytest.mark.parametrize("reply", ["24.7 m²", "24.7 square metres", "Answer: 265.87 sq ft"])
def test_an_area_is_read_with_or_without_a_label(reply):
    assert read_length(reply) == pytest.approx(24.7, abs=0.01)
