#include "passes/map_loop_indices.h"

#include <numeric>
#include <span>

#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;

/// Counts the element addresses that a value reaches without being multiplied by a row's length.
int unit_steps(const llvm::Value& value, int depth = 8) {
  int count = 0;
  for (const llvm::User* user : value.users()) {
    const auto* operation = llvm::cast<llvm::Instruction>(user);
    const unsigned opcode = operation->getOpcode();
    // A small factor, as in `(y * width + x) * 4`, steps through the members of one element.
    const bool is_small_factor =
        opcode == llvm::Instruction::Mul && llvm::any_of(operation->operand_values(), [](const llvm::Value* factor) {
          const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(factor);
          return constant != nullptr && constant->getValue().ule(4);
        });
    if (opcode == llvm::Instruction::GetElementPtr) ++count;
    if (depth > 0 && (is_small_factor || opcode == llvm::Instruction::Add || opcode == llvm::Instruction::Sub ||
                      operation->isCast())) {
      count += unit_steps(*operation, depth - 1);
    }
  }
  return count;
}

}  // namespace

void map_loop_indices(kernel::Draft& draft) {
  Signature& signature = draft.kernel().signature;
  std::array<int, 3> votes{};
  for (const llvm::CallInst* index : calls_to(draft.module(), Intrinsic::LoopIndex))
    votes.at(kernel::constant_operand(*index, 0)) += unit_steps(*index);

  const std::span order(signature.loop_index_on_axis.data(), signature.loop_rank);
  std::iota(order.rbegin(), order.rend(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](uint32_t index) { return votes.at(index); });

  lower_calls(draft.module(), Intrinsic::LoopIndex, [&](llvm::IRBuilderBase& builder, llvm::CallInst& index) {
    const auto axis =
        static_cast<unsigned>(std::ranges::find(order, kernel::constant_operand(index, 0)) - order.begin());
    llvm::Value* first = builder.CreateMul(kernel::position(builder, kernel::kBlockIndex + axis),
                                           kernel::position(builder, kernel::kBlockSize + axis), "", true, true);
    return builder.CreateAdd(first, kernel::position(builder, kernel::kThreadIndex + axis), "", true, true);
  });
}

}  // namespace cilica::translator::passes
