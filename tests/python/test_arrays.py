import array
import gc
import pickle

import numpy as np
import pytest

import cilica


@cilica.kernel
def add_one(source, target):
    i = cilica.grid(1)
    if i < source.size:
        index = np.unravel_index(i, source.shape)
        target[index] = source[index] + 1


VIEWS = {
    "transposed": lambda a: a.T,
    "stepped": lambda a: a[::2, 1:, ::-3],
    "column": lambda a: a[:, 2, 3],
    "rank 5": lambda a: a.reshape(2, 2, 5, 3, 2),
    "rank 0": lambda a: a[1, 2, 3, ...],
    "empty": lambda a: a[:0, ::2],
}


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
def test_views_on_the_host_and_the_device(view):
    source = np.arange(120, dtype=np.float32).reshape(4, 5, 6)
    expected, target = np.zeros_like(source), np.zeros_like(source)
    view(expected)[...] = view(source) + 1
    add_one.forall(120)(view(source), view(target))
    np.testing.assert_array_equal(target, expected)

    if view(source).ndim:
        on_device = cilica.device_array_like(source)
        add_one.forall(120)(view(cilica.to_device(source)), view(on_device))
        np.testing.assert_array_equal(on_device.copy_to_host(), expected)
        np.testing.assert_array_equal(view(on_device).copy_to_host(), view(expected))


def test_a_field_of_packed_records():
    records = np.array([(1, 10, 0), (2, 20, 0)], "u1, f8, f8")
    add_one[1, 2](records["f1"], records["f2"])
    assert records.tolist() == [(1, 10, 11), (2, 20, 21)]


def test_overlapping_arrays():
    @cilica.kernel
    def chain(source, target):
        for i in range(len(source)):
            target[i] = source[i] + 1

    for pick in (
        lambda a: (a[:-1], a[1:]),
        lambda a: (a[:-2:2], a[2::2]),
        lambda a: (a[::-1], a),
        lambda a: (a[::2], a[1::2]),
    ):
        ours, theirs = np.arange(10) ** 2, np.arange(10) ** 2
        chain[1, 1](*pick(ours))
        chain.py_func(*pick(theirs))
        np.testing.assert_array_equal(ours, theirs)


def test_read_only_arrays():
    source, target = np.broadcast_to(np.arange(3.0), (2, 3)), np.zeros((2, 3))
    add_one[1, 6](source, target)
    np.testing.assert_array_equal(target, source + 1)
    target.flags.writeable = False
    for read_only in (source, target, target[:, ::2]):
        with pytest.raises(ValueError, match=r"'target'.*read-only"):
            add_one[1, 6](np.zeros(read_only.shape), read_only)


def test_buffers_are_arrays():
    target = array.array("i", [0, 0, 0])
    add_one[1, 3](b"abc", target)
    assert target.tolist() == [98, 99, 100]


def test_device_arrays():
    host = np.arange(24, dtype=np.int32).reshape(4, 6)
    x = cilica.to_device(host)
    assert (x.shape, x.dtype, x.size, len(x), x[1, -1]) == ((4, 6), np.int32, 24, 4, 11)
    for each in (x, host):
        each[0] = 5
        each[1:, ::2] = np.arange(3)
        each[1:] = each[:-1]
    np.testing.assert_array_equal(x, host)
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(x.T)), host.T)
    assert cilica.to_device(host.T).is_f_contiguous()
    assert not cilica.device_array(5).copy_to_host().any()
    pinned = cilica.pinned_array((6, 4), np.int32)
    x.copy_to_host(pinned.T)
    np.testing.assert_array_equal(pinned, host.T)

    for error, mistake in [
        (IndexError, lambda: x[4]),
        (IndexError, lambda: x[[0, 1]]),
        (ValueError, lambda: x.T.reshape(24)),
        (ValueError, lambda: x.copy_to_device(host[1:])),
        (TypeError, lambda: x.copy_to_host(np.zeros((4, 6)))),
        (ValueError, lambda: cilica.device_array(-1)),
        (MemoryError, lambda: cilica.device_array(1 << 50)),
    ]:
        with pytest.raises(error):
            mistake()


class Producer:
    """Offers DLPack alone, as a PyTorch tensor on the CPU does."""

    def __init__(self, held):
        self.__dlpack__, self.__dlpack_device__ = held.__dlpack__, held.__dlpack_device__


def test_host_arrays_come_in_through_dlpack():
    source, target = np.arange(6.0).reshape(2, 3), np.zeros((3, 2))
    add_one[1, 6](Producer(source.T), Producer(target))
    np.testing.assert_array_equal(target, source.T + 1)
    target.flags.writeable = False
    with pytest.raises(ValueError, match="read-only"):
        add_one[1, 6](source.T, Producer(target))


def test_device_arrays_go_out_through_dlpack(kind):
    x = cilica.to_device(np.arange(6.0).reshape(2, 3))
    np.testing.assert_array_equal(np.from_dlpack(x, device="cpu"), [[0, 1, 2], [3, 4, 5]])
    if kind == "cpu":
        shared = np.from_dlpack(x[:, ::-2])
        add_one[1, 6](x, x)
        del x
        gc.collect()
        assert shared.tolist() == [[3, 1], [6, 4]]
    elif kind == "opencl":
        with pytest.raises(BufferError, match="copy_to_host"):
            x.__dlpack__()


def test_hand_written_kernels(kind):
    sources = {
        "opencl": (cilica.load_opencl, "kernel void fill(global float* x, float v) { x[get_global_id(0)] = v; }"),
        "cuda": (
            cilica.load_ptx,
            """.version 6.3 .target sm_50 .address_size 64
            .visible .entry fill(.param .u64 x, .param .f32 v) {
                .reg .b64 a, b; .reg .b32 i; .reg .f32 f;
                ld.param.u64 a, [x]; ld.param.f32 f, [v]; mov.u32 i, %tid.x;
                mad.wide.u32 b, i, 4, a; st.f32 [b], f; ret;
            }""",
        ),
    }
    x = np.zeros(8, np.float32)
    if kind == "cpu":
        with pytest.raises((cilica.Error, ValueError), match="OpenCL"):
            cilica.load_opencl(sources["opencl"][1]).fill[1, 4](x, 2.5)
        return
    load, text = sources[kind]
    pickle.loads(pickle.dumps(load(text).fill))[1, 4](x[::2], 2.5)
    assert x.tolist() == [2.5, 0] * 4
