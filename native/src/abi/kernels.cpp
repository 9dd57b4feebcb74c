// Modules, kernels and launches.
#include "abi/boundary.h"
#include "abi/parameters.h"
#include "core/launch.h"
#include "module/hosted_module.h"
#include "platform/read_memory.h"
#include "platform/threads.h"
#include "text/formatter.h"
#include "text/print_handler.h"

// NOLINTBEGIN(google-build-using-namespace): C functions are defined in the global namespace.
using namespace cilica;
using namespace cilica::abi;
// NOLINTEND(google-build-using-namespace)

namespace {

struct LastRendered {
  std::string text;
};

struct LastCode {
  std::string text;
};

cilica_language checked(const cilica_language& language) {
  return checked_enum(language, CILICA_LANGUAGE_PTX, CILICA_LANGUAGE_LLVM_IR, "cilica_language");
}

translator::ProgramOptions to_options(const cilica_assembly_descriptor& descriptor) {
  translator::ProgramOptions options;
  options.main = {not_null(descriptor.path, "path"), reinterpret_cast<uintptr_t>(descriptor.loaded_metadata)};
  options.read_memory = platform::read_memory;
  options.runtime = static_cast<translator::Runtime>(
      checked_enum(descriptor.runtime, CILICA_RUNTIME_DOTNET, CILICA_RUNTIME_MONO, "cilica_runtime"));
  if (descriptor.version_id != nullptr) {
    auto& id = options.version_id.emplace();
    std::memcpy(id.data(), descriptor.version_id, id.size());
  }
  for (std::string& path : to_strings(descriptor.reference_paths, descriptor.reference_count, "reference_paths")) {
    const void* const* loaded = descriptor.loaded_references;
    options.references.push_back(
        {std::move(path), loaded != nullptr ? reinterpret_cast<uintptr_t>(loaded[options.references.size()]) : 0});
  }
  return options;
}

translator::KernelOptions to_kernel_options(uint32_t bits) {
  if ((bits & ~uint32_t{CILICA_OPTION_FAST_MATH | CILICA_OPTION_UNCHECKED}) != 0) {
    reject("The kernel options {:#x} are not known.", bits);
  }
  return {.fast_math = (bits & CILICA_OPTION_FAST_MATH) != 0, .unchecked = (bits & CILICA_OPTION_UNCHECKED) != 0};
}

translator::ObjectInspector to_inspector(cilica_object_inspector inspector, void* context) {
  if (inspector == nullptr) return {};
  return [=](std::span<const translator::FieldStep> path) {
    std::vector<const char*> names;
    std::vector<uint32_t> tokens;
    for (const translator::FieldStep& step : path) {
      names.push_back(step.name.c_str());
      tokens.push_back(step.token);
    }
    cilica_object found{};
    inspector(context, names.data(), tokens.data(), static_cast<uint32_t>(path.size()), &found);
    return translator::ObjectFacts{found.type != nullptr ? found.type : "", found.same_as, found.method_token,
                                   found.method != nullptr ? found.method : "",
                                   to_strings(found.method_arguments, found.method_argument_count, "method_arguments")};
  };
}

cilica_parameter to_abi(const translator::Parameter& parameter) {
  return {.struct_size = 0,
          .type = static_cast<cilica_type>(parameter.type),
          .size = parameter.size,
          .rank = parameter.rank,
          .flags = parameter.may_be_written ? uint32_t{CILICA_PARAMETER_MAY_BE_WRITTEN} : 0,
          .origin = static_cast<cilica_parameter_origin>(parameter.origin),
          .role = static_cast<cilica_parameter_role>(parameter.role),
          .argument = parameter.argument,
          .path_length = static_cast<uint32_t>(parameter.path.size()),
          .name = parameter.name.c_str(),
          .type_name = parameter.type_name.c_str(),
          .declaring_type = parameter.declaring_type.c_str()};
}

}  // namespace

cilica_status cilica_module_open_assembly(const cilica_assembly_descriptor* descriptor, cilica_module* out_module) {
  return produce(out_module, [&] {
    return publish<Module>(std::make_shared<HostedModule>(to_options(read_struct(descriptor, "descriptor"))));
  });
}

cilica_status cilica_module_create_from_source(cilica_language language, const char* source,
                                               cilica_module* out_module) {
  return produce(out_module, [&] {
    return publish<Module>(std::make_shared<SourceModule>(checked(language), not_null(source, "source")));
  });
}

cilica_status cilica_kernel_create(cilica_module module, const char* name, cilica_kernel* out_kernel) {
  return cilica_kernel_create_with_options(module, name, 0, out_kernel);
}

cilica_status cilica_kernel_create_with_options(cilica_module module, const char* name, uint32_t options,
                                                cilica_kernel* out_kernel) {
  return produce(out_kernel, [&] {
    return publish(find<Module>(module)->create_kernel(not_null(name, "name"), to_kernel_options(options)));
  });
}

cilica_status cilica_kernel_create_from_method(cilica_module module, const cilica_method_descriptor* descriptor,
                                               cilica_kernel* out_kernel) {
  return produce(out_kernel, [&] {
    const cilica_method_descriptor& given = read_struct(descriptor, "descriptor");
    return publish(find<Module>(module)->create_kernel(
        translator::MethodChoice{given.token,
                                 to_strings(given.type_arguments, given.type_argument_count, "type_arguments"),
                                 to_strings(given.method_arguments, given.method_argument_count, "method_arguments"),
                                 given.is_loop_body != 0, to_inspector(given.inspector, given.inspector_context)},
        to_kernel_options(given.options)));
  });
}

cilica_status cilica_kernel_create_from_delegate(cilica_module module, const char* type,
                                                 cilica_object_inspector inspector, void* context,
                                                 cilica_kernel* out_kernel) {
  return produce(out_kernel, [&] {
    const auto assembly = std::dynamic_pointer_cast<AssemblyModule>(find<Module>(module));
    if (!assembly) reject("A delegate's module must come from cilica_module_open_assembly().");
    return publish(std::make_shared<Kernel>(assembly->program().translate_delegate(
        not_null(type, "type"), to_inspector(not_null(inspector, "inspector"), context))));
  });
}

cilica_status cilica_kernel_get_parameter_count(cilica_kernel kernel, uint32_t* out_count) {
  return produce(out_count,
                 [&] { return static_cast<uint32_t>(find<Kernel>(kernel)->translated().signature().given().size()); });
}

cilica_status cilica_kernel_get_parameter(cilica_kernel kernel, uint32_t index, cilica_parameter* out_parameter) {
  return produce_struct(out_parameter, "out_parameter",
                        [&] { return to_abi(parameter_at(*find<Kernel>(kernel), index)); });
}

cilica_status cilica_kernel_get_parameter_field(cilica_kernel kernel, uint32_t index, uint32_t step,
                                                const char** out_name, uint32_t* out_token) {
  return produce(out_name, [&] {
    const auto found = find<Kernel>(kernel);
    const translator::Parameter& parameter = parameter_at(*found, index);
    if (step >= parameter.path.size()) {
      reject("The path of '{}' has {} fields, so step {} is out of range.", parameter.name, parameter.path.size(),
             step);
    }
    *not_null(out_token, "out_token") = parameter.path[step].token;
    return parameter.path[step].name.c_str();
  });
}

cilica_status cilica_kernel_get_parameter_member(cilica_kernel kernel, uint32_t index, uint32_t position,
                                                 cilica_member* out_member) {
  return produce_struct(out_member, "out_member", [&] {
    const auto found = find<Kernel>(kernel);
    const translator::Parameter& parameter = parameter_at(*found, index);
    if (position >= parameter.members.size()) {
      reject("'{}' has {} members, so position {} is out of range.", parameter.name, parameter.members.size(),
             position);
    }
    const translator::Member& member = parameter.members[position];
    return cilica_member{0,
                         static_cast<cilica_type>(member.type),
                         member.size,
                         member.offset,
                         member.count,
                         member.field_count,
                         member.name.c_str(),
                         member.type_name.c_str()};
  });
}

cilica_status cilica_kernel_get_code(cilica_kernel kernel, cilica_language language, cilica_device device,
                                     const char** out_text) {
  return produce(out_text, [&] {
    const Device* target = device == 0 ? nullptr : find<Device>(device).get();
    return (platform::per_thread<LastCode>().text = find<Kernel>(kernel)->generate(checked(language), target)).c_str();
  });
}

cilica_status cilica_kernel_prepare(cilica_kernel kernel, cilica_device device,
                                    cilica_kernel_properties* out_properties) {
  const auto prepare = [&] {
    const auto found = find<Kernel>(kernel);
    const backend::CodeInfo& info = found->general_code(*find<Device>(device)).info();
    return cilica_kernel_properties{0, info.max_threads_per_block, info.static_shared_bytes, info.lanes,
                                    info.lane_note.empty()
                                        ? "This is not the CPU device: the call or CILICA_DEVICE names another."
                                        : info.lane_note.c_str()};
  };
  return out_properties == nullptr ? guard(prepare) : produce_struct(out_properties, "out_properties", prepare);
}

cilica_status cilica_launch(cilica_stream stream, cilica_kernel kernel, const cilica_launch_descriptor* descriptor) {
  return guard([&] {
    const cilica_launch_descriptor& given = read_struct(descriptor, "descriptor");
    if (given.argument_count != 0) not_null(given.arguments, "arguments");
    launch(*find<Stream>(stream), *find<Kernel>(kernel), given, find<Buffer>);
  });
}

cilica_status cilica_launch_loop(cilica_stream stream, cilica_kernel kernel, const cilica_loop_descriptor* descriptor) {
  return guard([&] {
    const cilica_loop_descriptor& given = read_struct(descriptor, "descriptor");
    if (given.argument_count != 0) not_null(given.arguments, "arguments");
    launch_loop(*find<Stream>(stream), *find<Kernel>(kernel), given, find<Buffer>);
  });
}

cilica_status cilica_set_print_handler(cilica_print_handler handler, void* context) {
  return guard([&] { text::set_print_handler(handler, context); });
}

cilica_status cilica_text_render(const cilica_text_part* message, const char** out_text, uint64_t* out_size) {
  return produce(out_text, [&] {
    not_null(out_size, "out_size");
    const std::string& rendered = platform::per_thread<LastRendered>().text =
        text::to_utf8(text::render(*not_null(message, "message")));
    *out_size = rendered.size();
    return rendered.c_str();
  });
}
