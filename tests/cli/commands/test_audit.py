import json

import pytest

ITEM = "1 B is above C.\n2 Where is B relative to C?\t{}\t1\n"


@pytest.mark.parametrize(
    ("label", "status", "verdict", "tally"),
    [("above", 0, "ok", "2 ok, 0 wrong"), ("below", 1, "wrong", "1 ok, 1 wrong")],
)
def test_verdicts_are_lines_and_faults_set_the_status(
    roomspace, tmp_path, label, status, verdict, tally
):
    (tmp_path / "qa1.txt").write_text(ITEM.format("above") + ITEM.format(label))
    done = roomspace("audit", "StepGame", tmp_path / "qa1.txt")
    assert done.returncode == status
    assert [json.loads(line)["verdict"] for line in done.stdout.splitlines()] == ["ok", verdict]
    assert done.stderr == f"2 items: {tally}, 0 undetermined, 0 contradictory, 0 unreadable\n"


@pytest.mark.parametrize(
    ("name", "message"),
    [("stepgam", "did you mean"), ("questions", "no solver can audit"), ("babi", "no such file")],
)
def test_bad_input_gets_one_line(roomspace, tmp_path, name, message):
    done = roomspace("audit", name, tmp_path / "absent.txt")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
