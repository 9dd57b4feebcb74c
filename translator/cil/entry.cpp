#include "cil/entry.h"

namespace cilica::translator::cil {
namespace {

using kernel::Refusal;
using kernel::RefusalCode;

/// The array that the host passes for a value of this type, or null.
const Type* array_behind(Universe& universe, const Type& type) {
  if (type.kind == Kind::Array) return &type;
  if (type.kind != Kind::ValueClass) return nullptr;
  if (type.name == "System.String") return universe.array_of(*universe.primitive(Kind::Char), 1);
  return type.name == "Cilica.DeviceArray`1" ? universe.array_of(*type.arguments.at(0), 1) : nullptr;
}

ValueType value_type_of(const Type& type, uint32_t size) {
  if (!type.is_number()) return ValueType::Struct;
  const Kind kind = type.underlying();
  if (kind == Kind::NativeInt) return size == 8 ? ValueType::Int64 : ValueType::Int32;
  if (kind == Kind::NativeUInt) return size == 8 ? ValueType::UInt64 : ValueType::UInt32;
  return static_cast<ValueType>(kind);
}

void check_is_kernel(Translation& translation, const Method& method, const MethodSignature& signature) {
  const char* problem = nullptr;
  if (signature.result->kind != Kind::Void) problem = "returns a value";
  if (signature.has_this) problem = "is not static";
  if (signature.generic_count != 0 || method.assembly().is_generic({Table::TypeDef, method.owner->row}))
    problem = "is generic";
  if (!method.has_body()) problem = "has no IL";
  if (problem != nullptr)
    translation.draft().refuse({RefusalCode::KernelSignature, formatted("{0} {1}", display_name(method), problem)});
}

}  // namespace

std::optional<Parameter> describe_parameter(Universe& universe, const Type& type) {
  const Type* array = array_behind(universe, type);
  const Type& element = array != nullptr ? *array->element : type;
  if (!element.is_value_type() || (array != nullptr && array->rank() > 3)) return std::nullopt;
  const TypeLayout& layout = layout_of(universe, element);
  if (!layout.is_plain) return std::nullopt;

  Parameter parameter;
  parameter.type_name = display_name(type);
  parameter.type = value_type_of(element, layout.size);
  parameter.size = layout.size;
  // .NET aligns no array to more than this.
  parameter.alignment = std::min(layout.alignment, 8U);
  parameter.rank = array != nullptr ? array->rank() : 0;
  return parameter;
}

Value load_parameter(ValueBuilder& builder, uint32_t index, const Type& type) {
  const Type* array_type = array_behind(builder.universe(), type);
  if (array_type == nullptr) {
    return builder.load(kernel::argument_at(builder, builder.draft().kernel().signature.parameters[index].offset),
                        type);
  }
  const Value array = builder.from_register(builder.array_parameter(index), *array_type);
  if (array_type == &type) return array;
  return builder.call_runtime(type.arguments.empty() ? "AsString" : "AsDeviceArray", type.arguments, array);
}

void emit_entry(Translation& translation, const Method& method) {
  Universe& universe = translation.universe();
  kernel::Draft& draft = translation.draft();
  const MethodSignature signature = signature_of(universe, method);
  check_is_kernel(translation, method, signature);

  ValueBuilder builder(translation, *draft.create_entry());
  const kernel::CallChain start{{draft.kernel().sources.add(source_of(universe, method)), 0}};
  std::vector<Value> arguments;
  std::vector<kernel::PlacedRefusal> refusals;
  for (const auto& [index, type] : llvm::enumerate(signature.parameters)) {
    try {
      if (type->kind == Kind::ValueClass && type->name == "Cudafy.GThread") {
        arguments.push_back(builder.call_runtime("CurrentThread", {}, {}));
        continue;
      }
      std::optional<Parameter> parameter = describe_parameter(universe, *type);
      const std::string name = parameter_name(method, index);
      if (!parameter) {
        throw refusal_for_missing(*type, RefusalCode::ParameterType,
                                  formatted("'{0}', of type {1},", name, display_name(*type)));
      }
      parameter->name = name;
      arguments.push_back(load_parameter(builder, draft.add_parameter(std::move(*parameter)), *type));
    } catch (Refusal& refusal) {
      refusals.push_back({std::move(refusal), start});
    }
  }
  if (!refusals.empty()) draft.kernel().refuse(refusals);
  builder.call(method, arguments);
  builder.CreateRetVoid();
}

}  // namespace cilica::translator::cil
