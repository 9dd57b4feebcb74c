"""What a kernel knows of its thread, and how threads work together. Kernels run these bodies; the host cannot."""

from typing import Any, NamedTuple

import numpy as np

from cilica import _builtins as b

warpsize = 32


class Dim3(NamedTuple):
    x: int
    y: int
    z: int


def _position(first: int) -> Any:
    return Dim3(*(b.Computed(_axis(first + axis)) for axis in range(3)))  # type: ignore[arg-type]


def _axis(which: int) -> Any:
    return lambda: b.position(which)


threadIdx: Dim3 = _position(0)  # noqa: N816
blockIdx: Dim3 = _position(3)  # noqa: N816
blockDim: Dim3 = _position(6)  # noqa: N816
gridDim: Dim3 = _position(9)  # noqa: N816


def _first(ndim: int, values: Any) -> Any:
    if ndim not in (1, 2, 3):
        b.refuse("The number of dimensions must be the constant 1, 2 or 3.")
    return values[0] if ndim == 1 else values[:ndim]


def _index(axis: int) -> Any:
    return b.position(3 + axis) * b.position(6 + axis) + b.position(axis)


def _size(axis: int) -> Any:
    return b.position(9 + axis) * b.position(6 + axis)


def grid(ndim: int) -> Any:
    """The thread's position in the whole grid: an integer, or a tuple of two or three."""
    return _index(0) if ndim == 1 else _first(ndim, (_index(0), _index(1), _index(2)))


def gridsize(ndim: int) -> Any:
    """The number of threads along each axis of the grid."""
    return _size(0) if ndim == 1 else _first(ndim, (_size(0), _size(1), _size(2)))


def _lane() -> Any:
    return ((b.position(2) * b.position(7) + b.position(1)) * b.position(6) + b.position(0)) & 31


laneid: int = b.Computed(_lane)  # type: ignore[assignment]


class shared:  # noqa: N801
    @staticmethod
    def array(shape: Any, dtype: Any) -> Any:
        """An array that the block shares, with any contents. The shape 0 gives the launch's dynamic shared memory."""
        return b.shared_array(shape, dtype)


class local:  # noqa: N801
    @staticmethod
    def array(shape: Any, dtype: Any) -> Any:
        """An array of zeros that is the thread's own."""
        return b.local_array(shape, dtype)


class const:  # noqa: N801
    @staticmethod
    def array_like(ary: Any) -> Any:
        """The array itself."""
        return ary


def syncthreads() -> None:
    """Waits for every thread of the block that has not returned."""
    b.barrier()


def syncthreads_count(predicate: Any) -> Any:
    return b.barrier_count(predicate)


def syncthreads_and(predicate: Any) -> Any:
    return int(b.barrier_count(not predicate) == 0)


def syncthreads_or(predicate: Any) -> Any:
    return int(b.barrier_count(predicate) != 0)


def threadfence() -> None:
    b.fence(True)


def threadfence_block() -> None:
    b.fence(False)


def syncwarp(mask: Any = 0xFFFFFFFF) -> None:
    b.warp_barrier()


def activemask() -> Any:
    return b.ballot(True)


def lanemask_lt() -> Any:
    return (1 << _lane()) - 1


def ballot_sync(mask: Any, predicate: Any) -> Any:
    """A bit for each lane of the mask whose predicate holds."""
    return b.ballot(predicate) & int(mask)


def any_sync(mask: Any, predicate: Any) -> Any:
    return ballot_sync(mask, predicate) != 0


def all_sync(mask: Any, predicate: Any) -> Any:
    return ballot_sync(mask, not predicate) == 0


def eq_sync(mask: Any, predicate: Any) -> Any:
    return any_sync(mask, predicate) != any_sync(mask, not predicate)


def shfl_sync(mask: Any, value: Any, src_lane: Any) -> Any:
    """The value of another lane, or one's own if that lane does not make this call."""
    return b.shuffle(value, int(src_lane) & 31)


def _from_lane(value: Any, lane: Any) -> Any:
    return b.shuffle(value, lane if 0 <= lane < 32 else _lane())


def shfl_up_sync(mask: Any, value: Any, delta: Any) -> Any:
    return _from_lane(value, _lane() - int(delta))


def shfl_down_sync(mask: Any, value: Any, delta: Any) -> Any:
    return _from_lane(value, _lane() + int(delta))


def shfl_xor_sync(mask: Any, value: Any, lane_mask: Any) -> Any:
    return _from_lane(value, _lane() ^ int(lane_mask))


def _bits(value: Any) -> Any:
    if b.type_of(value).kind != "f":
        return value
    return b.view(np.int64 if value.dtype.itemsize == 8 else np.int32 if value.dtype.itemsize == 4 else np.int16, value)


def match_any_sync(mask: Any, value: Any) -> Any:
    """A bit for each lane of the mask that has the same value."""
    same = 0
    for lane in range(32):
        same |= int(b.shuffle(_bits(value), lane) == _bits(value)) << lane
    return same & ballot_sync(mask, True)


def match_all_sync(mask: Any, value: Any) -> Any:
    lanes = ballot_sync(mask, True)
    agree = match_any_sync(mask, value) == lanes
    return (lanes if agree else 0), agree


def popc(x: Any) -> Any:
    return b.ctpop(x)


def clz(x: Any) -> Any:
    return b.ctlz(x)


def ffs(x: Any) -> Any:
    """The place of the lowest bit that is set, from 1; 0 if there is none."""
    return b.cttz(x) + 1 if x else 0


def brev(x: Any) -> Any:
    """The bits in reverse order."""
    bits = b.cast(np.uint64, x)
    for shift, mask in ((1, 0x5555555555555555), (2, 0x3333333333333333), (4, 0x0F0F0F0F0F0F0F0F)):
        bits = (bits >> shift) & mask | (bits & mask) << shift
    for shift, mask in ((8, 0x00FF00FF00FF00FF), (16, 0x0000FFFF0000FFFF), (32, 0xFFFFFFFF)):
        bits = (bits >> shift) & mask | (bits & mask) << shift
    return b.cast(x.dtype, bits >> (64 - 8 * x.dtype.itemsize))


def fma(x: Any, y: Any, z: Any) -> Any:
    """x * y + z, rounded once."""
    return b.maths("fma", b.inexact(x, y, z)(x), y, z)


def cbrt(x: Any) -> Any:
    return b.maths("cbrt", b.inexact(x)(x))


def selp(test: Any, if_true: Any, if_false: Any) -> Any:
    return if_true if test else if_false


def _update(ary: Any, idx: Any, val: Any, combine: Any) -> Any:
    # The first guess is the operand, since a plain read would race with other threads' updates.
    operand = guess = ary.dtype(val)
    while True:
        found = b.atomic("cas", ary, idx, guess, combine(guess, operand))
        if _bits(found) == _bits(guess):
            return found
        guess = found


class atomic:  # noqa: N801
    """Each changes `ary[idx]` in one step, and gives what was there before."""

    @staticmethod
    def add(ary: Any, idx: Any, val: Any) -> Any:
        return b.atomic("add", ary, idx, val)

    @staticmethod
    def sub(ary: Any, idx: Any, val: Any) -> Any:
        return b.atomic("sub", ary, idx, val)

    @staticmethod
    def and_(ary: Any, idx: Any, val: Any) -> Any:
        return b.atomic("and", ary, idx, val)

    @staticmethod
    def or_(ary: Any, idx: Any, val: Any) -> Any:
        return b.atomic("or", ary, idx, val)

    @staticmethod
    def xor(ary: Any, idx: Any, val: Any) -> Any:
        return b.atomic("xor", ary, idx, val)

    @staticmethod
    def exch(ary: Any, idx: Any, val: Any) -> Any:
        return b.atomic("exch", ary, idx, val)

    @staticmethod
    def cas(ary: Any, idx: Any, old: Any, val: Any) -> Any:
        return b.atomic("cas", ary, idx, old, val)

    @staticmethod
    def compare_and_swap(ary: Any, old: Any, val: Any) -> Any:
        return b.atomic("cas", ary, 0, old, val)

    @staticmethod
    def max(ary: Any, idx: Any, val: Any) -> Any:
        if ary.dtype.kind != "f":
            return b.atomic("max", ary, idx, val)
        return _update(ary, idx, val, lambda old, new: new if new > old else old)

    @staticmethod
    def min(ary: Any, idx: Any, val: Any) -> Any:
        if ary.dtype.kind != "f":
            return b.atomic("min", ary, idx, val)
        return _update(ary, idx, val, lambda old, new: new if new < old else old)

    @staticmethod
    def nanmax(ary: Any, idx: Any, val: Any) -> Any:
        return _update(ary, idx, val, lambda old, new: new if new > old or old != old else old)

    @staticmethod
    def nanmin(ary: Any, idx: Any, val: Any) -> Any:
        return _update(ary, idx, val, lambda old, new: new if new < old or old != old else old)

    @staticmethod
    def inc(ary: Any, idx: Any, val: Any) -> Any:
        """Counts up, and from `val` back to 0."""
        return _update(ary, idx, val, lambda old, limit: 0 if old >= limit else old + 1)

    @staticmethod
    def dec(ary: Any, idx: Any, val: Any) -> Any:
        """Counts down, and from 0 back to `val`."""
        return _update(ary, idx, val, lambda old, limit: limit if old == 0 or old > limit else old - 1)
