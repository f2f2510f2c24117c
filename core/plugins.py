"""Run a user's Python file, and report its failures as its own."""

import hashlib
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from roomspace.core.errors import BadInput

NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
NAME_RULE = "a name is up to 40 lower-case letters, digits and _, starting with a letter"


def digest_of_source(source: str) -> str:
    return hashlib.sha256(source.encode()).hexdigest()


def run_source(source: str, place: str) -> ModuleType:
    module = ModuleType(f"roomspace_plugin_{digest_of_source(source)[:16]}")
    module.__file__ = place
    sys.modules[module.__name__] = module  # Dataclasses look their module up.
    with blamed_on(place):
        exec(compile(source, place, "exec"), module.__dict__)
    return module


@contextmanager
def blamed_on(place: str, during: str = "") -> Iterator[None]:
    """Whatever is raised becomes one line, with the last line of the file `place` that ran."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines, cause = [frame.lineno for frame in frames if frame.filename == place], str(error)
        if isinstance(error, SyntaxError):
            lines, cause = [error.lineno], error.msg
        if not isinstance(error, BadInput):
            cause = f"{type(error).__name__}: {cause}"
        where = f"{place}, line {lines[-1]}" if lines else place
        raise BadInput(f"{where}: {during}{cause}") from error
