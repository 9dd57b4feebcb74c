"""Products of vectors and matrices, by the device's usual library or else by our own kernels."""

from __future__ import annotations

from typing import Any

import numpy as np

from cilica import _native
from cilica import _operators as operators
from cilica._arrays import DeviceArray, _on_device_or_host
from cilica._devices import StreamLike, math_libraries
from cilica._dtypes import Dtype

_LETTERS = {np.dtype(code): letter for code, letter in zip("fdFD", "sdcz", strict=True)}


def _blas(family: str, home: DeviceArray, stream: StreamLike, *arguments: Any) -> None:
    given = [
        each if isinstance(each, DeviceArray | np.ndarray) else np.array(ord(each) if isinstance(each, str) else each)
        for each in arguments
    ]
    queue = operators.queue_for(home, stream)
    math_libraries[home._memory.device] = _native.blas(queue, _LETTERS[home.dtype] + family, given)


def _operands(first: Any, second: Any, stream: StreamLike) -> tuple[list[DeviceArray], Dtype]:
    """Both on one device, with the same dtype. A matrix may be left in column-major order."""
    given = [_on_device_or_host(each) for each in (first, second)]
    dtype = np.result_type(given[0].dtype, given[1].dtype)
    if dtype not in _LETTERS:
        raise TypeError(f"Products take float32, float64 or complex arrays, and not {dtype}. Use astype() first.")
    if not any(isinstance(each, DeviceArray) for each in given):
        given[0] = operators.dense(given[0], stream)
    home = next(each for each in given if isinstance(each, DeviceArray))
    return [
        each
        if isinstance(each, DeviceArray) and each.dtype == dtype and each.ndim == 2 and each.is_f_contiguous()
        else operators.dense_beside(home, each, stream).astype(dtype, copy=False, stream=stream)
        for each in given
    ], dtype


def _transposed(matrix: DeviceArray) -> tuple[str, DeviceArray, int]:
    """How BLAS, which is column-major, finds a matrix's transpose."""
    stored = matrix if matrix._is_dense else matrix.T
    return "N" if matrix._is_dense else "T", stored, max(stored.shape[1], 1)


def matmul(x1: Any, x2: Any, /, out: DeviceArray | None = None, *, stream: StreamLike = None) -> Any:
    """The product of two matrices, of a matrix and a vector, or of two vectors."""
    (a, b), dtype = _operands(x1, x2, stream)
    if not {a.ndim, b.ndim} <= {1, 2} or a.shape[-1] != b.shape[0]:
        raise ValueError(f"Arrays of shapes {a.shape} and {b.shape} have no product here. Each has one or two axes.")
    shape = a.shape[:-1] + b.shape[1:]
    if out is not None and (not shape or (out.shape, out.dtype) != (shape, dtype)):
        raise ValueError(f"The product has the shape {shape} and the dtype {dtype}, which `out` must have too.")
    if not shape:
        total = np.zeros((), dtype)
        _blas("dotu" if dtype.kind == "c" else "dot", a, stream, a.size, a, 1, b, 1, total)
        return total[()]

    is_direct = out is not None and out._is_dense and not (out._may_overlap(a) or out._may_overlap(b))
    result = operators.writable(out) if is_direct else operators.empty_beside(a, shape, dtype)
    one, zero = np.ones((), dtype), np.zeros((), dtype)
    if b.shape[0] == 0:
        result[...] = 0
    elif len(shape) == 1:
        matrix, vector = (a.T, b) if a.ndim == 2 else (b, a)
        option, stored, step = _transposed(matrix)
        _blas("gemv", a, stream, option, *stored.shape[::-1], one, stored, step, vector, 1, zero, result, 1)
    else:
        (left, *first), (right, *second) = _transposed(b), _transposed(a)
        sizes = shape[1], shape[0], b.shape[0]
        _blas("gemm", a, stream, left, right, *sizes, one, *first, *second, zero, result, max(shape[1], 1))
    if out is None or is_direct:
        return result
    out.copy_to_device(result, stream)
    return out


def axpy(a: complex, x: Any, y: DeviceArray, *, stream: StreamLike = None) -> None:
    """Adds `a * x` to `y`, in place."""
    target = operators.writable(y)
    source = operators.dense_beside(target, x, stream)
    if (source.shape, source.dtype) != (target.shape, target.dtype) or target.dtype not in _LETTERS:
        raise ValueError("x and y must have one shape, and one dtype that is float32, float64 or complex.")
    total = operators.dense(target, stream)
    _blas("axpy", total, stream, total.size, np.array(a, total.dtype), source, 1, total, 1)
    if total is not target:
        target.copy_to_device(total, stream)
