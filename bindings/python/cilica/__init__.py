"""Python and .NET functions as kernels on CUDA, OpenCL and the CPU.

@cilica.kernel
def scale(x, factor):
    i = cilica.grid(1)
    if i < x.shape[0]:
        x[i] *= factor

scale[blocks, threads](array, 2.0)
"""

from numpy import (
    complex64,
    complex128,
    float16,
    float32,
    float64,
    int8,
    int16,
    int32,
    int64,
    uint8,
    uint16,
    uint32,
    uint64,
)

from cilica import _native, fft
from cilica import random as random
from cilica._arrays import DeviceArray, device_array, device_array_like, pinned_array, pinned_array_like, to_device
from cilica._devices import (
    Device,
    Event,
    Graph,
    Stream,
    current_device,
    default_stream,
    devices,
    event,
    event_elapsed_time,
    external_stream,
    graph,
    is_available,
    select_device,
    stream,
    synchronize,
)
from cilica._errors import DeviceError, DotNetError, Error, Fault, KernelError, TranslationError
from cilica._folds import accumulate, argmax, argmin, count_nonzero, cumprod, cumsum, prod
from cilica._folds import max as max
from cilica._folds import min as min
from cilica._folds import reduce as reduce
from cilica._folds import sum as sum
from cilica._interchange import as_device_array, from_cuda_array_interface, is_cuda_array
from cilica._kernels import Kernel, PythonKernel, kernel
from cilica._linear import axpy, matmul
from cilica._modules import DotNetMethod, Module, SourceModule, load_assembly, load_module, load_opencl, load_ptx
from cilica._ordering import argsort, bincount, extract, flatnonzero, histogram, sort, sort_by_key
from cilica._teams import block, warp
from cilica._threads import (
    activemask,
    all_sync,
    any_sync,
    atomic,
    ballot_sync,
    blockDim,
    blockIdx,
    brev,
    cbrt,
    clz,
    const,
    eq_sync,
    ffs,
    fma,
    grid,
    gridDim,
    gridsize,
    laneid,
    lanemask_lt,
    local,
    match_all_sync,
    match_any_sync,
    popc,
    selp,
    shared,
    shfl_down_sync,
    shfl_sync,
    shfl_up_sync,
    shfl_xor_sync,
    syncthreads,
    syncthreads_and,
    syncthreads_count,
    syncthreads_or,
    syncwarp,
    threadfence,
    threadfence_block,
    threadIdx,
    warpsize,
)

__version__ = _native.version()

dot = matmul

# Numba's names for the same things.
jit = kernel
as_cuda_array = as_device_array
get_current_device = current_device
threadfence_system = threadfence

# `import *` must not hide the sum, min, max, reduce and random that a program has already.
__all__ = [
    "Device",
    "DeviceArray",
    "DeviceError",
    "DotNetError",
    "DotNetMethod",
    "Error",
    "Event",
    "Fault",
    "Graph",
    "Kernel",
    "KernelError",
    "Module",
    "PythonKernel",
    "SourceModule",
    "Stream",
    "TranslationError",
    "accumulate",
    "activemask",
    "all_sync",
    "any_sync",
    "argmax",
    "argmin",
    "argsort",
    "as_cuda_array",
    "as_device_array",
    "atomic",
    "axpy",
    "ballot_sync",
    "bincount",
    "block",
    "blockDim",
    "blockIdx",
    "brev",
    "cbrt",
    "clz",
    "complex128",
    "complex64",
    "const",
    "count_nonzero",
    "cumprod",
    "cumsum",
    "current_device",
    "default_stream",
    "device_array",
    "device_array_like",
    "devices",
    "dot",
    "eq_sync",
    "event",
    "event_elapsed_time",
    "external_stream",
    "extract",
    "ffs",
    "fft",
    "flatnonzero",
    "float16",
    "float32",
    "float64",
    "fma",
    "from_cuda_array_interface",
    "get_current_device",
    "graph",
    "grid",
    "gridDim",
    "gridsize",
    "histogram",
    "int16",
    "int32",
    "int64",
    "int8",
    "is_available",
    "is_cuda_array",
    "jit",
    "kernel",
    "laneid",
    "lanemask_lt",
    "load_assembly",
    "load_module",
    "load_opencl",
    "load_ptx",
    "local",
    "match_all_sync",
    "match_any_sync",
    "matmul",
    "pinned_array",
    "pinned_array_like",
    "popc",
    "prod",
    "select_device",
    "selp",
    "shared",
    "shfl_down_sync",
    "shfl_sync",
    "shfl_up_sync",
    "shfl_xor_sync",
    "sort",
    "sort_by_key",
    "stream",
    "synchronize",
    "syncthreads",
    "syncthreads_and",
    "syncthreads_count",
    "syncthreads_or",
    "syncwarp",
    "threadIdx",
    "threadfence",
    "threadfence_block",
    "threadfence_system",
    "to_device",
    "uint16",
    "uint32",
    "uint64",
    "uint8",
    "warp",
    "warpsize",
]
