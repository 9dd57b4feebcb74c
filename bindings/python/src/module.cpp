// The extension's entry, and modules and kernels. Paths arrive as bytes.
#include <pybind11/stl.h>

#include "algorithms.h"
#include "arrays.h"
#include "launch.h"

namespace cilica::python {
namespace {

using py::literals::operator""_a;

const char* without_nul(const std::string& text) {
  if (text.find('\0') != std::string::npos) throw py::value_error("The text has a NUL character in it.");
  return text.c_str();
}

py::list members_of(const Handle& kernel, uint32_t index) {
  py::list members;
  auto member = sized<cilica_member>();
  for (uint32_t position = 0; cilica_kernel_get_parameter_member(kernel.get(), index, position, &member) == CILICA_OK;
       ++position)
    members.append(py::make_tuple(member.name, member.type_name, static_cast<int>(member.type), member.size,
                                  member.offset, member.count, member.field_count));
  return members;
}

py::list parameters_of(const Handle& kernel) {
  uint32_t count = 0;
  check(cilica_kernel_get_parameter_count(kernel.get(), &count));
  py::list parameters;
  for (uint32_t index = 0; index < count; ++index) {
    auto its = sized<cilica_parameter>();
    check(cilica_kernel_get_parameter(kernel.get(), index, &its));
    std::vector<std::string> path;
    for (uint32_t step = 0; step < its.path_length; ++step) {
      const char* name = nullptr;
      uint32_t token = 0;
      check(cilica_kernel_get_parameter_field(kernel.get(), index, step, &name, &token));
      path.emplace_back(name);
    }
    parameters.append(py::dict("name"_a = its.name, "type_name"_a = its.type_name,
                               "type"_a = static_cast<int>(its.type), "size"_a = its.size, "rank"_a = its.rank,
                               "is_static"_a = its.origin == CILICA_ORIGIN_STATIC_FIELD,
                               "role"_a = static_cast<int>(its.role), "argument"_a = its.argument, "path"_a = path,
                               "members"_a = members_of(kernel, index)));
  }
  return parameters;
}

py::list items_of(const Handle& module, int which) {
  const auto list = static_cast<cilica_module_list>(which);
  uint32_t count = 0;
  check_without_gil([&] { return cilica_module_get_count(module.get(), list, &count); });
  py::list items;
  for (uint32_t index = 0; index < count; ++index) {
    auto item = sized<cilica_module_item>();
    check(cilica_module_get_item(module.get(), list, index, &item));
    items.append(py::make_tuple(item.name, item.signature != nullptr ? item.signature : ""));
  }
  return items;
}

py::bytes save(const Handle& module) {
  const void* bytes = nullptr;
  uint64_t size = 0;
  check_without_gil([&] { return cilica_module_save_bytes(module.get(), nullptr, &bytes, &size); });
  return {static_cast<const char*>(bytes), static_cast<size_t>(size)};
}

Handle record(const Handle& assembly, const std::vector<std::string>& names) {
  std::vector<cilica_kernel_choice> choices;
  choices.reserve(names.size());
  for (const std::string& name : names) choices.push_back({assembly.get(), without_nul(name), 0});
  const cilica_recording_descriptor descriptor{sizeof descriptor, static_cast<uint32_t>(choices.size()), choices.data(),
                                               nullptr, 0};
  Handle recorded = Handle::make([&](cilica_module* out) { return cilica_module_record(&descriptor, out); });
  check_without_gil([&] { return cilica_module_copy_statics(recorded.get(), assembly.get()); });
  return recorded;
}

Handle open_assembly(const std::string& path, const std::vector<std::string>& references) {
  std::vector<const char*> paths;
  paths.reserve(references.size());
  for (const std::string& each : references) paths.push_back(without_nul(each));
  auto descriptor = sized<cilica_assembly_descriptor>();
  descriptor.path = without_nul(path);
  descriptor.reference_paths = paths.data();
  descriptor.reference_count = static_cast<uint32_t>(paths.size());
  return Handle::make([&](cilica_module* out) { return cilica_module_open_assembly(&descriptor, out); });
}

void bind_modules(py::module_& module) {
  module.def("open_assembly", open_assembly);
  module.def("open_file", [](const std::string& path) {
    return Handle::make([name = without_nul(path)](cilica_module* out) {
      return cilica_module_open_file(name, CILICA_RUNTIME_DOTNET, out);
    });
  });
  module.def("open_bytes", [](std::string_view bytes) {
    return Handle::make([&](cilica_module* out) {
      return cilica_module_open_bytes(bytes.data(), bytes.size(), CILICA_RUNTIME_DOTNET, out);
    });
  });
  module.def("open_source", [](int language, const std::string& source) {
    return Handle::make([&, text = without_nul(source)](cilica_module* out) {
      return cilica_module_create_from_source(static_cast<cilica_language>(language), text, out);
    });
  });
  module.def("items_of", items_of);
  module.def("record", record);
  module.def("save", save);
  module.def("save_file", [](const Handle& saved, const std::string& path) {
    check_without_gil([&, name = without_nul(path)] { return cilica_module_save_file(saved.get(), nullptr, name); });
  });
  module.def("find_kernel", [](const Handle& in, const std::string& name) {
    return Handle::make(
        [&, text = without_nul(name)](cilica_kernel* out) { return cilica_kernel_create(in.get(), text, out); });
  });
  module.def("translate", [](const std::string& program, const std::string& arguments) {
    return Handle::make(
        [&](cilica_kernel* out) { return cilica_kernel_create_from_python(program.c_str(), arguments.c_str(), out); });
  });
  module.def("parameters_of", parameters_of);
  module.def("lane_note_of", [](const Handle& kernel) {
    auto properties = sized<cilica_kernel_properties>();
    const cilica_device cpu = Device::open(CILICA_DEVICE_CPU, 0).handle();
    check_without_gil([&] { return cilica_kernel_prepare(kernel.get(), cpu, &properties); });
    return std::string(properties.lane_note);
  });
  module.def("code_of", [](const Handle& kernel, int language) {
    const char* text = nullptr;
    check_without_gil(
        [&] { return cilica_kernel_get_code(kernel.get(), static_cast<cilica_language>(language), 0, &text); });
    return std::string(text);
  });
}

}  // namespace
}  // namespace cilica::python

PYBIND11_MODULE(_native, module) {
  cilica::python::bind_runtime(module);
  cilica::python::bind_arrays(module);
  cilica::python::bind_launch(module);
  cilica::python::bind_modules(module);
  cilica::python::bind_algorithms(module);
}
