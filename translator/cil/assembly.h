#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringRef.h>

#include <memory>
#include <optional>
#include <tuple>

#include "metadata/assembly_source.h"

namespace cilica::translator::cil {

using metadata::Bytes;
using metadata::Table;
using metadata::Token;
namespace column = metadata::column;

/// ECMA-335 II.23.1.
namespace flag {
inline constexpr uint32_t kTypeLayoutMask = 0x18;
inline constexpr uint32_t kTypeSequential = 0x08;
inline constexpr uint32_t kTypeExplicit = 0x10;
inline constexpr uint32_t kTypeInterface = 0x20;
inline constexpr uint32_t kMemberAccessMask = 0x07;
inline constexpr uint32_t kMemberPublic = 0x06;
inline constexpr uint32_t kMemberStatic = 0x10;
inline constexpr uint32_t kMethodFinal = 0x20;
inline constexpr uint32_t kMethodVirtual = 0x40;
inline constexpr uint32_t kFieldHasData = 0x100;
}  // namespace flag

/// An assembly's source, with look-ups by name.
class Assembly {
 public:
  explicit Assembly(std::shared_ptr<const metadata::AssemblySource> source) : source_(std::move(source)) {}

  [[nodiscard]] const std::shared_ptr<const metadata::AssemblySource>& source() const { return source_; }
  [[nodiscard]] const metadata::Metadata& tables() const { return source_->metadata(); }
  [[nodiscard]] std::string_view name() const { return tables().string(column::kAssemblyName, 1); }

  /// The row of a type, or 0. `enclosing` is 0 for a type that is not nested.
  [[nodiscard]] uint32_t find_type(uint32_t enclosing, std::string_view space, std::string_view name) const;
  [[nodiscard]] uint32_t enclosing_type(uint32_t type_row) const;
  /// The name of the assembly to which this one forwards a type, or nothing.
  [[nodiscard]] std::string_view forwarded_to(std::string_view space, std::string_view name) const;

  /// "Namespace.Name" of a definition or a reference, without resolving it. Empty for any other token.
  [[nodiscard]] std::string type_name(Token type) const;
  /// The arguments of the attribute of this name, if `owner` has it.
  [[nodiscard]] std::optional<Bytes> attribute(Token owner, std::string_view type_name) const;
  [[nodiscard]] bool is_generic(Token type_or_method) const;

 private:
  std::shared_ptr<const metadata::AssemblySource> source_;
  mutable llvm::DenseMap<std::tuple<uint32_t, llvm::StringRef, llvm::StringRef>, uint32_t> types_;
};

}  // namespace cilica::translator::cil
