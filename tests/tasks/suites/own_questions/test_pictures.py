import base64
import io
import json

import pandas as pd
import pytest
from PIL import ExifTags, Image

from roomspace.core.errors import BadInput
from roomspace.tasks.suites.own_questions import pictures
from roomspace.tasks.suites.own_questions.published import PUBLISHED

QUESTION = {"question": "Which is red?", "choices": ["first", "second"], "answer": "first"}


def picture(colour, form="PNG", **options):
    Image.new("RGB", (6, 4), colour).save(saved := io.BytesIO(), form, **options)
    return saved.getvalue()


RED, BLUE = picture("red"), picture("blue", "JPEG")


@pytest.fixture
def read(tmp_path):
    (tmp_path / "quiz/pics").mkdir(parents=True)
    for name, data in {"quiz/pics/r.png": RED, "quiz/pics/b.jpg": BLUE, "far.png": RED}.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "quiz/link.png").symlink_to(tmp_path / "far.png")

    def read(cells, form="to_parquet"):
        getattr(pd.DataFrame([QUESTION | cells]), form)(tmp_path / "quiz/file")
        (row,) = PUBLISHED.generate(tmp_path / "quiz/file")
        return [image["bytes"] for image in row["images"]]

    return read


@pytest.mark.parametrize("form", ["to_parquet", "to_csv", "to_json"])
@pytest.mark.parametrize(
    "cells",
    [
        {"image_path": ["pics/r.png", "pics/b.jpg"]},
        {"Pictures": "pics\\r.png; ./pics/b.jpg"},
        {"image_10": "pics/b.jpg", "image_2": "pics/r.png", "image_3": None},
        {"image": "pics/r.png", "image_link": "https://example.org/r.png", "photo": "pics/b.jpg"},
        {"left_view": "pics/r.png", "right": "pics/b.jpg", "solution": "pics/r.png"},
        {"image1": base64.b64encode(RED).decode(), "image2": "pics/b.jpg"},
    ],
)
def test_pictures_are_read_in_order(read, cells, form):
    assert read(cells, form) == [RED, BLUE]


def test_the_hubs_image_cells_are_read(read):
    cells = [{"bytes": RED, "path": "gone.png"}, {"bytes": None, "path": "pics/b.jpg"}]
    assert read({"frames": cells}) == [RED, BLUE]
    assert read({"image": "gone.png", "decoded_image": cells[0]}) == [RED]


def test_links_in_the_hubs_cache_are_followed(tmp_path):
    blobs, snapshot = tmp_path / "blobs", tmp_path / "snapshot"
    for folder in blobs, snapshot:
        folder.mkdir()
    questions = json.dumps(QUESTION | {"file_name": "r.png"}).encode()
    for number, (name, data) in enumerate({"r.png": RED, "metadata.jsonl": questions}.items()):
        (blobs / str(number)).write_bytes(data)
        (snapshot / name).symlink_to(blobs / str(number))
    (row,) = PUBLISHED.generate(snapshot / "metadata.jsonl")
    assert row["images"][0]["bytes"] == RED


def test_other_formats_become_png_and_photographs_are_turned_upright(read):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    stored = read({"images": [picture("red", "BMP"), picture("red", "JPEG", exif=exif)]})
    opened = [Image.open(io.BytesIO(data)) for data in stored]
    assert [(image.format, image.size) for image in opened] == [("PNG", (6, 4)), ("JPEG", (4, 6))]


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (["pics/r.png", "pics/porch.jpg"], "the picture 'pics/porch.jpg' is missing"),
        ("../far.png", "outside the folder"),
        ("link.png", "outside the folder"),
        ("https://example.org/r.png", "is not fetched"),
        ("file", "is damaged, or is none of PNG"),
        ([RED, RED[:-30]], "picture 2 is damaged"),
        (picture("red", "GIF", save_all=True, append_images=[Image.new("L", (6, 4))]), "frames"),
        (["pics/r.png"] * 33, "limit of 32 pictures"),
    ],
    ids=["missing", "above", "link", "url", "not one", "cut", "animated", "many"],
)
def test_no_picture_is_dropped(read, image, cause):
    with pytest.raises(BadInput, match=f"row 1: .*{cause}"):
        read({"image": image})


@pytest.mark.parametrize("limit", ["MAX_PICTURE_BYTES", "MAX_PIXELS", "MAX_QUESTION_BYTES"])
def test_limits_hold(read, monkeypatch, limit):
    monkeypatch.setattr(pictures, limit, 20)
    with pytest.raises(BadInput, match="than the limit"):
        read({"image": "pics/r.png"})


def test_too_many_pictures_in_all_are_refused_before_any_is_opened(tmp_path):
    with (tmp_path / "large.png").open("wb") as file:
        file.truncate(pictures.MAX_PICTURE_BYTES)
    (tmp_path / "quiz.csv").write_text("question,answer,image\n" + "Why?,So,large.png\n" * 2000)
    with pytest.raises(BadInput, match=r"line 1026: .* limit of 20 GB"):
        next(PUBLISHED.generate(tmp_path / "quiz.csv"))
