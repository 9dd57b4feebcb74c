#include "core/kernel.h"

#include "core/module.h"

namespace cilica {

Kernel::Kernel(const translator::Kernel& translated)
    : name_(translated.name()),
      translated_(translated),
      signature_(&translated_->signature()),
      id_(std::in_place, translated) {}

Kernel::Kernel(std::shared_ptr<SourceModule> module, std::string name)
    : name_(std::move(name)), module_(std::move(module)) {}

Kernel::~Kernel() {
  // On the host, each launch has collected its own fault.
  if (id_) {
    variants_.for_each_device([](Device& device) {
      if (!device.is_host()) device.settle();
    });
  }
}

const translator::Kernel& Kernel::translated() const {
  if (!translated_) reject("Kernel '{}' is hand-written, and this call is for translated kernels.", name_);
  return *translated_;
}

Variants& Kernel::variants(Device& device) {
  return variants_.get(device, [&] { return std::make_shared<Variants>(*translated_, device); });
}

backend::Code& Kernel::general_code(Device& device) {
  if (translated_) return variants(device).general();
  return hand_written_.get(device, [&] { return module_->library(device).find(name_); });
}

Pick Kernel::code_for(Device& device, const backend::Launch& launch) {
  return translated_ ? variants(device).pick(launch) : Pick{general_code(device)};
}

std::string Kernel::generate(cilica_language language, const Device* device) const {
  // A device of another kind has the default target, as none has.
  const backend::DeviceInfo info = device == nullptr ? backend::DeviceInfo() : device->backend().info();
  if (language == CILICA_LANGUAGE_PTX) return translated().to_ptx(info.ptx_target).text;
  if (language == CILICA_LANGUAGE_OPENCL_C) return translated().to_opencl(info.opencl_target).text;
  return translated().to_llvm_ir();
}

}  // namespace cilica
