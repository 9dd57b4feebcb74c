"""CuPy and PyTorch arrays, on a real GPU."""

import numpy as np
import pytest

import cilica


@pytest.fixture
def cupy(kind):
    if kind != "cuda":
        pytest.skip("there is no CUDA device")
    return pytest.importorskip("cupy")


@pytest.fixture
def torch(kind):
    if kind != "cuda":
        pytest.skip("there is no CUDA device")
    return pytest.importorskip("torch")


@cilica.kernel
def slow_add(x, amount):
    """It takes long enough for a missing wait to show."""
    i, j = cilica.grid(2)
    for _ in range(2000):
        cilica.atomic.add(x, (i, j), amount)


GRID = (4, 4), (16, 16)


def test_cupy_arrays_are_used_in_place(cupy):
    x = cupy.zeros((128, 64), cupy.float32)
    slow_add[GRID](x[::2].T, 1)
    assert float(x[::2].min()) == 2000
    assert float(x[1::2].max()) == 0


def test_cupy_streams_are_followed(cupy):
    ours = cilica.stream()
    with cupy.cuda.Stream(non_blocking=True) as theirs:
        x = cupy.zeros((64, 64), cupy.float32)
        for stream in (0, ours, theirs):
            x += 1
            slow_add[(*GRID, stream)](x, 1)
            slow_add[(*GRID, stream)](cupy.zeros((64, 64), cupy.float32), 1)
            assert not cupy.zeros((64, 64), cupy.float32).any()
            x *= 2
        assert x.get().tolist() == [[((2001 * 2 + 2001) * 2 + 2001) * 2] * 64] * 64


def test_our_arrays_go_to_cupy(cupy):
    x, stream = cilica.device_array((64, 64), np.float32), cilica.stream()
    for count, share in enumerate((cupy.asarray, cupy.from_dlpack), 1):
        slow_add[(*GRID, stream)](x, 1)
        with cupy.cuda.Stream(non_blocking=True):
            shared = share(x)
            assert float(shared.min()) == 2000 * count
        assert shared.data.ptr == x.__cuda_array_interface__["data"][0]
    np.testing.assert_array_equal(cilica.as_cuda_array(shared[::2]).copy_to_host(), 4000)


def test_torch_tensors_are_used_in_place(torch):
    for stream in (torch.cuda.current_stream(), torch.cuda.Stream()):
        with torch.cuda.stream(stream):
            x = torch.ones(64, 128, device="cuda")
            slow_add[GRID](x[:, ::2].T, 1)
            assert (x * 2).sum(0).tolist() == [64 * 4002, 128] * 64
            np.testing.assert_array_equal(cilica.as_cuda_array(x).copy_to_host(), x.cpu().numpy())
    on_host = torch.zeros(64, 64)
    slow_add[GRID](on_host, 1)
    assert on_host.min() == 2000
    with pytest.raises((BufferError, RuntimeError), match="detach"):
        slow_add[GRID](x.requires_grad_(), 1)


def test_our_arrays_go_to_torch(torch):
    x = cilica.device_array((64, 64), np.float32)
    slow_add[GRID](x, 1)
    with torch.cuda.stream(torch.cuda.Stream()):
        assert torch.from_dlpack(x).min().item() == 2000
    torch.as_tensor(x, device="cuda").add_(1)
    np.testing.assert_array_equal(x.copy_to_host(), 2001)
