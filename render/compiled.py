"""How the inner loops are compiled.

They allocate nothing, so numba's reference counting is turned off. Geometry is `exact`, so that
masks are the same on every processor. Light and colour are `fast`, and may differ in the last bit.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# An unsigned index spares the test for negative ones, which keeps loops from being vectorised.
index = cast(Callable[[Any], int], numba.uint64)
# numba widens every sum to 64 bits unless told, and twice as many 32-bit numbers fit a register.
f32 = cast(Callable[[Any], float], numba.float32)
i32 = cast(Callable[[Any], int], numba.int32)


def _compile(function: Function, **options: bool) -> Function:
    compiler = numba.njit(_nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)
    return cast(Function, compiler(function))


def exact(function: Function) -> Function:
    return _compile(function, cache=True, nogil=True)


def fast(function: Function) -> Function:
    return _compile(function, cache=True, nogil=True, fastmath=True)


def exact_part(function: Function) -> Function:
    """Becomes part of its caller. Python cannot call it."""
    return _compile(function, forceinline=True, no_cpython_wrapper=True)


def fast_part(function: Function) -> Function:
    """Becomes part of its caller. Python cannot call it."""
    return _compile(function, forceinline=True, no_cpython_wrapper=True, fastmath=True)


def fast_step(function: Function) -> Function:
    """A loop of its own within a `fast` function. Python cannot call it."""
    return _compile(function, no_cpython_wrapper=True, fastmath=True)
