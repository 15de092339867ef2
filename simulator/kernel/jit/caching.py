"""Functions that are compiled once, and from then on come out of the `store`."""

import ctypes
import inspect
import threading
from collections.abc import Callable, Hashable, Mapping
from contextlib import nullcontext, suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from simulator.kernel.jit.store import apart, compiler, folder, linking
from simulator.kernel.jit.store.keys import (
    Kinds,
    fingerprint,
    kinds_of,
    module_file,
    numba_type,
    with_imports,
)
from simulator.properties import cached_property

# A product may be added without rounding first. Infinities and NaN keep their meaning.
OPTIONS: dict[str, Any] = {"fastmath": {"contract"}, "error_model": "numpy"}


def _key(*parts: object) -> str:
    return fingerprint(linking.processor(), *parts)


class CachedLoop:
    """It compiles at the first call with each kind of arguments, and lets other threads run."""

    def __init__(self, name: object, source: Path, make: Callable[[], Any]) -> None:
        """`make` gives Numba's dispatcher. The name and the source must tell all that it is."""
        self._name, self._source, self._make = name, source, make
        self._forms: dict[Hashable, Callable[..., Any]] = {}
        self._addresses: dict[Hashable, int] = {}
        self._lock = threading.Lock()

    def __call__(self, *values: Any) -> Any:
        return self.prepare(values)(*values)

    def prepare(self, values: tuple[Any, ...]) -> Callable[..., Any]:
        """The code for values of these kinds."""
        kinds = kinds_of(values)
        if kinds not in self._forms:
            with self._lock:
                if not self._loads(kinds):
                    self._hand_over(kinds)
                if not self._loads(kinds):
                    self._forms[kinds] = self._compile(kinds)
        return self._forms[kinds]

    def is_ready_for(self, values: tuple[Any, ...]) -> bool:
        """Whether a call needs no compiler. It loads the code, if that was kept."""
        return self._loads(kinds_of(values))

    def _loads(self, kinds: Kinds) -> bool:
        if kinds not in self._forms:
            with suppress(Exception):  # See `linking`.
                if code := folder.read(_key(self._name, kinds)):
                    self._forms[kinds] = linking.python_function(code)
        return kinds in self._forms

    def address_for(self, values: tuple[Any, ...]) -> int:
        """Where other compiled code can call it, with arguments of these kinds."""
        kinds = kinds_of(values)
        if kinds not in self._addresses:
            if not (address := self._kept_address(kinds)):
                self.prepare(values)
                address = self._kept_address(kinds) or self._compiled_address(kinds)
            self._addresses[kinds] = address
        return self._addresses[kinds]

    def _kept_address(self, kinds: Kinds) -> int:
        with suppress(Exception):  # See `linking`.
            if code := folder.read(_key(self._name, kinds)):
                return linking.piece_address(code._replace(entry=code.native))
        return 0

    def _compiled_address(self, kinds: Kinds) -> int:
        with self._lock:
            self._compile(kinds)
        compiled = self.dispatcher.overloads[tuple(map(numba_type, kinds))]
        return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))

    @cached_property
    def dispatcher(self) -> Any:
        compiler.load()
        return self._make()

    def _hand_over(self, kinds: Kinds) -> None:
        recipe = self._name, self._source, self._make
        apart.hand_over(lambda: CachedLoop(*recipe)._compile(kinds))

    def _compile(self, kinds: Kinds) -> Callable[..., Any]:
        dispatcher, signature = self.dispatcher, tuple(map(numba_type, kinds))
        # Which products get fused depends on the order of optimising, so such code keeps Numba's.
        is_exact = not dispatcher.targetoptions.get("fastmath")
        with linking.optimising_once(dispatcher) if is_exact else nullcontext():
            function = dispatcher.compile(signature)
        with suppress(Exception):
            code = linking.code_of_function(dispatcher.overloads[signature])
            folder.write(_key(self._name, kinds), code, with_imports(self._source))
        return function


def dispatcher_of(function: Callable[..., Any], options: Mapping[str, Any] = OPTIONS) -> Any:
    import numba

    return numba.njit(nogil=True, no_cfunc_wrapper=True, **options)(function)


def _name_of(function: Any) -> object:
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    return function.__module__, function.__qualname__, function.__code__.co_firstlineno, cells


def cached_loop(function: Callable[..., Any], options: Mapping[str, Any] = OPTIONS) -> CachedLoop:
    name, source = (_name_of(function), dict(options)), Path(inspect.getfile(function))
    return CachedLoop(name, source, lambda: dispatcher_of(function, options))


def loop_from(module: str, name: str) -> CachedLoop:
    """A `cached_loop` of a module that needs Numba, and is imported only to compile it."""
    return CachedLoop(
        (module, name), module_file(module), lambda: getattr(import_module(module), name).dispatcher
    )


class _PieceCode(NamedTuple):
    code: linking.ObjectCode | None  # None if it cannot be kept.
    arguments: list[tuple[Any, bool]]  # The C type of each, and whether it is a pointer to that.


class Piece:
    """A compiled C function without a result."""

    def __init__(self, address: int, kept: _PieceCode, owner: object = None) -> None:
        self.address, self.kept, self._owner = address, kept, owner

    @cached_property
    def ctypes(self) -> Any:
        kinds = (ctypes.POINTER(kind) if points else kind for kind, points in self.kept.arguments)
        return ctypes.CFUNCTYPE(None, *kinds)(self.address)


def _kept_piece(key: str) -> Piece | None:
    with suppress(Exception):  # See `linking`.
        if kept := folder.read(key):
            return Piece(linking.piece_address(kept.code), kept)
    return None


def _new_piece(key: str, sources: list[Path], make: Callable[[], Piece]) -> Piece:
    compiler.load()
    piece = make()
    if piece.kept.code:
        with suppress(Exception):
            folder.write(key, piece.kept, with_imports(*sources))
    return piece


def cached_piece(function: Callable[..., Any], signature: Any) -> Piece:
    """The function's name must tell it from others of the same source."""

    def make() -> Piece:
        import numba

        compiled, code = numba.cfunc(signature, **OPTIONS)(function), None
        with suppress(Exception):
            code = linking.code_of_piece(compiled)
        kinds: Any = ()
        with suppress(TypeError):  # Only compiled code can call a piece that takes lanes.
            kinds = compiled.ctypes.argtypes
        arguments = [(x._type_, True) if isinstance(x._type_, type) else (x, False) for x in kinds]
        return Piece(compiled.address, _PieceCode(code, arguments), compiled)

    key = _key((_name_of(function), str(signature)))
    return _kept_piece(key) or _new_piece(key, [Path(inspect.getfile(function))], make)


def piece_from(module: str, name: str) -> Callable[..., Piece]:
    """Likewise for a function that gives a `cached_piece` for the formulas that it is handed."""

    @cache
    def piece(*formulas: Any) -> Piece:
        def make() -> Piece:
            return getattr(import_module(module), name)(*formulas)

        key = _key((module, name, formulas))
        if kept := _kept_piece(key):
            return kept
        # A formula's own file counts too, as its key does not cover its annotations.
        files = (Path(inspect.getfile(each)) for each in formulas if inspect.isfunction(each))
        compile_it = partial(_new_piece, key, [module_file(module), *files], make)
        apart.hand_over(compile_it)
        return _kept_piece(key) or compile_it()

    return piece
