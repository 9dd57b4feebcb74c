#include "kernel/portable_kernel.h"
#include "support/errors.h"

namespace cilica::translator::kernel {
namespace {

std::string cause_of(const FaultSite& site, const Report& report) {
  switch (site.kind) {
    case FaultKind::Index:
      return formatted("index {0} is outside an array of length {1}", report.value, report.limit);
    case FaultKind::DivideByZero:
      return "an integer was divided by zero";
    case FaultKind::Overflow:
      return "an arithmetic operation overflowed";
    case FaultKind::Null:
      return "a null reference was used";
    case FaultKind::Throw:
      return "it threw " + site.text;
    case FaultKind::Assert:
      return site.text.empty() ? "an assertion failed" : "an assertion failed: " + site.text;
    case FaultKind::DivergentBarrier:
      return "threads of one block waited at different barriers. All that have not returned must reach the same one";
    case FaultKind::Recursion:
      return formatted("recursion went deeper than the limit of {0} calls", report.limit);
  }
  internal_error("unknown fault kind");
}

std::string coordinates(const std::array<uint32_t, 3>& at) { return formatted("({0}, {1}, {2})", at[0], at[1], at[2]); }

}  // namespace

Fault explain_fault(const PortableKernel& kernel, const Report& report) {
  if (report.site >= kernel.fault_sites.size()) internal_error("a fault names no site of its kernel");
  FaultSite site = kernel.fault_sites[report.site];
  if (site.kind == FaultKind::Index && report.limit == ArraySlot::kNull) site.kind = FaultKind::Null;
  Fault fault{site.kind, {}, kernel.name, {}, 0};
  fault.message = formatted("The kernel {0} faulted in thread {1} of block {2}: {3}", kernel.name,
                            coordinates(report.thread), coordinates(report.block), cause_of(site, report));
  if (!fault.message.ends_with('.')) fault.message += '.';
  fault.message += kernel.sources.describe(site.chain);
  if (!site.chain.empty()) {
    SourceLine at = kernel.sources.line(site.chain.front());
    fault.method = kernel.sources.name(site.chain.front());
    fault.file = std::move(at.file);
    fault.line = at.line;
  }
  return fault;
}

}  // namespace cilica::translator::kernel
