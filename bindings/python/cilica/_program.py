"""A kernel with all that it names outside itself, and the guards that show when any of that has changed."""

from __future__ import annotations

import builtins
import enum
import functools
import json
import struct
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

import numpy as np

from cilica import _dtypes, _library, _source
from cilica._builtins import Builtin, Computed
from cilica._dtypes import Node
from cilica._errors import TranslationError, name_exception
from cilica._kernels import Program, PythonKernel
from cilica._syntax import FunctionWriter, Unsupported

# As GuardKind in launch.cpp.
_ITEM, _ABSENT, _CELL, _FUNCTION, _ATTRIBUTE, _LIST = range(6)
_STEADY_MODULES = ("builtins", "cilica", "cmath", "math", "numpy")
_PYTHON_NUMBERS = (bool, int, float, complex)
_ADVICE = {
    "zeros": "Use cilica.local.array().",
    "empty": "Use cilica.local.array().",
    "ones": "Use cilica.local.array().",
    "array": "Use a tuple, or cilica.local.array().",
    "list": "Use a tuple, or cilica.local.array().",
    "isinstance": "Compare the dtype, or test for None.",
}


def _package_of(value: object) -> str:
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", None)
    return str(module).partition(".")[0]


def _number(value: Any, dtype: Node) -> Node:
    if isinstance(value, int | np.integer | np.bool):
        return ["number", str(int(value) % 2**64), 0, dtype]
    bits = struct.unpack("2Q", struct.pack("2d", value.real, value.imag))
    return ["number", f"{bits[0]} {bits[1]}", 0, dtype]


class ProgramWriter:
    def __init__(self, earlier: dict[str, list[str]]) -> None:
        self._earlier = earlier
        self._functions: list[Node] = []
        self._numbers: dict[FunctionType, int] = {}
        self._waiting: list[FunctionType] = []
        self._guards: dict[tuple[int, int, object], tuple[int, object, object, object]] = {}
        self._captured: dict[int, tuple[str, object]] = {}
        self._exceptions: dict[str, type[BaseException]] = {}
        self._lines: dict[tuple[str, int], str] = {}
        self.is_guarding = True
        """Off within the package's own functions, which never change."""

    def write(self, kernel: FunctionType, options: str) -> tuple[Program, tuple[object, ...]]:
        """The program and its guards."""
        self._helper(kernel)
        while self._waiting:
            function = self._waiting.pop()
            self._functions[self._numbers[function]] = self._write_function(function)
        program = Program(
            text=json.dumps(["program", options, 0, *self._functions], separators=(",", ":"), check_circular=False),
            captured=tuple(array for _, array in self._captured.values()),
            captured_names=" ".join(name for name, _ in self._captured.values()),
            exceptions=self._exceptions,
            lines=self._lines,
        )
        return program, tuple(self._guards.values())

    def _write_function(self, function: FunctionType) -> Node:
        code = function.__code__
        self.is_guarding = not _source.is_ours(code)
        try:
            definition, lines = _source.definition_of(function, self._earlier)
        except TranslationError as error:
            if self._numbers[function] == 0:
                raise
            anything = ["parameters", "", 0, ["rest", "arguments", 0]]
            return ["function", code.co_name, 0, ["file", "", 0], anything, ["refused", str(error), 0]]
        self._guard(_FUNCTION, function, function.__defaults__, code)
        if function.__kwdefaults__:
            self._guard(_ATTRIBUTE, function, "__kwdefaults__", function.__kwdefaults__)
        file = code.co_filename.encode(errors="replace").decode() if self.is_guarding else ""
        for number, line in enumerate(lines[definition.lineno - 1 : definition.end_lineno], definition.lineno):
            self._lines[file, number] = line.strip()
        return FunctionWriter(self, function, file).write(definition)

    def _guard(self, kind: int, holder: object, key: object, expected: object) -> None:
        if self.is_guarding:
            self._guards[kind, id(holder), None if kind == _FUNCTION else key] = kind, holder, key, expected

    def _helper(self, function: FunctionType) -> Node:
        if function not in self._numbers:
            self._numbers[function] = len(self._functions)
            self._functions.append([])
            self._waiting.append(function)
        return ["helper", str(self._numbers[function]), 0]

    def look_up(self, function: FunctionType, name: str) -> Any:
        """A closure's variable, a global or a builtin."""
        if name in function.__code__.co_freevars and function.__closure__:
            cell = function.__closure__[function.__code__.co_freevars.index(name)]
            try:
                self._guard(_CELL, cell, None, cell.cell_contents)
            except ValueError:
                self._guard(_ABSENT, {name: None}, name, None)
                raise Unsupported(f"'{name}' has no value yet. Assign it before the launch.") from None
            return cell.cell_contents
        if name in function.__globals__:
            return self.item(function.__globals__, name)
        self._guard(_ABSENT, function.__globals__, name, None)
        if not hasattr(builtins, name):
            raise Unsupported(f"The name '{name}' is not defined.")
        return getattr(builtins, name)

    def item(self, table: dict[Any, Any], key: object) -> Any:
        if key not in table:
            self._guard(_ABSENT, table, key, None)
            raise Unsupported(f"The dictionary has no key {key!r}.")
        self._guard(_ITEM, table, key, table[key])
        return table[key]

    def attribute(self, holder: object, name: str) -> Any:
        value = getattr(holder, name, ...)
        if isinstance(holder, ModuleType) and name in vars(holder):
            if _package_of(holder) not in _STEADY_MODULES:
                self._guard(_ITEM, vars(holder), name, value)
        elif not isinstance(holder, tuple) and _package_of(holder) not in _STEADY_MODULES:
            self._guard(_ATTRIBUTE, holder, name, value)
        if value is ...:
            raise Unsupported(f"{getattr(holder, '__name__', type(holder).__name__)} has no attribute '{name}'.")
        return value

    def exception(self, cls: type[BaseException]) -> str:
        name = name_exception(cls)
        self._exceptions[name] = cls
        return name

    @staticmethod
    def is_array(value: object) -> bool:
        protocols = ("__dlpack__", "__cuda_array_interface__")
        return not isinstance(value, type) and (
            isinstance(value, np.void) or any(hasattr(type(value), each) or each in dir(value) for each in protocols)
        )

    def method(self, name: str) -> Node:
        if name not in _library.METHODS:
            raise Unsupported(f"The method {name}() is not available in kernels. Write it as a function or a loop.")
        return self._helper(_library.METHODS[name])

    def constant(self, value: Any, name: str) -> Node:
        """`name` is how the source spells it."""
        if value is None or value is ...:
            return ["none" if value is None else "ellipsis", "", 0]
        if isinstance(value, np.number | np.bool):
            return _number(value, self._dtype(value.dtype))
        if isinstance(value, _PYTHON_NUMBERS):
            kind = next(each for each in _PYTHON_NUMBERS if isinstance(value, each)).__name__
            if isinstance(value, int) and not -(2**63) <= value < 2**64:
                raise Unsupported(f"{name} does not fit in 64 bits, as a kernel's integers must. Make it a float.")
            return _number(
                value, ["dtype", "python " + ("uint" if isinstance(value, int) and value >= 2**63 else kind), 0]
            )
        if isinstance(value, str):
            return ["string", value.encode(errors="replace").decode(), 0]
        if isinstance(value, tuple | list):
            if isinstance(value, list):
                self._guard(_LIST, value, None, tuple(value))
            names = " ".join(getattr(value, "_fields", ()))
            return ["tuple", names, 0, *(self.constant(each, name) for each in value)]
        if isinstance(value, range | slice):
            parts = [self.constant(each, name) for each in (value.start, value.stop, value.step)]
            return (
                ["slice", "", 0, *parts]
                if isinstance(value, slice)
                else ["call", "", 0, ["builtin", "range", 0], *parts]
            )
        if isinstance(value, enum.Enum):
            return self.constant(value.value, name)
        if isinstance(value, np.dtype) or (isinstance(value, type) and issubclass(value, np.generic)):
            return self._dtype(value)
        if any(value is each for each in _PYTHON_NUMBERS):
            return ["dtype", f"python {value.__name__}", 0]
        if _package_of(type(value)) == "numba" and getattr(value, "bitwidth", None):
            return self._dtype(str(value))
        if isinstance(value, Computed):
            return ["call", "", 0, self._helper(value.function)]
        if callable(value):
            return self._callable(value, name)
        if self.is_array(value):
            # It is passed at each launch, so that the kernel sees what it holds then.
            self._captured.setdefault(id(value), ("".join(name.split()), value))
            return ["captured", str(list(self._captured).index(id(value))), 0]
        raise Unsupported(
            f"{name} is a {type(value).__name__}, which a kernel cannot hold. Use numbers, tuples and arrays."
        )

    @staticmethod
    def _dtype(given: Any) -> Node:
        try:
            return _dtypes.to_node(np.dtype(given))
        except TypeError as error:
            raise Unsupported(str(error)) from None

    def _callable(self, value: Any, name: str) -> Node:
        if isinstance(value, PythonKernel) or (
            _package_of(type(value)).startswith("numba") and hasattr(value, "py_func")
        ):
            value = value.py_func
        elif isinstance(value, functools._lru_cache_wrapper):
            value = value.__wrapped__
        if isinstance(value, FunctionType | BuiltinFunctionType | type) or _package_of(type(value)) == "numpy":
            value = _library.FUNCTIONS.get(value, value)
        if isinstance(value, Builtin):
            return ["builtin", value.name, 0]
        if isinstance(value, FunctionType) and _package_of(value) not in ("numpy", "random"):
            return self._helper(value)
        if isinstance(value, type) and issubclass(value, tuple) and hasattr(value, "_fields"):
            return self._tuple_maker(value)
        advice = _ADVICE.get(getattr(value, "__name__", ""), "Write it as a plain function, or call it on the host.")
        raise Unsupported(f"{name} is not available in kernels. {advice}")

    def _tuple_maker(self, cls: Any) -> Node:
        parameters: Node = ["parameters", "", 0]
        for field in cls._fields:
            default = [self.constant(cls._field_defaults[field], field)] if field in cls._field_defaults else []
            parameters.append(["parameter", field, 0, *default])
        result = ["tuple", " ".join(cls._fields), 0, *(["name", field, 0] for field in cls._fields)]
        return ["function", cls.__name__, 0, ["file", "", 0], parameters, ["return", "", 0, result]]
