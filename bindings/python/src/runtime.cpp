#include "runtime.h"

#include <pybind11/stl.h>

#include <algorithm>
#include <cstring>
#include <string>

#include "arrays.h"

namespace cilica::python {
namespace {

/// Never freed, since its contents would need the GIL after Python has gone.
struct Devices {
  std::deque<Device> all;
  Device* current = nullptr;
};

Devices& devices() {
  static Devices* const kept = std::make_unique<Devices>().release();
  return *kept;
}

py::tuple to_tuple(const cilica_dim3& size) { return py::make_tuple(size.x, size.y, size.z); }

/// A path in a message need not be UTF-8.
py::object to_text(const char* text) {
  return py::reinterpret_steal<py::object>(
      PyUnicode_DecodeUTF8(text, static_cast<py::ssize_t>(std::strlen(text)), "replace"));
}

/// translator/python/print.cpp describes the formats that begin with "py".
py::object to_printed(const cilica_text_part& part) {
  const std::u16string format(static_cast<const char16_t*>(part.format), part.format_length);
  if (part.kind == CILICA_TEXT_VALUE && format.starts_with(u"py"))
    return py::make_tuple(format.substr(2), static_cast<int>(part.type), part.bits);
  const char* text = nullptr;
  uint64_t size = 0;
  check(cilica_text_render(&part, &text, &size));
  return py::str(text, size);
}

void print(void* /*context*/, const cilica_text_part* message, uint32_t ends_line) noexcept {
  const py::gil_scoped_acquire held;
  const py::error_scope earlier_error;
  try {
    py::list parts;
    const bool has_parts = message->kind == CILICA_TEXT_SEQUENCE;
    for (uint32_t i = 0; i < (has_parts ? message->part_count : 1); ++i)
      parts.append(to_printed(has_parts ? message->parts[i] : *message));
    package("_printing", "write")(parts, ends_line != 0);
  } catch (py::error_already_set& error) {
    error.discard_as_unraisable("printing from a kernel");
  }
}

py::dict describe(const Device& device) {
  using py::literals::operator""_a;
  const cilica_device_properties& its = device.properties();
  return py::dict("kind"_a = static_cast<int>(its.kind), "index"_a = its.index, "name"_a = to_text(its.name),
                  "flags"_a = its.flags, "memory_bytes"_a = its.memory_bytes,
                  "shared_bytes_per_block"_a = its.shared_bytes_per_block,
                  "max_threads_per_block"_a = its.max_threads_per_block, "max_block"_a = to_tuple(its.max_block),
                  "max_grid"_a = to_tuple(its.max_grid), "processor_count"_a = its.processor_count,
                  "version"_a = py::make_tuple(its.version_major, its.version_minor));
}

void bind_devices(py::module_& module) {
  constexpr auto kShared = py::return_value_policy::reference;
  py::class_<Device>(module, "Device")
      .def_static(
          "open", [](int kind, uint32_t index) { return &Device::open(static_cast<cilica_device_kind>(kind), index); },
          kShared)
      .def_static("current", &Device::current, kShared)
      .def_static(
          "count",
          [](int kind) {
            uint32_t count = 0;
            check_without_gil([&] { return cilica_device_count(static_cast<cilica_device_kind>(kind), &count); });
            return count;
          })
      .def_static("opened",
                  [] {
                    py::list all;
                    for (Device& device : devices().all)
                      all.append(py::cast(&device, py::return_value_policy::reference));
                    return all;
                  })
      .def("select", &Device::select)
      .def("describe", describe)
      .def("default_stream", &Device::default_stream)
      .def("create_stream", &Stream::create)
      .def("create_graph", &Stream::create_graph)
      .def("free_memory",
           [](const Device& device) {
             uint64_t bytes = 0;
             check_without_gil([&] { return cilica_device_get_free_memory(device.handle(), &bytes); });
             return bytes;
           })
      .def("release_spare_memory",
           [](const Device& device) {
             check_without_gil([&] { return cilica_device_release_spare_memory(device.handle()); });
           })
      .def("synchronize", &Device::synchronize);
}

void bind_streams(py::module_& module) {
  py::class_<Stream, std::shared_ptr<Stream>>(module, "Stream")
      .def_property_readonly("device", &Stream::device, py::return_value_policy::reference)
      .def_property_readonly("native", &Stream::native)
      .def("synchronize", &Stream::synchronize)
      .def("replay", &Stream::replay)
      .def("record",
           [](Stream& stream) {
             cilica_event event = 0;
             check(stream.enqueue([&] { return cilica_event_record(stream.handle(), &event); }));
             return Handle(event);
           })
      .def("wait",
           [](Stream& stream, const Handle& event) {
             check(stream.enqueue([&] { return cilica_stream_wait_event(stream.handle(), event.get()); }));
           })
      .def("hold_back", [](Stream& stream, uint64_t native) {
        check(stream.enqueue([&] {
          return native == stream.native() ? CILICA_OK : cilica_stream_hold_native(stream.handle(), native);
        }));
      });
  module.def("wait_for_event",
             [](const Handle& event) { check_without_gil([&] { return cilica_event_synchronize(event.get()); }); });
  module.def("is_reached", [](const Handle& event) {
    uint32_t is_reached = 0;
    check_without_gil([&] { return cilica_event_is_reached(event.get(), &is_reached); });
    return is_reached != 0;
  });
  module.def("seconds_between", [](const Handle& start, const Handle& end) {
    double seconds = 0;
    check_without_gil([&] { return cilica_event_get_elapsed(start.get(), end.get(), &seconds); });
    return seconds;
  });
}

}  // namespace

py::object package(const char* module, const char* name) {
  return py::module_::import((std::string("cilica.") + module).c_str()).attr(name);
}

void raise_error(cilica_status status) {
  const py::object message = to_text(cilica_last_error());
  py::object details = py::none();
  if (auto fault = sized<cilica_fault>();
      status == CILICA_ERROR_KERNEL_FAULT && cilica_last_fault(&fault) == CILICA_OK) {
    details = py::make_tuple(static_cast<int>(fault.kind), to_text(fault.kernel), to_text(fault.method),
                             to_text(fault.file), fault.line, to_tuple(fault.block), to_tuple(fault.thread));
  }
  package("_errors", "raise_error")(static_cast<int>(status), message, details);
  throw std::logic_error("An error was not raised.");
}

Device::Device(Handle handle) : handle_(std::move(handle)) {
  check(cilica_device_get_properties(handle_.get(), &properties_));
}

Device& Device::open(cilica_device_kind kind, uint32_t index) {
  Handle handle = Handle::make([&](cilica_device* out) { return cilica_device_open(kind, index, out); });
  auto its = sized<cilica_device_properties>();
  check(cilica_device_get_properties(handle.get(), &its));
  for (Device& known : devices().all) {
    if (known.properties_.kind == its.kind && known.properties_.index == its.index) return known;
  }
  return devices().all.emplace_back(std::move(handle));
}

Device& Device::current() {
  if (devices().current == nullptr) {
    open(CILICA_DEVICE_ANY, 0).select();
    check(cilica_device_warm_up(devices().current->handle()));
  }
  return *devices().current;
}

void Device::select() { devices().current = this; }

const std::shared_ptr<Stream>& Device::default_stream() {
  if (default_stream_) return default_stream_;
  const uint64_t native = properties_.kind == CILICA_DEVICE_CUDA ? Stream::kLegacy : 0;
  Handle made = Handle::make([&](cilica_stream* out) {
    return native != 0 ? cilica_stream_wrap(handle(), native, out) : cilica_device_get_stream(handle(), out);
  });
  // Another thread may have been quicker.
  if (!default_stream_) default_stream_ = std::make_shared<Stream>(*this, std::move(made), native);
  return default_stream_;
}

void Device::synchronize() { default_stream()->synchronize(); }

Stream::Stream(Device& device, Handle handle, uint64_t native)
    : device_(device), handle_(std::move(handle)), native_(native) {}

Stream::~Stream() {
  // What is kept must outlive the work. The wait leaves any fault for the device to report.
  if (kept_.empty()) return;
  cilica_event end = 0;
  without_gil([&] { return cilica_event_record(handle(), &end) == CILICA_OK ? cilica_event_sleep(end) : CILICA_OK; });
  const Handle released(end);
}

std::shared_ptr<Stream> Stream::create(Device& device, uint64_t native) {
  if (native == kLegacy && device.default_stream()->native() == kLegacy) return device.default_stream();
  Handle handle = Handle::make([&](cilica_stream* out) {
    return native != 0 ? cilica_stream_wrap(device.handle(), native, out) : cilica_stream_create(device.handle(), out);
  });
  if (device.default_stream()->native() != 0) check(cilica_stream_get_native(handle.get(), &native));
  auto stream = std::make_shared<Stream>(device, std::move(handle), native);
  std::erase_if(device.other_streams_, [](const auto& each) { return each.expired(); });
  device.other_streams_.push_back(stream);
  return stream;
}

std::shared_ptr<Stream> Stream::create_graph(Device& device) {
  auto graph = std::make_shared<Stream>(
      device, Handle::make([&](cilica_stream* out) { return cilica_graph_create(device.handle(), out); }), 0);
  graph->is_graph_ = true;
  return graph;
}

void Stream::replay(const std::shared_ptr<Stream>& graph) {
  // Another thread may record more meanwhile.
  const auto borrowed = graph->borrowed_;
  for (const auto& memory : borrowed) memory->acquire(*this);
  check(enqueue([&] { return cilica_graph_replay(graph->handle(), handle()); }));
  for (const auto& memory : borrowed) memory->release(*this);
}

Handle Stream::record() const {
  return Handle::make([&](cilica_event* out) { return cilica_event_record(handle(), out); });
}

void Stream::follow_others() {
  // The CPU device does each piece of work at once.
  if (device_.is_host()) return;
  const auto follow = [&](const Stream& other, uint64_t& seen) {
    const uint64_t count = other.work_count_;
    if (seen == count) return;
    const Handle event = other.record();
    check_without_gil([&] { return cilica_stream_wait_event(handle(), event.get()); });
    seen = count;
  };
  if (!is_default()) return follow(*device_.default_stream_, seen_of_default_);
  for (const auto& each : std::vector(device_.other_streams_)) {
    if (const auto other = each.lock()) follow(*other, other->seen_by_default_);
  }
}

void Stream::synchronize() {
  // Other threads may add to the list meanwhile.
  const auto finished = std::exchange(kept_, {});
  check(enqueue([&] {
    return is_default() ? cilica_device_synchronize(device_.handle()) : cilica_stream_synchronize(handle());
  }));
}

void Stream::keep(py::object object) {
  const auto kept = std::make_shared<Kept>(Kept{record(), std::move(object)});
  kept_.push_back(kept);
  for (uint32_t is_reached = 1; is_reached != 0 && !kept_.empty();) {
    const std::shared_ptr<Kept> oldest = kept_.front();
    check_without_gil([&] { return cilica_event_is_reached(oldest->event.get(), &is_reached); });
    if (is_reached != 0 && !kept_.empty() && kept_.front() == oldest) kept_.pop_front();
  }
}

void bind_runtime(py::module_& module) {
  const py::class_<Handle> handle(module, "Handle");
  bind_devices(module);
  bind_streams(module);
  module.def("version", cilica_version);
  module.def("capture_printing", [](bool is_on) { check(cilica_set_print_handler(is_on ? print : nullptr, nullptr)); });
}

}  // namespace cilica::python
