import gzip
import json

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from roomspace.core.errors import BadInput
from roomspace.core.formats.json_values import parse_json
from roomspace.core.records import DataFile, read_records


@pytest.mark.parametrize("text", ['{"a": 1}\n\n{"a": 2}', '[{"a": 1},\n{"a": 2}]'])
def test_json_lines_and_lists_give_the_same_records(tmp_path, text):
    (path := tmp_path / "file").write_text(text)
    assert [value for _, value in read_records(path)] == [{"a": 1}, {"a": 2}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": [1,', "line 7, column 10: the JSON is cut off"),
        ("[" * 65 + "]" * 65, "nested deeper"),
        ("[" * 100_000, "nested deeper"),
        ("1 2", "extra data"),
        ("9" * 5000, "too many digits"),
        ('{"b": 0, "b": 0, "a": 1, "a": 2}', "line 7: the key 'a' comes twice"),
    ],
    ids=["cut", "deep", "very deep", "two", "digits", "repeated key"],
)
def test_broken_json_is_placed(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_json(text, "file", line=7)


@pytest.mark.parametrize(
    "text",
    [
        'Q,A\n"x, y",z\n',
        "q;a;\n\nx, y;z;\n",
        "q\ta\nx, y\tz",
        "sep=|\nq|a\nx, y|z\n",
        "My quiz;\n# saved, today\nq;a\nx, y;z",
    ],
)
def test_csv_with_any_separator(tmp_path, text):
    (path := tmp_path / "file").write_text(text)
    assert [row for _, row in read_records(path)] == [{"q": "x, y", "a": "z"}]


def test_a_csv_row_with_too_many_cells_is_refused(tmp_path):
    (path := tmp_path / "file").write_text("q,a\nx, y,z\n")
    with pytest.raises(BadInput, match="line 2: 3 cells under 2 headers"):
        list(read_records(path))


def test_a_long_cell_is_read(tmp_path):
    (path := tmp_path / "file").write_text("id,reply\n1," + "x" * 200_000)
    assert [len(row["reply"]) for _, row in read_records(path)] == [200_000]


RECORDS = [{"id": "a", "text": 'x} "{", [y'}, {"id": "b", "text": "z"}]
SAVED = {
    "indented": lambda: "\n".join(json.dumps(r, indent=2) for r in RECORDS),
    "indented, with no break": lambda: "".join(json.dumps(r, indent=0) for r in RECORDS),
    "one line": lambda: "".join(map(json.dumps, RECORDS)),
    "wrapped": lambda: "\n".join(json.dumps(r).replace('", "t', '",\n"t') for r in RECORDS),
    "commas": lambda: "".join(f"{json.dumps(r)},\n" for r in RECORDS),
    "a list on each line": lambda: "\n".join(json.dumps([r]) for r in RECORDS),
    "under a name": lambda: json.dumps({"data": RECORDS}),
    "pandas columns": lambda: pd.DataFrame(RECORDS).to_json(),
    "pandas index": lambda: pd.DataFrame(RECORDS, index=[9, 10]).to_json(orient="index"),
    "pandas tsv": lambda: pd.DataFrame(RECORDS).to_csv(sep="\t", index=False),
    "parquet": lambda: pd.DataFrame(RECORDS).to_parquet(),
    "gzipped parquet": lambda: gzip.compress(pd.DataFrame(RECORDS).to_parquet()),
}


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
        return [value for _, value in DataFile(tmp_path / "file").records(**options)]

    return read


@pytest.mark.parametrize("form", SAVED)
def test_records_as_tools_save_them(read, form):
    assert read(SAVED[form]()) == RECORDS


@pytest.mark.parametrize("half", [rb"\ud83d", b"\xf0\x9f\x98", b"\xe2\x9c"])
def test_half_an_emoji_is_replaced(read, half):
    assert read(b'{"a": "\\ud83d\\ude00 ' + half + b'"}') == [{"a": "😀 \ufffd"}]


@pytest.mark.parametrize("cut", ['{"a": "x,', '{"a": [1,', '{"a":', '{"a": {"b": 1}'])
def test_a_cut_line_is_named_and_takes_no_other_with_it(read, cut):
    heard = []
    text = f'{{"n": 1}}\n{cut}\n{{"n": 2}}\n{{"n": 3}}'
    assert read(text, failed=heard.append) == [{"n": 1}, {"n": 2}, {"n": 3}]
    (error,) = map(str, heard)
    assert "line 2" in error
    assert "cut off" in error


def test_a_quotation_mark_in_tsv_takes_in_no_other_row(read):
    cells = ['"Yes" it is', '"Maybe', 'about 5"']
    text = "id\treply\n" + "".join(f"1\t{cell}\n" for cell in cells)
    assert [row["reply"] for row in read(text)] == cells
    assert read('id\treply\n1\t"So:\n""No"""\n') == [{"id": "1", "reply": 'So:\n"No"'}]


def test_records_grouped_by_split(read):
    text = json.dumps({"train": RECORDS[:1], "val": RECORDS[1:]})
    assert read(text, split="validation") == RECORDS[1:]
    with pytest.raises(BadInput, match="no split 'test'; give --split train or val"):
        read(text, split="test")
    with pytest.raises(BadInput, match="it holds train, val"):
        read(text)


def test_parquet_gives_plain_values_and_the_names_of_classes(tmp_path, read):
    features = {"label": {"_type": "ClassLabel", "names": ["no", "yes"]}}
    columns = {"label": [1, -1], "x": [0.5, float("nan")], "s": [{"a": 1}, {"b": 2}]}
    table = pa.table(
        columns, metadata={"huggingface": json.dumps({"info": {"features": features}})}
    )
    pq.write_table(table, path := tmp_path / "a.parquet")
    assert read(path.read_bytes()) == [
        {"label": "yes", "x": 0.5, "s": {"a": 1}},
        {"label": None, "x": None, "s": {"b": 2}},
    ]
    with pytest.raises(BadInput, match="the Parquet file is cut off"):
        read(path.read_bytes()[:-20])
