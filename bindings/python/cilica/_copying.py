"""The kernels behind copies of device arrays that have gaps, or another dtype."""

from typing import Any

import numpy as np

from cilica._builtins import cast
from cilica._kernels import kernel
from cilica._threads import grid


@kernel
def copy_elements(target: Any, source: Any) -> None:
    i = grid(1)
    if i < target.size:
        index = np.unravel_index(i, target.shape)
        target[index] = source[index]


@kernel
def convert_elements(target: Any, source: Any) -> None:
    i = grid(1)
    if i < target.size:
        target[i] = cast(target.dtype, source[i])
