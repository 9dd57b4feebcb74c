// Arrays that a kernel only ever adds to, such as the bins of a histogram. Nothing in the kernel can see when the
// additions arrive, so they may be gathered in a table nearby and merged at the end.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <vector>

#include "translator/signature.h"
#include "translator/variant.h"

namespace cilica::translator::passes {

/// An array that one kind of atomic update alone touches, under any name, with its result unused.
struct Total {
  uint32_t parameter;
  llvm::AtomicRMWInst::BinOp operation;
  llvm::Type* cell;
  uint32_t cells;

  [[nodiscard]] uint32_t bytes() const { return cells * (cell->getScalarSizeInBits() / 8); }

  /// Sends the kernel's updates to a table instead.
  void redirect(llvm::Module& module, llvm::Value* table) const;
  void emit_clear(llvm::IRBuilderBase& builder, llvm::Value* table, llvm::Value* index) const;
  /// Atomically merges a table's cell into `target`'s, unless nothing was added. The builder ends an open block.
  void emit_merge(llvm::IRBuilderBase& builder, llvm::Value* table, llvm::Value* target, llvm::Value* index) const;
};

/// Those that fit in `max_bytes` together. The variant must know their lengths, and that arrays are apart.
std::vector<Total> find_totals(llvm::Module& module, const Signature& signature, const Variant& variant,
                               uint64_t max_bytes);

/// `Interlocked` has a fence on each side. Where totals are all that threads tell each other, this removes the kernel's
/// fences. Whoever merges the tables must then fence once before. Whether there were any.
bool drop_fences_of(llvm::Module& module, llvm::ArrayRef<Total> totals);

/// The value that an atomic update leaves its cell unchanged by. Null for an update whose order matters.
llvm::Constant* identity_of(llvm::AtomicRMWInst::BinOp operation, llvm::Type* type);

}  // namespace cilica::translator::passes
