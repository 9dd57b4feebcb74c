#include "passes/regroup/coarsen.h"

#include <llvm/Transforms/Utils/Cloning.h>

#include <bit>

#include "kernel/portable_kernel.h"
#include "passes/hoist_checks.h"
#include "passes/ir_utilities.h"
#include "passes/lanes/interior.h"
#include "passes/lanes/memory.h"
#include "passes/lanes/prepare.h"
#include "passes/lanes/widen.h"
#include "passes/stand_in.h"

namespace cilica::translator::passes {
namespace {

using llvm::Value;

constexpr uint64_t kAccessBytes = 16;
/// These count every lane. Past them a thread would need too many registers.
constexpr uint64_t kMaxInstructions = 3000;
constexpr uint64_t kMaxInstructionsWithLoops = 600;
constexpr uint64_t kMaxWidthWithLoops = 4;

/// The widest cell that neighbours access side by side. It is 0 unless every access would be at least as good as
/// before.
uint64_t widest_cell(const lanes::Schedule& schedule, const lanes::Shapes& shapes) {
  // A filter has edges, at which a thread takes all its lanes in turn.
  constexpr uint64_t kMostStreams = 5;
  constexpr uint64_t kFilterCell = kAccessBytes / 4;
  uint64_t widest = 0;
  uint64_t streams = 0;
  for (const auto& [number, stop] : llvm::enumerate(schedule.stops())) {
    const bool has_lanes_elsewhere = stop.waiting.any();
    if (has_lanes_elsewhere && schedule.loops().isLoopHeader(stop.block)) return 0;
    if (stop.diverges && llvm::is_contained(stop.successors, schedule.end())) return 0;
    for (llvm::Instruction& instruction : *stop.block) {
      if (!instruction.mayReadOrWriteMemory() || shapes.of(instruction).is_uniform()) continue;
      const Value* address = llvm::getLoadStorePointerOperand(&instruction);
      if (address == nullptr || has_lanes_elsewhere) return 0;
      const lanes::Shape shape = shapes.of(*address);
      const lanes::Access access = lanes::access_of(instruction, shapes);
      if (shape.kind == lanes::Shape::Varying && access == lanes::Access::Scattered) continue;
      if (!shape.is_linear() || access != lanes::Access::Consecutive) return 0;
      widest = std::max<uint64_t>(widest, shape.stride);
      if (++streams > kMostStreams) widest = std::max(widest, kFilterCell);
    }
  }
  return widest;
}

unsigned choose_width(const lanes::Schedule& schedule, const lanes::Shapes& shapes, const Grid& grid,
                      uint64_t resident_threads) {
  const uint64_t cell = widest_cell(schedule, shapes);
  if (cell == 0) return 1;
  const bool has_loops = !schedule.loops().empty();
  const uint64_t size = schedule.stops().front().block->getParent()->getInstructionCount();
  uint64_t threads = uint64_t{grid.blocks[0]} * grid.threads[0] * grid.threads[1] * grid.threads[2];
  threads = llvm::SaturatingMultiply(threads, uint64_t{grid.blocks[1]} * grid.blocks[2]);
  return std::bit_floor(
      std::min({kAccessBytes / cell, threads / resident_threads, uint64_t{grid.blocks[0]},
                uint64_t{1} << std::countr_zero(grid.threads[0]), has_loops ? kMaxWidthWithLoops : kAccessBytes,
                (has_loops ? kMaxInstructionsWithLoops : kMaxInstructions) / size}));
}

/// A misaligned vector is moved cell by cell, which is slower than it was, unless it overlaps aligned ones.
bool are_accesses_aligned(llvm::Function& function) {
  constexpr int kMisalignedPerAligned = 6;
  int balance = 0;
  for (llvm::Instruction& access : llvm::instructions(function)) {
    if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access) || !llvm::getLoadStoreType(&access)->isVectorTy()) continue;
    const bool is_aligned = llvm::getLoadStoreAlignment(&access).value() >=
                            function.getDataLayout().getTypeStoreSize(llvm::getLoadStoreType(&access));
    if (!is_aligned && llvm::isa<llvm::StoreInst>(access)) return false;
    balance += is_aligned ? kMisalignedPerAligned : -1;
  }
  return balance >= 0;
}

/// Fills the open block `edge` with a loop that runs the original kernel for each lane.
void run_one_by_one(llvm::BasicBlock& edge, const llvm::Function& original, unsigned width) {
  llvm::IRBuilder<> builder(&edge);
  llvm::ValueToValueMapTy copies;
  llvm::Function* copy = change_type(*llvm::CloneFunction(const_cast<llvm::Function*>(&original), copies),
                                     builder.getVoidTy(), builder.getInt32Ty());
  stand_in(*copy, [&](llvm::IRBuilderBase&) { return Indices{nullptr, copy->getArg(0)}; });
  if (llvm::DISubprogram* scope = edge.getParent()->getSubprogram())
    builder.SetCurrentDebugLocation(llvm::DILocation::get(builder.getContext(), 0, 0, scope));
  llvm::CallInst* turn = nullptr;
  emit_loop(builder, builder.getInt32(width), [&](Value* lane) {
    turn = builder.CreateCall(copy, builder.CreateNUWAdd(kernel::position(builder, kernel::kThreadIndex), lane));
  });
  turn->getParent()->getTerminator()->setMetadata(
      llvm::LLVMContext::MD_loop, loop_marks(builder.getContext(), {kFallbackLoop, "llvm.loop.unroll.disable"}));
  builder.CreateRetVoid();
  inline_call(*turn);
  copy->eraseFromParent();
}

/// A block keeps its shape, and takes the place of `width` blocks side by side.
void spread_over_blocks(llvm::Function& function, const Grid& grid, unsigned width) {
  Value* block = nullptr;
  stand_in(function, [&](llvm::IRBuilderBase& builder) {
    Value* thread = kernel::position(builder, kernel::kThreadIndex);
    Value* per_block = builder.getInt32(grid.threads[0] / width);
    Value* first_block =
        builder.CreateMul(kernel::position(builder, kernel::kBlockIndex), builder.getInt32(width), "", true, true);
    Value* first_thread =
        builder.CreateMul(builder.CreateURem(thread, per_block), builder.getInt32(width), "", true, true);
    block = builder.CreateAdd(first_block, builder.CreateUDiv(thread, per_block), "", true, true);
    return Indices{block, first_thread};
  });
  if (grid.blocks[0] % width == 0) return;
  emit_before(*llvm::cast<llvm::Instruction>(block)->getNextNode(), [&](llvm::IRBuilderBase& builder) {
    emit_if(builder, builder.CreateICmpUGE(block, builder.getInt32(grid.blocks[0])), [&] { builder.CreateRetVoid(); });
  });
}

/// Gives the width. If it is above 1, the module's entry has been replaced.
unsigned widen_entry(llvm::Function& entry, const llvm::Function& original, const Grid& grid,
                     llvm::TargetMachine& machine, uint64_t resident_threads) {
  PassRunner runner(&machine);
  lanes::prepare(entry, runner);
  if (stack_slot_bytes(entry) != 0 || lanes::obstacle_in_code(entry) != nullptr) return 1;
  lanes::assume_interior(entry, grid, runner);
  const lanes::Analysis analysis(entry, kernel::kThreadIndex, true);
  const unsigned width = choose_width(analysis.schedule, analysis.shapes, grid, resident_threads);
  if (width <= 1) return 1;

  const llvm::TargetTransformInfo processor = machine.getTargetTransformInfo(entry);
  lanes::LaneBuilder builder(lanes::create_successor(entry), width, analysis, processor, /*is_unrolled=*/true);
  llvm::BasicBlock* edge = builder.create_block();
  lanes::widen_interior(builder, builder.getInt32(width - 1), *edge);
  run_one_by_one(*edge, original, width);
  lanes::replace_entry(entry, *edge->getParent());
  return width;
}

}  // namespace

std::optional<Grid> coarsen(llvm::Module& module, const Grid& grid, llvm::TargetMachine& machine,
                            uint64_t resident_threads) {
  llvm::ValueToValueMapTy copies;
  llvm::Function* original = llvm::CloneFunction(&entry_of(module), copies);
  const unsigned width = widen_entry(entry_of(module), *original, grid, machine, resident_threads);
  llvm::Function& entry = entry_of(module);
  PassRunner runner;
  if (width > 1) {
    spread_over_blocks(entry, grid, width);
    runner.run(entry, "sccp,simplifycfg,instcombine<no-verify-fixpoint>,infer-alignment");
  }
  if (width <= 1 || !are_accesses_aligned(entry)) {
    entry.eraseFromParent();
    original->setName(kernel::kEntryName);
    return std::nullopt;
  }
  original->eraseFromParent();
  runner.run(entry, "scalarizer<load-store>,instcombine<no-verify-fixpoint>,early-cse<memssa>,infer-alignment");
  Grid coarse = grid;
  coarse.blocks[0] = llvm::divideCeil(grid.blocks[0], width);
  return coarse;
}

}  // namespace cilica::translator::passes
