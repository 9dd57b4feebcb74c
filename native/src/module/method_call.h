// From a name and a caller's arguments to the static method that they fit.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "cilica.h"
#include "module/mono_protocol.h"
#include "translator/catalog.h"

namespace cilica {

struct CallArgument {
  std::string name;
  translator::HostType type;
  mono::Shape shape;
  std::span<uint8_t> given;
  std::vector<uint8_t> converted;
  bool is_read_only = false;

  [[nodiscard]] std::span<const uint8_t> bytes() const {
    return converted.empty() ? given : std::span<const uint8_t>(converted);
  }
  /// Whether the caller sees what the method writes.
  [[nodiscard]] bool is_in_place() const { return type.rank != 0 && type.form != translator::HostType::Form::String; }
  void update(std::span<const uint8_t> now, const std::string& method) const;
};

struct MethodCall {
  std::string name;
  uint32_t token = 0;
  std::vector<CallArgument> arguments;
  translator::HostType result;
  uint32_t cost = 0;  ///< Of converting the arguments. The cheapest overload wins.
};

uint64_t byte_count(const translator::HostType& type, const mono::Shape& shape);

/// Throws `Error` unless exactly one method fits best.
MethodCall choose_call(const translator::Program& program, const translator::Catalog& catalog, std::string name,
                       std::span<const cilica_argument> arguments);

}  // namespace cilica
