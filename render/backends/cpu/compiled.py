"""How the inner loops are compiled.

They allocate nothing, so numba's reference counting is turned off. Geometry is `exact`, so that
masks are the same on every processor. Light and colour are `fast`, and may differ in the last bit.
"""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from roomspace.core.compiling import Function, entry, inner

LANES = 8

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


def exact_part(function: Function) -> Function:
    """Becomes part of its caller."""
    return inner(function, forceinline=True)


def fast_part(function: Function) -> Function:
    """Becomes part of its caller."""
    return inner(function, forceinline=True, fastmath=True)


def fast_step(function: Function) -> Function:
    """A loop of its own within a `fast` function."""
    return inner(function, fastmath=True)


def _raise_lanes(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    array, place, count, first, step = arguments
    vector = ir.VectorType(ir.IntType(64), LANES)
    lanes, zeros = vector(list(range(LANES))), vector(None)

    def spread(value: Any) -> Any:
        single = builder.insert_element(zeros, value, ir.IntType(32)(0))
        return builder.shuffle_vector(single, zeros, ir.VectorType(ir.IntType(32), LANES)(None))

    floats = ir.VectorType(ir.DoubleType(), LANES)
    data = context.make_array(signature.args[0])(context, builder, array).data
    pointer = builder.bitcast(builder.gep(data, [place]), floats.as_pointer())
    ramp = builder.add(spread(first), builder.mul(spread(step), lanes))
    wanted = builder.select(builder.icmp_signed("<", lanes, spread(count)), ramp, zeros)
    old, new = builder.load(pointer, align=8), builder.bitcast(wanted, floats)
    maximum = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(floats, [floats, floats]), f"llvm.maxnum.v{LANES}f64"
    )
    builder.store(builder.call(maximum, [old, new], fastmath=["fast"]), pointer, align=8)


# With (array, place, count, first, step), for each i below both `count` and `LANES`:
#     array.flat[place + i] = max(array.flat[place + i], first + i * step)
# It has no branch, which numba cannot promise of a loop, and touches all the lanes. The numbers are
# compared as floats, which is far quicker and gives the same order from 2**52 up.
raise_lanes: Callable[[NDArray[np.int64], int, int, int, int], None] = intrinsic(
    lambda _, array, place, count, first, step: (
        numba.void(array, *[numba.int64] * 4),
        _raise_lanes,
    )
)
