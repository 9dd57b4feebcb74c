#include "core/variants.h"

#include "error.h"
#include "platform/background.h"
#include "platform/host.h"

namespace cilica {
namespace {

constexpr uint32_t kMaxBuilds = 10;
/// A smaller launch is over before a variant could repay the search for it.
constexpr uint64_t kFewestThreads = 2048;
constexpr uint64_t kFewestHostThreads = 256;
/// The first window ends once it has both.
constexpr uint64_t kWindowLaunches = 2;
constexpr uint64_t kWindowThreads = 1 << 15;
/// A first launch of this size gets a variant in place of the general code, which it would have waited for anyway.
constexpr uint64_t kLargeLaunchThreads = 1 << 18;

/// The general code of the CPU device would spend most of its lanes on nothing.
constexpr uint32_t kNarrowestRow = 8;

uint32_t block_threads(const backend::Launch& launch) { return launch.block.x * launch.block.y * launch.block.z; }

bool takes_block(const backend::Code& code, const backend::Launch& launch) {
  return block_threads(launch) <= code.info().max_threads_per_block || code.info().may_exceed_max_threads;
}

enum class Policy : uint8_t { WhenHot, Never, Always };

Policy policy() {
  static const Policy chosen = [] {
    const std::string name = platform::environment_variable("CILICA_VARIANTS");
    if (name.empty()) return Policy::WhenHot;
    if (name != "never" && name != "always")
      reject("CILICA_VARIANTS is '{}'. Set it to never or always, or unset it.", name);
    return name == "never" ? Policy::Never : Policy::Always;
  }();
  return chosen;
}

}  // namespace

Variants::Variants(translator::Kernel kernel, Device& device)
    : kernel_(std::move(kernel)), device_(device), words_(LaunchFacts::steering_words(kernel_.signature())) {}

backend::Code& Variants::general() {
  if (!has_general_.load(std::memory_order_acquire)) {
    const std::lock_guard lock(general_mutex_);
    if (!general_) general_ = device_.backend().compile(kernel_);
    has_general_ = true;
  }
  return *general_;
}

Pick Variants::pick(const backend::Launch& launch) {
  const uint64_t threads =
      block_threads(launch) * std::min<uint64_t>(uint64_t{launch.grid.x} * launch.grid.y * launch.grid.z, UINT32_MAX);
  const cilica_device_kind kind = device_.properties().kind;
  // OpenCL's drivers for processors compile again at a variant's first launch, which would then wait.
  const bool gains = kind != CILICA_DEVICE_OPENCL || (device_.properties().flags & CILICA_DEVICE_IS_GPU) != 0;
  const uint64_t fewest = device_.is_host() ? kFewestHostThreads : kFewestThreads;
  const bool is_watched = policy() == Policy::Always || (policy() == Policy::WhenHot && gains && threads >= fewest);
  const bool is_narrow = device_.is_host() && launch.block.x < kNarrowestRow;
  // On CUDA, code that knows its block keeps to the registers that the block can have.
  const auto needs_own_block = [&] {
    return is_narrow || (kind == CILICA_DEVICE_CUDA && !takes_block(general(), launch));
  };
  if (!is_watched && !needs_own_block()) return {general()};

  LaunchFacts facts(launch, words_, kind != CILICA_DEVICE_OPENCL);
  std::unique_lock lock(mutex_);
  const Built* best = nullptr;
  for (const Built& each : built_) {
    if (best != nullptr && each.facts.count() <= best->facts.count()) continue;
    if (facts.imply(each.facts) && takes_block(each.contest->leader(), launch) &&
        (!is_narrow || each.facts.knows_row()))
      best = &each;
  }
  const bool is_first_and_large = builds_started_ == 0 && !has_general_ && threads >= kLargeLaunchThreads;
  const bool builds_now = is_watched && best == nullptr && builds_started_ < kMaxBuilds &&
                          (is_first_and_large || policy() == Policy::Always);
  if (builds_now) {
    ++builds_started_;
  } else if (is_watched) {
    watch(facts, threads, best != nullptr ? best->facts.count() : 0);
  }
  const bool has_room = built_.size() < 2 * kMaxBuilds;
  lock.unlock();

  if (best != nullptr) return best->pick();
  if (builds_now && policy() == Policy::Always) return build(facts).pick();
  if (const Built* built = builds_now ? try_to_build(facts) : nullptr) return built->pick();
  if (!has_room || !needs_own_block()) return {general()};
  facts.keep_only_block();
  return build(facts).pick();
}

void Variants::watch(const LaunchFacts& facts, uint64_t threads, size_t facts_used) {
  if (is_building_ || builds_started_ >= kMaxBuilds) return;
  if (!window_) window_.emplace(facts);
  window_->shared.intersect(facts);
  window_->least_used = std::min(window_->least_used, facts_used);
  window_->threads += threads;
  if (++window_->launches < kWindowLaunches << builds_started_ || window_->threads < kWindowThreads << builds_started_)
    return;

  const Window ended = *std::exchange(window_, std::nullopt);
  if (ended.shared.count() <= ended.least_used) return;
  ++builds_started_;
  is_building_ = true;
  platform::run_in_background([weak = weak_from_this(), shared = ended.shared] {
    const std::shared_ptr<Variants> self = weak.lock();
    if (!self) return;
    self->try_to_build(shared);
    const std::lock_guard lock(self->mutex_);
    self->is_building_ = false;
  });
}

const Variants::Built& Variants::build(const LaunchFacts& facts) {
  auto contest = std::make_shared<Contest>(device_, kernel_, facts.to_variant(words_), policy() == Policy::Always);
  const std::lock_guard lock(mutex_);
  return built_.emplace_back(facts, std::move(contest));
}

/// If the kernel itself is at fault, the general code says so.
const Variants::Built* Variants::try_to_build(const LaunchFacts& facts) {
  try {
    return &build(facts);
  } catch (const std::exception&) {
    return nullptr;
  }
}

}  // namespace cilica
