#pragma once

#include <memory>

#include "core/stream.h"

namespace cilica {

/// What buffers and pinned memory have in common.
class Allocation {
 public:
  [[nodiscard]] uint64_t size() const { return size_; }

  /// Throws unless the range lies inside, and the memory can be used on `device`.
  void check_range(const Device& device, uint64_t offset, uint64_t size) const {
    if (&device != &device_ || offset > size_ || size > size_ - offset) reject_range(device, offset, size);
  }

 protected:
  Allocation(Device& device, uint64_t size, const char* noun);

  [[nodiscard]] const Device& device() const { return device_; }

 private:
  [[noreturn]] void reject_range(const Device& device, uint64_t offset, uint64_t size) const;

  Device& device_;
  uint64_t size_;
  const char* noun_;
};

class Pinned : public Allocation {
 public:
  Pinned(Device& device, uint64_t size);

  [[nodiscard]] backend::PinnedMemory& memory() const { return *memory_; }

 private:
  std::unique_ptr<backend::PinnedMemory> memory_;
};

class Buffer : public Allocation {
 public:
  Buffer(Device& device, uint64_t size, bool zeroed);
  /// Over memory that stays its owner's.
  Buffer(Device& device, const backend::BorrowedMemory& memory, uint64_t size);

  /// Null if the buffer is empty.
  [[nodiscard]] backend::Memory* memory() const { return memory_.get(); }

  /// Throws on OpenCL.
  [[nodiscard]] uint64_t address() const;
  /// Throws unless the device is the host.
  [[nodiscard]] void* host_pointer() const;

  void write(Stream& stream, uint64_t offset, const void* source, uint64_t size);
  void read(Stream& stream, uint64_t offset, void* destination, uint64_t size) const;
  void write_async(Stream& stream, uint64_t offset, const Pinned& source, uint64_t source_offset, uint64_t size);
  void read_async(Stream& stream, uint64_t offset, Pinned& destination, uint64_t destination_offset,
                  uint64_t size) const;
  void copy_from(Stream& stream, uint64_t offset, const Buffer& source, uint64_t source_offset, uint64_t size);
  void clear(Stream& stream, uint64_t offset, uint64_t size);

 private:
  void move_within(const Stream::Turn& turn, uint64_t to, uint64_t from, uint64_t size);

  std::unique_ptr<backend::Memory> memory_;
};

/// Throws unless one allocation on the device may be this large.
void check_allocation_size(const Device& device, uint64_t size);

}  // namespace cilica
