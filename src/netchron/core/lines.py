"""Within a numba function: a line of the cache as one value, which stays in registers.

numba vectorises only loops over memory, and so would store a running sum after every term.
Nothing here checks an index. After an edit, delete numba's cache, which would not notice.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LINE_BYTES = 64
AHEAD = 48
"""What a sparse matrix needs so many entries later is fetched meanwhile."""
READ, KEEP_NEAR, DATA = 0, 3, 1
_INDEX = ir.IntType(32)


def aligned(rows: int, width: int, dtype: Any = np.float32) -> np.ndarray:
    """An empty table whose rows start on a line, which halves the lines to fetch."""
    room = np.empty(rows * width + LINE_BYTES, dtype)
    start = -room.ctypes.data % LINE_BYTES // room.itemsize
    return room[start : start + rows * width].reshape(rows, width)


class _Line(numba.types.Type):
    def __init__(self, number: Any) -> None:
        super().__init__(f"line of {number}")
        self.number = number


@register_model(_Line)
def _model(manager: Any, line: _Line) -> Any:
    lanes = 8 * LINE_BYTES // line.number.bitwidth
    vector = ir.VectorType(manager.lookup(line.number).get_value_type(), lanes)
    return models.PrimitiveModel(manager, line, vector)


def _address(context: Any, builder: Any, array: Any, arguments: Any, of: Any) -> Any:
    if array.layout != "C":
        raise TypeError("lines need a contiguous array")
    start = context.make_array(array)(context, builder, arguments[0]).data
    return builder.bitcast(builder.gep(start, [arguments[1]]), of.as_pointer())


@intrinsic
def load(_: Any, array: Any, place: Any) -> Any:
    """The line that starts at `array.flat[place]`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        return builder.load(_address(context, builder, array, arguments, vector), align=1)

    return _Line(array.dtype)(array, numba.intp), generate


@intrinsic
def store(_: Any, array: Any, place: Any, line: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, array, arguments, arguments[2].type)
        builder.store(arguments[2], address, align=1)

    return numba.void(array, numba.intp, _Line(array.dtype)), generate


@intrinsic
def repeat(_: Any, number: Any) -> Any:
    """A line with this float in every lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector = context.get_value_type(signature.return_type)
        first = builder.insert_element(vector(None), arguments[0], _INDEX(0))
        return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, vector.count)(None))

    return _Line(number)(number), generate


@intrinsic
def prefetch(_: Any, array: Any, place: Any) -> Any:
    """Start to fetch `array.flat[place]`. On a large graph, waiting would take most of the time."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, array, arguments, ir.IntType(8))
        shape = ir.FunctionType(ir.VoidType(), [address.type, _INDEX, _INDEX, _INDEX])
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], shape)
        builder.call(function, [address, _INDEX(READ), _INDEX(KEEP_NEAR), _INDEX(DATA)])

    return numba.void(array, numba.intp), generate


def _define(operation: Callable[[Any, Any], Any], instruction: str) -> None:
    @type_callable(operation)
    def result(_: Any) -> Any:
        return lambda one, other: one if isinstance(one, _Line) and one == other else None

    @lower_builtin(operation, _Line, _Line)
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return getattr(builder, instruction)(*arguments, flags=["contract"])


_define(operator.add, "fadd")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
