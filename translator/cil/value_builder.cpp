#include "cil/value_builder.h"

#include "cil/host_values.h"

namespace cilica::translator::cil {

using kernel::Intrinsic;
using kernel::Refusal;
using kernel::RefusalCode;

void invalid_il(std::string_view what) { malformed(formatted("its IL is invalid: {0}", what)); }

llvm::Value* ValueBuilder::zeroed_temporary(const Type& type) {
  llvm::Value* address = temporary(type);
  clear(address, layout(type));
  return address;
}

Value ValueBuilder::as_class(Value value, const Type& type) {
  // These two have one layout.
  const auto is_box = [](const Type& of) { return of.name == "System.Object" || of.name == "System.Enum"; };
  if (value.form == Value::Memory && is_box(*value.type) && is_box(type)) return from_register(value.ir, type);
  if (value.type != nullptr && type.name == "System.Object") return call_runtime("Box", {value.type}, value);
  if (value.form == Value::Array && type.name == "System.Array") return call_runtime("AsArray", {value.type}, value);
  if (value.type != nullptr && value.type->name == "System.Object" && type.name == "System.Enum") {
    return call_runtime("Reinterpret", {value.type, &type}, value);
  }
  if (value.type == nullptr || type.is_value_type()) invalid_il("a value has the wrong type");
  throw Refusal{RefusalCode::HeapObject,
                formatted("Converting {0} to {1}", display_name(*value.type), display_name(type)), type.name,
                "Keep the value's own type, and pass it as a generic parameter with a constraint."};
}

llvm::Value* ValueBuilder::to_register(Value value, const Type& type) {
  llvm::Type* wanted = translation_.register_type(type);
  if (value.form == Value::Refused) {
    llvm::Value* unknown = kernel::call(*this, Intrinsic::Unknown);
    if (type.lives_in_memory()) return unknown;
    return type.kind == Kind::Array ? load_array(unknown, type.rank()) : CreateLoad(wanted, unknown);
  }
  if (value.form == Value::Null) {
    if (type.is_value_type()) invalid_il("null is used as a value");
    return type.lives_in_memory() ? zeroed_temporary(type) : llvm::Constant::getNullValue(wanted);
  }
  if (type.lives_in_memory()) {
    const bool is_same = value.form == Value::Memory && value.type == &type;
    return is_same ? value.ir : as_class(value, type).ir;
  }
  if (type.kind == Kind::Array) {
    if (value.form != Value::Array || (value.type != &type && !value.type->element->is_value_type())) {
      return as_class(value, type).ir;
    }
    // `int[]` may stand for `uint[]`, but no array may stand for one of wider elements.
    if (value.ir->getType() != wanted || layout(*value.type->element).size != layout(*type.element).size) {
      invalid_il("a value is not the array that it should be");
    }
    return value.ir;
  }
  if (value.form != Value::Scalar) return as_class(value, type).ir;
  if (wanted->isPointerTy()) return to_address(value);
  if (wanted->isIntegerTy()) return CreateSExtOrTrunc(to_integer(value), wanted);
  if (!value.is_real()) invalid_il("a real number is expected");
  return CreateFPCast(value.ir, wanted);
}

Value ValueBuilder::from_register(llvm::Value* ir, const Type& type) {
  if (type.lives_in_memory()) return {Value::Memory, ir, &type};
  if (type.kind == Kind::Array) return {Value::Array, ir, &type};
  if (ir->getType()->isIntegerTy() && ir->getType()->getIntegerBitWidth() < 32) {
    ir = CreateIntCast(ir, getInt32Ty(), type.is_signed());
  }
  return scalar(ir, &type);
}

Value ValueBuilder::load(llvm::Value* address, const Type& type, Access access) {
  if (type.kind == Kind::Array) return from_register(load_array(address, layout(type).pieces.size() - 2), type);
  if (type.lives_in_memory()) {
    llvm::Value* copied = temporary(type);
    copy(copied, address, layout(type));
    return from_register(copied, type);
  }
  const llvm::Align alignment(access.is_unaligned ? 1 : layout(type).alignment);
  llvm::Value* loaded = CreateAlignedLoad(translation_.register_type(type), address, alignment, access.is_volatile);
  // On .NET a volatile read acquires, and a volatile write releases.
  if (access.is_volatile) kernel::call(*this, Intrinsic::Fence, getTrue());
  return from_register(loaded, type);
}

void ValueBuilder::store(Value value, llvm::Value* address, const Type& type, Access access) {
  llvm::Value* ir = to_register(value, type);
  if (type.kind == Kind::Array) {
    store_array(ir, address);
  } else if (type.lives_in_memory()) {
    copy(address, ir, layout(type));
  } else {
    if (access.is_volatile) kernel::call(*this, Intrinsic::Fence, getTrue());
    CreateAlignedStore(ir, address, llvm::Align(access.is_unaligned ? 1 : layout(type).alignment), access.is_volatile);
  }
}

llvm::Value* ValueBuilder::to_address(Value value) {
  if (value.form == Value::Refused) throw AlreadyRefused();
  if (value.form == Value::Null) return llvm::ConstantPointerNull::get(getPtrTy());
  return value.is_pointer() ? value.ir : CreateIntToPtr(to_integer(value), getPtrTy());
}

llvm::Value* ValueBuilder::to_integer(Value value) {
  if (value.form == Value::Refused) throw AlreadyRefused();
  if (value.is_pointer()) return CreatePtrToInt(value.ir, native_int());
  if (!value.is_integer()) invalid_il("an integer is expected");
  return value.ir;
}

llvm::Value* ValueBuilder::is_true(Value value) {
  switch (value.form) {
    case Value::Refused:
      throw AlreadyRefused();
    case Value::Null:
      return getFalse();
    case Value::Array:
      return CreateNot(is_null_array(value.ir));
    case Value::Memory:
      if (value.type->is_value_type()) invalid_il("a struct is used as a condition");
      return CreateIsNotNull(CreateLoad(getInt32Ty(), value.ir));
    default:
      if (value.is_object()) return CreateNot(translation_.host_values().is_null(*this, value.ir));
      return CreateIsNotNull(value.is_pointer() ? value.ir : to_integer(value));
  }
}

void ValueBuilder::throw_if(llvm::Value* condition, std::string exception) {
  llvm::BasicBlock* thrown = create_block();
  llvm::BasicBlock* passed = create_block();
  CreateCondBr(condition, thrown, passed);
  SetInsertPoint(thrown);
  raise(FaultKind::Throw, std::move(exception));
  SetInsertPoint(passed);
}

void ValueBuilder::reject_packed_rows(Value array) {
  if (is_array_of_arrays(array))
    call_runtime("RejectPackedRows", {}, scalar(CreateAnd(CreateExtractValue(array.ir, 1), kPackedRows)));
}

Value ValueBuilder::call(const Method& method, llvm::ArrayRef<Value> arguments) {
  return call(translation_.function_for(method), *signature_of(universe(), method).result,
              translation_.argument_types(method), arguments);
}

Value ValueBuilder::call(llvm::FunctionCallee callee, const Type& result, llvm::ArrayRef<const Type*> types,
                         llvm::ArrayRef<Value> arguments) {
  llvm::Value* memory = result.is_returned_in_memory() ? temporary(result) : nullptr;
  llvm::Value* returned = call_into(memory, callee, types, arguments);
  if (result.kind == Kind::Void) return {};
  if (result.kind == Kind::Array) return load(memory, result);
  return from_register(memory != nullptr ? memory : returned, result);
}

llvm::Value* ValueBuilder::call_into(llvm::Value* result, llvm::FunctionCallee callee,
                                     llvm::ArrayRef<const Type*> types, llvm::ArrayRef<Value> arguments) {
  if (arguments.size() != types.size()) invalid_il("a call has the wrong number of arguments");
  llvm::SmallVector<llvm::Value*> operands;
  if (result != nullptr) operands.push_back(result);
  for (const auto& [argument, type] : llvm::zip(arguments, types)) {
    llvm::Value* whole = to_register(argument, *type);
    const auto pieces = translation_.passed_pieces(*type);
    if (pieces.empty()) operands.push_back(whole);
    for (const auto& [member, piece] : llvm::enumerate(pieces)) {
      operands.push_back(type->kind == Kind::Array
                             ? CreateExtractValue(whole, member)
                             : CreateAlignedLoad(kernel::type_of(getContext(), piece), offset(whole, piece.offset),
                                                 alignment_of(layout(*type), piece)));
    }
  }
  return CreateCall(callee, operands);
}

Value ValueBuilder::call_runtime(std::string_view name, Types type_arguments, llvm::ArrayRef<Value> arguments) {
  std::optional<Method> method = find_by_name(*universe().library_type("Cilica.Corelib", "Runtime"), name);
  if (!method) internal_error(formatted("the core library lacks Runtime.{0}", name));
  method->arguments = std::move(type_arguments);
  return call(*method, arguments);
}

llvm::Value* ValueBuilder::characters(Value text) { return call_runtime("Characters", {}, text).ir; }

}  // namespace cilica::translator::cil
