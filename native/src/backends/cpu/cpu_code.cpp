#include "backends/cpu/cpu_code.h"

#include <algorithm>

#include "backends/cpu/cached_image.h"
#include "backends/cpu/thread_pool.h"
#include "error.h"
#include "platform/float_environment.h"
#include "platform/host_memory.h"
#include "platform/threads.h"

namespace cilica::backend::cpu {
namespace {

/// We do not know how much stack a caller has left, but any thread has this much.
constexpr uint32_t kCallerStackBytes = 64 << 10;
constexpr uint32_t kMaxStackBytes = ThreadPool::kStackBytes - (1 << 20);
/// Work shorter than this is over before other cores could be of help.
constexpr float kSoloNanoseconds = 8000;
constexpr float kChunkNanoseconds = 2000;
/// Each chunk ends with an atomic update of every cell of its totals.
constexpr uint64_t kThreadsPerTotalCell = 1024;

struct Scratch {
  platform::HostMemory memory;
};

class Blocks final : public Job {
 public:
  Blocks(const translator::CpuCode& code, const translator::CpuNeeds& needs, const Launch& launch,
         translator::Report& report)
      : entry_(code.entry),
        arguments_(launch.argument_block.data()),
        grid_(needs.grid.value_or(launch.shape())),
        scratch_bytes_(needs.scratch_bytes(grid_.threads, launch.dynamic_shared_bytes)),
        claimed_(report.claimed) {}

  [[nodiscard]] uint64_t count() const { return uint64_t{grid_.blocks[0]} * grid_.blocks[1] * grid_.blocks[2]; }
  [[nodiscard]] uint32_t threads_per_block() const { return grid_.threads[0] * grid_.threads[1] * grid_.threads[2]; }

  [[nodiscard]] void* enter() const override {
    platform::HostMemory& scratch = platform::per_thread<Scratch>().memory;
    if (scratch.size() < scratch_bytes_) scratch = platform::HostMemory(scratch_bytes_, false);
    return scratch.data();
  }

  bool run(void* scratch, uint64_t first, uint32_t count) const override {
    entry_(arguments_, &grid_, scratch, first, count);
    return claimed_.load(std::memory_order_relaxed) == 0;
  }

 private:
  translator::CpuCode::Entry entry_;
  const void* arguments_;
  translator::Grid grid_;
  uint64_t scratch_bytes_;
  std::atomic_ref<uint32_t> claimed_;
};

/// Long enough to hide the cost of taking it, yet short enough to even out blocks of unequal cost.
uint32_t choose_chunk(uint64_t blocks_per_core, float nanoseconds_per_block, uint64_t fewest) {
  const auto by_time = static_cast<uint64_t>(kChunkNanoseconds / std::max(nanoseconds_per_block, 1.0F));
  const uint64_t chunk =
      std::max(std::clamp(by_time, blocks_per_core / 256, blocks_per_core / 16), std::min(fewest, blocks_per_core / 2));
  return static_cast<uint32_t>(std::clamp<uint64_t>(chunk, 1, ThreadPool::kMaxChunk));
}

}  // namespace

CpuCode::CpuCode(const translator::Kernel& kernel) {
  const translator::CpuImage image = image_of(kernel);
  needs_ = image.needs;
  if (needs_.stack_bytes > kMaxStackBytes) {
    fail(CILICA_ERROR_UNSUPPORTED,
         "Kernel '{}' needs {} bytes of stack, and the CPU device allows {}. Make its local data smaller.",
         kernel.name(), needs_.stack_bytes, kMaxStackBytes);
  }
  info_.max_threads_per_block = kMaxThreadsPerBlock;
  info_.static_shared_bytes = needs_.static_shared_bytes;
  info_.lanes = needs_.lanes;
  info_.rivals = needs_.rivals;
  info_.lane_note =
      image.obstacle.empty()
          ? fmt::format("Kernel '{}' runs {} threads at once.", kernel.name(), needs_.lanes)
          : fmt::format("Kernel '{}' runs one thread at a time, because {}.", kernel.name(), image.obstacle);
  code_ = load(image, kernel.name());
}

void CpuCode::run(const Launch& launch, translator::Report& report) {
  if (needs_.stack_bytes <= kCallerStackBytes) {
    run_from_this_thread(launch, report);
  } else {
    platform::run_on_new_thread(ThreadPool::kStackBytes, [&] { run_from_this_thread(launch, report); });
  }
}

void CpuCode::run_from_this_thread(const Launch& launch, translator::Report& report) {
  const platform::DefaultFloatEnvironment float_environment;
  const Blocks blocks(code_, needs_, launch, report);
  void* scratch = blocks.enter();
  const uint64_t end = blocks.count();
  if (end == 1) {
    blocks.run(scratch, 0, 1);
    return;
  }

  const auto threads_per_block = static_cast<float>(blocks.threads_per_block());
  const float block_time = nanoseconds_per_thread_.load(std::memory_order_relaxed) * threads_per_block;
  const auto remember = [&](float nanoseconds_per_block) {
    nanoseconds_per_thread_.store(nanoseconds_per_block / threads_per_block, std::memory_order_relaxed);
  };
  uint64_t next = 0;
  const auto run_alone = [&](uint64_t most) {
    const auto count = static_cast<uint32_t>(std::min({most, end - next, ThreadPool::kMaxChunk}));
    next = blocks.run(scratch, next, count) ? next + count : end;
  };

  if (block_time > 0 && block_time * static_cast<float>(end) < kSoloNanoseconds) {
    // The estimate is wrong when arguments change the kernel's cost, so start small and watch the clock.
    const Stopwatch stopwatch;
    float elapsed = 0;
    for (uint64_t count = 1; next < end && elapsed < 2 * kSoloNanoseconds; count *= 8) {
      run_alone(count);
      elapsed = stopwatch.nanoseconds();
    }
    remember(elapsed / static_cast<float>(next));
  }

  while (next < end) {
    ThreadPool& pool = ThreadPool::instance();
    const uint64_t fewest = (kThreadsPerTotalCell * needs_.total_cells + needs_.lanes) / blocks.threads_per_block();
    const uint32_t chunk = choose_chunk(end / pool.thread_count(), block_time, fewest);
    if (const std::optional<float> cost = pool.try_run(blocks, scratch, next, end, chunk)) return remember(*cost);
    run_alone(chunk);
  }
}

}  // namespace cilica::backend::cpu
