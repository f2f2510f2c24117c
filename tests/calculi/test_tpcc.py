"""Both ternary calculi."""

import json
import re

import numpy as np
import pytest

from roomspace.calculi import one_cross, tpcc


def named(module, calculus, *points):
    return list(calculus.relations)[module.relate_points(*map(np.array, points))]


def test_they_agree_with_sparq(shared_data):
    lines = (shared_data / "calculi" / "ternary_labelled_points.jsonl").read_text().splitlines()
    rows = [row for row in map(json.loads, lines) if row["origin"] != row["relatum"]]
    sparq = dict(zip("01234567b", one_cross.ONE_CROSS.relations, strict=True))
    assert len(rows) > 1900
    for row in rows:
        points = row["origin"], row["relatum"], row["referent"]
        assert named(one_cross, one_cross.ONE_CROSS, *points) == sparq[row["single_cross"]]
        assert named(tpcc, tpcc.TPCC, *points) in row["tpcc"]


@pytest.mark.parametrize(
    ("referent", "relation"),
    [((-1, 1), "clb"), ((-1, -1), "clf"), ((1, -1), "crf"), ((1, 1), "crb"), ((4, 3), "dbr")],
)
def test_a_diagonal_goes_with_the_line_of_sight_and_the_circle_with_distant(referent, relation):
    assert named(tpcc, tpcc.TPCC, (0, -5), (0, 0), referent) == relation


@pytest.mark.parametrize(("module", "calculus"), [(one_cross, "ONE_CROSS"), (tpcc, "TPCC")])
def test_the_words_describe_the_place(module, calculus):
    calculus = getattr(module, calculus)
    for x, z in np.ndindex(13, 13):
        x, z = x - 6, z - 6
        parts = [
            (abs(z), 1, "behind" if z > 0 else "front"),
            (abs(x), 0, "right" if x > 0 else "left"),
        ]
        if module is tpcc:
            parts.sort(reverse=True)
        wanted = [word for size, _, word in parts if size]
        if module is tpcc and wanted:
            wanted.insert(0, "close" if x * x + z * z < 16 else "distant")
        for text in calculus.words(named(module, calculus, (0, -4), (0, 0), (x, z))):
            text = text.replace("a short way", "close").replace("a long way", "distant")
            assert re.findall("close|distant|behind|front|left|right", text) == wanted
