// The part of the CUDA Driver API that we use. Each symbol carries its version, which fixes its signature.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace cilica::backend::cuda {

using Result = int;
using DeviceNumber = int;
using Pointer = uintptr_t;
using ContextHandle = struct OpaqueContext*;
using StreamHandle = struct OpaqueStream*;
using EventHandle = struct OpaqueEvent*;
using ModuleHandle = struct OpaqueModule*;
using FunctionHandle = struct OpaqueFunction*;
using LinkHandle = struct OpaqueLink*;
using GraphHandle = struct OpaqueGraph*;
using NodeHandle = struct OpaqueNode*;
using ExecutableHandle = struct OpaqueExecutable*;

/// `CUDA_KERNEL_NODE_PARAMS_v1`.
struct KernelCall {
  FunctionHandle function;
  std::array<unsigned, 3> blocks;
  std::array<unsigned, 3> threads;
  unsigned dynamic_shared_bytes;
  void** values;
  void** extra;
};

// clang-format off
#define CILICA_CUDA_FUNCTIONS(X)                                                                  \
  X(cuInit, , unsigned)                                                                           \
  X(cuDriverGetVersion, , int*)                                                                   \
  X(cuGetErrorString, , Result, const char**)                                                     \
  X(cuDeviceGetCount, , int*)                                                                     \
  X(cuDeviceGet, , DeviceNumber*, int)                                                            \
  X(cuDeviceGetName, , char*, int, DeviceNumber)                                                  \
  X(cuDeviceGetAttribute, , int*, int, DeviceNumber)                                              \
  X(cuDeviceTotalMem, _v2, size_t*, DeviceNumber)                                                 \
  X(cuDevicePrimaryCtxRetain, , ContextHandle*, DeviceNumber)                                     \
  X(cuCtxGetCurrent, , ContextHandle*)                                                            \
  X(cuCtxSetCurrent, , ContextHandle)                                                             \
  X(cuCtxSynchronize, , void)                                                                     \
  X(cuCtxGetLimit, , size_t*, int)                                                                \
  X(cuCtxSetLimit, , int, size_t)                                                                 \
  X(cuMemGetInfo, _v2, size_t*, size_t*)                                                          \
  X(cuMemAlloc, _v2, Pointer*, size_t)                                                            \
  X(cuMemFree, _v2, Pointer)                                                                      \
  X(cuPointerGetAttribute, , void*, int, Pointer)                                                 \
  X(cuMemHostAlloc, , void**, size_t, unsigned)                                                   \
  X(cuMemHostGetDevicePointer, _v2, Pointer*, void*, unsigned)                                    \
  X(cuMemFreeHost, , void*)                                                                       \
  X(cuMemcpyHtoDAsync, _v2, Pointer, const void*, size_t, StreamHandle)                           \
  X(cuMemcpyDtoHAsync, _v2, void*, Pointer, size_t, StreamHandle)                                 \
  X(cuMemcpyDtoDAsync, _v2, Pointer, Pointer, size_t, StreamHandle)                               \
  X(cuMemsetD8Async, , Pointer, unsigned char, size_t, StreamHandle)                              \
  X(cuStreamCreate, , StreamHandle*, unsigned)                                                    \
  X(cuStreamDestroy, _v2, StreamHandle)                                                           \
  X(cuStreamSynchronize, , StreamHandle)                                                          \
  X(cuStreamWaitEvent, , StreamHandle, EventHandle, unsigned)                                     \
  X(cuEventCreate, , EventHandle*, unsigned)                                                      \
  X(cuEventDestroy, _v2, EventHandle)                                                             \
  X(cuEventRecord, , EventHandle, StreamHandle)                                                   \
  X(cuEventQuery, , EventHandle)                                                                  \
  X(cuEventSynchronize, , EventHandle)                                                            \
  X(cuEventElapsedTime, , float*, EventHandle, EventHandle)                                       \
  X(cuModuleLoadDataEx, , ModuleHandle*, const void*, unsigned, int*, void**)                     \
  X(cuModuleUnload, , ModuleHandle)                                                               \
  X(cuModuleGetFunction, , FunctionHandle*, ModuleHandle, const char*)                            \
  X(cuFuncGetAttribute, , int*, int, FunctionHandle)                                              \
  X(cuFuncSetAttribute, , FunctionHandle, int, int)                                               \
  X(cuLaunchKernel, , FunctionHandle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, \
    unsigned, StreamHandle, void**, void**)

// These only make things faster, and are null in a driver that lacks them.
#define CILICA_OPTIONAL_CUDA_FUNCTIONS(X)                                                         \
  X(cuLinkCreate, _v2, unsigned, int*, void**, LinkHandle*)                                       \
  X(cuLinkAddData, _v2, LinkHandle, int, const void*, size_t, const char*, unsigned, int*, void**) \
  X(cuLinkComplete, , LinkHandle, void**, size_t*)                                                \
  X(cuLinkDestroy, , LinkHandle)                                                                  \
  X(cuGraphCreate, , GraphHandle*, unsigned)                                                      \
  X(cuGraphAddKernelNode, , NodeHandle*, GraphHandle, const NodeHandle*, size_t, const KernelCall*) \
  X(cuGraphInstantiate, , ExecutableHandle*, GraphHandle, NodeHandle*, char*, size_t)             \
  X(cuGraphDestroy, , GraphHandle)                                                                \
  X(cuGraphLaunch, , ExecutableHandle, StreamHandle)                                              \
  X(cuGraphExecDestroy, , ExecutableHandle)
// clang-format on

struct Api {
#define CILICA_DECLARE(name, version, ...) Result (*name)(__VA_ARGS__) = nullptr;  // NOLINT(bugprone-macro-parentheses)
  CILICA_CUDA_FUNCTIONS(CILICA_DECLARE)
  CILICA_OPTIONAL_CUDA_FUNCTIONS(CILICA_DECLARE)
#undef CILICA_DECLARE
};

enum ResultCode : uint16_t {
  kSuccess = 0,
  kInvalidValue = 1,
  kOutOfMemory = 2,
  kDeinitialized = 4,
  kStubLibrary = 34,
  kNoDevice = 100,
  kNoBinaryForGpu = 209,
  kEccUncorrectable = 214,
  kInvalidPtx = 218,
  kJitCompilerNotFound = 221,
  kUnsupportedPtxVersion = 222,
  kJitCompilationDisabled = 223,
  kNotReady = 600,
  kIllegalAddress = 700,
  kLaunchOutOfResources = 701,
  kLaunchTimeout = 702,
  kAssert = 710,
  kHardwareStackError = 714,
  kLaunchFailed = 719,
  kTensorMemoryLeak = 721,
  kSystemDriverMismatch = 803,
  kMpsClientTerminated = 810,
};

enum DeviceAttribute : uint8_t {
  kMaxThreadsPerBlock = 1,
  kMaxBlockX = 2,
  kMaxBlockY = 3,
  kMaxBlockZ = 4,
  kMaxGridX = 5,
  kMaxGridY = 6,
  kMaxGridZ = 7,
  kMaxSharedPerBlock = 8,
  kWarpSize = 10,
  kClockRate = 13,
  kMultiprocessorCount = 16,
  kIntegrated = 18,
  kMaxThreadsPerMultiprocessor = 39,
  kComputeCapabilityMajor = 75,
  kComputeCapabilityMinor = 76,
  kMaxSharedPerBlockOptIn = 97,
};

enum FunctionAttribute : uint8_t {
  kFunctionMaxThreadsPerBlock = 0,
  kFunctionSharedBytes = 1,
  kFunctionMaxDynamicSharedBytes = 8,
};

inline constexpr int kJitErrorLog = 5;
inline constexpr int kJitErrorLogBytes = 6;
inline constexpr int kJitInputPtx = 1;
inline constexpr int kLimitStackSize = 0;
inline constexpr int kPointerDeviceOrdinal = 9;
inline constexpr unsigned kStreamNonBlocking = 1;
inline constexpr unsigned kEventDisableTiming = 2;
inline constexpr unsigned kHostAllocDeviceMap = 2;

}  // namespace cilica::backend::cuda
