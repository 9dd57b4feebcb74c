#pragma once

#include <map>
#include <set>

#include "cil/value_builder.h"

namespace cilica::translator::cil {

using Stack = std::vector<Value>;

/// The basic blocks of a method, and the values that the evaluation stack carries between them.
class BlockMap {
 public:
  explicit BlockMap(ValueBuilder& builder) : builder_(builder) {}

  /// Where to branch in order to arrive at `offset` with `stack`.
  llvm::BasicBlock* edge_to(uint32_t offset, const Stack& stack);

  /// Moves the builder to the first block that is reached but not yet emitted, and gives its offset and stack. Going
  /// by offset means that all forward edges, and so all the types that merge, are known by then.
  std::optional<std::pair<uint32_t, Stack>> start_next();

 private:
  struct Edge {
    llvm::BasicBlock* pad;
    Stack stack;
  };

  struct Slot {
    Value::Form form;
    const Type* type;  ///< Null where the form needs no storage.
    llvm::Value* address;
  };

  struct Block {
    llvm::BasicBlock* ir = nullptr;
    size_t depth = 0;
    std::vector<Edge> edges;
    std::optional<std::vector<Slot>> slots;  ///< Once the block has been started.
  };

  const Type* storage_type(const Value& value);
  Slot merge(const std::vector<Edge>& edges, size_t position);
  void fill(const Edge& edge, const Block& block, const std::vector<Slot>& slots);

  ValueBuilder& builder_;
  std::map<uint32_t, Block> blocks_;
  std::set<uint32_t> waiting_;
};

}  // namespace cilica::translator::cil
