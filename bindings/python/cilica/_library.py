"""Python's builtins, `math` and NumPy's functions, as kernels run them."""

import cmath
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from cilica import _builtins as b
from cilica import _special

FUNCTIONS: dict[object, Any] = {each: b.Builtin(each.__name__) for each in (len, abs, range, zip, reversed, tuple)}
"""What stands in for each function of the host."""
METHODS: dict[str, Any] = {}
"""By name. Each takes its object first."""


def stands_in(*originals: object) -> Callable[[Any], Any]:
    """A string is the name of a method."""

    def register(function: Any) -> Any:
        for original in originals:
            if isinstance(original, str):
                METHODS[original] = function
            else:
                FUNCTIONS[original] = function
        return function

    return register


def _is_number(x: Any) -> Any:
    return b.sort_of(x) == "number"


def _kind(x: Any) -> Any:
    if not _is_number(x):
        b.refuse("In a kernel this function takes single numbers. Call it for each element, in a loop.")
    return b.type_of(x).kind


# Python's builtins.


@stands_in(print)
def _print(*values: Any, sep: Any = " ", end: Any = "\n", flush: Any = False) -> None:
    parts = values[:1]
    for value in values[1:]:
        parts += (sep, value)
    b.print_all(*parts, end)


@stands_in(enumerate)
def _enumerate(iterable: Any, start: Any = 0) -> Any:
    return b.enumerate_from(iterable, start)


stands_in(type)(b.type_of)


def _fold(values: Any, combine: Any) -> Any:
    if b.sort_of(values) == "tuple":
        result = values[0]
        for value in values[1:]:
            result = combine(result, value)
        return result
    if len(values) == 0:
        raise ValueError("the sequence is empty")
    if b.sort_of(values) != "array":
        b.refuse("In a kernel this function takes a tuple or an array. Write a loop.")
    result = values[0] if values.ndim == 1 else _fold(values[0], combine)
    for i in range(1, len(values)):
        result = combine(result, values[i] if values.ndim == 1 else _fold(values[i], combine))
    return result


@stands_in(min)
def _min(*values: Any) -> Any:
    return _fold(values[0] if len(values) == 1 else values, lambda x, y: y if y < x else x)


@stands_in(max)
def _max(*values: Any) -> Any:
    return _fold(values[0] if len(values) == 1 else values, lambda x, y: y if y > x else x)


@stands_in(sum)
def _sum(values: Any, start: Any = 0) -> Any:
    for value in values:
        start = start + value
    return start


@stands_in(math.prod)
def _product(values: Any, start: Any = 1) -> Any:
    for value in values:
        start = start * value
    return start


@stands_in(any, np.any, "any")
def _any(values: Any) -> Any:
    for value in values:  # noqa: SIM110
        if _any(value) if b.sort_of(value) == "array" else value:
            return True
    return False


@stands_in(all, np.all, "all")
def _all(values: Any) -> Any:
    for value in values:  # noqa: SIM110
        if not (_all(value) if b.sort_of(value) == "array" else value):
            return False
    return True


@stands_in(divmod, np.divmod)
def _divmod(x: Any, y: Any) -> Any:
    return x // y, x % y


@stands_in(pow)
def _pow(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return base**exp
    if exp < 0 or abs(mod) > 3037000499:
        raise ValueError("in a kernel, pow() needs an exponent that is not negative and a modulus below 2 ** 31.5")
    result, base, mod = 1 % int(mod), int(base) % int(mod), int(mod)
    while exp > 0:
        if exp & 1:
            result = result * base % mod
        base = base * base % mod
        exp >>= 1
    return result


@stands_in(np.round, np.around)
def _round_to(x: Any, decimals: Any = 0) -> Any:
    if _kind(x) != "f":
        return x if decimals >= 0 else b.type_of(x)(_round_to(float(x), decimals))
    scale = 1.0
    for _ in range(abs(decimals)):
        scale *= 10.0
    return b.maths("roundeven", x * scale) / scale if decimals >= 0 else b.maths("roundeven", x / scale) * scale


@stands_in(round)
def _round(number: Any, ndigits: Any = None) -> Any:
    if ndigits is not None:
        return _round_to(number, ndigits)
    return int(b.maths("roundeven", number) if _kind(number) == "f" else number)


# Methods of numbers.


@stands_in("conjugate", "conj", np.conjugate)
def _conjugate(x: Any) -> Any:
    return b.type_of(x)(x.real, -x.imag) if _kind(x) == "c" else x


@stands_in("item")
def _item(x: Any) -> Any:
    kind = _kind(x)
    return complex(x) if kind == "c" else float(x) if kind == "f" else bool(x) if kind == "b" else int(x)


stands_in("astype")(lambda x, dtype: b.cast(dtype, x))
stands_in("view")(lambda x, dtype: b.view(dtype, x))
stands_in("bit_count")(lambda x: b.ctpop(abs(x)))
stands_in(np.bitwise_count)(lambda x: np.uint8(b.ctpop(abs(x))))
stands_in("bit_length")(lambda x: 64 - b.ctlz(abs(int(x))))
stands_in("is_integer")(lambda x: x - x == 0 and x == math.floor(x))


# The math module, which works in double precision and gives Python's floats.


def _math(name: str) -> Any:
    return lambda x: b.maths(name, float(x))


def _math_of_two(name: str) -> Any:
    return lambda x, y: b.maths(name, float(x), float(y))


def _whole(name: str) -> Any:
    return lambda x: int(b.maths(name, x) if _kind(x) == "f" else x)


_SAME_NAME = ("sqrt", "cbrt", "fabs", "exp", "exp2", "expm1", "log2", "log10", "log1p")
_TRIGONOMETRY = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
for _name in (*_SAME_NAME, *_TRIGONOMETRY, *(f"a{each}" for each in _TRIGONOMETRY)):
    FUNCTIONS[getattr(math, _name)] = _math(_name)
for _name in ("atan2", "copysign", "fmod", "remainder", "pow"):
    FUNCTIONS[getattr(math, _name)] = _math_of_two(_name)
for _name in ("floor", "ceil", "trunc"):
    FUNCTIONS[getattr(math, _name)] = _whole(_name)

stands_in(math.degrees)(lambda x: float(x) * (180 / math.pi))
stands_in(math.radians)(lambda x: float(x) * (math.pi / 180))
stands_in(math.isnan)(lambda x: bool(x != x))
stands_in(math.isinf)(lambda x: bool(abs(x) == math.inf))
stands_in(math.isfinite)(lambda x: bool(abs(x) < math.inf))


@stands_in(math.log)
def _log(x: Any, base: Any = None) -> Any:
    return b.maths("log", float(x)) if base is None else b.maths("log", float(x)) / b.maths("log", float(base))


@stands_in(math.hypot)
def _hypot(first: Any, *rest: Any) -> Any:
    result = float(first) if rest else abs(float(first))
    for each in rest:
        result = b.maths("hypot", result, float(each))
    return result


def _scale(x: Any, exponent: Any) -> Any:
    return b.maths("scalbn", x, max(-100_000, min(int(exponent), 100_000)))


def _split_exponent(x: Any) -> Any:
    exponent = b.maths("ilogb", x) + 1 if 0 < abs(x) < math.inf else 0
    return _scale(x, -exponent), exponent


def _split_whole(x: Any) -> Any:
    whole = b.maths("trunc", x)
    return b.maths("copysign", x - whole if abs(x) != math.inf else 0, x), whole


stands_in(math.ldexp)(lambda x, i: _scale(float(x), i))
stands_in(math.frexp)(lambda x: _split_exponent(float(x)))
stands_in(math.modf)(lambda x: _split_whole(float(x)))


def _next_after(x: Any, y: Any) -> Any:
    size = x.dtype.itemsize
    word = np.int64 if size == 8 else np.int32 if size == 4 else np.int16
    if x != x or y != y:
        return x + y
    if x == y:
        return y
    if x == 0:
        return b.maths("copysign", b.view(x.dtype, word(1)), y)
    return b.view(x.dtype, b.cast(word, b.view(word, x) + (1 if (x < y) == (x > 0) else -1)))


stands_in(math.nextafter)(lambda x, y: float(_next_after(np.float64(x), np.float64(y))))


@stands_in(math.isclose)
def _is_close(x: Any, y: Any, *, rel_tol: Any = 1e-9, abs_tol: Any = 0.0) -> Any:
    x, y = float(x), float(y)
    distance = abs(x - y)
    return x == y or (distance < math.inf and distance <= max(rel_tol * max(abs(x), abs(y)), abs_tol))


def _common_divisor(x: Any, y: Any) -> Any:
    x, y = abs(x), abs(y)
    while y != 0:
        x, y = y, x % y
    return x


def _common_multiple(x: Any, y: Any) -> Any:
    return abs(x // _common_divisor(x, y) * y) if x != 0 else x


stands_in(math.gcd)(lambda *values: _fold((0, *values), lambda x, y: _common_divisor(x, int(y))))
stands_in(math.lcm)(lambda *values: _fold((1, *values), lambda x, y: _common_multiple(x, int(y))))


@stands_in(math.isqrt)
def _integer_root(n: Any) -> Any:
    if n < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    root = min(int(math.sqrt(n)), 3037000499)
    return root - 1 if root * root > n else root


@stands_in(math.factorial)
def _factorial(n: Any) -> Any:
    if n < 0:
        raise ValueError("factorial() is not defined for negative values")
    if n > 20:
        raise OverflowError("the factorial does not fit in 64 bits")
    return _product(range(2, n + 1))


stands_in(math.erf)(_special.erf)
stands_in(math.erfc)(_special.erfc)
stands_in(math.gamma)(_special.gamma)
stands_in(math.lgamma)(_special.lgamma)


def _cmath(function: Any) -> Any:
    return lambda z: function(complex(z))


for _name in ("exp", "sqrt", "log", "log10", *_TRIGONOMETRY):
    FUNCTIONS[getattr(cmath, _name)] = _cmath(getattr(_special, f"complex_{_name}"))
stands_in(cmath.phase)(lambda z: math.atan2(z.imag, z.real))
stands_in(cmath.polar)(lambda z: (abs(complex(z)), math.atan2(z.imag, z.real)))
stands_in(cmath.rect)(lambda r, phi: complex(float(r) * math.cos(phi), float(r) * math.sin(phi)))
stands_in(cmath.isnan)(lambda z: bool(z != z))
stands_in(cmath.isinf)(lambda z: bool(np.isinf(z)))
stands_in(cmath.isfinite)(lambda z: bool(np.isfinite(z)))


# NumPy's functions, which keep their argument's precision.


def _numpy(name: str) -> Any:
    of_complex = getattr(_special, f"complex_{name}", _special.not_for_complex)
    return lambda x: of_complex(b.inexact(x)(x)) if _kind(x) == "c" else b.maths(name, b.inexact(x)(x))


def _numpy_of_two(name: str) -> Any:
    return lambda x, y: b.maths(name, b.inexact(x, y)(x), y)


def _numpy_whole(name: str) -> Any:
    return lambda x: b.maths(name, b.promoted(x)(x)) if _kind(x) == "f" else b.promoted(x)(x)


def _in_one_type(function: Any) -> Any:
    return lambda x, y: function(b.promoted(x, y)(x), b.promoted(x, y)(y))


for _name in (*_SAME_NAME, *_TRIGONOMETRY, "log"):
    FUNCTIONS[getattr(np, _name)] = _numpy(_name)
for _name in _TRIGONOMETRY:
    FUNCTIONS[getattr(np, f"arc{_name}")] = _numpy(f"a{_name}")
for _name in ("floor", "ceil", "trunc"):
    FUNCTIONS[getattr(np, _name)] = _numpy_whole(_name)
stands_in(np.rint)(_numpy("roundeven"))
stands_in(np.arctan2)(_numpy_of_two("atan2"))
stands_in(np.hypot)(_numpy_of_two("hypot"))
stands_in(np.copysign)(_numpy_of_two("copysign"))

stands_in(np.add)(_in_one_type(lambda x, y: x + y))
stands_in(np.subtract)(_in_one_type(lambda x, y: x - y))
stands_in(np.multiply)(_in_one_type(lambda x, y: x * y))
stands_in(np.divide)(_in_one_type(lambda x, y: x / y))
stands_in(np.floor_divide)(_in_one_type(lambda x, y: x // y))
stands_in(np.remainder)(_in_one_type(lambda x, y: x % y))
stands_in(np.power)(_in_one_type(lambda x, y: x**y))
stands_in(np.bitwise_and)(_in_one_type(lambda x, y: x & y))
stands_in(np.bitwise_or)(_in_one_type(lambda x, y: x | y))
stands_in(np.bitwise_xor)(_in_one_type(lambda x, y: x ^ y))
stands_in(np.left_shift)(_in_one_type(lambda x, y: x << y))
stands_in(np.right_shift)(_in_one_type(lambda x, y: x >> y))
stands_in(np.gcd)(_in_one_type(_common_divisor))
stands_in(np.lcm)(_in_one_type(_common_multiple))
_minimum = stands_in(np.minimum)(_in_one_type(lambda x, y: x if x < y or x != x else y))
_maximum = stands_in(np.maximum)(_in_one_type(lambda x, y: x if x > y or x != x else y))
stands_in(np.fmin)(_in_one_type(lambda x, y: x if x < y or y != y else y))
stands_in(np.fmax)(_in_one_type(lambda x, y: x if x > y or y != y else y))

stands_in(np.equal)(lambda x, y: np.bool(x == y))
stands_in(np.not_equal)(lambda x, y: np.bool(x != y))
stands_in(np.less)(lambda x, y: np.bool(x < y))
stands_in(np.less_equal)(lambda x, y: np.bool(x <= y))
stands_in(np.greater)(lambda x, y: np.bool(x > y))
stands_in(np.greater_equal)(lambda x, y: np.bool(x >= y))
stands_in(np.logical_and)(lambda x, y: np.bool(x) & np.bool(y))
stands_in(np.logical_or)(lambda x, y: np.bool(x) | np.bool(y))
stands_in(np.logical_xor)(lambda x, y: np.bool(x) ^ np.bool(y))
stands_in(np.logical_not)(lambda x: np.bool(not x))
stands_in(np.isnan)(lambda x: np.bool(x != x))
stands_in(np.isinf)(lambda x: np.bool(abs(x.real) == math.inf or abs(x.imag) == math.inf))
stands_in(np.isfinite)(lambda x: np.bool(abs(x.real) < math.inf and abs(x.imag) < math.inf))
stands_in(np.signbit)(lambda x: b.maths("copysign", b.inexact(x)(1), x) < 0)
stands_in(np.isclose)(lambda x, y, rtol=1e-5, atol=1e-8: x == y or abs(x - y) <= atol + rtol * abs(y) < math.inf)

stands_in(np.absolute)(lambda x: abs(b.promoted(x)(x)))
stands_in(np.negative)(lambda x: -b.promoted(x)(x))
stands_in(np.positive)(lambda x: b.promoted(x)(x))
stands_in(np.invert)(lambda x: ~b.promoted(x)(x))
stands_in(np.square)(lambda x: b.promoted(x)(x) * x)
stands_in(np.reciprocal)(lambda x: b.cast(b.promoted(x), 1 / b.promoted(x)(x)))
stands_in(np.real)(lambda x: x.real)
stands_in(np.imag)(lambda x: x.imag)
stands_in(np.angle)(lambda z: np.arctan2(z.imag, z.real))
stands_in(np.degrees, np.rad2deg)(lambda x: b.inexact(x)(x) * (b.inexact(x)(180) / math.pi))
stands_in(np.radians, np.deg2rad)(lambda x: b.inexact(x)(x) * (math.pi / b.inexact(x)(180)))
stands_in(np.float_power)(lambda x, y: np.float64(x) ** np.float64(y))
stands_in(np.ldexp)(lambda x, i: _scale(b.inexact(x)(x), i))
stands_in(np.modf)(lambda x: _split_whole(b.inexact(x)(x)))
stands_in(np.nextafter)(lambda x, y: _next_after(b.inexact(x, y)(x), b.inexact(x, y)(y)))
stands_in(np.where)(lambda condition, x, y: b.promoted(x, y)(x if condition else y))
stands_in(np.heaviside)(
    lambda x, at_zero: b.inexact(x, at_zero)(0 if x < 0 else 1 if x > 0 else at_zero if x == 0 else x)
)


@stands_in(np.sign)
def _sign(x: Any) -> Any:
    number = b.promoted(x)
    if _kind(x) == "c":
        return number(x / abs(x) if x != 0 else 0)
    return number(1) if x > 0 else b.cast(number, -1) if x < 0 else number(0 if x == 0 else x)


@stands_in(np.fmod)
def _fmod(x: Any, y: Any) -> Any:
    x, y = b.promoted(x, y)(x), b.promoted(x, y)(y)
    if _kind(x) == "f":
        return b.maths("fmod", x, y)
    rest = x % y
    return rest - y if rest != 0 and (x < 0) != (y < 0) else rest


@stands_in(np.frexp)
def _frexp(x: Any) -> Any:
    fraction, exponent = _split_exponent(b.inexact(x)(x))
    return fraction, np.int32(exponent)


@stands_in(np.clip, "clip")
def _clip(x: Any, a_min: Any = None, a_max: Any = None) -> Any:
    raised = x if a_min is None else _maximum(x, a_min)
    return raised if a_max is None else _minimum(raised, a_max)


@stands_in(np.logaddexp)
def _log_add_exp(x: Any, y: Any) -> Any:
    x, y = b.inexact(x, y)(x), b.inexact(x, y)(y)
    return x + math.log(2) if x == y else _maximum(x, y) + np.log1p(np.exp(-abs(x - y)))


# Arrays.


def _total(values: Any, start: Any, combine: Any) -> Any:
    for value in values:
        start = _total(value, start, combine) if b.sort_of(value) == "array" else combine(start, value)
    return start


def _accumulator(values: Any) -> Any:
    number = values.dtype if b.sort_of(values) == "array" else b.promoted(*values)
    return np.uint64 if number.kind == "u" else np.int64 if number.kind in "bi" else number


stands_in(np.sum, "sum")(lambda a: _total(a, _accumulator(a)(0), lambda x, y: x + y))
stands_in(np.prod, "prod")(lambda a: _total(a, _accumulator(a)(1), lambda x, y: x * y))
stands_in(np.mean, "mean")(lambda a: _total(a, 0.0, lambda x, y: x + y) / a.size)
stands_in(np.min, np.amin, "min")(lambda a: _fold(a, _minimum))
stands_in(np.max, np.amax, "max")(lambda a: _fold(a, _maximum))
stands_in(np.shape)(lambda a: a.shape)
stands_in(np.size)(lambda a: a.size)
stands_in(np.transpose, "transpose")(lambda a: a.T)
stands_in(np.ravel, "ravel")(lambda a: a.flat)
stands_in(np.reshape, "reshape")(lambda a, *shape: b.reshape(a, shape if _is_number(shape[0]) else shape[0]))


@stands_in("fill")
def _fill(a: Any, value: Any) -> None:
    a[...] = value


@stands_in(np.dot, "dot")
def _dot(x: Any, y: Any) -> Any:
    if len(x) != len(y):
        raise ValueError("the two vectors differ in length")
    total = 0
    for i, each in enumerate(x):
        total += each * y[i]
    return total


@stands_in(np.unravel_index)
def _unravel_index(indices: Any, shape: Any) -> Any:
    rest, index = int(indices), ()
    for length in shape[::-1]:
        rest, index = rest // length, (rest % length, *index)  # type: ignore[assignment]
    if rest != 0:
        raise ValueError("the index is outside the shape")
    return index
