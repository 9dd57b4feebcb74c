// Where the host's values become IL values: arguments, static fields, and what a lambda has captured.
//
// Each number, plain struct and array that a kernel reads is one parameter, named by the path of fields that leads to
// it. An object of the host's stands in the kernel as a table on the stack, with a slot for each field that any code
// uses. Once calls are inlined the tables dissolve.
#pragma once

#include <map>
#include <set>

#include "cil/value_builder.h"

namespace cilica::translator::cil {

ValueType value_type_of(const Type& type, uint32_t size);

class HostValues {
 public:
  explicit HostValues(Universe& universe) : universe_(universe) {}

  /// Whether the host can pass a value of this type. Objects aside, that is: numbers, structs, arrays and strings.
  [[nodiscard]] bool can_pass(const Type& type) const;
  /// Adds the parameters for a value, whose origin and name `source` gives. It may be an object only after all code has
  /// been emitted.
  Value receive(ValueBuilder& builder, const Type& type, const Parameter& source);

  /// Notes that closures of this type, and those that they refer to, are the host's and not the kernel's own.
  void adopt(const Type& target);
  [[nodiscard]] bool is_host_object(const Type& type) const;
  llvm::Value* is_null(ValueBuilder& builder, llvm::Value* object);

  /// These two give the field's address. A write to plain data reaches the host; any other is refused.
  llvm::Value* static_field(ValueBuilder& builder, const Field& field);
  llvm::Value* instance_field(ValueBuilder& builder, llvm::Value* object, const Field& field);

 private:
  using FieldKey = std::pair<const Type*, uint32_t>;

  struct Slot {
    Field field;
    uint32_t offset;
  };

  [[nodiscard]] bool is_plain(const Type& type) const;
  [[nodiscard]] const Type* array_behind(const Type& type) const;
  [[nodiscard]] std::vector<Field> instance_fields(const Type& type) const;
  [[nodiscard]] bool derives_from(const Type& type, const Type& base) const;
  void check_readable(const Field& field, bool may_be_object) const;
  void add_members(const Type& type, Member member, std::vector<Member>& members) const;
  uint32_t parameter_for(ValueBuilder& builder, const Type& type, Parameter source);
  llvm::Value* variable(ValueBuilder& builder, const Type& type, Parameter source);
  Value receive_object(ValueBuilder& builder, const Type& type, const Parameter& source);

  Universe& universe_;
  std::set<const Type*> host_closures_;
  std::map<FieldKey, size_t> slot_numbers_;
  std::vector<Slot> slots_;
  uint32_t table_bytes_ = kernel::kPointerSlotBytes;  ///< A table starts with a word that is 0 for null.
  Types open_objects_;
};

}  // namespace cilica::translator::cil
