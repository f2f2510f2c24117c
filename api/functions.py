"""The commands `build`, `verify` and `solve` as functions, and `load`."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from roomspace.calculi.plugins import load_plugins
from roomspace.core.reading import PathLike
from roomspace.output.dataset import Dataset
from roomspace.pipeline import build as building
from roomspace.pipeline import verify as verifying
from roomspace.pipeline.config import resolve
from roomspace.pipeline.summary import Summary
from roomspace.pipeline.verify import Verification
from roomspace.solver.records import solve_record

Files = PathLike | Sequence[PathLike]


def build(
    out: PathLike | None = None,
    *,
    size: int | str | None = None,
    config: PathLike | None = None,
    **options: Any,
) -> Summary:
    """Build, finish or extend a dataset of rooms.

    `options` are the flags of `roomspace build`, with `_` for `-`, and `from_` for `--from`.
    `config` is a TOML file of the same. Raises `BadInput` where the command would exit with 2.
    """
    return building.build(resolve({"out": out, "size": size} | options, config))


def load(location: PathLike) -> Dataset:
    """Open a finished dataset, in a folder or at a URL, to stream its rows."""
    return Dataset.open(location)


def verify(location: PathLike, *, plugin: Files = (), workers: int | None = None) -> Verification:
    """Check a dataset's files, and prove every label again. Faults are returned, not raised."""
    return verifying.verify(location, _listed(plugin), workers)


def solve(
    network: Mapping[str, Any],
    *,
    rules: str = "standard",
    explain: bool = False,
    plugin: Files = (),
) -> dict[str, Any]:
    """Answer one network, given and returned in the form of a line of `roomspace solve`.

    >>> solve({"facts": [["bed", "NE", "desk"]], "query": ["desk", "bed"]})
    {'consistent': True, 'gold': ['SW']}
    """
    load_plugins(_listed(plugin))
    return solve_record(network, rules, explain)


def _listed(files: Files) -> Sequence[PathLike]:
    return [files] if isinstance(files, str | os.PathLike) else files
