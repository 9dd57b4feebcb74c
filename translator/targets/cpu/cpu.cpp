#include "targets/cpu/cpu.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>

#include "passes/emulate_collectives.h"
#include "passes/hoist_checks.h"
#include "passes/ir_utilities.h"
#include "targets/cpu/block_loop.h"
#include "targets/cpu/loader.h"
#include "targets/cpu/scalar_comparisons.h"
#include "targets/cpu/thread_guards.h"
#include "targets/machine_code.h"

namespace cilica::translator::targets {
namespace {

using kernel::Intrinsic;

std::unique_ptr<llvm::TargetMachine> host_machine(llvm::Module& module, const CpuTarget& target) {
  llvm::Triple triple(llvm::sys::getProcessTriple());
  if (triple.isARM()) triple = llvm::Triple("armv7-unknown-linux-gnueabihf");
  if (!target.features.empty()) return target_machine_for(module, triple, "generic", target.features);
  llvm::SubtargetFeatures features;
  for (const auto& [name, is_present] : llvm::sys::getHostCPUFeatures()) features.AddFeature(name, is_present);
  return target_machine_for(module, triple, llvm::sys::getHostCPUName(), features.getString());
}

/// One worker runs a whole block, so nothing within a block needs the processor's help to stay in order.
void relax_block_synchronisation(llvm::Module& module) {
  const auto is_shared = [](const llvm::Value& object) {
    return llvm::isa<llvm::GlobalVariable>(object) || kernel::intrinsic_of(object) == Intrinsic::DynamicShared;
  };
  for (llvm::Instruction* instruction : passes::instructions_of<llvm::Instruction>(passes::entry_of(module))) {
    const llvm::Value* address = passes::atomic_address(*instruction);
    if (address != nullptr && passes::points_only_to(*address, is_shared)) passes::make_non_atomic(*instruction);
  }
  lower_calls(module, Intrinsic::Fence, [](llvm::IRBuilderBase& builder, llvm::CallInst& fence) {
    if (kernel::constant_operand(fence, 0) != 0) builder.CreateFence(llvm::AtomicOrdering::SequentiallyConsistent);
    return nullptr;
  });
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

CpuCode to_cpu(const kernel::PortableKernel& kernel, llvm::Module& module, const CpuTarget& target) {
  llvm::StripDebugInfo(module);
  const auto machine = host_machine(module, target);
  CpuCode code;
  expect_guards_to_pass(passes::entry_of(module));
  passes::emulate_collectives(module);
  relax_block_synchronisation(module);
  const std::string symbol = entry_symbol(kernel.name);
  llvm::Function& entry = build_block_loop(module, kernel.signature, code);
  entry.setName(symbol);
  passes::PassRunner runner(machine.get());
  if (!is_huge(entry)) {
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
  if (module.getTargetTriple().isARM()) compare_floats_one_by_one(module);
  const std::string object = run_back_end(module, *machine, llvm::CodeGenFileType::ObjectFile);
  code.stack_bytes = passes::estimate_stack_bytes(module);
  load_object(object, symbol, code);
  return code;
}

}  // namespace cilica::translator::targets
