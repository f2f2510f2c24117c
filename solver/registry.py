"""The solver for each domain."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from roomspace.calculi.calculus import Calculus, joint_domain
from roomspace.calculi.domains import BOX, POSE, REGION, TILE, Domain
from roomspace.solver.algebraic import AlgebraicSolver
from roomspace.solver.boxes import BoxSolver
from roomspace.solver.grid import GridSolver
from roomspace.solver.interface import Disjunction, Solver
from roomspace.solver.poses import PoseSolver

_SOLVERS: dict[Domain, type[Solver]] = {
    TILE: GridSolver,
    POSE: PoseSolver,
    BOX: BoxSolver,
    REGION: AlgebraicSolver,
}


def domain_solver(
    calculi: Iterable[Calculus], side: int = 0, disjunctions: Sequence[Disjunction] = ()
) -> Solver:
    """A solver for networks of these calculi, the asked one included.

    One without disjunctions is kept and shared. `BadInput` if the calculi do not mix.
    """
    ordered = tuple(sorted(set(calculi), key=lambda calculus: calculus.name))
    if disjunctions:
        return _SOLVERS[joint_domain(ordered)](ordered, side, disjunctions)
    return _shared_solver(ordered, side)


@lru_cache(maxsize=64)
def _shared_solver(calculi: tuple[Calculus, ...], side: int) -> Solver:
    return _SOLVERS[joint_domain(calculi)](calculi, side)
