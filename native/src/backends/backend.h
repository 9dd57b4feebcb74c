// What a back end provides. The core has checked every size, range and argument before it calls one, and never asks
// for zero bytes. Failures are thrown as `Error`; destructors never throw.
//
// Destroying memory or code never disturbs queued work: the back end defers the free, or waits. A launch therefore
// needs to record nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cilica.h"
#include "translator/kernel.h"

namespace cilica::backend {

class Resource {
 public:
  Resource() = default;
  Resource(const Resource&) = delete;
  Resource& operator=(const Resource&) = delete;
  virtual ~Resource() = default;
};

class Memory : public Resource {
 public:
  /// What an `ArraySlot` holds for the first byte.
  [[nodiscard]] uint64_t address() const { return address_; }
  /// On OpenCL, the `cl_mem`.
  [[nodiscard]] virtual void* native_handle() const { return nullptr; }

 protected:
  uint64_t address_ = 0;
};

/// Another library's memory, on a device that has addresses.
class BorrowedMemory final : public Memory {
 public:
  explicit BorrowedMemory(uint64_t address) { address_ = address; }
};

class PinnedMemory : public Resource {
 public:
  [[nodiscard]] std::byte* data() const { return data_; }

 protected:
  std::byte* data_ = nullptr;
};

/// A point in a queue.
class Marker : public Resource {
 public:
  virtual bool is_reached() = 0;
  virtual void wait() = 0;
  /// Both markers have been reached.
  virtual double seconds_since(Marker& start) = 0;
};

/// What is known of a parameter of a hand-written kernel.
struct SourceParameter {
  std::string name;
  std::string type_name;
  bool takes_value = false;
  bool takes_array = false;  ///< PTX does not tell a pointer from a 64-bit integer, so both can be set.
  bool may_be_written = true;
  bool has_sign = true;             ///< False if `type` gives only an integer's width.
  std::optional<cilica_type> type;  ///< Of the value; of the elements when only an array is taken.
  uint32_t size = 0;                ///< Of the value; 0 when only the driver knows.
};

struct CodeInfo {
  uint32_t max_threads_per_block = 0;
  bool may_exceed_max_threads = false;  ///< The driver understates its limit, so let it judge each launch.
  uint32_t static_shared_bytes = 0;
  uint32_t lanes = 1;  ///< These two are as in `cilica_kernel_properties`.
  std::string lane_note;
  translator::Rivals rivals;
  std::vector<SourceParameter> source_parameters;  ///< Hand-written kernels only.
};

/// A kernel compiled for one device.
class Code : public Resource {
 public:
  [[nodiscard]] const CodeInfo& info() const { return info_; }

 protected:
  CodeInfo info_;
};

/// Hand-written source compiled for one device. It outlives the code found in it.
class Library : public Resource {
 public:
  virtual std::unique_ptr<Code> find(const std::string& name) = 0;
};

struct Argument {
  bool is_array = false;
  Memory* memory = nullptr;   ///< Null for a value, an empty array or an array that is used in host memory.
  uint64_t offset = 0;        ///< Of the array in `memory`.
  uint32_t block_offset = 0;  ///< Of the value, or of the array's address, in the argument block.
  uint32_t size = 0;          ///< Of the value.
  uint64_t bytes = 0;         ///< Of the array.
  bool may_be_written = false;
};

struct Launch {
  cilica_dim3 grid;
  cilica_dim3 block;
  uint32_t dynamic_shared_bytes;
  std::span<const std::byte> argument_block;
  /// A translated kernel's arrays; all arguments of a hand-written one.
  std::span<const Argument> arguments;

  [[nodiscard]] translator::Grid shape() const { return {{grid.x, grid.y, grid.z}, {block.x, block.y, block.z}}; }
};

struct CodeLaunch {
  Code& code;
  Launch launch;
};

/// Launches that a driver has made ready to be queued as one. It is destroyed before their code and memory.
class Batch : public Resource {};

/// Work that runs in order. Only `wait` and `report` may be called while another member runs.
class Queue : public Resource {
 public:
  /// These two return when the copy is done.
  virtual void write(Memory& destination, uint64_t offset, const void* source, size_t size) = 0;
  virtual void read(Memory& source, uint64_t offset, void* destination, size_t size) = 0;

  virtual void write_async(Memory& destination, uint64_t offset, PinnedMemory& source, size_t source_offset,
                           size_t size) = 0;
  virtual void read_async(Memory& source, uint64_t offset, PinnedMemory& destination, size_t destination_offset,
                          size_t size) = 0;
  /// The ranges do not overlap.
  virtual void copy(Memory& destination, uint64_t destination_offset, Memory& source, uint64_t source_offset,
                    size_t size) = 0;
  virtual void clear(Memory& memory, uint64_t offset, size_t size) = 0;
  virtual void launch(Code& code, const Launch& launch) = 0;
  virtual void launch_batch(Batch& /*batch*/) {}

  virtual std::unique_ptr<Marker> record() = 0;
  virtual void wait_for(Marker& marker) = 0;
  virtual void wait() = 0;

  /// The `CUstream` or the `cl_command_queue`.
  [[nodiscard]] virtual void* native_handle() const { return nullptr; }
  /// These two are for CUDA alone.
  virtual void wait_for_native(uint64_t /*stream*/) {}
  virtual void hold_back_native(uint64_t /*stream*/) {}

  /// The host's view of the queue's report. It is up to date for work that `wait` or a marker has seen finish.
  virtual translator::Report& report() = 0;
  /// For `BlockHeader::report_address`.
  [[nodiscard]] virtual uint64_t report_address() const = 0;
  /// Zeroes the report of an idle queue.
  virtual void clear_report() { report() = {}; }
};

struct DeviceInfo {
  cilica_device_properties properties{};  ///< The core fills in `index` and the strings.
  std::string name;
  std::string platform;
  std::string driver_version;
  translator::PtxTarget ptx_target;
  translator::OpenClTarget opencl_target;
};

/// CUDA's limits, which hold on every device so that a launch that works on one works on all.
inline constexpr cilica_dim3 kMaxGrid = {INT32_MAX, 65535, 65535};

/// It is cheap to make, lives until the process ends and is safe to use from many threads.
class Device : public Resource {
 public:
  [[nodiscard]] const DeviceInfo& info() const { return info_; }

  /// Does now what the first use would have to.
  virtual void warm_up() = 0;
  /// For calls of another library that uses the same driver.
  virtual void in_context(const std::function<void()>& body) { body(); }
  virtual uint64_t free_memory() = 0;
  virtual std::unique_ptr<Memory> allocate(size_t size) = 0;
  /// Null unless zeros cost less this way than from a queue.
  virtual std::unique_ptr<Memory> allocate_zeros(size_t /*size*/) { return nullptr; }
  virtual std::unique_ptr<PinnedMemory> allocate_pinned(size_t size) = 0;
  virtual std::unique_ptr<Queue> create_queue() = 0;
  /// These three are for CUDA alone.
  virtual int32_t cuda_attribute(uint32_t /*attribute*/) { return 0; }
  virtual bool owns_address(uint64_t /*address*/) { return true; }
  virtual std::unique_ptr<Queue> borrow_queue(uint64_t /*native*/) { return create_queue(); }
  virtual std::unique_ptr<Code> compile(const translator::Kernel& kernel) = 0;
  /// Null if the driver takes launches only one by one.
  virtual std::unique_ptr<Batch> make_batch(std::span<const CodeLaunch> /*launches*/) { return nullptr; }
  /// `source` is in the device's own language.
  virtual std::unique_ptr<Library> load(const std::string& source) = 0;

 protected:
  DeviceInfo info_;
};

struct Discovery {
  std::vector<std::unique_ptr<Device>> devices;
  std::vector<std::string> notes;  ///< Why a device is left out.
};

// Each throws `Error` when its driver as a whole is missing or broken.
namespace cuda {
Discovery discover();
}
namespace opencl {
Discovery discover();
}
namespace cpu {
Discovery discover();
}

/// Why a driver that a parent process started cannot be used.
inline constexpr const char* kForkAdvice =
    "The driver was started before this process was forked, and does not survive a fork. Start the child with spawn "
    "or exec, or fork before the first use of a device.";

}  // namespace cilica::backend
