"""The same questions from a story, a picture, both, or a story with another room's picture."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain, pairwise
from typing import NoReturn

import numpy as np
from PIL import Image

from roomspace.core.errors import BadInput
from roomspace.core.records import Row
from roomspace.evaluation.methods.method import Item
from roomspace.evaluation.settings import Modality
from roomspace.output.dataset import SCENES_TABLE, Dataset
from roomspace.output.schemas.scenes import STORED_VIEWS as VIEWS
from roomspace.tasks.pictures.visibility import MIN_PIXELS
from roomspace.tasks.pictures.visual.versions import CURRENT
from roomspace.tasks.stories.prompts import without_story

TABLE = "text"
COLUMNS = ("subject", "object", "gold", "truth", "asked", "aliases")


def comparable(dataset: Dataset, split: str, rows: Sequence[Row], limit: int | None) -> list[Row]:
    """The rows, in order, whose story settles the answer and whose objects can be seen."""
    settled = [r for r in rows if r["gold"] == [r["truth"]] and r["view"] in VIEWS]
    settled = [row for row in settled if not row["aliases"]]
    # Masks are slow to decode, so a limit looks at only as many rooms as it must.
    window = 4 * limit if limit else max(1, len(settled))
    found: list[Row] = []
    for start in range(0, len(settled), window):
        found += _in_sight(dataset, split, settled[start : start + window])
        if limit and len(list(_balanced(found))) >= limit:
            break
    return list(_balanced(found))


def _balanced(rows: Iterable[Row]) -> Iterator[Row]:
    """A story that allows one relation says No to all the others, so most Noes are left out."""
    unmatched: Counter[str] = Counter()
    for row in rows:
        step = 0 if not row["asked"] else 1 if row["asked"] == row["truth"] else -1
        if unmatched[row["kind"]] + step >= 0:
            unmatched[row["kind"]] += step
            yield row


def items(dataset: Dataset, split: str, rows: Iterable[Row], modality: Modality) -> Iterator[Item]:
    """`rows` come in the order of their rooms."""
    if modality == "text":
        yield from (Item(TABLE, row, row["prompt"]) for row in rows)
        return
    rooms = _with_next(dataset.rows(SCENES_TABLE, ["scene_id", *VIEWS], split))
    room, other = next(rooms)
    for row in rows:
        while room["scene_id"] != row["scene_id"]:
            room, other = next(rooms, None) or _refuse(dataset, "a row's room is not in `scenes`")
        if modality == "wrong-image" and other is room:
            _refuse(dataset, "--modality wrong-image needs a second room")
        picture = (other if modality == "wrong-image" else room)[row["view"]]
        text = without_story(row) if modality == "image" else row["prompt"]
        yield Item(
            TABLE, row, f"{CURRENT.introductions[row['view']]}\n\n{text}", (picture["bytes"],)
        )


def _with_next(rooms: Iterator[Row]) -> Iterator[tuple[Row, Row]]:
    first = next(rooms)
    return pairwise(chain([first], rooms, [first]))


def _refuse(dataset: Dataset, cause: str) -> NoReturn:
    raise BadInput(f"{dataset.folder.name}: {cause}")


def _in_sight(dataset: Dataset, split: str, rows: Sequence[Row]) -> list[Row]:
    views = defaultdict(set)
    for row in rows:
        views[row["scene_id"]].add(row["view"])
    seen: dict[tuple[int, str], set[str]] = defaultdict(set)
    columns = ["scene_id", "objects", *(f"{view}_mask" for view in VIEWS)]
    for room in dataset.rows(SCENES_TABLE, columns, split):
        for view in views.get(room["scene_id"], ()):
            if not (mask := room[f"{view}_mask"]):
                _refuse(dataset, "--modality needs pictures, and this dataset has none")
            seen[room["scene_id"], view] = _names_in_sight(room["objects"], mask["bytes"])
    return [r for r in rows if {r["subject"], r["object"]} <= seen[r["scene_id"], r["view"]]]


def _names_in_sight(objects: Sequence[Row], mask: bytes) -> set[str]:
    """No picture says which chair is the second, so an object must be the only one of its type."""
    pixels = dict(enumerate(np.bincount(np.asarray(Image.open(BytesIO(mask))).ravel()).tolist()))
    alike = Counter(thing["category"] for thing in objects)
    return {
        thing["name"]
        for thing in objects
        if alike[thing["category"]] == 1 and pixels.get(thing["id"], 0) >= MIN_PIXELS
    }
