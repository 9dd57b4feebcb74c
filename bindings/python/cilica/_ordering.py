"""Sorting, selecting and counting, under NumPy's names."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from cilica import _folds, _native
from cilica import _operators as operators
from cilica._arrays import DeviceArray
from cilica._devices import StreamLike
from cilica._operators import Function

# As cilica_algorithm_flag.
_DESCENDING, _INDICES = 2, 4


def _sort(keys: DeviceArray, values: Any, key: Function | None, flags: int, stream: StreamLike) -> None:
    operator, *_ = operators.comparable(key, keys.dtype)
    _native.sort(operators.queue_for(keys, stream), _folds.NAN_AS_IN_NUMPY | flags, keys, values, operator)


def _needs_numpy(array: DeviceArray, axis: Any, key: Function | None, descending: bool, options: Any) -> bool:
    # Every sort here is stable, whichever kind is asked for.
    rest = {name: value for name, value in options.items() if name not in ("kind", "stable")}
    is_needed = _folds.needs_numpy(array, axis, rest, key) or (key is None and array.dtype.kind in "cV")
    if is_needed and descending:
        raise ValueError("A descending sort takes real keys, over the whole array.")
    return is_needed


def sort_in_place(
    a: Any,
    axis: Any = -1,
    *,
    key: Function | None = None,
    descending: bool = False,
    stream: StreamLike = None,
    **options: Any,
) -> None:
    """Sorts in place. Equal elements keep their order, and NaN is greatest."""
    target = operators.writable(a)
    if _needs_numpy(target, axis, key, descending, options):
        host = target.copy_to_host(stream=stream)
        host.sort(axis, order=options.get("order"), stable=True)
        target.copy_to_device(host, stream)
        return
    array = operators.dense(target, stream)
    _sort(array, None, key, _DESCENDING * descending, stream)
    if array is not target:
        target.copy_to_device(array, stream)


def sort(a: Any, axis: Any = -1, *, stream: StreamLike = None, **options: Any) -> DeviceArray:
    """A sorted copy. The options are those of `DeviceArray.sort`."""
    array = operators.dense(a, stream).copy(stream)
    if axis is None:
        array, axis = array.reshape(-1), -1
    sort_in_place(array, axis, stream=stream, **options)
    return array


def argsort(
    a: Any,
    axis: Any = -1,
    *,
    key: Function | None = None,
    descending: bool = False,
    stream: StreamLike = None,
    **options: Any,
) -> Any:
    """The indices that would sort the array."""
    array = operators.dense(a, stream)
    if _needs_numpy(array, axis, key, descending, options):
        return array.copy_to_host(stream=stream).argsort(axis, order=options.get("order"), stable=True)
    indices = operators.empty_beside(array, array.size, np.int64)
    _sort(array, indices, key, _INDICES | _DESCENDING * descending, stream)
    return indices


def sort_by_key(keys: Any, values: Any, *, descending: bool = False, stream: StreamLike = None) -> None:
    """Sorts flat keys in place, and moves each value as its key moves."""
    keys, values = operators.writable(keys), operators.writable(values)
    _sort(keys, values, None, _DESCENDING * descending, stream)
    if keys.dtype == np.float16:
        # Such keys are sorted through wider copies, so only the values have moved.
        _sort(keys, None, None, _DESCENDING * descending, stream)


def _select(keys: DeviceArray, test: Function | None, values: DeviceArray | None, stream: StreamLike) -> DeviceArray:
    if test is None and (keys.dtype.kind == "c" or keys.dtype == np.float16):
        test = _folds.is_true
    operator = operators.mapping(test, np.dtype(np.bool), keys.dtype)
    memory, count = _native.select(operators.queue_for(keys, stream), keys, operator, values)
    dtype = np.dtype(np.int64) if values is None else values.dtype
    return DeviceArray(memory, 0, (count,), (dtype.itemsize,), dtype, False)


def extract(condition: Any, arr: Any, *, stream: StreamLike = None) -> DeviceArray:
    """The elements for which a condition holds: an array of the same size, or a function of the element."""
    array = operators.dense(arr, stream)
    if callable(condition):
        return _select(array, condition, array, stream)
    return _select(operators.dense_beside(array, condition, stream), None, array, stream)


def flatnonzero(a: Any, *, map: Function | None = None, stream: StreamLike = None) -> DeviceArray:
    """The flat indices of the elements that are not zero."""
    return _select(operators.dense(a, stream), map, None, stream)


def _count(array: DeviceArray, edges: DeviceArray | None, bins: int, stream: StreamLike) -> DeviceArray:
    counts = operators.empty_beside(array, bins, np.int64)
    operator, *_ = operators.comparable(None, array.dtype)
    _native.histogram(operators.queue_for(array, stream), array, operator, edges, counts)
    return counts


def _extremes(array: DeviceArray, stream: StreamLike) -> NDArray[Any]:
    found = [each(array, stream=stream) for each in (_folds.min, _folds.max)] if array.size else []
    return np.array(found, array.dtype)


def histogram(a: Any, bins: Any = 10, range: Any = None, *, stream: StreamLike = None) -> tuple[DeviceArray, Any]:
    """The counts, on the device, and the edges, on the host. `bins` is a number or the edges."""
    if isinstance(bins, str):
        raise TypeError("Give the number of bins, or their edges. numpy.histogram_bin_edges() can estimate them.")
    array = operators.dense(a, stream)
    ends = _extremes(array, stream) if range is None and np.ndim(bins) == 0 else np.empty(0, array.dtype)
    edges = np.histogram_bin_edges(ends, bins, range)
    limits = edges.astype(np.result_type(edges.dtype, array.dtype, np.float32))
    return _count(array, operators.dense_beside(array, limits, stream), len(edges) - 1, stream), edges


def bincount(x: Any, *, minlength: int = 0, stream: StreamLike = None) -> DeviceArray:
    """How often each integer occurs, from 0 to the greatest."""
    array = operators.dense(x, stream)
    if array.dtype.kind not in "biu":
        raise TypeError(f"bincount takes integers, and not {array.dtype}. Use histogram().")
    least, greatest = map(int, _extremes(array, stream)) if array.size else (0, -1)
    if least < 0:
        raise ValueError(f"bincount takes no negative numbers, and the array holds {least}.")
    bins = max(greatest + 1, minlength)
    return _count(array, None, bins, stream) if bins else operators.empty_beside(array, 0, np.int64)
