import json
from functools import partial

import pyarrow as pa
import pytest

from roomspace.output.dataset import FIXED_SCHEMAS, Dataset
from roomspace.output.folder import Folder
from roomspace.output.manifest import Baseline, Manifest, Receipt, Split, TableRecord, task_key
from roomspace.output.schemas.columns import IMAGE, question_schema
from roomspace.output.shards import parquet_bytes, write_files
from roomspace.tasks.registry import tasks_of
from roomspace.tasks.room_task import RoomTask

ROOM_TABLES = FIXED_SCHEMAS | {name: task.schema for name, task in tasks_of(RoomTask).items()}
CODES = {"north": "N", "east": "E", "south": "S"}


def completed(value, kind):
    """Whatever a test leaves out of a row is given a blank of the right type."""
    if pa.types.is_list(kind):
        return [completed(member, kind.value_type) for member in value or ()]
    if kind == IMAGE:
        return value
    if pa.types.is_struct(kind):
        return value | {f.name: completed(value.get(f.name), f.type) for f in kind}
    if value is None:
        return "" if kind == pa.string() else False if kind == pa.bool_() else 0
    return value


def table_bytes(table, rows):
    schema = ROOM_TABLES.get(table, question_schema(()))
    extras = [f for f in pa.Table.from_pylist(rows).schema if f.name not in schema.names]
    rows = [completed(row, pa.struct(schema)) for row in rows]
    return parquet_bytes(rows, pa.schema([*schema, *extras]))


def write_dataset(path, tables, origin="build", baselines=()):
    folder = Folder(path)
    data = {table: table_bytes(table, rows) for table, rows in tables.items()}
    counts = {table: len(rows) for table, rows in tables.items()}
    receipt = Receipt(size=1, rows=counts, files=write_files(folder, "test-00000", data))
    manifest = Manifest(
        roomspace_version="1.0.0",
        origin=origin,
        complete=True,
        config={},
        tables={
            table: TableRecord(task=task_key(origin, table), version=1)
            for table in tables
            if table not in FIXED_SCHEMAS
        },
        splits={"test": Split(size=1)},
        baselines=list(baselines),
    )
    manifest.holding({"test-00000": receipt}).write(folder)
    return Dataset.open(path)


def toy_rows(room):
    shared = {"scene_id": room, "calculus": "cardinal", "hops": 2 + 8 * (room % 2), "p": room / 20}
    yield shared | {
        "id": f"{room}/yn", "kind": "o2", "question_type": "yn", "prompt": f"Could it? {room}/yn",
        "choices": ["Yes", "No"], "choice_codes": [], "answer": [["Yes", "No"][room % 2]],
        "explanation": f"Proof {room}.",
    }  # fmt: skip
    yield shared | {
        "id": f"{room}/fr", "kind": "layout", "question_type": "fr", "prompt": f"Where? {room}/fr",
        "choices": list(CODES), "choice_codes": list(CODES.values()),
        "answer": ["north", "east"] if room % 2 else ["south"], "explanation": f"Proof {room}.",
    }  # fmt: skip


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """Twelve rooms, each with a row `N/yn` and a row `N/fr`, whose figures are easily worked."""
    tables = {
        "scenes": [{"scene_id": n, "room_type": ["kitchen", "bedroom"][n < 3]} for n in range(12)],
        "text": [row for room in range(12) for row in toy_rows(room)],
    }
    known = Baseline(table="text", kind="o2", question_type="yn", rows=12, majority=0.55)
    return write_dataset(tmp_path_factory.mktemp("toy") / "toy", tables, baselines=[known])


@pytest.fixture
def dataset_of(tmp_path):
    return partial(write_dataset, tmp_path / "made")


@pytest.fixture
def no_plots(monkeypatch):
    """They take most of a report's time."""
    monkeypatch.setattr("roomspace.evaluation.report.files.can_plot", lambda: False)


@pytest.fixture
def replies_file(tmp_path):
    def write(lines, name="replies.jsonl"):
        (tmp_path / name).write_text("".join(f"{json.dumps(line)}\n" for line in lines))
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def right_replies():
    def replies(dataset, table="text", **extra):
        return [
            {"id": row["id"], "reply": f"Answer: {', '.join(row['answer'])}", **extra}
            for row in dataset.rows(table, ["id", "answer"])
        ]

    return replies


@pytest.fixture
def scripted(monkeypatch, tmp_path):
    """Sets what `mockllm/model` says, and returns the list of (messages, config) sent to it."""
    from inspect_ai.model import ModelOutput, ModelUsage
    from inspect_ai.model._providers.mockllm import MockLLM

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "inspect"))

    def script(answer):
        sent = []

        async def generate(self, input, tools, tool_choice, config):
            sent.append((input, config))
            output = ModelOutput.from_content("mockllm", answer(input, config))
            output.usage = ModelUsage()
            return output

        monkeypatch.setattr(MockLLM, "generate", generate)
        return sent

    return script
