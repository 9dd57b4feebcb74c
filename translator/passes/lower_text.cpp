#include "passes/lower_text.h"

#include "kernel/intrinsics.h"

namespace cilica::translator::passes {

using kernel::Intrinsic;

void add_log_parameter(kernel::Draft& draft) {
  if (calls_to(draft.module(), Intrinsic::Log).empty()) return;
  Parameter log;
  log.name = "the log of printed text";
  log.type = ValueType::UInt32;
  log.size = log.alignment = sizeof(uint32_t);
  log.rank = 1;
  log.may_be_written = true;
  log.argument = UINT32_MAX;
  const uint32_t index = draft.parameter_for(std::move(log));
  draft.kernel().signature.prints = true;
  lower_calls(draft.module(), Intrinsic::Log, [&](llvm::IRBuilderBase& builder, llvm::CallInst&) {
    return call(builder, Intrinsic::Array, builder.getInt32(index));
  });
}

void remove_outlines(llvm::Module& module) {
  lower_calls(module, Intrinsic::Outline,
              [](llvm::IRBuilderBase&, llvm::CallInst& outline) { return outline.getArgOperand(0); });
}

}  // namespace cilica::translator::passes
