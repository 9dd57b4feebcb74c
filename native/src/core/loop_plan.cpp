#include "core/loop_plan.h"

#include <algorithm>
#include <bit>

namespace cilica {

LoopPlan::LoopPlan(const Kernel& kernel, const cilica_loop_descriptor& loop, const cilica_device_properties& device,
                   uint32_t max_threads_per_block)
    : signature_(*kernel.signature()) {
  const std::array<std::array<int64_t, 2>, 3> ranges{
      {{loop.from0, loop.to0}, {loop.from1, loop.to1}, {loop.from2, loop.to2}}};
  for (uint32_t axis = 0; axis < signature_.loop_rank; ++axis) {
    const auto [from, to] = ranges.at(signature_.loop_index_on_axis.at(axis));
    if (!signature_.has_long_indices && from < to && (from < INT32_MIN || to > int64_t{INT32_MAX} + 1)) {
      reject("Kernel '{}' counts in an int, which cannot run from {} to {}. Give it long indices.", kernel.name(), from,
             to);
    }
    axes_.at(axis).from = from;
    axes_.at(axis).length = from < to ? static_cast<uint64_t>(to) - static_cast<uint64_t>(from) : 0;
  }

  const uint32_t threads = std::bit_floor(std::min(max_threads_per_block, device.max_threads_per_block));
  if ((device.flags & CILICA_DEVICE_IS_GPU) != 0) {
    shape_for_gpu(threads);
  } else {
    shape_for_cores(threads, device.processor_count);
  }

  const std::array max_threads{device.max_block.x, device.max_block.y, device.max_block.z};
  const std::array max_blocks{device.max_grid.x, device.max_grid.y, device.max_grid.z};
  for (size_t i = 0; i < axes_.size(); ++i) {
    Axis& axis = axes_.at(i);
    axis.threads = std::min(axis.threads, max_threads.at(i));
    axis.most_at_once = std::min(max_blocks.at(i), INT32_MAX / axis.threads) * axis.threads;
  }
}

/// A warp lies along x. The other axes get the rest of the block, so that its threads' neighbours are shared.
void LoopPlan::shape_for_gpu(uint32_t threads) {
  constexpr uint32_t kThreads = 256;
  constexpr uint32_t kWarp = 32;
  uint32_t left = std::min(threads, kThreads);
  const auto widen = [&](Axis& axis, uint32_t up_to) {
    for (; left > 1 && axis.threads < std::min<uint64_t>(axis.length, up_to); left /= 2) axis.threads *= 2;
  };
  widen(axes_[0], kWarp);
  widen(axes_[1], kThreads);
  widen(axes_[2], kThreads);
  widen(axes_[0], kThreads);
}

/// A block is one task. Long rows suit vector instructions, but each core needs several tasks to even out the work.
void LoopPlan::shape_for_cores(uint32_t threads, uint32_t cores) {
  constexpr uint32_t kTasksPerCore = 4;
  const double size = static_cast<double>(axes_[0].length) * static_cast<double>(axes_[1].length) *
                      static_cast<double>(axes_[2].length);
  const uint32_t share =
      std::bit_floor(static_cast<uint32_t>(std::clamp<double>(size / (kTasksPerCore * cores), 1, threads)));
  axes_[0].threads =
      static_cast<uint32_t>(std::min<uint64_t>(share, std::bit_ceil(std::min<uint64_t>(axes_[0].length, threads))));
}

bool LoopPlan::is_empty() const {
  return std::ranges::any_of(axes_, [](const Axis& axis) { return axis.length == 0; });
}

translator::LoopRange LoopPlan::range() const {
  translator::LoopRange range{};
  for (uint32_t i = 0; i < signature_.loop_rank; ++i) {
    const Axis& axis = axes_.at(i);
    range.first.at(signature_.loop_index_on_axis.at(i)) =
        static_cast<int64_t>(static_cast<uint64_t>(axis.from) + axis.done);
    range.count.at(signature_.loop_index_on_axis.at(i)) = axis.count();
  }
  return range;
}

bool LoopPlan::advance() {
  for (Axis& axis : axes_) {
    axis.done += axis.count();
    if (axis.done < axis.length) return true;
    axis.done = 0;
  }
  return false;
}

}  // namespace cilica
