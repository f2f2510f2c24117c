"""Solve a user's networks, or a published benchmark's."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from roomspace.core.errors import BadInput
from roomspace.core.reading import PathLike
from roomspace.core.records import Row
from roomspace.solver import records
from roomspace.tasks.plugins import load_plugins
from roomspace.tasks.registry import tasks_of

Files = PathLike | Sequence[PathLike]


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
    load_plugins(plugin)
    return records.solve_record(network, rules, explain)


def solve_file(file: PathLike, *, rules: str, explain: bool, plugin: Files = ()) -> Iterator[Row]:
    load_plugins(plugin)
    return records.solve_file(file, rules, explain)


def audit(name: str, path: PathLike) -> Iterator[Row]:
    """A record with a `verdict` for each item of a published file, in order."""
    from roomspace.tasks.task import Published

    benchmarks = tasks_of(Published)
    source = benchmarks.find(name)
    if source.audit is None:
        others = ", ".join(other.name for other in benchmarks.values() if other.audit)
        raise BadInput(f"no solver can audit {source.name}; choose from {others}")
    return source.audit(path)
