"""Reductions and scans over a warp or a block, for kernels. A function must be associative, and is applied in order."""

from typing import Any

import numpy as np

from cilica import _builtins as b
from cilica._operators import add
from cilica._threads import _lane


def _lanes_below() -> Any:
    return b.ballot(True) & ((1 << _lane()) - 1)


def _highest(lanes: Any) -> Any:
    return 31 - int(b.ctlz(b.cast(np.uint32, lanes)))


def _scan_lanes(value: Any, function: Any) -> Any:
    # Each step doubles the distance to `source`, counted in lanes that take part.
    source = _highest(_lanes_below())
    for _ in range(5):
        earlier, further = b.shuffle(value, source & 31), b.shuffle(source, source & 31)
        if source >= 0:
            value, source = function(earlier, value), further
    return value


def _shifted(inclusive: Any, initial: Any, function: Any) -> Any:
    below = _lanes_below()
    earlier = b.shuffle(inclusive, _highest(below) & 31)
    return function(initial, earlier) if below else initial


class warp:  # noqa: N801
    """These take in the lanes that make the call together."""

    @staticmethod
    def reduce(value: Any, function: Any = add) -> Any:
        return b.shuffle(_scan_lanes(value, function), _highest(b.ballot(True)))

    @staticmethod
    def inclusive_scan(value: Any, function: Any = add) -> Any:
        return _scan_lanes(value, function)

    @staticmethod
    def exclusive_scan(value: Any, initial: Any = 0, function: Any = add) -> Any:
        return _shifted(_scan_lanes(value, function), b.type_of(value)(initial), function)


def _across_warps(in_warp: Any, function: Any, is_scan: bool) -> Any:
    """The total of all warps, or of those before this one, and whether there are any."""
    totals, present = b.shared_array(32, b.type_of(in_warp)), b.shared_array(1, np.uint32)
    own = ((b.position(2) * b.position(7) + b.position(1)) * b.position(6) + b.position(0)) >> 5
    is_last = _lane() == _highest(b.ballot(True))
    if is_last:
        b.atomic("exch", present, 0, 0)
    b.barrier()
    if is_last:
        totals[own] = in_warp
        b.atomic("or", present, 0, 1 << own)
    b.barrier()
    warps = int(present[0]) & ((1 << own) - 1 if is_scan else -1)
    total, left = totals[b.cttz(warps)] if warps else in_warp, warps & (warps - 1)
    while left:
        total, left = function(total, totals[b.cttz(left)]), left & (left - 1)
    b.barrier()
    return total, warps != 0


class block:  # noqa: N801
    """These are barriers, and take in the threads that have not returned."""

    @staticmethod
    def reduce(value: Any, function: Any = add) -> Any:
        return _across_warps(_scan_lanes(value, function), function, False)[0]

    @staticmethod
    def inclusive_scan(value: Any, function: Any = add) -> Any:
        in_warp = _scan_lanes(value, function)
        earlier, has_earlier = _across_warps(in_warp, function, True)
        return function(earlier, in_warp) if has_earlier else in_warp

    @staticmethod
    def exclusive_scan(value: Any, initial: Any = 0, function: Any = add) -> Any:
        in_warp, start = _scan_lanes(value, function), b.type_of(value)(initial)
        earlier, has_earlier = _across_warps(in_warp, function, True)
        return _shifted(in_warp, function(start, earlier) if has_earlier else start, function)
