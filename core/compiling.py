"""Compile with numba, and keep the result on disk for as long as it is right.

numba trusts its cache while the function's own file is unchanged, so it would run old callees.
It also numbers a function's cached versions without a lock, so two kinds of CPU could swap code.
A fingerprint in the function's name, which names the cache's files, prevents both.
"""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite.binding
import numba
import numpy as np
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

Function = TypeVar("Function", bound=Callable[..., Any])


def entry(function: Function, **options: bool) -> Function:
    """A function that Python calls."""
    function.__qualname__ += f"_{_fingerprint(function)}"
    jit = partial(numba.njit, function, error_model="numpy", no_cfunc_wrapper=True, **options)
    with suppress(RuntimeError):  # Neither the installation nor the home folder can be written.
        return cast(Function, jit(cache=True))
    chosen = numba.config.CACHE_DIR
    try:
        numba.config.CACHE_DIR = _temporary_cache()
        return cast(Function, jit(cache=True))
    except (RuntimeError, OSError):
        return cast(Function, jit())
    finally:
        numba.config.CACHE_DIR = chosen


def inner(function: Function, **options: bool) -> Function:
    """A function that only compiled code calls, and that allocates nothing.

    Counting references to its arrays would cost more than its work.
    """
    unwrapped = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    jit = numba.njit(error_model="numpy", pipeline_class=_InnerCompiler, **unwrapped, **options)
    return cast(Function, jit(function))


class _InnerCode(JITCodeLibrary):  # type: ignore[misc]
    """Code that is only ever copied into its callers, so that the entry alone is optimised.

    numba would optimise it and make machine code of it again at every level of calls.
    """

    def _optimize_final_module(self) -> None:
        self._for_callers = self._final_module.clone()
        for function in self._for_callers.functions:
            if not function.is_declaration and function.linkage.name == "external":
                function.linkage = "linkonce_odr"
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"  # No machine code is made for these.

    def _get_module_for_linking(self) -> Any:
        self._ensure_finalized()
        return self._for_callers


class _InnerCompiler(Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        # These methods are private to numba. Without them, compiling is only slower.
        replaced = "_optimize_final_module", "_get_module_for_linking", "_ensure_finalized"
        if all(hasattr(JITCodeLibrary, name) for name in replaced):
            codegen, name = self.state.targetctx.codegen(), self.state.func_id.func_qualname
            self.state.library = _InnerCode(codegen, name)
        return super().define_pipelines()


def _fingerprint(function: Callable[..., Any]) -> str:
    """Of the compiler, the CPU, and the source and constants that the function can reach."""
    digest = hashlib.sha256(_compiler())
    modules = [function.__module__]
    for name in modules:
        scope = vars(sys.modules[name])
        digest.update(_sources(Path(scope["__file__"]).parent))
        for value in scope.values():
            if isinstance(value, int | float | np.ndarray):
                digest.update(repr(np.asarray(value).tolist()).encode())
            elif _is_compiled(value) and value.__module__ not in modules:
                modules.append(value.__module__)
    return digest.hexdigest()[:16]


def _is_compiled(value: Any) -> bool:
    """Whether it is a numba function or intrinsic, both of which wrap a Python function."""
    return type(value).__module__.startswith("numba.") and hasattr(value, "__wrapped__")


@cache
def _sources(folder: Path) -> bytes:
    return hashlib.sha256(b"".join(f.read_bytes() for f in sorted(folder.glob("*.py")))).digest()


@cache
def _compiler() -> bytes:
    config, llvm = numba.config, llvmlite.binding
    facts = [numba.__version__, config.CPU_NAME, config.CPU_FEATURES, config.ENABLE_AVX]
    facts += llvm.get_process_triple(), llvm.get_host_cpu_name()
    with suppress(RuntimeError):  # Some systems do not tell.
        facts.append(llvm.get_host_cpu_features().flatten())
    return repr(facts).encode() + Path(__file__).read_bytes()


def _temporary_cache() -> str:
    """The cache holds code, so the folder must be one that no other user can write."""
    folder = Path(tempfile.gettempdir())
    if sys.platform == "win32":
        return str(folder / "roomspace-cache")
    folder /= f"roomspace-cache-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if status.st_uid != os.getuid() or status.st_mode & 0o022:
        raise PermissionError(folder)
    return str(folder)
