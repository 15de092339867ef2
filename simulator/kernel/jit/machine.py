"""The few things that the compiled code needs from below Python."""

from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, register_jitable

from simulator.kernel.jit.caching import OPTIONS

F = TypeVar("F")

INLINED = OPTIONS | {"forceinline": True}
ARRAY = types.CPointer(types.float64)


def inlined(function: F) -> F:
    return register_jitable(**INLINED)(function)


@intrinsic
def pointer(typing_context: Any, array: Any, index: Any) -> Any:
    """The address of array[index]. Unlike a slice, it costs nothing to make or to index.

    Nor does it keep the array alive. Numba frees a function's own where its name is last used.
    """

    def generate(context: Any, procedure: Any, signature: Any, arguments: Any) -> Any:
        data = arguments[0]
        if isinstance(array, types.Array):
            data = context.make_array(array)(context, procedure, data).data
        return procedure.gep(data, [arguments[1]])

    return types.CPointer(array.dtype)(array, types.intp), generate


@intrinsic
def call(typing_context: Any, address: Any, arguments: Any) -> Any:
    """Call the compiled piece at this address with a tuple of arguments."""

    def generate(context: Any, procedure: Any, signature: Any, values: Any) -> Any:
        unpacked = [procedure.extract_value(values[1], i) for i in range(len(signature.args[1]))]
        kind = ir.FunctionType(ir.VoidType(), [value.type for value in unpacked])
        procedure.call(procedure.inttoptr(values[0], kind.as_pointer()), unpacked)

    return types.void(address, arguments), generate


@intrinsic
def without_masked_stores(typing_context: Any) -> Any:
    """Between loading lanes and storing some of them back unchanged.

    The compiler would store only the others, under a mask, which is slow on AMD's processors.
    It does not look past this empty instruction.
    """

    def generate(context: Any, procedure: Any, signature: Any, values: Any) -> Any:
        procedure.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], side_effect=True)

    return types.void(), generate


@intrinsic
def without_unrolling(typing_context: Any) -> Any:
    """The loops of the calling function are short, so preparing to unroll them costs more."""

    def generate(context: Any, procedure: Any, signature: Any, values: Any) -> Any:
        procedure.function.attributes.add("optsize")

    return types.void(), generate
