"""A whole default room, stage by stage, against python-constraint on its labels alone.

Usage: python benchmarks/room.py [--quick]
"""

import sys
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from pkgutil import resolve_name
from tempfile import TemporaryDirectory
from unittest.mock import patch

from peers import CAP_SECONDS, CLASSIC_KINDS, python_constraint_gold

from roomspace.api import build, load

ROOMS, PEER_ROOMS = (10, 1) if "--quick" in sys.argv else (100, 20)
STAGES = {
    "pipeline.rooms.sample_house": "Sample",
    "tasks.sample._Stages.draw": "Stage, and draw both views",
    "tasks.frames.encode": "Encode JPEG and PNG",
    "tasks.stories.task.ask_text": "Ask and prove `text`",
    "tasks.pictures.visual.task.ask_visual": "Ask `visual`",
    "pipeline.shard.parquet_bytes": "Write Parquet",
}


@contextmanager
def timing(seconds):
    def timed(name, function):
        def run(*arguments):
            started = time.process_time()
            result = function(*arguments)
            seconds[name] += time.process_time() - started
            return result

        return run

    with ExitStack() as stack:
        for name in STAGES:
            target = f"roomspace.{name}"
            stack.enter_context(patch(target, timed(name, resolve_name(target))))
        yield


def peer_seconds(rows):
    """For one find-relation question on each classic story; and how many reached the cap."""
    asked = {"view": "top_down", "question_type": "fr"}
    stories = [r for r in rows if r["kind"] in CLASSIC_KINDS and asked.items() <= r.items()]
    started, capped = time.process_time(), 0
    for row in stories:
        gold = python_constraint_gold(row)
        capped += gold is None
        assert gold is None or set(gold) == set(row["gold"]), row["id"]
    return time.process_time() - started, capped, len(stories)


def main():
    seconds = Counter()
    with TemporaryDirectory() as out:
        build(out, size=ROOMS, seed=1)  # A worker past its first shard is warm.
        with timing(seconds):
            started = time.process_time()
            build(out, size=ROOMS, overwrite=True)
            whole = (time.process_time() - started) / ROOMS
        rows = [row for row in load(out).rows("text") if row["scene_id"] < PEER_ROOMS]
    peer, capped, stories = peer_seconds(rows)

    print("| Stage | CPU ms a room |\n|---|--:|")
    for name, label in STAGES.items():
        print(f"| {label} | {1000 * seconds[name] / ROOMS:.1f} |")
    print(f"| Checksums, baselines and card | {1000 * (whole - seconds.total() / ROOMS):.1f} |")
    print(f"| **A whole room** | **{1000 * whole:.1f}** |")
    print(f"| python-constraint, eight classic stories | {1000 * peer / PEER_ROOMS:,.0f} |")
    print(
        f"\nRatio: {peer / PEER_ROOMS / whole:.0f}×, over {ROOMS} and {PEER_ROOMS} rooms.", end=" "
    )
    print(f"{capped} of {stories} stories reached the cap of {CAP_SECONDS:.0f} s.")


if __name__ == "__main__":
    main()
