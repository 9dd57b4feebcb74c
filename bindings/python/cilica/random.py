"""Random numbers from Philox4x32-10. A seed gives the same ones on every device and from every language.

`Generator` fills arrays. The functions are for kernels: each gives the element at `index` of the array that a new
`Generator(seed, sequence)` would make, with no state to keep.
"""

from __future__ import annotations

import math
import operator
import os
from typing import Any

import numpy as np

from cilica import _builtins as b
from cilica import _native
from cilica._arrays import DeviceArray, Shape, _allocate
from cilica._devices import StreamLike, native_stream

__all__ = ["Generator", "bits", "default_rng", "normal32", "normal64", "philox", "uniform32", "uniform64"]

# As cilica_distribution.
_BITS, _UNIFORM, _NORMAL, _LOG_NORMAL = range(4)


class Generator:
    """Makes arrays on the stream's device. Each call goes on from the words that the last one used."""

    def __init__(self, seed: int | None = None, sequence: int = 0) -> None:
        self.seed = int.from_bytes(os.urandom(8)) if seed is None else operator.index(seed)
        self.sequence = operator.index(sequence)
        if not all(-(2**63) <= each < 2**64 for each in (self.seed, self.sequence)):
            raise ValueError("The seed and the sequence must each fit in 64 bits.")
        self._words = 0

    def _draw(self, kind: int, first: Any, second: Any, size: Shape, dtype: Any, stream: StreamLike) -> DeviceArray:
        queue, element = native_stream(stream), np.dtype(dtype)
        ends = np.array(first, element), np.array(second, element)
        result = _allocate(queue.device, size, element, "C", is_zeroed=False)
        words = max(element.itemsize // 4, 1) * (2 if kind >= _NORMAL else 1)
        words = 2 if kind == _UNIFORM and element.kind != "f" else words
        position = -(-self._words // words)
        _native.fill_random(queue, kind, (self.seed % 2**64, self.sequence % 2**64, position), *ends, result)
        self._words = (position + result.size) * words
        return result

    def bits(self, size: Shape, dtype: Any = np.uint32, *, stream: StreamLike = None) -> DeviceArray:
        """Integers of any value."""
        return self._draw(_BITS, 0, 0, size, dtype, stream)

    def integers(
        self,
        low: int,
        high: int | None = None,
        size: Shape = (),
        dtype: Any = np.int64,
        endpoint: bool = False,
        *,
        stream: StreamLike = None,
    ) -> DeviceArray:
        if np.dtype(dtype).kind not in "iu":
            raise TypeError(f"integers() makes no {np.dtype(dtype)}.")
        first, end = (0, low) if high is None else (low, high)
        return self._draw(_UNIFORM, operator.index(first), operator.index(end) - (not endpoint), size, dtype, stream)

    def random(self, size: Shape = (), dtype: Any = np.float64, *, stream: StreamLike = None) -> DeviceArray:
        return self.uniform(0.0, 1.0, size, dtype, stream=stream)

    def uniform(
        self,
        low: float = 0.0,
        high: float = 1.0,
        size: Shape = (),
        dtype: Any = np.float64,
        *,
        stream: StreamLike = None,
    ) -> DeviceArray:
        if np.dtype(dtype).kind != "f":
            raise TypeError(f"uniform() makes no {np.dtype(dtype)}. Use integers().")
        return self._draw(_UNIFORM, low, high, size, dtype, stream)

    def standard_normal(self, size: Shape = (), dtype: Any = np.float64, *, stream: StreamLike = None) -> DeviceArray:
        return self.normal(0.0, 1.0, size, dtype, stream=stream)

    def normal(
        self,
        loc: float = 0.0,
        scale: float = 1.0,
        size: Shape = (),
        dtype: Any = np.float64,
        *,
        stream: StreamLike = None,
    ) -> DeviceArray:
        return self._draw(_NORMAL, loc, scale, size, dtype, stream)

    def lognormal(
        self,
        mean: float = 0.0,
        sigma: float = 1.0,
        size: Shape = (),
        dtype: Any = np.float64,
        *,
        stream: StreamLike = None,
    ) -> DeviceArray:
        return self._draw(_LOG_NORMAL, mean, sigma, size, dtype, stream)


default_rng = Generator


def _halves(value: Any) -> Any:
    wide = b.cast(np.uint64, value)
    return b.cast(np.uint32, wide), b.cast(np.uint32, wide >> 32)


def philox(seed: Any, sequence: Any, block: Any) -> Any:
    """The four words of one block."""
    (w, x), (y, z), (key0, key1) = _halves(block), _halves(sequence), _halves(seed)
    for _ in range(10):
        low0, high0 = _halves(np.uint64(w) * 0xD2511F53)
        low1, high1 = _halves(np.uint64(y) * 0xCD9E8D57)
        w, x, y, z = high1 ^ x ^ key0, low1, high0 ^ z ^ key1, low0
        key0, key1 = key0 + 0x9E3779B9, key1 + 0xBB67AE85
    return w, x, y, z


def _pair(seed: Any, sequence: Any, index: Any) -> Any:
    w, x, y, z = philox(seed, sequence, index >> 1)
    return (y, z) if index & 1 else (w, x)


def _single(word: Any) -> Any:
    return np.float32(np.int32(word >> 8)) * np.float32(2.0**-24)


def _double(low: Any, high: Any) -> Any:
    return np.int64((np.uint64(high) << 32 | low) >> 11) * 2.0**-53


def _normal(first: Any, second: Any) -> Any:
    return np.sqrt(-2 * np.log(1 - first)) * np.cos(2 * math.pi * second)


def bits(seed: Any, sequence: Any, index: Any) -> Any:
    """A uint32."""
    low, high = _pair(seed, sequence, index >> 1)
    return high if index & 1 else low


def uniform32(seed: Any, sequence: Any, index: Any) -> Any:
    return _single(bits(seed, sequence, index))


def uniform64(seed: Any, sequence: Any, index: Any) -> Any:
    return _double(*_pair(seed, sequence, index))


def normal32(seed: Any, sequence: Any, index: Any) -> Any:
    low, high = _pair(seed, sequence, index)
    return _normal(_single(low), _single(high))


def normal64(seed: Any, sequence: Any, index: Any) -> Any:
    w, x, y, z = philox(seed, sequence, index)
    return _normal(_double(w, x), _double(y, z))
