#include "core/buffer.h"

#include <algorithm>
#include <cstring>

#include "core/graph.h"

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
  if (size == 0) return;
  const auto bytes = static_cast<size_t>(size);
  block_ = device.pool().take(bytes);
  if (!block_.memory && zeroed) {
    block_ = {device.pool().making_room([&] { return device.backend().allocate_zeros(bytes); }), bytes};
    if (block_.memory) return;
  }
  if (!block_.memory) block_ = {device.allocate(bytes), bytes};
  owes_zeros_ = zeroed;
  is_ready_ = !zeroed;
}

Buffer::~Buffer() {
  if (block_.memory && returns_to_pool_) device().pool().give(std::move(block_));
}

Buffer::Buffer(Device& device, const backend::BorrowedMemory& memory, uint64_t size)
    : Allocation(device, size, "buffer"), returns_to_pool_(false) {
  check_has_addresses(device);
  if (size == 0) return;
  const uint64_t address = memory.address();
  if (address == 0 || address > UINTPTR_MAX - size || !device.backend().owns_address(address)) {
    reject("The address {:#x} is not in the memory of {}.", address, device.label());
  }
  block_.memory = std::make_unique<backend::BorrowedMemory>(address);
}

void Buffer::write_zeros(const Stream::Turn& turn) {
  const std::lock_guard lock(mutex_);
  if (owes_zeros_) {
    turn->clear(*memory(), 0, static_cast<size_t>(size()));
    if (!device().is_later_work_ordered()) zeros_written_ = turn->record();
    owes_zeros_ = false;
  } else if (zeros_written_ && zeros_written_->is_reached()) {
    zeros_written_.reset();
  } else if (zeros_written_) {
    turn->wait_for(*zeros_written_);
  }
  is_ready_ = !zeros_written_;
}

backend::Memory& Buffer::to_read(const Stream::Turn& turn) {
  make_ready(turn);
  return *memory();
}

backend::Memory& Buffer::to_write(const Stream::Turn& turn, uint64_t size) {
  if (size == this->size() && !is_ready_) {
    const std::lock_guard lock(mutex_);
    owes_zeros_ = false;
  }
  return to_read(turn);
}

uint64_t Buffer::address() {
  check_has_addresses(device());
  if (memory() == nullptr) return 0;
  // The zeros may still be queued, and so may work of the memory's last owner.
  if (!is_ready_ || (returns_to_pool_ && !device().is_host())) {
    const std::shared_ptr<Stream> stream = device().any_stream();
    make_ready(Stream::Turn(*stream));
    stream->wait();
    if (!device().is_host()) returns_to_pool_ = false;
    const std::lock_guard lock(mutex_);
    zeros_written_.reset();
    is_ready_ = true;
  }
  return memory()->address();
}

void* Buffer::host_pointer() {
  if (!device().is_host()) reject("A buffer of {} has no address on the host. Copy it instead.", device().label());
  // NOLINTNEXTLINE(performance-no-int-to-ptr): back ends give addresses as numbers.
  return reinterpret_cast<void*>(static_cast<uintptr_t>(address()));
}

void Buffer::write(Stream& stream, uint64_t offset, const void* source, uint64_t size) {
  check_range(stream.device(), offset, size);
  const Stream::Turn turn(stream);
  turn.synchronize();
  if (size != 0) turn->write(to_write(turn, size), offset, source, static_cast<size_t>(size));
}

void Buffer::read(Stream& stream, uint64_t offset, void* destination, uint64_t size) {
  check_range(stream.device(), offset, size);
  const Stream::Turn turn(stream);
  turn.synchronize();
  if (size != 0) turn->read(to_read(turn), offset, destination, static_cast<size_t>(size));
}

void Buffer::write_async(Stream& stream, uint64_t offset, const std::shared_ptr<Pinned>& source, uint64_t source_offset,
                         uint64_t size) {
  check_range(stream.device(), offset, size);
  source->check_range(stream.device(), source_offset, size);
  if (size == 0) return;
  submit(stream, [=, self = shared_from_this()](const Stream::Turn& turn) {
    turn->write_async(self->to_write(turn, size), offset, source->memory(), static_cast<size_t>(source_offset),
                      static_cast<size_t>(size));
  });
}

void Buffer::read_async(Stream& stream, uint64_t offset, const std::shared_ptr<Pinned>& destination,
                        uint64_t destination_offset, uint64_t size) {
  check_range(stream.device(), offset, size);
  destination->check_range(stream.device(), destination_offset, size);
  if (size == 0) return;
  submit(stream, [=, self = shared_from_this()](const Stream::Turn& turn) {
    turn->read_async(self->to_read(turn), offset, destination->memory(), static_cast<size_t>(destination_offset),
                     static_cast<size_t>(size));
  });
}

void Buffer::copy_from(Stream& stream, uint64_t offset, const std::shared_ptr<Buffer>& source, uint64_t source_offset,
                       uint64_t size) {
  check_range(stream.device(), offset, size);
  source->check_range(stream.device(), source_offset, size);
  if (size == 0) return;
  submit(stream, [=, self = shared_from_this()](const Stream::Turn& turn) {
    backend::Memory& from = source->to_read(turn);
    if (source == self && offset < source_offset + size && source_offset < offset + size) {
      self->move_within(turn, offset, source_offset, size);
    } else {
      turn->copy(self->to_write(turn, size), offset, from, source_offset, static_cast<size_t>(size));
    }
  });
}

// No driver copies between overlapping ranges. Go through a temporary, starting at the end that is overwritten first.
void Buffer::move_within(const Stream::Turn& turn, uint64_t to, uint64_t from, uint64_t size) {
  constexpr uint64_t kPieceBytes = 4 << 20;
  backend::Memory& temporary = turn.temporary(0, static_cast<size_t>(std::min(size, kPieceBytes)));
  for (uint64_t done = 0; done < size; done += kPieceBytes) {
    const auto piece = static_cast<size_t>(std::min(size - done, kPieceBytes));
    const uint64_t start = to < from ? done : size - done - piece;
    turn->copy(temporary, 0, *memory(), from + start, piece);
    turn->copy(*memory(), to + start, temporary, 0, piece);
  }
}

void Buffer::clear(Stream& stream, uint64_t offset, uint64_t size) {
  check_range(stream.device(), offset, size);
  if (size == 0) return;
  submit(stream, [=, self = shared_from_this()](const Stream::Turn& turn) {
    turn->clear(self->to_write(turn, size), offset, static_cast<size_t>(size));
  });
}

}  // namespace cilica
