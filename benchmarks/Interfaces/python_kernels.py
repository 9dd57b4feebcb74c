"""Some workloads as Cilica kernels in Python."""

from typing import Any

import cilica
from numpy import float32

Array = Any


@cilica.kernel
def saxpy(n: int, a: float32, x: Array, y: Array) -> None:
    i = cilica.grid(1)
    if i < n:
        y[i] = a * x[i] + y[i]


@cilica.kernel
def mandelbrot(width: int, height: int, max_steps: int, steps: Array) -> None:
    i = cilica.grid(1)
    if i < width * height:
        cr = -2 + 3 * float32(i % width) / float32(width)
        ci = -1.5 + 3 * float32(i // width) / float32(height)
        zr, zi, step = float32(0), float32(0), 0
        while step < max_steps and zr * zr + zi * zi <= 4:
            zr, zi = zr * zr - zi * zi + cr, 2 * zr * zi + ci
            step += 1
        steps[i] = step


@cilica.kernel
def matmul(n: int, a: Array, b: Array, c: Array) -> None:
    i = cilica.grid(1)
    if i < n * n:
        row, column = i // n, i % n
        total = float32(0)
        for k in range(n):
            total += a[row * n + k] * b[k * n + column]
        c[i] = total


@cilica.kernel
def histogram(n: int, values: Array, bins: Array) -> None:
    i = cilica.grid(1)
    if i < n:
        cilica.atomic.add(bins, values[i], 1)
