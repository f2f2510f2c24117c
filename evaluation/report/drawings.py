"""Pictures for the page: a reply beside the truth."""

import math
from collections.abc import Sequence
from importlib.resources import files
from io import BytesIO

import numpy as np
from jinja2 import Environment, StrictUndefined
from PIL import Image, ImageDraw

from roomspace.core.errors import printable
from roomspace.core.records import Row
from roomspace.tasks.answers.regions import read_region
from roomspace.tasks.answers.writing import Pair, positions_in

_THUMBNAIL = 512, 512
_RIGHT, _REPLY = (0, 200, 120), "#ff3b30"
_SIDE, _MARGIN = 300, 34  # Of a plan, in pixels.
_FURTHEST = 4  # A reply that is further out than this many times the truth is drawn at the edge.


def thumbnail(picture: bytes) -> bytes:
    return _small(Image.open(BytesIO(picture)).convert("RGB"))


def _small(image: Image.Image) -> bytes:
    image.thumbnail(_THUMBNAIL)
    image.save(file := BytesIO(), "JPEG", quality=75)
    return file.getvalue()


def pointed_at(picture: bytes, stored_region: str, said: Sequence[str] | None) -> bytes:
    width, height, edges = read_region(stored_region)
    inside = np.searchsorted(edges, np.arange(width * height), side="right") % 2 == 1
    tint = Image.fromarray(inside.reshape(height, width).astype(np.uint8) * 140)
    image = Image.open(BytesIO(picture)).convert("RGB").resize((width, height))
    image.paste(_RIGHT, mask=tint)
    if said:
        x, y = np.clip([float(share) for share in said], 0, 1) * (width, height)
        arm, ink = width / 30, ImageDraw.Draw(image)
        for colour, thickness in ("white", arm / 1.8), (_REPLY, arm / 3.5):
            for slope in -arm, arm:
                ink.line([x - arm, y - slope, x + arm, y + slope], colour, math.ceil(thickness))
    return _small(image)


def against_truth(row: Row, said: Sequence[str] | None) -> bytes | None:
    """A position or a map as SVG, with the camera facing up. None for any other answer."""
    if row["choices"] or row["question_type"] not in ("position", "map"):
        return None
    truth, given = (_places(row, answer) if answer else {} for answer in (row["answer"], said))
    reach = _FURTHEST * max(1.0, *(math.hypot(*place) for place in truth.values()))
    given = {
        name: (right * (shrink := reach / max(reach, math.hypot(right, ahead))), ahead * shrink)
        for name, (right, ahead) in given.items()
    }
    places = np.array([(0, 0), *truth.values(), *given.values()])
    middle, span = (places.min(0) + places.max(0)) / 2, max(np.ptp(places, axis=0).max(), 1)
    scale = (_SIDE - 2 * _MARGIN) / span

    def at(place: Pair) -> list[float]:
        return [round(float(v), 1) for v in _SIDE / 2 + (place - middle) * (scale, -scale)]

    metres = 1 if span < 15 else 5 if span < 75 else 50
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    template = (files(__package__) / "places.svg.jinja").read_text("utf-8")
    pairs = [(printable(n), at(p), at(given[n]) if n in given else None) for n, p in truth.items()]
    text = environment.from_string(template).render(
        side=_SIDE, camera=at((0, 0)), square=round(metres * scale, 2), metres=metres, pairs=pairs
    )
    return text.encode()


def _places(row: Row, answer: Sequence[str]) -> dict[str, Pair]:
    if row["question_type"] == "map":
        return positions_in(answer)
    return {"": (float(answer[0]), float(answer[1]))}
