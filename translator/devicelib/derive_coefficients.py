"""Derives the constants and polynomials of the device maths library. Needs mpmath.

Run it after changing a fit, then run the accuracy sweep in docs/maths.md:

    python3 derive_coefficients.py | clang-format-22 --assume-filename=coefficients.h > coefficients.h

The result is kept with the sources, so that a build needs no mpmath and users' results never change by accident.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from mpmath import mp, mpf

mp.prec = 400
NODES = 200
REWEIGHTINGS = 12
TWO_OVER_PI_WORDS = 38


@dataclass(frozen=True)
class Format:
    """A C++ floating-point type."""

    name: str
    precision: int
    suffix: str

    def round(self, value: mpf) -> mpf:
        with mp.workprec(self.precision):
            return +value

    def literal(self, value: mpf) -> str:
        fraction, exponent = float(value).hex().split("p")
        return f"{fraction.rstrip('0').rstrip('.')}p{exponent}{self.suffix}"


FORMATS = (Format("float", 24, "F"), Format("double", 53, ""))


@dataclass(frozen=True)
class Fit:
    """A polynomial P for which head(x) + factor(x) * P(x) has a small relative error as a value of exact(x)."""

    name: str
    meaning: str
    exact: Callable[[mpf], mpf]
    head: Callable[[mpf], mpf]
    factor: Callable[[mpf], mpf]
    interval: tuple[float, float]
    terms: tuple[int, int]  # For float and for double.


def of_square(odd_function: Callable[[mpf], mpf]) -> Callable[[mpf], mpf]:
    """Turns f(r) into f(r) / r as a function of r^2."""
    return lambda z: odd_function(mp.sqrt(z)) / mp.sqrt(z)


def odd_fit(name: str, function: Callable[[mpf], mpf], limit: float, terms: tuple[int, int]) -> Fit:
    meaning = f"{name}(r) = r + r^3 P(r^2)"
    return Fit(f"{name}_tail", meaning, of_square(function), lambda _: 1, lambda z: z, (0, limit**2), terms)


def even_fit(name: str, function: Callable[[mpf], mpf], limit: float, terms: tuple[int, int]) -> Fit:
    meaning = f"{name}(r) = 1 + r^2 P(r^2)"
    return Fit(f"{name}_tail", meaning, lambda z: function(mp.sqrt(z)), lambda _: 1, lambda z: z, (0, limit**2), terms)


EXP_LIMIT = 0.3467  # log(2) / 2
LOG_INTERVAL = (-0.2929, 0.4143)  # sqrt(1/2) - 1 to sqrt(2) - 1
# pi / 4, and the drift of the quadrant at the largest argument that the short reduction takes.
TRIG_LIMITS = (0.83, 0.7855)
LOG2_SLOPE = 2 / mp.ln2


def fits(trig_limit: float) -> Iterator[Fit]:
    yield Fit(
        "exp_tail",
        "e^x = 1 + x + x^2 P(x)",
        mp.expm1,
        lambda x: x,
        lambda x: x * x,
        (-EXP_LIMIT, EXP_LIMIT),
        (5, 10),
    )
    yield Fit(
        "exp2_tail",
        "2^x = 1 + x log(2) + x^2 P(x)",
        lambda x: 2**x,
        lambda x: 1 + x * mp.ln2,
        lambda x: x * x,
        (-0.5, 0.5),
        (5, 10),
    )
    yield odd_fit("sinh", mp.sinh, EXP_LIMIT, (2, 5))
    yield even_fit("cosh", mp.cosh, EXP_LIMIT, (3, 5))
    yield Fit("log_tail", "log(1 + x) = x + x^2 P(x)", mp.log1p, lambda x: x, lambda x: x * x, LOG_INTERVAL, (8, 20))
    yield Fit(
        "reciprocal_seed",
        "1 / (2 + x) = P(x)",
        lambda x: 1 / (2 + x),
        lambda _: 0,
        lambda _: 1,
        LOG_INTERVAL,
        (3, 3),
    )
    yield Fit(
        "log2_ratio_tail",
        "log2((1 + s) / (1 - s)) = s (kLog2Linear + s^2 kLog2Cubic + s^4 P(s^2))",
        of_square(lambda s: LOG2_SLOPE * mp.atanh(s)),
        lambda z: LOG2_SLOPE * (1 + z / 3),
        lambda z: z * z,
        (0, 0.1716**2),
        (3, 7),
    )
    yield odd_fit("sin", mp.sin, trig_limit, (3, 6))
    yield even_fit("cos", mp.cos, trig_limit, (4, 7))
    yield odd_fit("asin", mp.asin, 0.5, (5, 12))
    yield odd_fit("atan", mp.atan, 1, (8, 20))


CONSTANTS = {
    "kLn2": mp.ln2,
    "kLog2OfE": 1 / mp.ln2,
    "kLog2Of10": mp.ln10 / mp.ln2,
    "kLog10Of2": mp.log10(2),
    "kLog10OfE": 1 / mp.ln10,
    "kLog2Linear": LOG2_SLOPE,
    "kLog2Cubic": LOG2_SLOPE / 3,
    "kHalfPi": mp.pi / 2,
    "kTwoOverPi": 2 / mp.pi,
}


def solve(fit: Fit, terms: int, number_format: Format) -> tuple[list[mpf], mpf]:
    """Returns the coefficients, lowest first, and their worst relative error.

    Lawson's algorithm: least squares on Chebyshev nodes, reweighted by the error until that is level. The
    coefficients are then rounded one at a time, and the higher ones refitted to make up for each rounding.
    """
    low, high = fit.interval
    nodes = [(low + high) / 2 + (high - low) / 2 * mp.cospi((i + mpf(0.5)) / NODES) for i in range(NODES)]
    rows = [[fit.factor(x) * x**power / fit.exact(x) for power in range(terms)] for x in nodes]
    columns = list(zip(*rows))
    targets = [1 - fit.head(x) / fit.exact(x) for x in nodes]

    def errors(coefficients: list[mpf]) -> list[mpf]:
        return [abs(mp.fdot(row, coefficients) - target) for row, target in zip(rows, targets)]

    weights = [mpf(1)] * NODES
    for _ in range(REWEIGHTINGS):
        weighted = [[weight * value for weight, value in zip(weights, column)] for column in columns]
        gram = mp.matrix([[mp.fdot(left, right) for right in columns] for left in weighted])
        moments = mp.matrix([mp.fdot(left, targets) for left in weighted])
        weights = [weight * error for weight, error in zip(weights, errors(list(mp.lu_solve(gram, moments))))]
        total = mp.fsum(weights)
        weights = [weight / total for weight in weights]

    rounded: list[mpf] = []
    for power in range(terms):
        rounded.append(number_format.round(mp.lu_solve(gram[power:, power:], moments[power:, 0])[0]))
        moments -= gram[:, power] * rounded[-1]
    return rounded, max(errors(rounded))


def expansion(value: mpf, count: int, number_format: Format) -> list[str]:
    """Literals of falling size whose sum is the value."""
    parts: list[mpf] = []
    for _ in range(count):
        parts.append(number_format.round(value - mp.fsum(parts)))
    return [number_format.literal(part) for part in parts]


def declaration(kind: str, name: str, single: str, double: str) -> str:
    return f"template <typename T>\nconstexpr {kind} {name} = for_format<T>({single}, {double});"


def main() -> None:
    print("// Written by derive_coefficients.py. Change that script, not this file.")
    print('#pragma once\n\n#include "floating_point.h"\n#include "wide.h"\n\nnamespace cilica::devicelib {\n')
    for name, value in CONSTANTS.items():
        print(declaration("Wide<T>", name, *(f"Wide{{{', '.join(expansion(value, 2, f))}}}" for f in FORMATS)))
    print("// What is left of pi / 2 after both parts of kHalfPi.")
    print(declaration("T", "kHalfPiRest", *(expansion(mp.pi / 2, 3, f)[2] for f in FORMATS)))

    with mp.workprec(32 * TWO_OVER_PI_WORDS + 64):
        words = [int(mp.ldexp(2 / mp.pi, 32 * i)) % 2**32 for i in range(TWO_OVER_PI_WORDS)]
    print("\n// 2 / pi in base 2^32, beginning with its integer part.")
    print(f"constexpr Uint32 kTwoOverPiWords[] = {{{', '.join(f'0x{word:08x}' for word in words)}}};")

    for variants in zip(*map(fits, TRIG_LIMITS)):
        print(f"\n// {variants[0].meaning}")
        for index, (fit, number_format) in enumerate(zip(variants, FORMATS)):
            coefficients, error = solve(fit, fit.terms[index], number_format)
            literals = ", ".join(map(number_format.literal, coefficients))
            print(f"CILICA_INLINE {number_format.name} {fit.name}({number_format.name} x) {{")
            low, high = fit.interval
            print(f"// Relative error 2^{float(mp.log(error, 2)):.1f} on [{low:.4g}, {high:.4g}].")
            print(f"return polynomial(x, {literals});\n}}")
    print("\n}  // namespace cilica::devicelib")


if __name__ == "__main__":
    main()
