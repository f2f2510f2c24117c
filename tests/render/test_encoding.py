import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from roomspace.core.errors import BadInput
from roomspace.render.encoding import contiguous, decode, encode, image_of, jpeg_cell


def test_only_colour_loses_anything(drawn_rooms):
    for picture in drawn_rooms[0][1].values():
        found = decode(encode(picture))
        for part in ("mask", "depth", "camera"):
            assert np.array_equal(getattr(found, part), getattr(picture, part))
        assert np.abs(found.colour.astype(int) - picture.colour).mean() < 3


def test_a_mask_that_another_program_wrote_reads_the_same(drawn_rooms):
    picture = drawn_rooms[0][1]["top_down"]
    Image.fromarray(picture.mask).save(file := io.BytesIO(), "PNG")
    cells = encode(picture) | {"mask": {"bytes": file.getvalue(), "path": None}}
    assert np.array_equal(decode(cells, colour=False).mask, picture.mask)


def test_spare_bytes_after_pixels_change_nothing(drawn_rooms):
    colour = drawn_rooms[0][1]["north_facing"].colour
    for part in colour, colour[5:], colour[:-5], colour[:, 5:], colour[::-1], colour[..., ::-1]:
        assert jpeg_cell(part) == jpeg_cell(part.copy())
        assert np.array_equal(image_of(part), part) and np.array_equal(contiguous(part), part)


def test_a_wide_mask_survives(drawn_rooms):
    picture = drawn_rooms[0][1]["top_down"]
    wide = replace(picture, mask=picture.mask.astype(np.uint16) + 300, depth=None)
    found = decode(encode(wide))
    assert np.array_equal(found.mask, wide.mask)
    assert found.depth is None


def test_colour_can_be_left_unread(drawn_rooms):
    cells = encode(drawn_rooms[0][1]["top_down"])
    del cells["image"]
    assert decode(cells, colour=False).mask.any()


@pytest.mark.parametrize("part", ["image", "mask", "depth"])
def test_a_cut_picture_is_named(drawn_rooms, part):
    cells = encode(drawn_rooms[0][1]["top_down"])
    whole = cells[part]["bytes"]
    for length in np.random.default_rng(0).integers(len(whole) * 0.9, size=15):
        with pytest.raises(BadInput, match=f"the {part} is not a whole picture"):
            decode(cells | {part: {"bytes": whole[:length]}})
