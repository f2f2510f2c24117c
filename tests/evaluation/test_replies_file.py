import pytest

from roomspace.core.errors import BadInput
from roomspace.evaluation.reading.replies import read_replies
from roomspace.evaluation.replies_file import append_line, prepare_to_append

CLEAN = '{"id": "7", "reply": "So:\\nAnswer: No", "model": "m", "repeat": 1}\n'


@pytest.mark.parametrize("ending", [CLEAN + CLEAN[:30], CLEAN.rstrip(), CLEAN])
def test_appending_mends_the_last_line(tmp_path, ending):
    (path := tmp_path / "a.jsonl").write_text(ending)
    prepare_to_append(path)
    append_line(path, {"id": "8", "reply": "half \ud83d"})
    assert [reply.id for reply in read_replies(path)] == ["7", "8"]


def test_someone_elses_file_is_left_alone(tmp_path):
    (path := tmp_path / "notes.txt").write_text("my notes")
    with pytest.raises(BadInput, match="choose another --out"):
        prepare_to_append(path, overwrite=True)
    assert path.read_text() == "my notes"
