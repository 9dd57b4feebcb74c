"""Kernels written in Python."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, overload

import numpy as np

from cilica import _dtypes, _native
from cilica._dtypes import Node
from cilica._errors import TranslationError, remember_exceptions

if TYPE_CHECKING:
    import inspect

    from cilica._devices import StreamLike

Sort: TypeAlias = tuple[str, int, Any]
"""What a kernel is specialised on: a kind, a rank or a number of items, and a dtype or a tuple's type."""

LANGUAGES = {"ptx": 1, "opencl": 2, "llvm": 3}


class Kernel(_native.Dispatcher):
    """Launch it as `kernel[blocks, threads](...)`. A stream and bytes of dynamic shared memory may follow `threads`."""

    __name__: str

    def forall(self, ntasks: int, tpb: int = 0, stream: StreamLike = None, sharedmem: int = 0) -> Callable[..., None]:
        """Launches whole blocks with at least `ntasks` threads in all, so the kernel must test its index."""
        return self._forall(ntasks, tpb, stream, sharedmem)

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        raise TypeError(f"{self.__name__} is a kernel. Launch it as {self.__name__}[blocks, threads](...).")

    def __repr__(self) -> str:
        return f"<cilica kernel {self.__name__}>"


def language_named(name: str) -> int:
    if name not in LANGUAGES:
        raise ValueError(f"The language is one of {', '.join(LANGUAGES)}, and not {name!r}.")
    return LANGUAGES[name]


class Program(NamedTuple):
    """All that a kernel needs, with no reference to its functions."""

    text: str
    captured: tuple[object, ...]
    captured_names: str
    exceptions: dict[str, type[BaseException]]
    lines: dict[tuple[str, int], str]


@functools.lru_cache(maxsize=256)
def _table_for(text: str) -> _native.Table:
    """Equal programs share their code, so a kernel that is defined or unpickled again is not compiled again."""
    return _native.Table()


def _argument_nodes(sorts: Iterator[Sort]) -> Iterator[Node]:
    for kind, count, model in sorts:
        if kind == "none":
            yield ["none", "", 0]
        elif kind == "tuple":
            items = [next(_argument_nodes(sorts)) for _ in range(count)]
            yield ["tuple", " ".join(getattr(model, "_fields", ())), 0, *items]
        elif kind in ("dense", "strided", "bytes"):
            yield ["array", f"{count} {kind}", 0, _dtypes.to_node(model)]
        elif kind in ("length", "word"):
            yield ["scalar", kind, 0]
        else:
            yield ["scalar", "", 0, _dtypes.to_node(model) if kind == "scalar" else ["dtype", f"python {kind}", 0]]


def _with_source_lines(message: str, lines: dict[tuple[str, int], str]) -> str:
    def add_line(found: re.Match[str]) -> str:
        line = lines.get((found[1], int(found[2])))
        return f"{found[0]}\n      {line}" if line else found[0]

    return re.sub(r"^(.*?)\((\d+),\d+\): error.*", add_line, message, flags=re.MULTILINE)


def _declared_types(signature: object) -> list[tuple[Any, int]]:
    """The dtype and rank of each parameter, from a signature as Numba spells it: "void(float32[:, :], int32)"."""
    if hasattr(signature, "args"):
        return [(np.dtype(str(getattr(each, "dtype", each))), getattr(each, "ndim", 0)) for each in signature.args]
    listed = re.sub(r"^\s*\w*\s*\((.*)\)\s*$", r"\1", str(signature), flags=re.DOTALL)
    return [
        (np.dtype("bool" if name == "boolean" else name), axes.count(",") + 1 if axes else 0)
        for name, axes in re.findall(r"(\w+)\s*(\[[^]]*\])?", listed)
    ]


def _as_declared(value: Any, dtype: Any, rank: int, name: str) -> Any:
    if rank:
        kind, count, model = _native.sorts_of((value,))[0]
        if kind not in ("dense", "strided", "bytes") or count != rank or model != dtype:
            raise TypeError(f"The argument '{name}' must be a {rank}-D array of {dtype}, as the signature says.")
        return value
    if not isinstance(value, int | float | complex | np.number | np.bool) or (
        np.iscomplexobj(value) and dtype.kind != "c"
    ):
        raise TypeError(f"The argument '{name}' must be a number of type {dtype}, as the signature says.")
    converted = dtype.type(value.item() if isinstance(value, np.generic) else value)
    if dtype.kind in "biu" and converted != value:
        raise ValueError(f"The argument '{name}' is {value}, which {dtype} cannot hold exactly.")
    return converted


class PythonKernel(Kernel):
    """A Python function that runs on a device. It is specialised on its arguments' types at each launch."""

    def __init__(self, function: FunctionType | None, types: list[tuple[Any, int]] | None, options: str = "") -> None:
        super().__init__(True)
        self._function = function
        self._types = types
        self._options = options
        self._prepares = types is not None
        self._earlier: dict[str, list[str]] = {}
        if function is not None:
            import linecache

            functools.update_wrapper(self, function)
            # The file may be edited before the first launch.
            file = function.__code__.co_filename
            linecache.checkcache(file)
            self._earlier[file] = linecache.getlines(file, function.__globals__)

    @property
    def py_func(self) -> Any:
        """The function as it was written."""
        if self._function is None:
            raise AttributeError("An unpickled kernel has only its syntax tree, and no Python function.")
        return self._function

    def code(self, language: str, *arguments: Any) -> str:
        """The "ptx", "opencl" or "llvm" code for arguments like these."""
        return _native.code_of(self._translated(arguments), language_named(language))

    def describe_lanes(self, *arguments: Any) -> str:
        """How many threads the CPU device runs at once for arguments like these and, if that is one, why."""
        return _native.lane_note_of(self._translated(arguments))

    def _translated(self, arguments: Sequence[Any]) -> _native.Handle:
        program = self._current()
        sorts = _native.sorts_of((*self._prepare(arguments, {}), *program.captured))
        return self._specialise(program, sorts)[0]

    def _current(self) -> Program:
        if not self._is_fresh():
            self._refresh()
        return self._program

    def _refresh(self) -> None:
        from cilica._program import ProgramWriter

        self._use(*ProgramWriter(self._earlier).write(self.py_func, self._options))

    def _use(self, program: Program, guards: tuple[object, ...]) -> None:
        self._program = program
        self._install(_table_for(program.text), guards, program.captured, program)

    def _signature(self) -> inspect.Signature:
        import inspect

        if self._function is None:
            return self._pickled_signature
        return inspect.signature(self._function, follow_wrapped=False)

    def _bind(self, arguments: Sequence[Any], named: dict[str, Any]) -> inspect.BoundArguments:
        try:
            return self._signature().bind(*arguments, **named)
        except TypeError as error:
            raise TypeError(f"{self.__name__}{self._signature()}: {error}") from None

    def _prepare(self, arguments: Sequence[Any], named: dict[str, Any]) -> tuple[Any, ...]:
        if named:
            bound = self._bind(arguments, named)
            bound.apply_defaults()
            arguments = (*bound.args, *bound.kwargs.values())
        if self._types is None:
            return tuple(arguments)
        if len(arguments) != len(self._types):
            raise TypeError(f"{self.__name__} takes {len(self._types)} arguments, and was given {len(arguments)}.")
        return tuple(
            _as_declared(value, dtype, rank, str(place))
            for place, (value, (dtype, rank)) in enumerate(zip(arguments, self._types, strict=True), 1)
        )

    def _specialise(self, program: Program, sorts: list[Sort]) -> tuple[_native.Handle, None]:
        import json

        nodes = list(_argument_nodes(iter(sorts)))
        count = len(nodes) - len(program.captured)
        arguments = [
            "arguments",
            "",
            0,
            ["tuple", "", 0, *nodes[:count]],
            ["tuple", program.captured_names, 0, *nodes[count:]],
        ]
        try:
            return _native.translate(program.text, json.dumps(arguments)), None
        except TranslationError as error:
            message = _with_source_lines(str(error), program.lines)
        self._bind([None] * count, {})
        raise TranslationError(message)

    def __reduce__(self) -> tuple[Any, ...]:
        """By value, since the other process may have neither the module nor its source."""
        signature = self._signature()
        bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
        state = (self.__name__, self.__doc__, signature.replace(parameters=bare, return_annotation=signature.empty))
        return _unpickle, (self._current(), self._types, *state)

    _pickled_signature: inspect.Signature


def _unpickle(program: Program, types: Any, name: str, doc: str | None, signature: inspect.Signature) -> PythonKernel:
    result = PythonKernel(None, types)
    result.__name__, result.__doc__, result._pickled_signature = name, doc, signature
    remember_exceptions(program.exceptions)
    result._use(program, ())
    return result


_HINTS = ("cache", "debug", "forceinline", "inline", "lineinfo", "max_registers", "opt")


@overload
def kernel(function: Callable[..., Any], /, **options: Any) -> PythonKernel: ...
@overload
def kernel(signature: str | None = None, /, **options: Any) -> Callable[[Callable[..., Any]], Any]: ...
def kernel(given: Any = None, /, **options: Any) -> Any:
    """Makes a kernel of a function.

    As Numba's `cuda.jit`, it may be given a signature, against which arguments are checked and scalars converted.
    With `device=True` the function stays as it is, since any plain function can be a helper.
    `fastmath=True` and `boundscheck=False` give up exact results and index checks, for speed.
    """
    for name in options.keys() - {"boundscheck", "device", "fastmath", *_HINTS}:
        raise TypeError(f"cilica.kernel has no option '{name}'.")
    is_signature = given is None or isinstance(given, str) or hasattr(given, "return_type")

    def decorate(function: Any) -> Any:
        if not isinstance(function, FunctionType):
            raise TypeError(f"cilica.kernel takes a plain Python function, and not a {type(function).__name__}.")
        if options.get("device"):
            return function
        chosen = {"fastmath": options.get("fastmath"), "unchecked": options.get("boundscheck") is False}
        types = _declared_types(given) if is_signature and given is not None else None
        return PythonKernel(function, types, " ".join(name for name, is_on in chosen.items() if is_on))

    return decorate if is_signature else decorate(given)
