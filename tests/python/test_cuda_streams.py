"""The rules for sharing CUDA streams, against a stand-in for the driver that records launches and waits."""

import ctypes
import os
import sys
import weakref
from types import SimpleNamespace

import numpy as np
import pytest

import cilica

if "CILICA_TEST_FAKE_CUDA" not in os.environ:
    pytest.skip("the stand-in for the CUDA driver is not loaded", allow_module_level=True)
driver = ctypes.CDLL(os.environ["CILICA_TEST_FAKE_CUDA"])
driver.take_trace.restype = ctypes.c_char_p


def trace():
    return driver.take_trace().decode().splitlines()


@cilica.kernel
def touch(x):
    x[0] = 1


@pytest.fixture
def x():
    array = cilica.to_device(np.arange(8, dtype=np.float32))
    trace()
    return array


@pytest.fixture
def stream():
    return cilica.stream()


class Foreign:
    def __init__(self, array, **changes):
        self.__cuda_array_interface__ = array.__cuda_array_interface__ | changes


def test_the_producers_stream_is_followed_and_then_held_back(x, stream):
    theirs = stream.__cuda_stream__()[1]
    touch[1, 1](Foreign(x, stream=theirs))
    assert trace() == [f"1 waits for {theirs}", "launch on 1", f"{theirs} waits for 1"]
    touch[1, 1](Foreign(x))
    assert trace() == ["launch on 1"]


def test_an_array_without_a_stream_is_kept_alive(x):
    foreign = Foreign(x, stream=None)
    view = cilica.as_cuda_array(foreign)
    alive = weakref.ref(foreign)
    del foreign
    touch[1, 1](view)
    assert trace() == ["launch on 1"]
    assert alive() is not None
    del view
    cilica.synchronize()
    assert alive() is None


def test_bad_interfaces(x):
    for changes, message in [
        ({"stream": 0}, "forbids"),
        ({"data": (x.__cuda_array_interface__["data"][0], True)}, "read-only"),
        ({"data": (8, False)}, "not in the memory"),
    ]:
        with pytest.raises(ValueError, match=message):
            touch[1, 1](Foreign(x, **changes))


def test_the_default_stream_and_the_others_wait_for_each_other(x, stream):
    other = stream.__cuda_stream__()[1]
    touch[1, 1, stream](x)
    touch[1, 1, stream](x)
    touch[1, 1](x)
    assert trace() == [f"{other} waits for 1", *[f"launch on {other}"] * 2, f"1 waits for {other}", "launch on 1"]


def test_dlpack_makes_the_consumer_wait(x, stream):
    theirs = stream.__cuda_stream__()[1]
    x.__dlpack__(stream=-1)
    x.__dlpack__()
    assert trace() == []
    x.__dlpack__(stream=theirs)
    assert trace() == [f"{theirs} waits for 1"]
    producer = SimpleNamespace(__dlpack__=x[2:4].__dlpack__, __dlpack_device__=x.__dlpack_device__)
    assert cilica.as_cuda_array(producer).copy_to_host().tolist() == [2, 3]


def test_cupy_and_torch_are_asked_for_their_current_stream(x, stream, monkeypatch):
    theirs, address = stream.__cuda_stream__()[1], x.__cuda_array_interface__["data"][0]
    array = type("ndarray", (), {"__module__": "cupy", "shape": (8,), "strides": (4,), "dtype": x.dtype})()
    array.data = SimpleNamespace(ptr=address, device_id=0)
    current = SimpleNamespace(get_current_stream=lambda: SimpleNamespace(ptr=theirs))
    monkeypatch.setitem(sys.modules, "cupy", SimpleNamespace(ndarray=type(array), cuda=current))
    tensor = type("Tensor", (), {"__module__": "torch", "__dlpack__": x.__dlpack__})()
    tensor.__dlpack_device__ = x.__dlpack_device__
    current = SimpleNamespace(current_stream=lambda _: SimpleNamespace(cuda_stream=theirs))
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(Tensor=type(tensor), cuda=current))
    for each in (array, tensor):
        touch[1, 1](each)
        assert trace() == [f"1 waits for {theirs}", "launch on 1", f"{theirs} waits for 1"]


def test_a_forked_child_is_told_to_spawn(x):
    child = os.fork()
    if child == 0:
        try:
            touch[1, 1](x)
        except cilica.DeviceError as error:
            os._exit(0 if "spawn" in str(error) else 2)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
