"""The package's exceptions, and the way from the C interface's errors to them."""

from __future__ import annotations

import builtins
import re
from types import TracebackType
from typing import NamedTuple, NoReturn


class Error(RuntimeError):
    """The base of Cilica's own exceptions."""


class TranslationError(Error):
    """A kernel uses something that cannot run on a device."""


class DeviceError(Error):
    """A device is absent or lost, or its driver has failed."""


class KernelError(Error):
    """A kernel has faulted in a way for which Python has no exception of its own."""


class DotNetError(Error):
    """.NET code on the host has thrown an exception."""

    @property
    def type_name(self) -> str:
        """The full name of the .NET exception's type."""
        return str(self).partition(": ")[0]


class Fault(NamedTuple):
    """Where a kernel faulted. Its exception has this as the attribute `fault`."""

    kernel: str
    function: str
    file: str
    line: int
    block: tuple[int, int, int]
    thread: tuple[int, int, int]


_BY_STATUS: dict[int, type[Exception]] = {
    1: ValueError,
    3: DeviceError,
    5: ValueError,
    6: TranslationError,
    7: TranslationError,
    8: MemoryError,
    10: DeviceError,
    11: DeviceError,
    13: OSError,
}
_NOT_FOUND = 4
_MANAGED_EXCEPTION = 15
_BY_FAULT: dict[int, type[Exception]] = {
    1: IndexError,
    2: ZeroDivisionError,
    3: OverflowError,
    6: AssertionError,
    8: RecursionError,
}
_THROW = 5
_BY_MANAGED_TYPE: dict[str, type[Exception]] = {
    "ArgumentException": ValueError,
    "ArgumentNullException": ValueError,
    "ArgumentOutOfRangeException": ValueError,
    "DivideByZeroException": ZeroDivisionError,
    "FormatException": ValueError,
    "IndexOutOfRangeException": IndexError,
    "NotImplementedException": NotImplementedError,
    "OutOfMemoryException": MemoryError,
    "OverflowException": OverflowError,
}

_raised_classes: dict[str, type[BaseException]] = {}
_managed_classes: dict[type[Exception], type[DotNetError]] = {}


def name_exception(cls: type[BaseException]) -> str:
    """The name under which a kernel raises this class, and by which its fault finds it again."""
    name: str = re.sub(r"\W", "_", cls.__name__)
    if getattr(builtins, name, None) is cls:
        return name
    while _raised_classes.setdefault(name, cls) is not cls or hasattr(builtins, name):
        name += "_"
    return name


def remember_exceptions(classes: dict[str, type[BaseException]]) -> None:
    for name, cls in classes.items():
        _raised_classes.setdefault(name, cls)


def _thrown_class(message: str) -> type[BaseException]:
    found = re.search(r"it threw (?:System\.)?(\w+)", message)
    name = found[1] if found else ""
    cls = getattr(builtins, name, None) or _raised_classes.get(name) or _BY_MANAGED_TYPE.get(name)
    return cls if isinstance(cls, type) and issubclass(cls, BaseException) else KernelError


def _traceback_at(fault: Fault) -> TracebackType | None:
    """A frame that lets Python show the kernel's own line."""
    code = compile("raise StopIteration", fault.file, "exec")
    # One entry of the line table, for eight units of code on the first line and with no columns.
    line_table = b"\xef\x00"
    try:
        exec(code.replace(co_name=fault.function, co_firstlineno=fault.line, co_linetable=line_table), {})
    except StopIteration as stop:
        return stop.__traceback__.tb_next if stop.__traceback__ else None
    return None


def _managed_error(message: str) -> DotNetError:
    """It is also the Python exception that means the same, where there is one."""
    twin = _BY_MANAGED_TYPE.get(message.partition(": ")[0].removeprefix("System."))
    if twin is None:
        return DotNetError(message)
    if twin not in _managed_classes:
        bases = (twin, DotNetError) if twin is NotImplementedError else (DotNetError, twin)
        members = {"__module__": "cilica", "__reduce__": lambda self: (_managed_error, self.args)}
        _managed_classes[twin] = type("DotNetError", bases, members)
    return _managed_classes[twin](message)


def raise_error(status: int, message: str, details: tuple[int, ...] | None) -> NoReturn:
    """Called by the extension."""
    __tracebackhide__ = True
    if details is not None:
        fault = Fault._make(details[1:])
        cls = _thrown_class(message) if details[0] == _THROW else _BY_FAULT.get(details[0], KernelError)
        # A user's class may need arguments that the kernel did not keep.
        error = cls.__new__(cls)
        error.args = (message,)
        error.__dict__["fault"] = fault
        raise error.with_traceback(_traceback_at(fault) if fault.line else None)
    if status == _MANAGED_EXCEPTION:
        raise _managed_error(message)
    if status == _NOT_FOUND:
        raise LookupError(message)
    if status == 1 and re.search(r"\): It must be |' takes \d+ argument", message):
        raise TypeError(message)
    raise _BY_STATUS.get(status, Error)(message)
