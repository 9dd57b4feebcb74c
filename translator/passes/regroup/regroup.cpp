#include "passes/regroup/regroup.h"

#include "passes/emulate_collectives.h"
#include "passes/ir_utilities.h"
#include "passes/lanes/prepare.h"
#include "passes/regroup/coarsen.h"
#include "passes/regroup/merge_blocks.h"
#include "passes/specialise.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;

bool threads_cooperate(llvm::Module& module) {
  const auto is_called = [&](Intrinsic intrinsic) { return !calls_to(module, intrinsic).empty(); };
  return static_shared_bytes(module) != 0 || !warp_calls(entry_of(module)).empty() ||
         llvm::any_of(std::array{Intrinsic::Barrier, Intrinsic::BarrierCount, Intrinsic::DynamicShared}, is_called);
}

}  // namespace

std::optional<Grid> regroup(llvm::Module& module, const Signature& signature, const Variant& variant,
                            llvm::TargetMachine& machine, uint64_t resident_threads) {
  const std::optional<Grid> own = known_grid(variant);
  if (!own || signature.prints || threads_cooperate(module) || lanes::obstacle_in_module(module) != nullptr ||
      lanes::obstacle_in_code(entry_of(module)) != nullptr) {
    return std::nullopt;
  }
  std::optional<Grid> grid = merge_blocks(module, signature, variant, resident_threads);
  if (!grid && variant.arrays_are_aligned) grid = coarsen(module, *own, machine, resident_threads);
  if (grid) specialise(module, signature, {grid->threads, grid->blocks, {}});
  return grid;
}

}  // namespace cilica::translator::passes
