// A layer for the OpenCL loader that puts the limits of a Mali-T628 on a real device, and enforces them.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>
#include <string.h>

// A kernel that uses many registers runs in smaller groups than the device's largest.
enum { DEVICE_GROUP = 256, KERNEL_GROUP = 64, ARGUMENT_BYTES = 1024 };

static const cl_icd_dispatch* real;
static cl_icd_dispatch limited;

static cl_int answer(const void* value, size_t size, size_t room, void* out, size_t* out_size) {
  if (out != NULL && room < size) return CL_INVALID_VALUE;
  if (out != NULL) memcpy(out, value, size);
  if (out_size != NULL) *out_size = size;
  return CL_SUCCESS;
}

#define ANSWER(type, ...) answer(&(type){__VA_ARGS__}, sizeof((type){__VA_ARGS__}), room, out, out_size)

static cl_int device_info(cl_device_id device, cl_device_info what, size_t room, void* out, size_t* out_size) {
  switch (what) {
    case CL_DEVICE_TYPE:
      return ANSWER(cl_device_type, CL_DEVICE_TYPE_GPU);
    case CL_DEVICE_VERSION:
      return ANSWER(char[], "OpenCL 1.2 v1.r9p0");
    case CL_DEVICE_EXTENSIONS:
      return ANSWER(char[], "cl_khr_fp64 cl_khr_global_int32_base_atomics cl_khr_local_int32_base_atomics");
    case CL_DEVICE_MAX_WORK_GROUP_SIZE:
      return ANSWER(size_t, DEVICE_GROUP);
    case CL_DEVICE_MAX_WORK_ITEM_SIZES:
      return ANSWER(size_t[], DEVICE_GROUP, DEVICE_GROUP, DEVICE_GROUP);
    case CL_DEVICE_MAX_PARAMETER_SIZE:
      return ANSWER(size_t, ARGUMENT_BYTES);
    case CL_DEVICE_LOCAL_MEM_SIZE:
      return ANSWER(cl_ulong, 32768);
    default:
      return real->clGetDeviceInfo(device, what, room, out, out_size);
  }
}

static cl_int group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info what, size_t room, void* out,
                         size_t* out_size) {
  if (what == CL_KERNEL_WORK_GROUP_SIZE) return ANSWER(size_t, KERNEL_GROUP);
  return real->clGetKernelWorkGroupInfo(kernel, device, what, room, out, out_size);
}

static cl_program create_program(cl_context context, cl_uint count, const char** texts, const size_t* lengths,
                                 cl_int* result) {
  // OpenCL C spells its 32-bit atomics atomic_, and its 64-bit ones atom_.
  if (lengths == NULL && strstr(texts[0], "atom_") != NULL) {
    *result = CL_INVALID_VALUE;
    return NULL;
  }
  return real->clCreateProgramWithSource(context, count, texts, lengths, result);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  if (value != NULL && size > ARGUMENT_BYTES) return CL_OUT_OF_RESOURCES;
  return real->clSetKernelArg(kernel, index, size, value);
}

static cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t* offset, const size_t* global,
                     const size_t* local, cl_uint waits, const cl_event* events, cl_event* event) {
  size_t threads = 1;
  for (cl_uint axis = 0; local != NULL && axis < rank; ++axis) threads *= local[axis];
  if (threads > KERNEL_GROUP) return CL_OUT_OF_RESOURCES;
  return real->clEnqueueNDRangeKernel(queue, kernel, rank, offset, global, local, waits, events, event);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetLayerInfo(cl_layer_info what, size_t room, void* out, size_t* out_size) {
  return what == CL_LAYER_API_VERSION ? ANSWER(cl_layer_api_version, CL_LAYER_API_VERSION_100) : CL_INVALID_VALUE;
}

cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* target, cl_uint* out_count, const cl_icd_dispatch** out) {
  (void)count;
  real = target;
  limited.clGetDeviceInfo = device_info;
  limited.clGetKernelWorkGroupInfo = group_info;
  limited.clCreateProgramWithSource = create_program;
  limited.clSetKernelArg = set_argument;
  limited.clEnqueueNDRangeKernel = launch;
  *out_count = sizeof limited / sizeof(void*);
  *out = &limited;
  return CL_SUCCESS;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
