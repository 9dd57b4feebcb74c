#include "passes/ir_utilities.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "kernel/limits.h"
#include "kernel/portable_kernel.h"
#include "support/errors.h"

namespace cilica::translator::passes {
namespace {

constexpr llvm::Align kSharedAlignment = llvm::Align::Constant<16>();

llvm::BasicBlock* new_block(llvm::IRBuilderBase& builder) {
  llvm::BasicBlock* current = builder.GetInsertBlock();
  return llvm::BasicBlock::Create(builder.getContext(), "", current->getParent(), current->getNextNode());
}

}  // namespace

llvm::Function& entry_of(llvm::Module& module) { return *module.getFunction(kernel::kEntryName); }

llvm::Function* defined_callee(const llvm::CallInst& call) {
  llvm::Function* callee = call.getCalledFunction();
  return callee != nullptr && !callee->isDeclaration() ? callee : nullptr;
}

void inline_call(llvm::CallInst& call) {
  llvm::InlineFunctionInfo info;
  const llvm::InlineResult result = llvm::InlineFunction(call, info, false, nullptr, /*InsertLifetime=*/false);
  if (!result.isSuccess()) internal_error(formatted("cannot inline: {0}", result.getFailureReason()));
}

llvm::Function* change_type(llvm::Function& function, llvm::Type* result, llvm::ArrayRef<llvm::Type*> more_parameters) {
  llvm::SmallVector<llvm::Type*> parameters(function.getFunctionType()->params());
  parameters.append(more_parameters.begin(), more_parameters.end());
  llvm::Function* changed = llvm::Function::Create(llvm::FunctionType::get(result, parameters, false),
                                                   function.getLinkage(), "", function.getParent());
  changed->takeName(&function);
  changed->copyAttributesFrom(&function);
  changed->setSubprogram(function.getSubprogram());
  changed->splice(changed->begin(), &function);
  for (auto [before, after] : llvm::zip(function.args(), changed->args())) before.replaceAllUsesWith(&after);
  function.replaceAllUsesWith(changed);
  function.eraseFromParent();
  return changed;
}

llvm::BasicBlock* reopen_block(llvm::CallInst& call) {
  llvm::BasicBlock* block = call.getParent();
  block->getTerminator()->eraseFromParent();
  call.eraseFromParent();
  return block;
}

void emit_if(llvm::IRBuilderBase& builder, llvm::Value* condition, llvm::function_ref<void()> body) {
  llvm::BasicBlock* after = new_block(builder);
  llvm::BasicBlock* then = new_block(builder);
  builder.CreateCondBr(condition, then, after);
  builder.SetInsertPoint(then);
  body();
  if (builder.GetInsertBlock()->getTerminator() == nullptr) builder.CreateBr(after);
  builder.SetInsertPoint(after);
}

void emit_loop(llvm::IRBuilderBase& builder, llvm::Value* count, llvm::function_ref<void(llvm::Value*)> body) {
  llvm::BasicBlock* before = builder.GetInsertBlock();
  llvm::BasicBlock* header = new_block(builder);
  builder.CreateBr(header);
  builder.SetInsertPoint(header);
  llvm::PHINode* index = builder.CreatePHI(count->getType(), 2);
  index->addIncoming(llvm::ConstantInt::get(count->getType(), 0), before);
  body(index);
  llvm::Value* next = builder.CreateNUWAdd(index, llvm::ConstantInt::get(count->getType(), 1));
  index->addIncoming(next, builder.GetInsertBlock());
  llvm::BasicBlock* after = new_block(builder);
  builder.CreateCondBr(builder.CreateICmpNE(next, count), header, after);
  builder.SetInsertPoint(after);
}

llvm::MDNode* loop_marks(llvm::LLVMContext& context, llvm::ArrayRef<const char*> names) {
  const auto mark = [&](const char* name) -> llvm::MDNode* {
    return llvm::MDNode::get(context, llvm::MDString::get(context, name));
  };
  return llvm::makePostTransformationMetadata(context, nullptr, {}, llvm::map_to_vector(names, mark));
}

void emit_before(llvm::Instruction& instruction, llvm::function_ref<void(llvm::IRBuilderBase&)> body) {
  llvm::BasicBlock* head = instruction.getParent();
  llvm::BasicBlock* tail = head->splitBasicBlock(&instruction);
  head->getTerminator()->eraseFromParent();
  llvm::IRBuilder<> builder(head);
  builder.SetCurrentDebugLocation(instruction.getDebugLoc());
  body(builder);
  builder.CreateBr(tail);
}

llvm::Instruction* duplicate_if(llvm::Instruction& instruction, llvm::Value* condition) {
  llvm::Instruction* then_end = nullptr;
  llvm::Instruction* else_end = nullptr;
  llvm::SplitBlockAndInsertIfThenElse(condition, instruction.getIterator(), &then_end, &else_end);
  llvm::BasicBlock* after = instruction.getParent();
  llvm::Instruction* copy = instruction.clone();
  copy->insertBefore(then_end->getIterator());
  instruction.moveBefore(else_end->getIterator());
  if (!instruction.use_empty()) {
    llvm::PHINode* merged = llvm::PHINode::Create(instruction.getType(), 2, "", after->begin());
    instruction.replaceAllUsesWith(merged);
    merged->addIncoming(copy, copy->getParent());
    merged->addIncoming(&instruction, instruction.getParent());
  }
  return copy;
}

llvm::Constant* create_shared(llvm::Module& module, uint64_t bytes) {
  llvm::LLVMContext& context = module.getContext();
  auto* type = llvm::ArrayType::get(llvm::Type::getInt8Ty(context),
                                    llvm::alignTo(std::max<uint64_t>(bytes, 1), kSharedAlignment));
  auto* shared = new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::InternalLinkage,
                                          llvm::UndefValue::get(type), formatted("shared{0}", module.global_size()),
                                          nullptr, llvm::GlobalValue::NotThreadLocal, kernel::kShared);
  shared->setAlignment(kSharedAlignment);
  return llvm::ConstantExpr::getAddrSpaceCast(shared, llvm::PointerType::getUnqual(context));
}

uint32_t static_shared_bytes(const llvm::Module& module) {
  uint64_t bytes = 0;
  for (const llvm::GlobalVariable& global : module.globals()) {
    if (global.getAddressSpace() == kernel::kShared)
      bytes += module.getDataLayout().getTypeAllocSize(global.getValueType());
  }
  return static_cast<uint32_t>(std::min<uint64_t>(bytes, UINT32_MAX));
}

uint64_t stack_slot_bytes(llvm::Function& function) {
  uint64_t bytes = 0;
  for (const llvm::AllocaInst* slot : instructions_of<llvm::AllocaInst>(function)) {
    bytes += llvm::alignTo(function.getDataLayout().getTypeAllocSize(slot->getAllocatedType()), 8);
  }
  return bytes;
}

bool is_recursive(const llvm::Function& function) { return function.hasFnAttribute("cilica-recursive"); }

uint32_t estimate_stack_bytes(llvm::Module& module) {
  constexpr uint64_t kCallBytes = 64;
  constexpr uint64_t kMaxSpilledValues = 4096;
  uint64_t once = 0;
  uint64_t largest_recursive = 0;
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    // At worst, each value is spilled to a slot of its own.
    uint64_t spills = 0;
    uint64_t widest = 8;
    for (const llvm::Instruction& each : llvm::instructions(function)) {
      if (!each.getType()->isSized()) continue;
      const uint64_t bytes = llvm::alignTo(module.getDataLayout().getTypeStoreSize(each.getType()), 8);
      spills += bytes;
      widest = std::max(widest, bytes);
    }
    const uint64_t frame = kCallBytes + stack_slot_bytes(function) + std::min(spills, widest * kMaxSpilledValues);
    if (is_recursive(function)) {
      largest_recursive = std::max(largest_recursive, frame);
    } else {
      once += frame;
    }
  }
  return static_cast<uint32_t>(once + largest_recursive * (kernel::kMaxRecursionDepth + 1));
}

std::vector<llvm::Value*> follow_pointer(llvm::Value& pointer, llvm::function_ref<void(llvm::Use&)> visit) {
  llvm::SetVector<llvm::Value*, std::vector<llvm::Value*>> derived;
  derived.insert(&pointer);
  for (size_t i = 0; i < derived.size(); ++i) {
    for (llvm::Use& use : derived[i]->uses()) {
      llvm::User* user = use.getUser();
      const auto* call = llvm::dyn_cast<llvm::CallInst>(user);
      if (llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst, llvm::InsertValueInst, llvm::FreezeInst>(
              user)) {
        derived.insert(user);
      } else if (llvm::isa<llvm::ExtractValueInst>(user)) {
        if (user->getType()->isPointerTy()) derived.insert(user);
      } else if (call != nullptr && defined_callee(*call) != nullptr && call->isArgOperand(&use)) {
        derived.insert(defined_callee(*call)->getArg(call->getArgOperandNo(&use)));
      } else {
        visit(use);
      }
    }
  }
  return derived.takeVector();
}

bool lets_escape(const llvm::Use& use) {
  const llvm::User* user = use.getUser();
  if (llvm::isa<llvm::StoreInst>(user)) return use.getOperandNo() != llvm::StoreInst::getPointerOperandIndex();
  if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(user)) return use.getOperandNo() != 0;
  return !llvm::isa<llvm::LoadInst, llvm::ICmpInst, llvm::MemIntrinsic>(user) && !kernel::intrinsic_of(*user);
}

std::optional<uint32_t> argument_offset(const llvm::Value& value) {
  const auto* load = llvm::dyn_cast<llvm::LoadInst>(&value);
  if (load == nullptr) return std::nullopt;
  int64_t offset = 0;
  const llvm::Value* base =
      llvm::GetPointerBaseWithConstantOffset(load->getPointerOperand(), offset, load->getDataLayout());
  return kernel::intrinsic_of(*base) == kernel::Intrinsic::Arguments ? std::optional<uint32_t>(offset) : std::nullopt;
}

llvm::Value* atomic_address(llvm::Instruction& instruction) {
  return llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(instruction) ? instruction.getOperand(0) : nullptr;
}

void make_non_atomic(llvm::Instruction& atomic) {
  if (auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&atomic)) {
    llvm::lowerAtomicRMWInst(update);
  } else {
    llvm::lowerAtomicCmpXchgInst(llvm::cast<llvm::AtomicCmpXchgInst>(&atomic));
  }
}

bool points_only_to(const llvm::Value& pointer, llvm::function_ref<bool(const llvm::Value&)> test) {
  llvm::SmallVector<const llvm::Value*> objects;
  llvm::getUnderlyingObjects(&pointer, objects, nullptr, /*MaxLookup=*/0);
  return llvm::all_of(objects, [&](const llvm::Value* object) { return test(*object); });
}

}  // namespace cilica::translator::passes
