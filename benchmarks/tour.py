"""What a house and its tour cost, beside default rooms built in the same run.

Usage: python benchmarks/tour.py [--quick]
"""

import resource
import sys
import time
from tempfile import TemporaryDirectory

from roomspace.api import build

QUICK = "--quick" in sys.argv
# Rooms, frames and houses. Each is one shard, which is built in this process.
SETTINGS = [(1, 8, 8), (3, 22, 4), (6, 48, 8), (9, 64, 3), (12, 256, 4)]


def seconds_each(out, size, **options):
    size = 1 if QUICK else size
    started = time.process_time()
    build(out, size=size, workers=1, overwrite=True, **options)
    return (time.process_time() - started) / size


def main():
    with TemporaryDirectory() as out:
        for options in {}, {"tasks": "tour", "level": 2}:  # A worker past its first shard is warm.
            seconds_each(out, 1, **options)
        room = seconds_each(out, 20)
        print("| Rooms | Frames | CPU ms a house | For each room or frame | In default rooms |")
        print("|--:|--:|--:|--:|--:|")
        for rooms, frames, size in SETTINGS:
            house = seconds_each(out, size, tasks="tour", level=3, rooms=rooms, frames=frames)
            cells = f"{1000 * house:,.0f}", f"{1000 * house / (rooms + frames):.1f}"
            print(f"| {rooms} | {frames} | {' | '.join(cells)} | {house / room:.1f} |")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"\nA default room took {1000 * room:.0f} ms. Peak memory: {peak:,.0f} MB.")


if __name__ == "__main__":
    main()
