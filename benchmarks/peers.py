"""Two other solvers for the classic kinds. Each takes a `text` row and gives its gold.

They define the relations for themselves, so their agreement is a check on ours. Like the original
benchmark, each solves once for each of the nine directions.
"""

import math
import signal
from itertools import product

import constraint
import numpy as np
from ortools.sat.python import cp_model

from roomspace.calculi.calculus import ROOM
from roomspace.solver.interface import ROOM_INDEX

CAP_SECONDS = 2.0
CLASSIC_KINDS = (
    "layout", "tpp", "o2", "o2+d2", "o2+d3", "o2+layout", "o2+d2+layout", "o2+d3+layout",
)  # fmt: skip
SIGNS = {
    "N": (0, 1), "NE": (1, 1), "E": (1, 0), "SE": (1, -1), "S": (0, -1),
    "SW": (-1, -1), "W": (-1, 0), "NW": (-1, 1), "O": (0, 0),
}  # fmt: skip


def our_gold(row, solver, calculus):
    """Number a row's facts, and solve them as a build does."""
    index, facts = {ROOM: ROOM_INDEX}, []
    for fact in row["facts"]:
        a = index.setdefault(fact["subject"], len(index) - 1)
        b = index.setdefault(fact["object"], len(index) - 1)
        facts += a, solver.number[fact["relation"]], b
    query = index[row["subject"]], index[row["object"]], calculus
    solution = solver.solve(np.array(facts).reshape(-1, 3), len(index) - 1, *query)
    return calculus.codes_in(solution.gold)


def facts_of(row):
    return [(fact["subject"], fact["relation"], fact["object"]) for fact in row["facts"]]


def python_constraint_gold(row, cap=CAP_SECONDS):
    """Backtracking over tiles with a function for each fact, as in the thesis.

    None if that takes more than `cap` seconds of CPU.
    """
    previous = signal.signal(signal.SIGPROF, _time_is_up)
    signal.setitimer(signal.ITIMER_PROF, cap)
    try:
        return _gold(row, _backtracks)
    except TimeoutError:
        return None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)


def cp_sat_gold(row):
    """OR-Tools' CP-SAT on one thread, with two integer coordinates for each object."""
    return _gold(row, _cp_sat)


def _gold(row, satisfiable):
    facts = facts_of(row)
    names = [
        name for name in dict.fromkeys(n for a, _, b in facts for n in (a, b)) if name != "room"
    ]
    side, a, b = math.isqrt(row["d"]), row["subject"], row["object"]
    return [code for code in SIGNS if satisfiable([*facts, (a, code, b)], names, side)]


def _time_is_up(number, frame):
    raise TimeoutError


def _zone(code, side):
    """The first and last column, then row."""
    third = side // 3
    signs = SIGNS["O" if code == "CR" else code[:-1]]
    return [((sign + 1) * third, (sign + 2) * third - 1) for sign in signs]


def _band(code, side):
    """The least and most squared distance."""
    half, near, middle, most = side**2 // 4, 2 * side**2 // 9, 8 * side**2 // 9, 2 * side**2
    return {
        "CL2": (0, half), "FR2": (half + 1, most),
        "CL3": (0, near), "MD3": (near + 1, middle), "FR3": (middle + 1, most),
    }[code]  # fmt: skip


def _backtracks(facts, names, side):
    problem = constraint.Problem()
    problem.addVariables(names, list(product(range(side), repeat=2)))
    for a, code, b in facts:
        problem.addConstraint(_predicate(code, side), [a] if b == "room" else [a, b])
    return problem.getSolution() is not None


def _predicate(code, side):
    if code in SIGNS:
        x, z = SIGNS[code]
        return lambda a, b: (
            (a[0] > b[0]) - (a[0] < b[0]) == x and (a[1] > b[1]) - (a[1] < b[1]) == z
        )
    if code in ("TPP", "NTPP"):
        return lambda a: (0 in a or side - 1 in a) == (code == "TPP")
    if code.endswith("R"):
        (west, east), (south, north) = _zone(code, side)
        return lambda a: west <= a[0] <= east and south <= a[1] <= north
    least, most = _band(code, side)
    return lambda a, b: least <= (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 <= most


def _cp_sat(facts, names, side):
    model = cp_model.CpModel()
    at = {name: [model.new_int_var(0, side - 1, "") for _ in "xz"] for name in names}
    for a, code, b in facts:
        if b == "room":
            _place(model, at[a], code, side)
        else:
            _relate(model, [p - q for p, q in zip(at[a], at[b], strict=True)], code, side)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), solver.status_name(status)
    return status == cp_model.OPTIMAL


def _place(model, point, code, side):
    if code == "TPP":
        touches = [model.new_bool_var("") for _ in range(4)]
        for touch, (coordinate, edge) in zip(touches, product(point, (0, side - 1)), strict=True):
            model.add(coordinate == edge).only_enforce_if(touch)
        model.add_bool_or(touches)
        return
    spans = [(1, side - 2)] * 2 if code == "NTPP" else _zone(code, side)
    for coordinate, span in zip(point, spans, strict=True):
        model.add_linear_constraint(coordinate, *span)


def _relate(model, offsets, code, side):
    if code in SIGNS:
        for offset, sign in zip(offsets, SIGNS[code], strict=True):
            model.add(sign * offset >= 1 if sign else offset == 0)
        return
    squares = [model.new_int_var(0, side**2, "") for _ in offsets]
    for square, offset in zip(squares, offsets, strict=True):
        gap = model.new_int_var(1 - side, side - 1, "")
        model.add(gap == offset)
        model.add_multiplication_equality(square, [gap, gap])
    model.add_linear_constraint(sum(squares), *_band(code, side))
