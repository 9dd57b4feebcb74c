// Turns Python objects into the arguments of the C interface, and into the key that picks a specialisation.
#pragma once

#include <array>
#include <memory_resource>

#include "arrays.h"

namespace cilica::python {

/// What a kernel is specialised on, for one argument or one item of a tuple.
struct Sort {
  enum Kind : uint16_t { None, Bool, Length, Word, Int, UInt, Float, Complex, Scalar, Tuple, Dense, Strided, Bytes };

  Kind kind;
  uint32_t count = 0;          ///< Of axes, or of a tuple's items.
  PyObject* object = nullptr;  ///< A dtype, or a tuple's type.

  bool operator==(const Sort&) const = default;
};

/// It lives on the stack, and allocates only for long lists.
class Arguments {
 public:
  /// Only kernels written in Python take arrays with strides.
  explicit Arguments(bool takes_strides);

  void add(py::handle object);
  /// The device of the first array that is on one, or null.
  [[nodiscard]] Device* device() const { return memories_.empty() ? nullptr : memories_.front()->device; }
  /// Describes the arrays, once all are there. For a device that works in place, host arrays keep their gaps.
  void finish(bool works_in_place);

  [[nodiscard]] std::span<const Sort> key() const { return key_; }
  [[nodiscard]] std::pmr::vector<cilica_argument>& list() { return list_; }
  [[nodiscard]] std::span<const Memory* const> memories() const { return memories_; }

  /// `is_written` goes by the position in `list`.
  void check_copies(const std::vector<bool>& is_written) const;
  void copy_back(const std::vector<bool>& is_written) const;

 private:
  struct Given {
    Sort sort;
    cilica_argument argument{};
    // For an array:
    const Element* element = nullptr;
    Geometry geometry{};
    uint64_t first = 0;  ///< The first element's offset in its buffer, or its address.
    py::handle host{};
  };

  /// A host array whose place is taken by a dense copy.
  struct Copy {
    py::handle original;
    py::handle copy;
    size_t position;
    bool may_overlap;
    bool may_overlap_itself;
  };

  template <typename T>
  void add_value(Sort sort, cilica_type type, const T& value);
  void* keep(const void* bytes, size_t size);
  void add_integer(py::handle object);
  void add_scalar(py::handle object);
  void add_rare(py::handle object);
  static Given describe_host(py::handle object);
  [[nodiscard]] bool may_overlap(const Given& array) const;
  void finish_array(const Given& given, bool works_in_place);

  bool takes_strides_;
  int depth_ = 0;
  std::array<std::byte, 8192> storage_;
  std::pmr::monotonic_buffer_resource arena_{storage_.data(), storage_.size()};
  std::pmr::vector<Given> given_{&arena_};
  std::pmr::vector<Sort> key_{&arena_};
  std::pmr::vector<cilica_argument> list_{&arena_};
  std::pmr::vector<const Memory*> memories_{&arena_};
  std::pmr::vector<py::object> temporaries_{&arena_};
  std::pmr::vector<Copy> copies_{&arena_};
};

/// As (kind, count, dtype or type) for each.
py::list describe(std::span<const Sort> key);

}  // namespace cilica::python
