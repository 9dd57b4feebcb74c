#include "cil/default_members.h"

namespace cilica::translator::cil {
namespace {

using kernel::Refusal;
using kernel::RefusalCode;

Value call_member(ValueBuilder& builder, std::string_view name, const Type& type, llvm::ArrayRef<Value> arguments) {
  std::optional<Method> method = find_by_name(*builder.universe().library_type("Cilica.Corelib", "Members"), name);
  if (!method) internal_error(formatted("the core library lacks Members.{0}", name));
  method->arguments = {type.kind == Kind::Enum ? type.element : &type};
  return builder.call(*method, arguments);
}

std::optional<Method> find_instance_method(Universe& universe, const Type& type, std::string_view name,
                                           const Types& parameters) {
  for (const uint32_t row : type.assembly->tables().owned(column::kTypeMethods, type.row)) {
    Method method{&type, row, {}};
    if (method.name() != name) continue;
    const MethodSignature signature = signature_of(universe, method);
    if (signature.has_this && signature.parameters == parameters) return method;
  }
  return std::nullopt;
}

/// A default comparer prefers `IEquatable<T>`. `ValueType.Equals` knows only of each field's `Equals(object)`.
enum class Equality : uint8_t { Comparer, Field };

Value equal(ValueBuilder& builder, const Type& type, Value left, Value right, Equality equality);

Value fields_equal(ValueBuilder& builder, const Type& type, Value left, Value right) {
  const TypeLayout& layout = builder.layout(type);
  llvm::Value* all = builder.getInt32(1);
  for (const auto& [row, offset] : layout.fields) {
    const Type& field = *defined_field(builder.universe(), type, row).type;
    // A fixed buffer or an inline array, whose one field stands for many.
    if (layout.fields.size() == 1 && builder.layout(field).size != layout.size) {
      throw Refusal{RefusalCode::LibraryMember, formatted("The inherited {0}.Equals", display_name(type))};
    }
    const Value first = builder.load(builder.offset(left.ir, offset), field);
    const Value second = builder.load(builder.offset(right.ir, offset), field);
    all = builder.CreateAnd(all, equal(builder, field, first, second, Equality::Field).ir);
  }
  return scalar(all);
}

Value equal(ValueBuilder& builder, const Type& type, Value left, Value right, Equality equality) {
  Universe& universe = builder.universe();
  if (const Type* underlying = nullable_underlying(type)) {
    return call_member(builder, "EqualNullable", *underlying, {left, right});
  }
  if (type.kind == Kind::Array || type.kind == Kind::Pointer) {
    return scalar(builder.CreateZExt(builder.compare(Relation::Equal, false, left, right), builder.getInt32Ty()));
  }
  if (type.kind != Kind::Struct) return call_member(builder, "EqualByInterface", type, {left, right});

  const Type* equatable = universe.instantiate(*universe.library_type("System", "IEquatable`1"), {&type});
  const bool is_equatable =
      type.assembly == &universe.library()
          ? find_instance_method(universe, type, "Equals", {&type}).has_value()
          : equality == Equality::Comparer && llvm::is_contained(interfaces_of(universe, type), equatable);
  if (is_equatable) return call_member(builder, "EqualByInterface", type, {left, right});
  const auto method = find_instance_method(universe, type, "Equals", {universe.library_type("System", "Object")});
  const bool overrides = method && (method->flags() & flag::kMethodVirtual) != 0;
  return overrides ? call_member(builder, "EqualByOverride", type, {left, right})
                   : fields_equal(builder, type, left, right);
}

Value construct(ValueBuilder& builder, const Type& type) {
  if (!type.is_value_type()) throw Refusal{RefusalCode::HeapObject, formatted("'new {0}'", display_name(type))};
  llvm::Value* address = builder.zeroed_temporary(type);
  if (const auto constructor = find_instance_method(builder.universe(), type, ".ctor", {})) {
    builder.call(*constructor, scalar(address));
  }
  return builder.load(address, type);
}

}  // namespace

std::optional<Value> try_default_member(ValueBuilder& builder, const MethodReference& method,
                                        llvm::ArrayRef<Value> arguments) {
  if (method.assembly != &builder.universe().library() || method.owner->name != "Cilica.Corelib.Members") {
    return std::nullopt;
  }
  const Type& type = *method.arguments.at(0);
  if (llvm::any_of(arguments, [](const Value& value) { return value.form == Value::Refused; })) throw AlreadyRefused();
  if (method.name == "Equal") return equal(builder, type, arguments[0], arguments[1], Equality::Comparer);
  if (method.name == "Hash") return call_member(builder, "HashByOverride", type, arguments);
  if (method.name == "New") return construct(builder, type);
  if (method.name == "Compare") {
    const Type* underlying = nullable_underlying(type);
    return underlying != nullptr ? call_member(builder, "CompareNullable", *underlying, arguments)
                                 : call_member(builder, "CompareByInterface", type, arguments);
  }
  constexpr Access kVolatile{.is_volatile = true};
  if (method.name == "ReadVolatile") return builder.load(builder.to_address(arguments[0]), type, kVolatile);
  if (method.name != "WriteVolatile") return std::nullopt;
  builder.store(arguments[1], builder.to_address(arguments[0]), type, kVolatile);
  return Value();
}

const Type* nullable_underlying(const Type& type) {
  return type.name == "System.Nullable`1" && type.arguments.size() == 1 ? type.arguments.front() : nullptr;
}

}  // namespace cilica::translator::cil
