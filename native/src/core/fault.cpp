#include "core/fault.h"

#include <optional>
#include <unordered_map>

#include "platform/fork.h"
#include "platform/threads.h"

namespace cilica {
namespace {

struct KernelTable {
  platform::Mutex mutex;
  std::unordered_map<uint32_t, translator::Kernel> kernels;
  uint32_t last_id = 0;
};

translator::Kernel find_kernel(uint32_t id) {
  auto& table = platform::per_process<KernelTable>();
  const std::lock_guard lock(table.mutex);
  const auto found = table.kernels.find(id);
  if (found == table.kernels.end()) throw std::logic_error(fmt::format("A fault names the unknown kernel {}.", id));
  return found->second;
}

std::shared_ptr<const FaultDetails> explain(const translator::Report& report) {
  const translator::Kernel kernel = find_kernel(report.kernel_id);
  return std::make_shared<FaultDetails>(FaultDetails{kernel.name(), report, kernel.explain(report)});
}

}  // namespace

KernelFault::KernelFault(const translator::Report& report) : KernelFault(explain(report)) {}

KernelFault::KernelFault(std::shared_ptr<const FaultDetails> details)
    : Error(CILICA_ERROR_KERNEL_FAULT, details->fault.message), details_(std::move(details)) {}

KernelId::KernelId(const translator::Kernel& kernel) {
  auto& table = platform::per_process<KernelTable>();
  const std::lock_guard lock(table.mutex);
  do {
    value_ = ++table.last_id;
  } while (!table.kernels.try_emplace(value_, kernel).second);
}

KernelId::~KernelId() {
  auto& table = platform::per_process<KernelTable>();
  const std::lock_guard lock(table.mutex);
  table.kernels.erase(value_);
}

}  // namespace cilica
