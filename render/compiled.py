"""How the inner loops are compiled.

They allocate nothing, so numba's reference counting is turned off. Geometry is `exact`, so that
masks are the same on every processor. Light and colour are `fast`, and may differ in the last bit.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_SHARED = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

# An unsigned index spares the test for negative ones, which keeps loops from being vectorised.
index = cast(Callable[[Any], int], numba.uint64)


def exact(function: Function) -> Function:
    return cast(Function, numba.njit(cache=True, nogil=True, **_SHARED)(function))


def fast(function: Function) -> Function:
    return cast(Function, numba.njit(cache=True, nogil=True, fastmath=True, **_SHARED)(function))


def inlined(function: Function) -> Function:
    """Part of a `fast` loop. Python cannot call it."""
    options = {"fastmath": True, "forceinline": True, "no_cpython_wrapper": True}
    return cast(Function, numba.njit(**options, **_SHARED)(function))
