// Walks the tree and writes IR. Python's types are found on the way, so a helper is written out at each call, where
// its arguments' types and constants are known, and a loop's body is written again until its variables' types settle.
#pragma once

#include "python/arrays.h"
#include "python/join.h"

namespace cilica::translator::python {

/// One call of a function.
struct Activation {
  struct Loop {
    Ways breaks;
    Ways continues;
  };

  const Node* function = nullptr;
  const Activation* scope = nullptr;
  llvm::DISubprogram* subprogram = nullptr;
  llvm::DILocation* call_site = nullptr;
  Variables variables{};
  Ways returns{};
  std::vector<Loop> loops{};
};

struct Arguments {
  std::vector<Value> positional;
  std::vector<std::pair<std::string, Value>> named{};
};

/// What all of a kernel's IR functions share.
struct Translation {
  /// A recursive helper, for one list of argument types. Its result is unknown until a way returns without recursing.
  struct Recursive {
    const Node* node;
    Value arguments;
    llvm::Function* function;
    std::optional<Value> result{};
  };

  kernel::Draft& draft;
  const Node& program;
  const Node& arguments;
  Dtypes dtypes{};
  std::map<const Node*, llvm::DISubprogram*> subprograms{};
  std::deque<Recursive> recursive{};
  uint64_t expression_count = 0;
};

/// Writes one IR function: the kernel's entry, or a recursive helper.
class Emitter {
 public:
  Emitter(Translation& translation, llvm::Function& function);

  /// In entry.cpp.
  void emit_entry();

  // For builtins.

  Numbers& builder() { return builder_; }
  Arrays& arrays() { return arrays_; }
  /// Of a tuple, an array, or the result of `range` and its like.
  Value length_of(const Value& sequence);
  /// The index is known to be inside.
  Value item_of(const Value& sequence, const Value& index);
  std::vector<Value> unpack(const Value& sequence, std::optional<size_t> count);

 private:
  /// Thrown out of an expression that never gives a value. No block is left open.
  struct Unreachable {};

  struct Branches {
    Ways yes;
    Ways no;
  };

  // entry.cpp
  /// Gives the arguments of the launch, and fills `captured_`.
  std::vector<Value> receive_all();
  [[noreturn]] void report(const Refused& refused);
  Value receive(const Node& argument, const std::string& name);
  Value receive_array(const Node& argument, const std::string& name);
  llvm::Value* receive_bytes(const Dtype& dtype, const std::string& name);
  uint32_t add_parameter(const Dtype& dtype, uint32_t rank, const std::string& name);

  // statements.cpp
  void set_position(uint32_t position);
  [[nodiscard]] bool is_reachable() const { return builder_.GetInsertBlock() != nullptr; }
  Way leave();
  /// Returns false if there is no way.
  bool enter(Ways ways);
  void statement(const Node& node);
  void run_statement(const Node& node);
  void assign(const Node& target, const Value& value);
  void augment(const Node& node);
  void if_statement(const Node& node);
  void for_statement(const Node& node);
  void counted_loop(const Node& node, const Value& range, llvm::function_ref<Value(const Value&)> item);
  /// `start` emits the test, and gives the ways out. `finish` runs at the end of a pass.
  void loop(const Node& node, llvm::function_ref<Ways(llvm::BasicBlock* before)> start,
            llvm::function_ref<void()> finish);
  /// Runs a loop's body once, and gives the ways of its `break`s.
  Ways pass(const Node& body);
  void leave_loop(const Node& otherwise, Ways exits, Ways breaks);
  /// With a `result`, each way has the deciding value in that variable.
  Branches branch(const Node& condition, const std::string* result = nullptr);
  Branches branch_on_comparison(const Node& node, const std::string* result);
  Branches split(const Value& value, const std::string* result);
  Value call_function(const Value& callee, Arguments arguments);
  /// A value for each parameter. That for `*rest` is a tuple.
  std::vector<Value> bind(const Node& function, Arguments arguments);
  Value write_out(const Value& callee, std::vector<Value> arguments);
  /// Joins the ways, and takes a variable out.
  Value gather(Ways ways, const std::string& name);

  // recursion.cpp
  Value call_recursive(const Node& function, std::vector<Value> arguments);
  /// Returns false if the type of the result has changed, so that it must be written again.
  bool emit_recursive(Translation::Recursive& helper);

  // expressions.cpp
  Value expression(const Node& node);
  /// The result may be a conflict, or have a state.
  Value unchecked_expression(const Node& node);
  Value checked(Value value, const std::string& subject);
  Value variable(const Node& node);
  Value conditional(const Node& node);
  Value binary(const Node& node, const Value& left, const Value& right);
  Value comparison(const std::string& operation, const Value& left, const Value& right);
  Value call(const Node& node);
  Value attribute(const Value& object, const std::string& name);
  Value subscript(const Value& object, const Value& index);
  Value tuple_item(const Value& tuple, const Value& index);
  /// What an attribute or a subscript names in memory, as an array.
  Value place(const Node& target);
  Value place_in(const Value& object, const Value& index);

  Translation& translation_;
  kernel::Draft& draft_ = translation_.draft;
  llvm::Function& function_;
  Numbers builder_;
  Arrays arrays_{builder_};
  uint32_t parameter_count_ = 0;
  std::vector<Value> captured_;
  std::deque<Activation> activations_;  ///< Those that have returned stay, for their closures.
  Activation* current_;

  /// The calls and unrolled passes that lead here.
  std::vector<uintptr_t> path_;
  /// What each loop's numbers have settled to, so that nested loops are not written exponentially often.
  std::map<std::vector<uintptr_t>, Variables> settled_;
  std::vector<const Node*> calls_;  ///< The functions that are being written out.
};

/// In builtins.cpp.
Value call_builtin(Emitter& emitter, const std::string& name, Arguments arguments);
/// In print.cpp. A `Field` or a number is printed as Python would.
void print(Numbers& builder, const std::vector<Value>& values);

std::optional<Relation> relation_named(llvm::StringRef name);

}  // namespace cilica::translator::python
