#include "core/launch_facts.h"

#include <algorithm>
#include <cstring>

namespace cilica {
namespace {

using translator::ValueType;

uint64_t address_of(const backend::Launch& launch, const backend::Argument& array) {
  uint64_t address = 0;
  std::memcpy(&address, &launch.argument_block[array.block_offset], sizeof address);
  return address;
}

bool are_apart(const backend::Launch& launch) {
  for (const backend::Argument& written : launch.arguments) {
    if (!written.may_be_written) continue;
    const uint64_t start = address_of(launch, written);
    for (const backend::Argument& other : launch.arguments) {
      const uint64_t other_start = address_of(launch, other);
      if (&other != &written && start < other_start + other.bytes && other_start < start + written.bytes) return false;
    }
  }
  return true;
}

bool are_aligned(const backend::Launch& launch) {
  return std::ranges::all_of(launch.arguments, [&](const backend::Argument& array) {
    return array.bytes < translator::Variant::kAlignment ||
           address_of(launch, array) % translator::Variant::kAlignment == 0;
  });
}

}  // namespace

std::vector<uint32_t> LaunchFacts::steering_words(const translator::Signature& signature) {
  std::vector<uint32_t> words;
  const auto add = [&](uint32_t offset, uint32_t bytes) {
    for (uint32_t word = offset & ~3U; word < offset + bytes && words.size() < kMaxWords; word += 4) {
      if (std::ranges::find(words, word) == words.end()) words.push_back(word);
    }
  };
  add(translator::kLoopRangeOffset + offsetof(translator::LoopRange, first), signature.loop_rank * sizeof(int64_t));
  add(translator::kLoopRangeOffset + offsetof(translator::LoopRange, count), signature.loop_rank * sizeof(uint32_t));
  for (const translator::Parameter& parameter : signature.given()) {
    for (uint32_t axis = 0; axis < parameter.rank; ++axis)
      add(parameter.offset + translator::ArraySlot::bytes(axis), axis == 0 && parameter.is_nullable ? 8 : 4);
    const bool is_real = parameter.type == ValueType::Float32 || parameter.type == ValueType::Float64;
    if (parameter.rank == 0 && !is_real && parameter.type != ValueType::Struct) add(parameter.offset, parameter.size);
  }
  for (const translator::Parameter& parameter : signature.given()) {
    if (parameter.rank == 0 && parameter.type == ValueType::Struct) add(parameter.offset, parameter.size);
  }
  return words;
}

LaunchFacts::LaunchFacts(const backend::Launch& launch, std::span<const uint32_t> words, bool has_addresses)
    : size_(kWords + words.size()),
      is_known_(Places().set() >> (kMaxWords - words.size())),
      values_{launch.block.x, launch.block.y, launch.block.z, launch.grid.x, launch.grid.y, launch.grid.z} {
  is_known_[kApart] = has_addresses && are_apart(launch);
  is_known_[kAligned] = has_addresses && are_aligned(launch);
  for (size_t i = 0; i < words.size(); ++i)
    std::memcpy(&values_[kWords + i], &launch.argument_block[words[i]], sizeof(uint32_t));
}

LaunchFacts::Places LaunchFacts::shared_with(const LaunchFacts& other) const {
  uint64_t equal = 0;
  for (size_t i = 0; i < size_; ++i) equal |= uint64_t{values_[i] == other.values_[i]} << i;
  return is_known_ & other.is_known_ & Places(equal);
}

bool LaunchFacts::imply(const LaunchFacts& other) const { return shared_with(other) == other.is_known_; }

void LaunchFacts::intersect(const LaunchFacts& other) { is_known_ = shared_with(other); }

void LaunchFacts::keep_only_block() { is_known_ &= Places((1U << kGrid) - 1); }

translator::Variant LaunchFacts::to_variant(std::span<const uint32_t> words) const {
  translator::Variant variant;
  for (size_t axis = 0; axis < 3; ++axis) {
    variant.block.at(axis) = is_known_[kBlock + axis] ? values_.at(kBlock + axis) : 0;
    variant.grid.at(axis) = is_known_[kGrid + axis] ? values_.at(kGrid + axis) : 0;
  }
  variant.arrays_are_apart = is_known_[kApart];
  variant.arrays_are_aligned = is_known_[kAligned];
  for (size_t i = 0; i < words.size(); ++i) {
    if (is_known_[kWords + i]) variant.words.push_back({words[i], values_.at(kWords + i)});
  }
  return variant;
}

}  // namespace cilica
