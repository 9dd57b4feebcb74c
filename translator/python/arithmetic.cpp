#include <bit>
#include <cmath>

#include "python/numbers.h"

namespace cilica::translator::python {
namespace {

using llvm::Instruction;
namespace id = llvm::Intrinsic;

/// The range of an operation whose extremes are at the corners, or nothing if it can leave 64 bits.
template <class Overflows>
std::optional<Range> corners(Range left, Range right, Overflows overflows) {
  Range range{INT64_MAX, INT64_MIN};
  for (const int64_t a : {left.low, left.high}) {
    for (const int64_t b : {right.low, right.high}) {
      int64_t corner = 0;
      if (overflows(a, b, corner)) return std::nullopt;
      range = range.with({corner, corner});
    }
  }
  return range;
}

std::optional<Range> exact_range(Operator operation, Range left, Range right) {
  if (operation == Operator::Add) return corners(left, right, llvm::AddOverflow<int64_t>);
  if (operation == Operator::Subtract) return corners(left, right, llvm::SubOverflow<int64_t>);
  if (operation == Operator::Multiply) return corners(left, right, llvm::MulOverflow<int64_t>);
  if (operation == Operator::And && (left.low >= 0 || right.low >= 0))
    return Range{0, std::min(left.low >= 0 ? left.high : INT64_MAX, right.low >= 0 ? right.high : INT64_MAX)};
  const Range both = left.with(right);
  const auto largest = static_cast<uint64_t>(std::max({both.high, ~both.low, int64_t{0}}));
  const auto ones = static_cast<int64_t>((uint64_t{1} << std::bit_width(largest)) - 1);
  return Range{both.low < 0 ? ~ones : 0, ones};
}

bool is_position(const llvm::Value* value, unsigned which) {
  return kernel::intrinsic_of(*value) == kernel::Intrinsic::Position &&
         kernel::constant_operand(*llvm::cast<llvm::CallInst>(value), 0) == which;
}

/// A launch has fewer than 2^31 threads along an axis, which the ranges of the factors alone do not show.
std::optional<Range> range_in_grid(Operator operation, llvm::Value* left, llvm::Value* right) {
  const auto is_product = [](const llvm::Value* a, const llvm::Value* b, unsigned blocks, unsigned axis) {
    return (is_position(a, blocks + axis) && is_position(b, kernel::kBlockSize + axis)) ||
           (is_position(b, blocks + axis) && is_position(a, kernel::kBlockSize + axis));
  };
  for (unsigned axis = 0; axis < 3; ++axis) {
    if (operation == Operator::Multiply && is_product(left, right, kernel::kGridSize, axis)) return Range{1, INT32_MAX};
    if (operation == Operator::Multiply && is_product(left, right, kernel::kBlockIndex, axis))
      return Range{0, INT32_MAX - 1};
    for (const auto& [thread, start] : {std::pair(left, right), std::pair(right, left)}) {
      const auto* product = llvm::dyn_cast<llvm::MulOperator>(start);
      if (operation == Operator::Add && product != nullptr && is_position(thread, kernel::kThreadIndex + axis) &&
          is_product(product->getOperand(0), product->getOperand(1), kernel::kBlockIndex, axis)) {
        return Range{0, INT32_MAX - 1};
      }
    }
  }
  return std::nullopt;
}

/// The register that can hold all of these, for an operation in `type`.
unsigned width_in(NumberType type, std::initializer_list<Range> ranges) {
  return size_of(type.type) <= 4 ? 32 : Numbers::width_for(ranges);
}

bool is_within(const std::optional<Range>& range, Type type) {
  return range && range_of(type).contains(*range) && (type != Type::UInt64 || range->low >= 0);
}

}  // namespace

Value Numbers::integer_result(NumberType type, llvm::Value* ir, Range range) {
  Value result = number(type, ir, range);
  if (type.origin != Origin::NumPy && result.range.low >= 0) result.type.type = Type::Int64;
  return result;
}

Value Numbers::integer_binary(Operator operation, const Value& left, const Value& right) {
  const NumberType type = left.type;
  std::optional<Range> range = range_in_grid(operation, left.ir[0], right.ir[0]);
  if (!range) range = exact_range(operation, left.range, right.range);
  const bool is_exact = is_within(range, type.type);
  if (!is_exact) range = range_of(type.type);
  const unsigned width = width_in(type, {left.range, right.range, *range});
  llvm::Value* a = bits(left, width);
  llvm::Value* b = bits(right, width);
  const Range all = range->with(left.range).with(right.range);
  const bool nuw = is_exact && all.low >= 0;
  const bool nsw = is_exact && (width == 64 || kWordRange.contains(all));
  llvm::Value* result = operation == Operator::Add        ? CreateAdd(a, b, "", nuw, nsw)
                        : operation == Operator::Subtract ? CreateSub(a, b, "", nuw, nsw)
                        : operation == Operator::Multiply ? CreateMul(a, b, "", nuw, nsw)
                        : operation == Operator::And      ? CreateAnd(a, b)
                        : operation == Operator::Or       ? CreateOr(a, b)
                                                          : CreateXor(a, b);
  return integer_result(type, result, *range);
}

Value Numbers::integer_divide(bool wants_quotient, const Value& left, const Value& right) {
  const NumberType type = left.type;
  if (const auto divisor = right.constant(); divisor > 0 && std::has_single_bit<uint64_t>(*divisor)) {
    if (wants_quotient) return integer_shift(false, left, cast(integer(std::countr_zero<uint64_t>(*divisor)), type));
    return integer_binary(Operator::And, left, cast(integer(*divisor - 1), type));
  }

  const Range x = left.range;
  const Range y = right.range;
  std::optional<Range> range;
  if (!wants_quotient) {
    range = {y.low < 0 ? y.low + 1 : 0, y.high > 0 ? y.high - 1 : 0};
  } else if (y.low >= 0) {
    range = {std::min<int64_t>(x.low, 0), std::max<int64_t>(x.high / std::max<int64_t>(y.low, 1), 0)};
  } else if (x.low != INT64_MIN) {
    range = x.with({-x.high, -x.low});
  }
  if (!is_within(range, type.type)) range = range_of(type.type);
  const unsigned width = width_in(type, {x, y, *range});
  llvm::Value* a = bits(left, width);
  llvm::Value* b = bits(right, width);
  llvm::Value* zero = getIntN(width, 0);
  llvm::Value* one = getIntN(width, 1);

  llvm::Value* is_zero = y.low > 0 ? getFalse() : CreateICmpEQ(b, zero);
  if (type.origin == Origin::Python) fault_if(is_zero, FaultKind::DivideByZero);
  // NumPy's integers give 0.
  if (type.origin == Origin::Python && is_zero != getTrue()) is_zero = getFalse();
  llvm::Value* result = nullptr;
  if (!is_signed(type.type) || (x.low >= 0 && y.low >= 0)) {
    result = CreateBinOp(wants_quotient ? Instruction::UDiv : Instruction::URem, a, choose(is_zero, one, b));
  } else {
    llvm::Value* is_minus_one = y.low >= 0 ? getFalse() : CreateICmpEQ(b, CreateNeg(one));
    llvm::Value* safe = choose(is_minus_one, one, choose(is_zero, one, b));
    llvm::Value* rest = CreateSRem(a, safe);
    llvm::Value* was_rounded_up =
        y.low >= 0 ? CreateIsNeg(rest) : CreateAnd(CreateIsNotNull(rest), CreateIsNeg(CreateXor(rest, b)));
    result = wants_quotient ? choose(is_minus_one, CreateNeg(a),
                                     CreateSub(CreateSDiv(a, safe), CreateZExt(was_rounded_up, a->getType())))
                            : CreateAdd(rest, choose(was_rounded_up, b, zero));
  }
  return integer_result(type, wants_quotient ? choose(is_zero, zero, result) : result, *range);
}

Value Numbers::integer_shift(bool is_left, const Value& left, const Value& right) {
  const NumberType type = left.type;
  const Range counts = right.range;
  if (type.origin == Origin::Python && counts.low < 0)
    raise_if(CreateIsNeg(right.ir[0]), "ValueError: negative shift count");

  const int64_t type_width = 8 * size_of(type.type);
  const bool is_plain = counts.low >= 0 && counts.high < type_width;
  std::optional<Range> range;
  if (!is_left) {
    const int64_t least = is_plain ? counts.low : 0;
    range = {std::min<int64_t>(left.range.low >> least, 0), std::max<int64_t>(left.range.high >> least, 0)};
    if (type.type == Type::UInt64 && left.range.low < 0 && least > 0)
      range = {0, static_cast<int64_t>(UINT64_MAX >> least)};
  } else if (is_plain && counts.high < 63) {
    range = exact_range(Operator::Multiply, left.range, {int64_t{1} << counts.low, int64_t{1} << counts.high});
  }
  const bool is_exact = is_within(range, type.type);
  if (!is_exact) range = range_of(type.type);
  const unsigned width = is_plain && counts.high < 32 ? width_in(type, {left.range, *range}) : type_width;

  llvm::Value* a = bits(left, width);
  llvm::Value* count = bits(right, width);
  llvm::Value* is_inside = is_plain ? getTrue() : CreateICmpULT(count, getIntN(width, width));
  llvm::Value* safe = choose(is_inside, count, getIntN(width, width - 1));
  if (!is_left && is_signed(type.type)) return integer_result(type, CreateAShr(a, safe), *range);
  const bool nsw = is_exact && (width == 64 || kWordRange.contains(*range));
  llvm::Value* moved = is_left ? CreateShl(a, safe, "", false, nsw) : CreateLShr(a, safe);
  return integer_result(type, choose(is_inside, moved, getIntN(width, 0)), *range);
}

Value Numbers::integer_power(const Value& base, const Value& exponent) {
  const NumberType type = base.type;
  if (const auto known = exponent.constant(); known >= 0) {
    Value result = cast(integer(1), type);
    for (int bit = static_cast<int>(std::bit_width<uint64_t>(*known)) - 1; bit >= 0; --bit) {
      result = binary(Operator::Multiply, result, result);
      if ((*known >> bit & 1) != 0) result = binary(Operator::Multiply, result, base);
    }
    return result;
  }

  const unsigned width = 8 * size_of(type.type);
  llvm::Value* first_square = bits(base, width);
  llvm::Value* first_rest = bits(exponent, width);
  if (is_signed(type.type) && exponent.range.low < 0)
    raise_if(CreateIsNeg(first_rest),
             "ValueError: an integer cannot be raised to a negative integer. Make one a float");
  llvm::BasicBlock* before = GetInsertBlock();
  llvm::BasicBlock* loop = create_block();
  llvm::BasicBlock* done = create_block();
  CreateBr(loop);
  SetInsertPoint(loop);
  const auto carried = [&](llvm::Value* first) {
    llvm::PHINode* phi = CreatePHI(first->getType(), 2);
    phi->addIncoming(first, before);
    return phi;
  };
  llvm::PHINode* product = carried(getIntN(width, 1));
  llvm::PHINode* square = carried(first_square);
  llvm::PHINode* rest = carried(first_rest);
  llvm::Value* result = CreateSelect(CreateIsNotNull(CreateAnd(rest, 1)), CreateMul(product, square), product);
  llvm::Value* next_rest = CreateLShr(rest, 1);
  product->addIncoming(result, loop);
  square->addIncoming(CreateMul(square, square), loop);
  rest->addIncoming(next_rest, loop);
  CreateCondBr(CreateIsNull(next_rest), done, loop);
  SetInsertPoint(done);
  return number(type, result);
}

/// The remainder takes the divisor's sign, and the quotient is the whole number that goes with it.
llvm::Value* Numbers::real_divide(bool wants_quotient, llvm::Value* left, llvm::Value* right) {
  const auto constant = [&](double value) { return llvm::ConstantFP::get(left->getType(), value); };
  llvm::Value* zero = constant(0);
  llvm::Value* rest = maths("fmod", left->getType(), {left, right});
  llvm::Value* is_whole = CreateFCmpOEQ(rest, zero);
  llvm::Value* was_rounded_up =
      CreateAnd(CreateNot(is_whole), CreateXor(CreateFCmpOLT(rest, zero), CreateFCmpOLT(right, zero)));
  if (!wants_quotient)
    return choose(is_whole, CreateCopySign(zero, right), choose(was_rounded_up, CreateFAdd(rest, right), rest));

  llvm::Value* plain = CreateFDiv(left, right);
  llvm::Value* nearly = CreateFDiv(CreateFSub(left, rest), right);
  nearly = choose(was_rounded_up, CreateFSub(nearly, constant(1)), nearly);
  llvm::Value* whole = CreateUnaryIntrinsic(id::floor, nearly);
  whole = choose(CreateFCmpOGT(CreateFSub(nearly, whole), constant(0.5)), CreateFAdd(whole, constant(1)), whole);
  return choose(CreateFCmpOEQ(right, zero), plain,
                choose(CreateFCmpOEQ(nearly, zero), CreateCopySign(zero, plain), whole));
}

llvm::Value* Numbers::real_power(llvm::Value* base, llvm::Value* exponent) {
  const auto* known = llvm::dyn_cast<llvm::ConstantFP>(exponent);
  const auto is = [&](double value) { return known != nullptr && known->isExactlyValue(value); };
  const auto constant = [&](double value) { return llvm::ConstantFP::get(base->getType(), value); };
  if (is(1)) return base;
  if (is(-1)) return CreateFDiv(constant(1), base);
  if (is(2)) return CreateFMul(base, base);
  if (is(3)) return CreateFMul(CreateFMul(base, base), base);
  if (is(0.5)) {
    // A root keeps the sign of zero and has none for minus infinity. A power differs in both.
    llvm::Value* root = CreateUnaryIntrinsic(id::fabs, CreateUnaryIntrinsic(id::sqrt, base));
    return choose(CreateFCmpOEQ(base, constant(-INFINITY)), constant(INFINITY), root);
  }
  return maths("pow", base->getType(), {base, exponent});
}

Value Numbers::real_binary(Operator operation, const Value& left, const Value& right) {
  llvm::Value* a = left.ir[0];
  llvm::Value* b = right.ir[0];
  return rounded(left.type, operation == Operator::Add        ? CreateFAdd(a, b)
                            : operation == Operator::Subtract ? CreateFSub(a, b)
                            : operation == Operator::Multiply ? CreateFMul(a, b)
                            : operation == Operator::Divide   ? CreateFDiv(a, b)
                            : operation == Operator::Power    ? real_power(a, b)
                                                              : real_divide(operation == Operator::FloorDivide, a, b));
}

Value Numbers::complex_binary(Operator operation, const Value& left, const Value& right) {
  const auto [a, b] = left.ir;
  const auto [c, d] = right.ir;
  const NumberType type = left.type;
  const auto cross = [&](Instruction::BinaryOps join, std::array<llvm::Value*, 4> factors) {
    llvm::Value* first = CreateFMul(factors[0], factors[1]);
    return CreateBinOp(join, first, CreateFMul(factors[2], factors[3]));
  };
  if (operation == Operator::Add) return complex(type, CreateFAdd(a, c), CreateFAdd(b, d));
  if (operation == Operator::Subtract) return complex(type, CreateFSub(a, c), CreateFSub(b, d));
  if (operation == Operator::Multiply)
    return complex(type, cross(Instruction::FSub, {a, c, b, d}), cross(Instruction::FAdd, {a, d, b, c}));
  if (operation == Operator::Power) return complex_power(left, right);
  if (operation != Operator::Divide) reject("Complex numbers have no // or %. Use /.");

  // Smith's method: dividing through by the divisor's larger part keeps its square from overflowing.
  llvm::Value* zero = llvm::ConstantFP::get(a->getType(), 0);
  llvm::Value* is_flat = CreateFCmpOGE(CreateUnaryIntrinsic(id::fabs, c), CreateUnaryIntrinsic(id::fabs, d));
  llvm::Value* large = choose(is_flat, c, d);
  llvm::Value* small = choose(is_flat, d, c);
  llvm::Value* ratio = choose(CreateFCmpOEQ(large, zero), zero, CreateFDiv(small, large));
  llvm::Value* divisor = CreateFAdd(large, CreateFMul(small, ratio));
  llvm::Value* scale = CreateFDiv(llvm::ConstantFP::get(a->getType(), 1), divisor);
  const auto scaled = [&](llvm::Value* part) {
    return type.origin == Origin::NumPy ? CreateFMul(part, scale) : CreateFDiv(part, divisor);
  };
  llvm::Value* a_ratio = CreateFMul(a, ratio);
  llvm::Value* b_ratio = CreateFMul(b, ratio);
  return complex(type, scaled(choose(is_flat, CreateFAdd(a, b_ratio), CreateFAdd(a_ratio, b))),
                 scaled(choose(is_flat, CreateFSub(b, a_ratio), CreateFSub(b_ratio, a))));
}

Value Numbers::complex_power(const Value& base, const Value& exponent) {
  constexpr int kMaxMultiplied = 100;
  const NumberType type = base.type;
  const Value one = real(1, type);
  const auto [c, d] = exponent.ir;
  llvm::Type* part = c->getType();
  llvm::Value* zero = llvm::ConstantFP::get(part, 0);
  if (const auto* known = llvm::dyn_cast<llvm::ConstantFP>(c);
      known != nullptr && d == zero && known->getValueAPF().isInteger()) {
    if (const double power = known->getValueAPF().convertToDouble(); std::abs(power) < kMaxMultiplied) {
      std::optional<Value> result;
      Value square = base;
      for (auto rest = static_cast<unsigned>(std::abs(power)); rest != 0; rest >>= 1) {
        if ((rest & 1) != 0) result = result ? complex_binary(Operator::Multiply, *result, square) : square;
        square = complex_binary(Operator::Multiply, square, square);
      }
      return power < 0 ? complex_binary(Operator::Divide, one, *result) : result.value_or(one);
    }
  }

  llvm::Value* size = maths("hypot", part, base.ir);
  const Value logarithm = complex(type, maths("log", part, size), maths("atan2", part, {base.ir[1], base.ir[0]}));
  const auto [growth, angle] = complex_binary(Operator::Multiply, exponent, logarithm).ir;
  llvm::Value* radius = maths("exp", part, growth);
  llvm::Value* is_one = CreateNot(truth(exponent));
  llvm::Value* is_zero = CreateAnd(CreateFCmpOEQ(size, zero), CreateFCmpOGT(c, zero));
  const auto result = [&](const char* function, size_t which) {
    return choose(is_one, one.ir[which], choose(is_zero, zero, CreateFMul(radius, maths(function, part, angle))));
  };
  return complex(type, result("cos", 0), result("sin", 1));
}

Value Numbers::binary(Operator operation, const Value& left, const Value& right) {
  NumberType type = promote(as_number(left).type, as_number(right).type);
  const bool is_bitwise = operation >= Operator::And;
  if (operation >= Operator::ShiftLeft && !is_integral(type.type)) {
    reject("Shifts and bitwise operators need integers of one type, and these are {0} and {1}. Convert them.",
           describe(left), describe(right));
  }
  if (type.type == Type::Bool) {
    const bool is_numpy = type.origin == Origin::NumPy;
    if (is_numpy && operation == Operator::Subtract) reject("NumPy's bools cannot be subtracted. Use ^, or int().");
    if (is_bitwise || (is_numpy && (operation == Operator::Add || operation == Operator::Multiply))) {
      const auto opcode = operation == Operator::Xor                                ? Instruction::Xor
                          : operation == Operator::Or || operation == Operator::Add ? Instruction::Or
                                                                                    : Instruction::And;
      return number(type, CreateBinOp(opcode, left.ir[0], right.ir[0]));
    }
    type = is_numpy ? kWidened : kInt;
  }
  if (is_small(type.type)) type = kWidened;

  const bool gives_fraction = operation == Operator::Divide ||
                              (operation == Operator::Power && type.origin == Origin::Python && right.range.high < 0);
  if (is_integer(type.type) && gives_fraction) {
    if (type.origin == Origin::Python)
      fault_if(CreateNot(truth(operation == Operator::Divide ? right : left)), FaultKind::DivideByZero);
    type = type.origin == Origin::Python ? kFloat : NumberType{Type::Float64};
  }
  const auto operand = [&](const Value& value) { return cast(convert(value, type), type); };
  const Value a = operand(left);
  const Value b = operand(right);
  if (is_complex(type.type)) return complex_binary(operation, a, b);
  if (is_real(type.type)) return real_binary(operation, a, b);
  switch (operation) {
    case Operator::FloorDivide:
    case Operator::Modulo:
      return integer_divide(operation == Operator::FloorDivide, a, b);
    case Operator::ShiftLeft:
    case Operator::ShiftRight:
      return integer_shift(operation == Operator::ShiftLeft, a, b);
    case Operator::Power:
      return integer_power(a, b);
    default:
      return integer_binary(operation, a, b);
  }
}

Value Numbers::negate(const Value& value) {
  const NumberType type = as_number(value).type;
  if (type == NumberType{Type::Bool}) reject("NumPy's bools cannot be negated. Use `not`, or int().");
  if (is_integral(type.type)) return binary(Operator::Subtract, integer(0), value);
  llvm::Value* first = CreateFNeg(value.ir[0]);
  return is_real(type.type) ? number(type, first) : complex(type, first, CreateFNeg(value.ir[1]));
}

Value Numbers::invert(const Value& value) {
  if (!value.is_integral()) reject("~ needs an integer, and this is {0}.", describe(value));
  if (value.type == NumberType{Type::Bool}) return number(value.type, CreateNot(value.ir[0]));
  const NumberType type = value.type == kBool ? kInt : value.type;
  return cast(binary(Operator::Xor, value, cast(integer(-1), type)), type);
}

Value Numbers::absolute(const Value& value) {
  const NumberType type = as_number(value).type;
  if (is_complex(type.type))
    return number({part_of(type.type), type.origin}, maths("hypot", register_type(type), value.ir));
  if (is_real(type.type)) return number(type, CreateUnaryIntrinsic(id::fabs, value.ir[0]));
  if (!is_signed(type.type) || value.range.low >= 0) return type == kBool ? cast(value, kInt) : value;
  const Value negated = negate(value);
  Range range = negated.range.with(value.range);
  if (value.range.low > range_of(negated.type.type).low) range.low = 0;
  const unsigned width = width_in(negated.type, {range, value.range});
  llvm::Value* same = bits(value, width);
  return number(negated.type, choose(CreateIsNeg(same), bits(negated, width), same), range);
}

Value Numbers::compare(Relation relation, const Value& left, const Value& right) {
  using llvm::CmpInst;
  constexpr std::array kSigned{CmpInst::ICMP_EQ,  CmpInst::ICMP_NE,  CmpInst::ICMP_SLT,
                               CmpInst::ICMP_SLE, CmpInst::ICMP_SGT, CmpInst::ICMP_SGE};
  constexpr std::array kReal{CmpInst::FCMP_OEQ, CmpInst::FCMP_UNE, CmpInst::FCMP_OLT,
                             CmpInst::FCMP_OLE, CmpInst::FCMP_OGT, CmpInst::FCMP_OGE};
  const NumberType type = promote(as_number(left).type, as_number(right).type);
  const NumberType result{Type::Bool, type.origin == Origin::Python ? Origin::Python : Origin::NumPy};
  const auto which = static_cast<size_t>(relation);

  // Integers are compared by value, whatever their types.
  if (left.is_integral() && right.is_integral()) {
    const auto is_unsigned = [](const Value& value) { return !is_signed(value.type.type) || value.range.low >= 0; };
    const Range both = left.range.with(right.range);
    const bool has_huge = !surely_fits(left, Type::Int64) || !surely_fits(right, Type::Int64);
    const bool are_words = range_of(Type::UInt32).contains(both) && !kWordRange.contains(both);
    const unsigned width = are_words ? 32 : width_for({both});
    const CmpInst::Predicate predicate = kSigned.at(which);
    llvm::Value* holds = CreateICmp(has_huge || are_words ? llvm::ICmpInst::getUnsignedPredicate(predicate) : predicate,
                                    bits(left, width), bits(right, width));
    for (const Value* side : {&left, &right}) {
      if (!has_huge || is_unsigned(*side)) continue;
      llvm::Value* if_negative =
          CreateICmp(predicate, getInt32(side == &left ? 0 : 1), getInt32(side == &left ? 1 : 0));
      holds = choose(CreateIsNeg(side->ir[0]), if_negative, holds);
    }
    return number(result, holds);
  }

  const Value a = cast(left, type);
  const Value b = cast(right, type);
  llvm::Value* holds = CreateFCmp(kReal.at(which), a.ir[0], b.ir[0]);
  if (is_real(type.type)) return number(result, holds);
  if (relation > Relation::NotEqual) reject("Complex numbers have no order. Compare their abs() or their .real.");
  llvm::Value* second = CreateFCmp(kReal.at(which), a.ir[1], b.ir[1]);
  return number(result, relation == Relation::Equal ? CreateAnd(holds, second) : CreateOr(holds, second));
}

}  // namespace cilica::translator::python
