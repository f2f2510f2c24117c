"""How long work tells its caller where it stands."""

from collections.abc import Callable

Progress = Callable[[int, int], None]
"""Called with how many are done, and how many there are."""


def silent(done: int, total: int) -> None:
    """The default: tell nobody."""
