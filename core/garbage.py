"""Keep Python's garbage collector from walking the same live objects again and again."""

import atexit
import gc

_NEW_OBJECTS = 20_000  # Between two collections. Python's own figure is 700 or 2,000.


def collect_seldom() -> None:
    """Only for a process that is ours, and not a caller's."""
    gc.set_threshold(_NEW_OBJECTS)
    atexit.register(gc.freeze)  # The last collection would only delay the exit.
