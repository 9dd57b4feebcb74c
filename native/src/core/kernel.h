#pragma once

#include <optional>
#include <string>

#include "core/per_device.h"
#include "core/variants.h"

namespace cilica {

class SourceModule;

/// A translated or hand-written kernel. It belongs to no device, and is compiled for each on first use.
class Kernel : public std::enable_shared_from_this<Kernel> {
 public:
  explicit Kernel(const translator::Kernel& translated);
  Kernel(std::shared_ptr<SourceModule> module, std::string name);
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  /// Waits for queued launches, whose faults only this kernel can explain.
  ~Kernel();

  [[nodiscard]] const std::string& name() const { return name_; }
  /// Null for a hand-written kernel.
  [[nodiscard]] const translator::Signature* signature() const { return signature_; }
  [[nodiscard]] uint32_t id() const { return id_ ? id_->value() : 0; }
  /// Throws for a hand-written kernel.
  [[nodiscard]] const translator::Kernel& translated() const;

  /// The code that is right for any launch on the device.
  backend::Code& general_code(Device& device);
  /// The fastest code that there is yet for one launch.
  Pick code_for(Device& device, const backend::Launch& launch);

  /// `device` may be null.
  [[nodiscard]] std::string generate(cilica_language language, const Device* device) const;

 private:
  Variants& variants(Device& device);

  std::string name_;
  std::optional<translator::Kernel> translated_;
  const translator::Signature* signature_ = nullptr;
  std::optional<KernelId> id_;
  std::shared_ptr<SourceModule> module_;
  PerDevice<backend::Code> hand_written_;
  PerDevice<Variants> variants_;
};

}  // namespace cilica
