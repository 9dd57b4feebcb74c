// The built-in CPU device. Its queues do each piece of work at once, on the calling thread.
#include <algorithm>
#include <chrono>
#include <cstring>

#include "backends/backend.h"
#include "backends/cpu/cpu_code.h"
#include "platform/host.h"
#include "platform/host_memory.h"

namespace cilica::backend::cpu {
namespace {

class CpuMemory final : public Memory {
 public:
  CpuMemory(size_t size, bool zeroed) : memory_(size, zeroed) {
    address_ = reinterpret_cast<uintptr_t>(memory_.data());
  }

  static std::byte* at(Memory& memory, uint64_t offset) {
    return reinterpret_cast<std::byte*>(static_cast<uintptr_t>(memory.address() + offset));
  }

 private:
  platform::HostMemory memory_;
};

class CpuPinnedMemory final : public PinnedMemory {
 public:
  explicit CpuPinnedMemory(size_t size) : memory_(size, false) { data_ = memory_.data(); }

 private:
  platform::HostMemory memory_;
};

class CpuMarker final : public Marker {
 public:
  bool is_reached() override { return true; }
  void wait() override {}
  double seconds_since(Marker& start) override {
    return std::chrono::duration<double>(time_ - static_cast<CpuMarker&>(start).time_).count();
  }

 private:
  std::chrono::steady_clock::time_point time_ = std::chrono::steady_clock::now();
};

class CpuQueue final : public Queue {
 public:
  void write(Memory& destination, uint64_t offset, const void* source, size_t size) override {
    std::memcpy(CpuMemory::at(destination, offset), source, size);
  }
  void read(Memory& source, uint64_t offset, void* destination, size_t size) override {
    std::memcpy(destination, CpuMemory::at(source, offset), size);
  }
  void write_async(Memory& destination, uint64_t offset, PinnedMemory& source, size_t source_offset,
                   size_t size) override {
    write(destination, offset, source.data() + source_offset, size);
  }
  void read_async(Memory& source, uint64_t offset, PinnedMemory& destination, size_t destination_offset,
                  size_t size) override {
    read(source, offset, destination.data() + destination_offset, size);
  }
  void copy(Memory& destination, uint64_t destination_offset, Memory& source, uint64_t source_offset,
            size_t size) override {
    write(destination, destination_offset, CpuMemory::at(source, source_offset), size);
  }
  void clear(Memory& memory, uint64_t offset, size_t size) override {
    std::memset(CpuMemory::at(memory, offset), 0, size);
  }
  void launch(Code& code, const Launch& launch) override { static_cast<CpuCode&>(code).run(launch, report_); }

  std::unique_ptr<Marker> record() override { return std::make_unique<CpuMarker>(); }
  void wait_for(Marker& /*marker*/) override {}
  void wait() override {}

  translator::Report& report() override { return report_; }
  [[nodiscard]] uint64_t report_address() const override { return reinterpret_cast<uintptr_t>(&report_); }

 private:
  alignas(platform::HostMemory::kAlignment) translator::Report report_{};
};

class CpuDevice final : public Device {
 public:
  CpuDevice() {
    info_.name = platform::cpu_name();
    info_.platform = "Cilica";
    info_.driver_version = CILICA_VERSION;
    cilica_device_properties& properties = info_.properties;
    properties.kind = CILICA_DEVICE_CPU;
    properties.flags = CILICA_DEVICE_HAS_FLOAT64 | CILICA_DEVICE_HAS_INT64_ATOMICS | CILICA_DEVICE_HAS_EXACT_FLOAT32 |
                       CILICA_DEVICE_SHARES_HOST_MEMORY;
    properties.memory_bytes = platform::memory_bytes();
    properties.max_buffer_bytes = std::min<uint64_t>(properties.memory_bytes, PTRDIFF_MAX);
    properties.shared_bytes_per_block = 256 << 10;  // More than any GPU, so that a GPU's kernel runs here.
    properties.max_threads_per_block = kMaxThreadsPerBlock;
    properties.max_block = {kMaxThreadsPerBlock, kMaxThreadsPerBlock, kMaxThreadsPerBlock};
    properties.max_grid = kMaxGrid;
    properties.warp_size = 32;
    properties.processor_count = platform::core_count();
  }

  void warm_up() override {}
  uint64_t free_memory() override { return platform::free_memory_bytes(); }
  std::unique_ptr<Memory> allocate(size_t size) override { return std::make_unique<CpuMemory>(size, false); }
  std::unique_ptr<Memory> allocate_zeros(size_t size) override { return std::make_unique<CpuMemory>(size, true); }
  std::unique_ptr<PinnedMemory> allocate_pinned(size_t size) override {
    return std::make_unique<CpuPinnedMemory>(size);
  }
  std::unique_ptr<Queue> create_queue() override { return std::make_unique<CpuQueue>(); }
  std::unique_ptr<Code> compile(const translator::Kernel& kernel) override { return std::make_unique<CpuCode>(kernel); }
  std::unique_ptr<Library> load(const std::string& /*source*/) override {
    throw std::logic_error("The CPU device has no source language.");
  }
};

}  // namespace

Discovery discover() {
  Discovery found;
  found.devices.push_back(std::make_unique<CpuDevice>());
  return found;
}

}  // namespace cilica::backend::cpu
