#pragma once

#include <array>

#include "core/kernel.h"

namespace cilica {

/// The grid and block for a loop. A range that is too long for one grid takes several launches.
class LoopPlan {
 public:
  LoopPlan(const Kernel& kernel, const cilica_loop_descriptor& loop, const cilica_device_properties& device,
           uint32_t max_threads_per_block);

  [[nodiscard]] bool is_empty() const;
  [[nodiscard]] cilica_dim3 block() const { return {axes_[0].threads, axes_[1].threads, axes_[2].threads}; }

  // These describe the current launch.
  [[nodiscard]] cilica_dim3 grid() const { return {axes_[0].blocks(), axes_[1].blocks(), axes_[2].blocks()}; }
  [[nodiscard]] translator::LoopRange range() const;

  /// Moves to the next launch, if there is one.
  bool advance();

 private:
  struct Axis {
    int64_t from = 0;
    uint64_t length = 1;
    uint64_t done = 0;
    uint32_t threads = 1;
    uint32_t most_at_once = 1;

    [[nodiscard]] uint32_t count() const {
      return static_cast<uint32_t>(std::min<uint64_t>(length - done, most_at_once));
    }
    [[nodiscard]] uint32_t blocks() const { return (count() + threads - 1) / threads; }
  };

  void shape_for_gpu(uint32_t threads);
  void shape_for_cores(uint32_t threads, uint32_t cores);

  const translator::Signature& signature_;
  std::array<Axis, 3> axes_;
};

}  // namespace cilica
