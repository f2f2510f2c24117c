"""How the inner loops are compiled.

They allocate nothing, so numba's reference counting is turned off. Geometry is exact, so that masks
are the same on every processor. Light and colour may differ in the last bit.
"""

from collections.abc import Callable
from typing import Any, cast

import numba

from roomspace.core.compiling import Function, entry, inner

# An unsigned index spares the test for negative ones, which keeps loops from being vectorised.
index = cast(Callable[[Any], int], numba.uint64)
# numba widens every sum to 64 bits unless told, and twice as many 32-bit numbers fit a register.
f32 = cast(Callable[[Any], float], numba.float32)
i32 = cast(Callable[[Any], int], numba.int32)
# A function is compiled anew for each literal and each width that it is called with.
i64 = cast(Callable[[Any], int], numba.int64)


def exact(function: Function) -> Function:
    return entry(function, _nrt=False, nogil=True)


def fast(function: Function) -> Function:
    return entry(function, _nrt=False, nogil=True, fastmath=True)


def inlined(function: Function) -> Function:
    """Becomes part of its caller."""
    return inner(function, forceinline=True)
