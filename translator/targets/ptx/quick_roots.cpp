#include "targets/ptx/quick_roots.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace cilica::translator::targets {
namespace {

using llvm::Instruction;
using llvm::Value;
namespace match = llvm::PatternMatch;

constexpr size_t kFewestSites = 3;
constexpr size_t kMaxInstructionsPerSite = 30;
constexpr size_t kMaxInstructions = 600;

bool is_exact_float(const Value& value) {
  const auto* operation = llvm::dyn_cast<llvm::FPMathOperator>(&value);
  return operation != nullptr && value.getType()->isFloatTy() && !operation->hasApproxFunc();
}

bool is_root(const Value& value) {
  return is_exact_float(value) && match::match(&value, match::m_Sqrt(match::m_Value()));
}

bool is_site(const Value& value) {
  return is_root(value) ||
         (is_exact_float(value) && match::match(&value, match::m_FDiv(match::m_FPOne(), match::m_Value())));
}

/// The instructions from `first` on that can run twice, and on wrong values.
std::vector<Instruction*> stretch_from(Instruction& first) {
  std::vector<Instruction*> stretch;
  llvm::DenseSet<const Value*> doubtful;
  for (Instruction* at = &first; !at->isTerminator() && stretch.size() < kMaxInstructions; at = at->getNextNode()) {
    const bool has_doubtful_operand =
        llvm::any_of(at->operand_values(), [&](const Value* each) { return doubtful.contains(each); });
    const auto* call = llvm::dyn_cast<llvm::CallInst>(at);
    if (at->mayHaveSideEffects() || (call != nullptr && call->isConvergent()) ||
        (has_doubtful_operand && (at->mayReadFromMemory() || at->isIntDivRem())))
      break;
    if (has_doubtful_operand || is_site(*at)) doubtful.insert(at);
    stretch.push_back(at);
  }
  return stretch;
}

/// These are the ranges and the steps that ptxas uses, for every architecture from sm_75 to sm_120.
Value* emit_quick_way(llvm::IRBuilderBase& builder, Instruction& site, Value*& is_in_range) {
  llvm::Type* real = builder.getFloatTy();
  const auto fma = [&](Value* x, Value* y, Value* z) {
    return builder.CreateIntrinsic(real, llvm::Intrinsic::fma, {x, y, z});
  };
  Value* x = site.getOperand(is_root(site) ? 0 : 1);
  Value* bits = builder.CreateBitCast(x, builder.getInt32Ty());
  if (is_root(site)) {
    is_in_range = builder.CreateAnd(
        is_in_range,
        builder.CreateICmpULE(builder.CreateSub(bits, builder.getInt32(0x0d000000)), builder.getInt32(0x727fffff)));
    Value* inverse = builder.CreateIntrinsic(llvm::Intrinsic::nvvm_rsqrt_approx_ftz_f, {x});
    Value* root = builder.CreateFMul(x, inverse);
    return fma(fma(builder.CreateFNeg(root), root, x), builder.CreateFMul(inverse, llvm::ConstantFP::get(real, 0.5)),
               root);
  }
  // A root of this stretch is in range if its own operand is.
  const auto* operand = llvm::dyn_cast<Instruction>(x);
  if (operand == nullptr || operand->getParent() != site.getParent() || !is_root(*operand)) {
    Value* exponent = builder.CreateAnd(builder.CreateAdd(bits, builder.getInt32(0x01800000)), 0x7f800000);
    is_in_range = builder.CreateAnd(is_in_range, builder.CreateICmpUGT(exponent, builder.getInt32(0x01ffffff)));
  }
  Value* inverse = builder.CreateIntrinsic(llvm::Intrinsic::nvvm_rcp_approx_ftz_f, {x});
  return fma(inverse, fma(builder.CreateFNeg(inverse), x, llvm::ConstantFP::get(real, 1)), inverse);
}

/// Gives the block that follows the stretch.
llvm::BasicBlock* speculate(llvm::ArrayRef<Instruction*> stretch) {
  llvm::BasicBlock* quick = stretch.front()->getParent()->splitBasicBlock(stretch.front());
  llvm::BasicBlock* after = quick->splitBasicBlock(stretch.back()->getNextNode());
  llvm::ValueToValueMapTy copies;
  llvm::BasicBlock* slow = llvm::CloneBasicBlock(quick, copies, "", quick->getParent());
  llvm::remapInstructionsInBlocks({slow}, copies);

  llvm::IRBuilder<> builder(after, after->begin());
  for (Instruction* each : stretch) {
    if (!each->isUsedOutsideOfBlock(quick)) continue;
    llvm::PHINode* merged = builder.CreatePHI(each->getType(), 2);
    each->replaceUsesOutsideBlock(merged, quick);
    merged->addIncoming(each, quick);
    merged->addIncoming(copies[each], slow);
  }

  Value* is_in_range = builder.getTrue();
  std::vector<std::pair<Instruction*, Value*>> replacements;
  for (Instruction* each : stretch) {
    builder.SetInsertPoint(each);
    if (is_site(*each)) replacements.emplace_back(each, emit_quick_way(builder, *each, is_in_range));
  }
  for (const auto& [site, result] : replacements) {
    site->replaceAllUsesWith(result);
    site->eraseFromParent();
  }
  quick->getTerminator()->eraseFromParent();
  llvm::IRBuilder<>(quick).CreateCondBr(is_in_range, after, slow,
                                        llvm::MDBuilder(quick->getContext()).createLikelyBranchWeights());
  return after;
}

}  // namespace

void take_roots_quickly(llvm::Function& function) {
  for (llvm::BasicBlock* block : llvm::to_vector(llvm::make_pointer_range(function))) {
    for (Instruction* at = &block->front(); at != nullptr;) {
      std::vector<Instruction*> stretch = is_site(*at) ? stretch_from(*at) : std::vector<Instruction*>();
      while (!stretch.empty() && !is_site(*stretch.back())) stretch.pop_back();
      const auto sites =
          static_cast<size_t>(llvm::count_if(stretch, [](const Instruction* each) { return is_site(*each); }));
      const bool pays = sites >= kFewestSites && stretch.size() <= sites * kMaxInstructionsPerSite;
      at = pays ? &speculate(stretch)->front() : at->getNextNode();
    }
  }
}

}  // namespace cilica::translator::targets
