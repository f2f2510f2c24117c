"""Tell which key of a record holds the reply. A wrong guess would mark the right answers."""

import json
import re
from typing import Any

from roomspace.core.errors import BadInput, quoted, unknown
from roomspace.core.records import Row, is_blank
from roomspace.evaluation.reading.providers import Completion, at, completions_in, failed

REPLY_KEYS = ("reply", "response", "output", "completion", "prediction")

# Never read unasked, but beside one of these, `output` may well be the right answer.
_LIKE_A_REPLY = re.compile(
    r"(?:repl(?:y|ie)|resp(?:onse)?|output|completion|pred(?:ict(?:ion|ed)?)?|generat(?:ion|ed)"
    r"|(?:generated|output|response).?text|(?:model|llm|pred|predicted|generated).?answer)s?$"
)
_LIKE_THE_GOLD = re.compile(r"expected|gold|reference|target|true|truth|correct|ideal")
_GOLEM_KEYS = {"provider", "timestamp", "request", "answer"}
_ADVICE = "name the reply's key with --reply-key"

Found = tuple[str, list[Completion]]
"""The key that was read, which is empty for a failed request, and what it holds."""


def find_reply(record: Row, key: str | None = None) -> Found:
    """`record` has its keys in lower case. `key` may be a path, such as `result.texts.0`."""
    found = _named(record, key) if key else _recognised(record)
    if found and any(one.text.strip() or one.error for one in found[1]):
        return found
    if error := _error_of(record):
        return "", [error]
    if found:
        return found
    if key:
        raise BadInput(f"--reply-key: {unknown('key', key, record)}")
    raise BadInput(f"reply is missing, among the keys {quoted(list(record))}; {_ADVICE}")


def _named(record: Row, key: str) -> Found | None:
    if key.strip().lower() in record:
        return key, _held(record, key.strip().lower())
    first, *steps = key.split(".")
    value = at(record, first.lower(), *(int(s) if s.isdecimal() else s for s in steps))
    if value is not None:
        return key, _held({key: value}, key)
    held = completions_in(record.get(first.lower()))
    return ("", held) if held and held[0].error else None


def _recognised(record: Row) -> Found | None:
    keys = [key for key in REPLY_KEYS if key in record]
    if completions_in(record.get("result")):
        keys.append("result")
    if not keys:
        whole = completions_in(record)  # A response that was saved with the question's id in it.
        return ("the provider's response", whole) if whole else None
    is_golem = record.keys() >= _GOLEM_KEYS and isinstance(record.get("response"), dict)
    if is_golem and not completions_in(record["response"]):
        return "answer", _held(record, "answer")
    key, *others = keys
    held = _held(record, key)
    if key != "reply":
        others += [other for other in record if other not in keys and _could_be_it(record, other)]
    for other in others:
        if [one.text.strip() for one in held] != _texts(record, other):
            raise BadInput(f"{quoted(key)} and {quoted(other)} could each be the reply; {_ADVICE}")
    return key, held


def _could_be_it(record: Row, key: str) -> bool:
    is_text = isinstance(record[key], str | list)
    return is_text and bool(_LIKE_A_REPLY.search(key)) and not _LIKE_THE_GOLD.search(key)


def _texts(record: Row, key: str) -> list[str]:
    try:
        return [one.text.strip() for one in _held(record, key)]
    except BadInput:
        return []


def _held(record: Row, key: str) -> list[Completion]:
    value = record[key]
    if is_blank(value) or value == {}:
        return [Completion()]
    if isinstance(value, str | int | float):
        return [Completion(value if isinstance(value, str) else json.dumps(value))]
    # The Responses API keeps its status beside `output`.
    if held := completions_in(record if key == "output" and isinstance(value, list) else value):
        return held
    example = f"{key}.{_first_step(value)}"
    raise BadInput(f"{key} should be text, not {quoted(value)}; {_ADVICE}, as in {quoted(example)}")


def _first_step(value: Any) -> object:
    return next(iter(value)) if isinstance(value, dict) else 0


def _error_of(record: Row) -> Completion | None:
    """Vertex AI's batch results tell of a failure in `status`."""
    error = record.get("error") or ("processed_time" in record and record.get("status"))
    if not error or is_blank(error):
        return None
    return Completion(error=error) if "reply" in record and type(error) is str else failed(error)
