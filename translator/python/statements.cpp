// Statements, and all else that branches.
//
//   block     statement...              assign    value, target...          augment  text: operator; target, value
//   discard   value                     if        test, block, block        while    test, block, block
//   return    value                     for       sequence, block, block, target     break, continue
//   raise     text: "Class: message"    assert    text: message; test       refused  text: why
//
// A target is a `store`, whose text is a name, or a tuple, an attribute or a subscript.
#include <llvm/IR/DebugInfoMetadata.h>

#include <set>

#include "kernel/limits.h"
#include "python/emitter.h"

namespace cilica::translator::python {
namespace {

const char* const kResult = "return";

void find_assigned(const Node& node, std::set<std::string>& names) {
  if (node.kind == "store") names.insert(node.text);
  if (node.kind == "function") return;
  for (const Node& child : node.children) find_assigned(child, names);
}

void append(Ways& ways, Ways more) { std::ranges::move(more, std::back_inserter(ways)); }

Relation opposite(Relation relation) {
  using enum Relation;
  return std::array{NotEqual, Equal, GreaterOrEqual, Greater, LessOrEqual, Less}.at(static_cast<size_t>(relation));
}

Relation mirrored(Relation relation) {
  using enum Relation;
  return std::array{Equal, NotEqual, Greater, GreaterOrEqual, Less, LessOrEqual}.at(static_cast<size_t>(relation));
}

/// Narrows the variables that hold `value`, which stands in `relation` to `bound`.
void learn(Variables& variables, const Value& value, Relation relation, const Value& bound) {
  using enum Relation;
  if (!Numbers::surely_fits(value, Type::Int64) || !Numbers::surely_fits(bound, Type::Int64)) return;
  Range known;
  if (relation == Equal || relation == LessOrEqual) known.high = bound.range.high;
  if (relation == Equal || relation == GreaterOrEqual) known.low = bound.range.low;
  if (relation == Less && bound.range.high != INT64_MIN) known.high = bound.range.high - 1;
  if (relation == Greater && bound.range.low != INT64_MAX) known.low = bound.range.low + 1;
  for (auto& [name, each] : variables) {
    if (each.kind != Value::Number || each.ir != value.ir || each.type.type != value.type.type) continue;
    if (!Numbers::surely_fits(each, Type::Int64)) continue;
    const Range narrowed{std::max(each.range.low, known.low), std::min(each.range.high, known.high)};
    if (narrowed.low <= narrowed.high) each.range = narrowed;
  }
}

/// How many passes a loop is unrolled to, so that each can have types of its own.
std::optional<int64_t> unrolled_length(const Value& sequence) {
  constexpr size_t kMaxUnrolled = 32;
  if (sequence.kind == Value::Tuple) {
    const auto is_like_first = [&](const Value& item) {
      return item.kind == Value::Number && item.type == sequence.items[0].type;
    };
    if (sequence.items.size() <= kMaxUnrolled || !llvm::all_of(sequence.items, is_like_first))
      return sequence.items.size();
  }
  if (sequence.kind != Value::Iterable) return std::nullopt;
  std::optional<int64_t> shortest;
  for (const Value& item : sequence.items) {
    if (const auto length = unrolled_length(item)) shortest = std::min(*length, shortest.value_or(*length));
  }
  return shortest;
}

}  // namespace

void Emitter::set_position(uint32_t position) {
  if (position == 0) return;
  builder_.SetCurrentDebugLocation(
      llvm::DILocation::get(builder_.getContext(), position + 1, 0, current_->subprogram, current_->call_site));
}

Way Emitter::leave() {
  Way way{builder_.GetInsertBlock(), std::exchange(current_->variables, {})};
  builder_.ClearInsertionPoint();
  return way;
}

bool Emitter::enter(Ways ways) {
  if (ways.size() > 1) {
    Variables patterns = common_pattern(ways[0].variables, ways[1].variables);
    for (const Way& way : llvm::drop_begin(ways, 2)) patterns = common_pattern(patterns, way.variables);
    Join join(builder_, std::move(patterns));
    for (const Way& way : ways) join.add(way);
    ways = {join.result()};
  }
  if (ways.empty()) return false;
  builder_.SetInsertPoint(ways.front().block);
  current_->variables = std::move(ways.front().variables);
  return true;
}

Value Emitter::gather(Ways ways, const std::string& name) {
  if (!enter(std::move(ways))) throw Unreachable();
  auto taken = current_->variables.extract(name);
  return taken ? std::move(taken.mapped()) : Value();
}

Emitter::Branches Emitter::split(const Value& value, const std::string* result) {
  llvm::Value* holds = builder_.truth(value);
  if (result != nullptr) current_->variables[*result] = value;
  if (holds == builder_.getTrue()) return {{leave()}, {}};
  if (holds == builder_.getFalse()) return {{}, {leave()}};
  llvm::BasicBlock* yes = builder_.create_block();
  llvm::BasicBlock* no = builder_.create_block();
  builder_.CreateCondBr(holds, yes, no);
  Variables variables = leave().variables;
  return {{{yes, variables}}, {{no, variables}}};
}

Emitter::Branches Emitter::branch_on_comparison(const Node& node, const std::string* result) {
  Branches all;
  try {
    Value left = expression(node[0]);
    for (const auto& [i, operation] : llvm::enumerate(node.words())) {
      if (i != 0 && !enter(std::exchange(all.yes, {}))) break;
      Value right = expression(node[i + 1]);
      set_position(node.position);
      Branches step = split(comparison(operation, left, right), result);
      if (const auto relation = relation_named(operation); relation && left.is_integral() && right.is_integral()) {
        for (const auto& [ways, known] : {std::pair(&step.yes, *relation), std::pair(&step.no, opposite(*relation))}) {
          if (ways->empty()) continue;
          learn(ways->front().variables, left, known, right);
          learn(ways->front().variables, right, mirrored(known), left);
        }
      }
      all.yes = std::move(step.yes);
      append(all.no, std::move(step.no));
      left = std::move(right);
    }
  } catch (const Unreachable&) {  // NOLINT(bugprone-empty-catch): the ways that left earlier are all that there are.
  }
  return all;
}

Emitter::Branches Emitter::branch(const Node& condition, const std::string* result) {
  if (condition.kind == "compare") return branch_on_comparison(condition, result);
  if (condition.kind == "not" && result == nullptr) {
    Branches inner = branch(condition[0]);
    return {std::move(inner.no), std::move(inner.yes)};
  }
  if (condition.kind != "and" && condition.kind != "or") {
    try {
      return split(expression(condition), result);
    } catch (const Unreachable&) {
      return {};
    }
  }

  const bool is_and = condition.kind == "and";
  Ways undecided{leave()};
  Ways decided;
  for (const Node& operand : condition.children) {
    if (!enter(std::exchange(undecided, {}))) break;
    Branches step = branch(operand, result);
    undecided = std::move(is_and ? step.yes : step.no);
    append(decided, std::move(is_and ? step.no : step.yes));
  }
  return is_and ? Branches{std::move(undecided), std::move(decided)}
                : Branches{std::move(decided), std::move(undecided)};
}

void Emitter::if_statement(const Node& node) {
  Branches branches = branch(node[0]);
  Ways ends;
  for (const auto& [ways, block] : {std::pair(&branches.yes, &node[1]), std::pair(&branches.no, &node[2])}) {
    if (enter(std::move(*ways))) statement(*block);
    if (is_reachable()) ends.push_back(leave());
  }
  enter(std::move(ends));
}

Ways Emitter::pass(const Node& body) {
  current_->loops.emplace_back();
  statement(body);
  Activation::Loop jumps = std::move(current_->loops.back());
  current_->loops.pop_back();
  if (is_reachable()) jumps.continues.push_back(leave());
  enter(std::move(jumps.continues));
  return std::move(jumps.breaks);
}

void Emitter::leave_loop(const Node& otherwise, Ways exits, Ways breaks) {
  if (enter(std::move(exits))) statement(otherwise);
  if (is_reachable()) breaks.push_back(leave());
  enter(std::move(breaks));
}

void Emitter::loop(const Node& node, llvm::function_ref<Ways(llvm::BasicBlock*)> start,
                   llvm::function_ref<void()> finish) {
  std::set<std::string> assigned;
  find_assigned(node, assigned);
  const auto changing = [&](Variables variables) {
    std::erase_if(variables, [&](const auto& each) { return !assigned.contains(each.first); });
    return variables;
  };
  const auto for_loop = [](Variables patterns) {
    for (auto& [name, pattern] : patterns) pattern = loop_pattern(std::move(pattern));
    return patterns;
  };

  const Way before = leave();
  std::vector<uintptr_t> key = path_;
  key.push_back(reinterpret_cast<uintptr_t>(&node));
  Variables seen = changing(before.variables);
  for (const auto& [name, pattern] : settled_[key]) {
    const auto known = seen.find(name);
    seen[name] =
        known != seen.end() ? common_pattern(known->second, pattern) : common_pattern({}, {{name, pattern}}).at(name);
  }

  // The first block is ours alone, so that all of an attempt can be taken back.
  const size_t earlier_returns = current_->returns.size();
  for (llvm::BasicBlock* last_kept = &function_.back();;) {
    const Variables patterns = for_loop(seen);
    llvm::BasicBlock* first = builder_.create_block();
    Join head(builder_, patterns);
    head.add({first, before.variables});
    builder_.SetInsertPoint(head.result().block);
    current_->variables = head.result().variables;
    current_->variables.insert(before.variables.begin(), before.variables.end());

    Ways exits = start(first);
    Ways breaks = is_reachable() ? pass(node[1]) : Ways();
    std::optional<Way> again;
    if (is_reachable()) {
      set_position(node.position);
      finish();
      again = leave();
      seen = common_pattern(seen, changing(again->variables));
    }
    for (auto& [name, pattern] : seen) pattern = without_ir(std::move(pattern));
    const auto is_same = [](const auto& left, const auto& right) {
      return left.first == right.first && is_same_pattern(left.second, right.second);
    };
    if (llvm::equal(for_loop(seen), patterns, is_same)) {
      if (again) head.add(*again);
      builder_.SetInsertPoint(before.block);
      builder_.CreateBr(first);
      builder_.ClearInsertionPoint();
      std::erase_if(seen, [](const auto& each) { return each.second.kind != Value::Number; });
      settled_[key] = std::move(seen);
      return leave_loop(node[2], std::move(exits), std::move(breaks));
    }

    current_->returns.resize(earlier_returns);
    for (llvm::BasicBlock& block : llvm::make_range(std::next(last_kept->getIterator()), function_.end()))
      block.dropAllReferences();
    while (&function_.back() != last_kept) function_.back().eraseFromParent();
  }
}

void Emitter::counted_loop(const Node& node, const Value& range, llvm::function_ref<Value(const Value&)> item) {
  const Value& first = range.items[0];
  const Value& stop = range.items[1];
  const Value& step = range.items[2];
  // `range` has ruled out a step of zero.
  const bool goes_up = step.range.low >= 0;
  const bool goes_down = !goes_up && step.range.high <= 0;
  Range inside = first.range.with(stop.range);
  if (goes_up) inside = {first.range.low, std::max(first.range.low, std::max(stop.range.high, INT64_MIN + 1) - 1)};
  if (goes_down) inside = {std::min(first.range.high, std::min(stop.range.low, INT64_MAX - 1) + 1), first.range.high};

  // The counter passes the last value by one step.
  Range counter;
  const bool may_wrap = llvm::AddOverflow(inside.low, std::min<int64_t>(step.range.low, 0), counter.low) != 0 ||
                        llvm::AddOverflow(inside.high, std::max<int64_t>(step.range.high, 0), counter.high) != 0;
  counter = may_wrap ? Range() : counter.with(first.range).with(stop.range).with(step.range);
  const bool is_unsigned = goes_up && !kWordRange.contains(counter) && range_of(Type::UInt32).contains(counter) &&
                           kWordRange.contains(inside);
  const unsigned width = is_unsigned ? 32 : Numbers::width_for({counter});
  llvm::Value* first_ir = builder_.bits(first, width);
  llvm::Value* stop_ir = builder_.bits(stop, width);
  llvm::Value* step_ir = builder_.bits(step, width);
  llvm::Value* is_down = goes_up || goes_down ? builder_.getInt1(goes_down) : builder_.CreateIsNeg(step_ir);
  if (may_wrap) {
    llvm::Value* last =
        builder_.CreateAdd(stop_ir, builder_.choose(is_down, builder_.getInt64(1), builder_.getInt64(-1)));
    builder_.checked(llvm::Intrinsic::sadd_with_overflow, last, step_ir);
  }

  llvm::PHINode* count = nullptr;
  const auto start = [&](llvm::BasicBlock* before) {
    set_position(node.position);
    count = builder_.CreatePHI(first_ir->getType(), 2);
    count->addIncoming(first_ir, before);
    llvm::Value* is_below =
        is_unsigned ? builder_.CreateICmpULT(count, stop_ir) : builder_.CreateICmpSLT(count, stop_ir);
    llvm::Value* goes_on = builder_.choose(is_down, builder_.CreateICmpSGT(count, stop_ir), is_below);
    Branches branches = split(Numbers::number(kBool, goes_on), nullptr);
    enter(std::move(branches.yes));
    assign(node[3], item(Numbers::number(kInt, count, inside)));
    return std::move(branches.no);
  };
  loop(node, start, [&] {
    llvm::Value* next = builder_.CreateAdd(count, step_ir, "", goes_up && inside.low >= 0, !is_unsigned);
    count->addIncoming(next, builder_.GetInsertBlock());
  });
}

void Emitter::for_statement(const Node& node) {
  const Value sequence = expression(node[0]);
  set_position(node.position);
  if (sequence.kind == Value::Iterable && sequence.text == "range")
    return counted_loop(node, sequence, [](const Value& count) { return count; });
  const Value length = length_of(sequence);
  const std::optional<int64_t> passes = unrolled_length(sequence);
  if (!passes) {
    return counted_loop(node, tuple_of({builder_.integer(0), length, builder_.integer(1)}),
                        [&](const Value& count) { return item_of(sequence, count); });
  }

  Ways exits;
  Ways breaks;
  for (int64_t i = 0; i < *passes && is_reachable(); ++i) {
    set_position(node.position);
    Branches branches = split(builder_.compare(Relation::Less, builder_.integer(i), length), nullptr);
    append(exits, std::move(branches.no));
    if (!enter(std::move(branches.yes))) break;
    path_.push_back(i);
    assign(node[3], item_of(sequence, builder_.integer(i)));
    append(breaks, pass(node[1]));
    path_.pop_back();
  }
  if (is_reachable()) exits.push_back(leave());
  leave_loop(node[2], std::move(exits), std::move(breaks));
}

void Emitter::assign(const Node& target, const Value& value) {
  if (target.kind == "store") {
    current_->variables[target.text] = value;
  } else if (target.kind == "tuple") {
    set_position(target.position);
    for (const auto& [each, item] : llvm::zip(target.children, unpack(value, target.children.size())))
      assign(each, item);
  } else {
    arrays_.write(place(target), value);
  }
}

void Emitter::augment(const Node& node) {
  const bool is_variable = node[0].kind == "store";
  const Value target = is_variable ? Value() : place(node[0]);
  const Value old = is_variable ? variable(node[0]) : arrays_.read(target);
  const Value result = binary(node, old, expression(node[1]));
  is_variable ? assign(node[0], result) : arrays_.write(target, result);
}

void Emitter::run_statement(const Node& node) {
  const std::string& kind = node.kind;
  if (kind == "block") {
    for (const Node& each : node.children) statement(each);
  } else if (kind == "assign") {
    const Value value = expression(node[0]);
    for (const Node& target : llvm::drop_begin(node.children)) assign(target, value);
  } else if (kind == "augment") {
    augment(node);
  } else if (kind == "discard") {
    unchecked_expression(node[0]);
  } else if (kind == "if") {
    if_statement(node);
  } else if (kind == "for") {
    for_statement(node);
  } else if (kind == "while") {
    const auto start = [&](llvm::BasicBlock*) {
      Branches branches = branch(node[0]);
      enter(std::move(branches.yes));
      return std::move(branches.no);
    };
    loop(node, start, [] {});
  } else if (kind == "break" || kind == "continue") {
    if (current_->loops.empty()) malformed("a jump is outside any loop");
    Activation::Loop& jumps = current_->loops.back();
    (kind == "break" ? jumps.breaks : jumps.continues).push_back(leave());
  } else if (kind == "return") {
    Value result = expression(node[0]);
    set_position(node.position);
    if (calls_.size() == 1 && function_.arg_empty() && result.kind != Value::None)
      reject("A kernel cannot return a value. Write it to an array.");
    if (result.kind != Value::None) current_->variables[kResult] = std::move(result);
    current_->returns.push_back(leave());
  } else if (kind == "raise") {
    builder_.raise(FaultKind::Throw, node.text);
    leave();
  } else if (kind == "assert") {
    Branches branches = branch(node[0]);
    set_position(node.position);
    for (const Way& way : branches.no) {
      builder_.SetInsertPoint(way.block);
      builder_.raise(FaultKind::Assert, node.text);
      builder_.ClearInsertionPoint();
    }
    enter(std::move(branches.yes));
  } else {
    expression(node);
  }
}

void Emitter::statement(const Node& node) {
  if (!is_reachable()) return;
  set_position(node.position);
  try {
    run_statement(node);
  } catch (const Unreachable&) {  // NOLINT(bugprone-empty-catch): the rest of the statement is dead code.
  }
}

std::vector<Value> Emitter::bind(const Node& function, Arguments arguments) {
  const std::vector<Node>& parameters = function[1].children;
  std::vector<std::optional<Value>> given(parameters.size());
  auto next = arguments.positional.begin();
  for (const auto& [parameter, value] : llvm::zip(parameters, given)) {
    if (parameter.kind == "rest")
      value = tuple_of({std::exchange(next, arguments.positional.end()), arguments.positional.end()});
    if (parameter.kind == "parameter" && next != arguments.positional.end()) value = *next++;
  }
  if (next != arguments.positional.end())
    reject("{0}() does not take {1} arguments.", function.text, arguments.positional.size());
  for (auto& [name, value] : arguments.named) {
    const auto found = std::ranges::find(parameters, name, &Node::text);
    if (found == parameters.end()) reject("{0}() has no parameter '{1}' in kernels.", function.text, name);
    if (std::exchange(given[found - parameters.begin()], std::move(value)))
      reject("{0}() is given '{1}' twice.", function.text, name);
  }

  std::vector<Value> values;
  for (const auto& [parameter, value] : llvm::zip(parameters, given)) {
    if (!value && parameter.children.empty()) reject("{0}() lacks its argument '{1}'.", function.text, parameter.text);
    values.push_back(value ? std::move(*value) : expression(parameter[0]));
  }
  return values;
}

Value Emitter::call_function(const Value& callee, Arguments arguments) {
  const Node& function = *callee.node;
  std::vector<Value> values = bind(function, std::move(arguments));
  // The package's own functions recurse only over an array's axes.
  if (callee.scope == nullptr && !function[0].text.empty() && llvm::is_contained(calls_, &function))
    return call_recursive(function, std::move(values));
  return write_out(callee, std::move(values));
}

Value Emitter::write_out(const Value& callee, std::vector<Value> arguments) {
  constexpr size_t kMaxDepth = 50;
  const Node& function = *callee.node;
  if (calls_.size() == kMaxDepth)
    reject("Calls nest more than {0} deep here. If {1}() is recursive, define it outside the kernel.", kMaxDepth,
           function.text);
  llvm::DISubprogram*& subprogram = translation_.subprograms[&function];
  if (subprogram == nullptr) {
    kernel::SourceFunction source{function.text, nullptr};
    if (const std::string& file = function[0].text; !file.empty()) {
      source.locate = [file](uint32_t position) {
        return SourceLine{file, position / kColumnsPerLine, position % kColumnsPerLine};
      };
    }
    llvm::Function* holder =
        draft_.create_function(llvm::FunctionType::get(builder_.getVoidTy(), false), std::move(source));
    subprogram = holder->getSubprogram();
    holder->eraseFromParent();
  }

  const llvm::DebugLoc call_site = builder_.getCurrentDebugLocation();
  Activation* caller = std::exchange(
      current_, &activations_.emplace_back(Activation{&function, callee.scope, subprogram, call_site.get()}));
  calls_.push_back(&function);
  for (const auto& [parameter, value] : llvm::zip(function[1].children, arguments))
    current_->variables[parameter.text] = std::move(value);
  statement(function[2]);
  if (is_reachable()) current_->returns.push_back(leave());

  Ways returns = std::exchange(current_->returns, {});
  const auto holds_closure = [](const Way& way) {
    const auto result = way.variables.find(kResult);
    return result != way.variables.end() &&
           (result->second.kind == Value::Function || result->second.kind == Value::Tuple);
  };
  if (llvm::none_of(returns, holds_closure)) {
    for (Way& way : returns) std::erase_if(way.variables, [](const auto& each) { return each.first != kResult; });
  }
  builder_.SetCurrentDebugLocation(call_site);
  const std::optional<Value> result =
      returns.empty() ? std::nullopt : std::optional(gather(std::move(returns), kResult));
  calls_.pop_back();
  current_ = caller;
  if (!result) throw Unreachable();
  return *result;
}

}  // namespace cilica::translator::python
