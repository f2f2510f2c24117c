"""A story's question, asked of the picture alone.

A story asks what could be, on a grid of tiles, and a picture shows neither. So the picture's
question asks what is, and only where the room and the picture leave no doubt.
"""

import math

import numpy as np

from roomspace.core.records import Row
from roomspace.tasks.pictures.viewpoint import Viewpoint
from roomspace.tasks.pictures.visual.versions import VERSIONS

WORDS = VERSIONS[1]
"""A fixed version, since replies are matched to their question by its digest."""

_DIAGONALS = ("NE", "SE", "SW", "NW")
_FURTHER = {
    "top_down": {
        "N": "further north", "E": "further east", "S": "further south", "W": "further west",
    },
    "north_facing": {
        "N": "further from you", "E": "further right", "S": "nearer to you", "W": "further left",
    },
}  # fmt: skip
_CHOICES = {
    "top_down": ("north-east", "south-east", "south-west", "north-west"),
    "north_facing": ("behind-right", "front-right", "front-left", "behind-left"),
}
_MIN_METRES = 0.5
_MIN_SLOPE = math.tan(math.radians(15))
_MIN_SHARE_OF_WIDTH = 0.05


def can_be_asked(row: Row) -> bool:
    """No object is exactly north of another, so only the four diagonals can be seen to hold."""
    codes = {row["truth"], row["asked"] or row["truth"]}
    return row["view"] in _CHOICES and codes <= set(_DIAGONALS)


def plain_direction(a: Row, b: Row, view: str, camera: list[float], width: int) -> str | None:
    """The diagonal in which one stored object lies from another, if every reading agrees on it."""
    east, north = a["x"] - b["x"], a["z"] - b["z"]
    if min(abs(east), abs(north)) < max(_MIN_METRES, _MIN_SLOPE * max(abs(east), abs(north))):
        return None
    # Both pairs of edges must be in the order of the centres.
    if (np.abs([east, north]) <= np.abs(_half_extents(a) - _half_extents(b))).any():
        return None
    if view != "top_down" and not _looks_so(a, b, np.reshape(camera, (3, 4)), width):
        return None
    return "NS"[north < 0] + "EW"[east < 0]


def _half_extents(thing: Row) -> np.ndarray:
    cos, sin = (abs(f(math.radians(thing["yaw"]))) for f in (math.cos, math.sin))
    across, deep = thing["size_x"] / 2, thing["size_z"] / 2
    return np.array([across * cos + deep * sin, across * sin + deep * cos])


def _looks_so(a: Row, b: Row, camera: np.ndarray, width: int) -> bool:
    """Perspective can put what is further east on the left, and what is further north nearer."""
    first, second = (camera @ (thing["x"], thing["y"], thing["z"], 1) for thing in (a, b))
    if min(first[2], second[2]) <= 0:
        return False
    right = first[0] / first[2] - second[0] / second[2]
    eye = Viewpoint.of_camera(camera).place
    further = math.dist(eye, (a["x"], a["z"])) - math.dist(eye, (b["x"], b["z"]))
    return bool(
        right * np.sign(a["x"] - b["x"]) >= _MIN_SHARE_OF_WIDTH * width
        and further * np.sign(a["z"] - b["z"]) >= _MIN_METRES
    )


def reworded(row: Row) -> Row:
    """The row with the picture's question, for one whose `truth` is its `plain_direction`."""
    view, a, b = row["view"], row["subject"], row["object"]
    if row["asked"]:
        question = f"Is the {a} both {_in_words(row['asked'], view)} than the {b}?"
        choices, codes = ["Yes", "No"], []
        answer = choices[row["asked"] != row["truth"]]
    else:
        choices, codes = list(_CHOICES[view]), list(_DIAGONALS)
        question = (
            f'Where is the {a} in relation to the {b}? "{choices[0].capitalize()}" means both '
            f"{_in_words(codes[0], view)}, by any amounts, and the others work alike."
        )
        answer = choices[codes.index(row["truth"])]
    return row | {
        "prompt": WORDS.prompt_of(view, question, choices),
        "choices": choices,
        "choice_codes": codes,
        "answer": [answer],
        "has_one_answer": True,
    }


def explanation(row: Row, source: str) -> str:
    """For a worked example. The stored proof places objects where the picture does not."""
    where = _in_words(row["truth"], row["view"])
    return f"By the {source}, the {row['subject']} is {where} than the {row['object']}."


def _in_words(code: str, view: str) -> str:
    return " and ".join(_FURTHER[view][letter] for letter in code)
