#include "passes/regroup/one_for_many.h"

#include <llvm/Transforms/Utils/Cloning.h>

#include "kernel/portable_kernel.h"
#include "passes/hoist_checks.h"
#include "passes/ir_utilities.h"
#include "passes/lanes/interior.h"
#include "passes/lanes/widen.h"
#include "passes/stand_in.h"

namespace cilica::translator::passes {
namespace {

llvm::Function* copy_of(llvm::Function& function) {
  llvm::ValueToValueMapTy copies;
  return llvm::CloneFunction(&function, copies);
}

/// Fills the open block `edge` with a loop that runs the original kernel for each lane.
void run_one_by_one(llvm::BasicBlock& edge, llvm::Function& original, kernel::Position axis, unsigned width) {
  llvm::IRBuilder<> builder(&edge);
  llvm::Function* copy = change_type(*copy_of(original), builder.getVoidTy(), builder.getInt32Ty());
  stand_in(*copy, [&](llvm::IRBuilderBase&) { return Indices{{axis, copy->getArg(0)}}; });
  if (llvm::DISubprogram* scope = edge.getParent()->getSubprogram())
    builder.SetCurrentDebugLocation(llvm::DILocation::get(builder.getContext(), 0, 0, scope));
  llvm::CallInst* turn = nullptr;
  emit_loop(builder, builder.getInt32(width), [&](llvm::Value* lane) {
    turn = builder.CreateCall(copy, builder.CreateNUWAdd(kernel::position(builder, axis), lane));
  });
  turn->getParent()->getTerminator()->setMetadata(
      llvm::LLVMContext::MD_loop, loop_marks(builder.getContext(), {kFallbackLoop, "llvm.loop.unroll.disable"}));
  builder.CreateRetVoid();
  inline_call(*turn);
  copy->eraseFromParent();
}

}  // namespace

Attempt::Attempt(llvm::Module& module) : module_(module), original_(copy_of(entry_of(module))) {}

bool Attempt::prepare(const Grid& grid, llvm::TargetMachine& machine) {
  llvm::Function& entry = entry_of(module_);
  PassRunner runner(&machine);
  lanes::prepare(entry, runner);
  if (stack_slot_bytes(entry) != 0 || lanes::obstacle_in_code(entry) != nullptr) return false;
  lanes::assume_interior(entry, grid, runner);
  return true;
}

void Attempt::widen(const lanes::Analysis& analysis, unsigned width, llvm::TargetMachine& machine) {
  llvm::Function& entry = entry_of(module_);
  const llvm::TargetTransformInfo processor = machine.getTargetTransformInfo(entry);
  lanes::LaneBuilder builder(lanes::create_successor(entry), width, analysis, processor, /*is_unrolled=*/true);
  llvm::BasicBlock* edge = builder.create_block();
  lanes::widen_interior(builder, builder.getInt32(width - 1), *edge);
  run_one_by_one(*edge, *original_, analysis.shapes.axis(), width);
  lanes::replace_entry(entry, *edge->getParent());
}

void Attempt::keep() { original_->eraseFromParent(); }

void Attempt::undo() {
  entry_of(module_).eraseFromParent();
  original_->setName(kernel::kEntryName);
}

uint64_t thread_count(const Grid& grid) {
  const uint64_t threads = uint64_t{grid.blocks[0]} * grid.threads[0] * grid.threads[1] * grid.threads[2];
  return llvm::SaturatingMultiply(threads, uint64_t{grid.blocks[1]} * grid.blocks[2]);
}

void return_at(llvm::Value* index, uint32_t limit) {
  emit_before(*llvm::cast<llvm::Instruction>(index)->getNextNode(), [&](llvm::IRBuilderBase& builder) {
    emit_if(builder, builder.CreateICmpUGE(index, builder.getInt32(limit)), [&] { builder.CreateRetVoid(); });
  });
}

}  // namespace cilica::translator::passes
