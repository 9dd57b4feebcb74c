#pragma once

#include <array>
#include <map>
#include <memory>
#include <mutex>

#include "cil/type.h"
#include "translator/program.h"

namespace cilica::translator::cil {

/// What generic parameters stand for. A parameter past the end of its list stays open.
struct GenericContext {
  llvm::ArrayRef<const Type*> type_arguments;
  llvm::ArrayRef<const Type*> method_arguments;
};

/// Our class library.
std::shared_ptr<const metadata::AssemblySource> open_library();

/// A program's assemblies, and the types met in them so far. References to the class library lead to our own.
class Universe {
 public:
  explicit Universe(ProgramOptions options);

  /// Held for each translation, since types are added as they are met.
  std::mutex& mutex() { return mutex_; }
  [[nodiscard]] const ProgramOptions& options() const { return options_; }
  [[nodiscard]] const Assembly& main_assembly() const { return main_; }
  [[nodiscard]] const Assembly& library() const { return library_; }
  /// Those that have been opened so far.
  [[nodiscard]] std::vector<const Assembly*> references() const;

  const Type* primitive(Kind kind);
  const Type* library_type(std::string_view space, std::string_view name);
  const Type* find_type(std::string_view assembly_name, std::string_view space, std::string_view name);
  const Type* nested_type(const Type& outer, std::string_view space, std::string_view name);
  const Type* defined_type(const Assembly& assembly, uint32_t row);
  const Type* resolve_type(const Assembly& assembly, Token token, GenericContext context);
  const Type* instantiate(const Type& definition, Types arguments);
  const Type* array_of(const Type& element, uint32_t rank) { return derived(Kind::Array, &element, rank); }
  const Type* reference_to(const Type& element) { return derived(Kind::Reference, &element, 0); }
  const Type* pointer_to(const Type& element) { return derived(Kind::Pointer, &element, 0); }
  const Type* generic_parameter(Kind kind, uint32_t number) { return derived(kind, nullptr, number); }
  const Type* missing_type(const std::string& name, const std::string& assembly);

  /// Bounds the recursion that a cycle in damaged metadata would cause.
  class Nesting {
   public:
    explicit Nesting(Universe& universe);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

   private:
    uint32_t& depth_;
  };

 private:
  const Assembly* find_assembly(std::string_view name);
  const Type* referenced_type(const Assembly& assembly, uint32_t row);
  const Type* derived(Kind kind, const Type* element, uint32_t number);
  Type define(const Assembly& assembly, uint32_t row);
  Kind class_kind(const Type& type);

  std::mutex mutex_;
  ProgramOptions options_;
  Assembly main_;
  Assembly library_;
  std::map<std::string, std::unique_ptr<Assembly>, std::less<>> references_;
  std::array<const Type*, static_cast<size_t>(Kind::Enum)> primitives_{};
  std::map<std::pair<const Assembly*, uint32_t>, Type> definitions_;
  std::map<std::pair<const Assembly*, uint32_t>, const Type*> type_references_;
  std::map<std::pair<const Type*, Types>, Type> instances_;
  std::map<std::tuple<Kind, const Type*, uint32_t>, Type> derived_;
  std::map<std::pair<std::string, std::string>, Type> missing_;
  uint32_t nesting_ = 0;
};

}  // namespace cilica::translator::cil
