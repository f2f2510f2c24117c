import json

import pytest

from roomspace.core.errors import BadInput
from roomspace.evaluation.appending import appending

CLEAN = '{"id": "7", "reply": "A reply of some length."}\n'


@pytest.mark.parametrize("ending", [CLEAN + CLEAN[:30], CLEAN.rstrip(), CLEAN])
def test_appending_mends_the_last_line(tmp_path, ending):
    (path := tmp_path / "a.jsonl").write_text(ending)
    with appending(path) as file:
        file.add({"id": "8", "reply": "half \ud83d"})
    assert [json.loads(line)["id"] for line in path.read_text().splitlines()] == ["7", "8"]


def test_someone_elses_file_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("my notes")
    with pytest.raises(BadInput, match="choose another --out"), appending(path, overwrite=True):
        pass
    assert path.read_text() == "my notes"


def test_a_file_has_one_writer_under_any_of_its_names(tmp_path):
    (path := tmp_path / "a.jsonl").write_text(CLEAN)
    (link := tmp_path / "b.jsonl").symlink_to(path)
    with appending(path), pytest.raises(BadInput, match="another run"), appending(link, True):
        pass
    with appending(link):
        assert path.read_text() == CLEAN
