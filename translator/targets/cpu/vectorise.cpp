#include "targets/cpu/vectorise.h"

#include "passes/emulate_collectives.h"
#include "passes/ir_utilities.h"
#include "passes/lanes/look_ahead.h"
#include "passes/lanes/prepare.h"
#include "passes/lanes/widen.h"
#include "passes/pass_runner.h"
#include "passes/regroup/stand_in.h"
#include "targets/cpu/block_loop.h"
#include "targets/cpu/width.h"

namespace cilica::translator::lanes {
namespace {

using kernel::Intrinsic;

constexpr uint64_t kMaxSlotBytes = 256 << 10;
constexpr unsigned kMinWidth = 4;

/// The lanes have done what unrolling would, and have used up the registers.
void forbid_unrolling(llvm::Function& function) {
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  for (const llvm::Loop* loop : loops.getLoopsInPreorder())
    loop->setLoopID(passes::loop_marks(function.getContext(), {"llvm.loop.unroll.disable"}));
}

/// Chooses how many threads this vector takes, tells the block loop, and gives their mask.
llvm::Value* emit_first_lanes(LaneBuilder& builder, unsigned row_length) {
  llvm::Value* count = builder.getInt32(builder.width);
  if (row_length == 0 || row_length % builder.width != 0 || !builder.shapes.row_divisions().empty())
    count = builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, count, targets::threads_on_offer(builder));
  llvm::Value* last = last_lane_in_rows(builder, builder.CreateNUWSub(count, builder.getInt32(1)));
  targets::take_threads(builder, builder.CreateNUWAdd(last, builder.getInt32(1)));
  llvm::Type* bits = builder.getIntNTy(builder.width);
  llvm::Value* idle = builder.CreateZExtOrTrunc(builder.CreateNUWSub(builder.getInt32(builder.width - 1), last), bits);
  return builder.CreateBitCast(builder.CreateLShr(llvm::Constant::getAllOnesValue(bits), idle),
                               builder.wide(builder.getInt1Ty()));
}

/// Shows LLVM each lane's place in its warp.
void note_alignment_of_vectors(llvm::Function& function, unsigned width) {
  passes::stand_in(function, [&](llvm::IRBuilderBase& builder) {
    return passes::Indices{nullptr, builder.CreateAnd(kernel::position(builder, kernel::kThreadIndex), ~(width - 1))};
  });
}

void allow_wide_registers(llvm::Function& function) {
  function.addFnAttr("prefer-vector-width", "512");
  function.addFnAttr("min-legal-vector-width", "512");
}

}  // namespace

Outcome vectorise(llvm::Module& module, llvm::TargetMachine& machine, const Wishes& wishes) {
  passes::PassRunner runner(&machine);
  llvm::Function& entry = passes::entry_of(module);
  if (wishes.width == 1) return {1, "CILICA_CPU_LANES is 1"};
  if (wishes.width == 0 && wishes.row_length != 0 && wishes.row_length < kMinWidth)
    return {1, "its blocks have too few threads along x"};
  if (const char* obstacle = obstacle_in_module(module)) return {1, obstacle};
  prepare(entry, runner);
  if (const char* obstacle = obstacle_in_code(entry)) return {1, obstacle};

  isolate_faults(entry);
  const LocalArrays locals(entry);
  runner.run(entry, "loop-simplify,lcssa");
  const bool yields = !calls_to(module, Intrinsic::Yield).empty();
  const bool is_warp = !passes::warp_calls(entry).empty();
  Schedule schedule(entry);
  const Shapes shapes(schedule, locals, wishes.axis, !yields && !is_warp);
  if (const char* obstacle = obstacle_in_shapes(schedule, shapes)) return {1, obstacle};

  allow_wide_registers(entry);
  const llvm::TargetTransformInfo processor = machine.getTargetTransformInfo(entry);
  if (native_width(processor) == 1) return {1, "the processor has no vector instructions"};
  unsigned width = is_warp ? kernel::kWarpSize : wishes.width;
  if (width == 0) {
    if (!lanes_pay(schedule, shapes, processor))
      return {1, "its threads' accesses to memory are too scattered to gain"};
    width = best_width(schedule, shapes, processor);
    // Blocks with barriers are often tiles of 16 by 16.
    if (wishes.row_length != 0 || yields)
      width = std::min(width, std::bit_ceil(wishes.row_length != 0 ? wishes.row_length : 16));
  }
  while (!is_warp && width > kMinWidth && width * passes::stack_slot_bytes(entry) > kMaxSlotBytes) width /= 2;

  llvm::Function& widened = create_successor(entry);
  LaneBuilder builder(widened, width, shapes, locals, processor, /*is_unrolled=*/false);
  widen(builder, schedule, emit_first_lanes(builder, wishes.row_length));
  replace_entry(entry, widened);
  if (is_warp) note_alignment_of_vectors(widened, width);
  forbid_unrolling(widened);
  return {width};
}

}  // namespace cilica::translator::lanes
