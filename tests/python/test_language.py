import enum
from typing import NamedTuple

import numpy as np
import pytest
from comparing import column, compare, compare_once

import cilica

WEIGHTS = (1, 4, 6, 4, 1, 0.5)
PARTICLE = np.dtype([("id", "i2"), ("position", "f4", 3), ("mass", "f8"), ("spin", [("up", "?"), ("phase", "c8")])])


class Point(NamedTuple):
    x: float
    y: float = 2.0


class Colour(enum.IntEnum):
    RED = 3


def test_loops_and_conditions():
    def function(n):
        steps, value = 0, n % 50 + 1
        while value != 1:
            value = value // 2 if value % 2 == 0 else 3 * value + 1
            steps += 1
        for divisor in range(2, 10):
            if divisor == 4:
                continue
            if n % divisor == 0:
                break
        else:
            divisor = -1
        for k in range(n % 4):
            if k > 0:
                steps += last  # noqa: F821
            last = k  # noqa: F841
        total = 0
        for k, (a, b) in enumerate(zip(reversed(range(n % 7, 20, 3)), range(9, 0, -2)), 1):  # noqa: B905
            total += k * a - b
        return steps, divisor, total, 0 < n % 9 <= 4, n in (1, 2, 3), (half := n // 2) + half

    compare(function, column("i", 1), are_python=True)


def test_a_variable_can_change_its_type():
    def function(x, n):
        total = 0
        for _ in range(3):
            total += x
        best = 1 << 62
        best = min(best, n)
        x = int(x > 0)
        scratch = -1 - x
        if n > 0:
            scratch = np.uint32(n)  # noqa: F841
        return total, x, np.int64(best)

    compare(function, column("f", 1), column("i", 2))


def test_tuples():
    def function(x, i):
        (a, b), c = (x, i), x + 1
        a, c = c, a
        pairs = ((1, 2), (3, 4), (5, 6))
        point = Point(a)
        picked = pairs[i % 3][1], float(WEIGHTS[i % 12 - 6]), sum(WEIGHTS), len(WEIGHTS[1:4])
        return a, b, c, *picked, point.x * point.y, (b, 1) == (2, 1), Colour.RED + 1

    compare(function, column("d", 1), column("i", 2), are_python=True)


def scaled(x, factor=2, *rest, offset=0):
    return x * factor + sum(rest) + offset


def sign(x):
    if x > 0:
        return 1
    elif x <= 0:  # noqa: RET505
        return -1


def test_helpers_and_closures():
    bias = 5

    def adder(amount):
        return lambda x: x + amount + bias

    def function(x):
        def twice(f, value):
            return f(f(value)) + late

        late = x // 2
        return scaled(x), scaled(x, 3, 4, 5, offset=x), twice(adder(x), 1), twice(abs, x), sign(x)

    compare(function, column("i", 1), are_python=True)


def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def is_even(n):
    return n == 0 or (not is_odd(n - 1) is None and is_odd(n - 1))  # noqa: E714


def is_odd(n):
    return n != 0 and is_even(n - 1)


def halves(values):
    if len(values) == 1:
        return values[0], 1
    (left, depth), (right, _) = halves(values[: len(values) // 2]), halves(values[len(values) // 2 :])
    return left + right, depth + 1


def test_recursion(kind):
    table = np.linspace(0, 1, 40, dtype=np.float32)

    def function(n):
        return fibonacci(n % 12), is_even(n % 7), *halves(table[: n % 40 + 1])

    if kind == "opencl":
        with pytest.raises(cilica.TranslationError, match="OpenCL has no recursion"):
            compare(function, column("i", 1), are_python=True)
    else:
        compare(function, column("i", 1), are_python=True)


@pytest.mark.parametrize("align", [False, True])
def test_records(align):
    def function(particles, model, out):
        for i, particle in enumerate(particles):
            particle["position"][i % 3] += particle["mass"] * model["mass"]
            particle["spin"]["phase"] = 1j * particle["id"]
            particles[i]["spin"]["up"] = i % 2 == 0
            out[i] = particles["mass"][-1 - i] + model["position"][i % 3]
        particles[0] = particles[1]
        particles[2] = (7, (1, 2, 3), 0.5, (True, 2j))
        particles[3] = model

    dtype = np.dtype(PARTICLE.descr, align=align)
    particles = np.array([(i, (i, 2, 3), i / 3, (False, 0)) for i in range(6)], dtype)
    compare_once(function, particles, particles[5].copy(), np.zeros(6))


def test_a_field_can_be_an_attribute():
    @cilica.kernel
    def move(particles):
        particle = particles[cilica.grid(1)]
        particle.mass += particle.position[1]

    particles = np.ones(4, PARTICLE).view(np.recarray)
    move[1, 4](particles)
    assert particles.mass.tolist() == [2] * 4


def test_rows_slices_and_attributes():
    def function(a, out):
        row = a[1]
        row[-1, ::2] = 7
        a[0, :, 1] = a[1, :, 2]
        line = a[0, 0]
        line[1:] = line[:-1]
        a[1, 0, :3] = (9, 8, 7)
        a[0, 2, :-1] = a[0, 2, 1:]
        facts = a.ndim, a.size, len(row), a.T.shape[0], a.strides[1], a[..., 1][1, 2], a.flat[13], a[None].ndim
        others = a.sum(), row.max(), np.min(a[:, 1]), a.reshape(-1, 6)[3, 1], np.dot(line, row[1]), sum(line)
        for i, value in enumerate(facts + others):
            out[i] = value

    compare_once(function, np.arange(24, dtype=np.int32).reshape(2, 3, 4), np.zeros(14))


def test_local_arrays():
    @cilica.kernel
    def function(out):
        i = cilica.grid(1)
        current, spare = cilica.local.array((2, 3), np.int32), cilica.local.array(shape=(2, 3), dtype=np.int32)
        current[1, i % 3] = i
        for _ in range(3):
            for j in range(3):
                spare[1, j] = current[1, j - 1] + 1
            current, spare = spare, current
        out[i] = current[1]

    out = np.zeros((5, 3), np.int32)
    function[1, 5](out)
    assert out.tolist() == [[3 + i * (j == i % 3) for j in range(3)] for i in range(5)]


def test_arguments_of_every_sort():
    def function(out, pair, point, flag, z, large, half, absent=None, scale=2):
        out[0] = pair[0] + pair[1][1] + point.y + flag + z.imag + (large >> 60) + half
        out[1] = scale if absent is None else absent

    arguments = np.zeros(2), (-1, np.arange(3)), Point(1.0), True, 3j, 2**64 - 1, np.float16(0.5)
    compare_once(function, *arguments)
    out = np.zeros(2)
    cilica.kernel(function)[1, 1](out, *arguments[1:], scale=9)
    assert out[1] == 9


def test_print(capsys):
    def function(x, n):
        print("é", x[0], n, 0.1, x[0] > 0, (n, x[1]), None, 1.5j, np.complex64(n), np.float16(x[1]), np.int8(-n))
        print(f"{x[1]:8.3f}|{n:#x}|{x[0]!r}|{{}}", 1e22, -(2**40), sep=", ", end="!\n")
        print()

    arguments = np.array([0.1, 2.5], np.float32), 42
    function(*arguments)
    expected = capsys.readouterr().out
    cilica.kernel(function)[1, 1](*arguments)
    assert capsys.readouterr().out == expected
