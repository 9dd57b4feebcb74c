"""Products and transforms against NumPy. With CILICA_LIBRARIES=none they run on our own kernels."""

import os

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import cilica


def sample(dtype, *shape):
    rng = np.random.default_rng(shape)
    return (rng.normal(size=shape) + (1j * rng.normal(size=shape) if np.dtype(dtype).kind == "c" else 0)).astype(dtype)


def assert_close(found, expected):
    found = np.asarray(found)
    assert (found.dtype, found.shape) == (expected.dtype, expected.shape)
    assert_allclose(found, expected, rtol=0, atol=64 * np.finfo(found.dtype).eps * np.max(abs(expected), initial=1))


@pytest.mark.parametrize("dtype", ["f4", "f8", "c8"])
@pytest.mark.parametrize(("m", "k", "n"), [(1, 1, 1), (3, 0, 2), (0, 2, 3), (67, 45, 131), (256, 64, 128)])
def test_products(dtype, m, k, n):
    a, b = sample(dtype, m, k), sample(dtype, k, n)
    for left in (cilica.to_device(a), cilica.to_device(a.T.copy()).T):
        for right in (cilica.to_device(b), cilica.to_device(b.T.copy()).T):
            assert_close(left @ right, a @ b)
        assert_close(left @ b[:, 0], a @ b[:, 0])
        assert_close(cilica.matmul(b[:, 0], left.T), a @ b[:, 0])
    x, y = sample(dtype, k * n), cilica.to_device(b).reshape(-1)
    assert_close(cilica.dot(x.conj(), x), x.conj() @ x)
    cilica.axpy(0.5, x, y)
    assert_close(y, b.ravel() + 0.5 * x)


def test_a_product_may_overwrite_its_operand():
    host = sample("f4", 40, 40)
    array = cilica.to_device(host)
    assert cilica.matmul(array, array, out=array) is array
    assert_close(array, host @ host)
    with pytest.raises(ValueError, match="no product"):
        array @ host[1:]


@pytest.mark.parametrize("dtype", ["f4", "f8"])
@pytest.mark.parametrize("shape", [(1,), (2,), (1024,), (1009,), (3, 360), (2, 17, 12), (2, 4, 9, 5)])
def test_transforms(dtype, shape):
    real, axes = sample(dtype, *shape), tuple(range(len(shape)))[-3:]
    waves = sample(np.result_type(dtype, 1j), *shape)
    on_device = cilica.to_device(waves)
    for name in ("fft", "ifft"):
        assert_close(getattr(cilica.fft, name)(on_device), getattr(np.fft, name)(waves))
        assert_close(
            getattr(cilica.fft, name + "n")(on_device, axes=axes), getattr(np.fft, name + "n")(waves, axes=axes)
        )
    assert_close(cilica.fft.fft(real, 7, axis=0), np.fft.fft(real, 7, axis=0))
    spectrum = cilica.fft.rfftn(real, axes=axes)
    assert_close(cilica.fft.irfftn(spectrum, shape[-3:], axes), real)
    assert_close(spectrum, np.fft.rfftn(real, axes=axes))
    # This is no real signal's spectrum.
    assert_close(cilica.fft.irfftn(on_device, shape[-3:], axes), np.fft.irfftn(waves, shape[-3:], axes))
    assert_array_equal(on_device, waves)


def test_the_library_that_ran_is_named(kind):
    cilica.matmul(*sample("f4", 2, 8, 8))
    usual = {"cpu": "OpenBLAS", "opencl": "CLBlast", "cuda": "cuBLAS"}[kind]
    allowed = {"Cilica"} if os.environ.get("CILICA_LIBRARIES") == "none" else {usual, "Cilica"}
    assert cilica.current_device().last_math_library in allowed
