#include "targets/opencl/opencl.h"

#include <llvm/IR/CycleInfo.h>
#include <llvm/IR/DebugInfo.h>

#include "kernel/llvm_session.h"
#include "passes/emulate_collectives.h"
#include "passes/hoist_checks.h"
#include "passes/ir_utilities.h"
#include "passes/pass_runner.h"
#include "targets/machine_code.h"
#include "targets/opencl/address_spaces.h"
#include "targets/opencl/barrier_loop.h"
#include "targets/opencl/expand_operations.h"
#include "targets/opencl/printer.h"

namespace cilica::translator::targets {
namespace {

using kernel::Intrinsic;

void refuse_what_the_device_lacks(const kernel::PortableKernel& kernel, llvm::Module& module,
                                  const OpenClTarget& target) {
  std::vector<kernel::PlacedRefusal> refusals;
  if (kernel.recursion) refusals.push_back(*kernel.recursion);
  const auto is_double = [](const llvm::Value* value) { return value->getType()->isDoubleTy(); };
  for (llvm::Instruction& instruction : llvm::instructions(passes::entry_of(module))) {
    const char* feature = nullptr;
    if (!target.has_float64 && (is_double(&instruction) || llvm::any_of(instruction.operand_values(), is_double)))
      feature = "double";
    if (!target.has_int64_atomics && passes::atomic_address(instruction) != nullptr &&
        instruction.getOperand(1)->getType()->getPrimitiveSizeInBits() == 64) {
      feature = "64-bit atomic operations";
    }
    if (feature != nullptr)
      refusals.push_back({{kernel::RefusalCode::DeviceFeature, feature}, kernel.sources.chain_of(instruction)});
  }
  if (llvm::any_of(refusals, [](const auto& each) { return !each.chain.empty(); })) {
    std::erase_if(refusals, [](const auto& each) { return each.chain.empty(); });
  }
  if (!refusals.empty()) kernel.refuse(refusals);
}

/// Those that `DeviceSource` describes. The argument block is the one in private memory.
llvm::SmallVector<llvm::Type*> entry_parameters(llvm::LLVMContext& context, const Signature& signature,
                                                bool uses_dynamic_shared) {
  const size_t buffers = 1 + llvm::count_if(signature.parameters, [](const Parameter& each) { return each.rank != 0; });
  llvm::SmallVector<llvm::Type*> types(buffers, llvm::PointerType::get(context, kernel::kGlobal));
  types.push_back(llvm::PointerType::get(context, kernel::kPrivate));
  if (uses_dynamic_shared) types.push_back(llvm::PointerType::get(context, kernel::kShared));
  return types;
}

void lower_launch_values(llvm::Function& entry, const Signature& signature) {
  llvm::Module& module = *entry.getParent();
  const auto generic = [&](llvm::IRBuilderBase& builder, size_t parameter) {
    return builder.CreateAddrSpaceCast(entry.getArg(parameter), builder.getPtrTy());
  };
  const auto buffers_before = [&](size_t end) {
    return 1 + llvm::count_if(llvm::ArrayRef(signature.parameters).take_front(end),
                              [](const Parameter& each) { return each.rank != 0; });
  };
  const size_t block = buffers_before(signature.parameters.size());
  lower_calls(module, Intrinsic::Report,
              [&](llvm::IRBuilderBase& builder, llvm::CallInst&) { return generic(builder, 0); });
  lower_calls(module, Intrinsic::Array, [&](llvm::IRBuilderBase& builder, llvm::CallInst& array) {
    const size_t index = kernel::constant_operand(array, 0);
    llvm::Value* offset =
        builder.CreateLoad(builder.getInt64Ty(), kernel::argument_at(builder, signature.parameters.at(index).offset));
    return builder.CreatePtrAdd(generic(builder, buffers_before(index)), offset);
  });
  lower_calls(module, Intrinsic::Arguments,
              [&](llvm::IRBuilderBase& builder, llvm::CallInst&) { return generic(builder, block); });
  lower_calls(module, Intrinsic::DynamicShared,
              [&](llvm::IRBuilderBase& builder, llvm::CallInst&) { return generic(builder, block + 1); });
}

/// OpenCL C leaves irreducible loops to the vendor.
void make_loops_reducible(llvm::Function& function, passes::PassRunner& runner) {
  // The pass that mends them cannot handle a switch.
  runner.run(function, "lower-switch,dce");
  llvm::CycleInfo cycles;
  cycles.compute(function);
  const auto is_irreducible = [&](const llvm::BasicBlock& block) {
    const llvm::Cycle* cycle = cycles.getCycle(&block);
    return cycle != nullptr && !cycle->isReducible();
  };
  // It also loses a phi's value where one branch leads to two entries of a loop, so each edge gets a block first.
  if (llvm::any_of(function, is_irreducible)) runner.run(function, "break-crit-edges,fix-irreducible,dce");
}

}  // namespace

DeviceSource to_opencl(const kernel::PortableKernel& kernel, const Variant& /*variant*/, llvm::Module& module,
                       const OpenClTarget& target) {
  refuse_what_the_device_lacks(kernel, module, target);
  llvm::StripDebugInfo(module);
  DeviceSource source;
  source.entry = entry_symbol(kernel.name);
  source.uses_dynamic_shared = !calls_to(module, Intrinsic::DynamicShared).empty();

  passes::PassRunner runner;
  passes::hoist_checks(passes::entry_of(module), runner);
  passes::emulate_barriers(module);
  passes::emulate_warp_calls(module);
  llvm::Function& entry =
      build_barrier_loop(module, entry_parameters(module.getContext(), kernel.signature, source.uses_dynamic_shared));
  entry.setName(source.entry);
  lower_launch_values(entry, kernel.signature);

  runner.run(entry, "sroa,early-cse,simplifycfg,adce");
  expand_operations(entry);
  assign_address_spaces(entry, runner);
  make_loops_reducible(entry, runner);
  runner.run(module, "globaldce");
  kernel::verify(module);

  source.static_shared_bytes = passes::static_shared_bytes(module);
  source.text = print_opencl(entry, kernel.signature.block_bytes);
  return source;
}

}  // namespace cilica::translator::targets
