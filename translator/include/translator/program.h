#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "translator/kernel.h"
#include "translator/options.h"

namespace cilica::translator {

namespace cil {
class Universe;
}
namespace metadata {
class AssemblySource;
}

/// Whose struct layouts kernels must match. The values are those of `cilica_runtime`.
enum class Runtime : uint8_t { DotNet, Mono };

/// Copies from any address up to the first that cannot be read, and returns the number of bytes copied.
using ReadMemory = std::function<size_t(uintptr_t source, std::span<uint8_t> destination)>;

/// Where an assembly is. With either of the last two, the file need not exist, and `path` serves as its name.
struct AssemblyLocation {
  std::string path;
  uintptr_t loaded_metadata = 0;  ///< An address in the metadata of an image that this process has loaded.
  std::shared_ptr<const metadata::AssemblySource> source{};
};

struct ProgramOptions {
  AssemblyLocation main;
  std::vector<AssemblyLocation> references;
  bool looks_beside = true;  ///< For assemblies that are not among `references`.
  ReadMemory read_memory;
  std::optional<std::array<uint8_t, 16>> version_id;
  Runtime runtime = Runtime::DotNet;
};

/// As `cilica_object`.
struct ObjectFacts {
  std::string type;  ///< Empty for null.
  uint32_t same_as = 0;
  uint32_t method_token = 0;
  std::string method;
  std::vector<std::string> method_arguments;
};

using ObjectInspector = std::function<ObjectFacts(std::span<const FieldStep> path)>;

struct MethodChoice {
  uint32_t token = 0;
  /// Assembly-qualified names, for a method of a generic type and for a generic method.
  std::vector<std::string> type_arguments;
  std::vector<std::string> method_arguments;
  bool is_loop_body = false;
  ObjectInspector inspector{};
};

/// A .NET assembly, and those that it calls. It is safe to use from many threads. Members throw `UserError` or
/// `InternalError`.
class Program {
 public:
  explicit Program(const ProgramOptions& options);

  /// `name` is "Method", "Type.Method" or "Namespace.Type.Method".
  [[nodiscard]] Kernel translate(std::string_view name, KernelOptions options = {}) const;
  [[nodiscard]] Kernel translate(const MethodChoice& method, KernelOptions options = {}) const;

  /// An `Operator` that calls the delegate which `inspector` describes at the empty path.
  [[nodiscard]] Kernel translate_delegate(const std::string& type, const ObjectInspector& inspector) const;

  [[nodiscard]] cil::Universe& universe() const { return *universe_; }

 private:
  std::shared_ptr<cil::Universe> universe_;
};

}  // namespace cilica::translator
