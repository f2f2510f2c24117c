"""How the cost of a find-relation question grows with the objects and the tiles.

Objects stand on random tiles. A story is a chain through them, sorted along one axis half of the
time, and asks about its two ends. `--plot FILE` draws the result.
"""

import argparse
import time
from itertools import pairwise

import numpy as np

from roomspace.calculi.calculus import PlaceCalculus
from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.registry import find_calculus
from roomspace.core.seeding import generator
from roomspace.solver.interface import ROOM_INDEX
from roomspace.solver.registry import domain_solver

KINDS = "o2", "o2+d3", "o2+d3+layout"
OBJECTS = 3, 5, 7, 10, 14, 20
SIDES = 6, 12, 18, 36


def story(rng, solver, calculi, n):
    tiles = rng.integers(solver.side**2, size=n)
    if rng.random() < 0.5:
        tiles.sort()
    facts = []
    for calculus in calculi:
        table, first = calculus.table(solver.side), solver.number[calculus.codes[0]]
        if isinstance(calculus, PlaceCalculus):
            facts += [(a, first + int(table[tiles[a]]), ROOM_INDEX) for a in range(n)]
        else:
            facts += [(a, first + int(table[tiles[a], tiles[b]]), b) for a, b in pairwise(range(n))]
    return np.array(facts, np.int64)


def microseconds(kind, n, side, count):
    """The CPU time of each of `count` questions."""
    calculi = [find_calculus(name) for name in kind.split("+")]
    solver, rng = domain_solver(calculi, side), generator("scaling", kind, n, side)
    stories = [story(rng, solver, calculi, n) for _ in range(count)]
    solver.solve(stories[0], n, 0, n - 1, CARDINAL)
    times = []
    for facts in stories:
        start = time.thread_time()
        gold = solver.solve(facts, n, 0, n - 1, CARDINAL).gold
        times.append(1e6 * (time.thread_time() - start))
        assert gold, "a true story was refuted"
    return np.array(times)


def plot(times, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.2), layout="constrained")
    panels = figure.subplots(1, len(KINDS), sharey=True)
    for panel, kind in zip(panels, KINDS, strict=True):
        for side in SIDES:
            means = [times[kind, side, n].mean() for n in OBJECTS]
            panel.plot(OBJECTS, means, marker="o", markersize=4, label=f"d = {side**2:,}")
        panel.set(title=kind, xlabel="objects, n", yscale="log", xticks=OBJECTS)
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("mean CPU time a question (µs)")
    panels[0].legend(frameon=False)
    figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--plot", metavar="FILE")
    options = parser.parse_args()
    count = 20 if options.quick else 500
    times = {
        (kind, side, n): microseconds(kind, n, side, count)
        for kind in KINDS
        for side in SIDES
        for n in OBJECTS
    }
    print(f"Mean µs of CPU a find-relation question, over {count:,} questions a cell.\n")
    print("| Kind | d |", " | ".join(f"n = {n}" for n in OBJECTS), "| Slowest question |")
    print("|---" + "|---:" * (len(OBJECTS) + 2) + "|")
    for kind in KINDS:
        for side in SIDES:
            cells = [times[kind, side, n] for n in OBJECTS]
            means = " | ".join(f"{cell.mean():,.0f}" for cell in cells)
            print(f"| `{kind}` | {side**2:,} | {means} | {np.max(cells):,.0f} |")
    if options.plot:
        plot(times, options.plot)


if __name__ == "__main__":
    main()
