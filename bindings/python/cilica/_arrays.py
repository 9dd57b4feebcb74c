"""Arrays in a device's memory."""

from __future__ import annotations

import math
import operator
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from cilica import _native
from cilica._devices import Device, StreamLike, native_stream
from cilica._dtypes import Dtype

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, DTypeLike, NDArray

Shape: TypeAlias = int | Sequence[int]

DLPACK_KINDS = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}
DLPACK_DEVICES = {"cpu": 1, "cuda": 2, "opencl": 4}
_ANCHOR = np.zeros(64, np.uint8)


def _address(array: NDArray[Any]) -> int:
    return int(array.__array_interface__["data"][0])


def _lengths(shape: Shape) -> tuple[int, ...]:
    lengths = tuple(map(operator.index, shape if isinstance(shape, Sequence) else (shape,)))
    if any(length < 0 for length in lengths):
        raise ValueError(f"An array cannot have the shape {lengths}.")
    return lengths


def dense_strides(shape: Sequence[int], item_size: int, order: str = "C") -> list[int]:
    if order not in ("C", "F"):
        raise ValueError(f"The order is 'C' or 'F', and not {order!r}.")
    return [item_size * math.prod(shape[axis + 1 :] if order == "C" else shape[:axis]) for axis in range(len(shape))]


def _method(module: str, name: str) -> Callable[..., Any]:
    """A function of a module that builds on this one."""

    def method(self: DeviceArray, *arguments: Any, **options: Any) -> Any:
        return getattr(sys.modules[f"cilica.{module}"], name)(self, *arguments, **options)

    method.__doc__ = f"As cilica.{name.removesuffix('_in_place')}()."
    return method


class DeviceArray(_native.Array):
    """An array in a device's memory. Slices, `T` and `reshape` are views of it."""

    sum = _method("_folds", "sum")
    prod = _method("_folds", "prod")
    cumsum = _method("_folds", "cumsum")
    cumprod = _method("_folds", "cumprod")
    min = _method("_folds", "min")
    max = _method("_folds", "max")
    argmin = _method("_folds", "argmin")
    argmax = _method("_folds", "argmax")
    sort = _method("_ordering", "sort_in_place")
    argsort = _method("_ordering", "argsort")
    dot = __matmul__ = _method("_linear", "matmul")

    @property
    def device(self) -> Device:
        return Device(self._memory.device)

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.size * self.dtype.itemsize

    @property
    def T(self) -> DeviceArray:  # noqa: N802
        return self.transpose()

    def is_c_contiguous(self) -> bool:
        return self._is_dense

    def is_f_contiguous(self) -> bool:
        return self.T._is_dense

    def __len__(self) -> int:
        return len(self._outline())

    def __repr__(self) -> str:
        return f"<cilica.DeviceArray {self.shape} of {self.dtype} on {self.device.kind}:{self.device.index}>"

    def _outline(self) -> NDArray[Any]:
        """A NumPy array of the same geometry, on which NumPy works out views. Its elements must never be read."""
        return _native.host_array(_address(_ANCHOR), self.shape, self.strides, self.dtype, _ANCHOR)

    def _view(self, outline: NDArray[Any]) -> DeviceArray:
        offset = self._offset + _address(outline) - _address(_ANCHOR) if outline.size else 0
        return DeviceArray(self._memory, offset, outline.shape, outline.strides, outline.dtype, self._is_read_only)

    def _select(self, index: Any) -> DeviceArray:
        if isinstance(index, str):
            return self._view(self._outline()[index])
        indices = index if isinstance(index, tuple) else (index,)
        for each in indices:
            is_integer = isinstance(each, int | np.integer) and not isinstance(each, bool)
            if not (is_integer or each is None or each is ... or isinstance(each, slice)):
                raise IndexError("A device array takes integers and slices as indices. Use a kernel for the rest.")
        # With an ellipsis, NumPy gives a view even of one element.
        return self._view(self._outline()[indices if ... in indices else (*indices, ...)])

    def __getitem__(self, index: Any) -> Any:
        """A view, or one element, which is copied to the host."""
        view = self._select(index)
        return view if view.ndim else view.copy_to_host()[()]

    def __setitem__(self, index: Any, value: Any) -> None:
        view = self._select(index)
        is_on_device = isinstance(value, DeviceArray)
        view.copy_to_device(value if is_on_device else np.broadcast_to(np.asarray(value, view.dtype), view.shape))

    def transpose(self, *axes: Any) -> DeviceArray:
        return self._view(self._outline().transpose(*axes))

    def reshape(self, *shape: Any) -> DeviceArray:
        if not self._is_dense:
            raise ValueError("Only an array in row-major order without gaps can be reshaped. Take a copy() first.")
        return self._view(self._outline().reshape(*shape))

    def ravel(self) -> DeviceArray:
        return (self if self._is_dense else self.copy()).reshape(-1)

    def view(self, dtype: DTypeLike) -> DeviceArray:
        """The same bytes as another dtype."""
        return self._view(self._outline().view(dtype))

    def copy(self, stream: StreamLike = None) -> DeviceArray:
        """A copy in row-major order, on the same device."""
        result = _allocate(self._memory.device, self.shape, self.dtype, "C", is_zeroed=False)
        result.copy_to_device(self, stream)
        return result

    def astype(self, dtype: DTypeLike, *, copy: bool = True, stream: StreamLike = None) -> DeviceArray:
        """The elements converted to another type of number."""
        if np.dtype(dtype) == self.dtype:
            return self.copy(stream) if copy else self
        from cilica._copying import convert_elements

        result = _allocate(self._memory.device, self.shape, np.dtype(dtype), "C", is_zeroed=False)
        source = self if self._is_dense else self.copy(stream)
        convert_elements.forall(self.size, stream=stream)(result.reshape(-1), source.reshape(-1))
        return result

    def copy_to_device(self, ary: ArrayLike | DeviceArray, stream: StreamLike = None) -> None:
        """Fills this array from one of the same shape and dtype, on the host or a device."""
        queue = native_stream(stream, self._memory.device)
        source = _on_device_or_host(ary)
        if self._is_read_only:
            raise ValueError("The device array is read-only.")
        _check_alike(source, self)
        if isinstance(source, DeviceArray) and source.device != self.device:
            source = source.copy_to_host()
        if not self._is_dense and self.T._is_dense:
            return self.T.copy_to_device(source.T, stream)
        if isinstance(source, np.ndarray) and self._is_dense:
            return self._memory.write(queue, self._offset, np.asarray(source, order="C"))

        if isinstance(source, np.ndarray):
            uploaded = _allocate(self._memory.device, self.shape, self.dtype, "C", is_zeroed=False)
            uploaded.copy_to_device(source, stream)
            source = uploaded
        elif source._may_overlap(self):
            source = source.copy(stream)
        if self._is_dense and source._is_dense:
            return self._memory.copy(queue, self._offset, source._memory, source._offset, self.nbytes)
        from cilica._copying import copy_elements

        return copy_elements.forall(self.size, stream=stream)(self, source)

    def _may_overlap(self, other: DeviceArray) -> bool:
        def bounds(array: DeviceArray) -> list[int]:
            start = array._offset + (0 if self._memory is other._memory else array._memory.address())
            return [start + end for end in _native.extent(array.shape, array.strides, array.dtype.itemsize)]

        if self._memory is not other._memory and self.device.kind == "opencl":
            return False
        (first, end), (other_first, other_end) = bounds(self), bounds(other)
        return first < other_end and other_first < end

    def copy_to_host(self, ary: NDArray[Any] | None = None, stream: StreamLike = None) -> NDArray[Any]:
        """Waits for the stream, and copies into `ary` or a new NumPy array."""
        is_turned = not self._is_dense and self.T._is_dense
        if ary is None:
            ary = np.empty(self.shape, self.dtype, "F" if is_turned else "C")
        _check_alike(self, ary)
        if is_turned:
            self.T.copy_to_host(ary.T, stream)
        elif not self._is_dense:
            self.copy(stream).copy_to_host(ary, stream)
        elif not ary.flags.c_contiguous:
            ary[...] = self.copy_to_host(None, stream)
        else:
            self._memory.read(native_stream(stream, self._memory.device), self._offset, ary)
        return ary

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("A device array has to be copied to become a NumPy array.")
        return np.asarray(self.copy_to_host(), dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return to_device, (self.copy_to_host(),)

    def _hand_over(self, native: int) -> int:
        """Orders a native CUDA stream after our work, and gives the first element's address."""
        queue = self._memory.device.default_stream()
        if not queue.native:
            queue.synchronize()
        elif native != -1:
            self._memory.acquire(queue)
            queue.hold_back(native)
        return self._memory.address() + self._offset if self.size else 0

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        if self.device.kind != "cuda":
            raise AttributeError(f"Only an array on a CUDA device has this interface, and this is on {self.device}.")
        return {
            "version": 3,
            "shape": self.shape,
            "strides": None if self._is_dense else self.strides,
            "typestr": self.dtype.str,
            "descr": self.dtype.descr,
            "data": (self._hand_over(1), self._is_read_only),
            "stream": 1,
        }

    def __dlpack_device__(self) -> tuple[int, int]:
        return DLPACK_DEVICES[self.device.kind], self.device.index

    def __dlpack__(
        self,
        *,
        stream: int | None = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        place = self.__dlpack_device__()
        if dl_device is not None and tuple(dl_device) != place:
            if copy is False or dl_device[0] != DLPACK_DEVICES["cpu"]:
                raise BufferError(f"The array is on {self.device}, and can be copied only to the host.")
            return self.copy_to_host().__dlpack__(max_version=max_version)
        is_versioned = max_version is not None and max_version[0] >= 1
        if self.device.kind == "opencl":
            raise BufferError("Memory on an OpenCL device cannot be shared. Use copy_to_host().")
        if self.dtype.kind not in DLPACK_KINDS or any(stride % self.dtype.itemsize for stride in self.strides):
            raise BufferError("DLPack has no records, and no strides that are not whole elements.")
        if self._is_read_only and not is_versioned and not copy:
            raise BufferError("A read-only array needs DLPack 1.0 or later.")
        if stream == 0:
            raise ValueError("DLPack forbids the stream 0. Pass 1 for CUDA's legacy default stream.")
        array = self.copy() if copy else self
        address = array._hand_over(stream or 1)
        return _native.export_dlpack(array, address, place, DLPACK_KINDS[self.dtype.kind], is_versioned)


def _check_alike(source: DeviceArray | NDArray[Any], target: DeviceArray | NDArray[Any]) -> None:
    if source.dtype != target.dtype:
        raise TypeError(f"An array of {source.dtype} cannot be copied to one of {target.dtype}. Convert it first.")
    if source.shape != target.shape:
        raise ValueError(f"An array of shape {source.shape} cannot be copied to one of shape {target.shape}.")


def _on_device_or_host(given: Any) -> DeviceArray | NDArray[Any]:
    if isinstance(given, DeviceArray):
        return given
    if isinstance(given, np.ndarray) or hasattr(given, "__dlpack__") or hasattr(given, "__cuda_array_interface__"):
        from cilica._interchange import view_of

        return view_of(given)
    return np.asarray(given)


def _allocate(device: _native.Device, shape: Shape, dtype: Dtype, order: str, *, is_zeroed: bool) -> DeviceArray:
    lengths = (*_lengths(shape), *dtype.shape)
    dtype = dtype.base
    size = math.prod(lengths) * dtype.itemsize
    if size >= 1 << 63:
        raise MemoryError(f"An array of shape {lengths} is larger than any device.")
    memory = _native.Memory.allocate(device, size, is_zeroed)
    return DeviceArray(memory, 0, lengths, dense_strides(lengths, dtype.itemsize, order), dtype, False)


def _order_of(array: DeviceArray | NDArray[Any]) -> str:
    flags = (array._outline() if isinstance(array, DeviceArray) else array).flags
    return "F" if flags.f_contiguous and not flags.c_contiguous else "C"


def device_array(
    shape: Shape, dtype: DTypeLike = np.float64, order: str = "C", stream: StreamLike = None
) -> DeviceArray:
    """A new array of zeros, on the stream's device."""
    return _allocate(native_stream(stream).device, shape, np.dtype(dtype), order, is_zeroed=True)


def device_array_like(ary: Any, stream: StreamLike = None) -> DeviceArray:
    model = _on_device_or_host(ary)
    return device_array(model.shape, model.dtype, _order_of(model), stream)


def to_device(obj: Any, stream: StreamLike = None, copy: bool = True, to: DeviceArray | None = None) -> DeviceArray:
    """Copies an array to the stream's device, or into `to`."""
    source = _on_device_or_host(obj)
    if to is None:
        to = _allocate(native_stream(stream).device, source.shape, source.dtype, _order_of(source), is_zeroed=not copy)
    if copy:
        to.copy_to_device(source, stream)
    return to


def pinned_array(shape: Shape, dtype: DTypeLike = np.float64, order: str = "C") -> NDArray[Any]:
    """A NumPy array of zeros, in host memory that the current device copies fastest."""
    lengths, element = _lengths(shape), np.dtype(dtype)
    if element.hasobject:
        raise TypeError("Pinned memory cannot hold Python objects.")
    memory = _native.pinned_bytes(_native.Device.current(), math.prod(lengths) * element.itemsize)
    return np.ndarray(lengths, element, memory, strides=dense_strides(lengths, element.itemsize, order))


def pinned_array_like(ary: NDArray[Any]) -> NDArray[Any]:
    return pinned_array(ary.shape, ary.dtype, _order_of(ary))
