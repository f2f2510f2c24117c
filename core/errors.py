"""The one error that users are meant to see."""

import importlib
from collections.abc import Container, Iterable
from difflib import get_close_matches
from types import ModuleType

_LONGEST_QUOTE = 80


class BadInput(Exception):
    """Something the user can put right. The message is one line: file, place and cause."""

    def __init__(self, message: str, *, key: object = None) -> None:
        super().__init__(printable(message))
        self._key = key

    def is_about(self, keys: Container[object]) -> bool:
        """Whether the fault is known to lie in the value of one of these keys."""
        return self._key in keys


def printable(text: str) -> str:
    """One line, free of the line breaks and terminal codes that users' text may hold."""
    return "".join(c if c.isprintable() else " " for c in text)


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Say that a name is not known, with the nearest one that is."""
    names = list(known)
    lowered = {known_name.lower(): known_name for known_name in names}
    near = get_close_matches(str(name)[:_LONGEST_QUOTE].lower(), lowered, n=1)
    if near:
        return f"unknown {what} {quoted(name)}; did you mean {lowered[near[0]]!r}?"
    choices = f"; choose from {', '.join(names)}" if 0 < len(names) <= 16 else ""
    return f"unknown {what} {quoted(name)}{choices}"


def require(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an extra, or say how to get it."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise BadInput(
            f"this needs the '{extra}' extra ({error}); "
            f"in a clone of roomspace, run: pip install '.[{extra}]'"
        ) from error
