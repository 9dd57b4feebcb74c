"""Kernels as they are written for Numba, with only the import changed."""

import numpy as np
import pytest

import cilica as cuda
from cilica import float32

TILE = 8
FULL = 0xFFFFFFFF


def test_positions():
    @cuda.jit
    def where(out):
        x, y, z = cuda.grid(3)
        own = cuda.blockIdx.x * cuda.blockDim.x + cuda.threadIdx.x
        out[z, y, x] = (own, cuda.threadIdx.y, cuda.blockIdx.z, cuda.gridDim.y, *cuda.gridsize(2), cuda.laneid)

    out = np.zeros((4, 6, 8, 7), np.int32)
    where[(2, 3, 2), (4, 2, 2)](out)
    for z, y, x in np.ndindex(4, 6, 8):
        assert out[z, y, x].tolist() == [x, y % 2, z // 2, 3, 8, 6, x % 4 + 4 * (y % 2) + 8 * (z % 2)]


def test_tiled_matrix_product():
    @cuda.jit(device=True)
    def fetch(matrix, i, j):
        return matrix[i, j] if i < matrix.shape[0] and j < matrix.shape[1] else 0

    @cuda.jit("void(float32[:, :], float32[:, :], float32[:, :])")
    def multiply(a, b, c):
        left = cuda.shared.array(shape=(TILE, TILE), dtype=float32)
        right = cuda.shared.array((TILE, TILE), float32)
        x, y = cuda.grid(2)
        tx, ty = cuda.threadIdx.x, cuda.threadIdx.y
        total = 0.0
        for start in range(0, a.shape[1], TILE):
            left[ty, tx], right[ty, tx] = fetch(a, y, start + tx), fetch(b, start + ty, x)
            cuda.syncthreads()
            for k in range(TILE):
                total += left[ty, k] * right[k, tx]
            cuda.syncthreads()
        if y < c.shape[0] and x < c.shape[1]:
            c[y, x] = total

    random = np.random.default_rng(1)
    a, b = (random.integers(-9, 9, shape).astype(np.float32) for shape in ((13, 21), (21, 10)))
    c = cuda.device_array((13, 10), np.float32)
    multiply[(2, 2), (TILE, TILE)](cuda.to_device(a), b, c)
    np.testing.assert_array_equal(c.copy_to_host(), a @ b)
    with pytest.raises(TypeError, match="2-D array of float32"):
        multiply[1, 1](a.astype(float), b, c)


def test_reduction_in_dynamic_shared_memory():
    @cuda.jit
    def total(values, out):
        partial, own = cuda.shared.array(0, np.int64), cuda.threadIdx.x
        partial[own] = 0
        for i in range(cuda.grid(1), values.size, cuda.gridsize(1)):
            partial[own] += values[i]
        half = len(partial) // 2
        while half > 0:
            cuda.syncthreads()
            if own < half:
                partial[own] += partial[own + half]
            half //= 2
        votes = cuda.syncthreads_count(own < 5) + 10 * cuda.syncthreads_or(own == 3) + cuda.syncthreads_and(own)
        if own == 0:
            cuda.atomic.add(out, 0, partial[0])
            out[1] = votes

    out = np.zeros(2, np.int64)
    total[3, 64, 0, 64 * 8](np.arange(1001), out)
    assert out.tolist() == [500500, 15]


def test_atomics():
    @cuda.jit
    def update(whole, real, unsigned, tickets):
        i = cuda.grid(1)
        tickets[cuda.atomic.add(whole, (0, 0), 1)] = 1
        cuda.atomic.sub(whole, (0, 1), i)
        cuda.atomic.max(whole, (0, 2), i)
        cuda.atomic.min(whole, (0, -1), -i)
        cuda.atomic.or_(whole[1], 0, 1 << i % 8)
        cuda.atomic.xor(whole[1], 1, i + 1)
        cuda.atomic.and_(whole[1], 2, 0)
        if cuda.atomic.cas(whole, (1, 3), 0, 9) == 0:
            cuda.atomic.exch(real, 4, 7)
        cuda.atomic.add(real, 0, 0.5)
        cuda.atomic.max(real, 1, i - 0.5)
        cuda.atomic.min(real, 2, np.nan if i % 2 else -i)
        cuda.atomic.nanmax(real, 3, i)
        cuda.atomic.inc(unsigned, 0, 9)
        cuda.atomic.dec(unsigned, 1, 9)

    whole, unsigned, tickets = np.zeros((2, 4), np.int32), np.zeros(2, np.uint32), np.zeros(64, np.int8)
    real = np.array([0, 0, 0, np.nan, 0], np.float32)
    whole[1, 2] = -1
    update[2, 32](whole, real, unsigned, tickets)
    assert whole.tolist() == [[64, -2016, 63, -63], [255, 64, 0, 9]]
    assert real.tolist() == [32, 62.5, -62, 63, 7]
    assert unsigned.tolist() == [4, 6]
    assert tickets.all()


def test_warp_calls():
    @cuda.jit
    def exchange(out):
        i = cuda.grid(1)
        total, offset = np.float64(i), cuda.warpsize // 2
        while offset > 0:
            total += cuda.shfl_xor_sync(FULL, total, offset)
            offset //= 2
        moved = cuda.shfl_sync(FULL, i << 33, 3), cuda.shfl_up_sync(FULL, i, 1), cuda.shfl_down_sync(FULL, i, 2)
        votes = cuda.ballot_sync(FULL, i % 2 == 1), cuda.any_sync(FULL, i == 40), cuda.all_sync(FULL, i < 40)
        cuda.syncwarp()
        out[i] = (total, *moved, *votes, cuda.match_any_sync(FULL, i // 8), cuda.popc(cuda.lanemask_lt()))

    out = np.zeros((64, 9), np.int64)
    exchange[1, 64](out)
    for i in range(64):
        lane, first = i % 32, i // 32 * 32
        moved = [(first + 3) << 33, i - (lane > 0), i + 2 * (lane < 30)]
        votes = [0xAAAAAAAA, first == 32, first == 0]
        assert out[i].tolist() == [32 * first + 496, *moved, *votes, 0xFF << (lane & 24), lane]


def test_bit_functions():
    @cuda.jit
    def bits(x, out):
        out[:] = cuda.popc(x), cuda.clz(x), cuda.ffs(x), cuda.brev(x), cuda.fma(2.0, 3.0, 1.0), cuda.selp(x > 0, 1, 2)

    out = np.zeros(6, np.int64)
    bits[1, 1](np.uint32(0b10110000), out)
    assert out.tolist() == [3, 24, 5, 0x0D000000, 7, 1]


def test_streams_and_events():
    @cuda.jit
    def add(x, amount):
        if cuda.grid(1) < x.size:
            x[cuda.grid(1)] += amount

    stream, start, end = cuda.stream(), cuda.event(), cuda.event()
    x = cuda.to_device(np.zeros(1000), stream=stream)
    start.record(stream)
    for _ in range(20):
        add[4, 256, stream](x, 1)
        add.forall(x.size)(x, 0.5)
    add.forall(0)(x, 100)
    end.record(stream)
    end.synchronize()
    assert start.elapsed_time(end) >= 0
    assert (x.copy_to_host() == 30).all()


def test_a_signature_converts_scalars():
    @cuda.jit("(float64[::1], float32, int32)")
    def store(out, x, n):
        out[0] = x * n

    out = np.zeros(1)
    store[1, 1](out, 0.1, 3)
    assert out[0] == np.float32(0.1) * np.int32(3)
    with pytest.raises(ValueError, match="cannot hold exactly"):
        store[1, 1](out, 0.1, 2.5)
