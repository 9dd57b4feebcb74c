#pragma once

#include <memory>
#include <string>

#include "translator/fault.h"
#include "translator/signature.h"
#include "translator/targets.h"

namespace cilica::translator {

namespace kernel {
struct PortableKernel;
}

/// A kernel that has been through a front end and is ready for any target. It never changes, and is safe to use from
/// many threads. Members throw `UserError` or `InternalError`.
class Kernel {
 public:
  explicit Kernel(std::shared_ptr<const kernel::PortableKernel> portable);

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const Signature& signature() const;

  [[nodiscard]] std::string to_llvm_ir() const;
  [[nodiscard]] DeviceSource to_ptx(const PtxTarget& target) const;
  [[nodiscard]] DeviceSource to_opencl(const OpenClTarget& target) const;
  [[nodiscard]] CpuCode to_cpu(const CpuTarget& target) const;

  [[nodiscard]] Fault explain(const Report& report) const;

 private:
  std::shared_ptr<const kernel::PortableKernel> portable_;
};

}  // namespace cilica::translator
