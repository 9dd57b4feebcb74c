#include "python/join.h"

namespace cilica::translator::python {
namespace {

/// Stands for a pattern's state. It is never used as IR.
llvm::Value* doubt() {
  static char mark = 0;
  return reinterpret_cast<llvm::Value*>(&mark);
}

/// Only one of Python's integers can fail to fit the type of a pattern.
bool may_overflow(const Value& value, NumberType to) {
  return value.is_integral() && value.type.origin == Origin::Python && to.origin == Origin::NumPy &&
         is_integer(to.type) && !Numbers::surely_fits(value, to.type);
}

Value common_number(const Value& left, const Value& right) {
  NumberType type = promote(left.type, right.type);
  for (const Value* side : {&left, &right}) {
    // `best = 1 << 62` keeps its value, though the others are int32.
    const bool cannot_fit = side->range.low == side->range.high || is_small(type.type);
    if (may_overflow(*side, type) && cannot_fit && type.type != Type::UInt64) type = kWidened;
  }
  Value pattern{.kind = Value::Number, .type = type, .range = range_of(type.type)};
  if (is_integral(type.type) && Numbers::surely_fits(left, type.type) && Numbers::surely_fits(right, type.type))
    pattern.range = left.range.with(right.range);
  if (left.type.type == right.type.type && left.ir == right.ir) pattern.ir = left.ir;
  if (may_overflow(left, type) || may_overflow(right, type)) pattern.state = doubt();
  return pattern;
}

bool is_same_sort(const Value& left, const Value& right) {
  return left.kind == right.kind && left.dtype == right.dtype && left.unit == right.unit && left.node == right.node &&
         left.scope == right.scope && left.text == right.text && left.items.size() == right.items.size();
}

/// What was computed on one way alone does not reach the join without a phi.
Value partly_assigned(Value value) {
  for (llvm::Value*& ir : value.ir) {
    if (!llvm::isa_and_present<llvm::Constant>(ir)) ir = nullptr;
  }
  for (Value& item : value.items) item = partly_assigned(std::move(item));
  value.state = doubt();
  return value;
}

}  // namespace

size_t register_count(const Value& value) {
  if (value.kind == Value::Number) return is_complex(value.type.type) ? 2 : 1;
  return value.kind == Value::Array || value.kind == Value::Record ? 1 : 0;
}

llvm::Type* register_type(Numbers& builder, const Value& pattern) {
  return pattern.kind == Value::Number ? builder.register_type(pattern.type, pattern.range) : builder.getPtrTy();
}

std::array<llvm::Value*, 2> registers_as(Numbers& builder, const Value& pattern, const Value& value) {
  if (pattern.kind != Value::Number) return value.ir;
  Value converted = builder.cast(value, pattern.type);
  if (converted.is_integral())
    converted.ir[0] = builder.bits(converted, register_type(builder, pattern)->getIntegerBitWidth());
  return converted.ir;
}

Value common_pattern(const Value& left, const Value& right) {
  if (left.kind == Value::Conflict) return left;
  if (right.kind == Value::Conflict) return right;
  if (!is_same_sort(left, right)) {
    const std::string first = describe(left);
    const std::string second = describe(right);
    return {.kind = Value::Conflict,
            .text = first == second ? formatted("is {0} that depends on the way taken", first)
                                    : formatted("is {0} on one way here and {1} on another", first, second)};
  }

  Value pattern = left.kind == Value::Number ? common_number(left, right) : left;
  if (left.ir != right.ir) pattern.ir = {};
  pattern.is_dense &= right.is_dense;
  pattern.is_copy |= right.is_copy;
  if (left.state != nullptr || right.state != nullptr) pattern.state = doubt();
  for (const auto& [item, other] : llvm::zip(pattern.items, right.items)) {
    item = common_pattern(item, other);
    if (item.kind == Value::Conflict) return item;
    if (item.state != nullptr) pattern.state = doubt();
  }
  return pattern;
}

Variables common_pattern(const Variables& left, const Variables& right) {
  Variables patterns;
  for (const auto& [name, value] : left) {
    const auto other = right.find(name);
    patterns.emplace(name, other != right.end() ? common_pattern(value, other->second) : partly_assigned(value));
  }
  for (const auto& [name, value] : right) {
    if (!left.contains(name)) patterns.emplace(name, partly_assigned(value));
  }
  return patterns;
}

Value without_ir(Value value) {
  value.ir = {};
  if (value.state != nullptr) value.state = doubt();
  for (Value& item : value.items) item = without_ir(std::move(item));
  return value;
}

Value loop_pattern(Value pattern) {
  pattern.ir = {};
  if (pattern.state != nullptr) pattern.state = doubt();
  if (pattern.is_integral()) {
    const Range whole = range_of(pattern.type.type);
    const Range range = kLengthRange.contains(pattern.range) ? kLengthRange
                        : kWordRange.contains(pattern.range) ? kWordRange
                                                             : whole;
    pattern.range = {std::max(range.low, whole.low), std::min(range.high, whole.high)};
  }
  for (Value& item : pattern.items) item = loop_pattern(std::move(item));
  return pattern;
}

bool is_same_pattern(const Value& left, const Value& right) {
  return is_same_sort(left, right) && left.type == right.type && left.range == right.range &&
         left.is_dense == right.is_dense && left.is_copy == right.is_copy &&
         (left.state == nullptr) == (right.state == nullptr) && llvm::equal(left.items, right.items, is_same_pattern);
}

Join::Join(Numbers& builder, Variables patterns)
    : builder_(builder), patterns_(std::move(patterns)), result_{builder.create_block(), patterns_} {
  for (auto& [name, value] : result_.variables) {
    const bool needs_state = value.state != nullptr;
    add_phis(value);
    value.state = needs_state ? llvm::PHINode::Create(builder.getInt32Ty(), 2, "", result_.block) : nullptr;
  }
}

void Join::add_phis(Value& value) {
  value.state = nullptr;
  for (size_t part = 0; part < register_count(value); ++part) {
    llvm::Type* type = register_type(builder_, value);
    if (value.ir.at(part) == nullptr) value.ir.at(part) = llvm::PHINode::Create(type, 2, "", result_.block);
  }
  for (Value& item : value.items) add_phis(item);
}

llvm::Value* Join::feed(const Value& pattern, const Value& phis, const Value* given) {
  llvm::Value* overflowed = builder_.getFalse();
  std::array<llvm::Value*, 2> registers{};
  if (given != nullptr && pattern.ir[0] == nullptr) {
    if (may_overflow(*given, pattern.type)) overflowed = builder_.is_outside(*given, pattern.type.type);
    registers = registers_as(builder_, pattern, *given);
  }
  for (size_t part = 0; part < register_count(pattern); ++part) {
    if (pattern.ir.at(part) != nullptr) continue;
    auto* phi = llvm::cast<llvm::PHINode>(phis.ir.at(part));
    phi->addIncoming(given != nullptr ? registers.at(part) : llvm::Constant::getNullValue(phi->getType()),
                     builder_.GetInsertBlock());
  }
  for (size_t i = 0; i < pattern.items.size(); ++i) {
    llvm::Value* inner = feed(pattern.items[i], phis.items[i], given != nullptr ? &given->items[i] : nullptr);
    overflowed = builder_.choose(inner, builder_.getTrue(), overflowed);
  }
  return overflowed;
}

void Join::add(const Way& way) {
  builder_.SetInsertPoint(way.block);
  for (const auto& [name, pattern] : patterns_) {
    if (pattern.kind == Value::Conflict) continue;
    const auto found = way.variables.find(name);
    const Value* given = found != way.variables.end() ? &found->second : nullptr;
    const Value& phis = result_.variables.at(name);
    llvm::Value* overflowed = feed(pattern, phis, given);
    if (pattern.state == nullptr) continue;
    // The fault waits for a read, since the variable may never be read again.
    llvm::Value* state = builder_.getInt32(given != nullptr ? Value::kSound : Value::kUnassigned);
    if (given != nullptr && given->state != nullptr) state = given->state;
    state = builder_.choose(overflowed, builder_.getInt32(Value::kOverflowed), state);
    llvm::cast<llvm::PHINode>(phis.state)->addIncoming(state, way.block);
  }
  builder_.CreateBr(result_.block);
}

}  // namespace cilica::translator::python
