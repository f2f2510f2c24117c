"""The scorer's mark for one reply, for training. Nothing heavy is imported."""

import json
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from roomspace.core.errors import BadInput, quoted
from roomspace.tasks.answers.marking import mark_answer, mark_choices
from roomspace.tasks.registry import find_task, is_about_rooms

_MARKED_BY = ("task", "question_type", "choices", "answer", "region", "point_units")
_NEVER_MARKED_BY = ("image", "images")

Reply = str | Mapping[str, Any] | Sequence[Mapping[str, Any]] | None
"""Text, a chat message, or a list of messages of which the last counts."""


def reward(item: Mapping[str, Any] | str, reply: Reply, *, partial: bool = False) -> float:
    """The reply's credit, from 0 to 1, as `roomspace score` would give it.

    `item` comes from `stream`, or is a stored row, or an export's answer key. With `partial`, a
    list of choices that is incomplete but has nothing wrong in it earns its share of the answer.
    Nothing that a model can say makes this raise.
    """
    row, text = _row(item), _text_of(reply)
    # Room tasks are all marked alike, which spares importing them.
    task = None if is_about_rooms(key := _task_key(row)) else find_task(key)
    if task is None or task.mark is mark_answer:
        return mark_answer(row, text, partial=partial).credit
    mark = task.mark(row, text)
    if row["choices"] and not mark.right:
        # A suite's published overlap score would pay for naming every choice.
        return mark_choices(mark.answer, set(row["answer"]), partial).credit
    return mark.credit


def answer_key(item: Mapping[str, Any]) -> str:
    """All that `reward` needs of an item, as one string, for trainers that pass on no more."""
    row = _row(item)
    row["task"] = _task_key(row)
    whole = not is_about_rooms(row["task"])
    kept = (name for name in row if (name not in _NEVER_MARKED_BY if whole else name in _MARKED_BY))
    return json.dumps({name: row[name] for name in kept if row[name] is not None or whole})


def _text_of(reply: object) -> str:
    """Anything but a reply is refused: a reward of 0 would hide the caller's mistake."""
    match reply:
        case str():
            return reply
        case None | []:
            return ""
        case float() if math.isnan(reply):  # An empty cell in pandas.
            return ""
        case [*_, {"role": _} | {"content": _} as last]:
            return _text_of(last)
        case {"content": list(blocks)} if all(isinstance(block, Mapping) for block in blocks):
            return "".join(block.get("text") or "" for block in blocks)
        case {"content": str(text)}:
            return text
        case {"role": _} | {"content": None}:  # As in a call of a tool.
            return ""
    raise BadInput(f"the reply {quoted(reply)} is neither text nor a chat message")


def _row(item: Mapping[str, Any] | str) -> dict[str, Any]:
    try:
        given = json.loads(item) if isinstance(item, str) else item
        # pandas gives lists as arrays.
        row = {k: v.tolist() if hasattr(v, "tolist") else v for k, v in given.items()}
    except (ValueError, AttributeError) as error:
        raise BadInput(f"{quoted(item)} is neither an item nor an answer key") from error
    # Without these, a length would be marked as words, and choices as a free answer.
    needed = ["question_type", "choices", "answer"]
    needed += ["region"] * (row.get("question_type") == "point")
    if missing := [name for name in needed if row.get(name) is None]:
        raise BadInput(f"the item has no {missing[0]}, which marking needs")
    return row


def _task_key(row: Mapping[str, Any]) -> str:
    if row.get("task") or "scene_id" in row or "id" not in row:
        return str(row.get("task") or "")
    # Rows of format 1 have no task, but the ids that roomspace gave end in their table's name.
    if found := re.fullmatch(r"s\d+/\w+/\d+/(\w+)", str(row["id"])):
        return f"import:{found[1]}" if is_about_rooms(found[1]) else found[1]
    raise BadInput(f"the row {quoted(row['id'])} has no task; add one, such as 'import:sparc'")
