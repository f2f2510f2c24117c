from dataclasses import replace

import numpy as np
import pytest

from roomspace.core.errors import BadInput
from roomspace.render.encoding import decode, encode


def test_only_colour_loses_anything(drawn_rooms):
    _, pictures = drawn_rooms[0]
    found = decode(encode(pictures))
    for view, picture in pictures.items():
        for part in ("mask", "depth", "camera"):
            assert np.array_equal(getattr(found[view], part), getattr(picture, part))
        assert np.abs(found[view].colour.astype(int) - picture.colour).mean() < 3


def test_a_wide_mask_survives(drawn_rooms):
    picture = drawn_rooms[0][1]["top_down"]
    wide = replace(picture, mask=picture.mask.astype(np.uint16) + 300)
    assert np.array_equal(decode(encode({"top_down": wide}))["top_down"].mask, wide.mask)


def test_no_pictures_are_null_columns():
    row = encode({})
    assert (len(row), set(row.values()), decode(row)) == (8, {None}, {})


def test_colour_can_be_left_unread(drawn_rooms):
    row = encode(drawn_rooms[0][1])
    del row["top_down"], row["north_facing"]
    assert decode(row, colour=False)["top_down"].mask.any()


@pytest.mark.parametrize("column", ["top_down", "top_down_mask", "top_down_depth"])
def test_a_cut_picture_is_named(drawn_rooms, column):
    row = encode(drawn_rooms[0][1]) | {"scene_id": 7}
    whole = row[column]["bytes"]
    for length in np.random.default_rng(0).integers(len(whole) * 0.9, size=15):
        with pytest.raises(BadInput, match=f"room 7: {column} is not a whole picture"):
            decode(row | {column: {"bytes": whole[:length]}})
