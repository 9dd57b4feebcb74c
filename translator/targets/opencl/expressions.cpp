#include "targets/opencl/expressions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>

#include "kernel/intrinsics.h"
#include "support/errors.h"
#include "targets/opencl/address_spaces.h"

namespace cilica::translator::targets {
namespace {

using llvm::Instruction;
namespace id = llvm::Intrinsic;

template <class Printable>
[[noreturn]] void cannot_print(const Printable& thing) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  thing.print(stream);
  internal_error("cannot print as OpenCL C: " + text);
}

unsigned width(const llvm::Value& value) { return value.getType()->getIntegerBitWidth(); }

bool is_c_width(unsigned bits) { return bits >= 8 && llvm::isPowerOf2_32(bits); }

const char* signed_type(unsigned bits) {
  if (bits <= 8) return "char";
  if (bits <= 16) return "short";
  return bits <= 32 ? "int" : "long";
}

/// Assigning to a variable of a C type does this by itself.
std::string wrapped(const std::string& expression, unsigned bits) {
  return is_c_width(bits) ? expression
                          : formatted("({0}) & {1:x}ul", expression, llvm::maskTrailingOnes<uint64_t>(bits));
}

}  // namespace

const char* opencl_space(unsigned address_space) {
  switch (address_space) {
    case kernel::kGlobal:
      return "global";
    case kernel::kShared:
      return "local";
    case kernel::kConstant:
      return "constant";
    case kernel::kPrivate:
      return "private";
    default:
      internal_error("a generic pointer is left in OpenCL code");
  }
}

std::string opencl_type(const llvm::Type& type) {
  if (type.isVoidTy()) return "void";
  if (type.isFloatTy()) return "float";
  if (type.isDoubleTy()) return "double";
  if (type.isIntegerTy(1)) return "bool";
  if (type.isIntegerTy() && type.getIntegerBitWidth() <= 64)
    return formatted("u{0}", signed_type(type.getIntegerBitWidth()));
  // The only aggregate is the pair that a compare-and-exchange gives. Its variable holds the old value.
  if (type.isStructTy() && type.getStructElementType(0)->isIntegerTy())
    return opencl_type(*type.getStructElementType(0));
  if (!type.isPointerTy()) cannot_print(type);
  const unsigned space = type.getPointerAddressSpace();
  return space == kernel::kGeneric ? "ulong" : formatted("{0} uchar*", opencl_space(space));
}

std::string Expressions::name(const llvm::Value& value) {
  if (const auto* literal = llvm::dyn_cast<llvm::Constant>(&value)) return constant(*literal);
  const unsigned number = numbers_.try_emplace(&value, numbers_.size()).first->second;
  return formatted(llvm::isa<llvm::BasicBlock>(value) ? "block{0}" : "v{0}", number);
}

std::string Expressions::constant(const llvm::Constant& constant) {
  const std::string type = opencl_type(*constant.getType());
  if (llvm::isa<llvm::GlobalVariable>(constant)) return formatted("(({0}){1})", type, constant.getName());
  if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(&constant)) {
    if (width(constant) == 1) return integer->isOne() ? "true" : "false";
    const std::string literal = formatted(width(constant) > 32 ? "{0}ul" : "{0}u", integer->getZExtValue());
    return width(constant) > 16 ? literal : formatted("({0}){1}", type, literal);
  }
  if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&constant)) {
    return formatted(type == "float" ? "as_float({0:x}u)" : "as_double({0:x}ul)",
                     real->getValue().bitcastToAPInt().getZExtValue());
  }
  if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&constant)) {
    const std::unique_ptr<Instruction, llvm::ValueDeleter> instruction(expression->getAsInstruction());
    return formatted("(({0})({1}))", type, of(*instruction));
  }
  return formatted("(({0})0)", type);
}

std::string Expressions::as_signed(const llvm::Value& value) {
  const unsigned bits = width(value);
  if (bits == 16) return formatted("as_signed_short({0})", name(value));
  if (is_c_width(bits)) return formatted("({0}){1}", signed_type(bits), name(value));
  return formatted("((long)((ulong){0} << {1}) >> {1})", name(value), 64 - bits);
}

/// C would promote a small type to `int`, whose overflow is undefined.
std::string Expressions::widened(const llvm::Value& value) {
  return width(value) < 32 ? "(uint)" + name(value) : name(value);
}

std::string Expressions::binary(const llvm::BinaryOperator& operation) {
  const unsigned opcode = operation.getOpcode();
  const char* symbol = llvm::StringSwitch<const char*>(operation.getOpcodeName())
                           .EndsWith("add", "+")
                           .EndsWith("sub", "-")
                           .EndsWith("mul", "*")
                           .EndsWith("div", "/")
                           .Cases({"urem", "srem"}, "%")
                           .Case("shl", "<<")
                           .EndsWith("shr", ">>")
                           .Case("and", "&")
                           .Case("or", "|")
                           .Case("xor", "^")
                           .Default(nullptr);
  if (symbol == nullptr) cannot_print(operation);
  const llvm::Value& left = *operation.getOperand(0);
  const llvm::Value& right = *operation.getOperand(1);
  if (!left.getType()->isIntegerTy()) return formatted("{0} {1} {2}", name(left), symbol, name(right));
  if (width(left) == 1 && operation.isBitwiseLogicOp())
    return formatted("{0} {1} {2}", name(left), symbol, name(right));

  const bool is_signed = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  const std::string first = is_signed || opcode == Instruction::AShr ? as_signed(left) : widened(left);
  return wrapped(formatted("{0} {1} {2}", first, symbol, is_signed ? as_signed(right) : widened(right)), width(left));
}

std::string Expressions::comparison(const llvm::CmpInst& comparison) {
  using Predicate = llvm::CmpInst::Predicate;
  const auto operand = [&](unsigned index) {
    return comparison.isSigned() ? as_signed(*comparison.getOperand(index)) : name(*comparison.getOperand(index));
  };
  // An unordered test is the negation of an ordered one.
  const bool is_negated = llvm::CmpInst::isUnordered(comparison.getPredicate());
  const Predicate predicate = is_negated ? comparison.getInversePredicate() : comparison.getPredicate();
  const llvm::StringRef relation = llvm::CmpInst::getPredicateName(predicate).take_back(2);
  const char* pattern = llvm::StringSwitch<const char*>(relation)
                            .Case("eq", "{0} == {1}")
                            .Case("ne", predicate == Predicate::FCMP_ONE ? "{0} < {1} || {0} > {1}" : "{0} != {1}")
                            .Case("lt", "{0} < {1}")
                            .Case("le", "{0} <= {1}")
                            .Case("gt", "{0} > {1}")
                            .Case("ge", "{0} >= {1}")
                            .Case("rd", "{0} == {0} && {1} == {1}")
                            .Default(nullptr);
  if (pattern == nullptr) cannot_print(comparison);
  const std::string test = formatted(pattern, operand(0), operand(1));
  return is_negated ? formatted("!({0})", test) : test;
}

std::string Expressions::cast(const llvm::CastInst& cast) {
  const llvm::Value& source = *cast.getOperand(0);
  const std::string type = opencl_type(*cast.getType());
  switch (cast.getOpcode()) {
    case Instruction::Trunc:
    case Instruction::PtrToInt:
      return wrapped(formatted("(ulong){0}", name(source)), width(cast));
    case Instruction::SExt:
      return wrapped(as_signed(source), width(cast));
    case Instruction::SIToFP:
      return formatted("({0}){1}", type, as_signed(source));
    case Instruction::FPToSI:
      return wrapped(formatted("({0}){1}", signed_type(width(cast)), name(source)), width(cast));
    case Instruction::BitCast:
      return formatted("as_{0}({1})", type, name(source));
    case Instruction::AddrSpaceCast: {
      if (cast.getType()->getPointerAddressSpace() != kernel::kGeneric) {
        return formatted("({0})(size_t)({1} << 2 >> 2)", type, name(source));
      }
      const auto tag =
          std::ranges::find(kTaggedSpaces, source.getType()->getPointerAddressSpace()) - kTaggedSpaces.begin();
      return formatted("(ulong)(size_t){0} | {1}ul << {2}", name(source), tag, kTagShift);
    }
    default:
      return formatted("({0}){1}", type, name(source));
  }
}

std::string Expressions::address(const llvm::GetElementPtrInst& step) {
  // Strides are of bytes and numbers alone, so any layout gives the same.
  const llvm::DataLayout layout;
  std::string text = name(*step.getPointerOperand());
  for (auto index = llvm::gep_type_begin(step); index != llvm::gep_type_end(step); ++index) {
    const uint64_t stride = index.getSequentialElementStride(layout);
    text += " + (long)" + as_signed(*index.getOperand());
    if (stride != 1) text += formatted(" * {0}", stride);
  }
  return text;
}

std::string Expressions::cell(const llvm::Value& pointer, const llvm::Type& type, bool is_volatile) {
  const std::string stored = type.isIntegerTy(1) ? "uchar" : opencl_type(type);
  return formatted("*({0}{1} any_{2}*){3}", is_volatile ? "volatile " : "",
                   opencl_space(pointer.getType()->getPointerAddressSpace()), stored, name(pointer));
}

std::string Expressions::atomic(llvm::StringRef operation, const Instruction& instruction, bool is_signed) {
  const llvm::Value& pointer = *instruction.getOperand(0);
  const unsigned bits = llvm::isa<llvm::LoadInst>(instruction) ? width(instruction) : width(*instruction.getOperand(1));
  std::string text = formatted("{0}_{1}((volatile {2} {3}{4}*){5}", bits == 64 ? "atom" : "atomic", operation,
                               opencl_space(pointer.getType()->getPointerAddressSpace()), is_signed ? "" : "u",
                               signed_type(bits), name(pointer));
  for (const llvm::Value* operand : llvm::drop_begin(instruction.operand_values()))
    text += ", " + (is_signed ? as_signed(*operand) : name(*operand));
  return text + (llvm::isa<llvm::LoadInst>(instruction) ? ", 0)" : ")");
}

std::string Expressions::llvm_intrinsic(const llvm::CallInst& call) {
  const auto operand = [&](unsigned index) {
    return index < call.arg_size() ? name(*call.getArgOperand(index)) : std::string();
  };
  const auto apply = [&](const char* pattern) {
    return llvm::formatv(false, pattern, operand(0), operand(1), operand(2), opencl_type(*call.getType()),
                         call.getType()->getScalarSizeInBits(), signed_type(call.getType()->getScalarSizeInBits()))
        .str();
  };
  if (call.getType()->isIntegerTy() && !is_c_width(width(call))) cannot_print(call);
  switch (call.getIntrinsicID()) {
    case id::sqrt:
      return apply("sqrt({0})");
    case id::fabs:
      return apply("fabs({0})");
    case id::floor:
      return apply("floor({0})");
    case id::ceil:
      return apply("ceil({0})");
    case id::trunc:
      return apply("trunc({0})");
    case id::roundeven:
      return apply("rint({0})");
    case id::copysign:
      return apply("copysign({0}, {1})");
    case id::fma:
      return apply("fma({0}, {1}, {2})");
    case id::minimum:
      return apply("{0} != {0} || {0} < {1} || ({0} == {1} && signbit({0})) ? {0} : {1}");
    case id::maximum:
      return apply("{0} != {0} || {0} > {1} || ({0} == {1} && signbit({1})) ? {0} : {1}");
    case id::fptosi_sat:
      return apply("{0} != {0} ? 0 : convert_{5}_sat({0})");
    case id::fptoui_sat:
      return apply("{0} != {0} ? 0 : convert_{3}_sat({0})");
    case id::umin:
      return apply("min({0}, {1})");
    case id::umax:
      return apply("max({0}, {1})");
    case id::smin:
      return apply("min(({5}){0}, ({5}){1})");
    case id::smax:
      return apply("max(({5}){0}, ({5}){1})");
    case id::abs:
      return apply("({5}){0} < 0 ? -{0} : {0}");
    case id::ctpop:
      return apply("popcount({0})");
    case id::ctlz:
      return apply("clz({0})");
    case id::cttz:
      return apply("popcount(({3})(~{0} & ({0} - 1)))");
    case id::fshl:
      return apply("{0} << {2} % {4} | {1} >> 1 >> ({4} - 1 - {2} % {4})");
    case id::fshr:
      return apply("{0} << 1 << ({4} - 1 - {2} % {4}) | {1} >> {2} % {4}");
    case id::assume:
    case id::lifetime_start:
    case id::lifetime_end:
      return {};
    default:
      cannot_print(call);
  }
}

std::string Expressions::call(const llvm::CallInst& call) {
  if (call.getIntrinsicID() != id::not_intrinsic) return llvm_intrinsic(call);
  const std::optional<kernel::Intrinsic> intrinsic = kernel::intrinsic_of(call);
  if (intrinsic == kernel::Intrinsic::Position) {
    constexpr std::array kQueries{"get_local_id", "get_group_id", "get_local_size", "get_num_groups"};
    const uint64_t which = kernel::constant_operand(call, 0);
    return formatted("{0}({1})", kQueries.at(which / 3), which % 3);
  }
  if (intrinsic == kernel::Intrinsic::Barrier) return "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)";
  if (intrinsic == kernel::Intrinsic::Fence)
    return kernel::constant_operand(call, 0) != 0 ? "DEVICE_FENCE" : "BLOCK_FENCE";
  if (intrinsic && intrinsic != kernel::Intrinsic::MultiplyHigh) cannot_print(call);

  std::vector<std::string> arguments;
  for (const llvm::Value* argument : call.args()) arguments.push_back(name(*argument));
  return formatted("{0}({1})", intrinsic ? "mul_hi" : call.getCalledOperand()->getName(), llvm::join(arguments, ", "));
}

std::string Expressions::of(const Instruction& instruction) {
  const auto operand = [&](unsigned index) { return name(*instruction.getOperand(index)); };
  if (const auto* operation = llvm::dyn_cast<llvm::BinaryOperator>(&instruction)) return binary(*operation);
  if (const auto* test = llvm::dyn_cast<llvm::CmpInst>(&instruction)) return comparison(*test);
  if (const auto* conversion = llvm::dyn_cast<llvm::CastInst>(&instruction)) return cast(*conversion);
  switch (instruction.getOpcode()) {
    case Instruction::FNeg:
      return "-" + operand(0);
    case Instruction::Freeze:
      return operand(0);
    case Instruction::Select:
      return formatted("{0} ? {1} : {2}", operand(0), operand(1), operand(2));
    case Instruction::GetElementPtr:
      return address(llvm::cast<llvm::GetElementPtrInst>(instruction));
    case Instruction::Call:
      return call(llvm::cast<llvm::CallInst>(instruction));
    case Instruction::Load:
      if (instruction.isAtomic()) return atomic("or", instruction, false);
      return cell(*instruction.getOperand(0), *instruction.getType(), instruction.isVolatile());
    case Instruction::Store:
      return formatted(
          "{0} = {1}",
          cell(*instruction.getOperand(1), *instruction.getOperand(0)->getType(), instruction.isVolatile()),
          operand(0));
    case Instruction::AtomicCmpXchg:
      return atomic("cmpxchg", instruction, false);
    case Instruction::AtomicRMW: {
      const auto operation = llvm::cast<llvm::AtomicRMWInst>(instruction).getOperation();
      llvm::StringRef word = llvm::AtomicRMWInst::getOperationName(operation);
      const bool is_signed = operation == llvm::AtomicRMWInst::Min || operation == llvm::AtomicRMWInst::Max;
      word.consume_front("u");
      return atomic(word, instruction, is_signed);
    }
    default:
      cannot_print(instruction);
  }
}

}  // namespace cilica::translator::targets
