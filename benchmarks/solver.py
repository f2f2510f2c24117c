"""Find-relation questions from a default build: our solver, python-constraint and CP-SAT.

Each starts from a row's named facts and ends with the list of directions, on one thread. The run
fails if two of them disagree.
"""

import argparse
import math
import time
from collections import defaultdict
from statistics import fmean

from peers import (
    CAP_SECONDS,
    CLASSIC_KINDS,
    cp_sat_gold,
    facts_of,
    our_gold,
    python_constraint_gold,
)

from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.distance import DISTANCE2, DISTANCE3
from roomspace.calculi.grid import DEFAULT_TILES
from roomspace.calculi.wall import WALL
from roomspace.calculi.zone import ZONE
from roomspace.core.seeding import Seed
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.solver.networks import ConstraintNetwork
from roomspace.solver.registry import domain_solver
from roomspace.tasks.stories.settings import TextSettings
from roomspace.tasks.stories.text import ask_text

MOST_ROOMS = 40
PASSES = 20  # Ours is too quick to time in one.
SOLVER = domain_solver([CARDINAL, DISTANCE2, DISTANCE3, WALL, ZONE], math.isqrt(DEFAULT_TILES))


def questions(index):
    """One row for each of a room's eight classic stories."""
    seed = Seed(index=index)
    scene = sample_room(index, seed.generator("sample"))
    rows = ask_text(scene, seed, TextSettings(kinds=CLASSIC_KINDS)).rows["text"]
    return [row for row in rows if (row["question_type"], row["view"]) == ("fr", "top_down")]


def our_plain_gold(row):
    return our_gold(row, SOLVER, CARDINAL)


def our_checked_gold(row):
    """The path that `roomspace solve` takes, which first checks every fact."""
    return ConstraintNetwork(facts_of(row), CARDINAL, row["d"]).gold(row["subject"], row["object"])


def timed(solve, rows, seconds, passes=1):
    """Add each row's CPU time to `seconds`, by kind. Returns how many were left unanswered."""
    unanswered = 0
    for row in rows * passes:
        start = time.thread_time()
        gold = solve(row)
        seconds[row["kind"]].append(time.thread_time() - start)
        unanswered += gold is None
        if gold is not None and set(gold) != set(row["gold"]):
            raise SystemExit(f"{solve.__name__} gives {gold} for {row['id']}, not {row['gold']}")
    return unanswered


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    budget = 1 if parser.parse_args().quick else 20  # Seconds for python-constraint.
    ours, checked, backtracking, cp_sat = times = [defaultdict(list) for _ in range(4)]
    rows, capped = [], 0
    for index in range(MOST_ROOMS):
        asked = questions(index)
        capped += timed(python_constraint_gold, asked, backtracking)
        rows += asked
        if sum(map(sum, backtracking.values())) > budget:
            break
    for solve, seconds, passes in (
        (cp_sat_gold, cp_sat, 1),
        (our_plain_gold, ours, PASSES),
        (our_checked_gold, checked, PASSES),
    ):
        timed(solve, rows[: len(CLASSIC_KINDS)], defaultdict(list))  # Loads code and tables.
        timed(solve, rows, seconds, passes)

    print(
        f"Mean CPU time a question, over {len(rows)} questions at d = {DEFAULT_TILES}. All answers "
        f"agree. python-constraint was stopped at {CAP_SECONDS:g} s on {capped}.\n"
    )
    print("| Kind | roomspace | python-constraint | Ratio | CP-SAT | Ratio |")
    print("|---" + "|---:" * 5 + "|")
    for kind in CLASSIC_KINDS:
        print(line(f"`{kind}`", *(fmean(t[kind]) for t in (ours, backtracking, cp_sat))))
    own, own_checked, *others = (fmean(s for each in t.values() for s in each) for t in times)
    print(line("**All**", own, *others))
    print(line("All, checking the facts as `solve` does", own_checked, *others))


def line(name, own, *others):
    cells = (f"{1e3 * other:,.1f} ms | {other / own:,.0f}×" for other in others)
    return f"| {name} | {1e6 * own:.1f} µs | {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
