#include "passes/regroup/coarsen.h"

#include <bit>

#include "passes/ir_utilities.h"
#include "passes/lanes/memory.h"
#include "passes/regroup/one_for_many.h"
#include "passes/stand_in.h"

namespace cilica::translator::passes {
namespace {

using llvm::Value;

constexpr uint64_t kAccessBytes = 16;
/// These count every lane. Past them a thread would need too many registers.
constexpr uint64_t kMaxInstructions = 3000;
constexpr uint64_t kMaxInstructionsWithLoops = 1000;
constexpr uint64_t kMaxWidthWithLoops = 4;

/// The longest step in memory from a thread to its neighbour. It is 0 if some access would be made worse.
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
      if (!shape.is_linear() || shape.stride <= 0 || access == lanes::Access::LaneByLane) return 0;
      widest = std::max<uint64_t>(widest, shape.stride);
      if (++streams > kMostStreams) widest = std::max(widest, kFilterCell);
    }
  }
  return widest;
}

/// Lanes that are switched off compute it too, and their senseless operands take its slow way.
bool has_masked_root_or_division(const lanes::Schedule::Stop& stop) {
  return stop.waiting.any() && llvm::any_of(*stop.block, [](const llvm::Instruction& each) {
           const auto* call = llvm::dyn_cast<llvm::CallInst>(&each);
           return each.getOpcode() == llvm::Instruction::FDiv ||
                  (call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::sqrt);
         });
}

unsigned choose_width(const lanes::Schedule& schedule, uint64_t cell, const Grid& grid, uint64_t fewest_threads) {
  if (llvm::any_of(schedule.stops(), has_masked_root_or_division)) return 1;
  const bool has_loops = !schedule.loops().empty();
  const uint64_t size = schedule.stops().front().block->getParent()->getInstructionCount();
  return std::bit_floor(
      std::min({kAccessBytes / cell, thread_count(grid) / fewest_threads, has_loops ? kMaxWidthWithLoops : kAccessBytes,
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
    return Indices{{kernel::kBlockIndex, block}, {kernel::kThreadIndex, first_thread}};
  });
  if (grid.blocks[0] % width != 0) return_at(block, grid.blocks[0]);
}

}  // namespace

Coarsening coarsen(llvm::Module& module, const Grid& grid, unsigned width, llvm::TargetMachine& machine,
                   uint64_t fewest_threads) {
  Attempt attempt(module);
  const unsigned most = std::bit_floor(std::min(grid.blocks[0], 1U << std::countr_zero(grid.threads[0])));
  Coarsening result;
  if (most > 1 && attempt.prepare(grid, machine)) {
    const lanes::Analysis analysis(entry_of(module), kernel::kThreadIndex, lanes::Running::UpToRowEnd);
    if (const uint64_t cell = widest_cell(analysis.schedule, analysis.shapes)) {
      result.is_possible = true;
      result.width =
          std::clamp(width != 0 ? width : choose_width(analysis.schedule, cell, grid, fewest_threads), 1U, most);
      if (result.width > 1) attempt.widen(analysis, result.width, machine);
    }
  }
  llvm::Function& entry = entry_of(module);
  PassRunner runner;
  if (result.width > 1) {
    spread_over_blocks(entry, grid, result.width);
    runner.run(entry, "sccp,simplifycfg,instcombine<no-verify-fixpoint>,infer-alignment");
    result.is_possible = are_accesses_aligned(entry);
  }
  if (result.width == 1 || !result.is_possible) {
    attempt.undo();
    return result;
  }
  attempt.keep();
  runner.run(entry, "scalarizer<load-store>,instcombine<no-verify-fixpoint>,early-cse<memssa>,infer-alignment");
  result.grid = grid;
  result.grid->blocks[0] = llvm::divideCeil(grid.blocks[0], result.width);
  return result;
}

}  // namespace cilica::translator::passes
