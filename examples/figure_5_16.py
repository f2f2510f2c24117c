"""Redraw Figure 5.16 of Li's thesis, and compare the original protocol's faults with ours.

Usage: python examples/figure_5_16.py [--rooms 100] [--out figure_5_16.png]

It needs matplotlib, which comes with the `eval` extra.
"""

import argparse
import time
import timeit
from collections import Counter, defaultdict
from functools import partial
from itertools import product
from pathlib import Path

from roomspace.calculi.cardinal import CARDINAL
from roomspace.calculi.original import original
from roomspace.core.errors import require
from roomspace.core.seeding import Seed
from roomspace.scenes.sampling.sampler import sample_room
from roomspace.solver.networks import ConstraintNetwork
from roomspace.tasks.stories.kinds import CLASSIC_KINDS
from roomspace.tasks.stories.settings import TextSettings
from roomspace.tasks.stories.text import ask_text, warm_up

GRIDS = (81, 144)
SWEEPS = {"n": [(n, n - 1) for n in range(3, 8)], "m": [(5, m) for m in range(4, 10)]}
SOLUTIONS = {"none": "#c0392b", "one": "#2e86c1", "several": "#d5d8dc"}
FAULTS = ("No solution", "True relation not in gold", "Gold changes on 36×36", "All nine", "Yes")


def rows(rooms, protocol):
    """The top-down rows of every setting in the two sweeps."""
    for n, m in dict.fromkeys(SWEEPS["n"] + SWEEPS["m"]):
        # A kind that states no pairs does not change with m.
        kinds = CLASSIC_KINDS if m == n - 1 else CLASSIC_KINDS[2:]
        settings = TextSettings(protocol=protocol, kinds=kinds, n=n, m=m, d=GRIDS, views="top_down")
        warm_up(settings)
        for room in rooms:
            yield from ask_text(room, Seed(index=room.scene_id), settings).rows["text"]


def search_seconds(row):
    """The CPU time to answer a row's question under the original's rules."""
    facts = [(fact["subject"], fact["relation"], fact["object"]) for fact in row["facts"]]
    network = ConstraintNetwork(facts, CARDINAL, row["d"], original)
    if row["question_type"] == "fr":
        search = partial(network.gold, row["subject"], row["object"])
    else:
        search = partial(network.possible, (row["subject"], row["asked"], row["object"]))
    return min(timeit.repeat(search, timer=time.process_time, repeat=3, number=1))


class Tally:
    def __init__(self):
        self.faults = defaultdict(Counter)  # By kind and d.
        self.settings = defaultdict(Counter)  # By kind, d, n and m.

    def add(self, row, timed):
        setting = self.settings[row["kind"], row["d"], row["n"], row["m"]]
        faults, gold = self.faults[row["kind"], row["d"]], row["gold"]
        if timed:
            setting[row["question_type"]] += search_seconds(row)
        if row["question_type"] == "yn":
            faults["Yes"] += row["answer"] == ["Yes"]
            return
        setting.update(["rooms", list(SOLUTIONS)[min(len(gold), 2)]])
        found = not gold, row["truth"] not in gold, not row["stable"], len(gold) == 9
        faults.update(["rooms", *(name for name, has in zip(FAULTS, found, strict=False) if has)])

    def sweep(self, kind, d, name):
        stated = (kind, d, *SWEEPS[name][0]) in self.settings
        return [self.settings[kind, d, n, m * stated] for n, m in SWEEPS[name]]


def print_faults(tallies):
    print("Percent of networks, as original / balanced.\n")
    print("| Kind | d | " + " | ".join(FAULTS) + " |\n" + "|---" * (len(FAULTS) + 2) + "|")
    for kind, d in product(CLASSIC_KINDS, GRIDS):
        counts = [tally.faults[kind, d] for tally in tallies]
        cells = (
            " / ".join(f"{100 * c[fault] / c['rooms']:.1f}" for c in counts) for fault in FAULTS
        )
        print(f"| {kind} | {d} | " + " | ".join(cells) + " |")


def draw_solutions(axes, tally, kind, name, ticks):
    for d, shift in zip(GRIDS, (-0.2, 0.2), strict=True):
        for tick, counts in zip(ticks, tally.sweep(kind, d, name), strict=True):
            bottom = 0
            for solutions, colour in SOLUTIONS.items():
                share = 100 * counts[solutions] / counts["rooms"]
                axes.bar(tick + shift, share, 0.36, bottom, color=colour, label=solutions)
                bottom += share


def draw_times(axes, tally, kind, name, ticks):
    for (d, colour), (form, line) in product(
        zip(GRIDS, ("#e67e22", "#1e8449"), strict=True), (("fr", "-"), ("yn", ":"))
    ):
        times = [1000 * counts[form] / counts["rooms"] for counts in tally.sweep(kind, d, name)]
        axes.plot(ticks, times, line, color=colour, label=f"{form}, d = {d}")


def draw(tally, path):
    figure = require("matplotlib.figure", "eval").Figure(figsize=(18, 9), layout="constrained")
    grid = figure.subplots(4, len(CLASSIC_KINDS), sharey="row")
    panels = [(draw_solutions, "% of stories"), (draw_times, "CPU ms")]
    for row, ((panel, unit), name) in zip(grid, product(panels, SWEEPS), strict=True):
        ticks = [n if name == "n" else m for n, m in SWEEPS[name]]
        row[0].set_ylabel(unit)
        for axes, kind in zip(row, CLASSIC_KINDS, strict=True):
            panel(axes, tally, kind, name, ticks)
            axes.set(
                title=kind, xticks=ticks, xlabel="n (m = n − 1)" if name == "n" else "m (n = 5)"
            )
    handles = {line.get_label(): line for line in (*grid[0, 0].containers, *grid[2, 0].lines)}
    title = "Possible relations (left bar d = 81, right bar d = 144), and search time"
    figure.legend(handles.values(), handles, loc="outside upper center", ncols=7, title=title)
    figure.savefig(path, dpi=90)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rooms", type=int, default=100)
    parser.add_argument("--out", type=Path, default=Path("figure_5_16.png"))
    options = parser.parse_args()
    rooms = [sample_room(i, Seed(index=i).generator("scene")) for i in range(options.rooms)]
    original, balanced = Tally(), Tally()
    for row in rows(rooms, "original"):
        original.add(row, timed=True)
    draw(original, options.out)
    for row in rows(rooms, "balanced"):
        balanced.add(row, timed=False)
    print_faults([original, balanced])


if __name__ == "__main__":
    main()
