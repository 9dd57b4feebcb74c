"""Runs a kernel on the default device, and compares it with NumPy."""

import numpy as np

import cilica


@cilica.kernel
def scale(x, factor):
    i = cilica.grid(1)
    if i < x.shape[0]:
        x[i] *= factor


values = np.linspace(-1, 1, 1000)
expected = values * 2.5
scale[4, 256](values, 2.5)
print(f"{np.count_nonzero(values != expected)} values differ, with {cilica.__file__}")
