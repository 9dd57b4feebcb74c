#include "targets/cpu/vectorise.h"

#include <llvm/Transforms/Utils/Cloning.h>

#include "passes/emulate_collectives.h"
#include "passes/ir_utilities.h"
#include "passes/lanes/interior.h"
#include "passes/lanes/look_ahead.h"
#include "passes/lanes/widen.h"
#include "passes/stand_in.h"
#include "targets/cpu/block_loop.h"
#include "targets/cpu/width.h"

namespace cilica::translator::lanes {
namespace {

using kernel::Intrinsic;

constexpr uint64_t kMaxSlotBytes = 256 << 10;
constexpr unsigned kMinWidth = 4;
/// Blocks with barriers are often tiles of 16 by 16.
constexpr unsigned kUsualTile = 16;

/// The lanes have done what unrolling would, and have used up the registers.
void forbid_unrolling(llvm::Function& function) {
  const llvm::DominatorTree dominators(function);
  const llvm::LoopInfo loops(dominators);
  for (const llvm::Loop* loop : loops.getLoopsInPreorder())
    loop->setLoopID(passes::loop_marks(function.getContext(), {"llvm.loop.unroll.disable"}));
}

/// Shows LLVM each lane's place in its warp.
void note_alignment_of_vectors(llvm::Function& function, unsigned width) {
  passes::stand_in(function, [&](llvm::IRBuilderBase& builder) {
    return passes::Indices{
        {kernel::kThreadIndex, builder.CreateAnd(kernel::position(builder, kernel::kThreadIndex), ~(width - 1))}};
  });
}

/// Tells the block loop how many threads this vector takes, and gives their mask.
llvm::Value* take_lanes(LaneBuilder& builder, llvm::Value* last) {
  targets::take_threads(builder, builder.CreateNUWAdd(last, builder.getInt32(1)));
  llvm::Type* bits = builder.getIntNTy(builder.width);
  llvm::Value* idle = builder.CreateZExtOrTrunc(builder.CreateNUWSub(builder.getInt32(builder.width - 1), last), bits);
  return builder.CreateBitCast(builder.CreateLShr(llvm::Constant::getAllOnesValue(bits), idle),
                               builder.wide(builder.getInt1Ty()));
}

class Vectoriser {
 public:
  Vectoriser(llvm::Function& entry, llvm::TargetMachine& machine, const Wishes& wishes)
      : entry_(entry),
        wishes_(wishes),
        runner_(&machine),
        processor_(machine.getTargetTransformInfo(entry)),
        yields_(!calls_to(*entry.getParent(), Intrinsic::Yield).empty()),
        is_warp_(!passes::warp_calls(entry).empty()) {}

  Outcome run() {
    if (native_width(processor_) == 1) return {1, "the processor has no vector instructions"};
    prepare(entry_, runner_);
    if (const char* obstacle = obstacle_in_code(entry_)) return {1, obstacle};
    general_.emplace(entry_, wishes_.axis, yields_ || is_warp_ ? Running::Any : Running::UpToRowEnd);
    if (const char* obstacle = obstacle_in_shapes(*general_)) return {1, obstacle};
    llvm::Function* interior = analyse_interior();
    const unsigned width = choose_width();
    if (width > 1) emit(width);
    if (interior != nullptr) interior->eraseFromParent();
    return width > 1 ? Outcome{width} : Outcome{1, "its threads' accesses to memory are too scattered to gain"};
  }

 private:
  /// Most vectors are away from any edge, and a second version spares them their masks. Null if there is none.
  llvm::Function* analyse_interior() {
    constexpr size_t kMaxInstructions = 1500;
    if (!wishes_.grid || yields_ || is_warp_ || passes::stack_slot_bytes(entry_) != 0 ||
        entry_.getInstructionCount() > kMaxInstructions || !masks_are_dear(*general_)) {
      return nullptr;
    }
    llvm::ValueToValueMapTy copies;
    llvm::Function* copy = llvm::CloneFunction(&entry_, copies);
    if (assume_interior(*copy, *wishes_.grid, runner_) || !general_->shapes.row_divisions().empty())
      interior_.emplace(*copy, wishes_.axis, Running::UpToRowEnd);
    return copy;
  }

  [[nodiscard]] unsigned choose_width() const {
    if (is_warp_) return kernel::kWarpSize;
    unsigned width = wishes_.width;
    if (width == 0) {
      const Analysis& usual = interior_ ? *interior_ : *general_;
      if (!lanes_pay(usual, processor_)) return 1;
      width = best_width(usual, processor_);
      if (wishes_.row_length != 0 || yields_)
        width = std::min(width, std::bit_ceil(wishes_.row_length != 0 ? wishes_.row_length : kUsualTile));
    }
    while (width > kMinWidth && width * passes::stack_slot_bytes(entry_) > kMaxSlotBytes) width /= 2;
    return width;
  }

  /// A vector ends with the block's row.
  llvm::Value* last_on_offer(LaneBuilder& builder) const {
    llvm::Value* count = builder.getInt32(builder.width);
    if (wishes_.row_length == 0 || wishes_.row_length % builder.width != 0 || !general_->shapes.row_divisions().empty())
      count = builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, count, targets::threads_on_offer(builder));
    return builder.CreateNUWSub(count, builder.getInt32(1));
  }

  void emit(unsigned width) {
    llvm::Function& widened = create_successor(entry_);
    std::optional<LaneBuilder> fast;
    if (interior_) fast.emplace(widened, width, *interior_, processor_, /*is_unrolled=*/false);
    LaneBuilder builder(widened, width, *general_, processor_, /*is_unrolled=*/false);
    if (fast) widen_interior(*fast, last_on_offer(*fast), *builder.GetInsertBlock());
    widen(builder, take_lanes(builder, last_lane_in_rows(builder, last_on_offer(builder))));
    replace_entry(entry_, widened);
    if (is_warp_) note_alignment_of_vectors(widened, width);
    forbid_unrolling(widened);
  }

  llvm::Function& entry_;
  const Wishes& wishes_;
  passes::PassRunner runner_;
  llvm::TargetTransformInfo processor_;
  bool yields_;
  bool is_warp_;
  std::optional<Analysis> general_;
  std::optional<Analysis> interior_;
};

}  // namespace

Outcome vectorise(llvm::Module& module, llvm::TargetMachine& machine, const Wishes& wishes) {
  if (wishes.width == 1) return {1, "CILICA_CPU_LANES is 1"};
  if (wishes.width == 0 && wishes.row_length != 0 && wishes.row_length < kMinWidth)
    return {1, "its blocks have too few threads along x"};
  if (const char* obstacle = obstacle_in_module(module)) return {1, obstacle};
  llvm::Function& entry = passes::entry_of(module);
  entry.addFnAttr("prefer-vector-width", "512");
  entry.addFnAttr("min-legal-vector-width", "512");
  return Vectoriser(entry, machine, wishes).run();
}

}  // namespace cilica::translator::lanes
