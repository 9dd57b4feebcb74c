"""Other libraries' arrays, used in place."""

from __future__ import annotations

import functools
import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from cilica import _native
from cilica._arrays import DLPACK_KINDS, DeviceArray, dense_strides
from cilica._devices import KINDS, Device
from cilica._dtypes import Dtype
from cilica._errors import DeviceError

if TYPE_CHECKING:
    from collections.abc import Sequence

    from numpy.typing import NDArray

_CUDA = KINDS.index("cuda")
_LEGACY_STREAM = 1
_NO_WAITING = -1
# DLPack's device types: plain and pinned host memory, and CUDA's own and managed memory.
_ON_HOST = (1, 3)
_ON_CUDA = (2, 13)


def _cuda_device(index: int) -> _native.Device:
    device = _native.Device.open(_CUDA, index)
    if Device(device).kind != "cuda":
        raise DeviceError(f"The array is on a CUDA device, and CILICA_DEVICE allows only {Device(device)}.")
    return device


def _borrow(
    devices: Sequence[_native.Device],
    owner: object,
    stream: int,
    *,
    address: int,
    shape: Sequence[int],
    strides: Sequence[int],
    dtype: Dtype,
    is_read_only: bool,
) -> DeviceArray:
    """On the first of the devices that has the address."""
    first, end = _native.extent(shape, strides, dtype.itemsize)
    for device in devices:
        try:
            memory = _native.Memory.borrow(device, address + first, end - first, owner, stream)
        except ValueError:
            if device is devices[-1]:
                raise
        else:
            break
    return DeviceArray(memory, -first, shape, strides, dtype, is_read_only)


def from_cuda_array_interface(desc: dict[str, Any], owner: object = None) -> DeviceArray:
    """A view of the memory that a `__cuda_array_interface__` describes. It keeps `owner` alive."""
    if desc.get("mask") is not None:
        raise TypeError("A kernel cannot take a masked array. Pass the data and the mask apart.")
    stream = desc.get("stream")
    if stream == 0:
        raise ValueError("The CUDA array interface forbids the stream 0. The legacy default stream is 1.")
    dtype = np.dtype(desc["typestr"])
    if dtype.kind == "V" and "descr" in desc:
        dtype = np.lib.format.descr_to_dtype(desc["descr"])
    current = _native.Device.current()
    others = [_cuda_device(index) for index in range(max(_native.Device.count(_CUDA), 1))]
    return _borrow(
        sorted(others, key=lambda device: device is not current),
        owner,
        stream or 0,
        address=desc["data"][0],
        shape=desc["shape"],
        strides=desc.get("strides") or dense_strides(desc["shape"], dtype.itemsize),
        dtype=dtype,
        is_read_only=bool(desc["data"][1]),
    )


def _torch_stream(array: object, index: int) -> int | None:
    """Neither protocol says on which stream PyTorch will go on, so that it can be made to wait."""
    torch = sys.modules.get("torch")
    if torch is None or not isinstance(array, torch.Tensor):
        return None
    return int(torch.cuda.current_stream(index).cuda_stream) or _LEGACY_STREAM


def _from_dlpack(array: Any) -> DeviceArray | NDArray[Any]:
    kind, index = array.__dlpack_device__()
    if kind not in _ON_HOST + _ON_CUDA:
        raise TypeError(f"The array is on a device of DLPack type {int(kind)}, which Cilica cannot share. Copy it.")
    own_stream = _torch_stream(array, index) if kind in _ON_CUDA else None
    # Any other producer makes the legacy stream wait, which is our default one.
    options = {"stream": _NO_WAITING if own_stream else _LEGACY_STREAM} if kind in _ON_CUDA else {}
    try:
        capsule = array.__dlpack__(max_version=(1, 0), **options)
    except TypeError:
        capsule = array.__dlpack__(**options)

    owner, address, shape, steps, (code, bits, lanes), is_read_only = _native.import_dlpack(capsule)
    letters = [letter for letter, each in DLPACK_KINDS.items() if each == code]
    if not letters or lanes != 1 or bits % 8:
        raise TypeError("The array's element type has no NumPy dtype. Convert it, for example to float32.")
    dtype = np.dtype(f"{letters[0]}{bits // 8}")
    strides = dense_strides(shape, dtype.itemsize) if steps is None else [step * dtype.itemsize for step in steps]
    if kind in _ON_HOST:
        host = _native.host_array(address, shape, strides, dtype, owner) if address else np.empty(shape, dtype)
        if is_read_only:
            host.flags.writeable = False
        return host
    device = _cuda_device(index)
    if not own_stream:
        device.default_stream().hold_back(_LEGACY_STREAM)
    return _borrow(
        [device],
        owner,
        own_stream or 0,
        address=address,
        shape=shape,
        strides=strides,
        dtype=dtype,
        is_read_only=is_read_only,
    )


@functools.lru_cache(maxsize=256)
def _unowned(index: int, stream: int, address: int, shape: Any, strides: Any, dtype: Dtype) -> DeviceArray:
    devices = [_cuda_device(index)]
    return _borrow(
        devices, None, stream, address=address, shape=shape, strides=strides, dtype=dtype, is_read_only=False
    )


def adopt(given: Any) -> DeviceArray | NDArray[Any]:
    """A view for one launch. Called by the extension.

    CuPy frees memory in the order of its stream, so a view need not own its array, and can be used again.
    """
    cupy = sys.modules.get("cupy")
    if cupy is None or type(given) is not cupy.ndarray:
        return view_of(given)
    memory, stream = given.data, cupy.cuda.get_current_stream().ptr or _LEGACY_STREAM
    return _unowned(max(memory.device_id, 0), stream, memory.ptr, given.shape, given.strides, given.dtype)


def view_of(given: Any) -> DeviceArray | NDArray[Any]:
    """A view of any array that kernels can take."""
    if isinstance(given, DeviceArray):
        return given
    if isinstance(given, np.ndarray):
        if "numpy.ma" in sys.modules and isinstance(given, np.ma.MaskedArray):
            raise TypeError("A kernel cannot take a masked array. Pass its data and its mask apart.")
        return given.view(np.ndarray)
    # Only the CUDA array interface can name the producer's stream, and only from its third version.
    is_torch = type(given).__module__.partition(".")[0] == "torch" or hasattr(given, "__torch_function__")
    interface = None if is_torch else getattr(given, "__cuda_array_interface__", None)
    has_dlpack = hasattr(given, "__dlpack__")
    if interface is not None and (interface.get("version", 0) >= 3 or not has_dlpack):
        return from_cuda_array_interface(interface, given)
    if has_dlpack:
        return _from_dlpack(given)
    try:
        return np.asarray(memoryview(given))
    except TypeError:
        advice = " Make it a NumPy array." if isinstance(given, list) or hasattr(given, "__array__") else ""
        raise TypeError(
            f"A kernel takes numbers, records, arrays and tuples of them, and not a {type(given).__name__}.{advice}"
        ) from None


def as_device_array(obj: Any) -> DeviceArray:
    """A view of a CuPy, PyTorch or other array on a CUDA device, or of a host array on the CPU device."""
    array = view_of(obj)
    if isinstance(array, DeviceArray):
        return array
    if Device(_native.Device.current()).kind != "cpu":
        raise TypeError("The array is in host memory, which the current device cannot share. Use to_device().")
    return _borrow(
        [_native.Device.current()],
        array,
        0,
        address=array.__array_interface__["data"][0],
        shape=array.shape,
        strides=array.strides,
        dtype=array.dtype,
        is_read_only=not array.flags.writeable,
    )


def is_cuda_array(obj: object) -> bool:
    return hasattr(obj, "__cuda_array_interface__")
