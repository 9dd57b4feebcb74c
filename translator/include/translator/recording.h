#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "translator/program.h"

namespace cilica::translator {

struct RecordedKernel {
  uint32_t assembly = 0;  ///< Its place among the recording's assemblies.
  uint32_t token = 0;
  std::string name;  ///< "Namespace.Type.Method", with "#2" for the second overload.
  std::string declaring_type;
  std::string signature{};  ///< It is not saved, since the metadata holds it.
};

/// A static field, or an array or plain value inside one.
struct StaticName {
  std::string declaring_type;
  std::string path;  ///< The names of the fields, one a line.

  auto operator<=>(const StaticName&) const = default;
};

StaticName static_name_of(const Parameter& parameter);

/// In the layout of this host.
struct StaticValue {
  uint32_t rank = 0;
  std::array<uint32_t, 3> lengths{1, 1, 1};
  uint32_t element_size = 0;
  void* data = nullptr;
  bool is_null = false;
};

struct KernelChoice {
  const Program* program = nullptr;
  std::string name;  ///< When empty, `token` chooses.
  uint32_t token = 0;
};

/// All that some kernels need of their assemblies: the contents of a module file. It is safe to use from many threads.
/// Members throw `UserError` or `InternalError`.
class Recording {
 public:
  static Recording record(std::span<const KernelChoice> kernels, std::vector<std::string> notes);
  static Recording open_file(const std::string& path, Runtime runtime);
  static Recording open_bytes(std::span<const uint8_t> file, Runtime runtime);

  [[nodiscard]] std::vector<uint8_t> save(const std::string& name) const;

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const std::vector<std::string>& notes() const;
  [[nodiscard]] const std::vector<std::string>& assembly_names() const;
  [[nodiscard]] const std::vector<RecordedKernel>& kernels() const;
  [[nodiscard]] const std::vector<StaticName>& statics() const;

  /// `name` is "Method", "Type.Method" or "Namespace.Type.Method".
  [[nodiscard]] Kernel translate(std::string_view name, KernelOptions options = {}) const;

  /// Whether the main assembly of `program` is still what was recorded.
  [[nodiscard]] bool matches(size_t assembly, const Program& program) const;

  /// Copies the value. Returns false if the static has one already, or if its rank or element size is another.
  [[nodiscard]] bool set_static(size_t index, const StaticValue& value) const;
  /// Its data lives as long as the recording, and kernels may write it.
  [[nodiscard]] std::optional<StaticValue> static_value(const Parameter& parameter) const;

 private:
  class State;

  explicit Recording(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace cilica::translator
