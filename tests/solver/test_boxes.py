"""The box solver against plain enumeration, and against Allen's published table."""

import json
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from roomspace.calculi import BoxCalculus
from roomspace.calculi.boxes import orders
from roomspace.calculi.registry import CALCULI
from roomspace.core.errors import BadInput
from roomspace.solver import limits
from roomspace.solver.convex import convex_parts
from roomspace.solver.records import solve_record
from roomspace.solver.registry import domain_solver

ALLEN = CALCULI["allen_x"]
SCRAMBLE = BoxCalculus(
    name="scramble",  # Its relations are far from convex, and tie x to z.
    relate=lambda a, b: (orders(a, b)[..., 0] * 3 + orders(a, b)[..., 2] ** 2) % 9,
    relations={str(i): str(i) for i in range(9)},
    convention="None.",
)


@cache
def interval_orders(n):
    """`[scenario, i, j]`: every way to order n intervals, which need at most 2n different ends."""
    intervals = np.array(list(combinations(range(2 * n), 2)), float)
    related = orders(intervals[:, None], intervals).astype(np.int8)
    chosen = np.indices((len(intervals),) * n, np.int8).reshape(n, -1).T
    every = related[chosen[:, :, None], chosen[:, None, :]]
    _, firsts = np.unique(
        every[:, *np.triu_indices(n, 1)] @ 13 ** np.arange(n * (n - 1) // 2), True
    )
    return every[firsts]


def enumerated_gold(facts, asked):
    """Of three boxes, in calculi that ignore heights."""
    each = interval_orders(3)

    def relation(calculus, a, b):
        return calculus.table[each[:, None, a, b], 0, each[:, a, b]]

    valid = np.ones((len(each),) * 2, bool)
    for a, options, b in facts:
        valid &= np.any([relation(calculus, a, b) == index for calculus, index in options], axis=0)
    return sum(1 << int(index) for index in np.unique(relation(asked, 0, 1)[valid]))


def random_facts(rng, calculi, n, count, most):
    """As (a, options, b). One option is mostly true of hidden boxes."""
    boxes, facts = np.sort(rng.random((n, 3, 6)).argsort()[..., :2]).astype(float), []
    for _ in range(count):
        a, b = map(int, rng.choice(n, 2, replace=False))
        chosen = rng.choice(calculi, rng.integers(1, most + 1))
        options = [(calculus, int(rng.integers(len(calculus.codes)))) for calculus in chosen]
        if rng.random() < 0.85:
            options[0] = chosen[0], int(chosen[0].relate(boxes[a], boxes[b]))
        facts.append((a, tuple(dict.fromkeys(options)), b))
    return facts


def solved(facts, calculi, n):
    solver = domain_solver(calculi, 0, [options for _, options, _ in facts])
    rows = np.array([(a, solver.numbers[options], b) for a, options, b in facts])
    gold, witnesses = solver.solve(rows, n, 0, 1, calculi[0])
    assert solver.possible(rows, n) == bool(gold)
    for index, boxes in enumerate(witnesses.astype(float)):
        if gold >> index & 1:
            assert (boxes[..., 0] < boxes[..., 1]).all()
            for a, options, b in [*facts, (0, [(calculi[0], index)], 1)]:
                assert any(c.relate(boxes[a], boxes[b]) == r for c, r in options)
    return solver, rows, gold


@pytest.mark.parametrize("seed", range(60))
def test_three_boxes_agree_with_enumeration(seed):
    rng = np.random.default_rng(seed)
    flat = [SCRAMBLE, *(CALCULI[name] for name in ("matrix", "allen_x", "allen_z", "matrix_z"))]
    calculi = list(rng.choice(flat, 2, replace=False))
    facts = random_facts(rng, calculi, 3, rng.integers(2, 6), 3)
    solver, rows, gold = solved(facts, calculi, 3)
    assert gold == enumerated_gold(facts, calculi[0])
    for mask, core in solver.cores(rows, 3, 0, 1, calculi[0], ~gold)[:1]:
        index = mask.bit_length() - 1
        assert not enumerated_gold([facts[f] for f in core], calculi[0]) >> index & 1
        for spared in core:
            assert enumerated_gold([facts[f] for f in core if f != spared], calculi[0]) >> index & 1


@pytest.mark.parametrize("seed", range(40))
def test_four_intervals_with_disjunctions_agree_with_enumeration(seed):
    facts, each = random_facts(np.random.default_rng(seed), [ALLEN], 4, 7, 5), interval_orders(4)
    valid = np.all([np.isin(each[:, a, b], [r for _, r in rs]) for a, rs, b in facts], axis=0)
    assert solved(facts, [ALLEN], 4)[2] == sum(1 << int(r) for r in np.unique(each[valid, 0, 1]))


def test_every_composition_of_vertical_agrees_with_enumeration():
    vertical, each = CALCULI["vertical"], interval_orders(3)
    triples = each[:, (0, 2, 0), (2, 1, 1)]
    # On x and z it matters only whether two extents share some length.
    _, firsts = np.unique(np.isin(triples, (0, 1, 7, 8)), True, axis=0)
    x, y, z = triples[firsts][:, None, None], triples[:, None], triples[firsts]
    possible = np.zeros((7, 7, 7), bool)
    possible[tuple(np.moveaxis(vertical.table[x, y, z], -1, 0))] = True
    solver = domain_solver([vertical])
    numbers = [solver.number[code] for code in vertical.codes]
    networks = np.array([[(0, r, 2), (2, s, 1)] for r, s in product(numbers, repeat=2)])
    assert np.array_equal(solver.golds(networks, 3, 0, 1, vertical), possible.reshape(49, 7))


@pytest.mark.parametrize("axis", "xyz")
def test_it_derives_allens_published_table(shared_data, axis):
    table = json.loads((shared_data / "calculi" / "allen_composition.json").read_text())
    assert len(table) == 169
    for cell, implied in table.items():
        first, second = (f"allen_{axis}:{name}" for name in cell.split("|"))
        asked = {"facts": [["a", first, "b"], ["b", second, "c"]], "query": ["a", "c"]}
        gold = solve_record(asked | {"calculus": f"allen_{axis}"})["gold"]
        assert sorted(code.partition(":")[2] for code in gold) == sorted(implied), cell


def test_a_convex_relation_needs_no_search():
    for name in ("allen_y", "matrix", "matrix_x"):
        table = CALCULI[name].table
        assert {len(convex_parts(table == index)) for index in np.unique(table)} == {1}


def test_a_proof_has_boxes_and_words():
    facts = [["cup", "vertical:on", "tray"], ["tray", "vertical:on", "table"]]
    asked = {"facts": facts, "query": ["cup", "table"], "calculus": "vertical"}
    answer = solve_record(asked, explain=True)
    assert answer["gold"] == ["vertical:above", "vertical:higher"]
    assert answer["proofs"][0]["core"] == facts
    heights = [box[1] for box in answer["proofs"][1]["witness"].values()]
    assert heights == [[2, 3], [1, 2], [0, 1]]
    with pytest.raises(BadInput, match=r"cardinal is about points and vertical about boxes"):
        solve_record(asked | {"calculus": "cardinal"})


def test_it_does_not_guess_past_its_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_STEPS", 5)
    assert "error" in solve_record({"facts": [[i, "vertical:higher", i + 1] for i in range(3)]})
