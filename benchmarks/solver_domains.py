"""Questions about poses and boxes, from a build: our solvers and OR-Tools' CP-SAT.

Each starts from a row's named facts and ends with every relation that they allow, on one thread.
CP-SAT solves once for each relation, from definitions of its own. The run fails if they disagree.
"""

import argparse
import math
import time

from ortools.sat.python import cp_model
from peers import SIGNS, facts_of, our_gold

from roomspace.calculi.calculus import ROOM
from roomspace.core.seeding import Seed
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.solver.registry import domain_solver
from roomspace.tasks.stories.kinds import find_kind
from roomspace.tasks.stories.settings import TextSettings
from roomspace.tasks.stories.text import ask_text, warm_up

KINDS = "intrinsic", "intrinsic+o2", "intrinsic+heading", "opra2", "allen_x", "matrix", "vertical"
PASSES = 20  # Ours is too quick to time in one.

COMPASS = "N", "NE", "E", "SE", "S", "SW", "W", "NW"
OWN = "F", "FR", "R", "BR", "B", "BL", "L", "FL"
# How a's low end compares with b's low and high ends, and then its high end with the same.
ALLEN = {
    "b": "<<<<", "m": "<<=<", "o": "<<><", "s": "=<><", "d": "><><", "f": "><>=", "eq": "=<>=",
    "bi": ">>>>", "mi": ">=>>", "oi": "><>>", "si": "=<>>", "di": "<<>>", "fi": "<<>=",
}  # fmt: skip
CONVERSES = {"carrying": "on", "below": "above", "lower": "higher"}


def compared(first, sign, second):
    return first < second if sign == "<" else first > second if sign == ">" else first == second


def direction(a, b, code):
    return [compared(a[axis], "<=>"[sign + 1], b[axis]) for axis, sign in enumerate(SIGNS[code])]


def own_direction(model, a, b, code):
    for heading, faces in enumerate(b[2]):
        turned = code if code == "O" else COMPASS[(OWN.index(code) + 2 * heading) % 8]
        for condition in direction(a, b, turned):
            model.add(condition).only_enforce_if(faces)


def relate_poses(model, a, calculus, code, b):
    if calculus == "heading":
        model.add(a[2]["NESW".index(code)] == 1)
    elif calculus == "intrinsic":
        own_direction(model, a, b, code)
    elif calculus == "opra2" and code.startswith("s"):
        own_direction(model, a, b, "O")
        for heading in range(4):
            model.add(a[2][heading] == b[2][(heading - int(code[-1]) // 2) % 4])
    elif calculus == "opra2":
        own_direction(model, b, a, OWN[-int(code[0])])
        own_direction(model, a, b, OWN[-int(code[-1])])
    else:
        for condition in direction(a, b, code):
            model.add(condition)


def strips(a, b, covered):
    """`covered` has −1, 0 or 1 for each strip of b's that a covers."""
    first, last = min(covered), max(covered)
    low = [a[0] < b[0]] if first < 0 else [a[0] >= b[1]] if first else [b[0] <= a[0], a[0] < b[1]]
    high = [a[1] > b[1]] if last > 0 else [a[1] <= b[0]] if last else [b[0] < a[1], a[1] <= b[1]]
    return low + high


def box_conditions(model, a, calculus, code, b):
    if calculus.startswith("allen"):
        axis = "xyz".index(calculus[-1])
        ends = [(p, q) for p in a[axis] for q in b[axis]]
        return [compared(p, sign, q) for (p, q), sign in zip(ends, ALLEN[code], strict=True)]
    if calculus == "matrix":
        east, north = zip(*(SIGNS[area] for area in code.split(".")), strict=True)
        return strips(a[0], b[0], east) + strips(a[2], b[2], north)
    if code in CONVERSES:
        a, code, b = b, CONVERSES[code], a
    if code == "level":
        return [a[1][0] < b[1][1], b[1][0] < a[1][1]]
    sides = [(p[axis][0], q[axis][1]) for axis in (0, 2) for p, q in ((a, b), (b, a))]
    if code != "higher":
        return [compared(a[1][0], "=" if code == "on" else ">", b[1][1])] + [
            p < q for p, q in sides
        ]
    beside = [model.new_bool_var("") for _ in sides]
    for is_beside, (low, high) in zip(beside, sides, strict=True):
        model.add(low >= high).only_enforce_if(is_beside)
    return [a[1][0] >= b[1][1], sum(beside) >= 1]


def satisfiable(facts, d):
    model, things = cp_model.CpModel(), {}
    names = dict.fromkeys(name for a, _, b in facts for name in (a, b) if name != ROOM)
    for name in names:
        if d:
            faces = [model.new_bool_var("") for _ in range(4)]
            model.add_exactly_one(faces)
            things[name] = [*(model.new_int_var(0, math.isqrt(d) - 1, "") for _ in "xz"), faces]
        else:  # The ends of n boxes need at most 2n places.
            things[name] = [[model.new_int_var(0, 2 * len(names), "") for _ in "lh"] for _ in "xyz"]
            for low, high in things[name]:
                model.add(low < high)
    for a, code, b in facts:
        calculus, _, relation = code.rpartition(":")
        if d:
            relate_poses(model, things[a], calculus, relation, things.get(b))
        else:
            for condition in box_conditions(model, things[a], calculus, relation, things[b]):
                model.add(condition)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE), solver.status_name(status)
    return status == cp_model.OPTIMAL


def cp_sat_for(kind, side):
    codes = kind.asked.codes_on(side)

    def gold(row):
        facts = facts_of(row)
        claims = ((row["subject"], code, row["object"]) for code in codes)
        return [claim[1] for claim in claims if satisfiable([*facts, claim], row["d"])]

    return gold


def ours_for(kind, side):
    solver = domain_solver(kind.calculi, side)
    return lambda row: our_gold(row, solver, kind.asked)


def mean_seconds(gold, rows):
    gold(rows[0])  # Loads code and tables.
    start = time.thread_time()
    found = [gold(row) for row in rows]
    seconds = time.thread_time() - start
    for row, codes in zip(rows, found, strict=True):
        if codes != row["gold"]:
            raise SystemExit(
                f"{gold.__qualname__} gives {codes} for {row['id']}, not {row['gold']}"
            )
    return seconds / len(rows)


def asked_of(kind, rooms):
    """A kind's yes/no rows, and the CPU time that all its rows add to a room."""
    settings = TextSettings(kinds=kind.name)
    warm_up(settings)
    start = time.thread_time()
    asked = [ask_text(room, Seed(index=room.scene_id), settings) for room in rooms]
    seconds = (time.thread_time() - start) / len(rooms)
    rows = (row for each in asked for row in each.rows["text"])
    return [r for r in rows if (r["question_type"], r["view"]) == ("yn", "top_down")], seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    size, stories = (6, 3) if parser.parse_args().quick else (100, 15)
    rooms = [sample_room(i, Seed(index=i).generator("sample")) for i in range(size)]
    print(
        f"Mean CPU time to make a kind's rows, over {size} rooms, and to find every relation that "
        f"a story allows, over {stories} stories. All answers agree.\n"
    )
    print("| Kind | Rooms asked | A room | A story | CP-SAT | Ratio |\n|---" + "|---:" * 5 + "|")
    for kind in map(find_kind, KINDS):
        rows, each_room = asked_of(kind, rooms)
        side = math.isqrt(rows[0]["d"] or 0)
        own = mean_seconds(ours_for(kind, side), rows[:stories] * PASSES)
        other = mean_seconds(cp_sat_for(kind, side), rows[:stories])
        print(
            f"| `{kind.name}` | {len(rows) / size:.0%} | {1e3 * each_room:.1f} ms "
            f"| {1e6 * own:.0f} µs | {1e3 * other:.0f} ms | {other / own:,.0f}× |"
        )


if __name__ == "__main__":
    main()
