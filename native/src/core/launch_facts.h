#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "backends/backend.h"

namespace cilica {

/// What one launch shows that code could be specialised on, or what several launches had in common.
class LaunchFacts {
 public:
  static constexpr size_t kMaxWords = 56;

  /// The words of a kernel's argument block that can steer it: lengths, a loop's range, and whatever is not a float.
  static std::vector<uint32_t> steering_words(const translator::Signature& signature);

  LaunchFacts(const backend::Launch& launch, std::span<const uint32_t> words, bool has_addresses);

  /// Whether code built for `other` serves the launches that these describe.
  [[nodiscard]] bool imply(const LaunchFacts& other) const;
  /// Forgets whatever `other` does not share.
  void intersect(const LaunchFacts& other);
  void keep_only_block();
  [[nodiscard]] bool knows_row() const { return is_known_[kBlock]; }
  [[nodiscard]] size_t count() const { return is_known_.count(); }

  [[nodiscard]] translator::Variant to_variant(std::span<const uint32_t> words) const;

 private:
  enum Place : uint8_t { kBlock = 0, kGrid = 3, kApart = 6, kAligned = 7, kWords = 8 };
  using Places = std::bitset<kWords + kMaxWords>;

  [[nodiscard]] Places shared_with(const LaunchFacts& other) const;

  size_t size_;
  Places is_known_;
  std::array<uint32_t, kWords + kMaxWords> values_;
};

}  // namespace cilica
