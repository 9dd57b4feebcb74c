#pragma once

#include <variant>

#include "algorithms/elements.h"
#include "core/arguments.h"

namespace cilica::algorithms {

/// A user's function, with the arguments for what it has captured.
struct Operator {
  std::shared_ptr<Kernel> kernel;
  uint32_t operand_count;
  std::span<const cilica_argument> arguments;

  /// 0 is the result, and the operands follow.
  [[nodiscard]] Element element(size_t index) const;
};

/// One of our own kernels.
struct Method {
  std::string name;
  std::vector<std::string> types;
  std::vector<Operator> operators{};
};

/// An array, an integer, or the bytes of anything else.
using Value = std::variant<Array, int64_t, std::span<const std::byte>>;

template <typename T>
Value bytes_of(const T& value) {
  return std::as_bytes(std::span<const T>(&value, 1));
}

/// How an array is shared out. See translator/corelib/Algorithms/Work.cs.
struct Plan {
  enum class Worker : uint8_t { Thread, Warp, Block };

  Worker worker;
  int64_t count;
  int64_t units;
  uint32_t workers;

  /// The kernel of this shape, such as "Reduce.ByWarps" for "Reduce.".
  [[nodiscard]] std::string kernel(std::string_view start) const;
};

/// One call of an algorithm. It reads the user's arguments, and queues our kernels on their stream.
class Job {
 public:
  using FindKernel = std::shared_ptr<Kernel> (*)(cilica_kernel);

  Job(std::shared_ptr<Stream> stream, FindBuffer find_buffer, FindKernel find_kernel)
      : stream_(std::move(stream)), find_buffer_(std::move(find_buffer)), find_kernel_(find_kernel) {}

  [[nodiscard]] Stream& stream() const { return *stream_; }
  [[nodiscard]] Device& device() const { return stream_->device(); }

  // `what` names an argument in errors.
  [[nodiscard]] Array array(const cilica_argument* given, const char* what) const;
  [[nodiscard]] std::optional<Operator> function(const cilica_operator* given, uint32_t operand_count,
                                                 const char* what) const;
  /// Converts a number if that loses nothing.
  static std::vector<std::byte> value(const cilica_argument* given, const Element& element, const char* what);
  /// For an algorithm that will wait for a result.
  void refuse_graph() const;

  /// With any contents.
  [[nodiscard]] Array temporary(const Element& element, uint64_t count) const;
  void clear(const Array& array) const;
  void copy(const Array& from, const Array& to) const;
  /// Waits.
  void read(const Array& array, uint64_t index, void* destination) const;

  /// Whether the device has warps that are worth using.
  [[nodiscard]] bool has_warps() const;
  /// `team` is the worker on such a device. `count` is not 0.
  [[nodiscard]] Plan plan(uint64_t count, Plan::Worker team, uint64_t most_workers = UINT64_MAX) const;

  /// The kernel takes the plan's count and units first.
  void launch(const Method& method, const Plan& plan, std::vector<Value> values) const;
  /// Runs a thread for each of `count`, which may be 0. The kernel takes its first thread's index and the count first.
  void for_each(const Method& method, uint64_t count, std::vector<Value> values) const;
  void launch(const Method& method, cilica_dim3 grid, uint32_t block, const std::vector<Value>& values) const;
  /// A block size that suits a kernel whose threads do not work together.
  [[nodiscard]] uint32_t usual_block() const;

 private:
  std::shared_ptr<Stream> stream_;
  FindBuffer find_buffer_;
  FindKernel find_kernel_;
};

}  // namespace cilica::algorithms
