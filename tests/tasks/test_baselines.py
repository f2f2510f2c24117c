import random

import pyarrow as pa
import pytest

from roomspace.tasks.baselines import baselines_in
from roomspace.tasks.stories.shortcuts import GUESSERS


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        (lambda asked, fact, luck: luck < 0.8, (0.8, 0.8, 0.8)),
        (lambda asked, fact, luck: asked == "N", (0.5, 1, 1)),
        (lambda asked, fact, luck: asked == fact, (0.5, 0.5, 1)),
        (lambda asked, fact, luck: luck < 0.5, (0.5, 0.5, 0.5)),
    ],
    ids=["skewed", "question", "fact", "fair"],
)
def test_each_baseline_finds_its_own_leak(rule, expected):
    rng, rows = random.Random(0), []
    for room in range(2000):
        asked, fact = rng.choice("NS"), rng.choice("NS")
        rows.append({
            "kind": "o2", "question_type": "yn", "scene_id": room, "question": "?", "asked": asked,
            "choices": ["True", "False"], "subject": "a", "object": "b",
            "answer": [str(rule(asked, fact, rng.random()))],
            "facts": [{"subject": "a", "relation": fact, "object": "c"}],
        })  # fmt: skip
    (found,) = baselines_in(pa.Table.from_pylist(rows), "text", GUESSERS)
    assert (found.majority, found.question_only, found.one_fact) == pytest.approx(
        expected, abs=0.05
    )
