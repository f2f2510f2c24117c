import re
from dataclasses import replace

import pytest

from roomspace.calculi.rcc8 import RCC8
from roomspace.evaluation.methods.direct import worked_answer
from roomspace.evaluation.methods.method import Item
from roomspace.tasks.answers.marking import mark_answer
from roomspace.tasks.stories.checking import text_faults
from roomspace.tasks.stories.derivations.checking import is_sound
from roomspace.tasks.stories.derivations.gaps import refute_on_grid
from roomspace.tasks.stories.derivations.regions import derive_regions
from roomspace.tasks.stories.derivations.steps import Among, Gap, in_order
from roomspace.tasks.stories.kinds import CLASSIC_KINDS
from roomspace.tasks.stories.settings import TextSettings

OPTIONS = {"kinds": (*CLASSIC_KINDS, "rcc8", "cone"), "reasoning": True, "views": "top_down"}
FAR_AND_BACK = [("a", "NE", "b"), ("a", "FR2", "b"), ("c", "NE", "b"), ("c", "CL2", "b")]
NESTED = [("a", "rcc8:NTPP", "b"), ("c", "rcc8:EC", "b"), ("a", "rcc8:PO", "c")]


@pytest.fixture(scope="module")
def rows(sampled_rooms, ask):
    return ask(sampled_rooms[:5], **OPTIONS)


def test_a_derivation_ends_with_the_right_answer_and_not_before(rows):
    for row in rows:
        if row["kind"] == "cone":
            assert row["reasoning"] is None
            continue
        *steps, last = row["reasoning"].splitlines()
        assert last.startswith("Answer: ") and mark_answer(row, row["reasoning"]).right
        assert not re.search(r"\b(Yes|No|Answer)\b", " ".join(steps))
        numbers = [int(number) for number in re.findall(r"^(\d+)\. ", row["reasoning"], re.M)]
        assert numbers == list(range(1, len(numbers) + 1))


def test_verify_notices_a_changed_step(rows, sampled_rooms):
    own, settings = [row for row in rows if row["scene_id"] == 0], TextSettings(**OPTIONS)
    assert list(text_faults("text", own, sampled_rooms[0], settings)) == []
    own[0] = own[0] | {"reasoning": own[0]["reasoning"].replace("at least", "at most")}
    assert list(dict(text_faults("text", own, sampled_rooms[0], settings))) == [own[0]["id"]]


def test_worked_examples_use_it(rows):
    assert worked_answer(Item("text", rows[0], rows[0]["prompt"])) == rows[0]["reasoning"]


def test_what_can_hold_is_not_refuted():
    assert refute_on_grid([*FAR_AND_BACK, ("a", "NW", "c")], 12) is None
    assert derive_regions([*NESTED[:2], ("a", "rcc8:DC", "c")], RCC8.algebra)[1] is None


def test_cases_are_split_where_narrowing_stalls():
    facts = [("a", "FR3", "b"), ("a", "CL3", "c"), ("c", "CL3", "b"), ("a", "NE", "b")]
    proof = refute_on_grid(facts, 12)
    assert any(step.rule == "cases" for step in in_order([proof])) and is_sound(proof, facts, 12)


@pytest.mark.parametrize("facts", [[*FAR_AND_BACK, ("a", "SW", "c")], NESTED])
def test_the_checker_refuses_each_step_that_claims_too_much(facts):
    is_of_regions = facts is NESTED
    proof = derive_regions(facts, RCC8.algebra)[1] if is_of_regions else refute_on_grid(facts, 12)
    assert is_sound(proof, facts, 12) and not is_sound(proof, facts[1:], 12)
    for step in in_order([proof]):
        match step.conclusion:
            case Gap() as gap:
                wrong = replace(step, conclusion=gap._replace(least=gap.least + 1))
            case Among() as among:
                wrong = replace(step, conclusion=among._replace(codes=frozenset(["rcc8:EQ"])))
            case None:
                wrong = replace(step, premises=step.premises[:1] * 2)
        assert not is_sound(wrong, facts, 12)
