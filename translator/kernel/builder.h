#pragma once

#include <llvm/IR/IRBuilder.h>

#include "kernel/draft.h"
#include "kernel/intrinsics.h"
#include "kernel/layout.h"

namespace cilica::translator::kernel {

llvm::Type* type_of(llvm::LLVMContext& context, const Piece& piece);
/// An aggregate with the members of `array_layout`.
llvm::StructType* array_type(llvm::LLVMContext& context, uint32_t rank);

/// What every front end emits through: the operations whose meaning, checks and faults must be the same in all.
class Builder : public llvm::IRBuilder<> {
 public:
  /// Starts the body of a function of the draft.
  Builder(Draft& draft, llvm::Function& function);

  [[nodiscard]] Draft& draft() const { return draft_; }
  void set_position(uint32_t position);
  llvm::BasicBlock* create_block();

  // Faults and refusals.

  /// Ends the current block. `text` may point to a literal that completes `description`.
  void raise(FaultKind kind, std::string description = {}, llvm::Value* text = nullptr);
  void fault_if(llvm::Value* condition, FaultKind kind);
  /// `index` is a signed integer of 32 or 64 bits; `length` has 32 and is not negative.
  void check_index(llvm::Value* index, llvm::Value* length);
  void refuse(Refusal refusal, llvm::Value* subject = nullptr);

  // Arithmetic.

  /// Takes the count modulo the width.
  llvm::Value* shift(llvm::Instruction::BinaryOps operation, llvm::Value* value, llvm::Value* count);
  /// Any of the four integer divisions and remainders, checked.
  llvm::Value* divide(llvm::Instruction::BinaryOps operation, llvm::Value* left, llvm::Value* right);
  /// `operation` is one of LLVM's `*.with.overflow`.
  llvm::Value* checked(llvm::Intrinsic::ID operation, llvm::Value* left, llvm::Value* right);
  /// NaN gives 0.
  llvm::Value* saturate(llvm::Value* real, llvm::IntegerType* to, bool to_signed);
  /// Faults unless the integer, or the real's whole part, fits.
  void check_fits(llvm::Value* number, bool from_signed, unsigned to_bits, bool to_signed);
  /// Calls a function of the device library. The first argument's type chooses between float and double.
  llvm::Value* maths(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments);

  // Memory.

  llvm::AllocaInst* stack_slot(const Layout& layout);
  /// Zeroed memory of the thread's own. The size must come to be bounded once calls are inlined.
  llvm::Value* allocate(llvm::Value* bytes);
  llvm::Value* offset(llvm::Value* address, uint32_t bytes);
  void copy(llvm::Value* to, llvm::Value* from, const Layout& layout);
  void clear(llvm::Value* address, const Layout& layout);

  // Arrays.

  llvm::Value* make_array(llvm::Value* data, llvm::ArrayRef<llvm::Value*> lengths);
  llvm::Value* new_array(uint32_t element_bytes, llvm::ArrayRef<llvm::Value*> lengths);
  llvm::Value* array_parameter(uint32_t index);
  llvm::Value* load_array(llvm::Value* address, uint32_t rank);
  void store_array(llvm::Value* array, llvm::Value* address);
  llvm::Value* array_data(llvm::Value* array) { return CreateExtractValue(array, 0); }
  llvm::Value* is_null_array(llvm::Value* array) { return CreateIsNull(CreateAnd(CreateExtractValue(array, 1), 1)); }
  llvm::Value* array_length(llvm::Value* array, uint32_t axis) { return CreateExtractValue(array, 2 + axis); }
  /// Checks each index.
  llvm::Value* element_address(llvm::Value* array, uint32_t element_bytes, llvm::ArrayRef<llvm::Value*> indices);

 private:
  void raise_if(llvm::Value* condition, FaultKind kind, llvm::Value* value, llvm::Value* limit);
  void raise(uint32_t reason, llvm::Value* value, llvm::Value* limit, llvm::Value* text);

  Draft& draft_;
  llvm::Function& function_;
};

}  // namespace cilica::translator::kernel
