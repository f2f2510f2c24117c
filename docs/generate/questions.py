"""Draw docs/images/multiview.jpg and joint.jpg, and print the questions that go with them.

README.md, docs/multiview.md and docs/joint.md quote those, so copy them there if they change.
"""

import io
from pathlib import Path

from PIL import Image

from roomspace.pipeline.config import BuildConfig
from roomspace.pipeline.rooms import room_rows

IMAGES = Path(__file__).parents[1] / "images"
GAP = 8


def rows_of(room, task, **options):
    return room_rows(BuildConfig.of({"tasks": task, **options}), room, questions_only=True)[0][task]


def save(name, cells):
    pictures = [Image.open(io.BytesIO(cell["bytes"])) for cell in cells]
    width, height = pictures[0].size
    sheet = Image.new("RGB", (len(pictures) * (width + GAP) - GAP, height), "white")
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (number * (width + GAP), 0))
    sheet.save(IMAGES / name, quality=80, subsampling=0, optimize=True)


(match,) = rows_of(174, "multiview", level=2, frames=2, look_alikes=7, multiview_kinds="match")
save("multiview.jpg", match["images"])
print(match["question"], *match["answer"], sep="\n", end="\n\n")

twins = rows_of(1, "joint", level=2)
save("joint.jpg", [row["images"][0] for row in twins])
print(twins[0]["prompt"], *(row["answer"][0] for row in twins), sep="\n")
