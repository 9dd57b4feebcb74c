#include "arrays.h"

#include <pybind11/stl.h>

#include "dlpack.h"

namespace cilica::python {
namespace {

using Lengths = std::vector<py::ssize_t>;

Array make_array(std::shared_ptr<Memory> memory, int64_t offset, Lengths shape, Lengths strides, const py::dtype& dtype,
                 bool is_read_only) {
  if (shape.size() != strides.size()) throw py::value_error("An array needs one stride for each axis.");
  return {std::move(memory), offset, std::move(shape), std::move(strides), &Element::of(dtype), is_read_only};
}

std::shared_ptr<Memory> allocate(Device& device, uint64_t size, bool is_zeroed) {
  const uint32_t flags = is_zeroed ? 0 : CILICA_BUFFER_UNINITIALIZED;
  Handle buffer =
      Handle::make([&](cilica_buffer* out) { return cilica_buffer_create(device.handle(), size, flags, out); });
  return std::make_shared<Memory>(device, py::object(), std::move(buffer), 0);
}

std::shared_ptr<Memory> borrow(Device& device, uint64_t address, uint64_t size, py::object owner, uint64_t stream) {
  Handle buffer =
      Handle::make([&](cilica_buffer* out) { return cilica_buffer_wrap(device.handle(), address, size, out); });
  return std::make_shared<Memory>(device, std::move(owner), std::move(buffer), stream);
}

/// Between a range of the memory and the whole of a dense host array.
template <bool kWrites>
void transfer(const Memory& memory, Stream& stream, uint64_t offset, py::array host) {
  if ((host.flags() & py::array::c_style) == 0) throw py::value_error("The host array has gaps.");
  void* data = kWrites ? const_cast<void*>(host.data()) : host.mutable_data();
  const auto size = static_cast<uint64_t>(host.nbytes());
  // A fault on any stream must be seen before a result is.
  if (!kWrites) stream.synchronize();
  memory.acquire(stream);
  check(stream.enqueue([&] {
    return kWrites ? cilica_buffer_write(stream.handle(), memory.buffer.get(), offset, data, size)
                   : cilica_buffer_read(stream.handle(), memory.buffer.get(), offset, data, size);
  }));
}

void copy(const Memory& to, Stream& stream, uint64_t offset, const Memory& from, uint64_t from_offset, uint64_t size) {
  to.acquire(stream);
  from.acquire(stream);
  check(stream.enqueue([&] {
    return cilica_buffer_copy(stream.handle(), to.buffer.get(), offset, from.buffer.get(), from_offset, size);
  }));
  to.release(stream);
  from.release(stream);
}

py::array pinned_bytes(Device& device, py::ssize_t size) {
  Handle pinned = Handle::make([&](cilica_pinned* out) { return cilica_pinned_create(device.handle(), size, out); });
  void* data = nullptr;
  check(cilica_pinned_get_pointer(pinned.get(), &data));
  return py::array_t<uint8_t>(size, static_cast<uint8_t*>(data), py::cast(std::move(pinned)));
}

template <typename Managed>
struct Exported {
  Managed managed{};
  py::object array;
  std::vector<int64_t> lengths;

  /// A consumer may call this on any thread, and after Python has gone.
  static void release(Managed* managed) {
    if (Py_IsInitialized() == 0) return;
    const py::gil_scoped_acquire held;
    const py::error_scope earlier_error;
    const std::unique_ptr<Exported> freed(static_cast<Exported*>(managed->context));
  }
};

template <typename Managed>
py::capsule export_tensor(const py::object& object, uint64_t address, std::pair<int32_t, int32_t> device,
                          uint8_t type_code) {
  const auto& array = object.cast<const Array&>();
  const uint32_t size = array.element->size;
  auto exported = std::make_unique<Exported<Managed>>();
  exported->array = object;
  exported->lengths.assign(array.shape.begin(), array.shape.end());
  for (const py::ssize_t stride : array.strides) exported->lengths.push_back(stride / static_cast<py::ssize_t>(size));
  Managed& managed = exported->managed;
  const size_t rank = array.shape.size();
  int64_t* lengths = exported->lengths.data();
  managed.tensor = {reinterpret_cast<void*>(static_cast<uintptr_t>(address)),
                    device.first,
                    device.second,
                    static_cast<int32_t>(rank),
                    type_code,
                    static_cast<uint8_t>(8 * size),
                    1,
                    lengths,
                    lengths + rank,
                    0};
  managed.deleter = Exported<Managed>::release;
  if constexpr (std::is_same_v<Managed, dlpack::Versioned>) {
    managed.major = 1;
    managed.flags = array.is_read_only ? Managed::kReadOnly : 0;
  }
  py::capsule capsule(&managed, Managed::kName, [](PyObject* unused) {
    if (PyCapsule_IsValid(unused, Managed::kName) != 0)
      Exported<Managed>::release(static_cast<Managed*>(PyCapsule_GetPointer(unused, Managed::kName)));
  });
  managed.context = exported.release();
  return capsule;
}

template <typename Managed>
py::tuple import_tensor(py::capsule capsule) {
  auto* managed = capsule.get_pointer<Managed>();
  bool is_read_only = false;
  if constexpr (std::is_same_v<Managed, dlpack::Versioned>) {
    if (managed->major != 1) throw py::buffer_error("The array uses a later DLPack than version 1. Update cilica.");
    is_read_only = (managed->flags & Managed::kReadOnly) != 0;
  }
  const py::capsule owner(managed, [](void* pointer) {
    if (auto* kept = static_cast<Managed*>(pointer); kept->deleter != nullptr) kept->deleter(kept);
  });
  capsule.set_name(Managed::kUsedName);
  const dlpack::Tensor& tensor = managed->tensor;
  const auto list = [&](const int64_t* first) { return py::cast(std::vector(first, first + tensor.rank)); };
  return py::make_tuple(owner, reinterpret_cast<uintptr_t>(tensor.data) + tensor.byte_offset, list(tensor.shape),
                        tensor.strides != nullptr ? list(tensor.strides) : py::none(),
                        py::make_tuple(tensor.type_code, tensor.type_bits, tensor.type_lanes), is_read_only);
}

void bind_dlpack(py::module_& module) {
  module.def("export_dlpack", [](const py::object& array, uint64_t address, std::pair<int32_t, int32_t> device,
                                 uint8_t type_code, bool is_versioned) {
    return (is_versioned ? export_tensor<dlpack::Versioned> : export_tensor<dlpack::Legacy>)(array, address, device,
                                                                                             type_code);
  });
  module.def("import_dlpack", [](const py::capsule& capsule) {
    if (PyCapsule_IsValid(capsule.ptr(), dlpack::Versioned::kName) != 0)
      return import_tensor<dlpack::Versioned>(capsule);
    if (PyCapsule_IsValid(capsule.ptr(), dlpack::Legacy::kName) != 0) return import_tensor<dlpack::Legacy>(capsule);
    throw py::buffer_error("__dlpack__ did not give an unused DLPack capsule.");
  });
  module.def("host_array", [](uintptr_t address, const Lengths& shape, const Lengths& strides, const py::dtype& dtype,
                              const py::object& owner) {
    return py::array(dtype, shape, strides, reinterpret_cast<void*>(address), owner);
  });
}

}  // namespace

const Element& Element::of(py::handle dtype) {
  static const py::handle kKnown = py::dict().release();
  if (PyObject* known = PyDict_GetItem(kKnown.ptr(), dtype.ptr()))
    return *static_cast<const Element*>(PyLong_AsVoidPtr(known));
  const auto [type, size, alignment] =
      package("_dtypes", "element_of")(dtype).cast<std::tuple<int, uint32_t, uint32_t>>();
  auto element = std::make_unique<Element>(
      Element{py::reinterpret_borrow<py::object>(dtype), static_cast<cilica_type>(type), size, alignment});
  kKnown[dtype] = reinterpret_cast<uintptr_t>(element.get());
  return *element.release();
}

py::ssize_t Geometry::count() const {
  py::ssize_t product = 1;
  for (const py::ssize_t length : shape) product *= length;
  return product;
}

bool Geometry::is_dense() const {
  py::ssize_t expected = item_size;
  for (size_t axis = shape.size(); axis-- != 0; expected *= shape[axis]) {
    if (shape[axis] != 1 && strides[axis] != expected) return count() == 0;
  }
  return true;
}

std::pair<int64_t, int64_t> Geometry::extent() const {
  std::pair<int64_t, int64_t> ends(0, item_size);
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 0) return {0, 0};
    (strides[axis] < 0 ? ends.first : ends.second) += int64_t{strides[axis]} * (shape[axis] - 1);
  }
  return ends;
}

void Memory::release(Stream& stream) const {
  if (owner && stream.is_graph()) return stream.borrow(shared_from_this());
  // An owner with a stream frees the memory in that stream's order.
  if (is_used_elsewhere(stream)) check(cilica_stream_hold_native(stream.handle(), owner_stream));
  if (owner && owner_stream == 0 && !device->is_host()) stream.keep(owner);
}

void bind_arrays(py::module_& module) {
  py::class_<Memory, std::shared_ptr<Memory>>(module, "Memory")
      .def_static("allocate", allocate)
      .def_static("borrow", borrow)
      .def_property_readonly(
          "device", [](const Memory& memory) { return memory.device; }, py::return_value_policy::reference)
      .def_readonly("owner_stream", &Memory::owner_stream)
      .def("address",
           [](const Memory& memory) {
             uint64_t address = 0;
             check(cilica_buffer_get_address(memory.buffer.get(), &address));
             return address;
           })
      .def("acquire", &Memory::acquire)
      .def("write", transfer<true>)
      .def("read", transfer<false>)
      .def("copy", copy);
  py::class_<Array>(module, "Array")
      .def(py::init(&make_array))
      .def_readonly("_memory", &Array::memory)
      .def_readonly("_offset", &Array::offset)
      .def_readonly("_is_read_only", &Array::is_read_only)
      .def_property_readonly("_is_dense", [](const Array& array) { return array.geometry().is_dense(); })
      .def_property_readonly("shape", [](const Array& array) { return py::tuple(py::cast(array.shape)); })
      .def_property_readonly("strides", [](const Array& array) { return py::tuple(py::cast(array.strides)); })
      .def_property_readonly("dtype", [](const Array& array) { return array.element->dtype; });
  module.def("extent", [](const Lengths& shape, const Lengths& strides, py::ssize_t item_size) {
    if (shape.size() != strides.size()) throw py::value_error("An array needs one stride for each axis.");
    return Geometry{shape, strides, item_size}.extent();
  });
  module.def("pinned_bytes", pinned_bytes);
  bind_dlpack(module);
}

}  // namespace cilica::python
