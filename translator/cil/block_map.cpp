#include "cil/block_map.h"

#include "cil/overrides.h"

namespace cilica::translator::cil {
namespace {

/// Where types differ at a merge, the one with the highest number can hold the others.
int width_of(const Type& type) {
  if (type.name == "System.Object") return 4;
  if (type.name == "System.Array") return 3;
  if (!type.is_number()) return 2;
  return type.kind == Kind::Int64 || type.kind == Kind::Float64 ? 1 : 0;
}

/// Type tests trust a value's static type, so after a merge it must be one that is true of both.
const Type* common_type(Universe& universe, const Type& first, const Type& second) {
  if (&first == &second || width_of(first) != width_of(second))
    return width_of(second) > width_of(first) ? &second : &first;
  if (first.kind == Kind::Array && second.kind == Kind::Array) return universe.library_type("System", "Array");
  if (first.kind == Kind::Exception && second.kind == Kind::Exception)
    return universe.library_type("System", "Exception");
  if (first.kind == Kind::Class && second.kind == Kind::Class) {
    const Types others = ancestry_of(universe, second);
    for (const Type* base : ancestry_of(universe, first)) {
      if (llvm::is_contained(others, base)) return base;
    }
    return universe.library_type("Cilica.Corelib", "IHostObject");
  }
  const auto is_object = [](const Type& type) { return type.kind == Kind::Array || type.kind > Kind::Struct; };
  return is_object(first) && is_object(second) ? universe.library_type("System", "Object") : &first;
}

}  // namespace

llvm::BasicBlock* BlockMap::edge_to(uint32_t offset, const Stack& stack) {
  Block& block = blocks_[offset];
  if (block.ir == nullptr) {
    block.ir = builder_.create_block();
    block.depth = stack.size();
    waiting_.insert(offset);
  }
  if (block.depth != stack.size()) invalid_il("two paths reach one instruction with stacks of different depths");
  if (stack.empty()) return block.ir;

  const Edge edge{builder_.create_block(), stack};
  if (block.slots) {
    fill(edge, block, *block.slots);
  } else {
    block.edges.push_back(edge);
  }
  return edge.pad;
}

std::optional<std::pair<uint32_t, Stack>> BlockMap::start_next() {
  if (waiting_.empty()) return std::nullopt;
  const uint32_t offset = waiting_.extract(waiting_.begin()).value();
  Block& block = blocks_[offset];
  builder_.SetInsertPoint(block.ir);
  builder_.set_position(offset);

  std::vector<Slot>& slots = block.slots.emplace();
  for (size_t position = 0; position < block.depth; ++position) slots.push_back(merge(block.edges, position));
  for (const Edge& edge : block.edges) fill(edge, block, slots);
  block.edges.clear();

  Stack stack;
  for (const Slot& slot : slots)
    stack.push_back(slot.type != nullptr ? builder_.load(slot.address, *slot.type) : Value{slot.form});
  return std::pair(offset, std::move(stack));
}

const Type* BlockMap::storage_type(const Value& value) {
  Universe& universe = builder_.universe();
  if (value.is_integer()) return universe.primitive(value.ir->getType()->isIntegerTy(64) ? Kind::Int64 : Kind::Int32);
  if (value.is_real()) return universe.primitive(value.ir->getType()->isDoubleTy() ? Kind::Float64 : Kind::Float32);
  if (value.is_pointer() && (value.type == nullptr || value.type->is_number())) {
    return universe.pointer_to(*universe.primitive(Kind::Void));
  }
  return value.type;
}

BlockMap::Slot BlockMap::merge(const std::vector<Edge>& edges, size_t position) {
  Slot slot{Value::Null, nullptr, nullptr};
  for (const Edge& edge : edges) {
    const Value& value = edge.stack[position];
    if (value.form == Value::Refused) slot.form = Value::Refused;
    const Type* type = storage_type(value);
    if (type != nullptr) slot.type = slot.type == nullptr ? type : common_type(builder_.universe(), *slot.type, *type);
  }
  if (slot.type != nullptr) slot.address = builder_.temporary(*slot.type);
  return slot;
}

void BlockMap::fill(const Edge& edge, const Block& block, const std::vector<Slot>& slots) {
  const llvm::IRBuilderBase::InsertPointGuard guard(builder_);
  builder_.SetInsertPoint(edge.pad);
  for (const auto& [value, slot] : llvm::zip(edge.stack, slots)) {
    try {
      if (slot.type != nullptr) {
        builder_.store(value, slot.address, *slot.type);
      } else if (slot.form == Value::Null && value.form != Value::Null) {
        invalid_il("a loop changes the type of a value on the stack");
      }
    } catch (kernel::Refusal& refusal) {
      builder_.refuse(std::move(refusal));
    }
  }
  builder_.CreateBr(block.ir);
}

}  // namespace cilica::translator::cil
