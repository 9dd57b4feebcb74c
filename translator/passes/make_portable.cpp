#include "passes/make_portable.h"

#include "kernel/limits.h"
#include "kernel/llvm_session.h"
#include "passes/apply_options.h"
#include "passes/find_writes.h"
#include "passes/inline_calls.h"
#include "passes/ir_utilities.h"
#include "passes/link_device_library.h"
#include "passes/lower_text.h"
#include "passes/map_loop_indices.h"
#include "passes/mend_alignment.h"
#include "passes/narrow_reals.h"
#include "passes/recursion.h"
#include "passes/resolve_allocations.h"
#include "passes/resolve_delegates.h"
#include "passes/share_stack_slots.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;

/// An atomic update of a variable needs no atomic instruction, and GPUs have none for a thread's own memory.
bool relax_private_atomics(llvm::Function& function) {
  bool changed = false;
  for (llvm::Instruction* instruction : instructions_of<llvm::Instruction>(function)) {
    const llvm::Value* address = atomic_address(*instruction);
    if (address == nullptr || !points_only_to(*address, llvm::IsaPred<llvm::AllocaInst>)) continue;
    make_non_atomic(*instruction);
    changed = true;
  }
  return changed;
}

/// Objects that hold objects dissolve a level at a time, and only then show what their delegates are.
bool simplify_for_delegates(llvm::Function& function, PassRunner& runner) {
  if (llvm::none_of(instructions_of<llvm::CallInst>(function), std::mem_fn(&llvm::CallInst::isIndirectCall)))
    return false;
  const unsigned before = function.getInstructionCount();
  runner.simplify(function);
  return function.getInstructionCount() < before;
}

/// Inlining shows sizes and delegates' targets; resolving those shows more to inline.
void flatten(kernel::Draft& draft, PassRunner& runner) {
  // A lambda that calls itself would be unrolled for ever.
  constexpr int kMaxDelegateRounds = 8;
  llvm::Module& module = draft.module();
  Inliner inliner(draft, runner);
  AllocationResolver allocations(draft);
  for (int delegate_rounds = 0;;) {
    bool changed = inliner.run();
    runner.run(module, "globaldce");
    for (llvm::Function& function : module) {
      if (&function != &entry_of(module) && !is_recursive(function)) continue;
      bool is_resolved = refuse_lost_writes(function);
      is_resolved |= allocations.resolve(function);
      is_resolved |= relax_private_atomics(function);
      if (is_resolved) runner.simplify(function);
      changed |= is_resolved;
    }
    if (delegate_rounds < kMaxDelegateRounds && call_known_delegates(entry_of(module))) {
      ++delegate_rounds;
    } else if (!changed && !simplify_for_delegates(entry_of(module), runner) && !dispatch_delegates(module) &&
               !resolve_kept_allocations(entry_of(module), runner)) {
      return;
    }
  }
}

void report_refusals(kernel::Draft& draft) {
  kernel::PortableKernel& kernel = draft.kernel();
  std::vector<kernel::PlacedRefusal> refusals;
  for (const llvm::CallInst* call : calls_to(draft.module(), Intrinsic::Refuse)) {
    kernel::Refusal refusal = draft.refusal(kernel::constant_operand(*call, 0));
    refusal.subject += kernel::literal_text(*call->getArgOperand(1));
    refusals.push_back({std::move(refusal), kernel.sources.chain_of(*call)});
  }
  llvm::append_range(refusals, unresolved_allocations(draft));
  llvm::append_range(refusals, misplaced_in_recursion(draft));
  if (refusals.empty()) return;
  std::ranges::stable_sort(refusals, [](const auto& left, const auto& right) {
    return std::ranges::lexicographical_compare(llvm::reverse(left.chain), llvm::reverse(right.chain));
  });
  kernel.refuse(refusals);
}

void check_memory_limits(kernel::Draft& draft) {
  const auto check = [&](const char* what, uint64_t bytes, uint32_t limit) {
    if (bytes <= limit) return;
    draft.refuse({kernel::RefusalCode::Limit, formatted("{0} {1:N} bytes, and may take {2:N}", what, bytes, limit)});
  };
  uint64_t frame_bytes = 0;
  for (llvm::Function& function : draft.module()) {
    frame_bytes += stack_slot_bytes(function) * (is_recursive(function) ? kernel::kMaxRecursionDepth : 1);
  }
  check("a thread's local arrays and structs take", frame_bytes, kernel::kMaxFrameBytes);
  check("its shared memory takes", static_shared_bytes(draft.module()), kernel::kMaxSharedBytes);
}

void number_fault_sites(kernel::Draft& draft) {
  std::vector<kernel::FaultSite>& sites = draft.kernel().fault_sites;
  lower_calls(draft.module(), Intrinsic::Raise, [&](llvm::IRBuilderBase& builder, llvm::CallInst& raise) {
    kernel::FaultSite site = draft.fault_reason(kernel::constant_operand(raise, 0));
    const std::string message = kernel::literal_text(*raise.getArgOperand(3));
    site.text += site.text.empty() || message.empty() ? message : ": " + message;
    site.chain = draft.kernel().sources.chain_of(raise);
    call(builder, Intrinsic::Fault, {builder.getInt32(sites.size()), raise.getArgOperand(1), raise.getArgOperand(2)});
    sites.push_back(std::move(site));
    return nullptr;
  });
}

}  // namespace

kernel::PortableKernel make_portable(kernel::Draft& draft, KernelOptions options) {
  llvm::Module& module = draft.module();
  kernel::verify(module);
  apply_options(draft, options);
  PassRunner runner;
  flatten(draft, runner);
  runner.run(module, "function(sroa,sccp,lower-constant-intrinsics,sccp,simplifycfg,instsimplify,adce),globaldce");
  report_refusals(draft);
  share_stack_slots(entry_of(module));
  check_memory_limits(draft);
  add_log_parameter(draft);

  find_writes(draft);
  map_loop_indices(draft);
  narrow_reals(module);
  // Before any pass that would believe a wrong alignment.
  mend_alignment(draft);
  limit_recursion(draft);
  number_fault_sites(draft);
  remove_outlines(module);
  unwind_recursion(module);
  runner.run(module, "function(dce),globaldce");
  link_device_library(module);
  kernel::verify(module);

  draft.kernel().bitcode = kernel::to_bitcode(module);
  return std::move(draft.kernel());
}

}  // namespace cilica::translator::passes
