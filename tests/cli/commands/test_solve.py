import gzip
import io
import json
import random
from pathlib import Path

import pytest

from roomspace.solver import limits
from roomspace.tasks.plugins import unload_plugins

LINE = (
    '{"id": "q1", "d": 144, "facts": [["bed", "NE", "desk"], ["desk", ["SWR", "CR"], "room"]], '
    '"query": ["desk", "bed"]}\n'
)
ANSWER = '{"id": "q1", "consistent": true, "gold": ["SW"]}\n'


@pytest.fixture
def solve(roomspace, tmp_path):
    def run(content, *options):
        path = tmp_path / "networks.jsonl"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return roomspace("solve", path, *options)

    return run


@pytest.mark.parametrize(
    "content",
    [
        LINE,
        "\ufeff\r\n" + LINE.replace("\n", "\r\n\r\n"),
        LINE.lower().encode("utf-16"),
        gzip.compress(LINE.encode()),
        json.dumps([json.loads(LINE)], indent=2),
    ],
    ids=["clean", "windows", "utf-16", "gzip", "list"],
)
def test_a_file_however_it_is_saved(solve, content):
    done = solve(content)
    assert (done.returncode, done.stdout, done.stderr) == (0, ANSWER, "")


def test_standard_input(roomspace, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(2 * LINE.encode())))
    assert roomspace("solve", "-").stdout == 2 * ANSWER


def test_the_original_rules(solve):
    line = '{"facts": [["a", "TPP", "room"], ["a", "NTPP", "room"]]}'
    assert solve(line).stdout == '{"consistent": false}\n'
    assert solve(line, "--rules", "original").stdout == '{"consistent": true}\n'
    assert "did you mean 'original'" in solve(line, "--rules", "orignal").stderr


def test_a_plugin_is_solved_and_explained(solve):
    line = '{"facts": [["a", "FR3", "b"]], "query": ["b", "a"], "calculus": "reach"}'
    done = solve(line, "--plugin", Path(__file__).parents[3] / "examples/reach.py", "--explain")
    unload_plugins()
    answer = json.loads(done.stdout)
    assert answer["gold"] == ["reach:apart"]
    assert answer["proofs"][0]["explanation"].startswith("The b cannot be within reach of the a")


def test_the_search_limit_is_an_error_on_its_line(solve, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STEPS", 10)
    facts = [[i, "cone:N", i + 1] for i in range(3)]
    done = solve(json.dumps({"facts": facts, "query": [0, 3], "calculus": "cone"}) + "\n" + LINE)
    first, second = done.stdout.splitlines(keepends=True)
    assert (done.returncode, list(json.loads(first)), second) == (1, ["error"], ANSWER)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [(LINE[:40], "the JSON is cut off"), (LINE.replace("NE", "UP"), "fact 1: unknown code 'UP'")],
)
def test_a_bad_line_is_named(solve, bad, cause):
    done = solve(f"{LINE}\n{bad}")
    assert (done.returncode, done.stdout) == (2, ANSWER)
    assert "networks.jsonl, line 3" in done.stderr and cause in done.stderr


def test_an_empty_file_is_refused(solve):
    assert "no network" in solve("\n").stderr


def test_a_damaged_line_gives_an_answer_or_one_line(solve):
    rng, statuses = random.Random(0), set()
    values = "null", "true", "[]", "{}", "1e999", "-1", '""', '[["x"]]', '"room"', '"rcc8:EQ"'
    parts = '"bed"', '"NE"', "144", '["SWR", "CR"]', '"room"', '["desk", "bed"]', '"q1"'
    for _ in range(20):
        i, j = sorted(rng.sample(range(len(LINE)), 2))
        for text in (
            LINE[:i] + LINE[j:],
            LINE[:i] + LINE[j] + LINE[i + 1 : j] + LINE[i] + LINE[j + 1 :],
            LINE.replace(rng.choice(parts), rng.choice(values), 1),
        ):
            done = solve(text, "--explain")
            statuses.add(done.returncode)
            assert done.stderr.count("\n") == (done.returncode == 2)
    assert statuses == {0, 2}
