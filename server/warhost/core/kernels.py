"""Functions compiled by numba, each to the one signature that its annotations give.

numba's own cache watches only a function's file, so it goes stale when a helper or constant in
another file changes. Here each kernel is filed under a stamp of everything it is made from.
"""

import dis
import hashlib
import os
import pickle
import shutil
import sys
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cache, cached_property
from pathlib import Path
from types import BuiltinFunctionType, CodeType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
import platformdirs
from llvmlite import binding as llvm
from numba.core import caching
from numba.core.registry import CPUDispatcher

from warhost.core.errors import UserError
from warhost.core.signatures import signature_of

Function = TypeVar("Function", bound=Callable[..., Any])

VERSIONS_KEPT = 6  # of each kernel, so that installs and branches do not evict each other

NO_NANS = dict.fromkeys(("nnan", "nsz"), True)  # a set would not be stamped in a steady order

ENTRY_POINTS: list["Kernel"] = []


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is made ready before a world starts."""
    return cast(Function, _entry_point(function, Kernel))


def routine(function: Function) -> Function:
    """Compile a kernel that is called often, and always with the same types."""
    return cast(Function, _entry_point(function, Routine))


def helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, _compiled(function, Kernel, forceinline=False, no_cpython_wrapper=True))


def inlined(function: Function) -> Function:
    """Compile a helper into each of its callers: for those that run once a row."""
    return cast(Function, _compiled(function, Kernel, forceinline=True, no_cpython_wrapper=True))


def ordered(function: Function) -> Function:
    """As `inlined`, for one that never meets a NaN: `min` and `max` are then one instruction."""
    options = {"forceinline": True, "no_cpython_wrapper": True, "fastmath": NO_NANS}
    return cast(Function, _compiled(function, Kernel, **options))


def _entry_point(function: Callable[..., Any], kind: type["Kernel"]) -> Any:
    compiled = _compiled(function, kind, forceinline=False)
    if isinstance(compiled, Kernel):
        ENTRY_POINTS.append(compiled)
    return compiled


def _compiled(function: Callable[..., Any], kind: type["Kernel"], **options: object) -> Any:
    if numba.config.DISABLE_JIT:
        return function
    # Without the runtime a kernel cannot allocate, and arrays cost no reference counting.
    shared = {"nopython": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
    return kind(function, targetoptions=shared | options)


def cache_folder() -> Path:
    chosen = os.environ.get("WARHOST_CACHE")
    return Path(chosen or platformdirs.user_cache_path("warhost")) / "kernels"


class Kernel(CPUDispatcher):  # type: ignore[misc]
    @property
    def name(self) -> str:
        return f"{self.py_func.__module__}.{self.py_func.__name__}"

    @cached_property
    def declared(self) -> Any:
        return signature_of(self.py_func)

    @cached_property
    def stamp(self) -> str:
        parts = (_toolchain(), self.name, self.targetoptions, self.declared, *_made_of(self))
        return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]

    @property
    def folder(self) -> Path:
        return cache_folder() / self.name / self.stamp

    @property
    def is_cached(self) -> bool:
        return any(self.folder.glob("*.nbc"))

    def prepare(self) -> None:
        """Load the machine code, or compile and file it."""
        if self.overloads:
            return
        if not self.is_cached:
            _make_room(self.folder)
        self._cache = _FolderCache(self.py_func, self.folder)
        self.compile(self.declared)
        self.disable_compile()

    # numba calls these two, from Python and from another kernel, to compile for the argument
    # types it sees. Declining means that no tick ever stalls on a second copy of a kernel.

    def _compile_for_args(self, *args: Any, **kwargs: Any) -> "Kernel":
        self.prepare()
        return self

    def get_call_template(self, args: Any, kwargs: Any) -> Any:
        self.prepare()
        return super().get_call_template(args, kwargs)

    def add_overload(self, compiled: Any) -> None:
        if self.targetoptions.get("no_cpython_wrapper"):
            # Hidden from Python, where calling a helper is then a TypeError rather than a crash.
            self.overloads[tuple(compiled.signature.args)] = compiled
        else:
            super().add_overload(compiled)


class Routine(Kernel):
    """Checking a tuple of seventy arrays takes 14 µs, and calling past the check under one.

    So types are checked only when the first argument is a new one, as it is in a new world.
    """

    _checked_id = 0
    _machine_code: Callable[..., Any]

    def __call__(self, *args: Any) -> Any:
        if id(args[0]) == self._checked_id:
            return self._machine_code(*args)
        result = super().__call__(*args)
        self._checked_id = id(args[0])
        return result

    def add_overload(self, compiled: Any) -> None:
        super().add_overload(compiled)
        self._machine_code = compiled.entry_point


class _FolderCache(caching.FunctionCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any], folder: Path) -> None:
        class Locator(caching.InTreeCacheLocator):  # type: ignore[misc]
            def get_cache_path(self) -> str:
                return str(folder)

            def get_source_stamp(self) -> str:
                return folder.name

            def get_disambiguator(self) -> str:
                return "code"

        class Files(caching.CompileResultCacheImpl):  # type: ignore[misc]
            _locator_classes = (Locator,)

        self._impl_class = Files
        super().__init__(function)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except (pickle.UnpicklingError, EOFError):  # cut short by a crash or a full disk
            shutil.rmtree(self.cache_path, ignore_errors=True)
            return None

    def _index_key(self, signature: Any, codegen: Any) -> str:
        return "only"  # the folder's name covers the signature, the code and the processor


def _make_room(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(
            f"cannot keep compiled kernels in {cache_folder()}: {error.strerror}. "
            "Set WARHOST_CACHE to a folder that is writable."
        ) from error
    newest_first = sorted(folder.parent.iterdir(), key=lambda path: -path.stat().st_mtime)
    for old in newest_first[VERSIONS_KEPT:]:
        shutil.rmtree(old, ignore_errors=True)


@cache
def _toolchain() -> tuple[object, ...]:
    config = numba.config
    processor = (
        config.CPU_NAME or llvm.get_host_cpu_name(),
        numba.core.codegen.get_host_cpu_features(),
    )
    settings = config.BOUNDSCHECK, config.OPT, config.CPU_FEATURES
    return sys.version, numba.__version__, np.__version__, processor, settings


def _made_of(compiled: Kernel) -> Iterator[object]:
    """The bytecode of a kernel and every global that numba freezes into it."""
    function = compiled.py_func
    yield function.__defaults__
    for code in _nested(function.__code__):
        literals = [value for value in code.co_consts if not isinstance(value, CodeType)]
        yield code.co_code, code.co_names, literals
        for step in dis.get_instructions(code):
            if step.opname == "LOAD_GLOBAL" and step.argval in function.__globals__:
                yield _described(function.__globals__[step.argval])


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _described(value: object) -> object:
    if isinstance(value, Kernel):
        return value.stamp
    if isinstance(value, type) and issubclass(value, Enum):
        return [(member.name, member.value) for member in value]
    if isinstance(value, int | float | tuple | BuiltinFunctionType):
        return repr(value)
    if isinstance(value, ModuleType) and value.__name__ in ("math", "numpy"):
        return value.__name__
    if isinstance(value, numba.types.ExternalFunction):
        return value.symbol, str(value.sig)
    # Anything else could change without changing the stamp.
    raise TypeError(f"a kernel may use numbers, tuples, enums and other kernels, not {value!r}")
