"""What Python pays to import Cilica, for a first call and for a launch, beside Numba and CuPy where they are present.

Each figure comes from a fresh process with empty caches, which runs this file with the name of one measurement.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import Any

import numpy as np

COUNT = 256
SAXPY_IN_CUDA = """extern "C" __global__ void saxpy(int n, float a, const float* x, float* y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}"""
Work = tuple[Callable[[], None], Callable[[], None]]
"""A launch, and a wait for the device."""


def in_numbas_way(cuda: Any, upload: Callable[[Any], Any]) -> Work:
    @cuda.jit  # type: ignore[untyped-decorator]
    def saxpy(n: int, a: float, x: Any, y: Any) -> None:
        i = cuda.grid(1)
        if i < n:
            y[i] = a * x[i] + y[i]

    x, y, a = upload(np.ones(COUNT, np.float32)), upload(np.zeros(COUNT, np.float32)), np.float32(2)
    return lambda: saxpy[1, COUNT](COUNT, a, x, y), cuda.synchronize


def with_cilica() -> Work:
    import cilica

    return in_numbas_way(cilica, cilica.to_device)


def with_cilica_on_cupy_arrays() -> Work:
    import cupy

    import cilica

    return in_numbas_way(cilica, cupy.asarray)


def with_numba_cuda() -> Work:
    # Some releases use this name, which NumPy has dropped.
    vars(np).setdefault("row_stack", np.vstack)
    from numba import cuda

    return in_numbas_way(cuda, cuda.to_device)


def with_numba_on_the_cpu() -> Work:
    import numba

    @numba.njit  # type: ignore[untyped-decorator]
    def saxpy(n: int, a: float, x: Any, y: Any) -> None:
        for i in range(n):
            y[i] = a * x[i] + y[i]

    x, y, a = np.ones(COUNT, np.float32), np.zeros(COUNT, np.float32), np.float32(2)
    return lambda: saxpy(COUNT, a, x, y), lambda: None


def with_cupy() -> Work:
    import cupy

    saxpy = cupy.RawKernel(SAXPY_IN_CUDA, "saxpy")
    x, y, n, a = cupy.ones(COUNT, np.float32), cupy.zeros(COUNT, np.float32), np.int32(COUNT), np.float32(2)
    return lambda: saxpy((1,), (COUNT,), (n, a, x, y)), cupy.cuda.Device().synchronize


WAYS = {
    "Cilica": with_cilica,
    "Cilica, CuPy's arrays": with_cilica_on_cupy_arrays,
    "CuPy RawKernel": with_cupy,
    "Numba-CUDA": with_numba_cuda,
    "Numba njit": with_numba_on_the_cpu,
}


def seconds_each(work: Work, count: int) -> float:
    launch, wait = work
    start = time.perf_counter()
    for _ in range(count):
        launch()
    wait()
    return (time.perf_counter() - start) / count


def measure(name: str) -> list[float]:
    if name == "import":
        start = time.perf_counter()
        import cilica  # noqa: F401

        return [time.perf_counter() - start]
    work = WAYS[name]()
    return [seconds_each(work, 1), statistics.median(seconds_each(work, 2000) for _ in range(9))]


def medians(name: str, runs: int) -> list[float] | str:
    """Or why it cannot be measured."""
    rows = []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as empty:
            caches = dict.fromkeys(("CILICA_CACHE_DIR", "CUPY_CACHE_DIR", "CUDA_CACHE_PATH"), empty)
            command = [sys.executable, __file__, name]
            result = subprocess.run(command, env=os.environ | caches, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            return next((line for line in reversed(result.stderr.splitlines()) if "Error" in line), "it failed")[:90]
        rows.append([float(each) for each in result.stdout.split()])
    return [statistics.median(each) for each in zip(*rows, strict=True)]


def report() -> None:
    import cilica

    device = cilica.current_device()
    names = [name for name in WAYS if name == "Cilica" or (device.kind == "cuda") != (name == "Numba njit")]
    importing, ours = medians("import", 7), medians("Cilica", 3)
    if isinstance(importing, str) or isinstance(ours, str):
        sys.exit(f"Cilica does not run: {importing}, {ours}")
    print(f"\nPython on {device.name}. `import cilica` adds {1e3 * importing[0]:.1f} ms to NumPy's.")
    print(f"{'':24}{'first call':>12}{'/ Cilica':>10}{'launch':>12}{'Cilica /':>10}")
    for name in names:
        times = ours if name == "Cilica" else medians(name, 3)
        if isinstance(times, str):
            print(f"{name:24}not run: {times}")
        else:
            first, launch = times
            print(
                f"{name:24}{1e3 * first:9.1f} ms{first / ours[0]:10.1f}{1e6 * launch:9.2f} µs{ours[1] / launch:10.2f}"
            )


if __name__ == "__main__":
    print(*measure(sys.argv[1])) if sys.argv[1:] else report()
