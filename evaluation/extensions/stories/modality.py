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
from roomspace.evaluation.extensions.extension import Modalities
from roomspace.evaluation.extensions.stories import picture_question
from roomspace.evaluation.methods.method import Item
from roomspace.evaluation.settings import Modality, Settings
from roomspace.output.dataset import SCENES_TABLE, Dataset
from roomspace.tasks.pictures.recognition import is_recognisable
from roomspace.tasks.pictures.visibility import MIN_PIXELS

TABLE = "text"
_COLUMNS = (
    "id", "kind", "scene_id", "view", "subject", "object", "gold", "truth", "asked", "aliases",
)  # fmt: skip
_INTRODUCTIONS = picture_question.WORDS.introductions
_WORDING, _VERSION = "wording", 2
"""Recorded where more than the stored prompt is worded here. The first version is unrecorded."""


def _recorded(settings: Settings) -> Row:
    shown = settings.stored_modality
    return {_WORDING: _VERSION} if shown == "image" or (shown and settings.shots) else {}


def _as_asked(row: Row, settings: Row) -> Row:
    """The row that a reply with these settings answers."""
    is_reworded = settings.get("modality") == "image" and settings.get(_WORDING) == _VERSION
    fits = is_reworded and picture_question.can_be_asked(row)
    return picture_question.reworded(row) if fits else row


def _comparable(dataset: Dataset, split: str, rows: Sequence[Row], limit: int | None) -> list[Row]:
    """The rows, in order, whose story settles the answer and whose picture plainly shows it."""
    settled = [r for r in rows if r["gold"] == [r["truth"]] and not r["aliases"]]
    settled = list(filter(picture_question.can_be_asked, settled))
    # Masks are slow to decode, so a limit looks at only as many rooms as it must.
    window = 4 * limit if limit else max(1, len(settled))
    found: list[Row] = []
    for start in range(0, len(settled), window):
        found += _plainly_shown(dataset, split, settled[start : start + window])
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


def _items(dataset: Dataset, split: str, rows: Iterable[Row], modality: Modality) -> Iterator[Item]:
    """`rows` come in the order of their rooms."""
    source = "picture" if modality == "image" else "story"
    rows = (
        # A derivation answers the story's own question, and not the one asked here.
        row | {"explanation": picture_question.explanation(row, source), "reasoning": None}
        for row in rows
    )
    if modality == "text":
        yield from (Item(TABLE, row, row["prompt"]) for row in rows)
        return
    rooms = _with_next(dataset.rows(SCENES_TABLE, ["scene_id", *_INTRODUCTIONS], split))
    room, other = next(rooms)
    for row in rows:
        while room["scene_id"] != row["scene_id"]:
            room, other = next(rooms, None) or _refuse(dataset, "a row's room is not in `scenes`")
        if modality == "wrong-image" and other is room:
            _refuse(dataset, "--modality wrong-image needs a second room")
        picture = (other if modality == "wrong-image" else room)[row["view"]]
        if modality == "image":
            asked = picture_question.reworded(row)
            yield Item(TABLE, asked, asked["prompt"], (picture["bytes"],))
        else:
            prompt = f"{_INTRODUCTIONS[row['view']]}\n\n{row['prompt']}"
            yield Item(TABLE, row, prompt, (picture["bytes"],))


def _with_next(rooms: Iterator[Row]) -> Iterator[tuple[Row, Row]]:
    first = next(rooms)
    return pairwise(chain([first], rooms, [first]))


def _refuse(dataset: Dataset, cause: str) -> NoReturn:
    raise BadInput(f"{dataset.folder.name}: {cause}")


def _plainly_shown(dataset: Dataset, split: str, rows: Sequence[Row]) -> list[Row]:
    by_room: dict[int, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        by_room[row["scene_id"]][row["view"]].append(row)
    columns = [f"{view}_{part}" for view in _INTRODUCTIONS for part in ("mask", "camera")]
    shown = set()
    for room in dataset.rows(SCENES_TABLE, ["scene_id", "objects", *columns], split):
        for view, asked in by_room.get(room["scene_id"], {}).items():
            if not room[f"{view}_mask"]:
                _refuse(dataset, "--modality needs pictures, and this dataset has none")
            shown |= {row["id"] for row in _shown_in(room, view, asked)}
    return [row for row in rows if row["id"] in shown]


def _shown_in(room: Row, view: str, rows: Iterable[Row]) -> Iterator[Row]:
    mask = np.asarray(Image.open(BytesIO(room[f"{view}_mask"]["bytes"])))
    things, camera = _in_sight(room["objects"], mask, view == "top_down"), room[f"{view}_camera"]
    for row in rows:
        if (a := things.get(row["subject"])) and (b := things.get(row["object"])):
            direction = picture_question.plain_direction(a, b, view, camera, mask.shape[1])
            if direction == row["truth"]:
                yield row


def _in_sight(objects: Sequence[Row], mask: np.ndarray, overhead: bool) -> dict[str, Row]:
    """By name. No picture says which chair is the second, so each must be alone of its type."""
    pixels = dict(enumerate(np.bincount(mask.ravel()).tolist()))
    counts = Counter(thing["category"] for thing in objects)
    return {
        thing["name"]: thing
        for thing in objects
        if pixels.get(thing["id"], 0) >= MIN_PIXELS
        and is_recognisable(thing["category"], overhead)
        and (thing["placement"] == "floor" or not overhead)
        and counts[thing["category"]] == 1
    }


MODALITIES = Modalities(
    columns=_COLUMNS, suited=_comparable, items=_items, recorded=_recorded, as_asked=_as_asked
)
