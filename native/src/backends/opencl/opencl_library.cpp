#include "backends/opencl/opencl_library.h"

#include <algorithm>
#include <array>

#include "backends/opencl/opencl_code.h"
#include "backends/opencl/opencl_memory.h"
#include "error.h"

namespace cilica::backend::opencl {
namespace {

std::optional<cilica_type> number_type(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, cilica_type>, 10> kTypes = {{
      {"char", CILICA_TYPE_INT8},
      {"uchar", CILICA_TYPE_UINT8},
      {"short", CILICA_TYPE_INT16},
      {"ushort", CILICA_TYPE_UINT16},
      {"int", CILICA_TYPE_INT32},
      {"uint", CILICA_TYPE_UINT32},
      {"long", CILICA_TYPE_INT64},
      {"ulong", CILICA_TYPE_UINT64},
      {"float", CILICA_TYPE_FLOAT32},
      {"double", CILICA_TYPE_FLOAT64},
  }};
  if (name.ends_with('*')) name.remove_suffix(1);
  for (const auto& [spelling, type] : kTypes) {
    if (spelling == name) return type;
  }
  return std::nullopt;
}

class SourceCode final : public OpenClCode {
 public:
  SourceCode(const Context& context, cl_program program, const std::string& entry)
      : OpenClCode(context, program, entry, entry),
        base_alignment_(query<cl_uint>(api().clGetDeviceInfo, context.device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8) {
    const auto count = query<cl_uint>(api().clGetKernelInfo, handle(), CL_KERNEL_NUM_ARGS);
    for (cl_uint index = 0; index < count; ++index) read_parameter(index);
  }

  [[nodiscard]] bool can_fault() const override { return false; }

 private:
  void read_parameter(cl_uint index) {
    const auto about = api().clGetKernelArgInfo;
    const auto space = query<cl_kernel_arg_address_qualifier>(about, handle(), index, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
      shared_indices_.push_back(index);
      return;
    }
    SourceParameter parameter;
    parameter.name = query<std::string>(about, handle(), index, CL_KERNEL_ARG_NAME);
    parameter.type_name = query<std::string>(about, handle(), index, CL_KERNEL_ARG_TYPE_NAME);
    if (query<cl_kernel_arg_access_qualifier>(about, handle(), index, CL_KERNEL_ARG_ACCESS_QUALIFIER) !=
            CL_KERNEL_ARG_ACCESS_NONE ||
        parameter.type_name == "sampler_t") {
      fail(CILICA_ERROR_UNSUPPORTED, "Kernel '{}' takes '{}' as {}. Only values and pointers can be passed.", name(),
           parameter.name, parameter.type_name);
    }
    parameter.takes_value = space == CL_KERNEL_ARG_ADDRESS_PRIVATE;
    parameter.takes_array = !parameter.takes_value;
    parameter.type = number_type(parameter.type_name);
    const auto qualifiers = query<cl_kernel_arg_type_qualifier>(about, handle(), index, CL_KERNEL_ARG_TYPE_QUALIFIER);
    parameter.may_be_written = space == CL_KERNEL_ARG_ADDRESS_GLOBAL && (qualifiers & CL_KERNEL_ARG_TYPE_CONST) == 0;
    info_.source_parameters.push_back(std::move(parameter));
    argument_indices_.push_back(index);
  }

  std::vector<OwnedBuffer> set_arguments(cl_mem /*report*/, const Launch& launch) override {
    std::vector<OwnedBuffer> tails;
    for (size_t i = 0; i < launch.arguments.size(); ++i) {
      const Argument& argument = launch.arguments[i];
      if (!argument.is_array) {
        set_argument(argument_indices_[i], argument.size, &launch.argument_block[argument.block_offset]);
        continue;
      }
      cl_mem buffer = argument.memory == nullptr ? nullptr : OpenClMemory::handle(*argument.memory);
      if (buffer != nullptr && argument.offset != 0) {
        buffer = tails.emplace_back(tail_of(buffer, static_cast<size_t>(argument.offset), i)).get();
      }
      set_buffer(argument_indices_[i], buffer);
    }
    for (const cl_uint index : shared_indices_) {
      if (launch.dynamic_shared_bytes == 0 || shared_indices_.size() > 1) {
        reject(
            "Kernel '{}' has {} __local parameters. It may have one, whose size the launch gives as dynamic shared "
            "memory.",
            name(), shared_indices_.size());
      }
      set_shared_memory(index, launch);
    }
    return tails;
  }

  [[nodiscard]] OwnedBuffer tail_of(cl_mem buffer, size_t offset, size_t position) const {
    if (offset % base_alignment_ != 0) {
      reject(
          "Kernel '{}', argument {} ('{}'): hand-written OpenCL C takes an array only at a multiple of {} bytes "
          "into its buffer, not at {}. Pass the offset as a value.",
          name(), position + 1, info_.source_parameters[position].name, base_alignment_, offset);
    }
    const cl_buffer_region region = {offset, query<size_t>(api().clGetMemObjectInfo, buffer, CL_MEM_SIZE) - offset};
    return OwnedBuffer(create("make a sub-buffer", api().clCreateSubBuffer, buffer, CL_MEM_READ_WRITE,
                              CL_BUFFER_CREATE_TYPE_REGION, &region));
  }

  size_t base_alignment_;
  std::vector<cl_uint> argument_indices_;
  std::vector<cl_uint> shared_indices_;
};

class OpenClLibrary final : public Library {
 public:
  OpenClLibrary(const Context& context, const std::string& source)
      : context_(context), program_(build_program(context, source, "-cl-kernel-arg-info", "the OpenCL C")) {}

  std::unique_ptr<Code> find(const std::string& name) override {
    const auto names = query<std::string>(api().clGetProgramInfo, program_.get(), CL_PROGRAM_KERNEL_NAMES);
    if ((";" + names + ";").find(";" + name + ";") == std::string::npos) {
      fail(CILICA_ERROR_NOT_FOUND, "The OpenCL C has no kernel '{}'. Its kernels: {}.", name, names);
    }
    return std::make_unique<SourceCode>(context_, program_.get(), name);
  }

 private:
  const Context& context_;
  OwnedProgram program_;
};

}  // namespace

std::unique_ptr<Library> load_library(const Context& context, const std::string& source) {
  return std::make_unique<OpenClLibrary>(context, source);
}

}  // namespace cilica::backend::opencl
