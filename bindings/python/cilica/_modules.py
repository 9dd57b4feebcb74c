"""Kernels that were not written in Python: .NET assemblies, module files, and hand-written PTX and OpenCL C."""

from __future__ import annotations

import errno
import functools
import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from cilica import _dtypes, _native
from cilica._dtypes import Dtype
from cilica._errors import TranslationError
from cilica._kernels import Kernel, Sort, language_named

if TYPE_CHECKING:
    import inspect

    Path = str | os.PathLike[str]

_KERNELS, _METHODS = 0, 4
_PRESENCE = 2


def _dtype_from(members: Iterator[tuple[str, str, int, int, int, int, int]], structs: dict[str, Dtype]) -> Any:
    """The next member's name, dtype and offset. `structs` collects each struct by its .NET name."""
    name, type_name, code, size, offset, count, field_count = next(members)
    dtype = _dtypes.from_type(code, size)
    if field_count:
        names, formats, offsets = zip(*(_dtype_from(members, structs) for _ in range(field_count)), strict=True)
        dtype = structs[type_name] = np.dtype(
            {"names": names, "formats": formats, "offsets": offsets, "itemsize": size}
        )
    return _field_name(name), np.dtype((dtype, (count,))) if count > 1 else dtype, offset


def _field_name(name: str) -> str:
    """The compiler's field behind a property goes by the property's name."""
    return re.sub(r"^<(\w+)>\w*$", r"\1", name)


def _field(holder: Any, name: str) -> Any:
    name = _field_name(name)
    try:
        return None if holder is None else holder[name] if isinstance(holder, Mapping) else getattr(holder, name)
    except (KeyError, AttributeError):
        raise TypeError(f"The kernel reads the field '{name}'. Pass a dict or an object that has it.") from None


def _parse_parameters(signature: str) -> list[tuple[str, str]]:
    """The names and types in "void Add(float[,] a, int n)", without a GThread."""
    listed = re.findall(r"\s*(\S.*?) (\w+)(?:,|$)", signature.partition("(")[2].removesuffix(")"))
    return [(name, type_name) for type_name, name in listed if not type_name.endswith("GThread")]


class DotNetMethod(Kernel):
    """A static method: `method[blocks, threads](...)` launches it, and `method(...)` calls it on the host, in Mono."""

    def __init__(self, module: Module, name: str, signatures: Sequence[str]) -> None:
        super().__init__(False)
        self._module = module
        self._full_name = name
        self._signatures = signatures
        self._prepares = True
        self.__name__ = self.__qualname__ = name.rpartition(".")[2]
        self.__doc__ = "\n".join(signatures) + f"\n\nLaunch it as {self.__name__}[blocks, threads](...)."

    @property
    def __signature__(self) -> inspect.Signature:
        import inspect
        import keyword

        kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
        return inspect.Signature(
            [
                inspect.Parameter(name + "_" * keyword.iskeyword(name), kind, annotation=type_name)
                for name, type_name in _parse_parameters(self._signatures[0])
            ]
        )

    def __get__(self, instance: object, owner: type | None = None) -> DotNetMethod:
        """With this, `help()` takes it for a function and shows its signature."""
        return self

    @functools.cached_property
    def _kernel(self) -> _native.Handle:
        try:
            return _native.find_kernel(self._module._handle, self._full_name)
        except LookupError as error:
            raise TranslationError(str(error)) from None

    @functools.cached_property
    def _parameters(self) -> list[dict[str, Any]]:
        """Those that a launch is given."""
        parameters = [each for each in _native.parameters_of(self._kernel) if not each["is_static"]]
        for each in parameters:
            members = iter(each["members"])
            plain = _dtypes.from_type(each["type"], each["size"])
            each["dtype"] = _dtype_from(members, self._module._structs)[1] if each["members"] else plain
        return parameters

    @property
    def dtypes(self) -> dict[str, Dtype]:
        """The dtype of each parameter, or of its elements."""
        return {each["name"]: each["dtype"] for each in self._parameters}

    def code(self, language: str) -> str:
        """The "ptx", "opencl" or "llvm" code."""
        return _native.code_of(self._kernel, language_named(language))

    def describe_lanes(self) -> str:
        """How many threads the CPU device runs at once and, if that is one, why."""
        return _native.lane_note_of(self._kernel)

    def _refresh(self) -> None:
        self._install(_native.Table(), (), (), None)

    def _prepare(self, arguments: Sequence[Any], named: dict[str, Any]) -> tuple[Any, ...]:
        parameters = self._parameters
        self._prepares = any(
            each["path"] or (each["rank"] == 0 and each["type"] in (_dtypes.STRUCT, _dtypes.CHAR16))
            for each in parameters
        ) or len(parameters) != len(_parse_parameters(self._signatures[0]))
        try:
            given = self.__signature__.bind(*arguments, **named).args
        except TypeError as error:
            raise TypeError(f"{self._signatures[0]}: {error}") from None
        return tuple(self._argument(each, given[each["argument"]]) for each in parameters)

    @staticmethod
    def _argument(parameter: dict[str, Any], declared: Any) -> Any:
        value = functools.reduce(_field, parameter["path"], declared)
        dtype = parameter["dtype"]
        if parameter["role"] == _PRESENCE:
            return value is not None
        if value is None and parameter["path"]:
            return np.zeros((0,) * parameter["rank"], dtype)[()]
        if parameter["rank"] == 0 and parameter["type"] == _dtypes.CHAR16 and isinstance(value, str):
            return ord(value)
        if parameter["rank"] == 0 and dtype.names and isinstance(value, tuple | Mapping):
            fields = value if isinstance(value, tuple) else tuple(_field(value, name) for name in dtype.names)
            return np.array(fields, dtype)[()]
        return value

    def _specialise(self, _: None, sorts: list[Sort]) -> tuple[_native.Handle, _native.Handle]:
        """The library compares structs by size alone, and here their fields are known."""
        _check_flat(self.__name__, sorts)
        if len(sorts) != len(self._parameters):
            raise TypeError(f"{self._signatures[0]} was given {len(sorts)} arguments.")
        for parameter, (kind, rank, given) in zip(self._parameters, sorts, strict=True):
            wanted = parameter["dtype"]
            given = np.dtype(complex) if kind == "complex" else given
            if kind == "dense" and rank > 3:
                raise TypeError(f"'{parameter['name']}' of {self.__name__} cannot be an array of rank {rank}.")
            if wanted.names and given is not None and _dtypes.leaves(given) != _dtypes.leaves(wanted):
                raise TypeError(
                    f"'{parameter['name']}' of {self.__name__} is {parameter['type_name']}, whose dtype is {wanted}, "
                    f"and was given {given}. Use {self.__name__}.dtypes['{parameter['name']}']."
                )
        return self._kernel, self._module._handle

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        if not self._module._is_assembly:
            return super().__call__()
        if named:
            arguments = self.__signature__.bind(*arguments, **named).args
        are_texts = [isinstance(each, str) for each in arguments]
        given = tuple(
            np.frombuffer(each.encode("utf-16-le", "surrogatepass"), np.uint16) if isinstance(each, str) else each
            for each in arguments
        )
        result = _native.call_method(self._module._handle, self._full_name, given, are_texts)
        if result is None:
            return None
        code, size, shape, is_text, data = result
        if is_text or (code == _dtypes.CHAR16 and not shape):
            return data.decode("utf-16-le", "surrogatepass")
        dtype = _dtypes.from_type(code, size)
        if code == _dtypes.STRUCT:
            dtype = self._module._struct_named(self._signatures[0].partition(" ")[0].partition("[")[0], dtype)
        array = np.frombuffer(data, dtype).reshape(shape)
        return array if shape else array[()] if code == _dtypes.STRUCT else array.item()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_kernel, (_native.save(self._module._recorded([self._full_name])), self._full_name)


def _check_flat(name: str, sorts: list[Sort]) -> None:
    if any(kind in ("tuple", "none") for kind, _, _ in sorts):
        raise TypeError(f"{name} takes no tuple and no None here. Pass a number, a record or an array.")


class _Names:
    """The members of one class or namespace."""

    def __init__(self, module: Module, prefix: str) -> None:
        self._module = module
        self._prefix = prefix

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name if name.startswith("__") else f"{self._prefix}.{name}")


class Module:
    """The kernels of an assembly or a module file, by name: as `kernels.Add`, or `kernels["Type.Add"]`."""

    def __init__(self, handle: _native.Handle, name: str, *, is_assembly: bool) -> None:
        self._handle = handle
        self._name = name
        self._is_assembly = is_assembly
        self._kernels = dict(_native.items_of(handle, _KERNELS))
        self._signatures = self._kernels | dict(_native.items_of(handle, _METHODS) if is_assembly else ())
        self._methods: dict[str, DotNetMethod] = {}
        self._structs: dict[str, Dtype] = {}
        listed = (f"{name}: {signature}" for name, signature in (self._kernels or self._signatures).items())
        self.__doc__ = f"The kernels of {name}.\n\n" + "\n".join(listed)

    def __getitem__(self, name: str) -> DotNetMethod:
        def matching(names: Mapping[str, str]) -> list[str]:
            return [each for each in names if re.search(rf"(^|[.+]){re.escape(name)}(#\d+)?$", each)]

        found = matching(self._kernels) or matching(self._signatures)
        bare = {each.partition("#")[0] for each in found}
        if len(bare) != 1:
            problem = "more than one" if found else "no"
            choices = ", ".join(found or self._kernels or self._signatures) or "none"
            raise KeyError(f"{self._name} has {problem} kernel '{name}'. There are: {choices}.")
        full_name = found[0] if len(found) == 1 else bare.pop()
        if full_name not in self._methods:
            self._methods[full_name] = DotNetMethod(self, full_name, [self._signatures[each] for each in found])
        return self._methods[full_name]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        try:
            self.__dict__[name] = self[name]
        except KeyError as error:
            if not any(f".{name}." in f".{each}" for each in self._signatures):
                raise AttributeError(error.args[0]) from None
            return _Names(self, name)
        return self.__dict__[name]

    def __iter__(self) -> Iterator[str]:
        """The kernels' full names."""
        return iter(self._kernels)

    def __contains__(self, name: str) -> bool:
        return any(re.search(rf"(^|[.+]){re.escape(name)}(#\d+)?$", each) for each in self._signatures)

    def __dir__(self) -> list[str]:
        return ["dtypes", "save", *{each.rpartition(".")[2].partition("#")[0] for each in self._signatures}]

    def __repr__(self) -> str:
        return f"<cilica.Module {self._name}>"

    def _translated(self, names: Sequence[str]) -> Iterator[DotNetMethod]:
        for name in names:
            try:
                self[name]._parameters  # noqa: B018
            except TranslationError:
                continue
            yield self[name]

    @property
    def dtypes(self) -> dict[str, Dtype]:
        """The structs that kernels take, by name."""
        list(self._translated([name for name, signature in self._signatures.items() if signature.startswith("void ")]))
        return {name.rpartition(".")[2]: dtype for name, dtype in self._structs.items()}

    def _struct_named(self, name: str, otherwise: Dtype) -> Dtype:
        found = self.dtypes.get(name.rpartition(".")[2], otherwise)
        return found if found.itemsize == otherwise.itemsize else otherwise

    def save(self, path: Path) -> None:
        """Writes a module file, with the values that static fields have now."""
        _native.save_file(self._recorded(None), os.fsencode(path))

    def _recorded(self, names: Sequence[str] | None) -> _native.Handle:
        """With no names: the assembly's kernels, and any other method that has been launched."""
        if not self._is_assembly:
            return self._handle
        launched = [name for name, method in self._methods.items() if "_kernel" in vars(method)]
        chosen = names or [each._full_name for each in self._translated([*self._kernels, *launched])]
        return _native.record(self._handle, list(dict.fromkeys(chosen)))

    def __reduce__(self) -> tuple[Any, ...]:
        return _open_bytes, (_native.save(self._recorded(None)), self._name)


def _open_bytes(contents: bytes, name: str) -> Module:
    return Module(_native.open_bytes(contents), name, is_assembly=False)


_opened = functools.lru_cache(maxsize=32)(_open_bytes)


def _unpickle_kernel(contents: bytes, name: str) -> DotNetMethod:
    """A worker that gets the same kernel with each task compiles it once."""
    module = _opened(contents, name)
    return module[name if name in module else name.partition("#")[0]]


def _open(path: Path, opener: Callable[[bytes], _native.Handle], *, is_assembly: bool) -> Module:
    try:
        return Module(opener(os.fsencode(os.path.abspath(path))), os.path.basename(path), is_assembly=is_assembly)
    except LookupError as error:
        raise FileNotFoundError(errno.ENOENT, str(error)) from None


def load_assembly(path: Path, references: Sequence[Path] = ()) -> Module:
    """The kernels and static methods of a .NET assembly. `references` are those it needs that are not beside it."""
    others = [os.fsencode(os.path.abspath(each)) for each in references]
    return _open(path, lambda name: _native.open_assembly(name, others), is_assembly=True)


def load_module(path: Path) -> Module:
    """The kernels of a module file."""
    return _open(path, _native.open_file, is_assembly=False)


class SourceKernel(Kernel):
    """A hand-written kernel. Arrays reach it as bare pointers, and it has no index checks."""

    def __init__(self, module: SourceModule, name: str) -> None:
        super().__init__(False)
        self._module = module
        self._kernel = _native.find_kernel(module._handle, name)
        self.__name__ = name
        self._install(_native.Table(), (), (), None)

    def _prepare(self, arguments: Sequence[Any], named: dict[str, Any]) -> tuple[Any, ...]:
        raise TypeError("A hand-written kernel takes its arguments by position.")

    def _specialise(self, _: None, sorts: list[Sort]) -> tuple[_native.Handle, None]:
        _check_flat(self.__name__, sorts)
        return self._kernel, None

    def __reduce__(self) -> tuple[Any, ...]:
        return SourceKernel, (self._module, self.__name__)


class SourceModule:
    """Hand-written kernels, by name. A name is looked up when the kernel first runs on a device."""

    def __init__(self, language: str, source: str) -> None:
        self._language = language
        self._source = source
        self._handle = _native.open_source(language_named(language), source)

    def __getitem__(self, name: str) -> SourceKernel:
        return SourceKernel(self, name)

    def __getattr__(self, name: str) -> SourceKernel:
        if name.startswith("__"):
            raise AttributeError(name)
        kernel = self.__dict__[name] = self[name]
        return kernel

    def __reduce__(self) -> tuple[Any, ...]:
        return SourceModule, (self._language, self._source)


def _text_of(source: Path) -> str:
    if isinstance(source, str):
        return source
    with open(source, encoding="utf-8-sig") as file:
        return file.read()


def load_ptx(source: Path) -> SourceModule:
    """Kernels for CUDA devices, from the text of PTX or a `pathlib.Path` to it."""
    return SourceModule("ptx", _text_of(source))


def load_opencl(source: Path) -> SourceModule:
    """Kernels for OpenCL devices, from the text of OpenCL C or a `pathlib.Path` to it."""
    return SourceModule("opencl", _text_of(source))
