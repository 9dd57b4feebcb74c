"""Runs a C# kernel and a Python kernel over a Dask array, on a cluster of local processes.

    ./build.sh exec python3 examples/python/dask_cluster.py build/native/dotnet/bin/DaskKernels/release/DaskKernels.dll

Both kernels travel with the tasks, so the workers need neither the assembly nor this file.
"""

import sys
from pathlib import Path
from typing import Any

import dask.array as da
import numpy as np
from dask.distributed import Client, LocalCluster
from numpy.typing import NDArray

import cilica


@cilica.kernel
def clip(samples: NDArray[np.float32], low: float, high: float) -> None:
    i = cilica.grid(1)
    if i < len(samples):
        samples[i] = min(max(samples[i], low), high)


def process(chunk: NDArray[np.float32], kernels: list[cilica.Kernel]) -> NDArray[np.float32]:
    calibrate, limit = kernels
    samples = cilica.to_device(chunk)
    calibrate.forall(len(chunk))(samples, 0.5, 1)
    limit.forall(len(chunk))(samples, 10, 400)
    return samples.copy_to_host()


def run(assembly: Path, count: int) -> Any:
    kernels = [cilica.load_assembly(assembly).Calibrate, clip]
    samples = da.arange(count, dtype=np.float32, chunks=count // 8)
    with LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None) as cluster, Client(cluster):
        return samples.map_blocks(process, kernels=kernels, meta=np.empty(0, np.float32)).compute()


if __name__ == "__main__":
    print(run(Path(sys.argv[1]), 1_000_000))
