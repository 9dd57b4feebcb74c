// IL's arithmetic, comparisons and conversions, with the results of .NET 11.
#include "cil/value_builder.h"

namespace cilica::translator::cil {
namespace {

using llvm::CmpInst;
using llvm::Instruction;

struct Predicates {
  CmpInst::Predicate is_signed;
  CmpInst::Predicate is_unsigned;
  CmpInst::Predicate ordered;
  CmpInst::Predicate unordered;
};

/// Indexed by `Relation`.
constexpr std::array<Predicates, 6> kPredicates{{
    {CmpInst::ICMP_EQ, CmpInst::ICMP_EQ, CmpInst::FCMP_OEQ, CmpInst::FCMP_UEQ},
    {CmpInst::ICMP_SGE, CmpInst::ICMP_UGE, CmpInst::FCMP_OGE, CmpInst::FCMP_UGE},
    {CmpInst::ICMP_SGT, CmpInst::ICMP_UGT, CmpInst::FCMP_OGT, CmpInst::FCMP_UGT},
    {CmpInst::ICMP_SLE, CmpInst::ICMP_ULE, CmpInst::FCMP_OLE, CmpInst::FCMP_ULE},
    {CmpInst::ICMP_SLT, CmpInst::ICMP_ULT, CmpInst::FCMP_OLT, CmpInst::FCMP_ULT},
    {CmpInst::ICMP_NE, CmpInst::ICMP_NE, CmpInst::FCMP_ONE, CmpInst::FCMP_UNE},
}};

llvm::Value* real_binary(kernel::Builder& builder, Op op, llvm::Value* left, llvm::Value* right) {
  switch (op) {
    case Op::Add:
      return builder.CreateFAdd(left, right);
    case Op::Subtract:
      return builder.CreateFSub(left, right);
    case Op::Multiply:
      return builder.CreateFMul(left, right);
    case Op::Divide:
      return builder.CreateFDiv(left, right);
    case Op::Remainder:
      // Not `frem`: NVPTX expands it to a formula that is wrong for large quotients.
      return builder.maths("fmod", left->getType(), {left, right});
    default:
      invalid_il("a bitwise operation on real numbers");
  }
}

llvm::Value* integer_binary(kernel::Builder& builder, const Opcode& opcode, llvm::Value* left, llvm::Value* right) {
  namespace id = llvm::Intrinsic;
  const auto arithmetic = [&](Instruction::BinaryOps wrapping, id::ID with_sign, id::ID without_sign) {
    return opcode.is_checked ? builder.checked(opcode.is_unsigned ? without_sign : with_sign, left, right)
                             : builder.CreateBinOp(wrapping, left, right);
  };
  switch (opcode.op) {
    case Op::Add:
      return arithmetic(Instruction::Add, id::sadd_with_overflow, id::uadd_with_overflow);
    case Op::Subtract:
      return arithmetic(Instruction::Sub, id::ssub_with_overflow, id::usub_with_overflow);
    case Op::Multiply:
      return arithmetic(Instruction::Mul, id::smul_with_overflow, id::umul_with_overflow);
    case Op::Divide:
      return builder.divide(opcode.is_unsigned ? Instruction::UDiv : Instruction::SDiv, left, right);
    case Op::Remainder:
      return builder.divide(opcode.is_unsigned ? Instruction::URem : Instruction::SRem, left, right);
    case Op::And:
      return builder.CreateAnd(left, right);
    case Op::Or:
      return builder.CreateOr(left, right);
    default:
      return builder.CreateXor(left, right);
  }
}

}  // namespace

std::pair<llvm::Value*, llvm::Value*> ValueBuilder::unify(Value left, Value right) {
  if (left.is_real() && right.is_real()) {
    llvm::Type* type = left.ir->getType()->isDoubleTy() ? left.ir->getType() : right.ir->getType();
    return {CreateFPExt(left.ir, type), CreateFPExt(right.ir, type)};
  }
  if (left.form == Value::Refused || right.form == Value::Refused) throw AlreadyRefused();
  llvm::Value* first = to_integer(left);
  llvm::Value* second = to_integer(right);
  llvm::Type* type = first->getType()->isIntegerTy(64) ? first->getType() : second->getType();
  return {CreateSExt(first, type), CreateSExt(second, type)};
}

Value ValueBuilder::pointer_arithmetic(Op op, Value left, Value right) {
  if (right.is_pointer()) std::swap(left, right);
  llvm::Value* bytes = CreateSExt(to_integer(right), getInt64Ty());
  return scalar(CreatePtrAdd(left.ir, op == Op::Add ? bytes : CreateNeg(bytes)), left.type);
}

Value ValueBuilder::binary(const Opcode& opcode, Value left, Value right) {
  const Op op = opcode.op;
  if (op == Op::ShiftLeft || op == Op::ShiftRight) {
    const auto rightwards = opcode.is_unsigned ? Instruction::LShr : Instruction::AShr;
    return scalar(shift(op == Op::ShiftLeft ? Instruction::Shl : rightwards, to_integer(left), to_integer(right)));
  }
  // A pointer stays one, so that its address space can still be found.
  if (left.is_pointer() != right.is_pointer() && (op == Op::Add || (op == Op::Subtract && left.is_pointer()))) {
    return pointer_arithmetic(op, left, right);
  }
  const auto [first, second] = unify(left, right);
  return scalar(left.is_real() ? real_binary(*this, op, first, second) : integer_binary(*this, opcode, first, second));
}

Value ValueBuilder::unary(Op op, Value operand) {
  if (op == Op::Negate && operand.is_real()) return scalar(CreateFNeg(operand.ir));
  return scalar(op == Op::Negate ? CreateNeg(to_integer(operand)) : CreateNot(to_integer(operand)));
}

llvm::Value* ValueBuilder::compare_references(Relation relation, Value left, Value right) {
  if (left.form == Value::Null) std::swap(left, right);
  llvm::Value* differ = nullptr;
  if (right.form == Value::Null) {
    differ = is_true(left);
  } else if (left.form == Value::Array && left.ir->getType() == right.ir->getType()) {
    differ = CreateICmpNE(array_data(left.ir), array_data(right.ir));
    llvm::Value* is_empty = getFalse();
    for (uint32_t axis = 0; axis < left.type->rank(); ++axis) {
      differ = CreateOr(differ, CreateICmpNE(array_length(left.ir, axis), array_length(right.ir, axis)));
      is_empty = CreateOr(is_empty, CreateIsNull(array_length(left.ir, axis)));
    }
    llvm::Value* has_null = CreateOr(is_null_array(left.ir), is_null_array(right.ir));
    // An array with no elements has no address of its own.
    throw_if(CreateAnd(CreateAnd(is_empty, CreateICmpEQ(array_length(left.ir, 0), array_length(right.ir, 0))),
                       CreateNot(has_null)),
             "NotSupportedException: A kernel cannot tell whether two empty arrays are one. Test their lengths first");
    differ = CreateSelect(has_null, CreateXor(is_null_array(left.ir), is_null_array(right.ir)), differ);
  } else {
    throw kernel::Refusal{kernel::RefusalCode::HeapObject, "Comparing objects by reference"};
  }
  // `cgt.un` with null is how compilers write "is not null".
  return relation == Relation::Equal ? CreateNot(differ) : differ;
}

llvm::Value* ValueBuilder::compare(Relation relation, bool is_unsigned, Value left, Value right) {
  if (left.form == Value::Refused || right.form == Value::Refused) throw AlreadyRefused();
  const auto is_number_or_address = [](const Value& value) {
    return value.form == Value::Scalar && !value.is_object() &&
           (value.type == nullptr || value.type->kind != Kind::Exception);
  };
  if (!is_number_or_address(left) || !is_number_or_address(right)) return compare_references(relation, left, right);
  const Predicates& predicates = kPredicates.at(static_cast<size_t>(relation));
  if (left.is_pointer() || right.is_pointer())
    return CreateICmp(predicates.is_unsigned, to_address(left), to_address(right));
  const auto [first, second] = unify(left, right);
  if (left.is_real()) return CreateFCmp(is_unsigned ? predicates.unordered : predicates.ordered, first, second);
  return CreateICmp(is_unsigned ? predicates.is_unsigned : predicates.is_signed, first, second);
}

Value ValueBuilder::convert(Value value, bool from_unsigned, Kind to, Overflow overflow) {
  const Type& type = *universe().primitive(to);
  llvm::Type* wanted = translation_.register_type(type);
  if (value.is_pointer() && (to == Kind::NativeInt || to == Kind::NativeUInt)) return value;
  if (type.is_real()) {
    if (value.is_real()) return scalar(CreateFPCast(value.ir, wanted), &type);
    llvm::Value* integer = to_integer(value);
    return scalar(from_unsigned ? CreateUIToFP(integer, wanted) : CreateSIToFP(integer, wanted), &type);
  }

  llvm::Value* number = value.is_real() ? value.ir : to_integer(value);
  const unsigned bits = wanted->getIntegerBitWidth();
  if (overflow == Overflow::Faults) check_fits(number, !from_unsigned, bits, type.is_signed());
  if (value.is_real()) number = saturate(number, getIntNTy(bits), type.is_signed());
  return from_register(CreateIntCast(number, wanted, !from_unsigned), type);
}

}  // namespace cilica::translator::cil
