"""Taking object code out of Numba, and making it callable again with LLVM alone.

The code calls into three small C modules of Numba's, which load without the rest. Numba has no
public way to do any of this. Should a later one have other insides, it compiles at every start.
"""

import builtins
import ctypes
import importlib.util
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import llvmlite.binding as llvm

# Compiled code unpickles the class of what it returns. Numba's function for that imports Numba.
_UNPICKLE = """
declare i8* @PyBytes_FromStringAndSize(i8*, i64)
declare i8* @PyObject_CallOneArg(i8*, i8*)
declare void @Py_DecRef(i8*)
define i8* @numba_unpickle(i8* %data, i32 %size, i8* %digest) noinline optnone {{
  %length = sext i32 %size to i64
  %bytes = call i8* @PyBytes_FromStringAndSize(i8* %data, i64 %length)
  %value = call i8* @PyObject_CallOneArg(i8* inttoptr (i64 {loads} to i8*), i8* %bytes)
  call void @Py_DecRef(i8* %bytes)
  ret i8* %value
}}
"""
_lock = threading.RLock()
_engines: list[Any] = []  # Addresses of their code are handed out, so they must stay.


class ObjectCode(NamedTuple):
    content: bytes
    entry: str
    needed: list[str]  # The symbols that it takes from elsewhere.
    mathematics: list[str]  # Such as exp: Windows has several, which round differently.
    environment: str = ""  # The variable through which a Python function finds its constants.
    constants: tuple[Any, ...] = ()
    native: str = ""  # The entry of a Python function for other compiled code.


class _Runtime(NamedTuple):
    helpers: dict[str, int]
    functions: Any


def _extension(name: str) -> Any:
    """One of Numba's C modules, without running the packages that it is in."""
    if name in sys.modules:
        return sys.modules[name]
    package = importlib.util.find_spec("numba")
    folder = Path((package and package.origin) or "").parent.joinpath(*name.split(".")[1:-1])
    spec = PathFinder.find_spec(name, [str(folder)])
    if not (spec and spec.loader):
        raise ImportError(name)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    if "numba" not in sys.modules:  # If it is imported later, it must bind the module itself.
        sys.modules.pop(name, None)
    return module


@cache
def runtime() -> _Runtime:
    """Tell LLVM the symbols that Numba would."""
    with _lock:
        helpers, functions = _extension("numba._helperlib"), _extension("numba._dynfunc")
        memory = _extension("numba.core.runtime._nrt_python")
    memory.memsys_use_cpython_allocator()
    symbols = {"_Py_NoneStruct": id(None)}
    for name, address in (helpers.c_helpers | functions.c_helpers).items():
        symbols["numba_" + name] = address
    for name, address in memory.c_helpers.items():
        symbols[name if name.startswith("_") else "NRT_" + name] = address
    for kind in vars(builtins).values():
        if isinstance(kind, type) and issubclass(kind, BaseException):
            symbols["PyExc_" + kind.__name__] = id(kind)
    for name, address in symbols.items():
        llvm.add_symbol(name, address)
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return _Runtime(helpers.c_helpers, functions)


@cache
def processor() -> str:
    return f"{llvm.get_host_cpu_name()} {llvm.get_host_cpu_features().flatten()}"


def _object_code(library: Any, entry: str) -> ObjectCode:
    if library.has_dynamic_globals:
        raise ValueError("The code holds addresses of this process.")
    module, helpers = library._final_module, runtime().helpers
    declared = (x.name for x in (*module.functions, *module.global_variables) if x.is_declaration)
    needed = [name for name in declared if not name.startswith("llvm.")]
    mathematics = [name for name in helpers if llvm.address_of_symbol(name) == helpers[name]]
    return ObjectCode(library._get_compiled_object(), entry, needed, mathematics)


def code_of_piece(piece: Any) -> ObjectCode:
    return _object_code(piece._library, piece.native_name)


def code_of_function(compiled: Any) -> ObjectCode:
    """From one of a dispatcher's overloads."""
    code = _object_code(compiled.library, compiled.fndesc.llvm_cpython_wrapper_name)
    constants = tuple(compiled.environment.consts)
    names = compiled.fndesc
    return code._replace(
        environment=names.env_name, constants=constants, native=names.llvm_func_name
    )


def _linked(code: ObjectCode) -> Any:
    helpers = runtime().helpers
    for name in code.mathematics:
        llvm.add_symbol(name, helpers[name])
    source = _UNPICKLE.format(loads=id(pickle.loads)) if "numba_unpickle" in code.needed else ""
    target = llvm.Target.from_triple(llvm.get_process_triple())
    engine = llvm.create_mcjit_compiler(
        llvm.parse_assembly(source), target.create_target_machine(opt=0, jit=True)
    )
    if missing := [name for name in code.needed if not llvm.address_of_symbol(name)]:
        raise LookupError(missing)  # LLVM would end the process.
    engine.add_object_file(llvm.ObjectFileRef.from_data(code.content))
    engine.finalize_object()
    if not engine.get_function_address(code.entry):
        raise LookupError(code.entry)
    _engines.append(engine)
    return engine


def piece_address(code: ObjectCode) -> int:
    with _lock:
        return int(_linked(code).get_function_address(code.entry))


def python_function(code: ObjectCode) -> Callable[..., Any]:
    with _lock:
        engine, functions = _linked(code), runtime().functions
    environment = functions.Environment({})
    environment.consts.extend(code.constants)
    if not (variable := engine.get_global_value_address(code.environment)):
        raise LookupError(code.environment)
    ctypes.c_void_p.from_address(variable).value = id(environment)
    address = engine.get_function_address(code.entry)
    return functions.make_function(ModuleType(__name__), "compiled", "", address, environment, ())


@cache
def _only_for_linking(library: Any) -> type:
    def optimise(self: Any) -> None:
        module = self._final_module
        environments = [x.name for x in module.global_variables if "NumbaEnv" in x.name]
        is_entry = any(x.name.startswith(("_ZN7cpython", "cfunc.")) for x in module.functions)
        if is_entry or not environments:
            library._optimize_final_module(self)
            return
        self._finalized = True
        self._get_module_for_linking()  # It keeps that for the callers.
        variables = (f'@"{name}" = common global i8* null' for name in environments)
        self._final_module = stub = llvm.parse_assembly("\n".join(variables))
        stub.triple, stub.data_layout = module.triple, module.data_layout

    return type(library.__name__, (library,), {"_optimize_final_module": optimise})


@contextmanager
def optimising_once(dispatcher: Any) -> Iterator[None]:
    """Numba makes machine code of each function, and again within each caller, level by level.

    Only the outermost is ever run. Sparing the others saves a third of the time.
    """
    from numba.core.compiler_lock import global_compiler_lock

    with global_compiler_lock:
        generator = dispatcher.targetctx.codegen()
        if library := getattr(type(generator), "_library_class", None):
            generator._library_class = _only_for_linking(library)
        try:
            yield
        finally:
            vars(generator).pop("_library_class", None)


@cache
def pause_between_passes(pause: Callable[[], None]) -> None:
    """From now on, whichever thread compiles."""
    from numba.core import event

    class Pausing(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            pause()

        on_end = on_start

    event.register("numba:run_pass", Pausing())
