import pytest

from roomspace.core.errors import BadInput
from roomspace.core.records import parse_json, read_csv, read_json_records


@pytest.mark.parametrize("text", ['{"a": 1}\n\n{"a": 2}', '[{"a": 1},\n{"a": 2}]'])
def test_json_lines_and_lists_give_the_same_records(tmp_path, text):
    (path := tmp_path / "file").write_text(text)
    assert [value for _, value in read_json_records(path)] == [{"a": 1}, {"a": 2}]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a": [1,', "line 7, column 10: the JSON is cut off"),
        ("[" * 65 + "]" * 65, "nested deeper"),
        ("[" * 100_000, "nested deeper"),
        ('"\\ud800"', "half of a character"),
        ("9" * 5000, "too many digits"),
        ('{"b": 0, "b": 0, "a": 1, "a": 2}', "line 7: the key 'a' comes twice"),
    ],
    ids=["cut", "deep", "very deep", "surrogate", "digits", "repeated key"],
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
    assert [row for _, row in read_csv(path)] == [{"q": "x, y", "a": "z"}]


def test_a_csv_row_with_too_many_cells_is_refused(tmp_path):
    (path := tmp_path / "file").write_text("q,a\nx, y,z\n")
    with pytest.raises(BadInput, match="line 2: 3 cells under 2 headers"):
        list(read_csv(path))


def test_a_long_cell_is_read(tmp_path):
    (path := tmp_path / "file").write_text("id,reply\n1," + "x" * 200_000)
    assert [len(row["reply"]) for _, row in read_csv(path)] == [200_000]
