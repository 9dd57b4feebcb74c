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

  [[nodiscard]] Device& device() const { return device_; }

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

/// Its zeros are written by the stream that first uses it, so that making one waits for nothing.
class Buffer : public Allocation, public std::enable_shared_from_this<Buffer> {
 public:
  Buffer(Device& device, uint64_t size, bool zeroed);
  /// Over memory that stays its owner's.
  Buffer(Device& device, const backend::BorrowedMemory& memory, uint64_t size);

  Buffer(const Buffer&) = delete;
  Buffer& operator=(const Buffer&) = delete;
  ~Buffer();

  /// Null if the buffer is empty.
  [[nodiscard]] backend::Memory* memory() const { return block_.memory.get(); }
  /// Must come before any work on the memory is queued.
  void make_ready(const Stream::Turn& turn) {
    if (!is_ready_.load(std::memory_order_acquire)) write_zeros(turn);
  }

  /// For others, who may use the memory on streams that we do not know. Throws on OpenCL.
  [[nodiscard]] uint64_t address();
  /// Throws unless the device is the host.
  [[nodiscard]] void* host_pointer();

  void write(Stream& stream, uint64_t offset, const void* source, uint64_t size);
  void read(Stream& stream, uint64_t offset, void* destination, uint64_t size);
  void write_async(Stream& stream, uint64_t offset, const std::shared_ptr<Pinned>& source, uint64_t source_offset,
                   uint64_t size);
  void read_async(Stream& stream, uint64_t offset, const std::shared_ptr<Pinned>& destination,
                  uint64_t destination_offset, uint64_t size);
  void copy_from(Stream& stream, uint64_t offset, const std::shared_ptr<Buffer>& source, uint64_t source_offset,
                 uint64_t size);
  void clear(Stream& stream, uint64_t offset, uint64_t size);

 private:
  void write_zeros(const Stream::Turn& turn);
  backend::Memory& to_read(const Stream::Turn& turn);
  /// Zeros are left out if `size` bytes are all that there are.
  backend::Memory& to_write(const Stream::Turn& turn, uint64_t size);
  void move_within(const Stream::Turn& turn, uint64_t to, uint64_t from, uint64_t size);

  MemoryPool::Block block_;
  std::atomic<bool> returns_to_pool_ = true;
  std::atomic<bool> is_ready_ = true;

  platform::Mutex mutex_;
  bool owes_zeros_ = false;
  std::unique_ptr<backend::Marker> zeros_written_;  ///< For the other streams to wait for.
};

/// Throws unless one allocation on the device may be this large.
void check_allocation_size(const Device& device, uint64_t size);

}  // namespace cilica
