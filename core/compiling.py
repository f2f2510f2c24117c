"""Compile with numba, and keep the result on disk for as long as it is right."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def entry(function: Function, **options: bool) -> Function:
    """A function that Python calls."""
    compiled = numba.njit(cache=True, error_model="numpy", no_cfunc_wrapper=True, **options)(
        function
    )
    # numba looks only at the function's own file, so after an upgrade it would run old callees.
    index = getattr(getattr(compiled, "_cache", None), "_cache_file", None)
    if index is not None:
        index._source_stamp = _digest(Path(function.__code__.co_filename).parent)
    return cast(Function, compiled)


def inner(function: Function, **options: bool) -> Function:
    """A function that only compiled code calls, and that allocates nothing.

    Counting references to its arrays would cost more than its work.
    """
    unwrapped = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(error_model="numpy", **unwrapped, **options)(function))


@cache
def _digest(folder: Path) -> str:
    sources = Path(__file__), *sorted(folder.glob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
