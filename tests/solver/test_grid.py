"""The grid solver against plain enumeration, which knows only each calculus's table."""

import numpy as np
import pytest

from roomspace.calculi import PointCalculus
from roomspace.calculi.calculus import PlaceCalculus
from roomspace.calculi.domains import TILE
from roomspace.calculi.registry import BUILT_IN, CALCULI
from roomspace.solver import limits
from roomspace.solver.interface import ROOM_INDEX, Solver, members
from roomspace.solver.registry import domain_solver

CARDINAL = CALCULI["cardinal"]
SCRAMBLE = PointCalculus(
    name="scramble",  # Neither symmetric nor the same all over the grid.
    relate=lambda a, b, side: (a[..., 0] * b[..., 1] + 3 * a[..., 1] + b[..., 0] ** 2) % 11,
    relations={str(i): str(i) for i in range(12)},
    convention="None.",
)
ON_TILES = [SCRAMBLE, *(c for c in BUILT_IN if c.domain is TILE)]
KINDS = ["cardinal+zone", "cardinal+zone+wall", "cardinal+distance2", "cardinal+distance3+zone"]


def random_network(rng, calculi, side, n, lies=0.1):
    """Facts as (a, calculus, index, b), mostly true of a hidden placement."""
    tiles, facts = rng.integers(side * side, size=n), []
    for _ in range(rng.integers(n - 1, 2 * n)):
        a, b = map(int, rng.choice(n, 2, replace=False))
        for calculus in calculi:
            if rng.random() < 0.7:
                end = ROOM_INDEX if isinstance(calculus, PlaceCalculus) else b
                true = relation(calculus, side, tiles, a, end)
                index = rng.integers(len(calculus.codes)) if rng.random() < lies else true
                facts.append((a, calculus, int(index), end))
    return facts


def relation(calculus, side, tiles, a, b):
    return calculus.table(side)[tiles[a]] if b < 0 else calculus.table(side)[tiles[a], tiles[b]]


def enumerated_gold(facts, side, n, asked):
    tiles = np.ix_(*[np.arange(side * side)] * n)
    valid = np.ones((side * side,) * n, bool)
    for a, calculus, index, b in facts:
        valid &= relation(calculus, side, tiles, a, b) == index
    table = asked.table(side)
    met = valid.reshape(*table.shape, -1).any(axis=-1)
    return sum(1 << int(index) for index in np.unique(table[met]))


def numbered(solver, facts):
    rows = [(a, solver.number[calculus.codes[0]] + index, b) for a, calculus, index, b in facts]
    return np.array(rows, np.int64).reshape(-1, 3)


def assert_witnessed(solution, facts, side, asked, b):
    for index, tiles in enumerate(solution.witnesses):
        if solution.gold >> index & 1:
            for a, calculus, stated, end in [*facts, (0, asked, index, b)]:
                assert relation(calculus, side, tiles, a, end) == stated


@pytest.mark.parametrize("seed", range(240))
def test_gold_witnesses_and_cores_agree_with_enumeration(seed):
    rng = np.random.default_rng(seed)
    side, n = [(6, 3), (9, 3), (6, 4)][seed % 3]
    calculi = [ON_TILES[i] for i in rng.choice(len(ON_TILES), rng.integers(1, 4), replace=False)]
    if seed % 2:
        calculi = [CALCULI[name] for name in rng.choice(KINDS).split("+")]
    asked, facts = calculi[0], random_network(rng, calculi, side, n)
    solver, b = domain_solver(calculi, side), ROOM_INDEX if isinstance(asked, PlaceCalculus) else 1
    rows = numbered(solver, facts)
    solution = solver.solve(rows, n, 0, b, asked)
    assert solution.gold == enumerated_gold(facts, side, n, asked)
    assert solver.possible(rows, n) == bool(solution.gold)
    assert_witnessed(solution, facts, side, asked, b)
    first, excluded = (0, solver.number[asked.codes[0]], b), 2 ** len(asked.codes) + ~solution.gold
    groups = solver.cores(rows, n, 0, b, asked, ~solution.gold)
    cores = {i: core for mask, core in groups for i in range(len(asked.codes)) if mask >> i & 1}
    assert sum(mask for mask, _ in groups) == excluded
    assert groups == [] or sorted(groups) == sorted(Solver._cores(solver, rows, n, first, excluded))
    for index, core in list(cores.items())[seed % 2 :][:1]:
        assert not enumerated_gold([facts[i] for i in core], side, n, asked) >> index & 1
    for index, core in cores.items():
        claim = 0, solver.number[asked.codes[0]] + index, b
        assert not solver.possible(rows[core], n, claim)
        assert all(solver.possible(np.delete(rows[core], i, 0), n, claim) for i in range(len(core)))


@pytest.mark.parametrize("side", [6, 9, 12, 15, 36])
@pytest.mark.parametrize("kind", KINDS)
def test_the_fine_pass_is_a_solve_on_the_fine_grid(kind, side):
    rng, calculi = np.random.default_rng(side), [CALCULI[name] for name in kind.split("+")]
    solver, fine = domain_solver(calculi, side), domain_solver(calculi, 36)
    for _ in range(25):
        facts = random_network(rng, calculi, side, 6, lies=0.02)
        rows = numbered(solver, facts)
        coarse, wanted = (s.solve(rows, 6, 0, 1, CARDINAL) for s in (solver, fine))
        assert_witnessed(wanted, facts, 36, CARDINAL, 1)
        assert solver.fine_gold(rows, 0, 1, CARDINAL, coarse) == wanted.gold


def test_a_long_chain_fits_only_the_fine_grid():
    solver = domain_solver([CARDINAL], 6)
    rows = np.array([(i, solver.number["N"], i + 1) for i in range(6)])
    solution = solver.solve(rows, 7, 0, 6, CARDINAL)
    assert (solution.gold, solver.core(rows, 7)) == (0, list(range(6)))
    assert CARDINAL.codes_in(solver.fine_gold(rows, 0, 6, CARDINAL, solution)) == ["N"]


@pytest.mark.parametrize(("n", "size"), [(3, 2), (4, 5)])
def test_a_batch_is_its_networks_one_by_one(n, size):
    rng, tpcc = np.random.default_rng(0), CALCULI["tpcc"]
    solver = domain_solver([tpcc], 9)
    for _ in range(10):
        a, b = map(int, rng.choice(n, 2, replace=False))
        networks = np.empty((30, size, 3), np.int64)
        networks[..., 0::2] = [rng.choice(n, 2, replace=False) for _ in range(size)]
        networks[..., 1] = rng.choice(
            [-1, *(solver.number["tpcc:csb"] + np.array([1, 5, 13]))], (30, size)
        )
        each = [solver.solve(facts[facts[:, 1] >= 0], n, a, b, tpcc).gold for facts in networks]
        assert np.array_equal(solver.golds(networks, n, a, b, tpcc), members(each, 25))


def test_a_core_is_found_among_many_facts():
    solver = domain_solver([CARDINAL], 36)
    rows = [(i, solver.number["NE"], j) for i in range(30) for j in range(i)]
    rows = np.array([*rows, (0, solver.number["N"], 29)])
    core = solver.core(rows, 30)
    assert not solver.possible(rows[core], 30)
    assert all(solver.possible(np.delete(rows[core], i, 0), 30) for i in range(len(core)))


def test_it_does_not_guess_past_its_limit(monkeypatch):
    cone = CALCULI["cone"]
    solver = domain_solver([cone], 12)
    rows = np.array([(i, solver.number["cone:N"], i + 1) for i in range(3)])
    assert cone.codes_in(solver.solve(rows, 4, 0, 3, cone).gold) == ["cone:N"]
    monkeypatch.setattr(limits, "MAX_STEPS", 1)
    for call in (
        lambda: solver.solve(rows, 4, 0, 3, cone),
        lambda: solver.golds(rows[None], 4, 0, 3, cone),
        lambda: solver.core(np.r_[rows, rows], 4, (0, solver.number["cone:NE"], 3)),
    ):
        with pytest.raises(limits.SearchLimit):
            call()
