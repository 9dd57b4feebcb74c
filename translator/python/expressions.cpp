// Expressions.
//
//   none, ellipsis, number, dtype, record   string    text                       format   string or field...
//   name      text: a local's name          outer     text: "levels name"        field    text: how; value
//   captured  text: which argument          builtin   text: its name             helper   text: which function
//   function  a closure                     tuple     text: any names; item...   slice    start, stop, step
//   binary    text: operator; left, right   unary     text: operator; value      not      value
//   and, or   value...                      compare   text: operators; value...  choice   test, value, value
//   named     value, store                  attribute text: name; value          subscript value, index
//   call      callee, argument...           keyword   text: name; value          star     value
//   refused   text: why
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>

#include "kernel/limits.h"
#include "python/emitter.h"

namespace cilica::translator::python {
namespace {

Operator operator_named(llvm::StringRef name) {
  constexpr std::array<llvm::StringRef, 12> kNames{"+", "-", "*", "/", "//", "%", "**", "<<", ">>", "&", "|", "^"};
  const auto* found = llvm::find(kNames, name);
  if (found == kNames.end()) reject("The operator {0} cannot run in a kernel. Write it as a loop.", name);
  return static_cast<Operator>(found - kNames.begin());
}

std::string private_name(const Node& node) { return formatted("{0}", static_cast<const void*>(&node)); }

bool is_constant(const Value& value) {
  return value.kind == Value::Number && llvm::isa<llvm::Constant>(value.ir[0]) && !is_complex(value.type.type);
}

/// The pattern's registers, from one value or the other.
Value select(Numbers& builder, const Value& pattern, llvm::Value* condition, const Value& if_true,
             const Value& if_false) {
  Value result = pattern;
  const auto yes = registers_as(builder, pattern, if_true);
  const auto no = registers_as(builder, pattern, if_false);
  for (size_t part = 0; part < register_count(pattern); ++part)
    result.ir.at(part) = builder.choose(condition, yes.at(part), no.at(part));
  for (size_t i = 0; i < pattern.items.size(); ++i)
    result.items[i] = select(builder, pattern.items[i], condition, if_true.items[i], if_false.items[i]);
  return result;
}

}  // namespace

std::optional<Relation> relation_named(llvm::StringRef name) {
  constexpr std::array<llvm::StringRef, 6> kNames{"==", "!=", "<", "<=", ">", ">="};
  const auto* found = llvm::find(kNames, name);
  return found != kNames.end() ? std::optional(static_cast<Relation>(found - kNames.begin())) : std::nullopt;
}

Value Emitter::checked(Value value, const std::string& subject) {
  if (value.kind == Value::Conflict) reject("{0} {1}. Give it one type.", subject, value.text);
  if (value.state == nullptr) return value;
  const auto is = [&](Value::State state) { return builder_.CreateICmpEQ(value.state, builder_.getInt32(state)); };
  builder_.raise_if(is(Value::kUnassigned), subject.starts_with('\'')
                                                ? formatted("UnboundLocalError: {0} has not been assigned", subject)
                                                : "TypeError: the function returned None, and its result is used");
  builder_.raise_if(is(Value::kOverflowed),
                    formatted("OverflowError: {0} does not fit the type that it has on another way", subject));
  value.state = nullptr;
  return value;
}

Value Emitter::variable(const Node& node) {
  const Activation* owner = current_;
  const std::string name = node.kind == "outer" && node.words().size() == 2 ? node.words()[1] : node.text;
  for (uint64_t levels = node.kind == "outer" ? node.number() : 0; levels != 0; --levels) {
    owner = owner->scope;
    if (owner == nullptr) malformed("a name is outside every function");
  }
  const auto found = owner->variables.find(name);
  if (found == owner->variables.end()) {
    // A later pass of a loop may have assigned it.
    builder_.raise(FaultKind::Throw, formatted("UnboundLocalError: '{0}' has not been assigned", name));
    leave();
    throw Unreachable();
  }
  Value value = checked(found->second, "'" + name + "'");
  if (owner == current_) current_->variables[name].state = nullptr;
  return value;
}

Value Emitter::conditional(const Node& node) {
  const std::string result = private_name(node);
  const bool is_choice = node.kind == "choice";
  Branches branches = is_choice ? branch(node[0]) : branch(node, &result);
  Ways ends;
  for (const auto& [ways, arm] : {std::pair(&branches.yes, 1), std::pair(&branches.no, 2)}) {
    if (!enter(std::move(*ways))) continue;
    try {
      if (is_choice) {
        Value value = expression(node[arm]);
        current_->variables[result] = std::move(value);
      }
      ends.push_back(leave());
    } catch (const Unreachable&) {  // NOLINT(bugprone-empty-catch): the other arm may give a value.
    }
  }
  return gather(std::move(ends), result);
}

Value Emitter::binary(const Node& node, const Value& left, const Value& right) {
  set_position(node.position);
  const Operator operation = operator_named(node.text);
  if (left.kind == Value::Text || right.kind == Value::Text)
    reject("Strings cannot be computed in a kernel. Print an f-string.");
  if (left.kind == Value::Tuple && right.kind == Value::Tuple && operation == Operator::Add) {
    Value joined = tuple_of(left.items);
    llvm::append_range(joined.items, right.items);
    return joined;
  }
  if (left.kind == Value::Tuple)
    reject("Arithmetic does not work on a tuple or a list. Use its items, or cilica.local.array().");
  return builder_.binary(operation, left, right);
}

Value Emitter::comparison(const std::string& operation, const Value& left, const Value& right) {
  const auto boolean = [&](llvm::Value* ir) { return Numbers::number(kBool, ir); };
  if (operation == "isnot" || operation == "notin" || (operation == "!=" && left.kind != Value::Number))
    return boolean(builder_.CreateNot(comparison(operation == "isnot"   ? "is"
                                                 : operation == "notin" ? "in"
                                                                        : "==",
                                                 left, right)
                                          .ir[0]));
  if (operation == "in") {
    if (left.is_plain_text() && right.is_plain_text())
      return boolean(builder_.getInt1(right.text.find(left.text) != std::string::npos));
    if (right.kind != Value::Tuple) reject("`in` needs a tuple, and this is {0}. Compare in a loop.", describe(right));
    llvm::Value* is_found = builder_.getFalse();
    for (const Value& item : right.items)
      is_found = builder_.choose(comparison("==", left, item).ir[0], builder_.getTrue(), is_found);
    return boolean(is_found);
  }
  const std::optional<Relation> relation = relation_named(operation);
  if (relation && left.kind == Value::Number && right.kind == Value::Number)
    return builder_.compare(*relation, left, right);
  if (operation == "is" || operation == "==" || operation == "!=") {
    const auto answer = [&](bool is_equal) { return boolean(builder_.getInt1(is_equal == (operation != "!="))); };
    if (left.kind == Value::None || right.kind == Value::None) return answer(left.kind == right.kind);
    if (left.is_plain_text() && right.is_plain_text()) return answer(left.text == right.text);
    if (left.kind == Value::Class && right.kind == Value::Class) {
      const bool are_numbers = left.dtype->number && right.dtype->number && relation;
      return answer(are_numbers ? left.dtype->number->type == right.dtype->number->type : left.dtype == right.dtype);
    }
    if (operation == "==" && left.kind == Value::Tuple && right.kind == Value::Tuple) {
      llvm::Value* is_equal = builder_.getInt1(left.items.size() == right.items.size());
      for (const auto& [a, b] : llvm::zip(left.items, right.items))
        is_equal = builder_.choose(comparison("==", a, b).ir[0], is_equal, builder_.getFalse());
      return boolean(is_equal);
    }
  }
  if (!relation) reject("`is` can test for None alone. Use ==.");
  return builder_.compare(*relation, left, right);
}

Value Emitter::length_of(const Value& sequence) {
  if (sequence.kind == Value::Tuple) return builder_.integer(std::ssize(sequence.items));
  if (sequence.kind == Value::Array && sequence.rank() != 0) return sequence.length(0);
  if (sequence.kind != Value::Iterable)
    reject("A tuple, an array or a range is needed here, and this is {0}.", describe(sequence));
  const std::vector<Value>& items = sequence.items;
  const auto less = [&](const Value& a, const Value& b) { return builder_.compare(Relation::Less, a, b).ir[0]; };
  const auto choose = [&](llvm::Value* condition, const Value& a, const Value& b) {
    Value chosen = select(builder_, common_pattern(a, b), condition, a, b);
    return Numbers::number(kInt, chosen.ir[0], chosen.range);
  };
  if (sequence.text == "range") {
    // The floor of (start - stop) / step is minus the ceiling that is wanted.
    const Value count = builder_.negate(
        builder_.binary(Operator::FloorDivide, builder_.binary(Operator::Subtract, items[0], items[1]), items[2]));
    const Value zero = builder_.integer(0);
    Value length = choose(less(count, zero), zero, count);
    length.range.low = std::max<int64_t>(length.range.low, 0);
    return length;
  }
  Value shortest = length_of(items[0]);
  for (size_t i = 1; i < items.size() && sequence.text == "zip"; ++i) {
    const Value length = length_of(items[i]);
    shortest = choose(less(length, shortest), length, shortest);
  }
  return shortest;
}

Value Emitter::item_of(const Value& sequence, const Value& index) {
  if (sequence.kind == Value::Tuple) return tuple_item(sequence, index);
  if (sequence.kind == Value::Array) return arrays_.item(sequence, index);
  const std::vector<Value>& items = sequence.items;
  if (sequence.text == "range") {
    Value item = builder_.binary(Operator::Add, items[0], builder_.binary(Operator::Multiply, index, items[2]));
    const Range inside = items[0].range.with(items[1].range);
    return item.constant() || !item.range.contains(inside) ? item : Numbers::number(kInt, item.ir[0], inside);
  }
  if (sequence.text == "enumerate")
    return tuple_of({builder_.binary(Operator::Add, items[1], index), item_of(items[0], index)});
  if (sequence.text == "reversed") {
    const Value last = builder_.binary(Operator::Subtract, length_of(items[0]), builder_.integer(1));
    Value mirrored = builder_.binary(Operator::Subtract, last, index);
    mirrored.range.low = std::clamp<int64_t>(0, mirrored.range.low, mirrored.range.high);
    return item_of(items[0], mirrored);
  }
  Value row = tuple_of({});
  for (const Value& each : items) row.items.push_back(item_of(each, index));
  return row;
}

std::vector<Value> Emitter::unpack(const Value& sequence, std::optional<size_t> count) {
  constexpr int64_t kMaxUnpacked = 1024;
  std::vector<Value> items = sequence.items;
  if (sequence.kind == Value::Record) {
    for (size_t i = 0; i < sequence.dtype->fields.size(); ++i)
      items.push_back(subscript(sequence, builder_.integer(static_cast<int64_t>(i))));
  } else if (sequence.kind != Value::Tuple) {
    const Value length = length_of(sequence);
    const std::optional<int64_t> known =
        count && !length.constant() ? std::optional<int64_t>(*count) : length.constant();
    if (!known || *known > kMaxUnpacked)
      reject("The length of {0} is large or unknown before the launch. Use a loop.", describe(sequence));
    builder_.raise_if(builder_.compare(Relation::NotEqual, length, builder_.integer(*known)).ir[0],
                      formatted("ValueError: {0} values were expected", *known));
    items.clear();
    for (int64_t i = 0; i < *known; ++i) items.push_back(item_of(sequence, builder_.integer(i)));
  }
  if (count && items.size() != *count) reject("{0} values cannot be unpacked into {1} names.", items.size(), *count);
  return items;
}

Value Emitter::tuple_item(const Value& tuple, const Value& index) {
  constexpr size_t kMaxSelected = 4;
  const std::vector<Value>& items = tuple.items;
  if (const auto known = index.constant(); known >= 0 && known < std::ssize(items)) return items[*known];
  if (items.empty()) reject("An empty tuple has no items.");
  Value pattern = items.front();
  for (const Value& item : items) pattern = common_pattern(pattern, item);
  if (pattern.kind == Value::Conflict || pattern.state != nullptr)
    reject("The items of this tuple differ in type, so its index must be a constant. Give them one type.");

  if (items.size() > kMaxSelected && llvm::all_of(items, is_constant)) {
    const uint32_t size = size_of(pattern.type.type);
    std::vector<uint8_t> bytes(size * items.size());
    for (const auto& [i, item] : llvm::enumerate(items)) {
      llvm::Value* stored =
          builder_.CreateBitCast(builder_.to_memory(builder_.cast(item, pattern.type)), builder_.getIntNTy(8 * size));
      llvm::StoreIntToMemory(llvm::cast<llvm::ConstantInt>(stored)->getValue(), &bytes[size * i], size);
    }
    const Value table = arrays_.dense(draft_.constant_data(bytes), Dtypes::of({pattern.type.type}), {length_of(tuple)});
    return Numbers::number(pattern.type, arrays_.item(table, index).ir[0], pattern.range);
  }
  Value chosen = items.front();
  for (const auto& [i, item] : llvm::drop_begin(llvm::enumerate(items)))
    chosen =
        select(builder_, pattern,
               builder_.compare(Relation::Equal, index, builder_.integer(static_cast<int64_t>(i))).ir[0], item, chosen);
  return chosen;
}

Value Emitter::place_in(const Value& object, const Value& index) {
  if (object.kind == Value::Tuple) reject("A tuple or a list cannot be changed in a kernel. Use cilica.local.array().");
  if (object.kind != Value::Array && object.kind != Value::Record)
    reject("Only arrays, records and tuples have items, and this is {0}.", describe(object));
  if (object.kind == Value::Array && index.kind != Value::Text) return arrays_.view(object, index);
  if (const std::optional<Value> field = arrays_.field(object, index)) return *field;
  if (object.dtype->number) {
    if (is_complex(object.dtype->number->type) && (index.text == "real" || index.text == "imag"))
      return Arrays::parts(builder_, object, index.text == "imag");
    reject(
        "An array has no '{0}' in kernels. It has shape, size, ndim, strides, dtype, T and flat; use a loop for the "
        "rest.",
        index.text);
  }
  if (index.kind != Value::Text) reject("A record's field is chosen by its name, or by a constant number that it has.");
  reject("The record has no field '{0}'. It has {1}.", index.text,
         llvm::join(llvm::map_range(object.dtype->fields, [](const Dtype::Field& each) { return each.name; }), ", "));
}

Value Emitter::place(const Node& target) {
  if (target.kind != "attribute" && target.kind != "subscript") {
    Value whole = expression(target);
    if (whole.kind != Value::Array) malformed(formatted("a '{0}' node is assigned to", target.kind));
    return whole;
  }
  const Value object = expression(target[0]);
  const Value index = target.kind == "attribute" ? text_of(target.text) : expression(target[1]);
  set_position(target.position);
  return place_in(object, index);
}

Value Emitter::subscript(const Value& object, const Value& index) {
  if (object.kind != Value::Tuple) return arrays_.read(place_in(object, index));
  const Value length = length_of(object);
  if (index.kind != Value::Slice) {
    const Value given = builder_.index(index);
    const auto known = given.constant();
    const int64_t count = std::ssize(object.items);
    if (known >= -count && known < count) return object.items[(*known + count) % count];
    if (known) reject("The index {0} is outside {1}.", *known, describe(object));
    return tuple_item(object, arrays_.checked_index(given, length));
  }
  const auto [start, count, step] = arrays_.resolve_slice(index, length);
  if (!start.constant() || !count.constant() || !step.constant())
    reject("A slice of a tuple needs constant bounds. Use an array.");
  Value part = tuple_of({});
  for (int64_t i = 0; i < *count.constant(); ++i)
    part.items.push_back(object.items.at(*start.constant() + i * *step.constant()));
  return part;
}

Value Emitter::attribute(const Value& object, const std::string& name) {
  if (object.kind == Value::Number) {
    const NumberType part{part_of(object.type.type), object.type.origin};
    if (name == "real") return Numbers::number(part, object.ir[0], object.range);
    if (name == "imag")
      return is_complex(object.type.type) ? Numbers::number(part, object.ir[1])
                                          : builder_.cast(builder_.integer(0), part);
    if (name == "dtype") return class_of(Dtypes::of({object.type.type}));
  } else if (object.kind == Value::Tuple) {
    const std::vector<std::string> names = Node{{}, object.text, 0, {}}.words();
    if (const auto found = llvm::find(names, name); found != names.end() && names.size() == object.items.size())
      return object.items[found - names.begin()];
  } else if (object.kind == Value::Class) {
    if (name == "type") return object;
    if (name == "itemsize") return builder_.integer(object.dtype->size);
    if (name == "kind")
      return text_of(std::string(1, object.dtype->number ? kind_of(object.dtype->number->type) : 'V'));
  } else if (object.kind == Value::Array) {
    const auto middle = object.items.begin() + static_cast<ptrdiff_t>(object.rank());
    if (name == "shape") return tuple_of({object.items.begin(), middle});
    if (name == "size") return arrays_.size(object);
    if (name == "ndim") return builder_.integer(static_cast<int64_t>(object.rank()));
    if (name == "dtype") return class_of(*object.dtype);
    if (name == "itemsize") return builder_.integer(object.dtype->size);
    if (name == "flat") return object.rank() == 1 ? object : arrays_.reshape(object, {builder_.integer(-1)});
    if (name == "strides") {
      Value strides = tuple_of({middle, object.items.end()});
      for (Value& stride : strides.items)
        stride = builder_.binary(Operator::Multiply, stride, builder_.integer(object.unit));
      return strides;
    }
    if (name == "T") {
      Value turned = object;
      turned.is_dense &= object.rank() < 2;
      const auto turned_middle = turned.items.begin() + static_cast<ptrdiff_t>(object.rank());
      std::reverse(turned.items.begin(), turned_middle);
      std::reverse(turned_middle, turned.items.end());
      return turned;
    }
  }
  if (object.kind == Value::Array || object.kind == Value::Record) return subscript(object, text_of(name));
  reject("There is no attribute '{0}' on {1} in kernels.", name, describe(object));
}

Value Emitter::call(const Node& node) {
  const Value callee = expression(node[0]);
  Arguments arguments;
  for (const Node& argument : llvm::drop_begin(node.children)) {
    if (argument.kind == "keyword") {
      arguments.named.emplace_back(argument.text, expression(argument[0]));
    } else if (argument.kind == "star") {
      llvm::append_range(arguments.positional, unpack(expression(argument[0]), std::nullopt));
    } else {
      arguments.positional.push_back(expression(argument));
    }
  }
  set_position(node.position);
  if (callee.kind == Value::Builtin) return call_builtin(*this, callee.text, std::move(arguments));
  if (callee.kind == Value::Class) {
    arguments.positional.insert(arguments.positional.begin(), callee);
    return call_builtin(*this, "construct", std::move(arguments));
  }
  if (callee.kind != Value::Function) reject("Only a function can be called, and this is {0}.", describe(callee));

  path_.push_back(reinterpret_cast<uintptr_t>(&node));
  const llvm::scope_exit leave_path([&] { path_.pop_back(); });
  return call_function(callee, std::move(arguments));
}

Value Emitter::unchecked_expression(const Node& node) {
  if (++translation_.expression_count > kernel::kMaxInstructions / 4)
    reject("With its calls written out, the kernel is too large. Make it smaller, or split it.");
  set_position(node.position);
  const std::string& kind = node.kind;
  const auto with_children = [&](Value::Kind of) {
    Value value{.kind = of, .text = node.text};
    for (const Node& child : node.children) {
      if (child.kind != "star" || of != Value::Tuple) {
        value.items.push_back(expression(child));
      } else {
        llvm::append_range(value.items, unpack(expression(child[0]), std::nullopt));
      }
    }
    return value;
  };
  if (kind == "name" || kind == "outer") return variable(node);
  if (kind == "call") return call(node);
  if (kind == "none") return {};
  if (kind == "ellipsis") return {.kind = Value::Ellipsis};
  if (kind == "string") return text_of(node.text);
  if (kind == "dtype" || kind == "record") return class_of(translation_.dtypes.read(node));
  if (kind == "builtin") return {.kind = Value::Builtin, .text = node.text};
  if (kind == "helper") return {.kind = Value::Function, .node = &translation_.program[node.number()]};
  if (kind == "function") return {.kind = Value::Function, .node = &node, .scope = current_};
  if (kind == "tuple") return with_children(Value::Tuple);
  if (kind == "format") return with_children(Value::Text);
  if (kind == "field" && node.children.size() == 1) return with_children(Value::Field);
  if (kind == "slice" && node.children.size() == 3) return with_children(Value::Slice);
  if (kind == "captured" && node.number() < captured_.size()) return captured_[node.number()];
  if (kind == "and" || kind == "or" || kind == "choice" || (kind == "compare" && node.children.size() != 2))
    return conditional(node);
  if (kind == "refused") throw Refused{node.text};
  if (kind == "number") {
    const Dtype& dtype = translation_.dtypes.read(node[0]);
    if (!dtype.number) malformed("a number is a record");
    return builder_.literal(node, *dtype.number);
  }

  Value first = expression(node[0]);
  if (kind == "binary") return binary(node, first, expression(node[1]));
  const Value second = kind == "compare" || kind == "subscript" ? expression(node[1]) : Value();
  set_position(node.position);
  if (kind == "compare") return comparison(node.text, first, second);
  if (kind == "subscript") return subscript(first, second);
  if (kind == "attribute") return attribute(first, node.text);
  if (kind == "not") return Numbers::number(kBool, builder_.CreateNot(builder_.truth(first)));
  if (kind == "unary" && node.text == "+") return as_number(first).type == kBool ? builder_.cast(first, kInt) : first;
  if (kind == "unary") return node.text == "-" ? builder_.negate(first) : builder_.invert(first);
  if (kind != "named") malformed(formatted("'{0}' is not a kind of expression", kind));
  assign(node[1], first);
  return first;
}

Value Emitter::expression(const Node& node) {
  Value value = unchecked_expression(node);
  if (value.kind != Value::Conflict && value.state == nullptr) return value;
  set_position(node.position);
  return checked(std::move(value), "The result");
}

}  // namespace cilica::translator::python
