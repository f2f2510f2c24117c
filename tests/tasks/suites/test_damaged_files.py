"""However a file is damaged, reading it gives rows that can be stored, or `BadInput`."""

import json
import re
from contextlib import suppress

import pyarrow as pa
import pytest

from roomspace.core.errors import BadInput
from roomspace.core.seeding import generator
from roomspace.output.schemas.columns import question_schema
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.task import Published

ODD_VALUES = ["", "null", "[]", "{}", "[[]]", "-1", "1e999", "true", "9" * 30, '""', "?", "\t", "²"]
STEPGAME = {"story": ["B is above C."], "question": "Where is B relative to C?", "label": "above"}
CHOICE = {"id": 1, "question": "Which?", "choices": ["up", "down"], "answer": ["up"]}
LOGIC = {"query_o2": [["a", "b"]], "facts_o2": [["a", "N", "b"]], "solver_fr_o2": ["N"]}
SAMPLES = [
    ("stepgame", "1 B is above C.\n2 C is at D's 3:00.\n3 Where is B relative to D?\tleft\t1\n"),
    ("stepgame", json.dumps({"0": STEPGAME})),
    ("babi", "1 The a is above the b.\n2 Is the b above the a?\tno\t1\n"),
    ("babi", "1 The a is north of the b.\n2 How do you go from the a to the b?\ts\t1\n"),
    ("questions", "id,question,choices,answer\n1,Which?,\"['A. up', 'B. down']\",B\n2,Why?,,So\n"),
    ("questions", json.dumps(CHOICE)),
    ("roomspace", json.dumps([LOGIC])),
]


def damaged(text, rng):
    pieces = re.findall(r'"[^"]*"|\w+|\W', text)
    for _ in range(rng.integers(1, 4)):
        i, j = rng.integers(len(pieces), size=2)
        match rng.integers(4):
            case 0:
                pieces[i], pieces[j] = pieces[j], pieces[i]
            case 1:
                pieces = pieces[: i + 1]
            case _:
                pieces[i] = ODD_VALUES[rng.integers(len(ODD_VALUES))]
    return "".join(pieces)


def survivors(name, text, saved, times):
    source, rng, read = tasks_of(Published)[name], generator(name, text), 0
    for _ in range(times):
        path = saved(damaged(text, rng))
        with suppress(BadInput):
            pa.Table.from_pylist(list(source.generate(path)), question_schema(source.columns))
            read += 1
        with suppress(BadInput):
            read += bool(source.audit and json.dumps(list(source.audit(path))))
    return read


@pytest.mark.parametrize(("name", "text"), SAMPLES, ids=[name for name, _ in SAMPLES])
def test_a_damaged_file_is_read_or_refused(saved, name, text):
    assert 0 < survivors(name, text, saved, 200) < 200


def test_a_damaged_roomspace_text_file_is_read_or_refused(shared_data, saved):
    room = json.loads((shared_data / "roomspace2024/text_sample.json").read_text())[:1]
    assert 0 < survivors("roomspace", json.dumps(room), saved, 100) < 100
