from collections import Counter

import numpy as np
import pytest

from roomspace.calculi.cardinal import CARDINAL
from roomspace.solver.networks import ConstraintNetwork
from roomspace.tasks.stories.proofs import facts_in
from roomspace.tasks.stories.weights import weigh


@pytest.mark.parametrize("kind", ["layout", "o2", "rcc8"])
def test_answers_are_balanced_and_varied(sampled_rooms, ask, kind):
    rows = ask(sampled_rooms, kinds=kind, views="top_down")
    finds, coulds = rows[::2], rows[1::2]
    assert len(coulds) == len(sampled_rooms)
    assert 0.38 < np.mean([row["answer"] == ["Yes"] for row in coulds]) < 0.62
    assert max(Counter(tuple(row["gold"]) for row in finds).values()) < 0.35 * len(finds)
    assert len({row["asked"] for row in coulds}) >= 6
    assert all(row["truth"] in row["gold"] for row in rows)


def test_neither_zones_nor_pairs_alone_rule_out_every_no(sampled_rooms, ask):
    rows = ask(sampled_rooms, kinds="o2+layout", views="top_down")
    noes = [row for row in rows if row["answer"] == ["No"]]
    for zones in (True, False):
        missed = 0
        for row in noes:
            facts = [fact for fact in facts_in(row["facts"]) if (fact[2] == "room") == zones]
            missed += row["asked"] in ConstraintNetwork(facts, CARDINAL).gold(
                row["subject"], row["object"]
            )
        assert missed > 0.25 * len(noes)


def test_a_classic_row_has_the_same_gold_on_the_finest_grid(sampled_rooms, ask):
    for row in ask(sampled_rooms[:40], kinds="o2+d2", d=36, views="top_down")[::2]:
        finest = ConstraintNetwork(facts_in(row["facts"]), CARDINAL, 36**2)
        assert row["stable"]
        assert finest.gold(row["subject"], row["object"]) == row["gold"]


def test_every_size_is_drawn_as_asked(sampled_rooms, ask):
    rows = ask(sampled_rooms[:12], kinds="o2", n="4,6", m="3-7", views="top_down")
    assert {(row["n"], row["m"]) for row in rows} == {
        (4, 3),
        (4, 4),
        (4, 5),
        (6, 5),
        (6, 6),
        (6, 7),
    }
    assert all(len(row["facts"]) == row["m"] for row in rows)
    assert {row["hops"] for row in rows if (row["n"], row["m"]) == (4, 3)} == {2, 3}


def test_weights_favour_the_yes_and_the_no_that_look_alike():
    relations = np.array([[0, 0], [5, 5], [0, 1], [7, 7]])
    yes = np.array([[True, True, False, False]])
    weights = weigh(relations, np.array([0.9, 0.1]), np.zeros(4), np.array([~yes, yes]))
    assert weights.sides[1, 0, 0] > 0.8 < weights.sides[0, 0, 2]
    assert weights.sides.sum(axis=-1) == pytest.approx(1)


def test_half_of_the_stories_cannot_be_true(sampled_rooms, ask):
    rows = ask(sampled_rooms[:80], "consistency", kinds="o2+d2", views="top_down")
    false = [row for row in rows if row["answer"] == ["No"]]
    assert 0.33 < len(false) / len(rows) < 0.67
    for row in false:
        core = row["refutation"][0]["facts"]
        assert row["facts"][row["changed"]] in core
        assert len({(fact["subject"], fact["object"]) for fact in core}) > 1
    assert any(row["changed"] is not None for row in rows if row["answer"] == ["Yes"])
