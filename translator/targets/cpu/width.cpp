#include "targets/cpu/width.h"

#include <cmath>

#include "passes/ir_utilities.h"
#include "passes/lanes/memory.h"
#include "passes/lanes/operations.h"
#include "targets/cpu/keep_in_step.h"

namespace cilica::translator::lanes {
namespace {

bool computes_reals(const llvm::Instruction& instruction) {
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst, llvm::PHINode, llvm::SelectInst, llvm::BitCastInst>(instruction))
    return false;
  const auto is_real = [](const llvm::Value* value) { return value->getType()->isFloatingPointTy(); };
  return is_real(&instruction) || llvm::any_of(instruction.operand_values(), is_real);
}

unsigned words_of(const llvm::Value& value) {
  const llvm::Type& type = *value.getType();
  if (type.isIntegerTy(1) || type.isVoidTy()) return 0;
  return type.isPointerTy() || type.getScalarSizeInBits() > 32 ? 2 : 1;
}

/// In simple instructions: what one thread pays, and what a register of threads pays.
struct Cost {
  double alone;
  double together;
};

Cost cost_of(const llvm::Instruction& instruction, const Shapes& shapes, const llvm::TargetTransformInfo& machine) {
  constexpr double kAtomic = 40;
  constexpr double kLaneStep = 6;
  const double width = native_width(machine);
  const Shape shape = shapes.of(instruction);
  if (llvm::isa<llvm::PHINode, llvm::GetElementPtrInst, llvm::ZExtInst, llvm::TruncInst>(instruction))
    return {0, shape.is_linear() ? 0 : 0.5};
  if (shape.is_linear()) return {1, 1};
  if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction)) {
    if (can_combine(instruction, shapes)) return {kAtomic, kAtomic + width};
    // Lanes take turns at it, which costs far more than an update of the worker's own memory does.
    const bool is_own = llvm::getAtomicSyncScopeID(&instruction) == llvm::SyncScope::SingleThread;
    const double update = is_own ? 2 : kAtomic;
    return {update, width * (update + (2 * kLaneStep))};
  }
  if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction)) {
    const bool is_linear = shapes.of(*llvm::getLoadStorePointerOperand(&instruction)).is_linear();
    const double scattered = (is_linear ? 2.5 : 4) * width;
    const std::array<double, 5> costs{2, 2, scattered / 2, scattered, kLaneStep * width};
    return {1, costs.at(static_cast<size_t>(access_of(instruction, shapes)))};
  }
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  if (call != nullptr && !has_vector_form(*call)) {
    // The maths functions' rare cases are the only calls with a body.
    return passes::defined_callee(*call) != nullptr ? Cost{0, 0} : Cost{kLaneStep, 2 * kLaneStep * width};
  }
  if (instruction.isIntDivRem() || instruction.getOpcode() == llvm::Instruction::FDiv) return {8, 2 * width};
  // One thread pays for mispredicting a choice that depends on its data.
  if (llvm::isa<llvm::SelectInst>(instruction)) return {3, 2};
  if (instruction.isTerminator()) return {1, 3};
  return {computes_reals(instruction) ? 2.0 : 1.0, 2.0 * std::max(words_of(instruction), 1U)};
}

std::vector<const llvm::Instruction*> accesses_in_lanes(const Analysis& analysis) {
  std::vector<const llvm::Instruction*> accesses;
  for (const Schedule::Stop& stop : analysis.schedule.stops()) {
    for (const llvm::Instruction& each : *stop.block) {
      if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(each) && !analysis.shapes.of(each).is_uniform())
        accesses.push_back(&each);
    }
  }
  return accesses;
}

/// The vector registers that a loop needs, at one register a 32-bit value: those it holds throughout, and two of its
/// widest to work in.
unsigned registers_needed(const llvm::Loop& loop, const Shapes& shapes) {
  llvm::SmallPtrSet<const llvm::Value*, 16> held;
  for (const llvm::PHINode& phi : loop.getHeader()->phis()) held.insert(&phi);
  for (const llvm::BasicBlock* block : loop.blocks()) {
    for (const llvm::Instruction& instruction : *block) {
      if (llvm::isa<llvm::PHINode>(instruction)) continue;
      held.insert_range(llvm::make_filter_range(
          instruction.operand_values(), [&](const llvm::Value* operand) { return loop.isLoopInvariant(operand); }));
    }
  }
  unsigned registers = 0;
  unsigned widest = 1;
  for (const llvm::Value* value : held) {
    const unsigned words = shapes.of(*value).is_linear() ? 0 : words_of(*value);
    registers += words;
    widest = std::max(widest, words);
  }
  return registers + (2 * widest);
}

}  // namespace

const char* obstacle_in_shapes(const Analysis& analysis) {
  const auto& [locals, schedule, shapes] = analysis;
  for (const Schedule::Stop& stop : schedule.stops()) {
    const bool flushes_denormals = stop.block->getModule()->getTargetTriple().isARM();
    for (const llvm::Instruction& instruction : *stop.block) {
      if (kernel::intrinsic_of(instruction) == kernel::Intrinsic::Yield && stop.waiting.any() &&
          !targets::is_only_for_pace(instruction))
        return "only some of its threads may reach a barrier or a warp call";
      if (flushes_denormals && !shapes.of(instruction).is_linear() &&
          (computes_reals(instruction) || instruction.isIntDivRem()))
        return "32-bit ARM's vector instructions do not compute exactly with floats";
    }
  }
  return nullptr;
}

unsigned native_width(const llvm::TargetTransformInfo& machine) {
  return std::max<unsigned>(machine.getRegisterBitWidth(llvm::TargetTransformInfo::RGK_FixedWidthVector) / 32, 1);
}

bool masks_are_dear(const Analysis& analysis) {
  constexpr size_t kMany = 4;
  // Lanes take turns at an atomic, and under a mask each must first be found.
  if (llvm::any_of(llvm::instructions(analysis.schedule.stops().front().block->getParent()),
                   llvm::IsaPred<llvm::AtomicRMWInst>))
    return true;
  const std::vector<const llvm::Instruction*> accesses = accesses_in_lanes(analysis);
  return accesses.size() >= kMany || llvm::any_of(accesses, [&](const llvm::Instruction* access) {
           return analysis.schedule.loops().getLoopFor(access->getParent()) != nullptr;
         });
}

bool lanes_pay(const Analysis& analysis, const llvm::TargetTransformInfo& machine) {
  const auto& [locals, schedule, shapes] = analysis;
  constexpr double kPassesPerLoop = 16;
  constexpr double kUnevenLoop = 1.5;
  // Keeping one thread's values across a barrier is dear.
  constexpr double kYield = 20;
  Cost total{0, 0};
  for (const Schedule::Stop& stop : schedule.stops()) {
    const double runs = std::pow(kPassesPerLoop, schedule.loops().getLoopDepth(stop.block));
    const llvm::Loop* loop = schedule.loops().getLoopFor(stop.block);
    const bool has_idle_lanes =
        loop != nullptr && schedule.stops()[schedule.number_of(*loop->getHeader())].waiting.any();
    for (const llvm::Instruction& instruction : *stop.block) {
      const bool yields = kernel::intrinsic_of(instruction) == kernel::Intrinsic::Yield;
      const Cost cost = yields ? Cost{kYield, kYield} : cost_of(instruction, shapes, machine);
      total.alone += runs * cost.alone;
      total.together += runs * cost.together * (has_idle_lanes ? kUnevenLoop : 1);
    }
  }
  return total.together < total.alone * native_width(machine);
}

unsigned best_width(const Analysis& analysis, const llvm::TargetTransformInfo& machine) {
  const auto& [locals, schedule, shapes] = analysis;
  constexpr size_t kLongKernel = 1000;
  const unsigned native = native_width(machine);
  if (schedule.stops().front().block->getParent()->getInstructionCount() > kLongKernel) return native;
  // A gather has latency enough to hide, and takes registers of its own.
  const bool gathers = llvm::any_of(accesses_in_lanes(analysis), [&](const llvm::Instruction* access) {
    return access_of(*access, analysis.shapes) >= Access::Scattered;
  });
  // Without a loop, the processor overlaps one vector with the next by itself.
  if (schedule.loops().empty()) return gathers ? native : 2 * native;
  unsigned needed = 1;
  for (const llvm::Loop* loop : schedule.loops().getLoopsInPreorder()) {
    if (loop->isInnermost()) needed = std::max(needed, registers_needed(*loop, shapes));
  }
  const unsigned registers = machine.getNumberOfRegisters(machine.getRegisterClassForType(true));
  return native * std::bit_floor(std::clamp(registers / needed, 1U, gathers ? 2U : 4U));
}

}  // namespace cilica::translator::lanes
