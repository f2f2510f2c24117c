import numpy as np

from roomspace.calculi import PointCalculus
from roomspace.solver.registry import domain_solver
from roomspace.tasks.stories.stability import FineGrid


def test_a_calculus_may_have_more_relations_than_a_word_has_bits():
    eastward = PointCalculus(
        name="eastward",
        relate=lambda a, b, side: a[..., 0] - b[..., 0] + 35,
        relations={str(i): str(i) for i in range(71)},
        convention="None.",
    )
    solver = domain_solver([eastward], 6)
    step = solver.number["eastward:36"]
    facts = np.array([(0, step, 2), (2, step, 3), (3, step, 1)])
    solution = solver.solve(facts, 4, 0, 1, eastward)
    assert FineGrid(solver, eastward).gold(facts, 4, solution) == solution.gold == 1 << 38
    far = np.array([(0, step + 9, 2), (2, step + 9, 3), (3, step + 9, 1)])
    solution = solver.solve(far, 4, 0, 1, eastward)
    assert (solution.gold, FineGrid(solver, eastward).gold(far, 4, solution)) == (0, 1 << 65)
