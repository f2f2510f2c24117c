"""Several numbers that compiled code works on at once: eight of 32 bits, or four of 64.

numba vectorises only long, plain loops, and the rasteriser's are short. These are LLVM's vectors,
so they work on any processor. They take the usual operators, with one another or with one number.
Sums of 32-bit floats may be fused with their products; those of 64-bit floats are exact.

Nothing checks bounds, and arrays are indexed as if they were flat.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

Lanes = Any
LANES = 8  # Of 32 bits.

intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = extending.intrinsic

_INDEX = ir.IntType(32)
_ROUNDER = 1.5 * 2**23  # Added to a 32-bit float, it leaves the nearest integer in the last bits.


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, count: int | None = None) -> None:
        self.dtype, self.count = dtype, count or 32 * LANES // dtype.bitwidth
        self.is_float = isinstance(dtype, types.Float)
        super().__init__(f"{self.count} lanes of {dtype}")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _LanesType) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, lanes.count))


_FLOATS, _INTS = _LanesType(types.float32), _LanesType(types.int32)


def _lanes_among(*kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, _LanesType)), None)


def _spread(context: Any, builder: Any, value: Any, kind: Any, lanes: _LanesType) -> Any:
    """Lanes as they are, or one number in every lane."""
    if isinstance(kind, _LanesType):
        return value
    empty, number = (
        context.get_value_type(lanes)(None),
        context.cast(builder, value, kind, lanes.dtype),
    )
    first = builder.insert_element(empty, number, _INDEX(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(_INDEX, lanes.count)(None))


def _operands(context: Any, builder: Any, kinds: Any, values: Any) -> list[Any]:
    lanes = _lanes_among(*kinds)
    return [_spread(context, builder, *pair, lanes) for pair in zip(values, kinds, strict=True)]


def _compare(builder: Any, sign: str, a: Any, b: Any) -> Any:
    is_integer = isinstance(getattr(a.type, "element", a.type), ir.IntType)
    return (builder.icmp_signed if is_integer else builder.fcmp_ordered)(sign, a, b)


def _define(function: Callable[..., Any], of_floats: str, of_integers: str) -> None:
    """An operator, by the names of LLVM's instructions, or by its sign if it is a comparison."""
    compares = not of_integers.rstrip("_").isalpha()

    def result(a: Any, b: Any) -> Any:
        lanes = _lanes_among(a, b)
        return _LanesType(types.boolean, lanes.count) if lanes and compares else lanes

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = _lanes_among(*signature.args)
        a, b = _operands(context, builder, signature.args, values)
        if compares:
            return _compare(builder, of_integers, a, b)
        if lanes == _FLOATS:
            return getattr(builder, of_floats)(a, b, flags=["contract"])
        return getattr(builder, of_floats if lanes.is_float else of_integers)(a, b)

    type_callable(function)(lambda _: result)
    for pair in (_LanesType, _LanesType), (_LanesType, types.Number), (types.Number, _LanesType):
        lower_builtin(function, *pair)(lower)


_define(operator.add, "fadd", "add")
_define(operator.sub, "fsub", "sub")
_define(operator.mul, "fmul", "mul")
_define(operator.truediv, "fdiv", "sdiv")
_define(operator.and_, "", "and_")
_define(operator.or_, "", "or_")
_define(operator.lshift, "", "shl")
_define(operator.rshift, "", "lshr")
_define(operator.lt, "<", "<")
_define(operator.le, "<=", "<=")
_define(operator.gt, ">", ">")
_define(operator.ne, "!=", "!=")


def _element(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """The address in the first argument, an array, of the place that the second gives."""
    data = context.make_array(signature.args[0])(context, builder, values[0]).data
    return builder.gep(data, [context.cast(builder, values[1], signature.args[1], types.intp)])


def _call(builder: Any, name: str, values: Any, *flags: str) -> Any:
    kind = ir.FunctionType(values[0].type, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, kind, name)
    return builder.call(function, values, fastmath=flags)


@intrinsic
def load(_: Any, array: Any, place: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        address = builder.bitcast(
            _element(context, builder, signature, values), vector.as_pointer()
        )
        return builder.load(address, align=4, typ=vector)

    return _LanesType(array.dtype)(array, place), lower


@intrinsic
def store(_: Any, array: Any, place: Any, lanes: Any) -> Any:
    """One number is stored in every lane."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        vector = _spread(context, builder, values[2], lanes, _LanesType(array.dtype))
        address = _element(context, builder, signature, values)
        builder.store(vector, builder.bitcast(address, vector.type.as_pointer()), align=4)

    fits = not isinstance(lanes, _LanesType) or lanes.dtype == array.dtype
    return (types.void(array, place, lanes), lower) if fits else None


@intrinsic
def raise_to(_: Any, array: Any, place: Any, lanes: Any) -> Any:
    """Store the greater of what is there and these 64-bit floats, none of which may be NaN.

    Written with `maximum`, it would become a masked store, which is slow on AMD's processors.
    """

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        vector = values[2].type
        address = builder.bitcast(
            _element(context, builder, signature, values), vector.as_pointer()
        )
        old = builder.load(address, align=4, typ=vector)
        builder.store(
            _call(builder, "llvm.maxnum.v4f64", (old, values[2]), "nnan", "nsz"), address, align=4
        )

    return types.void(array, place, lanes), lower


@intrinsic
def gather(_: Any, array: Any, places: Any) -> Any:
    """The integers at these places."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(array)(context, builder, values[0]).data
        found = context.get_value_type(_INTS)(None)
        for k in map(_INDEX, range(LANES)):
            place = builder.zext(builder.extract_element(values[1], k), ir.IntType(64))
            number = context.cast(
                builder, builder.load(builder.gep(data, [place])), array.dtype, types.int32
            )
            found = builder.insert_element(found, number, k)
        return found

    return _INTS(array, places), lower


@intrinsic
def scatter(_: Any, array: Any, places: Any, rows: Any) -> Any:
    """`rows` is an array of four rows of lanes. Each column is stored at its place, in order."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        data, source = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in ((array, values[0]), (rows, values[2]))
        )
        whole, four = ir.VectorType(_INDEX, 4 * LANES), ir.VectorType(_INDEX, 4)
        block = builder.load(builder.bitcast(source, whole.as_pointer()), align=4, typ=whole)
        by_column = [row * LANES + column for column in range(LANES) for row in range(4)]
        block = builder.shuffle_vector(block, block, whole(by_column))
        for k in range(LANES):
            place = builder.zext(builder.extract_element(values[1], _INDEX(k)), ir.IntType(64))
            column = builder.shuffle_vector(block, block, four(list(range(4 * k, 4 * k + 4))))
            address = builder.bitcast(builder.gep(data, [place]), four.as_pointer())
            builder.store(column, address, align=4)

    return types.void(array, _INTS, rows), lower


@intrinsic
def lane(_: Any, lanes: Any, place: Any) -> Any:
    return lanes.dtype(lanes, place), lambda _, builder, __, values: builder.extract_element(
        *values
    )


@intrinsic
def where(_: Any, condition: Any, yes: Any, no: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(values[0], *_operands(context, builder, (yes, no), values[1:]))

    return _lanes_among(yes, no)(condition, yes, no), lower


def _chooser(sign: str) -> Any:
    def choose(typing: Any, a: Any, b: Any) -> Any:
        result = _lanes_among(a, b) or typing.unify_types(a, b)

        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            if isinstance(result, _LanesType):
                first, second = _operands(context, builder, (a, b), values)
            else:
                first, second = (
                    context.cast(builder, value, kind, result)
                    for value, kind in zip(values, (a, b), strict=True)
                )
            return builder.select(_compare(builder, sign, first, second), first, second)

        return result(a, b), lower

    return intrinsic(choose)


# They also take two signed numbers, and compile far sooner than numba's `min` and `max`.
# Where the first argument is not a number (NaN), they give the second.
minimum, maximum = _chooser("<"), _chooser(">")


@intrinsic
def any_of(_: Any, conditions: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        flags = builder.bitcast(values[0], ir.IntType(conditions.count))
        return builder.icmp_unsigned("!=", flags, flags.type(0))

    return types.boolean(conditions), lower


@intrinsic
def recast(_: Any, lanes: Any) -> Any:
    """The same bits: integers from floats, or floats from integers."""
    name = ("int" if lanes.is_float else "float") + str(lanes.dtype.bitwidth)
    result = _LanesType(getattr(types, name))

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(values[0], context.get_value_type(result))

    return result(lanes), lower


@intrinsic
def floats(_: Any, integers: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.sitofp(values[0], context.get_value_type(_FLOATS))

    return _FLOATS(_INTS), lower


@intrinsic
def rounded(_: Any, numbers: Any) -> Any:
    """The nearest integers, up to four million. Unlike a cast, it is defined for any float."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        rounder, integers = values[0].type([_ROUNDER] * LANES), context.get_value_type(_INTS)
        shifted = builder.bitcast(builder.fadd(values[0], rounder), integers)
        return builder.sub(shifted, builder.bitcast(rounder, integers))

    return _INTS(_FLOATS), lower


@intrinsic
def root(_: Any, numbers: Any) -> Any:
    name = f"llvm.sqrt.v{LANES}f32"
    return _FLOATS(_FLOATS), lambda _, builder, __, values: _call(builder, name, values)
