#include "cil/host_values.h"

#include "cil/library_advice.h"
#include "cil/overrides.h"
#include "kernel/limits.h"

namespace cilica::translator::cil {
namespace {

using kernel::Intrinsic;
using kernel::Refusal;
using kernel::RefusalCode;

/// Without what compilers add to the names of captured variables and of properties' fields.
std::string source_name(const Field& field) {
  llvm::StringRef name(field.name);
  if (name == "<>4__this" || name == "$VB$Me") return "this";
  if (name.starts_with("CS$") || name.starts_with("$VB$NonLocal_")) return {};
  if (name.consume_front("<")) name = name.split('>').first;
  name.consume_front("$VB$Local_");
  return name.str();
}

std::string describe(const Field& field) {
  if (field.owner->kind == Kind::Closure) return formatted("captured variable '{0}'", source_name(field));
  return formatted("{0}field {1}.{2}", field.has_flag(flag::kMemberStatic) ? "static " : "", display_name(*field.owner),
                   source_name(field));
}

llvm::Value* read_only(ValueBuilder& builder, llvm::Value* address, const Field& field) {
  const uint32_t refusal = builder.draft().add_refusal({RefusalCode::FieldWrite, describe(field)});
  return kernel::call(builder, Intrinsic::ReadOnly, {address, builder.getInt32(refusal)});
}

}  // namespace

ValueType value_type_of(const Type& type, uint32_t size) {
  if (!type.is_number()) return ValueType::Struct;
  const Kind kind = type.underlying();
  if (kind == Kind::NativeInt) return size == 8 ? ValueType::Int64 : ValueType::Int32;
  if (kind == Kind::NativeUInt) return size == 8 ? ValueType::UInt64 : ValueType::UInt32;
  return static_cast<ValueType>(kind);
}

Parameter HostValues::member_of(Parameter source, const Field& field) {
  const std::string name = source_name(field);
  source.name += source.name.empty() || name.empty() ? name : "." + name;
  source.path.push_back({std::string(field.name), Token{Table::Field, field.row}.value()});
  source.is_nullable = true;
  return source;
}

bool HostValues::is_plain(const Type& type) const {
  return type.is_value_type() && layout_of(universe_, type).is_plain;
}

/// The array that the host passes for a value of this type, or null.
const Type* HostValues::array_behind(const Type& type) const {
  if (type.kind == Kind::Array) return &type;
  if (type.kind != Kind::ValueClass) return nullptr;
  if (type.name == "System.String") return universe_.array_of(*universe_.primitive(Kind::Char), 1);
  constexpr std::array<std::string_view, 3> kDeviceArrays{"Cilica.DeviceArray`1", "Cilica.DeviceArray2D`1",
                                                          "Cilica.DeviceArray3D`1"};
  const auto* found = std::ranges::find(kDeviceArrays, type.name);
  return found != kDeviceArrays.end() ? universe_.array_of(*type.arguments.at(0), 1 + found - kDeviceArrays.begin())
                                      : nullptr;
}

std::vector<Field> HostValues::instance_fields(const Type& type) const {
  std::vector<Field> fields;
  for (const uint32_t row : type.assembly->tables().owned(column::kTypeFields, type.row)) {
    const Field field = defined_field(universe_, type, row);
    if (!field.has_flag(flag::kMemberStatic)) fields.push_back(field);
  }
  return fields;
}

bool HostValues::is_jagged(const Type& type) const {
  const auto is_vector = [](const Type& each) { return each.kind == Kind::Array && each.rank() == 1; };
  return is_vector(type) && is_vector(*type.element) && is_plain(*type.element->element);
}

bool HostValues::can_pass(const Type& type) const {
  if (is_jagged(type)) return true;
  if (const Type* array = array_behind(type)) return array->rank() <= 3 && is_plain(*array->element);
  if (is_plain(type)) return true;
  // A span's fields are not the host's, and an inline array has more elements than fields. A tuple's are the same.
  const bool has_hosts_fields = type.assembly != &universe_.library() || type.name.starts_with("System.ValueTuple`");
  return type.kind == Kind::Struct && has_hosts_fields &&
         !type.assembly->attribute({Table::TypeDef, type.row},
                                   "System.Runtime.CompilerServices.InlineArrayAttribute") &&
         llvm::all_of(instance_fields(type), [&](const Field& field) { return can_pass(*field.type); });
}

void HostValues::add_members(const Type& type, Member member, std::vector<Member>& members) const {
  // Nested unions can have exponentially many.
  constexpr size_t kMaxMembers = 4096;
  const uint32_t size = layout_of(universe_, type).size;
  const auto fields =
      type.kind == Kind::Struct && members.size() < kMaxMembers ? instance_fields(type) : std::vector<Field>();
  member.type_name = display_name(type);
  member.type = value_type_of(type, size);
  member.size = size;
  member.field_count = fields.size();
  members.push_back(std::move(member));
  for (const Field& field : fields) {
    Member inner;
    inner.name = source_name(field);
    inner.offset = offset_of(universe_, field);
    if (type.name.ends_with("e__FixedBuffer") ||
        type.assembly->attribute({Table::TypeDef, type.row}, "System.Runtime.CompilerServices.InlineArrayAttribute")) {
      inner.count = size / std::max(layout_of(universe_, *field.type).size, 1U);
    }
    add_members(*field.type, std::move(inner), members);
  }
}

uint32_t HostValues::parameter_for(ValueBuilder& builder, const Type& type, Parameter source) {
  const Type* array = array_behind(type);
  const Type& element = array != nullptr ? *array->element : type;
  const TypeLayout& layout = layout_of(universe_, element);
  source.type_name = display_name(type);
  source.type = value_type_of(element, layout.size);
  source.size = layout.size;
  if (source.type == ValueType::Struct) add_members(element, {}, source.members);
  // .NET aligns no array to more than this.
  source.alignment = std::min(layout.alignment, 8U);
  source.rank = array != nullptr ? array->rank() : 0;
  return builder.draft().parameter_for(std::move(source));
}

llvm::Value* HostValues::variable(ValueBuilder& builder, const Type& type, Parameter source) {
  source.role = Parameter::Role::Variable;
  return kernel::call(builder, Intrinsic::Variable, builder.getInt32(parameter_for(builder, type, std::move(source))));
}

Value HostValues::receive(ValueBuilder& builder, const Type& type, const Parameter& source) {
  if (is_jagged(type)) return receive_jagged(builder, type, source);
  if (const Type* array_type = array_behind(type)) {
    const Value array =
        builder.from_register(builder.array_parameter(parameter_for(builder, type, source)), *array_type);
    if (array_type == &type) return array;
    return type.arguments.empty() ? builder.call_runtime("AsString", {}, array)
                                  : builder.call_runtime("AsDeviceArray", {array_type, &type}, array);
  }
  if (is_plain(type)) {
    const uint32_t index = parameter_for(builder, type, source);
    return builder.load(kernel::argument_at(builder, builder.draft().kernel().signature.parameters[index].offset),
                        type);
  }
  llvm::Value* copy = builder.zeroed_temporary(type);
  for (const Field& field : instance_fields(type)) {
    builder.store(receive(builder, *field.type, member_of(source, field)),
                  builder.offset(copy, offset_of(universe_, field)), *field.type);
  }
  return builder.from_register(copy, type);
}

Value HostValues::receive_jagged(ValueBuilder& builder, const Type& type, Parameter source) {
  const Type& word = *universe_.primitive(Kind::Int64);
  source.is_nullable = false;
  source.role = Parameter::Role::Rows;
  const uint32_t rows = parameter_for(builder, *universe_.array_of(word, 1), source);
  builder.draft().kernel().signature.parameters[rows].type_name = display_name(type);
  source.role = Parameter::Role::RowTable;
  llvm::Value* table = receive(builder, word, source).ir;

  llvm::Value* is_present = builder.CreateIsNotNeg(table);
  table = builder.CreateSelect(is_present, table, builder.getInt64(0));
  llvm::Value* start = builder.CreateGEP(builder.getInt64Ty(), builder.array_data(builder.array_parameter(rows)),
                                         builder.CreateLShr(table, 32));
  llvm::Value* array =
      builder.make_array(start, builder.CreateTrunc(builder.CreateAnd(table, INT32_MAX), builder.getInt32Ty()));
  return builder.from_register(
      builder.CreateInsertValue(array,
                                builder.CreateOr(builder.CreateZExt(is_present, builder.getInt32Ty()), kPackedRows), 1),
      type);
}

std::vector<HostValues::Slot> HostValues::slots_of(const Type& type) const {
  const Types ancestry = ancestry_of(universe_, type);
  std::vector<Slot> slots;
  std::ranges::copy_if(slots_, back_inserter(slots),
                       [&](const Slot& slot) { return llvm::is_contained(ancestry, slot.field.owner); });
  return slots;
}

void HostValues::construct(const Type& type) {
  if (is_host_object(type))
    throw Refusal{RefusalCode::HeapObject, formatted("'new {0}'", display_name(type)), type.name,
                  advice_instead_of(type.name)};
  own_closures_.insert(&type);
}

void HostValues::adopt(const Type& target) {
  if (target.kind != Kind::Closure || !host_closures_.insert(&target).second) return;
  if (own_closures_.contains(&target)) {
    throw Refusal{RefusalCode::HeapObject,
                  formatted("Making the lambdas of {0} both in the kernel and on the host", display_name(target)),
                  {},
                  "Make them in one place."};
  }
  for (const Field& field : instance_fields(target)) adopt(*field.type);
}

bool HostValues::is_host_object(const Type& type) const {
  if (type.kind != Kind::Class) return host_closures_.contains(&type);
  return inspect_ || !is_interface(type);
}

llvm::Value* HostValues::is_null(ValueBuilder& builder, llvm::Value* object) {
  constexpr std::array<uint8_t, 4> kAbsent{};
  llvm::Value* table =
      builder.CreateSelect(builder.CreateIsNull(object), builder.draft().constant_data(kAbsent), object);
  return builder.CreateIsNull(builder.CreateLoad(builder.getInt32Ty(), table));
}

void HostValues::check_readable(const Field& field, bool may_be_object) const {
  if (field.row == 0) throw refusal_for_missing(*field.owner, RefusalCode::MissingAssembly, display_name(field));
  const bool is_object = is_host_object(*field.type) || (inspect_ && field.type->kind == Kind::Delegate);
  if (field.type->kind != Kind::Missing && ((may_be_object && is_object) || can_pass(*field.type))) return;
  throw refusal_for_missing(*field.type, RefusalCode::FieldType,
                            formatted("{0}, of type {1},", describe(field), display_name(*field.type)));
}

llvm::Value* HostValues::static_field(ValueBuilder& builder, const Field& field) {
  check_readable(field, false);
  Parameter source;
  source.origin = Parameter::Origin::StaticField;
  source.declaring_type = reflection_name(*field.owner);
  source = member_of(std::move(source), field);
  if (is_plain(*field.type)) return variable(builder, *field.type, std::move(source));
  llvm::Value* copy = builder.temporary(*field.type);
  builder.store(receive(builder, *field.type, source), copy, *field.type);
  return read_only(builder, copy, field);
}

llvm::Value* HostValues::instance_field(ValueBuilder& builder, llvm::Value* object, const Field& field) {
  check_readable(field, true);
  const uint32_t owner_flags = field.owner->assembly->tables().number(column::kTypeFlags, field.owner->row);
  if ((owner_flags & flag::kTypeLayoutMask) == flag::kTypeExplicit) {
    throw Refusal{RefusalCode::HeapObject,
                  formatted("The class {0}, whose fields may overlap,", display_name(*field.owner))};
  }
  const bool holds_address = is_plain(*field.type);
  const auto [known, is_new] = slot_numbers_.emplace(FieldKey(field.owner, field.row), slots_.size());
  if (is_new) {
    slots_.push_back({field, table_bytes_});
    table_bytes_ += holds_address ? kernel::kPointerSlotBytes
                                  : llvm::alignTo(builder.layout(*field.type).size, kernel::kPointerSlotBytes);
  }
  if (field.owner->kind == Kind::Class) builder.fault_if(is_null(builder, object), FaultKind::Null);
  llvm::Value* slot = builder.offset(object, slots_[known->second].offset);
  return holds_address ? builder.CreateLoad(builder.getPtrTy(), slot) : read_only(builder, slot, field);
}

}  // namespace cilica::translator::cil
