"""A question row in each trainer's layout. Pictures are left as they are given."""

import re
from collections.abc import Callable
from typing import NamedTuple

import pyarrow as pa

from roomspace.core.errors import BadInput, quoted
from roomspace.core.records import Row
from roomspace.output.schemas.columns import IMAGES, pictures_of, schema_of
from roomspace.tasks.answers.writing import LABEL, right_reply
from roomspace.tasks.rewards import answer_key, reward

_TEXT = pa.string()
_MESSAGES = pa.list_(pa.struct([("role", _TEXT), ("content", _TEXT)]))


class Layout(NamedTuple):
    columns: dict[str, pa.DataType]
    convert: Callable[[Row], Row]

    def schema(self, pictured: bool) -> pa.Schema:
        """Trainers take any data with a column `images` to be for a vision model."""
        columns = self.columns | ({"images": IMAGES} if pictured else {})
        return schema_of(pa.field(name, kind) for name, kind in columns.items())

    def of(self, row: Row, pictured: bool) -> Row:
        return self.convert(row) | ({"images": pictures_of(row)} if pictured else {})


def model_reply(row: Row) -> str:
    """What a model should learn to say: the row's derivation, or else just its answer."""
    as_lines = "\n".join([LABEL.strip(), *row["answer"]])  # A grid's answer is its lines.
    for reply in filter(None, (row.get("reasoning"), right_reply(row), as_lines)):
        if reward(row, reply) == 1:
            return reply
    raise BadInput(f"the row {quoted(row['id'])} has an answer that no reply can be read as")


def with_placeholders(row: Row) -> str:
    """The prompt, after one `<image>` for each picture. Any in a user's own text is defused."""
    return "<image>" * len(pictures_of(row)) + re.sub(
        r"<(image|video|audio)>", r"< \1>", row["prompt"]
    )


def _turn(role: str, content: str) -> list[Row]:
    return [{"role": role, "content": content}]


def _trl_supervised(row: Row) -> Row:
    completion = _turn("assistant", model_reply(row))
    return {"id": row["id"], "prompt": _turn("user", row["prompt"]), "completion": completion}


def _trl_prompt(row: Row) -> Row:
    return {"id": row["id"], "prompt": _turn("user", row["prompt"]), "answer_key": answer_key(row)}


def _verl(row: Row) -> Row:
    return {
        "data_source": f"roomspace/{row['task']}",
        "prompt": _turn("user", with_placeholders(row)),
        "ability": "spatial",
        "reward_model": {"style": "rule", "ground_truth": answer_key(row)},
        "extra_info": {"id": row["id"], "kind": row["kind"]},
    }


def _easyr1(row: Row) -> Row:
    return {"id": row["id"], "problem": with_placeholders(row), "answer": answer_key(row)}


TRL_SUPERVISED = Layout(
    {"id": _TEXT, "prompt": _MESSAGES, "completion": _MESSAGES}, _trl_supervised
)
TRL_PROMPTS = Layout({"id": _TEXT, "prompt": _MESSAGES, "answer_key": _TEXT}, _trl_prompt)
VERL = Layout(
    {
        "data_source": _TEXT,
        "prompt": _MESSAGES,
        "ability": _TEXT,
        "reward_model": pa.struct([("style", _TEXT), ("ground_truth", _TEXT)]),
        "extra_info": pa.struct([("id", _TEXT), ("kind", _TEXT)]),
    },
    _verl,
)
EASYR1 = Layout({"id": _TEXT, "problem": _TEXT, "answer": _TEXT}, _easyr1)
