#pragma once

#include <array>
#include <functional>
#include <memory_resource>
#include <span>
#include <vector>

#include "core/buffer.h"
#include "core/kernel.h"

namespace cilica {

/// Turns a handle into its buffer, or throws.
using FindBuffer = std::function<std::shared_ptr<Buffer>(cilica_buffer)>;

/// An array in host memory that has to be copied to the device.
struct HostArray {
  std::byte* data;
  size_t size;
  bool may_be_written;
  size_t argument;  ///< Its position in `Arguments::list`.
};

/// Says, in an argument and in its launch's block, where on the device an array is.
void place_array(backend::Argument& array, std::span<std::byte> block, backend::Memory& memory, uint64_t offset);

/// A launch's arguments, checked and packed. It lives on the stack, and allocates only for very long lists.
class Arguments {
 public:
  Arguments(const Device& device, const FindBuffer& find_buffer) : device_(device), find_buffer_(find_buffer) {}

  void pack_translated(const Kernel& kernel, std::span<const cilica_argument> given,
                       const translator::BlockHeader& header);
  void pack_hand_written(const Kernel& kernel, std::span<const cilica_argument> given,
                         std::span<const backend::SourceParameter> parameters);

  [[nodiscard]] std::span<const std::byte> block() const { return {block_.data(), block_bytes_}; }
  [[nodiscard]] std::span<const backend::Argument> list() const { return list_; }
  [[nodiscard]] std::span<const std::shared_ptr<Buffer>> buffers() const { return buffers_; }
  [[nodiscard]] bool uses_host_memory() const { return uses_host_memory_; }
  /// Empty on a device that uses host memory in place.
  [[nodiscard]] std::span<HostArray> arrays_to_stage() { return arrays_to_stage_; }

  void set_loop_range(const translator::LoopRange& range);

  void place(size_t argument, backend::Memory& memory, uint64_t offset) {
    place_array(list_[argument], block_, memory, offset);
  }

 private:
  void pack(const cilica_argument& given, const translator::Parameter& parameter);
  void pack(const cilica_argument& given, const backend::SourceParameter& parameter);
  void add_array(const cilica_argument& given, uint32_t block_offset, uint32_t alignment, uint64_t elements,
                 bool may_be_written);

  template <typename Parameter>
  void pack_all(const Kernel& kernel, std::span<const cilica_argument> given, std::span<const Parameter> parameters);

  const Device& device_;
  const FindBuffer& find_buffer_;
  bool uses_host_memory_ = false;
  uint32_t block_bytes_ = 0;
  alignas(translator::kBlockAlignment) std::array<std::byte, translator::kMaxBlockBytes> block_;

  std::array<std::byte, 4096> storage_;
  std::pmr::monotonic_buffer_resource arena_{storage_.data(), storage_.size()};
  std::pmr::vector<backend::Argument> list_{&arena_};
  std::pmr::vector<std::shared_ptr<Buffer>> buffers_{&arena_};  ///< Against a release by another thread.
  std::pmr::vector<HostArray> arrays_to_stage_{&arena_};
};

}  // namespace cilica
