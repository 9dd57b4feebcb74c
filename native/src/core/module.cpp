#include "core/module.h"

#include <algorithm>

#include "backends/cuda/ptx_entries.h"
#include "backends/source_tokens.h"

namespace cilica {
namespace {

/// Drivers take neither a byte order mark nor, after a backslash, a carriage return.
std::string as_plain_text(std::string_view source) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  std::string text;
  text.reserve(source.size() + 1);
  for (size_t i = 0; i < source.size(); ++i) {
    if (!source.substr(i).starts_with("\r\n")) text += source[i];
  }
  return text + '\n';
}

void check_ptx_has(const std::string& source, const std::string& name) {
  const backend::cuda::PtxEntries entries = backend::cuda::read_ptx_entries(source);
  if (entries.contains(name)) return;
  std::vector<std::string> names;
  for (const auto& entry : entries) names.push_back(entry.first);
  if (names.empty()) names.emplace_back("none");
  fail(CILICA_ERROR_NOT_FOUND, "The PTX has no kernel '{}'. Its kernels: {}.", name, fmt::join(names, ", "));
}

/// Only a device's compiler knows for sure, since macros and included files can make names.
void check_opencl_may_have(const std::string& source, const std::string& name) {
  const std::vector<std::string_view> tokens = backend::split_into_tokens(source);
  const auto has = [&](std::string_view word) { return std::ranges::find(tokens, word) != tokens.end(); };
  if (has(name) || has("include") || source.find("##") != std::string::npos) return;
  fail(CILICA_ERROR_NOT_FOUND, "The OpenCL C has no kernel '{}'.", name);
}

}  // namespace

SourceModule::SourceModule(cilica_language language, std::string_view source)
    : is_ptx_(language == CILICA_LANGUAGE_PTX), source_(as_plain_text(source)) {
  if (language == CILICA_LANGUAGE_LLVM_IR) reject("LLVM IR is for reading only. A module loads from PTX or OpenCL C.");
}

std::shared_ptr<Kernel> SourceModule::create_kernel(const std::string& name, translator::KernelOptions options) {
  if (options.fast_math || options.unchecked)
    reject("Kernel options are for translated kernels, not hand-written ones.");
  (is_ptx_ ? check_ptx_has : check_opencl_may_have)(source_, name);
  return std::make_shared<Kernel>(shared_from_this(), name);
}

std::shared_ptr<Kernel> SourceModule::create_kernel(const translator::MethodChoice& /*method*/,
                                                    translator::KernelOptions /*options*/) {
  reject("Hand-written source has no metadata tokens. Ask for the kernel by name.");
}

backend::Library& SourceModule::library(Device& device) {
  if (device.properties().kind != (is_ptx_ ? CILICA_DEVICE_CUDA : CILICA_DEVICE_OPENCL)) {
    fail(CILICA_ERROR_UNSUPPORTED, "Hand-written {} runs on {} devices only, not on {}.", is_ptx_ ? "PTX" : "OpenCL C",
         is_ptx_ ? "CUDA" : "OpenCL", device.label());
  }
  return libraries_.get(device, [&] { return device.backend().load(source_); });
}

}  // namespace cilica
