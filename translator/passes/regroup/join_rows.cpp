// The rows are taken from as many blocks. For the while, a thread's index along z says from which.
#include "passes/regroup/join_rows.h"

#include <numeric>

#include "passes/ir_utilities.h"
#include "passes/loop_analyses.h"
#include "passes/regroup/one_for_many.h"
#include "passes/specialise.h"
#include "passes/stand_in.h"

namespace cilica::translator::passes {
namespace {

using kernel::Position;
using llvm::Value;

constexpr auto kRow = static_cast<Position>(kernel::kThreadIndex + 2);
constexpr uint64_t kMaxInstructions = 800;

/// How to get from a block to one that has the same columns.
struct Stride {
  uint32_t axis;
  uint64_t blocks;
};

/// In a grid of one dimension, a division by a constant gives away the length of a row.
std::optional<Stride> find_stride(llvm::Function& entry, const Grid& grid) {
  if (grid.blocks[1] > 1) return Stride{1, 1};
  for (const llvm::BinaryOperator* each : instructions_of<llvm::BinaryOperator>(entry)) {
    const auto* length = llvm::dyn_cast<llvm::ConstantInt>(each->getOperand(1));
    if (each->isIntDivRem() && length != nullptr && length->getValue().sge(kernel::kWarpSize) &&
        length->getValue().isIntN(31))
      return Stride{0, std::lcm(length->getZExtValue(), uint64_t{grid.threads[0]}) / grid.threads[0]};
  }
  return std::nullopt;
}

/// Gives the grid in which a block stands for `rows` of them, each as one layer of threads.
Grid stack_blocks(llvm::Function& entry, const Grid& grid, Stride stride, unsigned rows) {
  const auto which = static_cast<Position>(kernel::kBlockIndex + stride.axis);
  const uint32_t count = grid.blocks.at(stride.axis);
  Value* block = nullptr;
  stand_in(entry, [&](llvm::IRBuilderBase& builder) {
    const auto times = [&](Value* value, uint64_t factor) {
      return builder.CreateMul(value, builder.getInt32(factor), "", true, true);
    };
    const auto plus = [&](Value* left, Value* right) { return builder.CreateAdd(left, right, "", true, true); };
    Value* own = kernel::position(builder, which);
    Value* step = builder.getInt32(stride.blocks);
    Value* first = plus(times(builder.CreateUDiv(own, step), stride.blocks * rows), builder.CreateURem(own, step));
    block = plus(first, times(kernel::position(builder, kRow), stride.blocks));
    return Indices{{which, block}, {kRow, builder.getInt32(0)}};
  });
  if (count % (stride.blocks * rows) != 0) return_at(block, count);
  Grid stacked = grid;
  stacked.blocks.at(stride.axis) = llvm::divideCeil(count, stride.blocks * rows) * stride.blocks;
  stacked.threads[2] = rows;
  return stacked;
}

bool rows_share_reads(const lanes::Analysis& along_rows, const lanes::Analysis& across_rows) {
  bool share = false;
  for (const lanes::Schedule::Stop& stop : across_rows.schedule.stops()) {
    if (stop.diverges) return false;
    for (const llvm::Instruction& each : *stop.block) {
      if (each.mayWriteToMemory() && !llvm::isa<llvm::StoreInst>(each)) return false;
      share |= llvm::isa<llvm::LoadInst>(each) && across_rows.schedule.loops().getLoopFor(stop.block) != nullptr &&
               across_rows.shapes.of(each).is_uniform() && !along_rows.shapes.of(each).is_uniform();
    }
  }
  return share;
}

bool try_to_widen(llvm::Module& module, const Grid& stacked, llvm::TargetMachine& machine) {
  Attempt attempt(module);
  llvm::Function& entry = entry_of(module);
  if (attempt.prepare(stacked, machine) && entry.getInstructionCount() * stacked.threads[2] <= kMaxInstructions) {
    const lanes::Analysis along_rows(entry, kernel::kThreadIndex, lanes::Running::Any);
    const lanes::Analysis across_rows(entry, kRow, lanes::Running::All);
    if (rows_share_reads(along_rows, across_rows)) {
      attempt.widen(across_rows, stacked.threads[2], machine);
      attempt.keep();
      return true;
    }
  }
  attempt.undo();
  return false;
}

}  // namespace

std::optional<Grid> join_rows(llvm::Module& module, const Grid& grid, unsigned rows, llvm::TargetMachine& machine) {
  const std::optional<Stride> stride = find_stride(entry_of(module), grid);
  if (!stride || grid.threads[2] != 1 || stride->blocks * rows > grid.blocks.at(stride->axis) ||
      LoopAnalyses(entry_of(module)).loops.empty())
    return std::nullopt;

  Attempt attempt(module);
  Grid joined = stack_blocks(entry_of(module), grid, *stride, rows);
  specialise_grid(entry_of(module), joined);
  if (!try_to_widen(module, joined, machine)) {
    attempt.undo();
    return std::nullopt;
  }
  attempt.keep();
  joined.threads[2] = 1;
  specialise_grid(entry_of(module), joined);
  PassRunner().run(entry_of(module), "sccp,simplifycfg,scalarizer<load-store>,instsimplify,early-cse,simplifycfg,adce");
  return joined;
}

}  // namespace cilica::translator::passes
