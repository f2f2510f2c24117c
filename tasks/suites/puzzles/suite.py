"""The `puzzles` suite."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from PIL import Image
from pydantic import Field, field_validator

from roomspace.core.errors import BadInput, unknown
from roomspace.core.ranges import Numbers, Words
from roomspace.core.records import Row
from roomspace.core.seeding import Seed
from roomspace.tasks.options import TaskOptions
from roomspace.tasks.suites.prompts import checked_by
from roomspace.tasks.suites.puzzles.board import RULES
from roomspace.tasks.suites.puzzles.drawing import draw_puzzle
from roomspace.tasks.suites.puzzles.generator import LEVELS, generate
from roomspace.tasks.suites.puzzles.marking import mark, read_path
from roomspace.tasks.suites.puzzles.prompt import puzzle_in
from roomspace.tasks.suites.puzzles.rows import COLUMNS, GENERATED, row_for
from roomspace.tasks.suites.puzzles.rules import violations
from roomspace.tasks.task import Suite


class PuzzleOptions(TaskOptions):
    level: Numbers = Field(tuple(LEVELS), description="Difficulty levels, from 1 to 5.")
    rules: Words = Field(RULES, description="The rules that may occur; a ylop brings a polyshape.")

    @field_validator("level")
    @classmethod
    def _known_levels(cls, levels: tuple[int, ...]) -> tuple[int, ...]:
        if strange := set(levels) - set(LEVELS):
            raise ValueError(
                f"there is no level {min(strange)}; levels run from 1 to {len(LEVELS)}"
            )
        return levels

    @field_validator("rules")
    @classmethod
    def _known_rules(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        wanted = [name.lower().removesuffix("s") for name in names]
        if strange := [name for name in wanted if name not in RULES]:
            raise ValueError(unknown("rule", strange[0], RULES))
        return tuple(rule for rule in RULES if rule in wanted)


def items(options: PuzzleOptions, seed: Seed) -> Iterator[Row]:
    for index in count():
        level = options.level[index % len(options.level)]
        rng = replace(seed, index=index).generator("puzzles", level)
        puzzle, solution = generate(level, rng, options.rules)
        yield row_for(puzzle, level, solution)


def faults(row: Row) -> Iterator[str]:
    try:
        puzzle = puzzle_in(row["prompt"] or "")
        solution = read_path(", ".join(filter(None, row["answer"] or ())), puzzle) or []
        yield from (f"the answer breaks a rule: {fault}" for fault in violations(puzzle, solution))
    except BadInput as error:
        yield str(error)
    else:
        yield from checked_by(lambda prompt: row_for(puzzle, row["level"], solution))(row)


def draw(row: Row, reply: str) -> Image.Image:
    puzzle = puzzle_in(row["prompt"])
    return draw_puzzle(puzzle, read_path(reply, puzzle) or [], judged=True)


PUZZLES = Suite(
    name=GENERATED,
    summary="Draw a path across a grid under the seven rules of SPaRC.",
    options=PuzzleOptions,
    columns=COLUMNS,
    generate=items,
    check=faults,
    mark=mark,
    draw=draw,
)
