#pragma once

#include <memory>
#include <string>

#include "error.h"
#include "translator/kernel.h"

namespace cilica {

struct FaultDetails {
  std::string kernel;
  translator::Report report;
  translator::Fault fault;
};

class KernelFault : public Error {
 public:
  /// Explains the report with the help of the kernel that it names.
  explicit KernelFault(const translator::Report& report);

  [[nodiscard]] const std::shared_ptr<const FaultDetails>& details() const { return details_; }

 private:
  explicit KernelFault(std::shared_ptr<const FaultDetails> details);

  std::shared_ptr<const FaultDetails> details_;
};

/// The number by which a report names a kernel. Reports can be explained while it lives.
class KernelId {
 public:
  explicit KernelId(const translator::Kernel& kernel);
  KernelId(const KernelId&) = delete;
  KernelId& operator=(const KernelId&) = delete;
  ~KernelId();

  [[nodiscard]] uint32_t value() const { return value_; }

 private:
  uint32_t value_ = 0;
};

}  // namespace cilica
