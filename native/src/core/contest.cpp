#include "core/contest.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <sstream>

#include "platform/background.h"
#include "platform/host.h"

namespace cilica {
namespace {

using translator::Arrangement;

constexpr uint32_t kLaunchesBefore = 8;
constexpr size_t kRounds = 3;
/// The timing of a shorter launch is mostly that of the host.
constexpr double kShortestSeconds = 20e-6;
/// A rival must take less than this share of the model's time.
constexpr double kClearWin = 0.97;

std::optional<Arrangement> forced_arrangement() {
  const std::string setting = platform::environment_variable("CILICA_ARRANGEMENT");
  if (setting.empty()) return std::nullopt;
  Arrangement forced;
  std::istringstream numbers(setting);
  numbers >> forced.rows >> forced.width >> forced.block_threads;
  if (!numbers || forced.rows - 1 >= 8 || !std::has_single_bit(forced.width) || forced.width > 16 ||
      forced.block_threads > 1024)
    reject("CILICA_ARRANGEMENT is '{}'. Set it to rows, width and threads, such as '2 4 128', or unset it.", setting);
  return forced;
}

}  // namespace

Contest::Contest(Device& device, translator::Kernel kernel, translator::Variant variant, bool is_eager)
    : device_(device),
      kernel_(std::move(kernel)),
      variant_(std::move(variant)),
      is_eager_(is_eager),
      key_(disk_cache::key_of({"winner", device.properties().name, kernel_.specialised(variant_).fingerprint()})) {
  const std::optional<std::string> winner = is_eager ? std::nullopt : disk_cache::load(key_);
  std::optional<Arrangement> arrangement = forced_arrangement();
  if (!arrangement && winner && winner->size() == sizeof(Arrangement))
    std::memcpy(&arrangement.emplace(), winner->data(), sizeof(Arrangement));
  leader_ = entrants_.emplace_back(build(arrangement)).code.get();
  if (!winner && leader().info().rivals.count != 0) phase_ = Phase::Waiting;
}

Contest::Entrant Contest::build(std::optional<Arrangement> arrangement) const {
  translator::Variant variant = variant_;
  variant.arrangement = arrangement;
  return {arrangement, device_.backend().compile(kernel_.specialised(std::move(variant)))};
}

void Contest::build_rivals() {
  for (const Arrangement& rival : leader().info().rivals.all()) {
    try {
      Entrant entrant = build(rival);
      const std::lock_guard lock(mutex_);
      entrants_.push_back(std::move(entrant));
    } catch (const std::exception&) {
      if (is_eager_) throw;
    }
  }
  phase_ = Phase::Racing;
}

size_t Contest::trials_wanted() const {
  return phase_ == Phase::Probing ? 1 : phase_ == Phase::Racing ? kRounds * entrants_.size() : 0;
}

void Contest::judge(std::unique_lock<platform::Mutex>& lock) {
  if (trials_.empty() || trials_.size() < trials_wanted()) return;
  if (!std::ranges::all_of(trials_, [](const Trial& each) { return each.end->is_reached(); })) return;
  // Whatever disturbs a timing makes it longer.
  std::vector<double> seconds(entrants_.size(), HUGE_VAL);
  for (size_t i = 0; i < trials_.size(); ++i) {
    double& best = seconds[i % seconds.size()];
    best = std::min(best, trials_[i].end->seconds_since(*trials_[i].start));
  }
  trials_.clear();

  if (phase_ == Phase::Racing) {
    seconds.front() *= kClearWin;
    const auto& [arrangement, code] =
        entrants_[static_cast<size_t>(std::ranges::min_element(seconds) - seconds.begin())];
    leader_ = code.get();
    phase_ = Phase::Over;
    disk_cache::store(key_, arrangement
                                ? std::string_view(reinterpret_cast<const char*>(&*arrangement), sizeof *arrangement)
                                : "model");
  } else if (is_eager_) {
    phase_ = Phase::Building;
    lock.unlock();
    build_rivals();
    lock.lock();
  } else if (seconds.front() < kShortestSeconds) {
    phase_ = Phase::Over;
  } else {
    phase_ = Phase::Building;
    platform::run_in_background([weak = weak_from_this()] {
      if (const std::shared_ptr<Contest> self = weak.lock()) self->build_rivals();
    });
  }
}

void Contest::launch(const Stream::Turn& turn, const backend::Launch& launch) {
  std::unique_lock lock(mutex_);
  if (phase_ == Phase::Waiting && (++launches_ >= kLaunchesBefore || is_eager_)) phase_ = Phase::Probing;
  judge(lock);
  if (trials_.size() >= trials_wanted()) {
    lock.unlock();
    return turn.launch({leader(), launch});
  }
  Trial trial{turn->record(), nullptr};
  turn.launch({*entrants_[trials_.size() % entrants_.size()].code, launch});
  trial.end = turn->record();
  trials_.push_back(std::move(trial));
}

}  // namespace cilica
