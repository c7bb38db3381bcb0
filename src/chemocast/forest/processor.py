"""Two processor instructions that numba does not offer by name."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

_instruction: Callable[[Any], Callable[..., Any]] = intrinsic  # kernels call these without the first argument


@_instruction
def count_bits(_: Any, word: Any) -> Any:
    """The number of bits that are set."""
    return word(word), lambda context, builder, signature, arguments: builder.ctpop(*arguments)


@_instruction
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to bring an entry of a contiguous vector into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        entry = builder.gep(context.make_array(array)(context, builder, arguments[0]).data, [arguments[1]])
        for_reading, into_level_two, as_data = (ir.Constant(ir.IntType(32), flag) for flag in (0, 2, 1))
        kind = ir.FunctionType(ir.VoidType(), [entry.type, *[ir.IntType(32)] * 3])
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [entry.type], kind)
        builder.call(instruction, [entry, for_reading, into_level_two, as_data])

    return types.void(array, types.intp), generate
