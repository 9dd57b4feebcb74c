#pragma once

#include <vector>

#include "core/stream.h"
#include "module/disk_cache.h"

namespace cilica {

/// The code of one variant. If the translator could name rivals to its arrangement of threads, and launches go on and
/// take long enough to time, the rivals are built in the background. All then take turns at the user's own launches,
/// and the fastest stays, for later processes too. Nothing runs an extra time, and no launch waits for a timing.
class Contest : public std::enable_shared_from_this<Contest> {
 public:
  /// An eager contest starts at once and waits for its builds, for tests.
  Contest(Device& device, translator::Kernel kernel, translator::Variant variant, bool is_eager);

  /// The best so far. Every entrant lives as long as this object.
  [[nodiscard]] backend::Code& leader() const { return *leader_; }
  [[nodiscard]] bool is_over() const { return phase_ == Phase::Over; }

  void launch(const Stream::Turn& turn, const backend::Launch& launch);

 private:
  enum class Phase : uint8_t { Waiting, Probing, Building, Racing, Over };

  struct Entrant {
    std::optional<translator::Arrangement> arrangement;  ///< Empty for the model's own.
    std::unique_ptr<backend::Code> code;
  };

  struct Trial {
    std::unique_ptr<backend::Marker> start;
    std::unique_ptr<backend::Marker> end;
  };

  [[nodiscard]] Entrant build(std::optional<translator::Arrangement> arrangement) const;
  void build_rivals();
  /// How many launches are timed in this phase.
  [[nodiscard]] size_t trials_wanted() const;
  /// Ends the phase if its trials are all over.
  void judge(std::unique_lock<platform::Mutex>& lock);

  Device& device_;
  const translator::Kernel kernel_;
  const translator::Variant variant_;
  const bool is_eager_;
  const disk_cache::Key key_;

  platform::Mutex mutex_;
  std::vector<Entrant> entrants_;
  std::vector<Trial> trials_;  ///< The entrants take turns, in order.
  uint32_t launches_ = 0;
  std::atomic<Phase> phase_ = Phase::Over;
  std::atomic<backend::Code*> leader_ = nullptr;
};

}  // namespace cilica
