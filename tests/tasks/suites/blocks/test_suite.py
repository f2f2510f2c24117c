from collections import Counter
from itertools import combinations, product

import pytest
from ortools.sat.python import cp_model

from roomspace.core.compass import STRAIGHT_STEPS
from roomspace.core.seeding import generator
from roomspace.tasks.suites.blocks.check import PointAlgebraSolver, read_back, read_story
from roomspace.tasks.suites.blocks.generate import NestingSolver
from roomspace.tasks.suites.blocks.scene import BlockScene, SceneSize
from roomspace.tasks.suites.blocks.story import is_block, shapes_in
from roomspace.tasks.suites.blocks.suite import SUITE
from roomspace.tasks.suites.prompts import Unsolvable

STORY = """\
The page holds block B and block C. Block B is above block C.
Block B holds a red circle, a blue square and block D. The red circle touches the left edge of \
block B. The blue square is to the right of block D.
Block D holds a green circle and a black square. The green circle is below the black square.
Block C holds a blue triangle and a red square. The red square is to the left of the blue triangle.\
"""


def solved(question, story=STORY):
    return read_back(f"Conventions\n\n{story}\n\n{question}\n\nEnding")["answer"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Is the green circle above the red square?", ["Yes"]),
        ("Is the green circle to the right of the blue square?", ["No"]),
        ("Is the green circle to the left of the red circle?", ["No"]),
        ("Is the green circle to the right of the red circle?", ["Don't know"]),
        ("Is the red square to the left of the red circle?", ["Don't know"]),
        ("Is every circle above the blue triangle?", ["Yes"]),
        ("Is every circle to the left of the blue square?", ["Don't know"]),
        ("Is every square above the green circle?", ["No"]),
        ("Is at least one square above the green circle?", ["Yes"]),
        ("Is at least one circle to the right of the blue square?", ["No"]),
        ("Where is the black square relative to the blue square?", ["left"]),
        ("Where is the red circle relative to the blue square?", ["Don't know"]),
        ("Which blocks hold a shape that is to the left of the blue square?", ["B", "D"]),
        ("Which blocks hold a shape that is to the left of the red circle?", ["Don't know"]),
        ("Which is below the black square: the green circle or the red square?", ["both"]),
        ("Which is above the green circle: the red square or the black square?", ["black square"]),
    ],
)
def test_answers_by_hand(question, answer):
    assert solved(question) == answer


def test_no_block_is_an_answer_only_where_all_are_ruled_out():
    question = "Which blocks hold a shape that is above the red circle?"
    assert solved(question) == ["Don't know"]
    assert solved(question, STORY.replace("left edge", "top edge")) == ["none"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("The blue square is to", "The red circle is to", "contradicts"),
        ("a blue triangle and", "a blue triangle, a red circle and", "twice"),
        ("below the black square", "below the red square", "outside its block"),
        ("Block D holds", "Block E holds", "outside in"),
    ],
)
def test_an_unsound_story_is_a_fault(old, new, fault):
    with pytest.raises(Unsolvable, match=fault):
        solved("Is the green circle above the red square?", STORY.replace(old, new))


def test_the_generator_and_the_check_agree_on_every_pair():
    for seed in range(8):
        story = BlockScene(SceneSize(2, 3, 3), generator(seed)).story
        shapes, nesting, ends = (
            shapes_in(story)[None],
            NestingSolver(story),
            PointAlgebraSolver(story),
        )
        for claim in product(shapes, STRAIGHT_STEPS, shapes):
            assert nesting.decide(*claim) == ends.decide(*claim), claim


def can_be_drawn(story, a, side, b, holds):
    """With true geometry: square shapes, upright blocks, and no overlap within a group."""
    model, low, high = cp_model.CpModel(), {}, {}
    for name in (name for group in story for name in group.members):
        low[name], high[name] = ([model.new_int_var(0, 300, "") for _ in "xy"] for _ in "lh")
        for axis in 0, 1:
            model.add(low[name][axis] < high[name][axis])
        if not is_block(name):
            model.add(high[name][0] - low[name][0] == high[name][1] - low[name][1])

    def gap(first, axis, sign, second):
        near, far = (second, first) if sign > 0 else (first, second)
        return low[far][axis] - high[near][axis]

    for owner, members, contacts, orders in story:
        for axis in 0, 1:
            for name in members if owner else ():
                edge = contacts.get(name, (0, 0))[axis]
                before, after = (
                    low[name][axis] - low[owner][axis],
                    high[owner][axis] - high[name][axis],
                )
                model.add(before == 0 if edge < 0 else before >= 0)
                model.add(after == 0 if edge > 0 else after >= 0)
            for first, step, second in orders:
                if step[axis]:
                    model.add(gap(first, axis, step[axis], second) > 0)
        for first, second in combinations(members, 2):
            ways = {(axis, sign): model.new_bool_var("") for axis in (0, 1) for sign in (-1, 1)}
            for way, chosen in ways.items():
                model.add(gap(first, *way, second) > 0).only_enforce_if(chosen)
            model.add_bool_or(ways.values())
    way = {"left": (0, -1), "right": (0, 1), "below": (1, -1), "above": (1, 1)}[side]
    model.add(gap(a, *way, b) > 0 if holds else gap(a, *way, b) <= 0)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return solver.solve(model) != cp_model.INFEASIBLE


def test_a_geometric_solver_agrees_on_what_is_open(rows_of):
    rows = rows_of("blocks", 54, kinds="yes-no", blocks=2, depth=2)
    for row in (row for row in rows if row["quantifier"] == "the"):
        words = row["question"].rstrip("?").split()
        claim = " ".join(words[2:4]), row["asked"], " ".join(words[-2:])
        ways = tuple(can_be_drawn(read_story(row["story"]), *claim, h) for h in (True, False))
        answers = {(True, False): "Yes", (False, True): "No", (True, True): "Don't know"}
        assert row["answer"] == [answers[ways]]


@pytest.mark.parametrize(("blocks", "depth", "shapes"), [(2, 1, 3), (4, 3, 5)])
def test_the_smallest_and_largest_scenes_have_every_kind(rows_of, blocks, depth, shapes):
    rows = rows_of("blocks", 34, blocks=blocks, depth=depth, shapes=shapes)
    assert set(Counter(row["question_type"] for row in rows)) == {"yn", "fr", "fb", "co"}
    assert {(r["blocks"], r["depth"], r["shapes"]) for r in rows} == {(blocks, depth, shapes)}
    assert not [fault for row in rows for fault in SUITE.check(row)]


def test_a_picture_that_does_not_fit_is_a_fault(rows_of):
    row, other = rows_of("blocks", 2, blocks=2, depth=1, kinds="find-block")
    flipped = [box | {"left": -box["right"], "right": -box["left"]} for box in row["boxes"]]
    cut = {"bytes": row["image"]["bytes"][:200], "path": None}
    for change in {"image": other["image"]}, {"image": cut}, {"boxes": flipped}:
        assert "picture" in next(SUITE.check(row | change))
