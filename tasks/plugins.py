"""Load the user's own calculi and tasks, from a file or from an installed package."""

import sys
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from roomspace.calculi.plugins import checked_calculi
from roomspace.calculi.registry import CALCULI
from roomspace.core.errors import BadInput
from roomspace.core.plugins import blamed_on, digest_of_source, run_source
from roomspace.core.reading import PathLike, read_text
from roomspace.tasks.registry import PLUGGED_IN

ENTRY_POINT_GROUPS = {"roomspace.calculi": "CALCULI", "roomspace.tasks": "TASKS"}


@dataclass(frozen=True, slots=True)
class Plugin:
    """The digest is of `source`, so it does not depend on how the file's lines end."""

    name: str
    sha256: str
    source: str
    calculi: tuple[str, ...]
    tasks: tuple[str, ...]


_loaded: dict[str, Plugin] = {}
_lock = threading.RLock()


def load_plugins(paths: PathLike | Iterable[PathLike] | None = None) -> list[Plugin]:
    """Register the installed plug-ins and these files. Loading one again changes nothing."""
    files = paths if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    plugins = [_load_installed(point) for point in _entry_points()]
    plugins += [_load_text(Path(p).name, read_text(p), str(p)) for p in files if p is not None]
    return list({plugin.sha256: plugin for plugin in plugins}.values())


def load_source(name: str, source: str) -> Plugin:
    """Register a plug-in from its text, as a worker that cannot see the file must."""
    load_plugins()  # One that is installed here too may need the rest of its package.
    return _load_text(name, source, name)


def unload_plugins() -> None:
    with _lock:
        for plugin in _loaded.values():
            for name in plugin.calculi:
                CALCULI.remove(name)
        PLUGGED_IN.clear()
        _loaded.clear()


def _load_text(name: str, source: str, place: str) -> Plugin:
    with _lock:
        known = _loaded.get(digest_of_source(source))
        return known or _register(name, source, vars(run_source(source, place)), place)


@cache
def _entry_points() -> list[EntryPoint]:
    points = (point for group in ENTRY_POINT_GROUPS for point in entry_points(group=group))
    return sorted(points, key=lambda point: point.name)


def _load_installed(point: EntryPoint) -> Plugin:
    place = f"the installed plug-in {point.name} ({point.value})"
    with blamed_on(place):
        found = point.load()
    module = sys.modules[point.module]
    source = read_text(module.__file__ or point.module)
    # An entry point names a module, or a list in one.
    listed = {ENTRY_POINT_GROUPS[point.group]: found} if isinstance(found, list | tuple) else {}
    with _lock:
        known = _loaded.get(digest_of_source(source))
        return known or _register(point.name, source, vars(module) | listed, place)


def _register(name: str, source: str, names: dict[str, object], place: str) -> Plugin:
    found = [names.get(key, ()) for key in ("CALCULI", "TASKS")]
    lists = [entries for entries in found if isinstance(entries, list | tuple)]
    if lists != found or not any(lists):
        raise BadInput(f"{place}: it must set CALCULI or TASKS to a list that is not empty")
    calculi, tasks = checked_calculi(lists[0], place), []
    if lists[1]:
        from roomspace.tasks.plugin_checks import checked_tasks  # `solve` needs no task.

        tasks = checked_tasks(lists[1], place)
    for calculus in calculi:
        CALCULI.add(calculus.name, calculus)
    PLUGGED_IN.update((task.key, task) for task in tasks)
    digest, named = digest_of_source(source), [tuple(x.name for x in xs) for xs in (calculi, tasks)]
    _loaded[digest] = Plugin(name, digest, source, *named)
    return _loaded[digest]
