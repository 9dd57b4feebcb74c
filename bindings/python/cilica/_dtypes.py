"""NumPy's dtypes, as the C interface and the translator name them."""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

Dtype: TypeAlias = "np.dtype[Any]"
Node: TypeAlias = "list[Any]"
"""[kind, text, position, child...], as translator/python/syntax.h describes."""

STRUCT = 0
CHAR16 = 2
# By the value of cilica_type.
_NAMES = ("", "bool", "uint16", "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64")
_NAMES_WITH_REALS = (*_NAMES, "float32", "float64")


def from_type(code: int, size: int = 0) -> Dtype:
    return np.dtype(_NAMES_WITH_REALS[code] or f"V{size}")


def element_of(dtype: Dtype) -> tuple[int, int, int]:
    """The cilica_type, size and alignment of a dtype. Raises for one that kernels cannot use."""
    if dtype.kind == "V" and dtype.itemsize and not dtype.subdtype:
        alignments = [element_of(dtype[name].base)[2] for name in dtype.names or ()]
        return STRUCT, dtype.itemsize, min(max(alignments, default=1), dtype.itemsize & -dtype.itemsize)
    alignment = dtype.itemsize // 2 if dtype.kind == "c" else dtype.itemsize
    if dtype.kind not in "biufc" or alignment > 8:
        raise TypeError(f"A kernel cannot use the dtype {dtype}. Convert the data to numbers, or to records of them.")
    if not dtype.isnative:
        raise TypeError(f"The dtype {dtype} has another machine's byte order. Use astype('{dtype.name}').")
    codes = {name: code for code, name in enumerate(_NAMES_WITH_REALS)}
    return codes.get(dtype.name, STRUCT), dtype.itemsize, alignment


def to_node(dtype: Dtype) -> Node:
    _, size, alignment = element_of(dtype)
    if dtype.kind != "V":
        return ["dtype", dtype.name, 0]
    node: Node = ["record", f"{size} {alignment}", 0]
    fields: Any = dtype.fields
    for name in dtype.names or ():
        field, offset = fields[name][:2]
        place = " ".join(map(str, (offset, *field.shape)))
        node.append(["field", name, 0, to_node(field.base), ["place", place, 0]])
    return node


def leaves(dtype: Dtype, start: int = 0) -> list[tuple[int, Dtype]]:
    """Each number in a dtype with its offset, so that layouts can be compared whatever their names."""
    if dtype.subdtype or dtype.kind == "c":
        part = dtype.base if dtype.subdtype else np.dtype(f"f{dtype.itemsize // 2}")
        return [leaf for at in range(0, dtype.itemsize, part.itemsize) for leaf in leaves(part, start + at)]
    if dtype.fields is None:
        return [(start, dtype)]
    return [leaf for name in dtype.names or () for leaf in leaves(dtype[name], start + dtype.fields[name][1])]
