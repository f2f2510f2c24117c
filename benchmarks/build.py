"""Whole builds: time, workers, memory and growth.

Usage: python benchmarks/build.py [--quick]
"""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

QUICK = "--quick" in sys.argv
SCALE = 20 if QUICK else 1
PROGRAM = Path(sys.executable).with_name("roomspace")
LIGHT = "--renderer", "none", "--kinds", "o2"


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    driver_mb: float
    worker_mb: float


def measured(*arguments: object) -> Run:
    """Memory is the largest resident size seen, looking four times a second."""
    started = time.perf_counter()
    process = psutil.Popen([PROGRAM, *map(str, arguments)], stderr=subprocess.DEVNULL)
    peaks: dict[int, int] = {}
    cpu: dict[int, float] = {}
    while True:
        with suppress(psutil.Error):
            for member in (process, *process.children()):
                peaks[member.pid] = max(peaks.get(member.pid, 0), member.memory_info().rss)
                cpu[member.pid] = sum(member.cpu_times()[:2])
        with suppress(psutil.TimeoutExpired):
            if process.wait(0.25):
                raise SystemExit(f"roomspace {arguments} failed")
            break
    seconds, driver = time.perf_counter() - started, peaks.pop(process.pid)
    return Run(seconds, sum(cpu.values()), driver / 1e6, max(peaks.values(), default=0) / 1e6)


def report(label: str, rooms: int, run: Run) -> Run:
    worker = f"{run.worker_mb:.0f}" if run.worker_mb else ""
    cells = f"{run.seconds:.1f}", f"{1000 * run.cpu_seconds / rooms:.1f}", f"{run.driver_mb:.0f}"
    print(f"| {' | '.join([label, f'{rooms:,}', *cells, worker])} |", flush=True)
    return run


def main() -> None:
    print("| Run | Rooms | Seconds | CPU ms a room | Driver MB | Worker MB |")
    print("|---|--:|--:|--:|--:|--:|")
    with TemporaryDirectory() as scratch:
        out = Path(scratch, "rooms")

        def build(label: str, rooms: int, *flags: object) -> Run:
            flags = "--size", rooms, "--out", out, "--overwrite", *flags
            return report(label, rooms, measured("build", *flags))

        measured("build", "--size", 1, "--out", out)  # Compiles, if nothing is cached.
        build("Default", 100 // SCALE)
        rooms = max(200, 2000 // SCALE)
        one = build("Default, one worker", rooms, "--workers", 1)
        two = build("Default, two workers", rooms, "--workers", 2)
        build("Default", 1000 // SCALE)
        rooms = 10_000 // SCALE
        build("Default", rooms)
        megabytes = {
            table.name: sum(file.stat().st_size for file in table.iterdir()) / 1e6
            for table in sorted((out / "data").iterdir())
        }
        report("`verify` of that", rooms, measured("verify", out))
        export = "export", out, "--format", "jsonl", "--out", Path(scratch, "export")
        report("`export --format jsonl` of that", rooms, measured(*export))
        for size in 10_000, 100_000:
            build(f"`{' '.join(LIGHT)}`", size // SCALE, *LIGHT)

    print(
        f"\nTwo workers against one: {one.seconds / two.seconds:.2f}×, on {os.cpu_count()} cores."
    )
    sizes = ", ".join(f"{table} {size:.0f} MB" for table, size in megabytes.items())
    print(f"On disk, {rooms:,} rooms: {sizes}.")


if __name__ == "__main__":
    main()
