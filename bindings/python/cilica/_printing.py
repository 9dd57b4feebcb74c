"""Shows what kernels print, as Python would have."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from typing import Any

import numpy as np

from cilica import _dtypes


def _texts(parts: list[str | tuple[str, int, int]]) -> Iterator[str]:
    """translator/python/print.cpp describes how a number's type and format travel."""
    real_part = None
    for part in parts:
        if isinstance(part, str):
            yield part
            continue
        how, code, bits = part
        letter, conversion, specification = how[0], how[1], how[2:]
        value: Any = np.frombuffer(bits.to_bytes(8, sys.byteorder), _dtypes.from_type(code))[0]
        if letter == "h":
            real_part = value
            continue
        if real_part is not None:
            value = np.array([real_part, value]).view(f"c{2 * value.itemsize}")[0]
            real_part = None
        value = value.item() if letter == "p" else np.float16(value) if letter == "e" else value
        yield repr(value) if conversion == "r" else str(value) if conversion == "s" else format(value, specification)


def write(parts: list[str | tuple[str, int, int]], ends_line: bool) -> None:
    """Called by the extension."""
    print("".join(_texts(parts)), end="\n" if ends_line else "")
