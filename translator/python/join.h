// Where ways through a function meet. A variable has one type there, to which each way converts its value.
#pragma once

#include "python/numbers.h"

namespace cilica::translator::python {

/// A block that has no terminator yet, and the variables at its end.
struct Way {
  llvm::BasicBlock* block;
  Variables variables;
};

using Ways = std::vector<Way>;

/// A pattern is a value that lacks the IR in which the ways differ. It has a `state` if the variable needs one.
Value common_pattern(const Value& left, const Value& right);
Variables common_pattern(const Variables& left, const Variables& right);
Value without_ir(Value value);
/// How many of `ir` a value of this kind has.
size_t register_count(const Value& value);
llvm::Type* register_type(Numbers& builder, const Value& pattern);
/// The `ir` that a value has in the type of a pattern.
std::array<llvm::Value*, 2> registers_as(Numbers& builder, const Value& pattern, const Value& value);
/// For the start of a loop: with no IR, and with ranges that are likely to hold in every pass.
Value loop_pattern(Value pattern);
bool is_same_pattern(const Value& left, const Value& right);

/// A new block, with a phi for each gap in the patterns.
class Join {
 public:
  Join(Numbers& builder, Variables patterns);

  void add(const Way& way);
  [[nodiscard]] const Way& result() const { return result_; }

 private:
  void add_phis(Value& value);
  /// Returns whether a number did not fit. `given` is null for an unassigned variable.
  llvm::Value* feed(const Value& pattern, const Value& phis, const Value* given);

  Numbers& builder_;
  Variables patterns_;
  Way result_;
};

}  // namespace cilica::translator::python
