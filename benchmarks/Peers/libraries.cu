// CUB and cuBLAS as peers. Each array is made once, for the largest size that is timed.
#include <cublas_v2.h>

#include <cub/cub.cuh>

namespace {

int* input;
int* keys;
int* output;
void* scratch;
size_t scratch_bytes;
cublasHandle_t blas;

}  // namespace

extern "C" int load(const int* values, int count) {
  const size_t bytes = sizeof(int) * count;
  for (void* old : {static_cast<void*>(input), static_cast<void*>(keys), static_cast<void*>(output), scratch})
    cudaFree(old);
  scratch_bytes = (2 * bytes) + (1 << 24);
  cudaMalloc(&input, bytes);
  cudaMalloc(&keys, bytes);
  cudaMalloc(&output, bytes);
  cudaMalloc(&scratch, scratch_bytes);
  return cudaMemcpy(input, values, bytes, cudaMemcpyHostToDevice);
}

extern "C" int fetch(int* values, int count) {
  return cudaMemcpy(values, output, sizeof(int) * count, cudaMemcpyDeviceToHost);
}

extern "C" int finish(int) { return cudaDeviceSynchronize(); }

extern "C" int reduce(int count) {
  int sum = 0;
  cub::DeviceReduce::Sum(scratch, scratch_bytes, input, output, count);
  return fetch(&sum, 1);
}

extern "C" int scan(int count) { return cub::DeviceScan::InclusiveSum(scratch, scratch_bytes, input, output, count); }

extern "C" int sort(int count) {
  cudaMemcpyAsync(keys, input, sizeof(int) * count, cudaMemcpyDeviceToDevice);
  return cub::DeviceRadixSort::SortKeys(scratch, scratch_bytes, keys, output, count);
}

// By default, cuBLAS uses no tensor cores for floats.
extern "C" int square(int side) {
  const float one = 1, zero = 0;
  const auto* matrix = reinterpret_cast<const float*>(input);
  if (blas == nullptr) cublasCreate(&blas);
  return cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, side, side, side, &one, matrix, side, matrix, side, &zero,
                     reinterpret_cast<float*>(output), side);
}
