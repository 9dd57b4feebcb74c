"""Reductions and scans of whole arrays, under NumPy's names. `map` and `key` are applied to each element first.

With any other of NumPy's options, such as an axis of a matrix, NumPy does the work on a copy on the host.
"""

from __future__ import annotations

import functools
from typing import Any

import numpy as np

from cilica import _native
from cilica import _operators as operators
from cilica._arrays import DeviceArray
from cilica._devices import StreamLike
from cilica._dtypes import Dtype
from cilica._operators import Function, Operator

# As cilica_combination and cilica_algorithm_flag.
_SUM, _, _PRODUCT, _MIN, _MAX, _INDEX_OF_MIN, _INDEX_OF_MAX, _OPERATOR = range(8)
NAN_AS_IN_NUMPY, _EXCLUSIVE = 1, 8


def needs_numpy(array: DeviceArray, axis: Any, options: dict[str, Any], function: Function | None) -> bool:
    is_whole = axis is None or (array.ndim == 1 and axis in (0, -1))
    is_plain = is_whole and all(value is None for value in options.values())
    if function is not None and not is_plain:
        raise ValueError("A function is applied over the whole array, and goes with no axis or other option.")
    return not is_plain


def _multiply(a: Any, b: Any) -> Any:
    return a * b


def is_true(value: Any) -> Any:
    return value != 0


def _run(
    array: DeviceArray,
    combination: int | Function,
    map: Operator | None,
    result: Any,
    stream: StreamLike,
    initial: Any = None,
    flags: int = 0,
) -> Any:
    combine = None if isinstance(combination, int) else operators.combining(combination, result.dtype)
    code = combination if isinstance(combination, int) else _OPERATOR
    seed = None if initial is None else np.array(initial, result.dtype)
    _native.fold(operators.queue_for(array, stream), code, NAN_AS_IN_NUMPY | flags, array, map, combine, seed, result)
    return result[()] if isinstance(result, np.ndarray) else result


@functools.cache
def _type_of_sum(dtype: Dtype) -> Dtype:
    return np.result_type(np.zeros(0, dtype).sum())


def _arithmetic(
    name: str, a: Any, axis: Any, dtype: Any, map: Function | None, stream: StreamLike, options: dict[str, Any]
) -> Any:
    array = operators.dense(a, stream)
    is_scan, is_sum = name.startswith("cum"), name.endswith("sum")
    initial = None if is_scan else options.pop("initial", None)
    if needs_numpy(array, axis, options, map):
        start = {} if initial is None else {"initial": initial}
        return getattr(np, name)(array.copy_to_host(stream=stream), axis, dtype, **start, **options)

    values = operators.result_of(map, array.dtype)
    wanted = _type_of_sum(values) if dtype is None else np.dtype(dtype)
    total = np.dtype(np.float32) if wanted == np.float16 and not is_scan else wanted
    combination: int | Function = _SUM if is_sum else _PRODUCT
    if total.kind in "bc" or total == np.float16:
        combination = operators.add if is_sum else _multiply
        initial = int(not is_sum) if initial is None and not is_scan else initial
    if values != total and (values == np.float16 or not isinstance(combination, int)):
        map, values = map or operators.same, total
    result = operators.empty_beside(array, array.size, total) if is_scan else np.empty((), total)
    result = _run(array, combination, operators.mapping(map, values, array.dtype), result, stream, initial)
    return result if is_scan else wanted.type(result)


def sum(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    *,
    map: Function | None = None,
    stream: StreamLike = None,
    **options: Any,
) -> Any:
    """The sum of all elements. One device gives the same bits on every run."""
    return _arithmetic("sum", a, axis, dtype, map, stream, options)


def prod(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    *,
    map: Function | None = None,
    stream: StreamLike = None,
    **options: Any,
) -> Any:
    return _arithmetic("prod", a, axis, dtype, map, stream, options)


def cumsum(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    *,
    map: Function | None = None,
    stream: StreamLike = None,
    **options: Any,
) -> Any:
    """A new flat array of running sums."""
    return _arithmetic("cumsum", a, axis, dtype, map, stream, options)


def cumprod(
    a: Any,
    axis: Any = None,
    dtype: Any = None,
    *,
    map: Function | None = None,
    stream: StreamLike = None,
    **options: Any,
) -> Any:
    return _arithmetic("cumprod", a, axis, dtype, map, stream, options)


def _best(name: str, code: int, a: Any, axis: Any, map: Function | None, stream: StreamLike, options: Any) -> Any:
    array = operators.dense(a, stream)
    if needs_numpy(array, axis, options, map) or (array.dtype.kind == "c" and map is None):
        return getattr(np, name)(array.copy_to_host(stream=stream), axis, **options)
    operator, compared, dtype = operators.comparable(map, array.dtype)
    if code in (_INDEX_OF_MIN, _INDEX_OF_MAX):
        return _run(array, code, operator, np.empty((), np.int64), stream)
    return dtype.type(_run(array, code, operator, np.empty((), compared), stream))


def min(a: Any, axis: Any = None, *, map: Function | None = None, stream: StreamLike = None, **options: Any) -> Any:
    """The least element, or NaN if there is one."""
    return _best("min", _MIN, a, axis, map, stream, options)


def max(a: Any, axis: Any = None, *, map: Function | None = None, stream: StreamLike = None, **options: Any) -> Any:
    """The greatest element, or NaN if there is one."""
    return _best("max", _MAX, a, axis, map, stream, options)


def argmin(a: Any, axis: Any = None, *, key: Function | None = None, stream: StreamLike = None, **options: Any) -> Any:
    """The flat index of the first least element, or of the first NaN."""
    return _best("argmin", _INDEX_OF_MIN, a, axis, key, stream, options)


def argmax(a: Any, axis: Any = None, *, key: Function | None = None, stream: StreamLike = None, **options: Any) -> Any:
    """The flat index of the first greatest element, or of the first NaN."""
    return _best("argmax", _INDEX_OF_MAX, a, axis, key, stream, options)


def count_nonzero(a: Any, *, stream: StreamLike = None) -> int:
    return int(sum(a, map=is_true, stream=stream))


def _by_function(function: Function, array: DeviceArray, map: Function | None, dtype: Any) -> tuple[Any, Dtype]:
    if not callable(function):
        raise TypeError("The function comes first, and then the array.")
    values = operators.result_of(map, array.dtype) if dtype is None else np.dtype(dtype)
    return operators.mapping(map or (None if values == array.dtype else operators.same), values, array.dtype), values


def reduce(
    function: Function,
    a: Any,
    initial: Any = None,
    *,
    map: Function | None = None,
    dtype: Any = None,
    stream: StreamLike = None,
) -> Any:
    """Combines `initial`, if given, and then the elements in order. The function must be associative."""
    array = operators.dense(a, stream)
    operator, values = _by_function(function, array, map, dtype)
    return _run(array, function, operator, np.empty((), values), stream, initial)


def accumulate(
    function: Function,
    a: Any,
    initial: Any = None,
    *,
    exclusive: bool = False,
    map: Function | None = None,
    dtype: Any = None,
    stream: StreamLike = None,
) -> DeviceArray:
    """A new flat array of the running results of `reduce`. An exclusive one starts with `initial` alone."""
    array = operators.dense(a, stream)
    operator, values = _by_function(function, array, map, dtype)
    result = operators.empty_beside(array, array.size, values)
    _run(array, function, operator, result, stream, initial, _EXCLUSIVE if exclusive else 0)
    return result
