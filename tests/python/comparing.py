"""Runs a function in Python and in a kernel, and compares the two."""

from collections.abc import Callable
from typing import Any

import numpy as np

import cilica


def column(dtype: Any, seed: int, count: int = 64) -> Any:
    """Edge values and seeded random ones, shuffled."""
    random, dtype = np.random.default_rng(seed), np.dtype(dtype)
    if dtype.kind == "b":
        return random.random(count) < 0.5
    if dtype.kind == "c":
        return (random.normal(0, 2, count) + 1j * random.normal(0, 2, count)).astype(dtype)
    if dtype.kind == "f":
        edges = [0.0, -0.0, 1, -1, 0.5, 2.5, -3.5, np.inf, -np.inf, np.nan]
        values = random.normal(0, 1, count) * 10.0 ** random.integers(-2, 3, count)
    else:
        limits = np.iinfo(dtype)
        edges = [each for each in (0, 0, 1, 2, -1, -1, limits.min, limits.max) if each >= limits.min]
        values = random.integers(limits.min, limits.max, count, dtype, endpoint=True)
        values[::2] = random.integers(max(limits.min, -70), 70, len(values[::2]))
    values = values.astype(dtype)
    values[: len(edges)] = edges
    return random.permutation(values)


def compare(function: Callable[..., Any], *columns: Any, ulps: int = 0, are_python: bool = False) -> None:
    """`function` takes a number from each column and gives a tuple. Its items must have Python's values and types.

    Rows for which Python raises are left out. With `are_python` the numbers are Python's own, and not NumPy's.
    """
    rows, results = [], []
    for i, row in enumerate(zip(*(each.tolist() if are_python else each for each in columns), strict=True)):
        try:
            with np.errstate(all="ignore"):
                results.append(function(*row))
            rows.append(i)
        except (ArithmeticError, ValueError):
            pass
    assert len(rows) > len(columns[0]) // 8
    expected = tuple(np.array(each) for each in zip(*results, strict=True))

    @cilica.kernel
    def run(inputs: Any, outputs: Any, has_type: Any) -> None:
        i = cilica.grid(1)
        if i < len(inputs[0]):
            row: Any = ()
            for each in inputs:
                row += (each[i].item() if are_python else each[i],)
            for j, (value, output) in enumerate(zip(function(*row), outputs)):  # noqa: B905
                output[i] = value
                has_type[j] = value.dtype == output.dtype

    found = tuple(np.zeros_like(each) for each in expected)
    has_type = np.zeros(len(expected), bool)
    run.forall(len(rows))(tuple(each[rows] for each in columns), found, has_type)
    for j, (ours, theirs) in enumerate(zip(found, expected, strict=True)):
        with np.errstate(all="ignore"):
            same = (ours == theirs) | ((ours != ours) & (theirs != theirs))
            if ulps and theirs.dtype.kind in "fc":
                same |= abs(ours - theirs) <= ulps * np.spacing(abs(theirs))
            elif theirs.dtype.kind == "f":
                same &= (np.signbit(ours) == np.signbit(theirs)) | (theirs != theirs)
        for i in np.flatnonzero(~same).tolist():
            raise AssertionError(f"item {j} of {[each[rows[i]] for each in columns]}: {ours[i]!r}, not {theirs[i]!r}")
        assert has_type[j], f"item {j} is not of type {theirs.dtype}"


def compare_once(function: Callable[..., None], *arguments: Any) -> None:
    """One thread must leave the arrays as Python does."""
    ours, theirs = ([each.copy("K") if isinstance(each, np.ndarray) else each for each in arguments] for _ in range(2))
    function(*theirs)
    cilica.kernel(function)[1, 1](*ours)
    for found, expected in zip(ours, theirs, strict=True):
        if isinstance(found, np.ndarray):
            np.testing.assert_array_equal(found, expected)
