#include "targets/cpu/vectorise.h"

#include "passes/ir_utilities.h"
#include "passes/lanes/prepare.h"
#include "passes/lanes/widen.h"
#include "passes/pass_runner.h"
#include "targets/cpu/first_lanes.h"
#include "targets/cpu/width.h"

namespace cilica::translator::lanes {
namespace {

using kernel::Intrinsic;

constexpr uint64_t kMaxSlotBytes = 256 << 10;
constexpr unsigned kMinWidth = 4;

void allow_wide_registers(llvm::Function& function) {
  function.addFnAttr("prefer-vector-width", "512");
  function.addFnAttr("min-legal-vector-width", "512");
}

}  // namespace

Outcome vectorise(llvm::Module& module, llvm::TargetMachine& machine, const Wishes& wishes) {
  passes::PassRunner runner(&machine);
  llvm::Function& entry = passes::entry_of(module);
  if (wishes.width == 1) return {1, "CILICA_CPU_LANES is 1"};
  if (wishes.row_length != 0 && wishes.row_length < kMinWidth) return {1, "its blocks have too few threads along x"};
  if (const char* obstacle = obstacle_in_module(module)) return {1, obstacle};
  prepare(entry, runner);
  if (const char* obstacle = obstacle_in_code(entry)) return {1, obstacle};

  const LocalArrays locals(entry);
  runner.run(entry, "loop-simplify,lcssa");
  const bool yields = !calls_to(module, Intrinsic::Yield).empty();
  Schedule schedule(entry);
  const Shapes shapes(schedule, locals, wishes.axis, !yields);
  if (const char* obstacle = obstacle_in_shapes(schedule, shapes)) return {1, obstacle};

  allow_wide_registers(entry);
  const llvm::TargetTransformInfo processor = machine.getTargetTransformInfo(entry);
  if (native_width(processor) == 1) return {1, "the processor has no vector instructions"};
  unsigned width = wishes.width;
  if (width == 0) {
    if (!lanes_pay(schedule, shapes, processor))
      return {1, "its threads' accesses to memory are too scattered to gain"};
    width = best_width(schedule, shapes, processor);
    // Blocks with barriers are often tiles of 16 by 16.
    if (wishes.row_length != 0 || yields)
      width = std::min(width, std::bit_ceil(wishes.row_length != 0 ? wishes.row_length : 16));
  }
  while (width > kMinWidth && width * passes::stack_slot_bytes(entry) > kMaxSlotBytes) width /= 2;

  llvm::Function* widened = llvm::Function::Create(entry.getFunctionType(), entry.getLinkage(), "", module);
  widened->copyAttributesFrom(&entry);
  LaneBuilder builder(*widened, width, shapes, locals, processor);
  builder.SetInsertPoint(builder.create_block());
  widen(builder, schedule, emit_first_lanes(builder, wishes.row_length));
  replace_entry(entry, *widened);
  return {width};
}

}  // namespace cilica::translator::lanes
