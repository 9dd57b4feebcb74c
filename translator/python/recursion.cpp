// A helper that calls itself cannot be written out, and becomes an IR function for each list of argument types. That
// takes the address for its result's registers, and then its arguments' registers.
#include "python/emitter.h"

namespace cilica::translator::python {
namespace {

constexpr uint32_t kCellBytes = 8;

/// A pattern that fits every call with these types.
Value general(Value value) {
  value.ir = {};
  value.state = nullptr;
  if (value.scope != nullptr) reject("A recursive function cannot take or return a closure. Pass a plain function.");
  if (value.kind == Value::Number) value.range = range_of(value.type.type);
  for (Value& item : value.items) item = value.kind == Value::Array ? loop_pattern(item) : general(item);
  return value;
}

void flatten(Numbers& builder, const Value& pattern, const Value& value, std::vector<llvm::Value*>& registers) {
  const auto own = registers_as(builder, pattern, value);
  registers.insert(registers.end(), own.begin(), own.begin() + register_count(pattern));
  for (const auto& [inner, item] : llvm::zip(pattern.items, value.items)) flatten(builder, inner, item, registers);
}

Value rebuild(Numbers& builder, Value pattern, llvm::function_ref<llvm::Value*(llvm::Type*)> next) {
  for (size_t part = 0; part < register_count(pattern); ++part)
    pattern.ir.at(part) = next(register_type(builder, pattern));
  for (Value& item : pattern.items) item = rebuild(builder, item, next);
  return pattern;
}

}  // namespace

bool Emitter::emit_recursive(Translation::Recursive& helper) {
  try {
    receive_all();
    unsigned count = 0;
    const Value arguments = rebuild(builder_, helper.arguments, [&](llvm::Type*) { return function_.getArg(++count); });
    const Value result =
        checked(write_out({.kind = Value::Function, .node = helper.node}, arguments.items), "The result");
    const Value pattern = general(helper.result ? common_pattern(*helper.result, result) : result);
    if (pattern.kind == Value::Conflict)
      reject("The result of {0}() {1}. Give it one type.", helper.node->text, pattern.text);
    if (!helper.result || !is_same_pattern(*helper.result, pattern)) {
      helper.result = pattern;
      return false;
    }
    std::vector<llvm::Value*> registers;
    flatten(builder_, pattern, result, registers);
    for (const auto& [i, each] : llvm::enumerate(registers))
      builder_.CreateStore(each, builder_.offset(function_.getArg(0), kCellBytes * i));
    builder_.CreateRetVoid();
  } catch (const Unreachable&) {  // NOLINT(bugprone-empty-catch): the helper never returns.
  } catch (const Refused& refused) {
    report(refused);
  }
  return true;
}

Value Emitter::call_recursive(const Node& function, std::vector<Value> arguments) {
  constexpr size_t kMaxHelpers = 32;
  const Value given = tuple_of(std::move(arguments));
  const Value pattern = general(given);
  std::vector<llvm::Value*> registers{llvm::PoisonValue::get(builder_.getPtrTy())};
  flatten(builder_, pattern, given, registers);

  auto& helpers = translation_.recursive;
  const auto place =
      static_cast<size_t>(llvm::find_if(helpers,
                                        [&](const auto& each) {
                                          return each.node == &function && is_same_pattern(each.arguments, pattern);
                                        }) -
                          helpers.begin());
  if (place == helpers.size()) {
    if (place == kMaxHelpers)
      reject("{0}() calls itself with ever new types. Keep its arguments' types the same.", function.text);
    const auto types =
        llvm::to_vector(llvm::map_range(registers, [](const llvm::Value* each) { return each->getType(); }));
    llvm::Function* made =
        draft_.create_function(llvm::FunctionType::get(builder_.getVoidTy(), types, false), {function.text, nullptr});
    helpers.push_back({&function, pattern, made});
    while (!Emitter(translation_, *made).emit_recursive(helpers[place])) {
      for (llvm::BasicBlock& block : *made) block.dropAllReferences();
      made->erase(made->begin(), made->end());
      // Those that it called have relied on its old result.
      helpers.resize(place + 1);
    }
  }

  const Translation::Recursive& helper = helpers[place];
  uint32_t cells = 0;
  if (helper.result) rebuild(builder_, *helper.result, [&](llvm::Type*) { return ++cells, nullptr; });
  registers[0] = builder_.stack_slot({kCellBytes * std::max(cells, 1U), kCellBytes, false, {}});
  builder_.CreateCall(helper.function, registers);
  if (!helper.result) {
    builder_.raise(FaultKind::Recursion);
    leave();
    throw Unreachable();
  }
  cells = 0;
  return rebuild(builder_, *helper.result, [&](llvm::Type* type) {
    return builder_.CreateLoad(type, builder_.offset(registers[0], kCellBytes * cells++));
  });
}

}  // namespace cilica::translator::python
