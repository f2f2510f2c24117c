"""The processor's bit instructions. Sets of tiles are rows of 64-bit words."""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from roomspace.calculi.grid import Integers


def _instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    def typed(typing_context: Any, word: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(numba.boolean, False))

        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], intrinsic(typed))


count_bits = _instruction(lambda builder, word, flag: builder.ctpop(word))
trailing_zeros = _instruction(lambda builder, word, flag: builder.cttz(word, flag))
leading_zeros = _instruction(lambda builder, word, flag: builder.ctlz(word, flag))
# Its argument as a plain int64. numba compiles a callee once more for each literal it is passed.
wide = _instruction(lambda builder, word, flag: word)


def row_uniter(words: int) -> Callable[[Integers, Integers, Integers, int], None]:
    """`unite(target, table, rows, count)` sets `target` to the union of `table[rows[:count]]`.

    It keeps the union in vector registers, which numba's own loops do not. A row has so many
    `words`, and the arrays must be contiguous.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        target, table, rows = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args[:3], arguments, strict=False)
        )
        vector = ir.VectorType(ir.IntType(64), words)
        union = cgutils.alloca_once_value(builder, vector(None))
        with cgutils.for_range(builder, arguments[3]) as loop:
            number = builder.load(builder.gep(rows, [loop.index]))
            start = builder.gep(table, [builder.mul(number, number.type(words))])
            row = builder.load(builder.bitcast(start, vector.as_pointer()), align=8)
            builder.store(builder.or_(builder.load(union), row), union)
        builder.store(builder.load(union), builder.bitcast(target, vector.as_pointer()), align=8)

    def typed(typing_context: Any, target: Any, table: Any, rows: Any, count: Any) -> Any:
        return numba.void(target, table, rows, numba.int64), generate

    return cast(Callable[[Integers, Integers, Integers, int], None], intrinsic(typed))
