"""Seeded random functions, run by Python and as kernels. CILICA_TEST_SEEDS asks for more of them."""

import os
import random

import pytest
from comparing import column, compare

SEEDS = range(int(os.environ.get("CILICA_TEST_SEEDS", "6")))
RELATIONS = ("<", "<=", ">", ">=", "==", "!=")


class IntegerProgram:
    """Python's own integers, near the edges at which the translator changes from 32 bits to 64."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def leaf(self):
        constants = (0, 1, 2, 3, 7, 16, 255, -1, -5, 2**31 - 1, 2**31, -(2**31), 2**32 - 1)
        return self.random.choice("abcxy") if self.random.random() < 0.7 else f"({self.random.choice(constants)})"

    def value(self, depth=2):
        if depth == 0:
            return self.leaf()
        x, y = self.value(depth - 1), self.value(self.random.randrange(depth))
        forms = (
            *(f"({x} {each} {y})" for each in "+-+-&|^"),
            f"({x} * ({y} % 1000 - 500))",
            f"({x} // ({y} | 1))",
            f"({x} % ({y} | 1))",
            f"({x} // {self.random.choice((1, 2, 3, 8, -1, -2))})",
            f"({x} >> ({y} & 63))",
            f"({x} << ({y} & 7))",
            f"min({x}, {y})",
            f"max({x}, {y})",
            f"abs({x})",
            f"(-{x})",
            f"(~{x})",
            f"({x} if {self.condition()} else {y})",
        )
        return self.random.choice(forms)

    def condition(self):
        first, second = (f"{self.leaf()} {self.random.choice(RELATIONS)} {self.leaf()}" for _ in range(2))
        return self.random.choice(
            (first, first, f"{first} and {second}", f"not ({first} or {second})", f"0 <= {first}")
        )

    def block(self, depth, is_in_loop=False):
        lines = []
        for _ in range(self.random.randint(1, 3)):
            choice, name = self.random.randrange(6 if depth else 2), self.random.choice("abc")
            if choice < 2:
                lines += [f"{name} = {self.value()}", f"if not -2**35 < {name} < 2**35: {name} %= 1001"]
            elif choice < 4:
                lines += [f"if {self.condition()}:", *self.block(depth - 1, is_in_loop)]
                lines += ["else:", *self.block(depth - 1, is_in_loop)]
            elif choice == 4:
                start, step = self.leaf(), self.random.choice(("1", "-1", "3", "(x | 1)", "(abs(y) + 1)"))
                lines += [f"for {name} in range({start}, {start} + {step} * ({self.leaf()} % 5), {step}):"]
                lines += self.block(depth - 1, True)
            else:
                lines += [f"n{depth} = 0", f"while n{depth} < 3 and ({self.condition()}):", f"    n{depth} += 1"]
                lines += self.block(depth - 1, True)
        if is_in_loop and self.random.random() < 0.4:
            lines.append(f"if {self.condition()}: {self.random.choice(('break', 'continue'))}")
        return ["    " + line for line in lines]

    def text(self):
        body = [line for _ in range(3) for line in self.block(2)]
        results = ", ".join(self.value() for _ in range(4))
        return "\n".join(
            ["def function(x, y):", "    a, b, c = x & 255, y, 1", *body, f"    return a, b, c, {results}"]
        )


@pytest.mark.parametrize("seed", SEEDS)
def test_integer_programs(load, seed):
    function = load(IntegerProgram(seed).text()).function
    compare(function, column("iI"[seed % 2], seed), column("ih"[seed // 2 % 2], seed + 1), are_python=True)


def mixed(choose, depth):
    """An expression over NumPy's scalars. A Python number never meets another, as that may raise."""
    if depth == 0:
        return choose.choice(("i", "u", "l", "f", "d", "h"))
    x, y = mixed(choose, depth - 1), mixed(choose, choose.randrange(depth))
    if choose.random() < 0.3:
        y = choose.choice(("2", "7", "0.1", "2.5", "True"))
    x, y = choose.sample((x, y), 2)
    if choose.random() < 0.15:
        return f"(({x} {choose.choice(RELATIONS)} {y}) * {choose.choice('iufd')})"
    return f"({x} {choose.choice(('+', '-', '*', '/', '//', '%'))} {y})"


@pytest.mark.parametrize("seed", SEEDS)
def test_mixed_types(load, seed):
    choose = random.Random(seed)
    results = ", ".join(mixed(choose, choose.randint(1, 3)) for _ in range(12))
    function = load(f"def function(i, u, l, f, d, h):\n    return {results}").function
    compare(function, *(column(dtype, seed + i) for i, dtype in enumerate("iIlfde")))


@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 2])
def test_slices(load, seed):
    choose = random.Random(seed)

    def part():
        bounds = [choose.choice(("", "x", "y", "-x", "2", "-3", "100")) for _ in range(2)]
        return ":".join([*bounds, choose.choice(("", "2", "-1", "-3", "y | 1"))])

    views = [f"table[{part()}, {part()}]{choose.choice(('', '.T', '[::-1]', f'[{part()}]'))}" for _ in range(3)]
    module = load(f"""
        table = np.arange(63).reshape(7, 9) ** 2
        def weigh(view):
            total = np.int64(0)
            for i, row in enumerate(view):
                for j in range(len(row)):
                    total += row[-1 - j] * (i + 3 * j + 1)
            return total, *view.shape
        def function(x, y):
            return {", ".join(f"*weigh({view})" for view in views)}
    """)
    compare(module.function, column("b", seed) % 25 - 12, column("b", seed + 1) % 25 - 12, are_python=True)
