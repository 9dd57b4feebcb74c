#include "passes/recursion.h"

#include <map>

#include "kernel/limits.h"
#include "passes/ir_utilities.h"

namespace cilica::translator::passes {
namespace {

using kernel::Intrinsic;

std::vector<llvm::Function*> recursive_functions(llvm::Module& module) {
  std::vector<llvm::Function*> functions;
  for (llvm::Function& function : module) {
    if (is_recursive(function)) functions.push_back(&function);
  }
  return functions;
}

llvm::Argument* last_parameter(llvm::Function& function) { return function.getArg(function.arg_size() - 1); }

/// Gives every recursive function one more parameter. `argument_for` makes its value at a call. Gives the new calls.
std::vector<llvm::CallInst*> add_parameter(
    llvm::Module& module, llvm::Type* type,
    llvm::function_ref<llvm::Value*(llvm::IRBuilderBase&, llvm::Function&)> argument_for) {
  for (llvm::Function* function : recursive_functions(module)) change_type(*function, function->getReturnType(), type);
  std::vector<llvm::CallInst*> calls;
  for (llvm::Function* function : recursive_functions(module)) {
    for (llvm::User* user : llvm::to_vector(function->users())) {
      auto* before = llvm::cast<llvm::CallInst>(user);
      llvm::IRBuilder<> builder(before);
      llvm::SmallVector<llvm::Value*> arguments(before->args());
      arguments.push_back(argument_for(builder, *before->getFunction()));
      calls.push_back(builder.CreateCall(function, arguments));
      before->replaceAllUsesWith(calls.back());
      before->eraseFromParent();
    }
  }
  return calls;
}

kernel::PlacedRefusal describe_cycle(const kernel::SourceMap& sources, llvm::Function& start) {
  std::vector<llvm::CallInst*> path;
  for (llvm::Function* at = &start;; at = path.back()->getCalledFunction()) {
    const auto seen = std::ranges::find(path, at, [](llvm::CallInst* call) { return call->getFunction(); });
    if (seen != path.end()) {
      path.erase(path.begin(), seen);
      break;
    }
    const std::vector<llvm::CallInst*> calls = instructions_of<llvm::CallInst>(*at);
    path.push_back(*std::ranges::find_if(calls, [](llvm::CallInst* call) { return defined_callee(*call) != nullptr; }));
  }
  std::string names;
  std::string first;
  for (const llvm::CallInst* call : path) {
    const kernel::CallChain chain = sources.chain_of(*call);
    for (const kernel::Frame& frame : llvm::reverse(chain)) {
      if (first.empty()) first = sources.name(frame);
      names += sources.name(frame) + " -> ";
    }
  }
  return {{kernel::RefusalCode::RecursionOnOpenCl, names + first}, sources.chain_of(*path.front())};
}

void return_nothing(llvm::IRBuilderBase& builder) {
  llvm::Type* type = builder.getCurrentFunctionReturnType();
  builder.CreateRet(type->isVoidTy() ? nullptr : llvm::Constant::getNullValue(type));
}

}  // namespace

std::vector<kernel::PlacedRefusal> misplaced_in_recursion(kernel::Draft& draft) {
  std::vector<kernel::PlacedRefusal> refusals;
  for (const Intrinsic collective :
       {Intrinsic::Barrier, Intrinsic::BarrierCount, Intrinsic::WarpBarrier, Intrinsic::Ballot, Intrinsic::Shuffle}) {
    for (const llvm::CallInst* call : calls_to(draft.module(), collective)) {
      if (!is_recursive(*call->getFunction())) continue;
      refusals.push_back(
          {{kernel::RefusalCode::InsideRecursion, "a barrier or a warp call"}, draft.kernel().sources.chain_of(*call)});
    }
  }
  return refusals;
}

void limit_recursion(kernel::Draft& draft) {
  llvm::Module& module = draft.module();
  if (recursive_functions(module).empty()) return;
  draft.kernel().recursion = describe_cycle(draft.kernel().sources, *recursive_functions(module).front());

  const auto depth_of_callee = [](llvm::IRBuilderBase& builder, llvm::Function& caller) -> llvm::Value* {
    return is_recursive(caller) ? builder.CreateAdd(last_parameter(caller), builder.getInt32(1)) : builder.getInt32(1);
  };
  const uint32_t reason = draft.add_fault_reason(FaultKind::Recursion, {});
  for (llvm::CallInst* recursive_call :
       add_parameter(module, llvm::Type::getInt32Ty(module.getContext()), depth_of_callee)) {
    emit_before(*recursive_call, [&](llvm::IRBuilderBase& builder) {
      llvm::Value* depth = recursive_call->getArgOperand(recursive_call->arg_size() - 1);
      emit_if(builder, builder.CreateICmpUGT(depth, builder.getInt32(kernel::kMaxRecursionDepth)), [&] {
        call(builder, Intrinsic::Raise,
             {builder.getInt32(reason), builder.getInt64(0), builder.getInt64(kernel::kMaxRecursionDepth),
              llvm::ConstantPointerNull::get(builder.getPtrTy())});
        builder.CreateUnreachable();
      });
    });
  }
}

void unwind_recursion(llvm::Module& module) {
  if (recursive_functions(module).empty()) return;
  // Cells of eight bytes: the fault's three operands, then one for each distinct thing that is asked about the launch.
  constexpr unsigned kFaultCells = 3;
  constexpr uint32_t kNoFault = UINT32_MAX;
  llvm::Function& entry = entry_of(module);
  llvm::IRBuilder<> start(&entry.getEntryBlock().front());
  llvm::AllocaInst* context = start.CreateAlloca(start.getInt64Ty());
  const auto context_in = [&](llvm::Function& function) -> llvm::Value* {
    return is_recursive(function) ? static_cast<llvm::Value*>(last_parameter(function)) : context;
  };
  const auto cell = [&](llvm::IRBuilderBase& builder, size_t index) {
    return builder.CreateConstGEP1_32(builder.getInt64Ty(), context_in(*builder.GetInsertBlock()->getParent()), index);
  };
  const std::vector<llvm::CallInst*> calls = add_parameter(
      module, start.getPtrTy(), [&](llvm::IRBuilderBase&, llvm::Function& caller) { return context_in(caller); });
  start.SetInsertPoint(entry.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  start.CreateStore(start.getInt32(kNoFault), context);

  std::map<std::pair<Intrinsic, llvm::Value*>, size_t> cells;
  for (const Intrinsic input :
       {Intrinsic::Arguments, Intrinsic::Report, Intrinsic::Array, Intrinsic::Position, Intrinsic::DynamicShared}) {
    for (llvm::CallInst* asked : calls_to(module, input)) {
      if (!is_recursive(*asked->getFunction())) continue;
      const llvm::SmallVector<llvm::Value*> arguments(asked->args());
      const auto [found, is_new] =
          cells.emplace(std::pair(input, arguments.empty() ? nullptr : arguments[0]), kFaultCells + cells.size());
      if (is_new) start.CreateStore(call(start, input, arguments), cell(start, found->second));
      llvm::IRBuilder<> builder(asked);
      asked->replaceAllUsesWith(builder.CreateLoad(asked->getType(), cell(builder, found->second)));
      asked->eraseFromParent();
    }
  }
  context->setAllocatedType(llvm::ArrayType::get(start.getInt64Ty(), kFaultCells + cells.size()));

  for (llvm::CallInst* fault : calls_to(module, Intrinsic::Fault)) {
    if (!is_recursive(*fault->getFunction())) continue;
    const llvm::SmallVector<llvm::Value*> operands(fault->args());
    llvm::IRBuilder<> builder(reopen_block(*fault));
    for (const auto& [index, operand] : llvm::enumerate(operands)) builder.CreateStore(operand, cell(builder, index));
    return_nothing(builder);
  }
  for (llvm::CallInst* recursive_call : calls) {
    emit_before(*recursive_call->getNextNode(), [&](llvm::IRBuilderBase& builder) {
      llvm::Value* site = builder.CreateLoad(builder.getInt32Ty(), cell(builder, 0));
      emit_if(builder, builder.CreateICmpNE(site, builder.getInt32(kNoFault)), [&] {
        if (is_recursive(*recursive_call->getFunction())) return return_nothing(builder);
        call(builder, Intrinsic::Fault,
             {site, builder.CreateLoad(builder.getInt64Ty(), cell(builder, 1)),
              builder.CreateLoad(builder.getInt64Ty(), cell(builder, 2))});
        builder.CreateUnreachable();
      });
    });
  }
}

}  // namespace cilica::translator::passes
