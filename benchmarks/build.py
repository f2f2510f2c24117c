"""Whole commands against the last release: the first build, two workers, `verify` and the disk.

Usage: python benchmarks/build.py [--rooms 1000] [--skip first,one,release] [--growth]
"""

import argparse
import os
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import psutil
import versions

LIGHT = "--renderer", "none", "--kinds", "o2"
SKIPS = {
    "first": "the build with nothing compiled",
    "one": "the build with one worker",
    "release": "the release",
}


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    driver_mb: float
    worker_mb: float


def measured(version, *arguments):
    """CPU and the largest resident size are as last seen, looking twice a second."""
    peaks, cpu = {}, {}
    with TemporaryFile("w+") as errors:
        started = time.perf_counter()
        command = version.command(*arguments)
        process = psutil.Popen(command, env=version.environment, stderr=errors)
        status = None
        while status is None:
            with suppress(psutil.Error):
                for member in (process, *process.children(recursive=True)):
                    peaks[member.pid] = max(peaks.get(member.pid, 0), member.memory_info().rss)
                    cpu[member.pid] = sum(member.cpu_times()[:2])
            with suppress(psutil.TimeoutExpired):
                status = process.wait(0.5)
        seconds, driver = time.perf_counter() - started, peaks.pop(process.pid)
        if status:
            errors.seek(0)
            raise SystemExit(f"{version.name}: roomspace {arguments} failed\n{errors.read()}")
    return Run(seconds, sum(cpu.values()), driver / 1e6, max(peaks.values(), default=0) / 1e6)


def figures_of(version, options, scratch):
    """Prints a row for each command, and returns the figures that are compared, by label."""
    out, rooms, figures = scratch / version.name, options.rooms, {}

    def timed(label, size, *arguments):
        run = measured(version, *arguments)
        cells = f"{size:,}", f"{run.seconds:.1f}", f"{1000 * run.cpu_seconds / size:.1f}"
        memory = f"{run.driver_mb:.0f}", f"{run.worker_mb:.0f}" if run.worker_mb else ""
        print(f"| {' | '.join([version.name, label, *cells, *memory])} |", flush=True)
        return run.seconds

    def build(label, size, *flags):
        shutil.rmtree(out, ignore_errors=True)
        return timed(label, size, "build", "--size", size, "--out", out, *flags)

    if "first" in options.skip:
        measured(version, "build", "--size", 1, "--out", out)  # Compiles what is not cached.
    else:
        shutil.rmtree(version.compile_cache, ignore_errors=True)
        figures["The first 100 rooms, compiling included, s"] = build("First build", 100)
    one = "one" not in options.skip and build("One worker", rooms, "--workers", 1)
    two = figures[f"{rooms:,} rooms on two workers, s"] = build("Two", rooms, "--workers", 2)
    if one:
        figures["Two workers' speed, against one's"] = one / two
    verify = timed("`verify`", rooms, "verify", out, "--workers", 2)
    figures["`verify`, s"], figures["`verify`, as a share of the build"] = verify, verify / two
    sizes = {
        table.name: sum(file.stat().st_size for file in table.iterdir()) / 1e3 / rooms
        for table in sorted((out / "data").iterdir())
    }
    figures["On disk, kB a room"] = sum(sizes.values())
    figures |= {f"Of which `{table}`": size for table, size in sizes.items()}
    if options.growth and version.name == "current":
        export = "export", out, "--format", "jsonl", "--out", scratch / "export"
        timed("`export --format jsonl`", rooms, *export)
        for size in 10 * rooms, 100 * rooms:
            build(f"`{' '.join(LIGHT)}`", size, *LIGHT)
    shutil.rmtree(out)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rooms", type=int, default=1000)
    listed = "; ".join(f"{name}: {what}" for name, what in SKIPS.items())
    parser.add_argument("--skip", type=lambda text: text.split(","), default=[], help=listed)
    parser.add_argument("--growth", action="store_true", help="memory at 10 and 100 times the size")
    options = parser.parse_args()
    if strays := set(options.skip) - SKIPS.keys():
        parser.error(f"--skip does not know {min(strays)}")

    print("| Version | Run | Rooms | Seconds | CPU ms a room | Driver MB | Worker MB |")
    print("|---|---|--:|--:|--:|--:|--:|")
    with TemporaryDirectory() as scratch:
        ours = figures_of(versions.current(), options, Path(scratch))
        skipped = "release" in options.skip
        theirs = {} if skipped else figures_of(versions.release(), options, Path(scratch))

    print(f"\n| On {os.cpu_count()} cores | {versions.RELEASE} | This version | Release ÷ this |")
    print("|---|--:|--:|--:|")
    for label, figure in ours.items():
        before = theirs.get(label)
        old, ratio = (f"{before:.2f}", f"{before / figure:.2f}") if before else ("", "")
        print(f"| {label} | {old} | {figure:.2f} | {ratio} |")


if __name__ == "__main__":
    main()
