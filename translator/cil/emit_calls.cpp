// Calls, constructors and boxing.
#include "cil/default_members.h"
#include "cil/host_values.h"
#include "cil/library_advice.h"
#include "cil/library_intrinsics.h"
#include "cil/method_emitter.h"

namespace cilica::translator::cil {

using kernel::Refusal;
using kernel::RefusalCode;

MethodReference MethodEmitter::method_operand(const Instruction& instruction) {
  return resolve_method(universe_, method_.assembly(), instruction.token(), method_.context());
}

Method MethodEmitter::definition_of(const MethodReference& reference) {
  if (reference.signature.is_variadic) throw Refusal{RefusalCode::Instruction, "'arglist'"};
  if (std::optional<Method> method = find_definition(universe_, reference)) return *method;
  const Type& owner = *reference.owner;
  if (owner.assembly != nullptr && owner.assembly != &universe_.library()) {
    throw Refusal{RefusalCode::MissingAssembly, formatted("{0} from a newer version of the assembly {1}",
                                                          display_name(reference), owner.assembly->name())};
  }
  throw refusal_for_missing(owner, RefusalCode::LibraryMember, display_name(reference));
}

void MethodEmitter::emit_call(const Instruction& instruction) {
  const MethodReference reference = method_operand(instruction);
  const MethodSignature& signature = reference.signature;
  const Stack arguments = pop(signature.parameters.size() + (signature.has_this ? 1 : 0));

  // A copy of the result would stand between the call and the return, and keep it from becoming a loop.
  if (result_.is_returned_in_memory() && reference.owner == method_.owner && !instruction.constraint &&
      find_definition(universe_, reference) == method_ && is_in_tail_position(instruction)) {
    builder_.call_into(function_.getArg(0), &function_, builder_.translation().argument_types(method_), arguments);
    builder_.CreateRetVoid();
    return;
  }

  Value result;
  if (instruction.constraint) {
    const Type& type = *universe_.resolve_type(method_.assembly(), instruction.constraint, method_.context());
    result = call_constrained(type, reference, arguments);
  } else {
    result = call_direct(reference, arguments, instruction.op() == Op::CallVirtual);
  }
  if (signature.result->kind != Kind::Void) push(result);
}

/// Unoptimised code takes a result to its `ret` through variables and branches.
bool MethodEmitter::is_in_tail_position(const Instruction& call) const {
  std::optional<int64_t> holder;
  for (uint32_t offset = call.next; offset < body_.code.size();) {
    const Instruction& step = instructions_[index_at(instructions_, offset)];
    offset = step.next;
    if (step.op() == Op::Branch && step.targets.front() > step.offset) {
      offset = step.targets.front();
    } else if (step.op() == Op::StoreLocal && !holder) {
      holder = step.operand;
    } else if (step.op() == Op::LoadLocal && holder == step.operand) {
      holder.reset();
    } else if (step.op() != Op::Nop) {
      return step.op() == Op::Return && !holder;
    }
  }
  return false;
}

Value MethodEmitter::call_constrained(const Type& type, const MethodReference& reference, Stack arguments) {
  if (reference.signature.has_this && !type.is_value_type()) {
    arguments.front() = builder_.load(builder_.to_address(arguments.front()), type);
    return call_direct(reference, arguments, true);
  }
  if (reference.signature.has_this && type.kind == Kind::Enum && reference.name == "HasFlag") {
    const Type& base = *universe_.library_type("System", "Enum");
    const Value boxed = box(builder_.load(builder_.to_address(arguments.front()), type), type);
    arguments.front() = builder_.from_register(builder_.to_register(boxed, base), base);
    return call_direct(reference, arguments, true);
  }
  if (const std::optional<Method> method = find_implementation(universe_, type, reference)) {
    return builder_.call(*method, arguments);
  }
  MethodReference named = reference;
  named.owner = &type;
  if (type.kind == Kind::Struct && type.assembly != &universe_.library()) {
    throw Refusal{RefusalCode::HeapObject, formatted("Calling the inherited {0}", display_name(named))};
  }
  throw refusal_for_missing(type, RefusalCode::LibraryMember, display_name(named));
}

Value MethodEmitter::call_direct(const MethodReference& reference, const Stack& arguments, bool is_virtual) {
  const Type& owner = *reference.owner;
  if (owner.kind == Kind::Array) return call_array_method(reference, arguments);
  if (owner.kind == Kind::Delegate && reference.name == "Invoke") return invoke_delegate(reference, arguments);
  if (owner.name == "System.Object" && reference.name == ".ctor") return {};
  if (owner.name == "Cilica.Corelib.RawArray" && reference.name == "Of") builder_.reject_packed_rows(arguments.front());
  // These ask only for a length, which packed rows have too.
  constexpr std::array kLengths{"GetLength",      "GetUpperBound", "GetLowerBound", "get_Length",
                                "get_LongLength", "get_Rank",      "UBound",        "LBound"};
  if (owner.assembly == &universe_.library() && llvm::is_contained(kLengths, reference.name) && !arguments.empty() &&
      is_array_of_arrays(arguments.front())) {
    Stack unmarked = arguments;
    llvm::Value*& array = unmarked.front().ir;
    array = builder_.CreateInsertValue(array, builder_.CreateAnd(builder_.CreateExtractValue(array, 1), 1), 1);
    return builder_.call(definition_of(reference), unmarked);
  }
  if (std::optional<Value> result = try_intrinsic(builder_, reference, arguments)) return *result;
  if (std::optional<Value> result = try_default_member(builder_, reference, arguments)) return *result;

  // Our library's classes are sealed, so the receiver's static type is its exact one.
  if (is_virtual && !arguments.empty() && arguments.front().form == Value::Memory && arguments.front().type != &owner) {
    if (const auto method = find_implementation(universe_, *arguments.front().type, reference)) {
      return builder_.call(*method, arguments);
    }
  }
  const Method method = definition_of(reference);
  const bool can_be_overridden = (method.flags() & (flag::kMethodVirtual | flag::kMethodFinal)) == flag::kMethodVirtual;
  if (is_virtual && can_be_overridden && !owner.lives_in_memory()) {
    if (!arguments.empty() && arguments.front().form == Value::Refused) throw AlreadyRefused();
    if (arguments.empty() || !arguments.front().is_object() || owner.kind != Kind::Class) {
      throw Refusal{RefusalCode::VirtualCall, display_name(reference)};
    }
    llvm::Value* function = builder_.translation().host_values().virtual_function(builder_, arguments.front(), method);
    // The function knows its object.
    Stack operands = arguments;
    operands.front() = {Value::Null};
    return call_bound(function, reference.signature, operands);
  }
  // The methods of an object that was refused would only add complaints about its fields.
  if (owner.kind == Kind::Class && reference.signature.has_this && arguments.front().form == Value::Refused) {
    throw AlreadyRefused();
  }
  return builder_.call(method, arguments);
}

Value MethodEmitter::call_array_method(const MethodReference& reference, const Stack& arguments) {
  const Type& type = *reference.owner;
  const Type& element = *type.element;
  const bool is_set = reference.name == "Set";
  if (arguments.size() != 1 + type.rank() + (is_set ? 1 : 0)) invalid_il("an array has the wrong number of indices");
  llvm::Value* array = builder_.to_register(arguments.front(), type);
  llvm::SmallVector<llvm::Value*> indices;
  for (uint32_t axis = 0; axis < type.rank(); ++axis) indices.push_back(builder_.to_integer(arguments[1 + axis]));
  llvm::Value* address = builder_.element_address(array, builder_.layout(element).size, indices);

  if (reference.name == "Address") return scalar(address, universe_.reference_to(element));
  if (!is_set) return builder_.load(address, element);
  builder_.store(arguments.back(), address, element);
  return {};
}

Value MethodEmitter::new_exception(const Type& type, const Stack& arguments) {
  // These take the parameter's name first and the message last; the rest take the message first.
  const bool is_message_last =
      type.name == "System.ArgumentOutOfRangeException" || type.name == "System.ArgumentNullException";
  const Value* message = nullptr;
  for (const Value& argument : arguments) {
    const bool is_text = argument.form == Value::Memory && argument.type->name == "System.String";
    if (is_text && (message == nullptr || is_message_last)) message = &argument;
  }
  // Never null, since the exception is not.
  return scalar(message != nullptr ? builder_.characters(*message) : builder_.draft().constant_data({}), &type);
}

void MethodEmitter::emit_new_object(const Instruction& instruction) {
  const MethodReference reference = method_operand(instruction);
  const Type& type = *reference.owner;
  Stack arguments = pop(reference.signature.parameters.size());
  if (type.kind == Kind::Exception) return push(new_exception(type, arguments));
  if (type.kind == Kind::Delegate) return push(new_delegate(type, arguments));
  if (type.kind == Kind::Missing) builder_.layout(type);
  if (type.kind == Kind::Closure) builder_.translation().host_values().construct(type);
  if (type.kind == Kind::Class || type.name == "System.Object") {
    throw Refusal{RefusalCode::HeapObject, formatted("'new {0}'", display_name(type)), type.name,
                  advice_instead_of(type.name)};
  }

  if (type.kind == Kind::Array) {
    builder_.layout(type);
    if (arguments.size() != type.rank()) throw Refusal{RefusalCode::Type, display_name(type) + " with lower bounds"};
    llvm::SmallVector<llvm::Value*> lengths;
    for (const Value& length : arguments) lengths.push_back(builder_.to_integer(length));
    return push(builder_.from_register(builder_.new_array(builder_.layout(*type.element).size, lengths), type));
  }
  if (type.kind == Kind::Closure) {
    const Value object = scalar(builder_.allocate(builder_.getInt64(closure_layout(universe_, type).size)), &type);
    arguments.insert(arguments.begin(), object);
    builder_.call(definition_of(reference), arguments);
    return push(object);
  }

  llvm::Value* address = builder_.zeroed_temporary(type);
  if (!type.is_value_type()) builder_.CreateStore(builder_.getInt32(1), address);
  arguments.insert(arguments.begin(), scalar(address));
  builder_.call(definition_of(reference), arguments);
  push(builder_.load(address, type));
}

Value MethodEmitter::box(Value value, const Type& type) {
  if (const Type* underlying = nullable_underlying(type))
    return builder_.call_runtime("BoxNullable", {underlying}, value);
  return type.is_value_type() ? builder_.call_runtime("Box", {&type}, value) : value;
}

Value MethodEmitter::cast(Value value, const Type& type) {
  if (!type.is_value_type() && (value.form == Value::Null || value.type == &type)) return value;
  if (type.name == "System.Array" && value.form == Value::Array) return value;
  if (type.kind == Kind::Array && value.type != nullptr && value.type->name == "System.Array") {
    return builder_.call_runtime("FromArray", {&type}, value);
  }
  if (const Type* underlying = nullable_underlying(type))
    return builder_.call_runtime("UnboxNullable", {underlying}, value);
  return builder_.call_runtime("Unbox", {&type}, value);
}

void MethodEmitter::emit_object_conversion(const Instruction& instruction) {
  const Type& type = type_operand(instruction);
  const Type* underlying = nullable_underlying(type);
  const Value value = pop();
  if (value.form == Value::Refused) throw AlreadyRefused();
  switch (instruction.op()) {
    case Op::Box: {
      // Generic code boxes a value only to ask whether it is null.
      const Instruction& next = instructions_[index_at(instructions_, instruction.next)];
      const bool is_tested = !next.starts_block && (next.op() == Op::BranchIfTrue || next.op() == Op::BranchIfFalse);
      if (is_tested && type.is_value_type() && underlying == nullptr) return push(scalar(builder_.getInt32(1)));
      return push(box(value, type));
    }
    case Op::Cast:
      return push(cast(value, type));
    case Op::Unbox: {
      // Compilers only read through this reference, so a copy will do.
      llvm::Value* copy = builder_.temporary(type);
      builder_.store(cast(value, type), copy, type);
      return push(scalar(copy, universe_.reference_to(type)));
    }
    default: {
      if (!type.is_value_type() && value.type == &type) return push(value);
      const Value object = builder_.call_runtime("IsInstance", {underlying != nullptr ? underlying : &type}, value);
      return push(type.is_value_type() ? object : cast(object, type));
    }
  }
}

}  // namespace cilica::translator::cil
