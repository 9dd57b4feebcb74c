#include "runtime.h"

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <sstream>
#include <utility>

#include "platform/helper_process.h"
#include "platform/shared_library.h"

namespace cilica::mono {
namespace {

/// .NET's reference assemblies name many small libraries, of which Mono has a few large ones. Null means its core.
const char* home_of(std::string_view library) {
  if (library.starts_with("System.Linq")) return "System.Core";
  if (library == "System.Runtime.Numerics" || library == "System.Numerics.Vectors") return "System.Numerics";
  if (library == "System.Text.RegularExpressions" || library.starts_with("System.Diagnostics.")) return "System";
  return nullptr;
}

/// Mono warns of each attribute that its class library lacks, and those do no harm.
void log_if_fatal(const char* /*domain*/, const char* /*level*/, const char* message, int32_t is_fatal,
                  void* /*context*/) {
  if (is_fatal == 0) return;
  std::fprintf(stderr, "Mono: %s\n", message);
  std::_Exit(1);
}

}  // namespace

Api::Api() {
  const platform::SharedLibrary library(platform::Driver::Mono);
#define CILICA_BIND(name, ...) library.bind(name, "mono_" #name);
  CILICA_MONO_FUNCTIONS(CILICA_BIND)
#undef CILICA_BIND
}

Runtime::Runtime(const std::string& assembly_path, std::string_view references) {
  std::istringstream lines{std::string(references)};
  for (std::string path; std::getline(lines, path);) references_[std::filesystem::path(path).stem()] = path;

  platform::set_environment_variable("MONO_THREADS_SUSPEND", "preemptive");
  platform::set_environment_variable("MONO_DEBUG", "no-gdb-backtrace");
  platform::set_environment_variable("MONO_CRASH_NOFILE", "1");
  // As .NET does, compute floats in 32 bits.
  std::string optimizations = "-O=float32";
  std::array options{optimizations.data()};
  api_.config_parse(nullptr);
  api_.jit_parse_options(options.size(), options.data());
  constexpr int kSymbolFiles = 1;
  api_.debug_init(kSymbolFiles);
  domain_ = api_.jit_init_version("cilica", "v4.0.30319");
  api_.trace_set_log_handler(log_if_fatal, nullptr);
  const std::filesystem::path assembly = std::filesystem::absolute(assembly_path);
  api_.domain_set_config(domain_, assembly.parent_path().c_str(), (assembly.string() + ".config").c_str());
  api_.install_assembly_postload_search_hook(find_missing, this);
}

Assembly* Runtime::find_missing(AssemblyName* name, void* runtime) {
  const auto& self = *static_cast<const Runtime*>(runtime);
  const Api& api = self.api_;
  const std::string wanted = api.assembly_name_get_name(name);
  int status = 0;
  if (wanted != "netstandard" && !wanted.starts_with("System.")) {
    const auto found = self.references_.find(wanted);
    return found != self.references_.end() ? api.assembly_open(found->second.c_str(), &status) : nullptr;
  }
  const char* home = home_of(wanted);
  if (home == nullptr) return api.image_get_assembly(api.get_corlib());
  return api.assembly_open((std::string(api.assembly_getrootdir()) + "/mono/4.5/" + home + ".dll").c_str(), &status);
}

Object* Runtime::invoke(const char* method, Object* self, void** arguments) {
  Method*& declared = methods_[method];
  if (declared == nullptr) {
    const std::unique_ptr<MethodDescription, void (*)(MethodDescription*)> description(api_.method_desc_new(method, 1),
                                                                                       api_.method_desc_free);
    declared = api_.method_desc_search_in_image(description.get(), api_.get_corlib());
    if (declared == nullptr) throw std::runtime_error(std::string("Mono's class library lacks ") + method + ".");
  }
  Object* exception = nullptr;
  Object* result = api_.runtime_invoke(self != nullptr ? api_.object_get_virtual_method(self, declared) : declared,
                                       self, arguments, &exception);
  if (exception == nullptr) return result;
  if (std::exchange(is_describing_, true)) {
    is_describing_ = false;
    throw ManagedException("System.Exception: An exception was thrown, and so was another when it was read.");
  }
  const std::string description = describe(exception);
  is_describing_ = false;
  throw ManagedException(description);
}

/// Exception.StackTrace reads each method's attributes, and throws at one that Mono's class library lacks.
std::string Runtime::stack_of(Object* exception) {
  constexpr int32_t kMaxFrames = 20;
  const bool with_lines = true;
  Object* stack = make_blank("System.Diagnostics", "StackTrace");
  call("System.Diagnostics.StackTrace:.ctor(System.Exception,bool)", stack, exception, &with_lines);
  std::string text;
  for (int32_t i = 0; i < std::min(kMaxFrames, to_int(call("System.Diagnostics.StackTrace:get_FrameCount()", stack)));
       ++i) {
    Object* frame = call("System.Diagnostics.StackTrace:GetFrame(int)", stack, &i);
    Object* method = call("System.Diagnostics.StackFrame:GetMethod()", frame);
    Object* owner = method != nullptr ? call("System.Reflection.MemberInfo:get_DeclaringType()", method) : nullptr;
    if (owner == nullptr) continue;
    const std::string type = to_text(call("System.Object:ToString()", owner));
    // That is our own way in.
    if (type.starts_with("System.Reflection.")) break;
    text += "\n   at " + type + "." + to_text(call("System.Reflection.MemberInfo:get_Name()", method));
    if (const int32_t line = to_int(call("System.Diagnostics.StackFrame:GetFileLineNumber()", frame)); line > 0) {
      text += " in " + to_text(call("System.Diagnostics.StackFrame:GetFileName()", frame)) + ":line " +
              std::to_string(line);
    }
  }
  return text;
}

Object* Runtime::make_blank(const char* space, const char* name) const {
  return api_.object_new(domain_, api_.class_from_name(api_.get_corlib(), space, name));
}

std::string Runtime::describe(Object* exception) {
  std::string text;
  std::string trace;
  bool lacks_library = false;
  for (Object* next = exception; next != nullptr; next = call("System.Exception:get_InnerException()", next)) {
    const std::string type = to_text(call("System.Object:ToString()", call("System.Object:GetType()", next)));
    if (next == exception && type == "System.Reflection.TargetInvocationException") continue;
    const std::string message = to_text(call("System.Exception:get_Message()", next));
    text.append(text.empty() ? "" : "\n ---> ").append(type).append(": ").append(message);
    trace = stack_of(next);
    lacks_library |= type == "System.TypeLoadException" || type == "System.MissingMethodException" ||
                     message.starts_with("Could not load file or assembly");
  }
  text += trace;
  if (lacks_library) {
    text +=
        "\nThis code runs in Mono, which lacks much of what is new since .NET Framework 4.8. Do without that here, or "
        "save the kernels to a module file from .NET.";
  }
  return text;
}

Object* Runtime::to_managed(std::string_view text) { return api_.string_new(domain_, std::string(text).c_str()); }

std::string Runtime::to_text(Object* string) {
  const std::unique_ptr<char, void (*)(void*)> text(string != nullptr ? api_.string_to_utf8(string) : nullptr,
                                                    api_.free);
  return text ? text.get() : "";
}

Object* Runtime::make(Object* type, const Value& value) {
  if (value.shape.is_null != 0) return nullptr;
  // For a reference, this is the class of what it refers to.
  Class* kind = api_.class_from_mono_type(api_.reflection_type_get_type(type));
  Object* made = nullptr;
  if (kind == api_.get_string_class()) {
    const std::vector<uint16_t> blank(value.shape.lengths[0] + 1);
    made = api_.string_new_utf16(domain_, blank.data(), static_cast<int32_t>(value.shape.lengths[0]));
  } else if (api_.class_get_rank(kind) != 0) {
    std::array<uintptr_t, 3> lengths{value.shape.lengths[0], value.shape.lengths[1], value.shape.lengths[2]};
    made = api_.array_new_full(domain_, kind, lengths.data(), nullptr);
  } else {
    made = api_.object_new(domain_, kind);
  }
  if (made == nullptr) throw ManagedException("System.OutOfMemoryException: Mono has no room for an argument.");
  overwrite(made, value.bytes);
  return made;
}

Value Runtime::view(Object* object) {
  if (object == nullptr) return {{.is_null = 1}, {}};
  Class* kind = api_.object_get_class(object);
  if (kind == api_.get_string_class()) {
    const auto length = static_cast<uint32_t>(api_.string_length(object));
    return {{.rank = 1, .lengths = {length, 1, 1}},
            {reinterpret_cast<const char*>(api_.string_chars(object)), size_t{2} * length}};
  }
  Shape shape{.rank = static_cast<uint32_t>(api_.class_get_rank(kind))};
  if (shape.rank == 0) {
    return {shape,
            {static_cast<const char*>(api_.object_unbox(object)),
             static_cast<size_t>(api_.class_value_size(kind, nullptr))}};
  }
  for (uint32_t axis = 0; axis < shape.rank; ++axis) {
    if (to_int(call("System.Array:GetLowerBound(int)", object, &axis)) != 0) {
      throw std::runtime_error("An array whose indices do not start at 0 cannot be passed.");
    }
    shape.lengths.at(axis) = to_int(call("System.Array:GetLength(int)", object, &axis));
  }
  return {shape, {api_.array_addr_with_size(object, 0, 0), api_.array_length(object) * api_.array_element_size(kind)}};
}

void Runtime::overwrite(Object* object, std::string_view bytes) {
  const std::string_view own = view(object).bytes;
  if (own.size() != bytes.size()) throw std::runtime_error("A value has another size in Mono than was expected.");
  bytes.copy(const_cast<char*>(own.data()), bytes.size());
}

}  // namespace cilica::mono
