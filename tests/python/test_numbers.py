import cmath
import math
import os

import numpy as np
import pytest
from comparing import column, compare

import cilica


@pytest.mark.parametrize("types", ["ii", "II", "ll", "LL", "iI", "li", "bi", "HI"])
def test_integers(types):
    def function(x, y):
        arithmetic = x + y, x - y, x * y, x / y, x // y, x % y, x << y, x >> y, x & y, x | y, x ^ y, ~x, -y, abs(y)
        with_python = y // 7, y % 7, y // 8, y % 8, 5 - y, y**3, y << 3, y >> 31, y * 0.5, y ** (y & 7), y & 0xFF
        return *arithmetic, *with_python, x < y, x == y, x >= -1, y > 1 << 40, x != 2**63

    compare(function, column(types[0], 1), column(types[1], 2))


def test_uint64_with_a_signed_integer():
    compare(lambda x, y: (x + y, x < y, x == y, y <= x, x // y), column("L", 1), column("l", 2))


@pytest.mark.parametrize("types", ["ff", "dd", "ee", "fd", "if", "hf", "Be", "Lf"])
def test_reals(types):
    def function(x, y):
        arithmetic = x + y, x - y, x * y, x / y, x // y, x % y, -y, abs(y), x < y, x == y, x != y, y < 0.1
        return *arithmetic, y * 0.1, 3 / y, y // 2, y % -1.5, y**2, y + True, bool(y), np.float16(y), np.float32(x)

    compare(function, column(types[0], 3), column(types[1], 4))


def test_python_integers():
    def function(x, y):
        arithmetic = x + y, x * y, x // y, x % y, x / y, x // -4, x % -4, x >> 70, x << (y & 15), ~x, abs(x), y**-1
        return *arithmetic, *divmod(x, 3), min(x, y), max(x, y, 0), x and y, x or y, (x > 0) + (y > 0), x.bit_length()

    compare(function, column("i", 5), column("i", 6), are_python=True, ulps=1)


def test_a_64_bit_hash_in_python_integers():
    def function(x):
        x = (x * 0x9E3779B97F4A7C15 + 1) & ((1 << 64) - 1)
        x = ((x ^ (x >> 30)) * 0xBF58476D1CE4E5B9) & 0xFFFFFFFFFFFFFFFF
        return x >> 11, x % 1000, x > 2**63

    compare(function, column("I", 7), are_python=True)


def test_numpy_bools():
    compare(lambda x, y: (x + y, x * y, x ^ y, ~x, x + 1, x * 2.5, x and y, not x), column("?", 1), column("?", 2))


@pytest.mark.parametrize("dtype", "FD")
def test_complex_numbers(dtype):
    def function(z, w, x):
        arithmetic = z + w, z * w, z / w, z**2, z**-3, z**w, -z, z * x, z + 1j, x * 2j, abs(z), z == w, z != z
        return *arithmetic, z.real, z.imag, z.conjugate(), np.exp(z), np.sqrt(z), np.log(z), np.sin(z), np.tanh(z)

    compare(function, column(dtype, 1), column(dtype, 2), column(dtype, 3).real.copy(), ulps=32)


def test_cmath():
    def function(z):
        return cmath.exp(z), cmath.sqrt(z), cmath.cos(z), cmath.tan(z), *cmath.polar(z), complex(z.imag, 2) / z

    compare(function, column("D", 1), are_python=True, ulps=8)


@pytest.mark.parametrize("dtype", "fd")
def test_math_gives_python_floats(dtype):
    def function(x, y):
        a = abs(x) + 1
        powers = math.sqrt(a), math.exp(x), math.log(a), math.log(a, 3), math.log1p(a), math.pow(a, 0.3), math.cbrt(x)
        angles = math.sin(x), math.tan(x), math.atan2(x, y), math.tanh(x), math.asinh(x), math.radians(x)
        exact = math.floor(x), math.ceil(x), round(x), int(x), math.fmod(x, 3), *math.frexp(x), *math.modf(x)
        others = math.hypot(x, y), math.ldexp(x, 3), math.isnan(y), math.isinf(y), math.nextafter(x, 0)
        return *powers, *angles, *exact, *others, y * math.cos(x), a**1.7, a**0.5, a**3

    compare(function, column(dtype, 1), column(dtype, 2), ulps=4)


def test_error_and_gamma_functions():
    x = np.concatenate([np.linspace(-6.05, 6.05, 200), np.linspace(6.5, 26, 50)])
    compare(
        lambda x: (math.erf(x), math.erfc(x), math.gamma(x), math.lgamma(x + 9.1), math.lgamma(-x - 14.1)), x, ulps=32
    )


def test_integer_maths():
    def function(x, y):
        return math.gcd(x, y), math.lcm(x, y), math.isqrt(abs(x)), pow(x, y & 255, 1009), math.factorial(y & 15)

    compare(function, column("i", 1), column("i", 2), are_python=True)


@pytest.mark.parametrize("dtype", "fdi")
def test_numpy_functions_keep_the_type(dtype):
    def function(x, y):
        smooth = np.sqrt(x), np.exp(x), np.log2(x), np.cos(x), np.arctan2(x, y), np.hypot(x, y), np.deg2rad(x)
        steps = np.floor(x), np.rint(x), np.sign(x), np.abs(x), np.minimum(x, y), np.fmax(x, y), np.clip(x, -1, 5)
        others = np.isnan(x), np.isfinite(x), np.fmod(x, y), np.square(x), np.where(x > 0, x, y), np.sqrt(2)
        return *smooth, *steps, *others, np.round(x, 1), np.signbit(x), np.logical_xor(x, y), np.mod(x, y)

    compare(function, column(dtype, 1), column(dtype, 2), ulps=4)


def test_scalar_types_convert():
    def function(x, y):
        casts = np.int8(x), np.uint16(x), np.uint64(x), np.float32(x), np.bool(x), x.astype(np.uint32), type(x)(3)
        return *casts, np.int32(y), np.complex64(y), y.view(np.uint32), np.iinfo(np.int32).max, np.finfo(np.float32).eps

    compare(function, column("l", 1), np.linspace(-300, 300, 64, dtype=np.float32))


def test_small_integers_widen():
    @cilica.kernel
    def widen(image, out, narrow, scaled):
        total = 0
        for pixel in image:
            total += pixel
        out[0], out[1], out[2], out[3] = total, image[0] << 8, image[1] - image[0], image[0] * image[0]
        narrow[0] = image[0] + image[1]
        scaled[0] = (image[0] + image[1]) * np.float32(0.1)

    out, narrow, scaled = np.zeros(4, np.int64), np.zeros(1, np.uint8), np.zeros(1)
    widen[1, 1](np.array([200, 100, 255], np.uint8), out, narrow, scaled)
    assert out.tolist() == [555, 51200, -100, 40000]
    assert narrow[0] == 300 % 256
    assert scaled[0] == np.float32(300) * np.float32(0.1)


def test_a_python_float_argument_leaves_float32_as_it_is():
    @cilica.kernel
    def scale(x, factor, out):
        out[cilica.grid(1)] = x[cilica.grid(1)] * factor

    x, out = column("f", 1), np.zeros(64)
    scale[1, 64](x, 0.1, out)
    np.testing.assert_array_equal(out, x * 0.1)
    scale[1, 64](x, np.float64(0.1), out)
    np.testing.assert_array_equal(out, x * np.float64(0.1))


def test_the_cpu_device_says_whether_threads_run_in_lanes():
    @cilica.kernel
    def double(x):
        x[cilica.grid(1)] *= 2

    @cilica.kernel
    def show(x):
        print(x[0])

    if os.environ.get("CILICA_DEVICE", "cpu") != "cpu":
        assert "CILICA_DEVICE names another" in double.describe_lanes(np.ones(8))
        return
    assert "threads at once" in double.describe_lanes(np.ones(8))
    assert "because it prints" in show.describe_lanes(np.ones(8))


def test_fast_math_and_unchecked_kernels_run():
    @cilica.kernel(fastmath=True, boundscheck=False)
    def function(x, out):
        i = cilica.grid(1)
        out[i] = x[i] * x[i - 1] + 1

    x, out = np.arange(32.0), np.zeros(32)
    function[1, 32](x, out)
    np.testing.assert_array_equal(out, x * np.roll(x, 1) + 1)
    assert "fma.rn" in function.code("ptx", x, out)
    assert "cilica.fault" not in function.code("llvm", x, out)
