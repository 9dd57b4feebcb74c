#include "core/buffer.h"

#include <algorithm>
#include <cstring>

namespace cilica {
namespace {

void check_has_addresses(const Device& device) {
  if (device.properties().kind == CILICA_DEVICE_OPENCL) {
    reject("Memory on {} has no address, so it cannot be shared with other libraries. Copy it through the host.",
           device.label());
  }
}

}  // namespace

void check_allocation_size(const Device& device, uint64_t size) {
  if (size > device.properties().max_buffer_bytes) {
    fail(CILICA_ERROR_OUT_OF_MEMORY, "{} bytes are more than {} can hold in one buffer, which is {}.", size,
         device.label(), device.properties().max_buffer_bytes);
  }
}

Allocation::Allocation(Device& device, uint64_t size, const char* noun) : device_(device), size_(size), noun_(noun) {
  check_allocation_size(device, size);
}

void Allocation::reject_range(const Device& device, uint64_t offset, uint64_t size) const {
  check_same_device(device, device_, noun_);
  reject("{} bytes at offset {} do not fit in the {}, which has {}.", size, offset, noun_, size_);
}

Pinned::Pinned(Device& device, uint64_t size)
    : Allocation(device, size, "pinned memory"),
      memory_(device.backend().allocate_pinned(std::max<size_t>(static_cast<size_t>(size), 1))) {
  std::memset(memory_->data(), 0, static_cast<size_t>(size));
}

Buffer::Buffer(Device& device, uint64_t size, bool zeroed) : Allocation(device, size, "buffer") {
  if (size != 0) memory_ = device.backend().allocate(static_cast<size_t>(size), zeroed);
}

Buffer::Buffer(Device& device, const backend::BorrowedMemory& memory, uint64_t size)
    : Allocation(device, size, "buffer") {
  check_has_addresses(device);
  if (size == 0) return;
  const uint64_t address = memory.address();
  if (address == 0 || address > UINTPTR_MAX - size || !device.backend().owns_address(address)) {
    reject("The address {:#x} is not in the memory of {}.", address, device.label());
  }
  memory_ = std::make_unique<backend::BorrowedMemory>(address);
}

uint64_t Buffer::address() const {
  check_has_addresses(device());
  return memory_ ? memory_->address() : 0;
}

void* Buffer::host_pointer() const {
  if (!device().is_host()) reject("A buffer of {} has no address on the host. Copy it instead.", device().label());
  // NOLINTNEXTLINE(performance-no-int-to-ptr): back ends give addresses as numbers.
  return memory_ ? reinterpret_cast<void*>(static_cast<uintptr_t>(memory_->address())) : nullptr;
}

void Buffer::write(Stream& stream, uint64_t offset, const void* source, uint64_t size) {
  check_range(stream.device(), offset, size);
  const Stream::Turn turn(stream);
  turn.synchronize();
  if (size != 0) turn->write(*memory_, offset, source, static_cast<size_t>(size));
}

void Buffer::read(Stream& stream, uint64_t offset, void* destination, uint64_t size) const {
  check_range(stream.device(), offset, size);
  const Stream::Turn turn(stream);
  turn.synchronize();
  if (size != 0) turn->read(*memory_, offset, destination, static_cast<size_t>(size));
}

void Buffer::write_async(Stream& stream, uint64_t offset, const Pinned& source, uint64_t source_offset, uint64_t size) {
  check_range(stream.device(), offset, size);
  source.check_range(stream.device(), source_offset, size);
  if (size == 0) return;
  const Stream::Turn turn(stream);
  turn->write_async(*memory_, offset, source.memory(), static_cast<size_t>(source_offset), static_cast<size_t>(size));
}

void Buffer::read_async(Stream& stream, uint64_t offset, Pinned& destination, uint64_t destination_offset,
                        uint64_t size) const {
  check_range(stream.device(), offset, size);
  destination.check_range(stream.device(), destination_offset, size);
  if (size == 0) return;
  const Stream::Turn turn(stream);
  turn->read_async(*memory_, offset, destination.memory(), static_cast<size_t>(destination_offset),
                   static_cast<size_t>(size));
}

void Buffer::copy_from(Stream& stream, uint64_t offset, const Buffer& source, uint64_t source_offset, uint64_t size) {
  check_range(stream.device(), offset, size);
  source.check_range(stream.device(), source_offset, size);
  if (size == 0) return;
  const Stream::Turn turn(stream);
  if (&source == this && offset < source_offset + size && source_offset < offset + size) {
    move_within(turn, offset, source_offset, size);
  } else {
    turn->copy(*memory_, offset, *source.memory_, source_offset, static_cast<size_t>(size));
  }
}

// No driver copies between overlapping ranges. Go through a temporary, starting at the end that is overwritten first.
void Buffer::move_within(const Stream::Turn& turn, uint64_t to, uint64_t from, uint64_t size) {
  constexpr uint64_t kPieceBytes = 4 << 20;
  backend::Memory& temporary = turn.temporary(0, static_cast<size_t>(std::min(size, kPieceBytes)));
  for (uint64_t done = 0; done < size; done += kPieceBytes) {
    const auto piece = static_cast<size_t>(std::min(size - done, kPieceBytes));
    const uint64_t start = to < from ? done : size - done - piece;
    turn->copy(temporary, 0, *memory_, from + start, piece);
    turn->copy(*memory_, to + start, temporary, 0, piece);
  }
}

void Buffer::clear(Stream& stream, uint64_t offset, uint64_t size) {
  check_range(stream.device(), offset, size);
  if (size == 0) return;
  const Stream::Turn turn(stream);
  turn->clear(*memory_, offset, static_cast<size_t>(size));
}

}  // namespace cilica
