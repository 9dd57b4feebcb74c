"""A user's function as a kernel that an algorithm inlines, and the arrays that algorithms work on."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeAlias, cast

import numpy as np

from cilica import _builtins as b
from cilica import _native
from cilica._arrays import DeviceArray, Shape, _allocate, _on_device_or_host, to_device
from cilica._devices import StreamLike, native_stream
from cilica._dtypes import Dtype
from cilica._errors import TranslationError
from cilica._kernels import PythonKernel

Function: TypeAlias = Callable[..., Any]
Operator: TypeAlias = tuple[_native.Handle, tuple[object, ...]]

_NUMBERS = tuple((np.dtype(code), f"It gives {np.dtype(code)}.") for code in "?bBhHiIqQefdFD")


def dense(given: Any, stream: StreamLike) -> DeviceArray:
    """The array itself if it is on a device without gaps, or else a copy that is."""
    array = _on_device_or_host(given)
    if not isinstance(array, DeviceArray):
        return to_device(np.asarray(array, order="C"), stream)
    return array if array._is_dense else array.copy(stream)


def writable(array: Any) -> DeviceArray:
    found = _on_device_or_host(array)
    if not isinstance(found, DeviceArray):
        raise TypeError("Only an array on a device can be changed in place. Use to_device() first.")
    if found._is_read_only:
        raise ValueError("The device array is read-only.")
    return found


def queue_for(array: DeviceArray, stream: StreamLike) -> _native.Stream:
    return native_stream(stream, array._memory.device)


def empty_beside(array: DeviceArray, shape: Shape, dtype: Any, *, is_zeroed: bool = False) -> DeviceArray:
    return _allocate(array._memory.device, shape, np.dtype(dtype), "C", is_zeroed=is_zeroed)


def dense_beside(array: DeviceArray, given: Any, stream: StreamLike) -> DeviceArray:
    """As `dense`, with a host array going to the other's device."""
    found = _on_device_or_host(given)
    if isinstance(found, DeviceArray):
        return dense(found, stream)
    return to_device(found, stream, to=empty_beside(array, found.shape, found.dtype))


def _unary(function: Function) -> Function:
    def element_function(result: Any, a: Any) -> None:
        result[0] = function(a[0])

    return element_function


def _binary(function: Function) -> Function:
    def element_function(result: Any, a: Any, b: Any) -> None:
        result[0] = function(a[0], b[0])

    return element_function


def _probe(function: Function) -> Function:
    def element_function(a: Any) -> None:
        found = b.type_of(function(a[0]))
        for dtype, answer in _NUMBERS:
            if found == dtype:
                b.refuse(answer)

    return element_function


@functools.lru_cache(maxsize=256)
def _translations_of(text: str) -> dict[object, _native.Handle | str]:
    """Each of a program's kernels, or the reason why there is none."""
    return {}


def _translation(kernel: PythonKernel, dtypes: tuple[Dtype, ...]) -> Operator:
    program = kernel._current()
    known = _translations_of(program.text)
    sorts = [("dense", 1, dtype) for dtype in dtypes] + _native.sorts_of(program.captured)
    if tuple(sorts) not in known:
        try:
            known[tuple(sorts)] = kernel._specialise(program, sorts)[0]
        except TranslationError as error:
            known[tuple(sorts)] = str(error)
    found = known[tuple(sorts)]
    if isinstance(found, str):
        raise TranslationError(found)
    return found, program.captured


_kernels: dict[tuple[object, ...], PythonKernel] = {}


def _translate(wrap: Callable[[Function], Function], function: Function, dtypes: tuple[Dtype, ...]) -> Operator:
    if not callable(function):
        raise TypeError(f"{function!r} is not a function.")
    # A lambda is a new object each time that its line runs, but the same function if it has captured nothing.
    is_plain = isinstance(function, FunctionType)
    key = (wrap, function.__code__, id(function.__globals__)) if is_plain else (wrap, function)
    is_bare = not is_plain or not (function.__closure__ or function.__defaults__ or function.__kwdefaults__)
    kernel = (_kernels.get(key) if is_bare else None) or PythonKernel(cast(FunctionType, wrap(function)), None)
    try:
        return _translation(kernel, dtypes)
    finally:
        # To keep a kernel is to keep the arrays that it has captured.
        if is_bare and kernel._is_fresh() and not kernel._program.captured and len(_kernels) < 1024:
            _kernels[key] = kernel
        else:
            _kernels.pop(key, None)


def mapping(function: Function | None, result: Dtype, operand: Dtype) -> Operator | None:
    return None if function is None else _translate(_unary, function, (result, operand))


def combining(function: Function, dtype: Dtype) -> Operator:
    return _translate(_binary, function, (dtype, dtype, dtype))


def result_of(function: Function | None, operand: Dtype) -> Dtype:
    """The type of number that a function gives. Only the translator knows, and it tells by refusing a probe."""
    if function is None:
        return operand
    try:
        _translate(_probe, function, (operand,))
    except TranslationError as error:
        if found := re.search(r"It gives (\w+)\.", str(error)):
            return np.dtype(found[1])
        raise
    raise TypeError("The function must give a number.")


def add(x: Any, y: Any) -> Any:
    return x + y


def same(value: Any) -> Any:
    return value


def comparable(function: Function | None, operand: Dtype) -> tuple[Operator | None, Dtype, Dtype]:
    """A mapping to numbers that the library can order, which float16 is not, their type, and the function's own."""
    dtype = compared = result_of(function, operand)
    if dtype.kind not in "biuf":
        raise TypeError(f"Values of {dtype} have no order here. Give a function that makes a real number of each.")
    if dtype == np.float16:
        function, compared = function or same, np.dtype(np.float32)
    return mapping(function, compared, operand), compared, dtype
