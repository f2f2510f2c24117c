import io
from itertools import islice

import pytest
from PIL import Image

from roomspace.core.seeding import Seed
from roomspace.evaluation.extensions.episodes import section as sections
from roomspace.evaluation.extensions.episodes.games import game_for
from roomspace.evaluation.extensions.episodes.replay import MAX_FRAMES, animate
from roomspace.evaluation.reply import Reply
from roomspace.evaluation.scoring.marked import Marked
from roomspace.tasks.suites.puzzles.board import written
from roomspace.tasks.suites.puzzles.prompt import puzzle_in
from roomspace.tasks.suites.puzzles.search import shortest_route
from roomspace.tasks.suites.puzzles.suite import PUZZLES, PuzzleOptions


@pytest.fixture(scope="module")
def rows():
    made = islice(PUZZLES.generate(PuzzleOptions(level="4,5"), Seed()), 4)
    return [row | {"id": str(number)} for number, row in enumerate(made)]


@pytest.fixture
def one_shot(rows):
    """Two right, one that reaches E against the rules, and one that is no path."""
    shortcut = written(*shortest_route(puzzle_in(rows[1]["prompt"])))
    texts = rows[0]["answer"][0], shortcut, rows[2]["answer"][0], "(0,0), (5,5)"
    return [
        Marked("m", "puzzles", row, Reply(id=row["id"], reply=text), PUZZLES.mark(row, text))
        for row, text in zip(rows, texts, strict=True)
    ]


def test_figures_stand_beside_the_baselines(rows, one_shot):
    overall, by_level, by_rule = sections.puzzles_section(one_shot).tables
    model, random, shortest = overall.rows
    assert model == ["m", 4, 0.5, 0.75, None]
    assert random[:3] == ["random", 20, 0]
    assert shortest == ["A*", 4, 0, 1, 1]
    assert [line for line in by_level.rows if "m" in line] == [
        [4, "m", 2, 1, 1, None],
        [5, "m", 2, 0, 0.5, None],
    ]
    for rule, _, count, solved, *_ in (line for line in by_rule.rows if "m" in line):
        levels = [row["level"] for row in rows if rule in row["rules"]]
        assert (count, solved) == (len(levels), levels.count(4) / len(levels))
    assert sections.walks_section([]) is None


def test_without_gymnasium_the_figures_remain(one_shot, monkeypatch):
    monkeypatch.setattr(sections, "find_spec", lambda name: None)
    section = sections.puzzles_section(one_shot)
    assert section.tables[0].rows == [["m", 4, 0.5, 0.75, None]]
    assert "'gym' extra" in section.note


def test_an_animation_has_a_frame_a_step_up_to_a_limit(rows, right_actions):
    def frames(actions):
        return Image.open(io.BytesIO(animate(game_for(rows[0], "steps"), actions))).n_frames

    assert frames(right_actions(rows[0])[:5]) == 6
    assert frames([{"odd": 1}, None, "up"] * MAX_FRAMES) == MAX_FRAMES + 1


@pytest.mark.usefixtures("no_plots")
def test_from_the_command_line(roomspace, scripted, right_actions, step_of, tmp_path):
    roomspace("suite", "puzzles", "--size", 1, "--level", 1, "--out", "puzzles")
    script = right_actions(next(PUZZLES.generate(PuzzleOptions(level=1), Seed())))
    sent = scripted(lambda messages, _: f"Answer: {script[step_of(messages[-1].text)]}")
    flags = "--model", "mockllm/model", "--out", "replies.jsonl"
    for way in ("backtracking", "--modality", "both"), ("steps", "--max-steps", 2):
        result = roomspace("eval", "puzzles", *flags, "--play", *way)
        assert result.returncode == 0, result.stderr
    assert len(sent) == len(script) + 2
    result = roomspace("score", "puzzles", "replies.jsonl", "--out", "report")
    assert "random, backtracking" in result.stdout
    assert "A*, 2 steps" in result.stdout
    (page,) = (tmp_path / "report").glob("*.html")
    assert page.read_text().count("data:image/gif") == 2
    assert "Solved." in page.read_text()
    assert "Not finished." in page.read_text()


@pytest.mark.usefixtures("no_plots")
def test_walks_from_the_command_line(roomspace, scripted, small_dataset):
    scripted(lambda messages, _: "Answer: stop")
    flags = "--model", "mockllm/model", "--out", "replies.jsonl", "--limit", 2
    assert roomspace("eval", small_dataset, *flags, "--play", "steps").returncode == 0
    lines = roomspace("score", small_dataset, "replies.jsonl").stdout.split("Walks")[1].splitlines()
    figures = {words[0]: words[1:] for words in map(str.split, lines) if words}
    assert figures["mockllm/model"] == ["2", "0.000", "0.000", "1.000"]
    assert figures["A*"] == ["2", "1.000", "1.000", "1.000"]
