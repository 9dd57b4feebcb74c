// Delegates and function pointers. passes/resolve_delegates.h makes their calls direct.
#include "cil/delegates.h"
#include "cil/host_values.h"
#include "cil/method_emitter.h"

namespace cilica::translator::cil {
namespace {

using kernel::Refusal;
using kernel::RefusalCode;

unsigned target_position(Universe& universe, const Method& method) {
  return signature_of(universe, method).result->is_returned_in_memory() ? 1 : 0;
}

}  // namespace

llvm::Function* declare_bound_call(Translation& translation, const Method& method) {
  const MethodSignature signature = signature_of(translation.universe(), method);
  Types types{translation.universe().pointer_to(*translation.universe().primitive(Kind::Void))};
  llvm::append_range(types, signature.parameters);
  return translation.draft().create_function(translation.function_type(*signature.result, types), {});
}

void emit_bound_call(ValueBuilder& builder, const Method& method, llvm::Value* target) {
  llvm::SmallVector<llvm::Value*> arguments(llvm::make_pointer_range(builder.GetInsertBlock()->getParent()->args()));
  auto* place = arguments.begin() + target_position(builder.universe(), method);
  *place = target;
  if (target == nullptr) arguments.erase(place);
  llvm::Value* result = builder.CreateCall(builder.translation().function_for(method), arguments);
  builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
}

Value make_delegate(ValueBuilder& builder, const Type& type, llvm::Value* function, llvm::Value* target) {
  llvm::Value* address = builder.zeroed_temporary(type);
  builder.CreateStore(builder.getInt32(1), address);
  builder.CreateStore(target, builder.offset(address, kDelegateTargetOffset));
  builder.CreateStore(function, builder.offset(address, kDelegateFunctionOffset));
  return builder.from_register(address, type);
}

void MethodEmitter::emit_load_function(const Instruction& instruction) {
  const MethodReference& reference = loaded_function_.emplace(method_operand(instruction));
  const Type& owner = *reference.owner;
  const Stack receiver = pop(instruction.opcode->pops);
  // The new delegate will be a copy of its target.
  if (owner.kind == Kind::Delegate && reference.name == "Invoke") return push({Value::Null});

  std::optional<Method> method;
  if (instruction.constraint) {
    const Type& type = *universe_.resolve_type(method_.assembly(), instruction.constraint, method_.context());
    method = find_implementation(universe_, type, reference);
  }
  if (!method) method = definition_of(reference);
  Translation& translation = builder_.translation();
  if (!reference.signature.has_this) {
    // Any refusal comes before a function is left half made.
    translation.function_for(*method);
    llvm::Function* function = declare_bound_call(translation, *method);
    ValueBuilder inner(translation, *function);
    emit_bound_call(inner, *method, nullptr);
    return push(scalar(function));
  }
  const bool is_virtual = !receiver.empty();
  if (is_virtual && receiver.front().is_object() && owner.kind == Kind::Class) {
    return push(scalar(translation.host_values().virtual_function(builder_, receiver.front(), *method)));
  }
  if (owner.kind != Kind::Closure && owner.kind != Kind::Struct && (owner.kind != Kind::Class || is_virtual)) {
    throw Refusal{RefusalCode::HeapObject, formatted("A delegate bound to an instance of {0}", display_name(owner))};
  }
  push(scalar(translation.function_for(*method)));
}

Value MethodEmitter::new_delegate(const Type& type, const Stack& arguments) {
  const std::optional<Method> invoke = find_by_name(type, "Invoke");
  if (arguments.size() != 2 || !invoke) invalid_il("a delegate's constructor takes a target and a function");
  if (arguments[0].form == Value::Refused || arguments[1].form == Value::Refused) throw AlreadyRefused();
  if (!loaded_function_) invalid_il("a delegate is made of no method");
  const MethodReference& method = *loaded_function_;
  // .NET lets reference types vary, and binds an extension method's first argument. Our objects differ in layout.
  const MethodSignature wanted = signature_of(universe_, *invoke);
  if (wanted.result != method.signature.result || wanted.parameters != method.signature.parameters) {
    throw Refusal{RefusalCode::HeapObject,
                  formatted("Converting {0} to {1}", display_name(method), display_name(type))};
  }

  Value target = arguments[0];
  if (arguments[1].form == Value::Null)
    return builder_.from_register(builder_.to_register(target, *method.owner), type);
  if (method.signature.has_this && method.owner->kind == Kind::Struct) {
    target = builder_.call_runtime("BoxedStruct", {}, target);
  }
  return make_delegate(builder_, type, builder_.to_address(arguments[1]), builder_.to_address(target));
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
  return call_bound(function.ir, reference.signature, operands);
}

MethodSignature MethodEmitter::signature_operand(const Instruction& instruction) {
  const Bytes blob = method_.assembly().tables().blob(column::kStandAloneSignature, instruction.token().row);
  return parse_method_signature(universe_, method_.assembly(), blob, method_.context());
}

void MethodEmitter::emit_call_indirect(const Instruction& instruction) {
  const MethodSignature signature = signature_operand(instruction);
  if (signature.is_native || signature.is_variadic || signature.has_this) {
    throw Refusal{RefusalCode::Instruction, "'calli', on anything but a static .NET method,"};
  }
  llvm::Value* function = builder_.to_address(pop());
  Stack arguments = pop(signature.parameters.size());
  arguments.insert(arguments.begin(), {Value::Null});
  builder_.fault_if(builder_.CreateIsNull(function), FaultKind::Null);
  const Value result = call_bound(function, signature, arguments);
  if (signature.result->kind != Kind::Void) push(result);
}

/// The first argument is the bound object.
Value MethodEmitter::call_bound(llvm::Value* function, const MethodSignature& signature, const Stack& arguments) {
  Types types{universe_.pointer_to(*universe_.primitive(Kind::Void))};
  llvm::append_range(types, signature.parameters);
  const Type& result = *signature.result;
  return builder_.call({builder_.translation().function_type(result, types), function}, result, types, arguments);
}

}  // namespace cilica::translator::cil
