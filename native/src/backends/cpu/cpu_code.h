#pragma once

#include <atomic>

#include "backends/backend.h"

namespace cilica::backend::cpu {

inline constexpr uint32_t kMaxThreadsPerBlock = 1024;

/// A kernel in the host's machine code, and the choice of how many threads run it.
class CpuCode final : public Code {
 public:
  explicit CpuCode(const translator::Kernel& kernel);

  /// Returns when every block has run, or soon after a fault has claimed `report`.
  void run(const Launch& launch, translator::Report& report);

 private:
  void run_from_this_thread(const Launch& launch, translator::Report& report);

  translator::CpuNeeds needs_;
  translator::CpuCode code_;
  /// What the last launch cost one core for each kernel thread; 0 before the first. It guides scheduling alone.
  std::atomic<float> nanoseconds_per_thread_ = 0;
};

}  // namespace cilica::backend::cpu
