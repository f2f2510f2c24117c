"""The original RoomSpace's files: import reads those of `Text/`, and audit those of `Logic/`."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import PurePath
from typing import Any, NamedTuple

import pyarrow as pa
from pydantic import BaseModel, Field

from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.compass import CHOICES
from roomspace.calculi.grid import DEFAULT_TILES, side_of
from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.reading import PathLike, display_name
from roomspace.core.records import Row, read_records, validated
from roomspace.output.schemas.columns import column
from roomspace.solver.records import solve_record
from roomspace.tasks.answers.writing import ask_for, ask_for_one
from roomspace.tasks.suites.prompts import TEXT_COLUMNS, texts
from roomspace.tasks.task import Published


class _StoryKeys(NamedTuple):
    """Our name for a kind of story, and the ends of its keys, which follow no one rule."""

    name: str
    logic: str
    objects: str
    distance: str | None
    top_down: str
    yes_no: str


_KINDS = (
    _StoryKeys("layout", "layout", "object_room", None, "layout", "layout"),
    _StoryKeys("tpp", "layout_tpp", "object_room_tpp", None, "layout_tpp", "layout_tpp"),
    _StoryKeys("o2", "o2", "object", "", "o2_td", "o2_td"),
    _StoryKeys("o2+d2", "o2_d2", "object", "_d2", "o2_d2", "o2_d2"),
    _StoryKeys("o2+d3", "o2_d3", "object", "_d3", "o2_d3", "o2_d3"),
    _StoryKeys("o2+layout", "layout_o2", "object_room", "", "layout_o2", "layout_o2_td"),
    _StoryKeys(
        "o2+d2+layout", "layout_o2_d2", "object_room", "_d2", "layout_o2_d2", "layout_o2_d2"
    ),
    _StoryKeys(
        "o2+d3+layout", "layout_o2_d3", "object_room", "_d3", "layout_o2_d3", "layout_o2_d3"
    ),
)
_YES_NO = ("Yes", "No")
_FACING = "front front-right right behind-right behind behind-left left front-left overlap"
_VIEW_CHOICES = {"top_down": tuple(CHOICES.values()), "north_facing": tuple(_FACING.split())}
_CONVENTIONS = (
    "Objects are points on a grid of square tiles, and may share a tile, which is called overlap. "
    "North means in the same column and further north, north-east means both further north and "
    "further east, and the other directions work alike. Count every arrangement that the story "
    "allows."
)
_FRONT_IS_NORTH = (
    " In front of means further north, behind means further south, left means further west and "
    "right means further east."
)

_COLUMNS = (
    *TEXT_COLUMNS,
    column("scene_id", pa.int64(), "The room's published `example_id`"),
    column("view", pa.string(), "`top_down`, or `north_facing`, where in front of is north"),
    column(
        "n", pa.int32(), "Objects, from the file's name; null if it does not say", optional=True
    ),
    column("m", pa.int32(), "Pairs stated, likewise", optional=True),
    column("d", pa.int32(), "Tiles, likewise", optional=True),
)


class _RoomRecord(BaseModel):
    example_id: int = Field(ge=0, lt=2**63)
    descriptions: dict[str, Any]


def _records(path: PathLike, other_key: str, advice: str) -> Iterator[tuple[str, Any]]:
    """Refuses a file of the other folder, which has `other_key`."""
    empty = True
    for place, record in read_records(path):
        if isinstance(record, dict) and other_key in record:
            raise BadInput(f"{display_name(path)}: {advice}")
        empty = False
        yield place, record
    if empty:
        raise BadInput(f"{display_name(path)}: the file holds no rooms")


def _settings(path: PathLike) -> dict[str, int | None]:
    """n, m and d, which only a name such as `n5_m4_d144.json` gives."""
    name = PurePath(path).name.lower()
    found = {key: re.search(rf"(?<![a-z\d]){key}([0-9]{{1,4}})(?!\d)", name) for key in "nmd"}
    return {key: int(match[1]) if match else None for key, match in found.items()}


def _items(path: PathLike) -> Iterator[Row]:
    settings = _settings(path)
    advice = "this is a Logic file, which has no wording; import its twin in Text/"
    for place, record in _records(path, "query_o2", advice):
        room = validated(_RoomRecord, record, place)
        said = _Descriptions(place, room.descriptions)
        for kind, view in product(_KINDS, _VIEW_CHOICES):
            if view == "top_down" or kind.distance is not None:
                shared = {"kind": kind.name, "scene_id": room.example_id, "view": view, **settings}
                yield from (shared | row for row in _questions(said, kind, view))


class _Descriptions(NamedTuple):
    place: str
    values: dict[str, Any]

    def text(self, key: str) -> str:
        value = self._value(key)
        if not isinstance(value, str) or not value.strip():
            raise BadInput(f"{self.place}: {key} should be text, not {quoted(value)}")
        return " ".join(value.split())

    def labels(self, key: str, choices: Sequence[str]) -> list[str]:
        value = self._value(key)
        given = [str(v).strip().lower() for v in (value if isinstance(value, list) else [value])]
        if strays := [word for word in given if word not in map(str.lower, choices)]:
            raise BadInput(f"{self.place}: {key}: {unknown('label', strays[0], choices)}")
        return [choice for choice in choices if choice.lower() in given]

    def _value(self, key: str) -> Any:
        if key not in self.values:
            raise BadInput(f"{self.place}: descriptions.{key} is missing")
        return self.values[key]


def _questions(said: _Descriptions, kind: _StoryKeys, view: str) -> Iterator[Row]:
    facing, choices = view == "north_facing", _VIEW_CHOICES[view]
    parts = ["room", kind.objects]
    if kind.distance is not None:
        parts.append(f"objects_{'sd' if facing else 'td'}{kind.distance}")
    opening = _CONVENTIONS + _FRONT_IS_NORTH * facing, " ".join(map(said.text, parts))
    wanted = f"every possible one of these, separated by commas: {', '.join(choices)}"
    gold = f"solver_fr_{kind.logic}_sd" if facing else f"solver_fr_{kind.top_down}"
    yield {
        "question_type": "fr",
        **texts(*opening, said.text("question_fr"), ask_for(wanted)),
        "choices": list(choices),
        "answer": said.labels(gold, choices),
    }
    yield {
        "question_type": "yn",
        **texts(*opening, said.text("question_yn_uni" + "_sd" * facing), ask_for_one(_YES_NO)),
        "choices": list(_YES_NO),
        "answer": said.labels(f"answer_yn_uni_{kind.yes_no}", _YES_NO),
    }


def _audit(path: PathLike) -> Iterator[Row]:
    named = _settings(path)["d"]
    tiles: Row = {"d": named or DEFAULT_TILES}
    if not named:
        tiles["note"] = f"d is taken as {DEFAULT_TILES}: the file's name has no part such as _d81"
    try:
        side_of(tiles["d"])
    except BadInput as error:
        raise BadInput(f"{display_name(path)}: in the file's name, {error}") from error
    advice = "this is a Text file, which has no facts; audit its twin in Logic/"
    for place, record in _records(path, "descriptions", advice):
        if not isinstance(record, dict) or "query_o2" not in record:
            raise BadInput(f"{place}: not a room of a Logic file, which has query_o2")
        for kind in _KINDS:
            names = {"place": place, "example_id": record.get("example_id"), "kind": kind.name}
            judged = _audit_record(record, kind, tiles["d"])
            yield {"verdict": judged["verdict"], **names, **judged, **tiles}


def _audit_record(record: Row, kind: _StoryKeys, d: int) -> Row:
    label, queries = record.get(f"solver_fr_{kind.logic}"), record["query_o2"]
    if not isinstance(label, list) or not all(code in CARDINAL.codes for code in label):
        return {"verdict": "unreadable", "reason": f"the label {quoted(label)} is no list of codes"}
    if not isinstance(queries, list) or len(queries) != 1 or not queries[0]:
        return {"verdict": "unreadable", "reason": "query_o2 does not hold one pair"}
    network = {"d": d, "facts": record.get(f"facts_{kind.logic}"), "query": queries[0]}
    try:
        result = solve_record(network, rules="original")
    except BadInput as error:
        return {"verdict": "unreadable", "reason": str(error)}
    if "error" in result:
        return {"verdict": "undetermined", "reason": result["error"]}
    verdict = "ok" if set(label) == set(result["gold"]) else "wrong"
    verdict = verdict if result["consistent"] else "contradictory"
    return {"verdict": verdict, "label": label, "solved": result["gold"]}


PUBLISHED = Published(name="roomspace", columns=_COLUMNS, generate=_items, audit=_audit)
