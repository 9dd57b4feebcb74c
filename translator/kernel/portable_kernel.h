#pragma once

#include <optional>
#include <string>
#include <vector>

#include "kernel/refusal.h"
#include "kernel/source_map.h"
#include "translator/fault.h"
#include "translator/signature.h"

namespace cilica::translator::kernel {

/// The name of a portable kernel's entry, which takes and returns nothing.
inline constexpr const char* kEntryName = "cilica.entry";

struct FaultSite {
  FaultKind kind;
  std::string text;  ///< An exception's type and message, or an assertion's message.
  CallChain chain;
};

/// Every kernel has this site, for the faults that targets add at barriers.
inline constexpr uint32_t kDivergentBarrierSite = 0;

/// What a front end hands to the targets: flat IR with generic pointers, which says nothing of any device.
struct PortableKernel {
  std::string name;
  Signature signature;
  SourceMap sources;
  std::vector<FaultSite> fault_sites{{FaultKind::DivergentBarrier, {}, {}}};
  std::optional<PlacedRefusal> recursion;  ///< What a target without a call stack reports.
  std::string bitcode;

  [[noreturn]] void refuse(const std::vector<PlacedRefusal>& refusals) const {
    kernel::refuse(name, sources, refusals);
  }
};

Fault explain_fault(const PortableKernel& kernel, const Report& report);

}  // namespace cilica::translator::kernel
