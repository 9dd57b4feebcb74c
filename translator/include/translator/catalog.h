// What an assembly offers to a host that has no reflection. Functions throw `UserError` or `InternalError`.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "translator/program.h"
#include "translator/recording.h"

namespace cilica::translator {

struct MethodEntry {
  std::string name;  ///< "Namespace.Type.Method", with "#1", "#2" and so on if it is overloaded.
  std::string declaring_type;
  std::string signature;
  uint32_t token = 0;
};

/// The lists of `cilica_module_list`.
struct Catalog {
  std::vector<MethodEntry> kernels;
  std::vector<MethodEntry> methods;
  std::vector<MethodEntry> loop_bodies;
};

Catalog catalog_of(const Program& program);

/// How a value of some .NET type travels to and from the host.
struct HostType {
  enum class Form : uint8_t { Void, Data, String, Reference, Unsupported };

  Form form = Form::Unsupported;
  std::string name;     ///< As the source writes it.
  std::string element;  ///< The assembly-qualified name of the value's type, or of its elements'.
  ValueType type = ValueType::Struct;
  uint32_t size = 0;
  uint32_t rank = 0;  ///< 1 for a string, and for a reference.
};

struct HostSignature {
  std::vector<std::pair<std::string, HostType>> parameters;
  HostType result;
};

HostSignature host_signature(const Program& program, uint32_t method_token);
HostType host_type(const Program& program, const StaticName& name);

const ProgramOptions& options_of(const Program& program);
std::array<uint8_t, 16> version_id_of(const Program& program);

/// The same assemblies, with the struct layouts of another runtime.
Program with_runtime(const Program& program, Runtime runtime);

/// Copies values of a struct type from one program's layout to the other's.
std::vector<uint8_t> change_layout(const Program& from, const Program& to, const HostType& type,
                                   std::span<const uint8_t> values);

}  // namespace cilica::translator
