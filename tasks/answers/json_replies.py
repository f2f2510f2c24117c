"""Turn the JSON in a reply into the answer line that it stands for."""

import json
import re
from collections.abc import Iterator
from typing import Any

MAX_OBJECTS = 50

_OPENING = re.compile(r'\{\s*"')
_ANSWER_KEYS = ("finalanswer", "finalanswers", "answer", "answers", "correctanswer")
_REMARK_KEY = re.compile(r"reason|expla|why|rationale|justif|confiden|thought|think|note|step")
_LONE_KEYS = ("result", "response", "output", "choice", "choices", "prediction", "verdict")


class _Members(list[tuple[str, Any]]):
    """An object's keys and values. A dict would drop the first of two answers."""


# Numbers stay as typed, so none is too long or too large to read.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_Members, parse_float=str, parse_int=str, parse_constant=str, strict=False
)


def with_json_read(text: str) -> str:
    """Each object that has an answer becomes an "Answer:" line, and its other keys are dropped."""
    if "{" not in text:
        return text
    parts, done, position = [], 0, 0
    for _ in range(MAX_OBJECTS):
        if not (opening := _OPENING.search(text, position)):
            break
        try:
            members, position = _DECODER.raw_decode(text, opening.start())
            answers = list(_answers(members))
            if answers:
                line = " or ".join(dict.fromkeys(map(_written, answers)))
                parts += [text[done : opening.start()], f"\n\nAnswer: {line}\n\n"]
                done = position
        except json.JSONDecodeError as error:
            position = max(error.pos, opening.end())
        except RecursionError:
            break
    return "".join([*parts, text[done:]])


def _answers(members: _Members) -> Iterator[Any]:
    keyed = [(re.sub(r"[\W_]", "", key.lower()), value) for key, value in members]
    keys = {key for key, _ in keyed}
    if best := next((key for key in _ANSWER_KEYS if key in keys), None):
        yield from (value for key, value in keyed if key == best)
        return
    others = [(key, value) for key, value in keyed if not _REMARK_KEY.search(key)]
    for key, value in others:
        if isinstance(value, _Members):
            yield from _answers(value)
        elif len(others) == 1 and key in _LONE_KEYS:
            yield value


def _written(value: Any) -> str:
    if isinstance(value, _Members):
        members = [(key, part) for key, part in value if not _REMARK_KEY.search(key.lower())]
        if all(isinstance(part, bool) for _, part in members):
            return ", ".join(key for key, holds in members if holds) or "none"
        return "{" + ", ".join(f"{key}: {_written(part)}" for key, part in members) + "}"
    if isinstance(value, list):
        parts = (f"({_written(v)})" if type(v) is list else _written(v) for v in value)
        return ", ".join(parts) or "none"
    text = "null" if value is None else str(value).strip()  # "None" would be a count of 0.
    return f"\n{text}" if "\n" in text else text
