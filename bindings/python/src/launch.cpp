#include "launch.h"

#include <pybind11/stl.h>
#include <structmember.h>

#include <algorithm>

#include "arguments.h"

namespace cilica::python {
namespace {

/// A kernel for one list of argument types.
struct Specialisation {
  std::vector<Sort> key;
  py::object types;  ///< Keeps the objects of `key`.
  py::object owner;
  cilica_kernel kernel = 0;
  std::vector<bool> is_written;
  std::vector<size_t> characters;  ///< The positions of parameters of .NET's char, which NumPy lacks.
  cilica_module statics_module = 0;
  std::vector<uint32_t> statics;
};

/// The specialisations of one program. Entries are never removed.
struct Table {
  std::deque<Specialisation> entries;
};

enum GuardKind : uint8_t { kItem, kAbsent, kCell, kFunction, kAttribute, kList };

/// A guard is (kind, holder, key, expected), and says that something which the program was made from is unchanged.
bool holds(PyObject* guard) {
  PyObject* holder = PyTuple_GET_ITEM(guard, 1);
  PyObject* key = PyTuple_GET_ITEM(guard, 2);
  PyObject* expected = PyTuple_GET_ITEM(guard, 3);
  switch (PyLong_AsLong(PyTuple_GET_ITEM(guard, 0))) {
    case kItem:
      return PyDict_GetItem(holder, key) == expected;
    case kAbsent:
      return PyDict_GetItem(holder, key) == nullptr;
    case kCell:
      return PyCell_GET(holder) == expected;
    case kFunction: {
      PyObject* defaults = PyFunction_GET_DEFAULTS(holder);
      return PyFunction_GET_CODE(holder) == expected && (defaults != nullptr ? defaults : Py_None) == key;
    }
    case kAttribute:
      return py::getattr(holder, key, py::ellipsis()).ptr() == expected;
    default:
      return std::ranges::equal(std::span(PySequence_Fast_ITEMS(holder), PyList_GET_SIZE(holder)),
                                std::span(PySequence_Fast_ITEMS(expected), PyTuple_GET_SIZE(expected)));
  }
}

struct Configuration {
  cilica_dim3 grid{1, 1, 1};
  cilica_dim3 block{1, 1, 1};
  uint32_t shared_bytes = 0;
  std::optional<uint64_t> thread_count;  ///< From `forall`. A block size of 0 is then ours to choose.
  std::shared_ptr<Stream> stream;
};

/// The base of every kernel. Its Python half has `_refresh`, `_prepare` and `_specialise`.
struct Dispatcher {
  /// Null until the first launch, and then (table, guards, captured arrays, what `_specialise` works from).
  py::object program;
  Table* table = nullptr;
  bool takes_strides = false;
  bool prepares = false;  ///< Whether every launch's arguments go through `_prepare`.

  [[nodiscard]] bool is_fresh() const {
    if (!program) return false;
    const py::object kept = program;
    PyObject* guards = PyTuple_GET_ITEM(kept.ptr(), 1);
    return std::ranges::all_of(std::span(PySequence_Fast_ITEMS(guards), PyTuple_GET_SIZE(guards)), holds) &&
           kept.is(program);
  }
};

const Specialisation& specialise(py::handle self, const py::object& program, Table& table, std::span<const Sort> key) {
  const auto found = std::ranges::find_if(
      table.entries, [&](const Specialisation& each) { return std::ranges::equal(each.key, key); });
  if (found != table.entries.end()) return *found;

  Specialisation made{{key.begin(), key.end()}, describe(key), {}, 0, {}, {}, 0, {}};
  const py::tuple answer = self.attr("_specialise")(program[py::int_(3)], made.types);
  made.owner = answer;
  made.kernel = answer[0].cast<const Handle&>().get();
  if (!answer[1].is_none()) made.statics_module = answer[1].cast<const Handle&>().get();
  uint32_t count = 0;
  // A hand-written kernel has no list of parameters, and may write any array.
  if (cilica_kernel_get_parameter_count(made.kernel, &count) != CILICA_OK) made.is_written.assign(key.size(), true);
  for (uint32_t i = 0; i < count; ++i) {
    auto parameter = sized<cilica_parameter>();
    check(cilica_kernel_get_parameter(made.kernel, i, &parameter));
    made.is_written.push_back((parameter.flags & CILICA_PARAMETER_MAY_BE_WRITTEN) != 0);
    if (parameter.origin == CILICA_ORIGIN_STATIC_FIELD) {
      made.statics.push_back(i);
    } else if (parameter.type == CILICA_TYPE_CHAR16) {
      made.characters.push_back(i);
    }
  }
  return table.entries.emplace_back(std::move(made));
}

void size_grid(cilica_launch_descriptor& launch, uint64_t thread_count, cilica_kernel kernel, const Device& device) {
  constexpr uint32_t kUsualBlock = 256;
  if (launch.block.x == 0) {
    auto limits = sized<cilica_kernel_properties>();
    check_without_gil([&] { return cilica_kernel_prepare(kernel, device.handle(), &limits); });
    launch.block.x = std::min(kUsualBlock, limits.max_threads_per_block);
  }
  launch.grid.x =
      static_cast<uint32_t>(std::min<uint64_t>((thread_count + launch.block.x - 1) / launch.block.x, UINT32_MAX));
}

void launch(py::handle self, Dispatcher& dispatcher, const Configuration& configuration,
            std::span<PyObject* const> given) {
  if (!dispatcher.is_fresh()) self.attr("_refresh")();
  const py::object program = dispatcher.program;
  if (!program) throw py::type_error("The kernel has no program.");
  Table& table = *dispatcher.table;

  Arguments arguments(dispatcher.takes_strides);
  for (PyObject* each : given) arguments.add(each);
  PyObject* captured = PyTuple_GET_ITEM(program.ptr(), 2);
  for (PyObject* each : std::span(PySequence_Fast_ITEMS(captured), PyTuple_GET_SIZE(captured))) arguments.add(each);
  Device* home = arguments.device();
  Stream& stream =
      configuration.stream ? *configuration.stream : *(home != nullptr ? *home : Device::current()).default_stream();
  arguments.finish(stream.device().is_host());

  const Specialisation& chosen = specialise(self, program, table, arguments.key());
  std::pmr::vector<cilica_argument>& list = arguments.list();
  for (const size_t position : chosen.characters) {
    if (list.at(position).type == CILICA_TYPE_UINT16) list[position].type = CILICA_TYPE_CHAR16;
  }
  for (const uint32_t index : chosen.statics) {
    cilica_argument& value = list.emplace_back();
    check_without_gil(
        [&] { return cilica_module_get_static_argument(chosen.statics_module, chosen.kernel, index, &value); });
  }
  arguments.check_copies(chosen.is_written);

  cilica_launch_descriptor descriptor{sizeof descriptor,
                                      configuration.grid,
                                      configuration.block,
                                      configuration.shared_bytes,
                                      static_cast<uint32_t>(list.size()),
                                      list.data()};
  if (configuration.thread_count) size_grid(descriptor, *configuration.thread_count, chosen.kernel, stream.device());
  for (const Memory* memory : arguments.memories()) memory->acquire(stream);
  const cilica_status status =
      stream.enqueue([&] { return cilica_launch(stream.handle(), chosen.kernel, &descriptor); });
  if (status == CILICA_OK || status == CILICA_ERROR_KERNEL_FAULT) {
    arguments.copy_back(chosen.is_written);
    for (const Memory* memory : arguments.memories()) memory->release(stream);
    for (PyObject* each : given) stream.hold(each);
    stream.hold(captured);
  }
  check(status);
}

/// For the slots of a type, which pybind11 does not wrap.
template <typename Body>
PyObject* at_boundary(Body body) {
  try {
    return body().release().ptr();
  } catch (py::error_already_set& error) {
    error.restore();
  } catch (const std::exception&) {
    py::detail::translate_exception(std::current_exception());
  }
  return nullptr;
}

/// What `kernel[blocks, threads]` gives. It is a plain Python type, since one of pybind11's costs as much as a launch.
struct Launcher {
  PyObject head;
  vectorcallfunc call;
  PyObject* kernel;
  Dispatcher* dispatcher;
  Configuration configuration;

  static inline PyTypeObject* type = nullptr;

  static PyObject* run(PyObject* object, PyObject* const* given, size_t count_and_flags, PyObject* names) {
    return at_boundary([&] {
      const auto& self = *reinterpret_cast<Launcher*>(object);
      const std::span positional(given, PyVectorcall_NARGS(count_and_flags));
      if (names == nullptr && !self.dispatcher->prepares) {
        launch(self.kernel, *self.dispatcher, self.configuration, positional);
        return py::none();
      }
      py::list values;
      py::dict named;
      for (PyObject* each : positional) values.append(each);
      for (py::ssize_t i = 0; names != nullptr && i < PyTuple_GET_SIZE(names); ++i)
        named[PyTuple_GET_ITEM(names, i)] = py::handle(given[positional.size() + i]);
      const py::tuple prepared = py::handle(self.kernel).attr("_prepare")(values, named);
      launch(self.kernel, *self.dispatcher, self.configuration,
             {PySequence_Fast_ITEMS(prepared.ptr()), prepared.size()});
      return py::none();
    });
  }

  static py::object make(py::handle kernel, Configuration configuration) {
    auto& dispatcher = kernel.cast<Dispatcher&>();
    auto* self = PyObject_New(Launcher, type);
    if (self == nullptr) throw py::error_already_set();
    self->call = run;
    self->kernel = kernel.inc_ref().ptr();
    self->dispatcher = &dispatcher;
    std::construct_at(&self->configuration, std::move(configuration));
    return py::reinterpret_steal<py::object>(&self->head);
  }

  static void destroy(PyObject* object) {
    auto* self = reinterpret_cast<Launcher*>(object);
    std::destroy_at(&self->configuration);
    Py_DECREF(self->kernel);
    PyObject_Free(object);
    Py_DECREF(type);
  }

  static py::handle create_type() {
    static std::array<PyMemberDef, 2> members{
        {{"__vectorcalloffset__", T_PYSSIZET, sizeof(PyObject), READONLY, nullptr}, {}}};
    std::array<PyType_Slot, 4> slots{{{Py_tp_dealloc, reinterpret_cast<void*>(destroy)},
                                      {Py_tp_call, reinterpret_cast<void*>(PyVectorcall_Call)},
                                      {Py_tp_members, members.data()},
                                      {}}};
    PyType_Spec spec{"cilica._native.Launcher", sizeof(Launcher), 0,
                     Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots.data()};
    type = reinterpret_cast<PyTypeObject*>(PyType_FromSpec(&spec));
    if (type == nullptr) throw py::error_already_set();
    return reinterpret_cast<PyObject*>(type);
  }
};

uint32_t to_count(py::handle object, const char* what) {
  if (PyIndex_Check(object.ptr()) == 0)
    throw py::type_error(std::string("The ") + what + " must be given in integers, and not as " +
                         std::string(py::repr(object)) + ".");
  const int64_t count = PyLong_AsLongLong(object.ptr());
  if (count == -1 && PyErr_Occurred() != nullptr) throw py::error_already_set();
  if (!std::in_range<uint32_t>(count))
    throw py::value_error(std::string("The ") + what + " cannot be " + std::to_string(count) + ".");
  return static_cast<uint32_t>(count);
}

cilica_dim3 to_dim3(py::handle object, const char* what) {
  if (!PyTuple_Check(object.ptr()) && !PyList_Check(object.ptr())) return {to_count(object, what), 1, 1};
  const py::tuple all(py::reinterpret_borrow<py::object>(object));
  if (all.empty() || all.size() > 3)
    throw py::value_error(std::string("The ") + what + " has one to three dimensions.");
  const auto count = [&](size_t axis) {
    return axis < all.size() ? to_count(PyTuple_GET_ITEM(all.ptr(), axis), what) : 1;
  };
  return {count(0), count(1), count(2)};
}

std::shared_ptr<Stream> to_stream(py::handle object) {
  if (object.is_none() || (PyLong_Check(object.ptr()) && PyObject_IsTrue(object.ptr()) == 0)) return nullptr;
  static py::handle convert;
  if (!convert) convert = package("_devices", "native_stream").release();
  return convert(object).cast<std::shared_ptr<Stream>>();
}

PyObject* configure(PyObject* kernel, PyObject* index) {
  return at_boundary([&] {
    const py::ssize_t count = PyTuple_Check(index) ? PyTuple_GET_SIZE(index) : 0;
    if (count < 2 || count > 4)
      throw py::type_error(
          "Launch a kernel as kernel[blocks, threads](...). A stream and bytes of shared memory may follow.");
    Configuration configuration{
        to_dim3(PyTuple_GET_ITEM(index, 0), "grid"), to_dim3(PyTuple_GET_ITEM(index, 1), "block"), 0, {}, {}};
    if (count > 2) configuration.stream = to_stream(PyTuple_GET_ITEM(index, 2));
    if (count > 3) configuration.shared_bytes = to_count(PyTuple_GET_ITEM(index, 3), "size of shared memory");
    return Launcher::make(kernel, std::move(configuration));
  });
}

/// A kernel's guards lead to its module, and so back to itself.
void set_up_type(PyHeapTypeObject* heap_type) {
  PyTypeObject& type = heap_type->ht_type;
  heap_type->as_mapping.mp_subscript = configure;
  type.tp_flags |= Py_TPFLAGS_HAVE_GC;
  type.tp_traverse = [](PyObject* self, visitproc visit, void* arg) {
    Py_VISIT(Py_TYPE(self));
    if (py::detail::is_holder_constructed(self)) Py_VISIT(py::handle(self).cast<Dispatcher&>().program.ptr());
    return 0;
  };
  type.tp_clear = [](PyObject* self) {
    if (py::detail::is_holder_constructed(self)) py::handle(self).cast<Dispatcher&>().program = {};
    return 0;
  };
}

/// Calls a static method in Mono. The result is None, or its bytes with what is needed to read them.
py::object call_method(const Handle& assembly, const std::string& name, const py::tuple& given,
                       const std::vector<bool>& are_characters) {
  Arguments arguments(false);
  for (const py::handle each : given) arguments.add(each);
  if (arguments.device() != nullptr)
    throw py::type_error("A .NET method runs on the host. Pass the array's copy_to_host().");
  arguments.finish(true);
  std::pmr::vector<cilica_argument>& list = arguments.list();
  if (list.size() != given.size() || are_characters.size() != given.size())
    throw py::type_error("A .NET method takes numbers, strings and arrays, and no tuple or None.");
  std::vector<bool> is_written;
  for (size_t i = 0; i < list.size(); ++i) {
    if (are_characters[i]) list[i].type = CILICA_TYPE_CHAR16;
    is_written.push_back((list[i].flags & CILICA_ARGUMENT_READ_ONLY) == 0);
  }
  arguments.check_copies(is_written);
  cilica_argument result{};
  check_without_gil([&] {
    return cilica_module_call(assembly.get(), name.c_str(), list.data(), static_cast<uint32_t>(list.size()), &result);
  });
  arguments.copy_back(is_written);
  if ((result.flags & CILICA_ARGUMENT_NULL) != 0) return py::none();

  std::vector shape{result.length0, result.length1, result.length2};
  shape.resize(result.rank);
  uint64_t bytes = result.size;
  for (const uint64_t length : shape) bytes *= length;
  return py::make_tuple(static_cast<int>(result.type), result.size, shape, (result.flags & CILICA_ARGUMENT_STRING) != 0,
                        py::bytearray(static_cast<const char*>(result.data), bytes));
}

}  // namespace

void bind_launch(py::module_& module) {
  module.attr("Launcher") = Launcher::create_type();
  py::class_<Table>(module, "Table").def(py::init());
  py::class_<Dispatcher>(module, "Dispatcher", py::custom_type_setup(set_up_type))
      .def(py::init([](bool takes_strides) { return Dispatcher{{}, nullptr, takes_strides, false}; }))
      .def_readwrite("_prepares", &Dispatcher::prepares)
      .def("_is_fresh", &Dispatcher::is_fresh)
      .def("_install",
           [](Dispatcher& self, const py::object& table, const py::tuple& guards, const py::tuple& captured,
              const py::object& source) {
             // The old program may run any code as it goes, so the two members change first.
             self.table = &table.cast<Table&>();
             const py::object old = std::exchange(self.program, py::make_tuple(table, guards, captured, source));
           })
      .def("_forall",
           [](py::handle self, py::handle count, py::handle block, py::handle stream, py::handle shared_bytes) {
             return Launcher::make(self, {{1, 1, 1},
                                          {to_count(block, "block"), 1, 1},
                                          to_count(shared_bytes, "size of shared memory"),
                                          to_count(count, "number of threads"),
                                          to_stream(stream)});
           });
  module.def("sorts_of", [](const py::tuple& given) {
    Arguments arguments(true);
    for (const py::handle each : given) arguments.add(each);
    arguments.finish(true);
    return describe(arguments.key());
  });
  module.def("call_method", call_method);
}

}  // namespace cilica::python
