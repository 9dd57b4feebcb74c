#include "targets/cpu/cpu.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>

#include "passes/emulate_collectives.h"
#include "passes/hoist_checks.h"
#include "passes/ir_utilities.h"
#include "passes/lanes/memory.h"
#include "passes/regroup/regroup.h"
#include "passes/specialise.h"
#include "targets/cpu/block_loop.h"
#include "targets/cpu/keep_in_step.h"
#include "targets/cpu/scalar_comparisons.h"
#include "targets/cpu/thread_guards.h"
#include "targets/cpu/vectorise.h"
#include "targets/cpu/wide_masks.h"
#include "targets/cpu/width.h"
#include "targets/machine_code.h"

namespace cilica::translator {
namespace targets {
namespace {

using kernel::Intrinsic;

constexpr uint64_t kTestResidentThreads = 8;

std::string host_features() {
  llvm::SubtargetFeatures features;
  for (const auto& [name, is_present] : llvm::sys::getHostCPUFeatures()) features.AddFeature(name, is_present);
  return features.getString();
}

std::unique_ptr<llvm::TargetMachine> host_machine(llvm::Module& module, const CpuTarget& target) {
  llvm::Triple triple(llvm::sys::getProcessTriple());
  if (triple.isARM()) triple = llvm::Triple("armv7-unknown-linux-gnueabihf");
  if (!target.features.empty()) return target_machine_for(module, triple, "generic", target.features);
  return target_machine_for(module, triple, llvm::sys::getHostCPUName(), host_features());
}

/// One worker runs a whole block, so nothing within a block needs the processor's help to stay in order. Atomics are
/// only marked here, since lanes that update one cell must still take turns.
void relax_block_synchronisation(llvm::Module& module) {
  const auto is_shared = [](const llvm::Value& object) {
    return llvm::isa<llvm::GlobalVariable>(object) || kernel::intrinsic_of(object) == Intrinsic::DynamicShared;
  };
  for (llvm::Instruction* instruction : passes::instructions_of<llvm::Instruction>(passes::entry_of(module))) {
    const llvm::Value* address = passes::atomic_address(*instruction);
    if (address != nullptr && passes::points_only_to(*address, is_shared))
      llvm::setAtomicSyncScopeID(instruction, llvm::SyncScope::SingleThread);
  }
  lower_calls(module, Intrinsic::Fence, [](llvm::IRBuilderBase& builder, llvm::CallInst& fence) {
    if (kernel::constant_operand(fence, 0) != 0) builder.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent);
    return nullptr;
  });
}

void lower_relaxed_atomics(llvm::Function& entry) {
  for (llvm::Instruction* instruction : passes::instructions_of<llvm::Instruction>(entry)) {
    if (passes::atomic_address(*instruction) != nullptr &&
        llvm::getAtomicSyncScopeID(instruction) == llvm::SyncScope::SingleThread)
      passes::make_non_atomic(*instruction);
  }
}

std::vector<GatheredTotal> gather_totals(llvm::Module& module, const Signature& signature, const Variant& variant) {
  constexpr uint64_t kMaxBytes = 256 << 10;
  // Clearing and merging a table must cost little beside the launch's own updates.
  uint64_t max_bytes = 1;
  for (const uint32_t size : llvm::concat<const uint32_t>(variant.block, variant.grid))
    max_bytes = std::min(max_bytes * (size != 0 ? size : kMaxBytes), kMaxBytes);
  std::vector<GatheredTotal> gathered;
  const std::vector<passes::Total> totals = passes::find_totals(module, signature, variant, max_bytes);
  passes::drop_fences_of(module, totals);
  for (const passes::Total& total : totals) {
    gathered.push_back({total, passes::create_shared(module, total.bytes())});
    total.redirect(module, gathered.back().table);
  }
  return gathered;
}

/// Plans how the block loop calls the entry, and rewrites the entry to match.
BlockPlan plan_blocks(llvm::Module& module, const Signature& signature, const Variant& variant, const CpuTarget& target,
                      llvm::TargetMachine& machine, CpuImage& image) {
  passes::emulate_barriers(module);
  const bool rows_are_warps = variant.block[0] != 0 && variant.block[0] % kernel::kWarpSize == 0;
  if (!rows_are_warps) passes::emulate_warp_calls(module);
  image.needs.static_shared_bytes = passes::static_shared_bytes(module);
  BlockPlan plan;
  plan.threads_are_apart = image.needs.static_shared_bytes == 0 && calls_to(module, Intrinsic::DynamicShared).empty() &&
                           calls_to(module, Intrinsic::Yield).empty() &&
                           passes::warp_calls(passes::entry_of(module)).empty();
  keep_in_step(module, variant);
  // Every core must get whole vectors of them.
  const bool are_many = variant.grid[0] >= 16 && uint64_t{variant.grid[0]} * variant.grid[1] * variant.grid[2] >= 4096;
  plan.totals = gather_totals(module, signature, variant);
  relax_block_synchronisation(module);

  lanes::Wishes wishes{target.lanes, kernel::kThreadIndex, variant.block[0], passes::known_grid(variant)};
  if (plan.threads_are_apart && variant.block == std::array<uint32_t, 3>{1, 1, 1} && (are_many || target.lanes != 0)) {
    wishes.axis = kernel::kBlockIndex;
    wishes.row_length = 0;
  }
  const lanes::Outcome outcome =
      signature.prints ? lanes::Outcome{1, "it prints"} : lanes::vectorise(module, machine, wishes);
  plan.lanes = outcome.width;
  if (outcome.obstacle == nullptr) {
    plan.lane_axis = wishes.axis;
  } else {
    image.obstacle = outcome.obstacle;
    passes::emulate_warp_calls(module);
  }
  lower_relaxed_atomics(passes::entry_of(module));
  return plan;
}

/// For ARMv7, where LLVM 22 cannot select `minimum` and `maximum` of doubles.
void expand_min_and_max(llvm::Function& function) {
  for (auto* call : passes::instructions_of<llvm::IntrinsicInst>(function)) {
    const bool is_min = call->getIntrinsicID() == llvm::Intrinsic::minimum;
    if (!is_min && call->getIntrinsicID() != llvm::Intrinsic::maximum) continue;
    llvm::IRBuilder<> builder(call);
    llvm::Value* a = call->getArgOperand(0);
    llvm::Value* b = call->getArgOperand(1);
    llvm::Type* bits = a->getType()->getWithNewType(builder.getIntNTy(a->getType()->getScalarSizeInBits()));
    // Equal values differ at most in the sign of zero.
    llvm::Value* tie = builder.CreateBinOp(is_min ? llvm::Instruction::Or : llvm::Instruction::And,
                                           builder.CreateBitCast(a, bits), builder.CreateBitCast(b, bits));
    llvm::Value* result = builder.CreateSelect(builder.CreateFCmpOLT(a, b), is_min ? a : b, is_min ? b : a);
    result = builder.CreateSelect(builder.CreateFCmpOEQ(a, b), builder.CreateBitCast(tie, a->getType()), result);
    call->replaceAllUsesWith(builder.CreateSelect(builder.CreateFCmpUNO(a, b), builder.CreateFAdd(a, b), result));
    call->eraseFromParent();
  }
}

}  // namespace

CpuImage to_cpu(const kernel::PortableKernel& kernel, const Variant& variant, llvm::Module& module,
                const CpuTarget& target) {
  llvm::StripDebugInfo(module);
  const auto machine = host_machine(module, target);
  passes::PassRunner runner(machine.get());
  CpuImage image;
  if (target.regroups)
    static_cast<Regrouping&>(image.needs) =
        passes::regroup(module, kernel.signature, variant, *machine, kTestResidentThreads);
  const Variant launched =
      image.needs.grid ? Variant{image.needs.grid->threads, image.needs.grid->blocks, {}} : variant;
  const BlockPlan plan = plan_blocks(module, kernel.signature, launched, target, *machine, image);
  if (plan.lanes == 1) expect_guards_to_pass(passes::entry_of(module));
  passes::hoist_checks(passes::entry_of(module), runner);
  llvm::Function& entry = build_block_loop(module, kernel.signature, launched, plan, image.needs);
  entry.setName(entry_symbol(kernel.name));
  if (plan.lanes == 1 && !is_huge(entry)) {
    runner.run(entry, "sroa,simplifycfg,early-cse,loop-mssa(licm)");
    passes::hoist_checks(entry, runner);
  }

  for (llvm::Function& function : module) {
    function.removeFnAttr(llvm::Attribute::Convergent);
    if (module.getTargetTriple().isARM()) expand_min_and_max(function);
    // A large frame must not step over the stack's guard page.
    if (!function.isDeclaration() && !module.getTargetTriple().isARM()) function.addFnAttr("probe-stack", "inline-asm");
  }
  optimize(module, runner);
  const llvm::TargetTransformInfo processor = machine->getTargetTransformInfo(entry);
  if (plan.lanes > 1 && !lanes::has_mask_registers(processor)) widen_masks(entry, lanes::native_width(processor));
  if (module.getTargetTriple().isARM()) compare_floats_one_by_one(module);
  image.needs.stack_bytes = passes::estimate_stack_bytes(module);
  image.object = run_back_end(module, *machine, llvm::CodeGenFileType::ObjectFile);
  return image;
}

}  // namespace targets

std::string describe_host() { return llvm::sys::getHostCPUName().str() + targets::host_features(); }

}  // namespace cilica::translator
