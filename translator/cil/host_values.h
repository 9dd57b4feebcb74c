// Where the host's values become IL values: arguments, static fields, and what a lambda has captured.
//
// Each number, plain struct and array that a kernel reads is one parameter, named by the path of fields that leads to
// it. An object of the host's stands in the kernel as a table on the stack, with a slot for each field that any code
// uses. Once calls are inlined the tables dissolve.
#pragma once

#include <list>
#include <map>
#include <set>

#include "cil/value_builder.h"

namespace cilica::translator::cil {

ValueType value_type_of(const Type& type, uint32_t size);

class HostValues {
 public:
  explicit HostValues(Universe& universe, ObjectInspector inspector = {})
      : universe_(universe), inspect_(std::move(inspector)) {}

  /// Whether the host can pass a value of this type. Objects aside, that is: numbers, structs, arrays and strings.
  [[nodiscard]] bool can_pass(const Type& type) const;
  /// Adds the parameters for such a value, whose origin and name `source` gives.
  Value receive(ValueBuilder& builder, const Type& type, const Parameter& source);
  /// The same for the object of a loop body. It first emits all pending code, which shows what is needed of the object.
  Value receive_target(ValueBuilder& builder, const Type& type);
  /// For a kernel whose target is itself a delegate: emits all that it reaches, and gives its method.
  Method discover_delegate(Translation& translation, const Type& type);
  Value receive_delegates_target(ValueBuilder& builder, const Type& type);

  /// Notes that closures of this type, and those that they refer to, are the host's and not the kernel's own.
  void adopt(const Type& target);
  /// The opposite. Throws if it is too late.
  void construct(const Type& type);
  [[nodiscard]] bool is_host_object(const Type& type) const;
  llvm::Value* is_null(ValueBuilder& builder, llvm::Value* object);

  /// These two give the field's address. A write to plain data reaches the host; any other is refused.
  llvm::Value* static_field(ValueBuilder& builder, const Field& field);
  llvm::Value* instance_field(ValueBuilder& builder, llvm::Value* object, const Field& field);
  /// What a virtual call on an object of the host's runs. It takes the object first.
  llvm::Value* virtual_function(ValueBuilder& builder, Value object, const Method& method);

 private:
  using Path = std::vector<FieldStep>;
  using FieldKey = std::pair<const Type*, uint32_t>;

  struct Slot {
    Field field;
    uint32_t offset;
  };

  struct Object {
    const Type* type;  ///< Null if the object is known to be.
    Parameter source;
    bool is_exact;  ///< If not, it may be null or of a derived type.
    Types open;     ///< The types on the way to it that could repeat for ever.
  };

  struct Delegate {
    Method method;
    std::optional<Object> target;
  };

  static Parameter member_of(Parameter source, const Field& field);
  [[nodiscard]] bool is_plain(const Type& type) const;
  [[nodiscard]] const Type* array_behind(const Type& type) const;
  [[nodiscard]] std::vector<Field> instance_fields(const Type& type) const;
  [[nodiscard]] std::vector<Slot> slots_of(const Type& type) const;
  [[nodiscard]] bool is_jagged(const Type& type) const;
  void check_readable(const Field& field, bool may_be_object) const;
  void add_members(const Type& type, Member member, std::vector<Member>& members) const;
  uint32_t parameter_for(ValueBuilder& builder, const Type& type, Parameter source);
  llvm::Value* variable(ValueBuilder& builder, const Type& type, Parameter source);
  Value receive_jagged(ValueBuilder& builder, const Type& type, Parameter source);

  // host_objects.cpp
  const ObjectFacts& facts_of(const Parameter& source);
  const Type* exact_type(const Parameter& source);
  [[nodiscard]] bool needs_exact_type(const Type& type) const;
  Object object_at(const Type& declared, const Parameter& source, Types open);
  std::optional<Delegate> delegate_at(const Type& type, const Parameter& source);
  Delegate target_delegate(const Type& type);
  void discover(Translation& translation, const Object& object, std::vector<Path>& seen);
  Value receive_object(ValueBuilder& builder, const Object& object, const Type& declared);
  Value receive_delegate(ValueBuilder& builder, const Type& type, const Parameter& source);

  Universe& universe_;
  ObjectInspector inspect_;
  std::list<std::pair<Path, ObjectFacts>> facts_;
  std::vector<std::pair<Path, llvm::Function*>> delegates_;
  std::vector<std::pair<Method, uint32_t>> virtual_slots_;
  std::set<const Type*> host_closures_;
  std::set<const Type*> own_closures_;
  std::map<FieldKey, size_t> slot_numbers_;
  std::vector<Slot> slots_;
  uint32_t table_bytes_ = kernel::kPointerSlotBytes;  ///< A table starts with a word that is 0 for null.
};

}  // namespace cilica::translator::cil
