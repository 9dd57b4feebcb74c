#include "arguments.h"

#include <algorithm>
#include <cstring>

namespace cilica::python {
namespace {

struct Types {
  PyTypeObject* host_array;
  PyTypeObject* scalar;
  PyTypeObject* array;
};

const Types& types() {
  static const Types kTypes = [] {
    const auto& numpy = py::detail::npy_api::get();
    // NumPy's scalars all derive from `generic`, and `void` does so through `flexible`.
    return Types{numpy.PyArray_Type_, numpy.PyVoidArrType_Type_->tp_base->tp_base,
                 reinterpret_cast<PyTypeObject*>(py::type::handle_of<Array>().ptr())};
  }();
  return kTypes;
}

bool is_multiple(const Geometry& geometry, py::ssize_t unit) {
  for (size_t axis = 0; axis < geometry.shape.size(); ++axis) {
    if (geometry.shape[axis] > 1 && geometry.strides[axis] % unit != 0) return false;
  }
  return true;
}

/// False if each stride steps over all that the shorter ones reach.
bool may_overlap_itself(const Geometry& geometry) {
  std::vector<std::pair<py::ssize_t, py::ssize_t>> axes;
  for (size_t axis = 0; axis < geometry.shape.size(); ++axis) {
    if (geometry.shape[axis] > 1) axes.emplace_back(std::abs(geometry.strides[axis]), geometry.shape[axis]);
  }
  std::ranges::sort(axes);
  py::ssize_t reach = geometry.item_size;
  for (const auto& [stride, length] : axes) {
    if (stride < reach) return true;
    reach += stride * (length - 1);
  }
  return false;
}

}  // namespace

Arguments::Arguments(bool takes_strides) : takes_strides_(takes_strides) {
  constexpr size_t kUsual = 12;
  given_.reserve(kUsual);
  key_.reserve(kUsual);
  list_.reserve(2 * kUsual);
  memories_.reserve(kUsual);
}

void* Arguments::keep(const void* bytes, size_t size) { return std::memcpy(arena_.allocate(size), bytes, size); }

template <typename T>
void Arguments::add_value(Sort sort, cilica_type type, const T& value) {
  given_.push_back({sort, {type, sizeof value, 0, 0, 0, 0, 0, 0, 0, keep(&value, sizeof value)}});
}

void Arguments::add_integer(py::handle object) {
  int overflow = 0;
  const int64_t value = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
  if (overflow == 0 && std::in_range<int32_t>(value))
    return add_value({value < 0 ? Sort::Word : Sort::Length}, CILICA_TYPE_INT32, static_cast<int32_t>(value));
  if (overflow == 0) return add_value({Sort::Int}, CILICA_TYPE_INT64, value);
  const uint64_t large = PyLong_AsUnsignedLongLong(object.ptr());
  if (PyErr_Occurred() == nullptr) return add_value({Sort::UInt}, CILICA_TYPE_UINT64, large);
  PyErr_Clear();
  throw std::overflow_error("An integer argument does not fit in 64 bits. Pass it as a float.");
}

void Arguments::add_scalar(py::handle object) {
  const auto dtype =
      py::reinterpret_steal<py::object>(py::detail::npy_api::get().PyArray_DescrFromScalar_(object.ptr()));
  if (!dtype) throw py::error_already_set();
  const Element& element = Element::of(dtype);
  Py_buffer bytes;
  if (PyObject_GetBuffer(object.ptr(), &bytes, PyBUF_SIMPLE) != 0) throw py::error_already_set();
  const std::unique_ptr<Py_buffer, void (*)(Py_buffer*)> released(&bytes, PyBuffer_Release);
  if (std::cmp_not_equal(bytes.len, element.size))
    throw py::type_error("A NumPy scalar's size is not that of its dtype.");
  given_.push_back({{Sort::Scalar, 0, element.dtype.ptr()},
                    {element.type, element.size, 0, 0, 0, 0, 0, 0, 0, keep(bytes.buf, element.size)}});
}

Arguments::Given Arguments::describe_host(py::handle object) {
  const auto array = py::reinterpret_borrow<py::array>(object);
  const auto rank = static_cast<size_t>(array.ndim());
  const Element& element = Element::of(array.dtype());
  Given given{{Sort::Dense},
              {},
              &element,
              {{array.shape(), rank}, {array.strides(), rank}, static_cast<py::ssize_t>(element.size)},
              reinterpret_cast<uintptr_t>(array.data()),
              object};
  given.argument.flags = array.writeable() ? 0 : CILICA_ARGUMENT_READ_ONLY;
  return given;
}

void Arguments::add(py::handle object) {
  PyObject* pointer = object.ptr();
  if (PyLong_CheckExact(pointer)) return add_integer(object);
  if (PyFloat_CheckExact(pointer)) return add_value({Sort::Float}, CILICA_TYPE_FLOAT64, PyFloat_AS_DOUBLE(pointer));
  if (Py_IS_TYPE(pointer, types().host_array)) return given_.push_back(describe_host(object));
  if (PyObject_TypeCheck(pointer, types().array) == 0) return add_rare(object);
  const auto& array = object.cast<const Array&>();
  Given& given = given_.emplace_back(
      Given{{Sort::Dense}, {}, array.element, array.geometry(), static_cast<uint64_t>(array.offset)});
  given.argument.buffer = array.memory->buffer.get();
  given.argument.flags = array.is_read_only ? CILICA_ARGUMENT_READ_ONLY : 0;
  memories_.push_back(array.memory.get());
}

void Arguments::add_rare(py::handle object) {
  constexpr int kMaxDepth = 32;
  PyObject* pointer = object.ptr();
  if (PyObject_TypeCheck(pointer, types().scalar) != 0) return add_scalar(object);
  if (PyBool_Check(pointer)) return add_value({Sort::Bool}, CILICA_TYPE_BOOL, pointer == Py_True);
  if (PyLong_Check(pointer)) return add_integer(object);
  if (PyFloat_Check(pointer)) return add_value({Sort::Float}, CILICA_TYPE_FLOAT64, PyFloat_AS_DOUBLE(pointer));
  if (PyComplex_Check(pointer)) return add_value({Sort::Complex}, CILICA_TYPE_STRUCT, PyComplex_AsCComplex(pointer));
  if (object.is_none()) return given_.push_back({{Sort::None}});
  if (++depth_ > kMaxDepth) throw py::value_error("An argument's tuples nest too deeply.");
  if (PyTuple_Check(pointer)) {
    given_.push_back({{Sort::Tuple, static_cast<uint32_t>(PyTuple_GET_SIZE(pointer)),
                       reinterpret_cast<PyObject*>(Py_TYPE(pointer))}});
    for (const py::handle item : py::reinterpret_borrow<py::tuple>(object)) add(item);
  } else {
    static py::handle adopt;
    if (!adopt) adopt = package("_interchange", "adopt").release();
    const py::handle adopted = temporaries_.emplace_back(adopt(object));
    add(adopted);
  }
  --depth_;
}

bool Arguments::may_overlap(const Given& array) const {
  const auto [first, end] = array.geometry.extent();
  return may_overlap_itself(array.geometry) ||
         std::ranges::any_of(given_, [&, first = first, end = end](const Given& other) {
           if (!other.host || &other == &array) return false;
           const auto [other_first, other_end] = other.geometry.extent();
           return array.first + first < other.first + other_end && other.first + other_first < array.first + end;
         });
}

void Arguments::finish_array(const Given& given, bool works_in_place) {
  const Geometry& geometry = given.geometry;
  const Element& element = *given.element;
  const size_t rank = geometry.shape.size();
  const bool is_aligned = given.first % element.alignment == 0;
  const bool is_dense = is_aligned && geometry.is_dense();
  cilica_argument argument = given.argument;
  const auto start_at = [&](uint64_t first) {
    if (given.host) argument.data = reinterpret_cast<void*>(static_cast<uintptr_t>(first));
    if (!given.host) argument.offset = first;
  };
  argument.type = element.type;
  argument.size = element.size;

  if (is_dense && (!takes_strides_ || (rank >= 1 && rank <= 3))) {
    const bool is_flattened = rank == 0 || rank > 3;
    argument.rank = is_flattened ? 1 : static_cast<uint32_t>(rank);
    argument.length0 = is_flattened ? geometry.count() : geometry.shape[0];
    if (argument.rank >= 2) argument.length1 = geometry.shape[1];
    if (argument.rank == 3) argument.length2 = geometry.shape[2];
    start_at(given.first);
    key_.push_back({Sort::Dense, static_cast<uint32_t>(rank), element.dtype.ptr()});
    return list_.push_back(argument);
  }

  // Copying back a span would overwrite its gaps, which another thread may be writing.
  const auto [first, end] = geometry.extent();
  const bool has_gaps = end - first > int64_t{geometry.count()} * geometry.item_size;
  if (given.host && (!takes_strides_ || (has_gaps && !works_in_place && !may_overlap(given)))) {
    const py::handle copy = temporaries_.emplace_back(given.host.attr("copy")("C"));
    copies_.push_back({given.host, copy, list_.size(), may_overlap(given), may_overlap_itself(geometry)});
    Given dense = describe_host(copy);
    dense.argument.flags = given.argument.flags;
    return finish_array(dense, works_in_place);
  }
  if (!takes_strides_)
    throw py::value_error(
        "This kernel needs arrays in row-major order without gaps. Pass a copy() of the device array.");

  const bool is_in_elements = is_aligned && is_multiple(geometry, geometry.item_size);
  const int64_t unit = is_in_elements ? element.size : 1;
  if (!is_in_elements) argument.type = CILICA_TYPE_UINT8;
  argument.rank = 1;
  argument.length0 = (end - first) / unit;
  start_at(given.first + first);
  key_.push_back({is_in_elements ? Sort::Strided : Sort::Bytes, static_cast<uint32_t>(rank), element.dtype.ptr()});
  list_.push_back(argument);
  const auto add_word = [&](int64_t value) {
    if (!std::in_range<int32_t>(value))
      throw py::value_error("An array spans more than 2,147,483,647 elements. Split it.");
    const auto word = static_cast<int32_t>(value);
    list_.push_back({CILICA_TYPE_INT32, sizeof word, 0, 0, 0, 0, 0, 0, 0, keep(&word, sizeof word)});
  };
  add_word(-first / unit);
  for (const py::ssize_t length : geometry.shape) add_word(length);
  for (size_t axis = 0; axis < rank; ++axis)
    add_word(end != first && geometry.shape[axis] > 1 ? geometry.strides[axis] / unit : 0);
}

void Arguments::finish(bool works_in_place) {
  for (const Given& given : given_) {
    if (given.element != nullptr) {
      finish_array(given, works_in_place);
    } else {
      key_.push_back(given.sort);
      if (given.argument.data != nullptr) list_.push_back(given.argument);
    }
  }
}

void Arguments::check_copies(const std::vector<bool>& is_written) const {
  for (const Copy& copy : copies_) {
    if (!copy.may_overlap) continue;
    bool is_lost = copy.may_overlap_itself && is_written[copy.position];
    // Only a kernel without strides gets here, so each argument has one place in the list.
    for (size_t other = 0; other < given_.size() && !is_lost; ++other) {
      if (other == copy.position || !given_[other].host || !(is_written[other] || is_written[copy.position])) continue;
      is_lost = py::module_::import("numpy").attr("shares_memory")(copy.original, given_[other].host).cast<bool>();
    }
    if (is_lost) {
      throw py::value_error("Argument " + std::to_string(copy.position + 1) +
                            " has to be copied, for its strides, but shares memory with an array that the kernel may "
                            "write. Pass a copy().");
    }
  }
}

void Arguments::copy_back(const std::vector<bool>& is_written) const {
  for (const Copy& copy : copies_) {
    if (is_written[copy.position] && (list_[copy.position].flags & CILICA_ARGUMENT_READ_ONLY) == 0)
      copy.original[py::ellipsis()] = copy.copy;
  }
}

py::list describe(std::span<const Sort> key) {
  constexpr std::array kNames{"none",    "bool",   "length", "word",  "int",     "uint", "float",
                              "complex", "scalar", "tuple",  "dense", "strided", "bytes"};
  py::list all;
  for (const Sort& sort : key)
    all.append(
        py::make_tuple(kNames.at(sort.kind), sort.count, py::handle(sort.object != nullptr ? sort.object : Py_None)));
  return all;
}

}  // namespace cilica::python
