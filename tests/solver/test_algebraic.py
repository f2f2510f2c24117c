import json
from itertools import combinations, product

import numpy as np
import pytest

from roomspace.calculi import BoxCalculus
from roomspace.calculi.algebra import Algebra, RegionCalculus
from roomspace.calculi.boxes import orders
from roomspace.calculi.rcc8 import RCC8
from roomspace.solver import limits
from roomspace.solver.registry import domain_solver


def is_closed(scenarios, algebra=RCC8.algebra):
    triples = scenarios[..., :, :, None], scenarios[..., None, :, :], scenarios[..., :, None, :]
    return algebra.composition[triples].all(axis=(-1, -2, -3))


def solver_and_rows(facts):
    """For facts whose relation is a mask."""
    lists = [tuple((RCC8, i) for i in range(8) if mask >> i & 1) for mask in facts[:, 1]]
    solver, rows = domain_solver([RCC8], 0, lists), facts.copy()
    rows[:, 1] = [solver.numbers[options] for options in lists]
    return solver, rows


def satisfies(scenarios, facts):
    return (facts[:, 1] >> scenarios[..., facts[:, 0], facts[:, 2]] & 1).all(axis=-1)


def test_it_gives_the_verdicts_of_gqr(shared_data):
    bits = {name.lower(): 1 << index for index, name in enumerate(RCC8.relations)}
    lines = (shared_data / "rcc8_networks" / "networks.jsonl").read_text().splitlines()
    assert len(lines) == 82
    for network in map(json.loads, lines):
        stated = network["constraints"]
        facts = np.array([(a, sum(map(bits.get, names.split())), b) for a, b, names in stated])
        solver, rows = solver_and_rows(facts)
        witness = solver.witness(rows, network["nodes"])
        assert (witness is not None) == network["consistent"], network["id"]
        assert witness is None or (is_closed(witness) and satisfies(witness, facts))


@pytest.fixture(scope="module")
def scenarios():
    """Every way in which four regions can be related."""
    choices = np.array(list(product(range(8), repeat=6)), np.int8)
    every = np.full((len(choices), 4, 4), RCC8.algebra.identity, np.int8)
    for (a, b), chosen in zip(combinations(range(4), 2), choices.T, strict=True):
        every[:, a, b], every[:, b, a] = chosen, RCC8.algebra.converse[chosen]
    return np.concatenate([part[is_closed(part)] for part in np.split(every, 64)])


@pytest.mark.parametrize("seed", range(60))
def test_gold_and_cores_agree_with_enumeration(scenarios, seed):
    rng = np.random.default_rng(seed)
    pairs = [rng.choice(4, 2, replace=False) for _ in range(rng.integers(2, 6))]
    facts = np.array([(a, sum({*(1 << rng.integers(8, size=3))}), b) for a, b in pairs])

    def allowed(rows):
        return set(scenarios[satisfies(scenarios, facts[rows]), 0, 1].tolist())

    gold = allowed(slice(None))
    solver, rows = solver_and_rows(facts)
    assert solver.solve(rows, 4, 0, 1, RCC8).gold == sum(1 << index for index in gold)
    for index in set(range(8)) - gold:
        core = solver.core(rows, 4, (0, solver.number[RCC8.codes[index]], 1))
        assert index not in allowed(core)
        assert all(index in allowed([row for row in core if row != spared]) for spared in core)


def test_the_169_relations_of_rectangles_agree_with_the_solver_for_boxes():
    names = {str(index): "" for index in range(169)}
    boxes = BoxCalculus(
        name="r", relations=names, convention="", relate=lambda a, b: orders(a, b) @ (13, 0, 1)
    )
    ends = np.array(list(product(combinations(range(6), 2), [(0, 1)], combinations(range(6), 2))))

    class Rectangles(RegionCalculus):
        algebra = Algebra.observed(boxes.codes, boxes.relate(ends[:, None], ends))

    rng, golds = np.random.default_rng(0), []
    lists = [rng.choice(169, 12, replace=False).tolist() for _ in range(20)]
    pairs = np.array([rng.choice(4, 2, replace=False) for _ in range(40 * 4)]).reshape(40, 4, 2)
    chosen = rng.integers(len(lists), size=(40, 4))
    for calculus in (Rectangles(name="r", relations=names, convention=""), boxes):
        disjunctions = [tuple((calculus, index) for index in each) for each in lists]
        solver = domain_solver([calculus], 0, disjunctions)
        numbers = np.array([solver.numbers[options] for options in disjunctions])
        golds.append(solver.golds(np.insert(pairs, 1, numbers[chosen], axis=2), 4, 0, 1, calculus))
    assert np.array_equal(*golds) and 0.05 < golds[0].mean() < 0.9


def test_it_does_not_guess_past_its_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_STEPS", 3)
    solver, rows = solver_and_rows(np.array([(0, 0b11, 1)]))
    with pytest.raises(limits.SearchLimit):
        solver.possible(rows, 6)
