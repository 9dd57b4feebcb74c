#include "cil/library_intrinsics.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/ConvertUTF.h>

#include "library/link_operator.h"
#include "translator/log.h"

namespace cilica::translator::cil {
namespace {

using kernel::Intrinsic;
using llvm::AtomicRMWInst;
using Overflow = ValueBuilder::Overflow;

class IntrinsicCall {
 public:
  IntrinsicCall(ValueBuilder& builder, const MethodReference& method, llvm::ArrayRef<Value> arguments)
      : builder_(builder), method_(method), name_(method.name), arguments_(arguments) {}

  /// An IL operator, on a number type chosen by a generic argument.
  Value op() {
    const bool is_unsigned = !type().is_signed();
    if (name_ == "Convert" || name_ == "ConvertChecked") {
      const Overflow overflow = name_ == "Convert" ? Overflow::Wraps : Overflow::Faults;
      return builder_.convert(number(0), is_unsigned, number_kind(type(1)), overflow);
    }
    if (name_ == "Negate" || name_ == "Not")
      return narrow(builder_.unary(name_ == "Not" ? Op::Not : Op::Negate, number(0)));
    if (const auto relation = llvm::StringSwitch<std::optional<Relation>>(name_)
                                  .Case("Equal", Relation::Equal)
                                  .Case("Less", Relation::Less)
                                  .Case("LessOrEqual", Relation::LessOrEqual)
                                  .Default(std::nullopt)) {
      return result(builder_.compare(*relation, is_unsigned, number(0), number(1)));
    }

    llvm::StringRef name = name_;
    Opcode opcode;
    opcode.is_checked = name.consume_back("Checked") && !type().is_real();
    opcode.op = llvm::StringSwitch<Op>(name)
                    .Case("Add", Op::Add)
                    .Case("Subtract", Op::Subtract)
                    .Case("Multiply", Op::Multiply)
                    .Case("Divide", Op::Divide)
                    .Case("Remainder", Op::Remainder)
                    .Case("And", Op::And)
                    .Case("Or", Op::Or)
                    .Case("Xor", Op::Xor)
                    .Case("ShiftLeft", Op::ShiftLeft)
                    .Case("ShiftRight", Op::ShiftRight)
                    .Default(Op::Unsupported);
    if (opcode.op == Op::Unsupported) unknown();
    opcode.is_unsigned = is_unsigned;
    const Value value = builder_.binary(opcode, number(0), number(1));
    return builder_.convert(value, is_unsigned, number_kind(type()),
                            opcode.is_checked ? Overflow::Faults : Overflow::Wraps);
  }

  /// What the translator knows of a type. Each is a constant, so a branch on it is never translated both ways.
  Value type_info() {
    const Type& of = type();
    if (name_ == "Id") return constant(builder_.translation().type_id(of));
    if (name_ == "Name") return text(reflection_name(of));
    if (name_ == "NumberCode") return number_code(of);
    if (name_ == "Size") return constant(builder_.layout(of).size);
    if (name_ == "Rank") return constant(of.kind == Kind::Array ? of.rank() : 0);
    if (name_ == "ElementSize") return constant(builder_.layout(*of.element).size);
    if (name_ == "ElementId") return constant(builder_.translation().type_id(*of.element));
    if (name_ == "ElementCode") return number_code(*of.element);
    if (name_ == "IsSame") return constant(&of == &type(1));
    if (name_ == "IsNumber") return constant(of.is_number());
    if (name_ == "IsEnum") return constant(of.kind == Kind::Enum);
    if (name_ == "IsReal") return constant(of.is_real());
    if (name_ == "IsSigned") return constant(of.is_signed());
    if (name_ == "IsValueType") return constant(of.is_value_type());
    if (name_ == "IsPlain") return constant(builder_.layout(of).is_plain);
    unknown();
  }

  /// An LLVM intrinsic, or a function of the device library, named as the method is.
  Value maths(bool is_library) {
    number(0);
    const std::string name = name_.lower();
    llvm::SmallVector<llvm::Value*> operands = registers();
    llvm::Type* result_type = builder_.translation().register_type(*method_.signature.result);
    if (is_library) return result(builder_.maths(name, result_type, operands));

    const llvm::Intrinsic::ID id = llvm::Intrinsic::lookupIntrinsicID("llvm." + name);
    if (id == llvm::Intrinsic::not_intrinsic) unknown();
    // Zero is not poison.
    if (id == llvm::Intrinsic::ctlz || id == llvm::Intrinsic::cttz) operands.push_back(builder_.getFalse());
    return result(builder_.CreateIntrinsic(result_type, id, operands));
  }

  Value atomic() {
    const llvm::SmallVector<llvm::Value*> operands = registers();
    const llvm::Align alignment(builder_.layout(type()).size);
    constexpr llvm::AtomicOrdering kRelaxed = llvm::AtomicOrdering::Monotonic;
    if (name_ == "CompareExchange") {
      llvm::Value* pair =
          builder_.CreateAtomicCmpXchg(operands[0], operands[2], operands[1], alignment, kRelaxed, kRelaxed);
      return result(builder_.CreateExtractValue(pair, 0));
    }
    const bool is_signed = type().is_signed();
    const auto operation = llvm::StringSwitch<AtomicRMWInst::BinOp>(name_)
                               .Case("Add", type().is_real() ? AtomicRMWInst::FAdd : AtomicRMWInst::Add)
                               .Case("Min", is_signed ? AtomicRMWInst::Min : AtomicRMWInst::UMin)
                               .Case("Max", is_signed ? AtomicRMWInst::Max : AtomicRMWInst::UMax)
                               .Case("And", AtomicRMWInst::And)
                               .Case("Or", AtomicRMWInst::Or)
                               .Case("Xor", AtomicRMWInst::Xor)
                               .Case("Exchange", AtomicRMWInst::Xchg)
                               .Default(AtomicRMWInst::BAD_BINOP);
    if (operation == AtomicRMWInst::BAD_BINOP) unknown();
    return result(builder_.CreateAtomicRMW(operation, operands[0], operands[1], alignment, kRelaxed));
  }

  Value machine() {
    llvm::SmallVector<llvm::Value*> operands = registers();
    for (const auto& [operand, type] : llvm::zip(operands, method_.signature.parameters)) {
      if (type->kind == Kind::Bool) operand = builder_.CreateIsNotNull(operand);
    }
    if (const auto intrinsic = llvm::StringSwitch<std::optional<Intrinsic>>(name_)
                                   .Case("Position", Intrinsic::Position)
                                   .Case("Log", Intrinsic::Log)
                                   .Case("Outline", Intrinsic::Outline)
                                   .Case("AllocateShared", Intrinsic::AllocateShared)
                                   .Case("DynamicShared", Intrinsic::DynamicShared)
                                   .Case("Barrier", Intrinsic::Barrier)
                                   .Case("BarrierCount", Intrinsic::BarrierCount)
                                   .Case("WarpBarrier", Intrinsic::WarpBarrier)
                                   .Case("Ballot", Intrinsic::Ballot)
                                   .Case("Shuffle", Intrinsic::Shuffle)
                                   .Case("Fence", Intrinsic::Fence)
                                   .Case("MultiplyHigh", Intrinsic::MultiplyHigh)
                                   .Default(std::nullopt)) {
      return result(kernel::call(builder_, *intrinsic, operands));
    }
    if (name_ == "DynamicSharedBytes") {
      llvm::Value* address = kernel::argument_at(builder_, offsetof(BlockHeader, dynamic_shared_bytes));
      return result(builder_.CreateLoad(builder_.getInt32Ty(), address));
    }
    if (name_ == "LogCapacity") return constant(kLogCapacity);
    if (name_ == "IsConstant") {
      llvm::Value* is_constant = builder_.CreateIntrinsic(builder_.getInt1Ty(), llvm::Intrinsic::is_constant, operands);
      return scalar(builder_.CreateZExt(is_constant, builder_.getInt32Ty()));
    }
    if (name_ == "Allocate") return result(builder_.allocate(operands[0]));
    if (name_ == "Bits")
      return result(builder_.CreateBitCast(operands[0], builder_.translation().register_type(type(1))));

    if (name_ == "CheckIndex") {
      builder_.check_index(operands[0], operands[1]);
    } else if (name_ == "Apply") {
      llvm::Type* pointer = builder_.getPtrTy();
      builder_.CreateCall(
          builder_.draft().module().getOrInsertFunction(library::operator_symbol(literal(operands[0])),
                                                        builder_.getVoidTy(), pointer, pointer, pointer),
          llvm::ArrayRef(operands).drop_front());
    } else if (name_ == "Copy") {
      builder_.CreateMemMove(operands[0], llvm::Align(1), operands[1], llvm::Align(1), operands[2]);
    } else if (name_ == "Fill") {
      builder_.CreateMemSet(operands[0], operands[1], operands[2], llvm::Align(1));
    } else if (name_ == "Refuse") {
      builder_.refuse({static_cast<kernel::RefusalCode>(literal(operands[0])), {}}, builder_.characters(arguments_[1]));
    } else if (name_ == "Fault") {
      builder_.raise(static_cast<FaultKind>(literal(operands[0])), {}, builder_.characters(arguments_[1]));
      builder_.SetInsertPoint(builder_.create_block());
    } else {
      unknown();
    }
    return {};
  }

 private:
  [[nodiscard]] const Type& type(size_t index = 0) const { return *method_.arguments.at(index); }

  static Kind number_kind(const Type& type) {
    if (!type.is_number()) throw kernel::Refusal{kernel::RefusalCode::Type, display_name(type) + ", used as a number,"};
    return type.underlying();
  }

  Value number(size_t index) {
    if (!method_.arguments.empty()) number_kind(type());
    return arguments_[index];
  }

  Value narrow(Value value) {
    return builder_.convert(value, !type().is_signed(), number_kind(type()), Overflow::Wraps);
  }

  llvm::SmallVector<llvm::Value*> registers() {
    llvm::SmallVector<llvm::Value*> operands;
    for (const auto& [argument, type] : llvm::zip(arguments_, method_.signature.parameters)) {
      operands.push_back(builder_.to_register(argument, *type));
    }
    return operands;
  }

  Value result(llvm::Value* ir) {
    return method_.signature.result->kind == Kind::Void ? Value()
                                                        : builder_.from_register(ir, *method_.signature.result);
  }

  Value constant(uint32_t value) { return scalar(builder_.getInt32(value)); }

  Value number_code(const Type& of) { return constant(of.is_number() ? static_cast<uint32_t>(of.underlying()) : 0); }

  Value text(llvm::StringRef utf8) {
    llvm::SmallVector<llvm::UTF16> units;
    llvm::convertUTF8ToUTF16String(utf8, units);
    llvm::Value* length = builder_.getInt32(units.size());
    units.push_back(0);
    llvm::Value* data = builder_.draft().constant_data({reinterpret_cast<uint8_t*>(units.data()), 2 * units.size()});
    Universe& universe = builder_.universe();
    const Type& characters = *universe.array_of(*universe.primitive(Kind::Char), 1);
    return builder_.call_runtime("AsString", {}, builder_.from_register(builder_.make_array(data, length), characters));
  }

  uint64_t literal(llvm::Value* operand) const {
    const auto* number = llvm::dyn_cast<llvm::ConstantInt>(operand);
    if (number == nullptr) internal_error(formatted("the intrinsic {0} needs a literal", name_));
    return number->getZExtValue();
  }

  [[noreturn]] void unknown() const {
    internal_error(formatted("the core library calls the unknown intrinsic {0}", name_));
  }

  ValueBuilder& builder_;
  const MethodReference& method_;
  llvm::StringRef name_;
  llvm::ArrayRef<Value> arguments_;
};

bool is_concatenation_of_spans(const MethodReference& method, llvm::ArrayRef<Value> arguments) {
  return method.name == "Concat" && method.owner->name == "System.String" && arguments.size() >= 2 &&
         arguments.size() <= 4 && method.signature.parameters.front()->name == "System.ReadOnlySpan`1";
}

/// C# compiles `text + character` to a concatenation of spans. A computed string has no span, so this goes back to the
/// strings that the spans were made from.
Value concatenate_spans(ValueBuilder& builder, llvm::ArrayRef<Value> spans) {
  const Type& string = *builder.universe().library_type("System", "String");
  const Type& text_builder = *builder.universe().library_type("Cilica.Corelib", "TextBuilder");
  const auto method = [](const Type& owner, std::string_view name) {
    const std::optional<Method> found = find_by_name(owner, name);
    if (!found) internal_error(formatted("the core library lacks {0}.{1}", owner.name, name));
    return *found;
  };
  const llvm::Function* conversion = builder.translation().function_for(method(string, "op_Implicit"));
  const auto as_string = [&](const Value& span) {
    if (span.form != Value::Memory) throw AlreadyRefused();
    for (llvm::User* user : span.ir->users()) {
      auto* call = llvm::dyn_cast<llvm::CallInst>(user);
      if (call == nullptr || call->getCalledFunction() != conversion || !span.ir->hasOneUse()) continue;
      // Both methods take a string and return their result in memory.
      call->setCalledFunction(builder.translation().function_for(method(string, "ToString")));
      call->setArgOperand(0, builder.temporary(string));
      return builder.from_register(call->getArgOperand(0), string);
    }
    return builder.call(method(text_builder, "OfSpan"), span);
  };
  llvm::SmallVector<Value> strings(4, {Value::Null, nullptr, nullptr});
  llvm::transform(spans, strings.begin(), as_string);
  return builder.call(method(text_builder, "Join"), strings);
}

}  // namespace

std::optional<Value> try_intrinsic(ValueBuilder& builder, const MethodReference& method,
                                   llvm::ArrayRef<Value> arguments) {
  if (is_concatenation_of_spans(method, arguments)) return concatenate_spans(builder, arguments);
  llvm::StringRef group(method.owner->name);
  if (method.assembly != &builder.universe().library() || !group.consume_front("Cilica.Intrinsics."))
    return std::nullopt;
  IntrinsicCall call(builder, method, arguments);
  if (group == "Op") return call.op();
  if (group == "TypeInfo") return call.type_info();
  if (group == "Llvm" || group == "DeviceLib") return call.maths(group == "DeviceLib");
  return group == "Atomics" ? call.atomic() : call.machine();
}

}  // namespace cilica::translator::cil
