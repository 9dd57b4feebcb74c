// Calls, constructors, delegates and boxing. Every call has one target, known now or once calls are inlined.
#include "cil/library_intrinsics.h"
#include "cil/method_emitter.h"

namespace cilica::translator::cil {
namespace {

using kernel::Refusal;
using kernel::RefusalCode;

Types with_leading(const Type* first, const Types& rest) {
  Types types{first};
  types.insert(types.end(), rest.begin(), rest.end());
  return types;
}

/// Every delegate's function takes the bound object first. This gives a static method that shape.
llvm::Function* ignoring_target(Translation& translation, const Method& method) {
  llvm::Function* callee = translation.function_for(method);
  const unsigned position = signature_of(translation.universe(), method).result->is_returned_in_memory() ? 1 : 0;
  llvm::SmallVector<llvm::Type*> parameters(callee->getFunctionType()->params());
  parameters.insert(parameters.begin() + position, llvm::PointerType::getUnqual(callee->getContext()));
  llvm::Function* thunk =
      translation.draft().create_function(llvm::FunctionType::get(callee->getReturnType(), parameters, false), {});

  kernel::Builder builder(translation.draft(), *thunk);
  llvm::SmallVector<llvm::Value*> arguments(llvm::make_pointer_range(thunk->args()));
  arguments.erase(arguments.begin() + position);
  llvm::Value* result = builder.CreateCall(callee, arguments);
  builder.CreateRet(callee->getReturnType()->isVoidTy() ? nullptr : result);
  return thunk;
}

}  // namespace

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

  Value result;
  if (instruction.constraint) {
    const Type& type = *universe_.resolve_type(method_.assembly(), instruction.constraint, method_.context());
    result = call_constrained(type, reference, arguments);
  } else {
    result = call_direct(reference, arguments, instruction.op() == Op::CallVirtual);
  }
  if (signature.result->kind != Kind::Void) push(result);
}

Value MethodEmitter::call_constrained(const Type& type, const MethodReference& reference, Stack arguments) {
  if (reference.signature.has_this && !type.is_value_type()) {
    arguments.front() = builder_.load(builder_.to_address(arguments.front()), type);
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
  if (std::optional<Value> result = try_intrinsic(builder_, reference, arguments)) return *result;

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
    throw Refusal{RefusalCode::VirtualCall, display_name(reference)};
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

Value MethodEmitter::invoke_delegate(const MethodReference& reference, const Stack& arguments) {
  if (!reference.signature.has_this) invalid_il("a delegate's Invoke is static");
  const Value delegate =
      builder_.from_register(builder_.to_register(arguments.front(), *reference.owner), *reference.owner);
  builder_.fault_if(builder_.CreateNot(builder_.is_true(delegate)), FaultKind::Null);
  const Type& pointer = *universe_.pointer_to(*universe_.primitive(Kind::Void));
  const Value function = builder_.load(builder_.offset(delegate.ir, kDelegateFunctionOffset), pointer);
  Stack operands = arguments;
  operands.front() = builder_.load(builder_.offset(delegate.ir, kDelegateTargetOffset), pointer);

  const Types types = with_leading(&pointer, reference.signature.parameters);
  const Type& result = *reference.signature.result;
  return builder_.call({builder_.translation().function_type(result, types), function.ir}, result, types, operands);
}

void MethodEmitter::emit_load_function(const Instruction& instruction) {
  const MethodReference reference = method_operand(instruction);
  std::optional<Method> method;
  if (instruction.constraint) {
    const Type& type = *universe_.resolve_type(method_.assembly(), instruction.constraint, method_.context());
    method = find_implementation(universe_, type, reference);
  }
  if (!method) method = definition_of(reference);
  Translation& translation = builder_.translation();
  if (!reference.signature.has_this) return push(scalar(ignoring_target(translation, *method)));
  if (reference.owner->kind != Kind::Closure) {
    throw Refusal{RefusalCode::HeapObject,
                  formatted("A delegate bound to an instance of {0}", display_name(*reference.owner))};
  }
  push(scalar(translation.function_for(*method)));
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
  if (type.kind == Kind::Missing) builder_.layout(type);
  if (type.kind == Kind::Class) {
    throw Refusal{RefusalCode::HeapObject, formatted("'new {0}'", display_name(type))};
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
  if (type.kind == Kind::Delegate) {
    if (arguments.size() != 2) invalid_il("a delegate's constructor takes a target and a function");
    if (arguments[0].form == Value::Memory || arguments[0].form == Value::Array) {
      throw Refusal{RefusalCode::HeapObject, formatted("A delegate bound to a {0}", display_name(*arguments[0].type))};
    }
    builder_.CreateStore(builder_.to_address(arguments[0]), builder_.offset(address, kDelegateTargetOffset));
    builder_.CreateStore(builder_.to_address(arguments[1]), builder_.offset(address, kDelegateFunctionOffset));
  } else {
    if (type.name == "System.Object") throw Refusal{RefusalCode::HeapObject, "'new object'"};
    arguments.insert(arguments.begin(), scalar(address));
    builder_.call(definition_of(reference), arguments);
  }
  push(builder_.load(address, type));
}

void MethodEmitter::emit_object_conversion(const Instruction& instruction) {
  const Type& type = type_operand(instruction);
  const Value value = pop();
  if (value.form == Value::Refused) throw AlreadyRefused();
  if (instruction.op() == Op::Box) {
    return push(type.is_value_type() ? builder_.call_runtime("Box", {&type}, value) : value);
  }
  const bool is_already_that_class = value.form == Value::Null || value.type == &type;
  if (is_already_that_class && !type.is_value_type()) return push(value);
  push(builder_.call_runtime(instruction.op() == Op::Cast ? "Unbox" : "IsInstance", {&type}, value));
}

}  // namespace cilica::translator::cil
