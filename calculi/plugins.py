"""Calculi of the user's own, from a file or from an installed package."""

import hashlib
import re
import sys
import threading
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType

import numpy as np

from roomspace.calculi.calculus import MAX_RELATIONS, PointCalculus, StoryView
from roomspace.calculi.grid import DEFAULT_TILES, SIDES, Integers, side_of
from roomspace.calculi.registry import CALCULI
from roomspace.core.errors import BadInput, quoted
from roomspace.core.reading import PathLike, read_text

ENTRY_POINT_GROUP = "roomspace.calculi"
_KIND_NAMES = ("tpp",)  # Names a kind, though no calculus.


@dataclass(frozen=True, slots=True)
class Plugin:
    """The digest is of `source`, so it does not depend on how the file's lines end."""

    name: str
    sha256: str
    source: str
    calculi: tuple[str, ...]


_loaded: dict[str, Plugin] = {}
_lock = threading.RLock()


def load_plugins(paths: Iterable[PathLike] | None = None) -> list[Plugin]:
    """Register the installed plug-ins and these files. Loading one again changes nothing."""
    plugins = [_load_installed(point) for point in _entry_points()]
    plugins += [_load_text(Path(p).name, read_text(p), str(p)) for p in paths or ()]
    return list({plugin.sha256: plugin for plugin in plugins}.values())


def load_source(name: str, source: str) -> Plugin:
    """Register a plug-in from its text, as a worker that cannot see the file must."""
    load_plugins()  # One that is installed here too may need the rest of its package.
    return _load_text(name, source, name)


def _load_text(name: str, source: str, place: str) -> Plugin:
    digest = _digest(source)
    with _lock:
        if digest not in _loaded:
            module = ModuleType(f"roomspace_plugin_{digest[:16]}")
            module.__file__ = place
            sys.modules[module.__name__] = module  # Dataclasses look their module up.
            try:
                exec(compile(source, place, "exec"), module.__dict__)
            except (Exception, SystemExit) as error:
                raise _failure(place, error) from error
            _register(name, source, getattr(module, "CALCULI", None), place)
        return _loaded[digest]


def unload_plugins() -> None:
    with _lock:
        for plugin in _loaded.values():
            for name in plugin.calculi:
                CALCULI.remove(name)
        _loaded.clear()


@cache
def _entry_points() -> list[EntryPoint]:
    return sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda point: point.name)


def _load_installed(point: EntryPoint) -> Plugin:
    place = f"the installed plug-in {point.name} ({point.value})"
    try:
        found = point.load()
    except (Exception, SystemExit) as error:
        raise _failure(place, error) from error
    source = read_text(sys.modules[point.module].__file__ or point.module)
    with _lock:
        if _digest(source) not in _loaded:
            _register(point.name, source, getattr(found, "CALCULI", found), place)
        return _loaded[_digest(source)]


def _digest(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()


def _failure(place: str, error: BaseException, during: str = "") -> BadInput:
    lines = [f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == place]
    cause = str(error)
    if isinstance(error, SyntaxError):
        lines, cause = [error.lineno], error.msg
    where = f"{place}, line {lines[-1]}" if lines else place
    return BadInput(f"{where}: {during}{type(error).__name__}: {cause}")


def _register(name: str, source: str, found: object, place: str) -> None:
    if not (isinstance(found, list | tuple) and found):
        raise BadInput(f"{place}: it must set CALCULI to a list of PointCalculus")
    taken = {*_KIND_NAMES, *(s for c in CALCULI.values() for s in (c.name, c.short_name))}
    calculi = []
    for calculus in found:
        if not isinstance(calculus, PointCalculus):
            raise BadInput(f"{place}: CALCULI holds {quoted(calculus)}, not a PointCalculus")
        if fault := _name_fault(calculus, taken) or _word_fault(calculus):
            raise BadInput(f"{place}: calculus {quoted(calculus.name)}: {fault}")
        taken |= {calculus.name, calculus.short_name}
        calculi.append(_guarded(calculus, place))
    for calculus in calculi:
        CALCULI.add(calculus.name, calculus)
    digest = _digest(source)
    _loaded[digest] = Plugin(name, digest, source, tuple(c.name for c in calculi))


def _name_fault(calculus: PointCalculus, taken: set[str]) -> str | None:
    for name in (calculus.name, calculus.short_name):
        if not (isinstance(name, str) and re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name)):
            return "a name is up to 40 lower-case letters, digits and _, starting with a letter"
        if name in taken:
            return f"the name {name!r} is taken"
    if not calculus.prefixed:
        return "the codes of a plug-in must be prefixed"
    return None


def _word_fault(calculus: PointCalculus) -> str | None:
    relations, choices = calculus.relations, calculus.choices
    if not (isinstance(relations, Mapping) and 2 <= len(relations) <= MAX_RELATIONS):
        return f"relations must be a dict of 2 to {MAX_RELATIONS} names, each with its phrase"
    if not (isinstance(choices, Mapping) and set(choices) <= set(relations)):
        return "choices must be a dict whose keys are among the relations"
    for what, texts, pattern, rule in (
        ("relation", list(relations), r"\w[\w-]*", "letters, digits, _ and -"),
        ("phrase", list(relations.values()), r"[^\s.;?]+( [^\s.;?]+)*", "words, without . ; or ?"),
        ("choice", [choices.get(r, r) for r in relations], r"\w[\w-]*( [\w-]+)*", "plain words"),
    ):
        for text in texts:
            if not (isinstance(text, str) and re.fullmatch(pattern, text)):
                return f"the {what} {quoted(text)} must be {rule}"
        if len({text.lower() for text in texts}) < len(texts):
            return f"each {what} must differ from the others"
    return None


def _guarded(calculus: PointCalculus, place: str) -> PointCalculus:
    """The same calculus, whose faults on any grid are reported as the plug-in's."""
    prefix = f"{place}: calculus {calculus.name!r}: "

    def relate(a: Integers, b: Integers, side: int) -> Integers:
        try:
            first, second = (np.asarray(calculus.relate(a.copy(), b.copy(), side)) for _ in "ab")
        except (Exception, SystemExit) as error:
            raise _failure(place, error, f"relate of {calculus.name!r} raised ") from error
        if first.shape != a.shape[:-1]:
            raise BadInput(f"{prefix}relate gave shape {first.shape} for tiles of shape {a.shape}")
        if first.dtype.kind not in "iub":
            raise BadInput(f"{prefix}relate must give integers, not {first.dtype}")
        if (wrong := first[(first < 0) | (first >= len(calculus.relations))]).size:
            last = len(calculus.relations) - 1
            raise BadInput(f"{prefix}relate gave {wrong[0]}, but the indices are 0 to {last}")
        if not np.array_equal(first, second):
            raise BadInput(f"{prefix}relate gave two answers for the same tiles")
        return first

    def convention(side: int, view: StoryView) -> str:
        try:
            text = calculus.conventions(side, view)
        except (Exception, SystemExit) as error:
            raise _failure(place, error, f"convention of {calculus.name!r} raised ") from error
        if not (isinstance(text, str) and text.strip()):
            raise BadInput(f"{prefix}convention must say in words what the relations mean")
        return " ".join(text.split())

    guarded = replace(calculus, relate=relate, convention=convention)
    for side in (SIDES[0], side_of(DEFAULT_TILES)):
        guarded.table(side)
        guarded.conventions(side)
    return guarded
