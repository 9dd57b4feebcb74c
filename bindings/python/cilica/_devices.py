"""Devices, streams and events."""

from __future__ import annotations

import atexit
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from cilica import _native
from cilica._errors import DeviceError

KINDS = ("any", "cuda", "opencl", "cpu")
StreamLike: TypeAlias = Any
"""A `Stream` or a `Graph`, a stream of CuPy or PyTorch, or None or 0 for the default one."""

math_libraries: dict[_native.Device, str] = {}


class Device:
    """A GPU, an OpenCL device or the built-in CPU device."""

    def __init__(self, native: _native.Device) -> None:
        self._native = native
        facts = native.describe()
        self.kind: str = KINDS[facts["kind"]]
        self.index: int = facts["index"]
        self.name: str = facts["name"]
        self.is_gpu = bool(facts["flags"] & 1)
        self.has_float64 = bool(facts["flags"] & 2)
        self.memory_bytes: int = facts["memory_bytes"]
        self.processor_count: int = facts["processor_count"]
        self.shared_bytes_per_block: int = facts["shared_bytes_per_block"]
        self.max_threads_per_block: int = facts["max_threads_per_block"]
        self.max_block: tuple[int, int, int] = facts["max_block"]
        self.max_grid: tuple[int, int, int] = facts["max_grid"]
        self.version: tuple[int, int] = facts["version"]
        """The compute capability, or the version of OpenCL."""

    def synchronize(self) -> None:
        """Waits for all work on the device, and raises any kernel's fault."""
        self._native.synchronize()

    @property
    def free_memory_bytes(self) -> int:
        """The memory that is unused now, with what is kept from deleted arrays for later ones."""
        return self._native.free_memory()

    @property
    def last_math_library(self) -> str | None:
        """What ran the latest product or FFT here: cuBLAS, CLBlast, OpenBLAS, cuFFT, FFTW, or Cilica's own kernels."""
        return math_libraries.get(self._native)

    def release_spare_memory(self) -> None:
        """Hands the memory that is kept from deleted arrays back to the driver, for other libraries."""
        self._native.release_spare_memory()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Device) and (self.kind, self.index) == (other.kind, other.index)

    def __hash__(self) -> int:
        return hash((self.kind, self.index))

    def __repr__(self) -> str:
        return f"<cilica.Device {self.kind}:{self.index} ({self.name})>"


class Stream:
    """A queue of work. It and the default stream wait for each other's earlier work, as in CUDA."""

    def __init__(self, native: _native.Stream) -> None:
        self._native = native

    @property
    def device(self) -> Device:
        return Device(self._native.device)

    def synchronize(self) -> None:
        """Waits for the work on the stream, and raises any kernel's fault."""
        self._native.synchronize()

    @contextmanager
    def auto_synchronize(self) -> Iterator[Stream]:
        """Waits at the end of a `with` block."""
        yield self
        self.synchronize()

    def __cuda_stream__(self) -> tuple[int, int]:
        if not self._native.native:
            raise DeviceError(f"Only a CUDA stream can be shared, and this is of {self.device}.")
        return 0, self._native.native


class Graph:
    """Records the launches and device copies for which it is given as the stream, to run them many times.

    Numbers are read when they are recorded, and device arrays when the work runs. NumPy arrays cannot be recorded.
    """

    def __init__(self, native: _native.Stream) -> None:
        self._native = native

    def replay(self, stream: StreamLike = None) -> None:
        """Queues all that has been recorded, for much less than it would cost piece by piece."""
        native_stream(stream, self._native.device).replay(self._native)


class Event:
    """A point in a stream's work."""

    def __init__(self) -> None:
        self._handle: _native.Handle | None = None

    def record(self, stream: StreamLike = None) -> None:
        self._handle = native_stream(stream).record()

    def wait(self, stream: StreamLike = None) -> None:
        """Makes later work on the stream wait for the event."""
        native_stream(stream).wait(self._recorded())

    def synchronize(self) -> None:
        _native.wait_for_event(self._recorded())

    def query(self) -> bool:
        """Whether the work before the event has finished."""
        return self._handle is None or _native.is_reached(self._handle)

    def elapsed_time(self, end: Event) -> float:
        """Milliseconds from this event to a later one."""
        return 1000 * _native.seconds_between(self._recorded(), end._recorded())

    def _recorded(self) -> _native.Handle:
        if self._handle is None:
            raise ValueError("The event has not been recorded. Call record() first.")
        return self._handle


def devices() -> list[Device]:
    """Every device, best first."""
    return [Device(_native.Device.open(0, index)) for index in range(_native.Device.count(0))]


def current_device() -> Device:
    """Where arrays are made, and where a kernel runs if none of its arguments is on a device."""
    return Device(_native.Device.current())


def select_device(device: Device | int | str) -> Device:
    """Chooses the current device: one of `devices()`, its place there, or a name such as "cpu" or "cuda:1"."""
    if isinstance(device, Device):
        native = device._native
    else:
        kind, _, index = (f"any:{device}" if isinstance(device, int) else device).partition(":")
        if kind not in KINDS or not (index or "0").isdecimal():
            raise ValueError(f"There is no device {device!r}. Name one as 'cuda', 'cuda:1', 'opencl' or 'cpu'.")
        native = _native.Device.open(KINDS.index(kind), int(index or 0))
    native.select()
    return Device(native)


def is_available() -> bool:
    """True, since the CPU device is always there."""
    return _native.Device.count(0) > 0


def synchronize() -> None:
    """Waits for all work on the current device, and raises any kernel's fault."""
    _native.Device.current().synchronize()


def stream() -> Stream:
    """A new stream on the current device."""
    return Stream(_native.Device.current().create_stream(0))


def graph() -> Graph:
    """A new, empty graph on the current device."""
    return Graph(_native.Device.current().create_graph())


def default_stream() -> Stream:
    return Stream(_native.Device.current().default_stream())


_MOST_EXTERNAL_STREAMS = 64
_external_streams: dict[tuple[int, int], tuple[object, _native.Stream]] = {}
"""With their owners, since a wait for the device uses every stream. The one used last is at the end."""


def _wrap_stream(pointer: int, owner: object) -> _native.Stream:
    device = _native.Device.current()
    key = (device.describe()["index"], pointer or 1)
    earlier = _external_streams.pop(key, None)
    kept = _external_streams[key] = earlier or (owner, device.create_stream(pointer or 1))
    if len(_external_streams) > _MOST_EXTERNAL_STREAMS:
        # A tuple lets go of its last item first, and ours waits for its work as it goes.
        del _external_streams[next(iter(_external_streams))]
    return kept[1]


def external_stream(pointer: int) -> Stream:
    """A stream that queues its work on a CUstream, which must outlive it."""
    return Stream(_native.Device.current().create_stream(pointer or 1))


def event() -> Event:
    return Event()


def event_elapsed_time(start: Event, end: Event) -> float:
    return start.elapsed_time(end)


def native_stream(given: StreamLike, device: _native.Device | None = None) -> _native.Stream:
    """`device` is that whose default stream is meant by None."""
    if isinstance(given, Stream | Graph):
        return given._native
    if given is None or (isinstance(given, int) and given == 0):
        return (device or _native.Device.current()).default_stream()
    if hasattr(given, "__cuda_stream__"):
        return _wrap_stream(given.__cuda_stream__()[1], given)
    for name in ("ptr", "cuda_stream"):
        if hasattr(given, name):
            return _wrap_stream(getattr(given, name), given)
    raise TypeError(f"{given!r} is not a stream. Use cilica.stream(), or 0 for the default one.")


def _finish(process: int) -> None:
    """Shows what has been printed and any fault that nobody waited for, while Python still can."""
    try:
        for device in _native.Device.opened():
            if os.getpid() == process or Device(device).kind == "cpu":
                device.synchronize()
    finally:
        _native.capture_printing(False)


_native.capture_printing(True)
atexit.register(_finish, os.getpid())
