"""Reductions, scans, sorts, selections and histograms against NumPy."""

import gc
import weakref

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import cilica

SIZES = (1, 2, 31, 1024, 1025, 40_001, 300_007)
POINT = np.dtype([("x", "f4"), ("id", "i2"), ("flag", "u1")])


def sample(dtype, size):
    rng, dtype = np.random.default_rng(size), np.dtype(dtype)
    if dtype.kind in "fc":
        return (rng.normal(size=size) + (1j * rng.normal(size=size) if dtype.kind == "c" else 0)).astype(dtype)
    return (
        rng.integers(0, 2, size).astype(bool)
        if dtype.kind == "b"
        else np.frombuffer(rng.bytes(size * dtype.itemsize), dtype)
    )


def assert_same(found, expected):
    found, expected = np.asarray(found), np.asarray(expected)
    assert_array_equal(found, expected, strict=True)
    assert found.tobytes() == expected.tobytes()


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i4", "u8"])
def test_integers_fold_as_in_numpy(dtype):
    for size in SIZES:
        host = sample(dtype, size + 1)[1:]
        array = cilica.to_device(sample(dtype, size + 1))[1:]
        for name in ("sum", "min", "max", "argmin", "argmax", "cumsum"):
            assert_same(getattr(array, name)(), getattr(host, name)())


@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", "c8"])
def test_sums_of_reals_are_accurate_and_repeat_exactly(dtype):
    for size in (1, 1025, 300_007):
        host = abs(sample(dtype, size)).astype(dtype) / 64
        array = cilica.to_device(host)
        assert array.sum().dtype == host.dtype
        assert_allclose(array.sum(), host.sum(dtype="c16"), rtol=20 * np.finfo(dtype).eps)
        assert len({array.sum().tobytes() for _ in range(3)}) == 1
    if dtype != "f2":
        assert_allclose(array.cumsum(), host.cumsum(dtype="c16"), rtol=1000 * np.finfo(dtype).eps)


@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i4", "i8", "f2", "f4", "f8"])
def test_sorts_are_stable(dtype):
    for size in SIZES:
        host = sample(dtype, size).copy()
        if host.dtype.kind == "f":
            host[::3] = np.resize([np.nan, -0.0, 0.0, -np.inf, -np.nan, 0.0, np.inf], len(host[::3]))
        array = cilica.to_device(host)
        assert_same(array.argsort(), host.argsort(stable=True))
        array.sort()
        assert_same(array, np.sort(host, stable=True))


def test_a_long_scan_goes_on_from_piece_to_piece():
    host = sample("i8", 300_001 * cilica.devices()[-1].processor_count)
    assert_same(cilica.cumsum(host), host.cumsum())
    assert_same(
        cilica.accumulate(lambda a, b: a ^ b, host, 5, exclusive=True), np.bitwise_xor.accumulate(np.r_[5, host[:-1]])
    )


def test_sorts_by_key_and_downwards():
    points = np.zeros(5003, POINT)
    points["x"], points["id"] = sample("i1", 5003), np.arange(5003)
    order = np.argsort(-points["x"], stable=True)
    assert_array_equal(cilica.sort(points, key=lambda p: p["x"], descending=True).copy_to_host(), points[order])
    keys, values = cilica.to_device(-points["x"]), cilica.to_device(points)
    cilica.sort_by_key(keys, values)
    assert_array_equal(values.copy_to_host(), points[order])
    assert_array_equal(keys, -points["x"][order])


def test_nan_wins_as_in_numpy():
    host = sample("f4", 5000)
    host[[3000, 4000]] = np.nan
    array = cilica.to_device(host)
    assert np.isnan([array.min(), array.max()]).all()
    assert (array.argmin(), array.argmax()) == (3000, 3000)


def test_empty_arrays():
    empty = cilica.device_array(0, np.int32)
    assert (empty.sum(), empty.prod(), empty.sum(initial=4), cilica.reduce(max, empty, 7)) == (0, 1, 4, 7)
    for made in (
        empty.cumsum(),
        cilica.sort(empty),
        empty.argsort(),
        cilica.flatnonzero(empty),
        cilica.bincount(empty),
    ):
        assert made.shape == (0,)
    assert_array_equal(cilica.histogram(empty, 3)[0], [0, 0, 0])
    with pytest.raises(ValueError, match="empty"):
        empty.min()


def test_a_function_is_applied_in_order_and_sees_what_it_has_captured():
    def later_unless_zero(a, b):
        return b if b != 0 else a

    host = sample("i4", 300_007) * (sample("u1", 300_007) == 0)
    latest = host[np.maximum.accumulate(np.where(host != 0, np.arange(host.size), 0))]
    assert cilica.reduce(later_unless_zero, host) == latest[-1]
    assert_same(cilica.accumulate(later_unless_zero, host), latest)
    assert_same(
        cilica.accumulate(np.maximum, host, 5, exclusive=True), np.maximum.accumulate(np.r_[np.int32(5), host[:-1]])
    )

    codes, table = sample("u1", 5000), np.arange(256.0)
    for scale in (2, 3):
        assert_same(cilica.sum(codes, map=lambda code, scale=scale: table[code] * scale), table[codes].sum() * scale)
    assert cilica.argmin(codes, key=lambda code: abs(table[code] - 100.2)) == np.argmin(abs(codes - 100.2))


def test_a_functions_arrays_are_not_kept():
    def run():
        table = cilica.to_device(np.arange(4))
        assert cilica.sum(np.arange(4), map=lambda i: table[i]) == 6
        return weakref.ref(table)

    table = run()
    gc.collect()
    assert table() is None


def test_a_fault_in_a_key_leaves_the_array_alone():
    table, array = np.arange(3), cilica.to_device(np.array([2, 1, 7, 0]))
    with pytest.raises(IndexError):
        array.sort(key=lambda i: table[i])
    assert_array_equal(array, [2, 1, 7, 0])


def test_selections():
    for size in SIZES:
        host = sample("i4", size)
        array = cilica.to_device(host)
        assert_same(cilica.extract(lambda x: x % 3 == 0, array), host[host % 3 == 0])
        assert_same(cilica.extract(host > 0, array), host[host > 0])
        assert_same(cilica.flatnonzero(host & 5), np.flatnonzero(host & 5))
        assert cilica.count_nonzero(host & 5) == np.count_nonzero(host & 5)


@pytest.mark.parametrize("dtype", ["u1", "f4", "f8"])
def test_histograms(dtype):
    host = sample(dtype, 300_007)
    for options in ({}, {"bins": 20_000}, {"bins": 7, "range": (-1, 2)}, {"bins": [-1, 0, 0.1, 5, 200]}):
        for found, expected in zip(cilica.histogram(host, **options), np.histogram(host, **options), strict=True):
            assert_same(found, expected)
    assert_same(cilica.bincount(sample("u2", 40_001), minlength=9), np.bincount(sample("u2", 40_001), minlength=9))


def test_views_axes_and_numpys_own_functions():
    host = sample("i2", 6000).reshape(60, 100).copy()
    array = cilica.to_device(host)
    assert_same(array.T[::2].cumsum(), host.T[::2].cumsum())
    assert_same(np.sum(array), np.sum(host))
    assert_same(np.max(array, axis=0), np.max(host, axis=0))
    assert_same(array.astype(np.float32), host.astype(np.float32))
    for each in (array, host):
        each[:, 3].sort()
        each[10:].sort()
    assert_same(array, host)


@cilica.kernel
def fold_in_teams(values, results):
    i = cilica.grid(1)
    if values[i] % 5 == 0:
        return
    results[0, i] = cilica.warp.reduce(values[i], max)
    results[1, i] = cilica.warp.exclusive_scan(values[i], 7)
    results[2, i] = cilica.block.reduce(values[i])
    results[3, i] = cilica.block.inclusive_scan(values[i])
    results[4, i] = cilica.block.exclusive_scan(values[i], -1, lambda a, b: b)


def test_warps_and_blocks_fold_the_threads_that_are_left():
    values = sample("u1", 200).astype(np.int32)
    values[132:164] = 0
    results, expected = np.zeros((2, 5, 200), np.int32)
    fold_in_teams[2, 100](values, results)
    for start in (0, 100):
        left = start + np.flatnonzero(values[start : start + 100] % 5)
        expected[2, left], expected[3, left] = values[left].sum(), values[left].cumsum()
        expected[4, left] = np.r_[-1, values[left][:-1]]
        for warp in np.unique((left - start) // 32):
            lanes = left[(left - start) // 32 == warp]
            expected[0, lanes], expected[1, lanes] = values[lanes].max(), 7 + values[lanes].cumsum() - values[lanes]
    assert_array_equal(results, expected)


def test_a_graph_keeps_the_arguments_that_it_was_given():
    @cilica.kernel
    def mark(cells):
        cells[0] = 1

    graph, cells = cilica.graph(), cilica.device_array(1)
    mark[1, 1, graph](cells)
    cells = weakref.ref(cells)
    assert cells() is not None
    del graph
    assert cells() is None


def test_a_graph_records_what_need_not_wait():
    host = sample("i4", 5000)
    array, graph = cilica.device_array(5000, np.int32), cilica.graph()
    array.sort(stream=graph)
    sums = array.cumsum(stream=graph)
    for shift in (0, 9):
        array.copy_to_device(host >> shift)
        graph.replay()
        assert_same(sums, np.sort(host >> shift).cumsum())
    with pytest.raises(ValueError, match="graph"):
        array.sum(stream=graph)
