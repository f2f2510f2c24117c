"""The pose solver against plain enumeration, which knows only each calculus's table."""

import numpy as np
import pytest

from roomspace.calculi import PointCalculus, PoseCalculus
from roomspace.calculi.domains import POSE
from roomspace.calculi.registry import CALCULI
from roomspace.solver import limits
from roomspace.solver.interface import ROOM_INDEX, members
from roomspace.solver.records import solve_record
from roomspace.solver.registry import domain_solver

SIDE, TILES = 6, 36
SCRAMBLE = PoseCalculus(
    name="scramble",  # It depends on both headings, and on where the two stand.
    relate=lambda a, b, side: (a[..., 0] * b[..., 2] + a[..., 2] * b[..., 1] + a[..., 1]) % 7,
    relations={str(i): str(i) for i in range(7)},
    convention="None.",
)
KINDS = [
    [CALCULI.get(name, SCRAMBLE) for name in kind.split("+")]
    for kind in (
        "intrinsic", "intrinsic+heading", "intrinsic+cardinal", "opra2", "opra2+distance3+zone",
        "cardinal+intrinsic+heading", "heading+opra2+cone", "scramble+intrinsic", "scramble+tpcc",
    )
]  # fmt: skip


def relation(calculus, poses, a, b):
    """A pose is heading × tiles + tile."""
    headings, tiles = zip(*(divmod(poses[i], TILES) for i in (a, b) if i >= 0), strict=True)
    return calculus.table(SIDE)[headings + tiles if calculus.domain is POSE else tiles]


def random_facts(rng, calculi, n, count):
    """As (a, calculus, index, b), mostly true of hidden poses."""
    poses, facts = rng.integers(4 * TILES, size=n), []
    for calculus in rng.choice(calculi, count):
        a, b = map(int, rng.choice(n, 2, replace=False))
        b = b if calculus.between_objects else ROOM_INDEX
        seen = poses if rng.random() < 0.9 else rng.integers(4 * TILES, size=n)
        facts.append((a, calculus, int(relation(calculus, seen, a, b)), b))
    return facts


def enumerated_gold(facts, asked, b):
    poses = np.ix_(*[np.arange(4 * TILES)] * 3)
    valid = np.ones((4 * TILES,) * 3, bool)
    for i, calculus, index, j in facts:
        valid &= relation(calculus, poses, i, j) == index
    met = valid.any(axis=2, keepdims=True)
    found = np.broadcast_to(relation(asked, poses, 0, b), met.shape)[met]
    return sum(1 << int(index) for index in np.unique(found))


def numbered(solver, facts):
    return np.array([(a, solver.number[c.codes[i]], b) for a, c, i, b in facts], np.int64)


@pytest.mark.parametrize("seed", range(108))
def test_gold_witnesses_and_cores_agree_with_enumeration(seed):
    rng, calculi = np.random.default_rng(seed), KINDS[seed % len(KINDS)]
    asked, solver = calculi[0], domain_solver(calculi, SIDE)
    b, facts = (
        1 if asked.between_objects else ROOM_INDEX,
        random_facts(rng, calculi, 3, 2 + seed % 5),
    )
    rows = numbered(solver, facts)
    gold, witnesses = solver.solve(rows, 3, 0, b, asked)
    assert gold == enumerated_gold(facts, asked, b)
    assert solver.possible(rows, 3) == bool(gold)
    for index in np.flatnonzero(members([gold], len(asked.codes))):
        poses = witnesses[index] @ (1, TILES)
        assert all(relation(c, poses, i, j) == r for i, c, r, j in [*facts, (0, asked, index, b)])
    for mask, core in solver.cores(rows, 3, 0, b, asked, ~gold)[:1]:
        index = mask.bit_length() - 1
        assert not enumerated_gold([facts[f] for f in core], asked, b) >> index & 1
        for spared in core:
            assert enumerated_gold([facts[f] for f in core if f != spared], asked, b) >> index & 1


@pytest.mark.parametrize("seed", range(12))
def test_on_five_objects_it_agrees_with_trying_every_set_of_headings(seed):
    rng, calculi = np.random.default_rng(seed), [CALCULI["intrinsic"], CALCULI["cardinal"]]
    facts, tiles = random_facts(rng, calculi, 5, 7), domain_solver(calculi[1:], SIDE)
    headings = np.indices((4,) * 5).reshape(5, -1).T
    networks = np.empty((len(headings), len(facts), 3), np.int64)
    for f, (a, calculus, index, b) in enumerate(facts):
        turn = 2 * headings[:, b] * (calculus is calculi[0])
        networks[:, f] = a, tiles.number["N"], b
        networks[:, f, 1] += 8 if index == 8 else (index + turn) % 8
    solver = domain_solver(calculi, SIDE)
    found = solver.golds(numbered(solver, facts)[None], 5, 0, 1, calculi[1])[0]
    assert np.array_equal(found, tiles.golds(networks, 5, 0, 1, calculi[1]).any(axis=0))


def test_a_story_passes_between_frames():
    facts = [["sofa", "heading:E", "room"], ["lamp", "intrinsic:FL", "sofa"], ["rug", "N", "lamp"]]
    asked = {"facts": facts, "query": ["rug", "sofa"]}
    assert solve_record(asked)["gold"] == ["NE"]
    answer = solve_record(asked | {"calculus": "intrinsic"}, explain=True)
    assert answer["gold"] == ["intrinsic:FL"]
    (proof,) = (proof for proof in answer["proofs"] if proof["possible"])
    assert proof["witness"]["sofa"][2] == 1
    assert proof["explanation"].startswith("The rug can be ahead of the sofa and to its left: put")
    facing = {"facts": [*facts[1:], ["lamp", "SE", "sofa"]], "query": ["sofa", "room"]}
    assert solve_record(facing | {"calculus": "heading"})["gold"] == ["heading:S"]


def test_a_contradiction_is_found_behind_many_free_headings():
    chain = [[i, "intrinsic:FL", i + 1] for i in range(40)]
    triangle = [["a", "intrinsic:F", "b"], ["b", "intrinsic:L", "c"], ["c", "intrinsic:O", 40]]
    assert solve_record({"facts": [*chain, *triangle]})["consistent"]
    clash = [*chain, *triangle, ["c", "intrinsic:BL", "b"], ["d", "intrinsic:O", "b"]]
    assert solve_record({"facts": clash}) == {"consistent": False}


def test_the_tile_solver_takes_more_relations_than_a_word_has_bits():
    steps = PointCalculus(
        name="steps",
        relate=lambda a, b, side: (a - b + 5) @ (11, 1),
        relations={str(i): str(i) for i in range(121)},
        convention="None.",
    )
    solver = domain_solver([steps], SIDE)
    rows = np.array([(0, solver.number["steps:96"], 2), (2, solver.number["steps:72"], 1)])
    assert steps.codes_in(solver.solve(rows, 3, 0, 1, steps).gold) == ["steps:108"]
    assert np.flatnonzero(solver.golds(rows[None], 4, 0, 1, steps)).tolist() == [108]
    groups = solver.cores(rows, 3, 0, 1, steps, ~(1 << 108))
    cores = {i: core for mask, core in groups for i in range(121) if mask >> i & 1}
    assert len(cores) == 120 and cores[109] == [0, 1] and cores[0] == [0]


def test_it_does_not_guess_past_its_limit(monkeypatch):
    monkeypatch.setattr(limits, "MAX_STEPS", 5)
    assert "error" in solve_record({"facts": [[i, "intrinsic:F", i + 1] for i in range(3)]})
