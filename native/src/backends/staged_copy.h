#pragma once

#include "backends/backend.h"

namespace cilica::backend {

/// Large copies of ordinary host memory. A driver makes them through a pinned buffer of its own, on one thread. Here
/// all cores fill or empty one stage while the device works on the others.
class StagedCopy {
 public:
  static constexpr size_t kStageBytes = size_t{4} << 20;
  static constexpr size_t kStages = 4;
  /// Below this, there is nothing to overlap.
  static constexpr size_t kFewestBytes = 2 * kStageBytes;

  /// `stages` has room for them all.
  StagedCopy(Queue& queue, std::unique_ptr<PinnedMemory> stages) : queue_(queue), stages_(std::move(stages)) {}

  /// These two return when the copy is done.
  void write(Memory& destination, uint64_t offset, const std::byte* source, size_t size);
  void read(Memory& source, uint64_t offset, std::byte* destination, size_t size);

 private:
  Queue& queue_;
  std::unique_ptr<PinnedMemory> stages_;
};

}  // namespace cilica::backend
