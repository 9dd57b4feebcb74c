#pragma once

#include <memory>
#include <string>

#include "translator/fault.h"
#include "translator/signature.h"
#include "translator/targets.h"
#include "translator/variant.h"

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
  [[nodiscard]] const std::shared_ptr<const kernel::PortableKernel>& portable() const { return portable_; }

  /// The same kernel, whose code will serve only the launches that keep the variant's promises.
  [[nodiscard]] Kernel specialised(Variant variant) const;
  /// Bytes that differ whenever the code for one target would, but for the line numbers in PTX.
  [[nodiscard]] std::string fingerprint() const;
  /// Bytes that differ whenever those would.
  [[nodiscard]] std::string line_numbers() const;

  [[nodiscard]] std::string to_llvm_ir() const;
  [[nodiscard]] DeviceSource to_ptx(const PtxTarget& target) const;
  [[nodiscard]] DeviceSource to_opencl(const OpenClTarget& target) const;
  [[nodiscard]] CpuImage to_cpu(const CpuTarget& target) const;

  [[nodiscard]] Fault explain(const Report& report) const;

 private:
  std::shared_ptr<const kernel::PortableKernel> portable_;
  Variant variant_;
};

}  // namespace cilica::translator
