import re
from itertools import combinations, islice

import numpy as np
import pytest

from roomspace.core.seeding import Seed, generator
from roomspace.tasks.suites.puzzles.board import RULES
from roomspace.tasks.suites.puzzles.generator import LEVELS, generate
from roomspace.tasks.suites.puzzles.prompt import prompt_for, puzzle_in
from roomspace.tasks.suites.puzzles.rules import solves
from roomspace.tasks.suites.puzzles.search import random_route
from roomspace.tasks.suites.puzzles.suite import PUZZLES, PuzzleOptions


def made(count, seed=0, **options):
    return list(islice(PUZZLES.generate(PuzzleOptions(**options), Seed(seed)), count))


@pytest.fixture(scope="module")
def rows():
    return made(100)


def test_every_level_and_rule_comes_with_a_solution(rows):
    assert [row["level"] for row in rows[:6]] == [1, 2, 3, 4, 5, 1]
    assert {rule for row in rows for rule in row["rules"]} == set(RULES)
    for row in rows:
        assert len(row["rules"]) == row["level"] + 1
        assert not list(PUZZLES.check(row))
        assert PUZZLES.mark(row, f"Answer: {row['answer'][0]}").credit == 1


def test_a_seed_repeats_and_another_differs(rows):
    assert made(5) == rows[:5]
    assert not {row["prompt"] for row in made(5, seed=1)} & {row["prompt"] for row in rows}


def test_luck_fades_with_the_level(rows):
    rng, luck = generator(1), dict.fromkeys(LEVELS, 0)
    for row in rows:
        puzzle = puzzle_in(row["prompt"])
        luck[row["level"]] += sum(solves(puzzle, random_route(puzzle, rng)) for _ in range(10))
    assert 60 > luck[1] > luck[2] > luck[5]


@pytest.mark.parametrize("level", [1, 2])
def test_any_choice_of_rules_can_be_met_on_the_smallest_boards(level):
    for allowed in [*combinations(RULES, 1), *combinations(RULES, level + 1)]:
        puzzle, path = generate(level, generator(allowed), allowed)
        assert solves(puzzle, path)
        assert set(puzzle.rules) <= {*allowed, *["polyshape"] * ("ylop" in allowed)}


def test_a_prompt_states_just_the_rules_on_its_board(rows):
    for row in rows:
        stated = re.findall(r"^- (\w+?)s? \(", row["prompt"], re.MULTILINE)
        assert [name.lower() for name in stated] == row["rules"]


@pytest.mark.parametrize(
    "words",
    [
        "x grows to the right and y downwards",
        "A gap does not separate them",
        "exactly two symbols of the star's colour, the star itself included",
        "exactly 1 (A), 2 (B), 3 (C) or 4 (D)",
        "may not be rotated or mirrored",
        "once more for each ylop",
        "R is red, B is blue",
        "S is at (2,0) and E at (2,4)",
        "Shape 4:\n##\n#.\n",
    ],
)
def test_the_wording_that_the_checker_relies_on(board, words):
    assert words in prompt_for(board("*-R A-B P-R-4 Y-B-1"))


def test_faults_finds_a_changed_row(rows):
    row = rows[4]
    cut = row["answer"][0].rpartition(", (")[0]
    assert "breaks a rule: path" in next(PUZZLES.check(row | {"answer": [cut]}))
    assert next(PUZZLES.check(row | {"rules": []})).startswith("rules is []")
    assert list(PUZZLES.check(row | {"prompt": "?"})) == ["the prompt shows no puzzle"]


def test_a_picture_shows_whether_the_reply_is_right(rows):
    def shows(reply, colour):
        return (np.array(PUZZLES.draw(rows[2], reply)) == colour).all(axis=-1).any()

    green, pink = (0x7D, 0xF2, 0x9A), (0xFF, 0x14, 0x93)
    assert shows(rows[2]["answer"][0], green)
    assert not shows(rows[2]["answer"][0], pink)
    assert shows("(0,0), (500,-3)", pink)
    assert not shows("no idea", green)


@pytest.mark.parametrize(
    ("flags", "cause"), [(("--level", "6"), "no level 6"), (("--rules", "stra"), "'star'?")]
)
def test_bad_options(roomspace, tmp_path, flags, cause):
    result = roomspace("suite", "puzzles", "--size", 1, "--out", tmp_path / "out", *flags)
    assert result.returncode == 2
    assert cause in result.stderr
