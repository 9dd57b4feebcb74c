#include <llvm/IR/MDBuilder.h>

#include <bit>
#include <cmath>

#include "python/numbers.h"

namespace cilica::translator::python {
namespace {

bool may_be_huge(const Value& value) { return value.type.type == Type::UInt64 && value.range.low < 0; }

}  // namespace

const Value& as_number(const Value& value) {
  if (value.kind == Value::Array)
    reject("A number is needed here, and this is {0}. Work on its elements, in a loop.", describe(value));
  if (value.kind != Value::Number) reject("A number is needed here, and this is {0}.", describe(value));
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

Value Numbers::number(NumberType type, llvm::Value* ir, std::optional<Range> range) {
  if (const auto* known = llvm::dyn_cast<llvm::ConstantInt>(ir)) {
    const bool is_unsigned = type.type == Type::Bool || type.type == Type::UInt32;
    const int64_t value = is_unsigned ? static_cast<int64_t>(known->getZExtValue()) : known->getSExtValue();
    range = type.type == Type::UInt64 && value < 0 ? Range() : Range{value, value};
  }
  return {.kind = Value::Number, .type = type, .range = range.value_or(range_of(type.type)), .ir = {ir, nullptr}};
}

Value Numbers::complex(NumberType type, llvm::Value* real, llvm::Value* imaginary) {
  return {.kind = Value::Number, .type = type, .ir = {real, imaginary}};
}

Value Numbers::integer(int64_t value) {
  return number(kInt, llvm::ConstantInt::getSigned(getIntNTy(width_for({{value, value}})), value));
}

Value Numbers::real(double value, NumberType type) {
  return cast(number(kFloat, llvm::ConstantFP::get(getDoubleTy(), value)), type);
}

Value Numbers::literal(const Node& node, NumberType type) {
  if (is_integral(type.type)) return cast(integer(static_cast<int64_t>(node.number())), type);
  const auto part = [&](size_t which) {
    return real(std::bit_cast<double>(node.number(which)), {part_of(type.type), type.origin});
  };
  return is_complex(type.type) ? complex(type, part(0).ir[0], part(1).ir[0]) : part(0);
}

llvm::Type* Numbers::register_type(NumberType type, Range range) {
  if (type.type == Type::Bool) return getInt1Ty();
  if (is_integer(type.type)) return getIntNTy(size_of(type.type) <= 4 ? 32 : width_for({range}));
  return part_of(type.type) == Type::Float64 ? getDoubleTy() : getFloatTy();
}

unsigned Numbers::width_for(std::initializer_list<Range> ranges) {
  return llvm::all_of(ranges, [](Range range) { return kWordRange.contains(range); }) ? 32 : 64;
}

llvm::Value* Numbers::bits(const Value& value, unsigned width) {
  llvm::Value* ir = value.ir[0];
  if (auto* extension = llvm::dyn_cast<llvm::SExtInst>(ir);
      extension != nullptr && extension->getSrcTy()->isIntegerTy(width))
    return extension->getOperand(0);
  return CreateIntCast(ir, getIntNTy(width), value.type.type != Type::Bool && value.type.type != Type::UInt32);
}

llvm::MDNode* Numbers::unlikely() { return llvm::MDBuilder(getContext()).createUnlikelyBranchWeights(); }

void Numbers::raise_if(llvm::Value* condition, std::string exception) {
  if (condition == getFalse()) return;
  llvm::BasicBlock* faulted = create_block();
  llvm::BasicBlock* passed = create_block();
  CreateCondBr(condition, faulted, passed, unlikely());
  SetInsertPoint(faulted);
  raise(FaultKind::Throw, std::move(exception));
  SetInsertPoint(passed);
}

llvm::Value* Numbers::choose(llvm::Value* condition, llvm::Value* if_true, llvm::Value* if_false) {
  if (llvm::isa<llvm::ConstantInt>(condition)) return condition == getTrue() ? if_true : if_false;
  return CreateSelect(condition, if_true, if_false);
}

llvm::Value* Numbers::truth(const Value& value) {
  if (value.kind == Value::None) return getFalse();
  if (value.kind == Value::Tuple) return getInt1(!value.items.empty());
  if (value.is_plain_text()) return getInt1(!value.text.empty());
  const Type type = as_number(value).type.type;
  if (type == Type::Bool) return value.ir[0];
  if (is_integer(type)) return CreateIsNotNull(value.ir[0]);
  const auto is_not_zero = [&](llvm::Value* part) {
    return CreateFCmpUNE(part, llvm::ConstantFP::get(part->getType(), 0));
  };
  return is_real(type) ? is_not_zero(value.ir[0]) : CreateOr(is_not_zero(value.ir[0]), is_not_zero(value.ir[1]));
}

// In integer and float operations alone, since few devices have instructions for halves.
llvm::Value* Numbers::to_half(llvm::Value* real) {
  if (real->getType()->isDoubleTy()) {
    // A sticky last bit keeps the second rounding from seeing a tie that was none.
    constexpr uint64_t kDropped = (uint64_t{1} << 29) - 1;
    llvm::Value* wide = CreateBitCast(real, getInt64Ty());
    wide = CreateAnd(CreateOr(wide, CreateAdd(CreateAnd(wide, kDropped), getInt64(kDropped))), ~kDropped);
    real = CreateFPTrunc(CreateBitCast(wide, getDoubleTy()), getFloatTy());
  }
  llvm::Value* word = CreateBitCast(real, getInt32Ty());
  llvm::Value* size = CreateAnd(word, 0x7fffffff);
  // Above 0.5, a float's last digit is that of a subnormal half, so the sum rounds.
  llvm::Value* sum = CreateFAdd(CreateBitCast(size, getFloatTy()), llvm::ConstantFP::get(getFloatTy(), 0.5));
  llvm::Value* subnormal = CreateSub(CreateBitCast(sum, getInt32Ty()), getInt32(0x3f000000));
  llvm::Value* normal =
      CreateLShr(CreateAdd(CreateSub(size, getInt32(0x38000000 - 0xfff)), CreateAnd(CreateLShr(size, 13), 1)), 13);
  llvm::Value* half = choose(CreateICmpUGE(size, getInt32(0x47800000)), getInt32(0x7c00), normal);
  half = choose(CreateICmpULT(size, getInt32(0x38800000)), subnormal, half);
  half = choose(CreateICmpUGT(size, getInt32(0x7f800000)), getInt32(0x7e00), half);
  return CreateTrunc(CreateOr(half, CreateAnd(CreateLShr(word, 16), 0x8000)), getInt16Ty());
}

llvm::Value* Numbers::from_half(llvm::Value* half) {
  llvm::Value* word = CreateZExt(half, getInt32Ty());
  llvm::Value* size = CreateAnd(word, 0x7fff);
  llvm::Value* bias = choose(CreateICmpUGE(size, getInt32(0x7c00)), getInt32(0x70000000), getInt32(0x38000000));
  llvm::Value* subnormal = CreateFMul(CreateSIToFP(size, getFloatTy()), llvm::ConstantFP::get(getFloatTy(), 0x1p-24));
  llvm::Value* result = choose(CreateICmpULT(size, getInt32(0x400)), CreateBitCast(subnormal, getInt32Ty()),
                               CreateAdd(CreateShl(size, 13), bias));
  return CreateBitCast(CreateOr(result, CreateShl(CreateAnd(word, 0x8000), 16)), getFloatTy());
}

Value Numbers::rounded(NumberType type, llvm::Value* ir) {
  return number(type, type.type == Type::Float16 ? from_half(to_half(ir)) : ir);
}

llvm::Type* Numbers::memory_type(Type type) {
  return type > Type::Float16 ? register_type({type}) : getIntNTy(8 * size_of(type));
}

llvm::Value* Numbers::to_memory(const Value& value) {
  const Type type = value.type.type;
  if (is_integral(type)) return bits(value, 8 * size_of(type));
  return type == Type::Float16 ? to_half(value.ir[0]) : value.ir[0];
}

Value Numbers::from_memory(NumberType type, llvm::Value* stored) {
  if (type.type == Type::Bool) return number(type, CreateIsNotNull(stored));
  if (is_small(type.type)) return number(type, CreateIntCast(stored, getInt32Ty(), is_signed(type.type)));
  return number(type, type.type == Type::Float16 ? from_half(stored) : stored);
}

bool Numbers::surely_fits(const Value& value, Type type) {
  if (may_be_huge(value)) return type == Type::UInt64;
  return type == Type::UInt64 ? value.range.low >= 0 : range_of(type).contains(value.range);
}

llvm::Value* Numbers::is_outside(const Value& value, Type type) {
  if (surely_fits(value, type)) return getFalse();
  const unsigned width = width_for({value.range});
  llvm::Value* ir = bits(value, width);
  const Range wanted = range_of(type);
  if (may_be_huge(value)) return CreateICmpUGT(ir, getInt64(wanted.high));
  if (!is_signed(type) && 8 * size_of(type) >= width) return CreateIsNeg(ir);
  return CreateICmpUGT(CreateSub(ir, llvm::ConstantInt::getSigned(ir->getType(), wanted.low)),
                       getIntN(width, wanted.high - wanted.low));
}

Value Numbers::cast_integer(const Value& value, NumberType to) {
  if (surely_fits(value, to.type))
    return number(to, bits(value, register_type(to, value.range)->getIntegerBitWidth()), value.range);
  return from_memory(to, bits(value, 8 * size_of(to.type)));
}

/// `math.exp(x)` is a double in Python. Where that is at once rounded to a float, as `x` was, the float function
/// serves.
llvm::Value* Numbers::narrowed(llvm::Value* wide) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(wide);
  llvm::StringRef name = call != nullptr ? call->getCalledOperand()->getName() : "";
  if (!name.consume_front("cilica_") || !name.consume_back("_f64")) return CreateFPTrunc(wide, getFloatTy());
  llvm::SmallVector<llvm::Value*> arguments;
  for (llvm::Value* argument : call->args()) {
    const auto* extension = llvm::dyn_cast<llvm::FPExtInst>(argument);
    auto* known = llvm::dyn_cast<llvm::ConstantFP>(argument);
    if (extension != nullptr) {
      arguments.push_back(extension->getOperand(0));
    } else if (known != nullptr && llvm::ConstantFP::isValueValidForType(getFloatTy(), known->getValueAPF())) {
      arguments.push_back(CreateFPTrunc(known, getFloatTy()));
    } else {
      return CreateFPTrunc(wide, getFloatTy());
    }
  }
  return maths(name, getFloatTy(), arguments);
}

Value Numbers::cast_to_real(const Value& value, NumberType to) {
  llvm::Type* type = register_type(to);
  llvm::Value* ir = value.ir[0];
  if (is_integral(value.type.type)) {
    const bool is_unsigned = may_be_huge(value) || value.type.type == Type::UInt32;
    return rounded(to,
                   is_unsigned ? CreateUIToFP(ir, type) : CreateSIToFP(bits(value, width_for({value.range})), type));
  }
  if (to.type == Type::Float16) return rounded(to, ir);
  return number(to, ir->getType()->isDoubleTy() && type->isFloatTy() ? narrowed(ir) : CreateFPExt(ir, type));
}

Value Numbers::cast(const Value& value, NumberType to) {
  const Type from = as_number(value).type.type;
  if (from == to.type) {
    Value same = value;
    same.type = to;
    same.state = nullptr;
    return same;
  }
  if (to.type == Type::Bool) return number(to, truth(value));
  if (is_complex(to.type)) {
    const auto part = [&](size_t which) {
      return cast(number({part_of(from), value.type.origin}, value.ir[which], value.range), {part_of(to.type)}).ir[0];
    };
    return complex(to, part(0), is_complex(from) ? part(1) : llvm::ConstantFP::get(register_type(to), 0));
  }
  if (is_complex(from))
    reject("{0} cannot become {1}. Take its .real, its .imag or its abs().", name_of(value.type), name_of(to));
  if (is_real(to.type)) return cast_to_real(value, to);
  if (is_integral(from)) return cast_integer(value, to);

  // Outside the type NumPy's result depends on the processor. This is x86's wherever that is a plain wrap.
  if (to.type == Type::UInt64) {
    llvm::Value* is_negative = CreateFCmpOLT(value.ir[0], llvm::ConstantFP::get(value.ir[0]->getType(), 0));
    return number(
        to, choose(is_negative, saturate(value.ir[0], getInt64Ty(), true), saturate(value.ir[0], getInt64Ty(), false)));
  }
  const Type through = to.type <= Type::Int32 ? Type::Int32 : Type::Int64;
  return cast(number({through}, saturate(value.ir[0], getIntNTy(8 * size_of(through)), true)), to);
}

Value Numbers::checked_cast(const Value& value, NumberType to) {
  const Type from = value.type.type;
  if (!is_integer(to.type) || is_complex(from)) return cast(value, to);
  const std::string overflow = "OverflowError: the number does not fit in " + name_of({to.type});
  if (is_integral(from)) {
    raise_if(is_outside(value, to.type), overflow);
    Value inside = value;
    const Range wanted = to.type == Type::UInt64 ? Range{0, INT64_MAX} : range_of(to.type);
    if (may_be_huge(value) && to.type != Type::UInt64) inside.range = {0, wanted.high};
    if (!may_be_huge(value)) {
      inside.range = {std::clamp(value.range.low, wanted.low, wanted.high),
                      std::clamp(value.range.high, wanted.low, wanted.high)};
    }
    return cast(inside, to);
  }

  llvm::Value* ir = value.ir[0];
  const auto constant = [&](double bound) { return llvm::ConstantFP::get(ir->getType(), bound); };
  const double end = std::ldexp(1.0, static_cast<int>(8 * size_of(to.type)) - (is_signed(to.type) ? 1 : 0));
  const double first = is_signed(to.type) ? -end : 0;
  // Where the format cannot hold `first - 1`, nothing lies between that and `first`.
  const bool has_fractions = -first < (ir->getType()->isFloatTy() ? 0x1p24 : 0x1p53);
  llvm::Value* is_low = has_fractions ? CreateFCmpULE(ir, constant(first - 1)) : CreateFCmpULT(ir, constant(first));
  if (llvm::Value* is_bad = CreateOr(is_low, CreateFCmpOGE(ir, constant(end))); is_bad != getFalse()) {
    llvm::BasicBlock* faulted = create_block();
    llvm::BasicBlock* passed = create_block();
    CreateCondBr(is_bad, faulted, passed, unlikely());
    SetInsertPoint(faulted);
    raise_if(CreateFCmpUNO(ir, ir), "ValueError: NaN cannot become an integer");
    raise(FaultKind::Throw, overflow);
    SetInsertPoint(passed);
    if (llvm::isa<llvm::Constant>(ir)) return cast(integer(0), to);
  }
  llvm::Type* type = register_type(to);
  return number(to,
                to.type == Type::UInt32 || to.type == Type::UInt64 ? CreateFPToUI(ir, type) : CreateFPToSI(ir, type));
}

Value Numbers::convert(const Value& value, NumberType to) {
  const NumberType from = as_number(value).type;
  // One of Python's integers has 64 bits, with or without a sign.
  if (to.origin != Origin::NumPy && is_integer(to.type) && is_integral(from.type))
    return cast(value, {may_be_huge(value) ? Type::UInt64 : to.type, to.origin});
  return from.origin == Origin::Python || to.origin == Origin::Python ? checked_cast(value, to) : cast(value, to);
}

Value Numbers::convert_to_store(const Value& value, NumberType to) {
  return is_signed(to.type) && as_number(value).type.origin == Origin::NumPy ? checked_cast(value, to)
                                                                             : convert(value, to);
}

Value Numbers::index(const Value& value) {
  if (!value.is_integral()) {
    reject("An integer is needed here, and this is {0}.{1}", describe(value),
           value.kind == Value::Number ? " Use int(), or // for a division." : "");
  }
  if (!may_be_huge(value)) return cast(value, kInt);
  return number(kInt, CreateBinaryIntrinsic(llvm::Intrinsic::umin, value.ir[0], getInt64(INT64_MAX)),
                Range{0, INT64_MAX});
}

}  // namespace cilica::translator::python
