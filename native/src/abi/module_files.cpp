// Module files, and what else a host with no .NET runtime asks of an assembly.
#include "abi/boundary.h"
#include "abi/parameters.h"
#include "module/hosted_module.h"
#include "module/recorded_module.h"
#include "platform/files.h"
#include "platform/threads.h"

// NOLINTBEGIN(google-build-using-namespace): C functions are defined in the global namespace.
using namespace cilica;
using namespace cilica::abi;
// NOLINTEND(google-build-using-namespace)

namespace {

struct LastSaved {
  std::vector<uint8_t> bytes;
};

/// By parameter. They keep a launch's data alive while another thread makes a call.
struct LastStatics {
  std::map<uint32_t, std::shared_ptr<HostData>> values;
};

/// Null for a module of another kind.
std::shared_ptr<HostedModule> as_assembly(cilica_module handle) {
  return std::dynamic_pointer_cast<HostedModule>(find<Module>(handle));
}

std::span<const translator::MethodEntry> methods_in(HostedModule& assembly, cilica_module_list list) {
  if (list == CILICA_LIST_KERNELS) return assembly.catalog().kernels;
  if (list == CILICA_LIST_METHODS) return assembly.catalog().methods;
  if (list == CILICA_LIST_LOOP_BODIES) return assembly.catalog().loop_bodies;
  return {};
}

std::shared_ptr<RecordedModule> find_recorded(cilica_module handle) {
  auto module = std::dynamic_pointer_cast<RecordedModule>(find<Module>(handle));
  if (!module) reject("This call is for a module that was recorded, or opened from a module file.");
  return module;
}

std::shared_ptr<HostedModule> find_assembly(cilica_module handle) {
  auto module = as_assembly(handle);
  if (!module) reject("This call needs a module that was opened from an assembly.");
  return module;
}

cilica_module publish_recording(translator::Recording recording) {
  return publish<Module>(std::make_shared<RecordedModule>(std::move(recording)));
}

translator::Runtime checked(const cilica_runtime& runtime) {
  return static_cast<translator::Runtime>(
      checked_enum(runtime, CILICA_RUNTIME_DOTNET, CILICA_RUNTIME_MONO, "cilica_runtime"));
}

cilica_module_list checked(const cilica_module_list& list) {
  return checked_enum(list, CILICA_LIST_KERNELS, CILICA_LIST_LOOP_BODIES, "cilica_module_list");
}

std::vector<uint8_t> save(cilica_module handle, const char* name) {
  const auto module = find_recorded(handle);
  return module->recording().save(name != nullptr ? name : module->recording().name());
}

}  // namespace

cilica_status cilica_module_record(const cilica_recording_descriptor* descriptor, cilica_module* out_module) {
  return produce(out_module, [&] {
    const cilica_recording_descriptor& given = read_struct(descriptor, "descriptor");
    std::vector<std::shared_ptr<AssemblyModule>> assemblies;
    std::vector<translator::KernelChoice> kernels;
    for (uint32_t i = 0; i < given.kernel_count; ++i) {
      const cilica_kernel_choice& choice = not_null(given.kernels, "kernels")[i];
      kernels.push_back({&assemblies.emplace_back(find_assembly(choice.assembly))->program(),
                         choice.name != nullptr ? choice.name : "", choice.token});
    }
    return publish_recording(
        translator::Recording::record(kernels, to_strings(given.notes, given.note_count, "notes")));
  });
}

cilica_status cilica_module_set_static(cilica_module module, uint32_t index, const cilica_argument* value) {
  return guard([&] {
    checked_enum(not_null(value, "value")->type, CILICA_TYPE_STRUCT, CILICA_TYPE_FLOAT64, "cilica_type");
    find_recorded(module)->set_static(index, *value);
  });
}

cilica_status cilica_module_save_file(cilica_module module, const char* name, const char* path) {
  return guard([&] { platform::replace_file(not_null(path, "path"), save(module, name)); });
}

cilica_status cilica_module_save_bytes(cilica_module module, const char* name, const void** out_bytes,
                                       uint64_t* out_size) {
  return produce(out_bytes, [&] {
    not_null(out_size, "out_size");
    const std::vector<uint8_t>& bytes = platform::per_thread<LastSaved>().bytes = save(module, name);
    *out_size = bytes.size();
    return bytes.data();
  });
}

cilica_status cilica_module_open_file(const char* path, cilica_runtime runtime, cilica_module* out_module) {
  return produce(out_module, [&] {
    return publish_recording(translator::Recording::open_file(not_null(path, "path"), checked(runtime)));
  });
}

cilica_status cilica_module_open_bytes(const void* bytes, uint64_t size, cilica_runtime runtime,
                                       cilica_module* out_module) {
  return produce(out_module, [&] {
    if (size != 0) not_null(bytes, "bytes");
    if (size > PTRDIFF_MAX) reject("{} bytes do not fit in host memory.", size);
    const std::span file(static_cast<const uint8_t*>(bytes), static_cast<size_t>(size));
    return publish_recording(translator::Recording::open_bytes(file, checked(runtime)));
  });
}

cilica_status cilica_module_get_name(cilica_module module, const char** out_name) {
  return produce(out_name, [&] { return find_recorded(module)->recording().name().c_str(); });
}

cilica_status cilica_module_get_count(cilica_module module, cilica_module_list list, uint32_t* out_count) {
  return produce(out_count, [&] {
    const auto assembly = as_assembly(module);
    return static_cast<uint32_t>(assembly ? methods_in(*assembly, checked(list)).size()
                                          : find_recorded(module)->count(checked(list)));
  });
}

cilica_status cilica_module_get_item(cilica_module module, cilica_module_list list, uint32_t index,
                                     cilica_module_item* out_item) {
  return produce_struct(out_item, "out_item", [&] {
    const auto assembly = as_assembly(module);
    if (!assembly) return find_recorded(module)->item(checked(list), index);
    const auto methods = methods_in(*assembly, checked(list));
    if (index >= methods.size()) reject("The list has {} items, so index {} is out of range.", methods.size(), index);
    const translator::MethodEntry& method = methods[index];
    return cilica_module_item{0, method.name.c_str(), method.declaring_type.c_str(), method.token,
                              method.signature.c_str()};
  });
}

cilica_status cilica_module_verify_checksum(cilica_module module, uint32_t index, cilica_module assembly,
                                            uint32_t* out_matches) {
  return produce(out_matches, [&] {
    const auto recorded = find_recorded(module);
    recorded->check_index(CILICA_LIST_ASSEMBLIES, index);
    return recorded->recording().matches(index, find_assembly(assembly)->program()) ? 1U : 0U;
  });
}

cilica_status cilica_module_get_static_argument(cilica_module module, cilica_kernel kernel, uint32_t index,
                                                cilica_argument* out_argument) {
  return produce(out_argument, [&] {
    const auto found = find<Kernel>(kernel);
    const translator::Parameter& parameter = parameter_at(*found, index);
    const auto assembly = as_assembly(module);
    if (!assembly) return find_recorded(module)->static_argument(parameter);
    if (parameter.origin != translator::Parameter::Origin::StaticField)
      reject("'{}' is not a static field.", parameter.name);
    const auto value = assembly->static_value(static_name_of(parameter), parameter.may_be_written);
    platform::per_thread<LastStatics>().values[index] = value;
    cilica_argument argument = value->to_argument();
    // A variable that the kernel may write goes as an array of one element.
    argument.rank = parameter.rank;
    return argument;
  });
}

cilica_status cilica_module_call(cilica_module assembly, const char* name, const cilica_argument* arguments,
                                 uint32_t argument_count, cilica_argument* out_result) {
  return produce(out_result, [&] {
    if (argument_count != 0) not_null(arguments, "arguments");
    HostData result = find_assembly(assembly)->call(not_null(name, "name"), {arguments, argument_count});
    return (platform::per_thread<HostData>() = std::move(result)).to_argument();
  });
}

cilica_status cilica_module_copy_statics(cilica_module recorded, cilica_module assembly) {
  return guard([&] {
    const auto copy = find_recorded(recorded);
    const auto source = find_assembly(assembly);
    for (uint32_t index = 0; const translator::StaticName& name : copy->recording().statics()) {
      copy->set_static(index++, source->static_value(name, false)->to_argument());
    }
  });
}
