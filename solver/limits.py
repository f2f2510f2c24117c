"""How much the solvers take on. Past a limit they refuse, and never guess."""

MAX_OBJECTS = 100
MAX_FACTS = 2_000
MAX_DISJUNCTIONS = 200  # Different lists of point relations in a network; each needs a table.
MAX_STEPS = 1_000_000  # A step filters one object's tiles, or one pair's triangles.

MASK_BITS = 62  # Compiled code takes this many relations at once, as the bits of a signed number.
GAVE_UP = -1  # What compiled code returns in place of a mask. It survives `|`.


class SearchLimit(Exception):
    """The search ran out of steps, so the answer is not known."""

    def __init__(self, message: str = "") -> None:
        super().__init__(message or f"the search reached its limit of {MAX_STEPS:,} steps")


def decided(result: int) -> int:
    if result == GAVE_UP:
        raise SearchLimit
    return result


def longest_run(facts: int) -> int:
    """How many facts to drop at once, at first, in seeking a minimal set: a power of two."""
    return 1 << (facts // 32).bit_length()
