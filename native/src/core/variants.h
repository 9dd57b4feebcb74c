#pragma once

#include <list>
#include <optional>

#include "core/contest.h"
#include "core/launch_facts.h"

namespace cilica {

/// The code for a launch.
struct Pick {
  backend::Code& code;
  Contest* contest = nullptr;  ///< If there is one, it queues the launch.
};

/// A translated kernel's code for one device: the general code, and variants built for what its launches had in common.
///
/// Launches are watched in windows. When a window's launches all shared more than their code was built for, a variant
/// is built in the background. Each build doubles the next window, so a value that keeps changing drops out.
class Variants : public std::enable_shared_from_this<Variants> {
 public:
  Variants(translator::Kernel kernel, Device& device);

  /// The code that is right for any launch.
  backend::Code& general();
  /// The best code that there is for a launch. It lives as long as this object.
  Pick pick(const backend::Launch& launch);

 private:
  struct Built {
    LaunchFacts facts;
    std::shared_ptr<Contest> contest;

    [[nodiscard]] Pick pick() const { return {contest->leader(), contest->is_over() ? nullptr : contest.get()}; }
  };

  struct Window {
    LaunchFacts shared;
    uint64_t launches = 0;
    uint64_t threads = 0;
    size_t least_used = SIZE_MAX;  ///< The fewest facts that any of its launches' code was built for.
  };

  void watch(const LaunchFacts& facts, uint64_t threads, size_t facts_used);
  /// These two are called with no lock held.
  const Built& build(const LaunchFacts& facts);
  const Built* try_to_build(const LaunchFacts& facts);

  const translator::Kernel kernel_;
  Device& device_;
  const std::vector<uint32_t> words_;

  platform::Mutex general_mutex_;
  std::unique_ptr<backend::Code> general_;
  std::atomic<bool> has_general_ = false;

  platform::Mutex mutex_;
  std::list<Built> built_;
  std::optional<Window> window_;
  uint32_t builds_started_ = 0;
  bool is_building_ = false;
};

}  // namespace cilica
