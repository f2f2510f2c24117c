"""The processor's bit instructions. Sets of tiles are rows of 64-bit words."""

from collections.abc import Callable
from typing import Any, cast

import numba
from numba.extending import intrinsic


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
