"""Discrete Fourier transforms, as in `numpy.fft`, over one to three axes. The other axes are a batch."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from cilica import _dtypes, _native
from cilica import _operators as operators
from cilica._arrays import DeviceArray
from cilica._devices import StreamLike, math_libraries

__all__ = ["fft", "fft2", "fftn", "ifft", "ifft2", "ifftn", "irfft", "irfft2", "irfftn", "rfft", "rfft2", "rfftn"]

# As cilica_fft_kind.
_FORWARD, _INVERSE, _FROM_REAL, _TO_REAL = range(4)
_Sizes = Sequence[int] | None


def _fitted(array: DeviceArray, shape: tuple[int, ...], dtype: Any, stream: StreamLike) -> DeviceArray:
    """Cut, or padded with zeros."""
    if array.shape == shape:
        return operators.dense(array.astype(dtype, copy=False, stream=stream), stream)
    common = tuple(slice(min(pair)) for pair in zip(array.shape, shape, strict=True))
    result = operators.empty_beside(array, shape, dtype, is_zeroed=True)
    result[common].copy_to_device(array[common].astype(dtype, copy=False, stream=stream), stream)
    return result


def _transform(kind: int, a: Any, sizes: _Sizes, axes: _Sizes, stream: StreamLike) -> DeviceArray:
    array = operators.dense(a, stream)
    if axes is None:
        axes = range(-(array.ndim if sizes is None else len(sizes)), 0)
    chosen = np.lib.array_utils.normalize_axis_tuple(tuple(axes), array.ndim)
    if not 1 <= len(chosen) <= 3 or (sizes is not None and len(sizes) != len(chosen)):
        raise ValueError("A transform takes one to three axes, and one size for each if any are given.")
    if kind == _FROM_REAL and array.dtype.kind == "c":
        raise TypeError("This transform takes real numbers. Use fft() for complex ones.")
    order = [axis for axis in range(array.ndim) if axis not in chosen] + list(chosen)
    array = array.transpose(order)
    batch, lengths = array.shape[: -len(chosen)], tuple(sizes or array.shape[-len(chosen) :])
    if kind == _TO_REAL and sizes is None:
        lengths = (*lengths[:-1], 2 * (lengths[-1] - 1))
    if not all(1 <= length < 2**31 for length in lengths):
        raise ValueError(f"A transform cannot have the lengths {lengths}.")

    waves = np.result_type(array.dtype, 1j)
    real = np.dtype(waves.char.lower())
    halved = (*lengths[:-1], lengths[-1] // 2 + 1)
    signal = (batch + lengths, real if kind >= _FROM_REAL else waves)
    spectrum = (batch + (halved if kind >= _FROM_REAL else lengths), waves)
    is_inverse = kind in (_INVERSE, _TO_REAL)
    source = _fitted(array, *(spectrum if is_inverse else signal), stream)
    result = operators.empty_beside(array, *(signal if is_inverse else spectrum))
    if result.size:
        queue, code = operators.queue_for(array, stream), _dtypes.element_of(real)[0]
        count = min(math.prod(batch), 2**32 - 1)
        library = _native.fft(queue, kind, code, int(is_inverse), lengths, count, source, result)
        math_libraries[array._memory.device] = library
    return result.transpose(np.argsort(order).tolist())


def fft(a: Any, n: int | None = None, axis: int = -1, *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_FORWARD, a, None if n is None else (n,), (axis,), stream)


def fft2(a: Any, s: _Sizes = None, axes: _Sizes = (-2, -1), *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_FORWARD, a, s, axes, stream)


def fftn(a: Any, s: _Sizes = None, axes: _Sizes = None, *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_FORWARD, a, s, axes, stream)


def ifft(a: Any, n: int | None = None, axis: int = -1, *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_INVERSE, a, None if n is None else (n,), (axis,), stream)


def ifft2(a: Any, s: _Sizes = None, axes: _Sizes = (-2, -1), *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_INVERSE, a, s, axes, stream)


def ifftn(a: Any, s: _Sizes = None, axes: _Sizes = None, *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_INVERSE, a, s, axes, stream)


def rfft(a: Any, n: int | None = None, axis: int = -1, *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_FROM_REAL, a, None if n is None else (n,), (axis,), stream)


def rfft2(a: Any, s: _Sizes = None, axes: _Sizes = (-2, -1), *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_FROM_REAL, a, s, axes, stream)


def rfftn(a: Any, s: _Sizes = None, axes: _Sizes = None, *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_FROM_REAL, a, s, axes, stream)


def irfft(a: Any, n: int | None = None, axis: int = -1, *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_TO_REAL, a, None if n is None else (n,), (axis,), stream)


def irfft2(a: Any, s: _Sizes = None, axes: _Sizes = (-2, -1), *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_TO_REAL, a, s, axes, stream)


def irfftn(a: Any, s: _Sizes = None, axes: _Sizes = None, *, stream: StreamLike = None) -> DeviceArray:
    return _transform(_TO_REAL, a, s, axes, stream)
