"""Maths that the device library lacks: the error and gamma functions, and those of complex numbers."""

import math
from typing import Any

from cilica import _builtins as b

_ROOT_PI = math.sqrt(math.pi)
# The terms B(2k) / (2k (2k - 1)) of Stirling's series, last first.
_STIRLING = (1 / 156, -691 / 360360, 1 / 1188, -1 / 1680, 1 / 1260, -1 / 360, 1 / 12)


def _bell(x: float) -> float:
    """exp(-x * x), with the square's rounding error put back."""
    square = x * x
    return float(math.exp(-square) * (1 - b.maths("fma", x, x, -square)))


def _erf_series(x: float) -> float:
    total = 0.0
    for n in range(24, 0, -1):
        total = (1 + total) * (2 * x * x) / (2 * n + 1)
    return 2 / _ROOT_PI * x * _bell(x) * (1 + total)


def _erfc_fraction(x: float) -> float:
    """Laplace's continued fraction, with its steps taken in pairs."""
    if x > 28:
        return 0.0
    tail = 0.0
    for n in range(int(8 + 100 / (x * x)), 0, -1):
        tail = n * (n - 0.5) / (x * x + 2 * n + 0.5 - tail)
    return _bell(x) * x / (_ROOT_PI * (x * x + 0.5 - tail))


def erf(given: Any) -> Any:
    x = float(given)
    return math.copysign(1 - _erfc_fraction(abs(x)), x) if abs(x) >= 1.5 else _erf_series(x)


def erfc(given: Any) -> Any:
    x = float(given)
    return _erfc_fraction(x) if x >= 1 else 1 - erf(x)


def _raise_argument(x: float) -> tuple[float, float, float]:
    """Gives y, p and s with gamma(x) = sqrt(2 pi) y ** (y - 1/2) exp(s - y) / p."""
    product = 1.0
    while x < 12:
        product *= x
        x += 1
    series = 0.0
    for term in _STIRLING:
        series = series / (x * x) + term
    return x, product, series / x


def _positive_gamma(x: float) -> float:
    if x > 172:
        return math.inf
    if x <= 23 and x == b.maths("floor", x) and x > 0:
        factorial = 1.0
        for n in range(2, int(x)):
            factorial *= n
        return factorial
    y, product, series = _raise_argument(x)
    half = math.pow(y, y / 2 - 0.25)
    return math.sqrt(2 * math.pi) * math.exp(series) * (half * math.exp(-y)) * half / product


def gamma(given: Any) -> Any:
    x = float(given)
    if x < 0:
        return math.nan if x == b.maths("floor", x) else -math.pi / (x * b.maths("sinpi", x)) / _positive_gamma(-x)
    return _positive_gamma(x)


def lgamma(given: Any) -> Any:
    x = float(given)
    size = abs(x)
    if size == math.inf or size < 1e-20:
        return abs(math.log(size))
    if size < 12:
        positive = math.log(_positive_gamma(size))
    else:
        positive = (size - 0.5) * (math.log(size) - 1) + (math.log(2 * math.pi) - 1) / 2 + _raise_argument(size)[2]
    return math.log(math.pi / abs(x * b.maths("sinpi", x))) - positive if x < 0 else positive


def not_for_complex(z: Any) -> Any:
    b.refuse("This function does not take complex numbers in kernels. Build it from exp, log and sqrt.")


def _times(x: Any, y: Any) -> Any:
    """A zero stays one, even against an overflow."""
    return y * b.maths("copysign", b.type_of(x)(1), x) if y == 0 else x * y


def complex_exp(z: Any) -> Any:
    radius = b.maths("exp", z.real)
    return b.type_of(z)(radius * b.maths("cos", z.imag), _times(radius, b.maths("sin", z.imag)))


def complex_log(z: Any) -> Any:
    large, small = max(abs(z.real), abs(z.imag)), min(abs(z.real), abs(z.imag))
    is_near_one = 0.71 < abs(z) < 1.73
    size = b.maths("log1p", (large - 1) * (large + 1) + small * small) / 2 if is_near_one else b.maths("log", abs(z))
    return b.type_of(z)(size, b.maths("atan2", z.imag, z.real))


def complex_log10(z: Any) -> Any:
    return complex_log(z) * (1 / math.log(10))


def complex_sqrt(z: Any) -> Any:
    if z == 0 or abs(z.imag) == math.inf:
        return b.type_of(z)(abs(z.imag), z.imag)
    large = b.maths("sqrt", abs(z.real) / 2 + abs(z) / 2)
    small = abs(z.imag) / (2 * large)
    real, imaginary = (large, small) if z.real >= 0 else (small, large)
    return b.type_of(z)(real, b.maths("copysign", imaginary, z.imag))


def complex_sinh(z: Any) -> Any:
    x, y = z.real, z.imag
    return b.type_of(z)(b.maths("sinh", x) * b.maths("cos", y), _times(b.maths("cosh", x), b.maths("sin", y)))


def complex_cosh(z: Any) -> Any:
    x, y = z.real, z.imag
    return b.type_of(z)(b.maths("cosh", x) * b.maths("cos", y), _times(b.maths("sinh", x), b.maths("sin", y)))


def complex_tanh(z: Any) -> Any:
    x, y, shrink = b.maths("tanh", z.real), b.maths("tan", z.imag), 1 / b.maths("cosh", z.real)
    divisor = 1 + (x * y) * (x * y)
    return b.type_of(z)(x * (1 + y * y) / divisor, y / divisor * shrink * shrink)


def _turned(z: Any, sign: int) -> Any:
    return b.type_of(z)(-sign * z.imag, sign * z.real)


def complex_sin(z: Any) -> Any:
    return _turned(complex_sinh(_turned(z, 1)), -1)


def complex_cos(z: Any) -> Any:
    return complex_cosh(_turned(z, 1))


def complex_tan(z: Any) -> Any:
    return _turned(complex_tanh(_turned(z, 1)), -1)
