// Pointers, fields, static fields and arrays.
#include "cil/host_values.h"
#include "cil/method_emitter.h"

namespace cilica::translator::cil {
namespace {

using kernel::Refusal;
using kernel::RefusalCode;

Access access_of(const Instruction& instruction) { return {instruction.is_volatile, instruction.is_unaligned}; }

/// Compilers keep a lambda, or an array of constants, in a static field after its first use. Reading null from it
/// makes the code build the thing each time, where we can see what it is.
bool is_compiler_cache(const Field& field) {
  if (field.has_flag(flag::kFieldHasData)) return false;
  const llvm::StringRef owner(field.owner->name);
  return field.owner->kind == Kind::Closure || owner.ends_with("+<>O") || owner.contains("+<>O__") ||
         owner.starts_with("<PrivateImplementationDetails>") || field.name.starts_with("<>") ||
         field.name.starts_with("CS$");
}

}  // namespace

void MethodEmitter::emit_indirect(const Instruction& instruction) {
  const Opcode& opcode = *instruction.opcode;
  const Stack operands = pop(opcode.pops);
  if (opcode.op == Op::StackAllocate) return push(scalar(builder_.allocate(builder_.to_integer(operands[0]))));

  llvm::Value* address = builder_.to_address(operands[0]);
  if (opcode.op == Op::CopyBlock) {
    llvm::Value* source = builder_.to_address(operands[1]);
    builder_.CreateMemMove(address, llvm::Align(1), source, llvm::Align(1), builder_.to_integer(operands[2]));
    return;
  }
  if (opcode.op == Op::InitBlock) {
    llvm::Value* byte = builder_.CreateTrunc(builder_.to_integer(operands[1]), builder_.getInt8Ty());
    builder_.CreateMemSet(address, byte, builder_.to_integer(operands[2]), llvm::Align(1));
    return;
  }

  const Type* pointee = operands[0].type != nullptr ? operands[0].type->element : nullptr;
  const Type* type = opcode.operand == Operand::Token ? &type_operand(instruction) : pointee;
  // `ldind.i` on a `T**` or `ref T*` moves a pointer, which has its own size here.
  const bool moves_pointer = opcode.type == Kind::NativeInt && pointee != nullptr && pointee->kind == Kind::Pointer;
  if (opcode.type != Kind::Void && !moves_pointer) type = universe_.primitive(opcode.type);
  if (type == nullptr) invalid_il("a reference is loaded through a pointer of no type");

  if (opcode.op == Op::LoadIndirect) return push(builder_.load(address, *type, access_of(instruction)));
  if (opcode.op == Op::InitObject) return builder_.clear(address, builder_.layout(*type));
  const Value value =
      opcode.op == Op::CopyObject ? builder_.load(builder_.to_address(operands[1]), *type) : operands[1];
  builder_.store(value, address, *type, access_of(instruction));
}

void MethodEmitter::emit_field(const Instruction& instruction) {
  const Field field = resolve_field(universe_, method_.assembly(), instruction.token(), method_.context());
  const Stack operands = pop(instruction.opcode->pops);
  const Value& object = operands[0];
  if (object.form == Value::Refused) throw AlreadyRefused();
  // A closure keeps its inner lambdas as a static class would.
  if (field.owner->kind == Kind::Closure && (field.name.starts_with("<>9__") || field.name.starts_with("$I"))) {
    if (instruction.op() == Op::LoadField) push({Value::Null});
    if (instruction.op() != Op::FieldAddress) return;
  }
  const bool is_copy = object.form == Value::Memory;
  if (is_copy && (object.type != field.owner || instruction.op() == Op::StoreField))
    invalid_il("a field is not its object's");
  llvm::Value* start = is_copy ? object.ir : builder_.to_address(object);
  HostValues& host = builder_.translation().host_values();
  llvm::Value* address = host.is_host_object(*field.owner) ? host.instance_field(builder_, start, field)
                                                           : builder_.offset(start, offset_of(universe_, field));

  if (instruction.op() == Op::LoadField) return push(builder_.load(address, *field.type, access_of(instruction)));
  if (instruction.op() == Op::FieldAddress) return push(scalar(address, universe_.reference_to(*field.type)));
  builder_.store(operands[1], address, *field.type, access_of(instruction));
}

void MethodEmitter::emit_static(const Instruction& instruction) {
  const Op op = instruction.op();
  const Field field = resolve_field(universe_, method_.assembly(), instruction.token(), method_.context());
  if (is_compiler_cache(field) && op != Op::StaticAddress) {
    if (op == Op::LoadStatic) return push({Value::Null});
    pop();
    return;
  }
  const bool is_the_hosts = field.row != 0 && !field.has_flag(flag::kFieldHasData);
  if (op == Op::StoreStatic && !is_the_hosts) invalid_il("a constant is written");

  llvm::Value* address = nullptr;
  if (field.row == 0) {
    // Our library has no static fields: a property of the same name stands for each.
    const std::optional<Method> getter = find_by_name(*field.owner, formatted("get_{0}", field.name));
    if (!getter) throw refusal_for_missing(*field.owner, RefusalCode::LibraryMember, display_name(field));
    address = builder_.temporary(*field.type);
    builder_.store(builder_.call(*getter, {}), address, *field.type);
  } else if (field.has_flag(flag::kFieldHasData)) {
    address = field_data(field);
  } else {
    address = builder_.translation().host_values().static_field(builder_, field);
  }
  if (op == Op::StoreStatic) return builder_.store(pop(), address, *field.type, access_of(instruction));
  push(op == Op::LoadStatic ? builder_.load(address, *field.type, access_of(instruction))
                            : scalar(address, universe_.reference_to(*field.type)));
}

llvm::Value* MethodEmitter::field_data(const Field& field) {
  const Bytes data = field.owner->assembly->source()->field_data(field.row, data_bytes(universe_, field));
  return builder_.draft().constant_data({data.data(), data.size()});
}

Value MethodEmitter::load_token(Token token) {
  if (token.table == Table::TypeDef || token.table == Table::TypeRef || token.table == Table::TypeSpec) {
    const Type& type = *universe_.resolve_type(method_.assembly(), token, method_.context());
    return builder_.call_runtime("TypeHandle", {&type}, {});
  }
  if (token.table == Table::Field) {
    const Field field = resolve_field(universe_, method_.assembly(), token, method_.context());
    if (field.has_flag(flag::kFieldHasData)) {
      const Value size = scalar(builder_.getInt32(data_bytes(universe_, field)));
      return builder_.call_runtime("FieldHandle", {}, {scalar(field_data(field)), size});
    }
  }
  throw Refusal{RefusalCode::HeapObject, "Reflection"};
}

void MethodEmitter::emit_array(const Instruction& instruction) {
  const Opcode& opcode = *instruction.opcode;
  const Stack operands = pop(opcode.pops);
  if (opcode.op == Op::NewArray) {
    const Type& element = type_operand(instruction);
    llvm::Value* array = builder_.new_array(builder_.layout(element).size, builder_.to_integer(operands[0]));
    return push(builder_.from_register(array, *universe_.array_of(element, 1)));
  }

  const Value& array = operands[0];
  if (array.form == Value::Refused) throw AlreadyRefused();
  if (array.form == Value::Null) return builder_.raise(FaultKind::Null);
  if (array.form != Value::Array || array.type->rank() != 1) invalid_il("an array of rank 1 is expected");
  if (opcode.op == Op::LoadLength) {
    builder_.fault_if(builder_.is_null_array(array.ir), FaultKind::Null);
    return push(scalar(builder_.CreateZExt(builder_.array_length(array.ir, 0), builder_.native_int())));
  }

  const Type* type = array.type->element;
  const uint32_t element_bytes = builder_.layout(*type).size;
  if (opcode.type != Kind::Void && type->kind != Kind::Pointer) type = universe_.primitive(opcode.type);
  if (builder_.layout(*type).size != element_bytes) invalid_il("an element has the wrong type");
  llvm::Value* address = builder_.element_address(array.ir, element_bytes, builder_.to_integer(operands[1]));

  if (opcode.op == Op::LoadElement && is_array_of_arrays(array)) {
    const Value is_packed = scalar(builder_.CreateAnd(builder_.CreateExtractValue(array.ir, 1), kPackedRows));
    return push(builder_.call_runtime("Row", {type}, {scalar(address), is_packed}));
  }
  if (opcode.op == Op::LoadElement) return push(builder_.load(address, *type));
  builder_.reject_packed_rows(array);
  if (opcode.op == Op::ElementAddress) return push(scalar(address, universe_.reference_to(*type)));
  builder_.store(operands[2], address, *type);
}

}  // namespace cilica::translator::cil
