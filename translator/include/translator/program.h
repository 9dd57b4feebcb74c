#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "translator/kernel.h"

namespace cilica::translator {

namespace cil {
class Universe;
}

/// Whose struct layouts kernels must match. The values are those of `cilica_runtime`.
enum class Runtime : uint8_t { DotNet, Mono };

struct ProgramOptions {
  std::string path;
  std::vector<std::string> reference_paths;
  std::optional<std::array<uint8_t, 16>> version_id;
  Runtime runtime = Runtime::DotNet;
};

struct MethodChoice {
  uint32_t token = 0;
  /// Assembly-qualified names, for a method of a generic type and for a generic method.
  std::vector<std::string> type_arguments;
  std::vector<std::string> method_arguments;
  bool is_loop_body = false;
};

/// A .NET assembly, and those that it calls. It is safe to use from many threads. Members throw `UserError` or
/// `InternalError`.
class Program {
 public:
  explicit Program(const ProgramOptions& options);

  /// `name` is "Method", "Type.Method" or "Namespace.Type.Method".
  [[nodiscard]] Kernel translate(std::string_view name) const;
  [[nodiscard]] Kernel translate(const MethodChoice& method) const;

 private:
  std::shared_ptr<cil::Universe> universe_;
};

}  // namespace cilica::translator
