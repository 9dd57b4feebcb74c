// Arrays in a device's memory, and what a launch needs to know of any array.
#pragma once

#include <pybind11/numpy.h>

#include <span>

#include "runtime.h"

namespace cilica::python {

/// What the C interface needs to know of a dtype.
struct Element {
  py::object dtype;
  cilica_type type;
  uint32_t size;
  uint32_t alignment;

  /// Equal dtypes give the same object, which is never freed. Raises for one that kernels cannot use.
  static const Element& of(py::handle dtype);
};

/// Strides are in bytes.
struct Geometry {
  std::span<const py::ssize_t> shape;
  std::span<const py::ssize_t> strides;
  py::ssize_t item_size;

  [[nodiscard]] py::ssize_t count() const;
  /// Without gaps, in row-major order.
  [[nodiscard]] bool is_dense() const;
  /// The first byte and the end, counted from the first element. Both are 0 for an empty array.
  [[nodiscard]] std::pair<int64_t, int64_t> extent() const;
};

struct Memory : std::enable_shared_from_this<Memory> {
  Memory(Device& device, py::object owner, Handle buffer, uint64_t owner_stream)
      : device(&device), owner(std::move(owner)), buffer(std::move(buffer)), owner_stream(owner_stream) {}

  Device* device;
  py::object owner;  ///< Of memory that is another library's. It outlives `buffer`.
  Handle buffer;
  uint64_t owner_stream;  ///< The native stream on which the owner uses it; 0 if there is none to wait for.

  /// These two go around work on the stream that uses the memory.
  void acquire(Stream& stream) const {
    if (is_used_elsewhere(stream)) check(cilica_stream_wait_native(stream.handle(), owner_stream));
  }
  void release(Stream& stream) const;

  [[nodiscard]] bool is_used_elsewhere(const Stream& stream) const {
    return owner_stream != 0 && owner_stream != stream.native() && !stream.is_graph();
  }
};

struct Array {
  std::shared_ptr<Memory> memory;
  int64_t offset;  ///< Of the first element.
  std::vector<py::ssize_t> shape;
  std::vector<py::ssize_t> strides;
  const Element* element;
  bool is_read_only;

  [[nodiscard]] Geometry geometry() const { return {shape, strides, static_cast<py::ssize_t>(element->size)}; }
};

void bind_arrays(py::module_& module);

}  // namespace cilica::python
