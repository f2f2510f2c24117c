import json
from itertools import combinations, compress, product

import numpy as np
import pytest

from roomspace.calculi.algebra import Algebra, RegionCalculus
from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.rcc8 import RCC8
from roomspace.solver import limits
from roomspace.solver.registry import domain_solver

SOLVER = domain_solver([RCC8])


def is_closed(scenarios, algebra=RCC8.algebra):
    implied = algebra.composition[scenarios[..., :, :, None], scenarios[..., None, :, :]]
    return (implied >> scenarios[..., :, None, :] & 1).all(axis=(-1, -2, -3))


def satisfies(scenarios, facts):
    return (facts[:, 1] >> scenarios[..., facts[:, 0], facts[:, 2]] & 1).all(axis=-1)


def test_it_gives_the_verdicts_of_gqr(shared_data):
    bits = {name.lower(): 1 << index for index, name in enumerate(RCC8.relations)}
    lines = (shared_data / "rcc8_networks" / "networks.jsonl").read_text().splitlines()
    assert len(lines) == 82
    for network in map(json.loads, lines):
        stated = network["constraints"]
        facts = np.array([(a, sum(map(bits.get, names.split())), b) for a, b, names in stated])
        witness = SOLVER.witness(facts, network["nodes"])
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
    assert SOLVER.solve(facts, 4, 0, 1, RCC8).gold == sum(1 << index for index in gold)
    for index in set(range(8)) - gold:
        core = SOLVER.core(facts, 4, (0, 1 << index, 1))
        assert index not in allowed(core)
        assert all(index in allowed([row for row in core if row != spared]) for spared in core)


def test_it_takes_any_algebra():
    class Directions(RegionCalculus):
        algebra = Algebra.observed(CARDINAL.codes, CARDINAL.table(6))

    calculus = Directions(name="d", relations=CARDINAL.relations, convention="", prefixed=False)
    solver = domain_solver([calculus])
    north_east, south = (1 << CARDINAL.codes.index(code) for code in ("NE", "S"))
    networks = np.array([[(0, north_east, 1), (1, mask, 2)] for mask in (south, -1)])
    golds = [list(compress(CARDINAL.codes, g)) for g in solver.golds(networks, 3, 0, 2, calculus)]
    assert golds == [["NE", "E", "SE"], list(CARDINAL.codes)]


def test_it_does_not_guess_past_its_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_STEPS", 3)
    with pytest.raises(limits.SearchLimit):
        SOLVER.possible(np.array([(0, 0b11, 1)]), 6)
