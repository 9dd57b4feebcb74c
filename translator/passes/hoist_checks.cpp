#include "passes/hoist_checks.h"

#include <llvm/Analysis/InstSimplifyFolder.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include "passes/ir_utilities.h"
#include "passes/loop_analyses.h"

namespace cilica::translator::passes {
namespace {

using llvm::SCEV;

/// Larger loops spend little of their time on checks, and copying them slows compilation.
constexpr size_t kMaxLoopInstructions = 600;
constexpr size_t kMaxFunctionInstructions = 10'000;
/// With steps of 32 bits and this few passes a loop, the extremes of an index fit in 64 bits.
constexpr uint64_t kMaxPasses = 1 << 28;
constexpr size_t kMaxNesting = 8;

/// One loop's share of an index.
struct Stride {
  const SCEV* step;
  const SCEV* last_pass;
};

/// `start + strides` stands in `predicate` to `bound`, at a use that may then be replaced by `expected`.
struct Check {
  llvm::Use* use;
  bool expected;
  llvm::CmpInst::Predicate predicate;
  const SCEV* start;
  const SCEV* bound;
  llvm::SmallVector<Stride, 2> strides;
};

struct Plan {
  llvm::Loop* loop;
  std::vector<Check> checks;
  llvm::Value* all_pass = nullptr;
};

std::optional<bool> expected_outcome(const llvm::Instruction& branch) {
  constexpr uint64_t kOdds = 1000;
  uint64_t if_true = 0;
  uint64_t if_false = 0;
  if (!llvm::isa<llvm::BranchInst>(branch) || !llvm::extractBranchWeights(branch, if_true, if_false))
    return std::nullopt;
  if (if_true > kOdds * if_false) return true;
  if (if_false > kOdds * if_true) return false;
  return std::nullopt;
}

class Planner {
 public:
  explicit Planner(llvm::Function& function)
      : analyses_(function), evolution_(analyses_.evolution), expander_(evolution_, "", /*PreserveLCSSA=*/true) {}

  /// No two of the loops are nested.
  std::vector<Plan> plan() {
    std::vector<Plan> plans;
    for (llvm::SmallVector<llvm::Loop*> waiting(analyses_.loops.begin(), analyses_.loops.end()); !waiting.empty();) {
      llvm::Loop* loop = waiting.pop_back_val();
      if (llvm::getBooleanLoopAttribute(loop, kFallbackLoop)) continue;
      Plan plan{loop, can_copy(*loop) ? checks_in(*loop) : std::vector<Check>()};
      if (plan.checks.empty()) {
        waiting.append(loop->begin(), loop->end());
      } else {
        plans.push_back(std::move(plan));
      }
    }
    for (Plan& plan : plans) plan.all_pass = emit_test(plan);
    return plans;
  }

 private:
  /// Threads may choose different copies, so a loop in which they wait for each other must stay one.
  static bool can_copy(const llvm::Loop& loop) {
    size_t size = 0;
    for (const llvm::BasicBlock* block : loop.blocks()) {
      for (const llvm::Instruction& instruction : *block) {
        const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        if (++size > kMaxLoopInstructions || (call != nullptr && call->isConvergent() && kernel::intrinsic_of(*call)))
          return false;
      }
    }
    return loop.isLoopSimplifyForm();
  }

  std::vector<Check> checks_in(const llvm::Loop& loop) {
    std::vector<Check> checks;
    for (llvm::BasicBlock* block : loop.blocks()) {
      if (is_in_fallback(*block)) continue;
      llvm::Instruction& branch = *block->getTerminator();
      if (const auto expected = expected_outcome(branch))
        collect(branch.getOperandUse(0), *expected, *block, loop, checks);
    }
    // A test that never varies is as cheap inside the loop, and LLVM moves it out by itself.
    if (llvm::all_of(checks, [](const Check& check) { return check.strides.empty(); })) checks.clear();
    return checks;
  }

  [[nodiscard]] bool is_in_fallback(const llvm::BasicBlock& block) const {
    for (const llvm::Loop* loop = analyses_.loops.getLoopFor(&block); loop != nullptr; loop = loop->getParentLoop()) {
      if (llvm::getBooleanLoopAttribute(loop, kFallbackLoop)) return true;
    }
    return false;
  }

  void collect(llvm::Use& use, bool expected, const llvm::BasicBlock& block, const llvm::Loop& loop,
               std::vector<Check>& checks) {
    namespace match = llvm::PatternMatch;
    auto* condition = llvm::dyn_cast<llvm::Instruction>(use.get());
    if (condition == nullptr) return;
    if (expected ? match::match(condition, match::m_LogicalAnd()) : match::match(condition, match::m_LogicalOr())) {
      // An operand can be replaced only where this branch is all that reads the result.
      if (!condition->hasOneUse() || !loop.contains(condition)) return;
      for (llvm::Use& operand : condition->operands()) collect(operand, expected, block, loop, checks);
      return;
    }

    const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(condition);
    if (comparison == nullptr || !comparison->getOperand(0)->getType()->isIntegerTy(32)) return;
    Check check{&use,
                expected,
                expected ? comparison->getPredicate() : comparison->getInversePredicate(),
                evolution_.getSCEV(comparison->getOperand(0)),
                evolution_.getSCEV(comparison->getOperand(1)),
                {}};
    if (!evolution_.isLoopInvariant(check.bound, &loop)) {
      std::swap(check.start, check.bound);
      check.predicate = llvm::CmpInst::getSwappedPredicate(check.predicate);
    }
    if (!peel_strides(check, block, loop) || !is_known_before(check.start, loop) || !is_known_before(check.bound, loop))
      return;
    if (check.strides.empty() || llvm::ICmpInst::isRelational(check.predicate)) checks.push_back(std::move(check));
  }

  bool peel_strides(Check& check, const llvm::BasicBlock& block, const llvm::Loop& outermost) {
    while (!evolution_.isLoopInvariant(check.start, &outermost)) {
      const auto* stepping = llvm::dyn_cast<llvm::SCEVAddRecExpr>(check.start);
      if (stepping == nullptr || !stepping->isAffine() || !stepping->getLoop()->contains(&block)) return false;
      const Stride stride{stepping->getStepRecurrence(evolution_), last_pass(*stepping->getLoop(), block, outermost)};
      if (stride.last_pass == nullptr || !is_known_before(stride.step, outermost)) return false;
      check.strides.push_back(stride);
      check.start = stepping->getStart();
    }
    return check.strides.size() <= kMaxNesting;
  }

  /// A bound on the number of the last pass in which `block` runs, as an i64. It is -1 if that is none.
  const SCEV* last_pass(const llvm::Loop& loop, const llvm::BasicBlock& block, const llvm::Loop& outermost) {
    llvm::SmallVector<llvm::BasicBlock*> exits;
    loop.getExitingBlocks(exits);
    for (const llvm::BasicBlock* exit : exits) {
      if (expected_outcome(*exit->getTerminator())) continue;
      const SCEV* count = evolution_.getExitCount(&loop, exit);
      if (llvm::isa<llvm::SCEVCouldNotCompute>(count) || !is_known_before(count, outermost)) continue;
      if (count->getType()->getIntegerBitWidth() > 32) continue;
      count = evolution_.getZeroExtendExpr(count, llvm::Type::getInt64Ty(block.getContext()));
      const bool is_tested_first = analyses_.dominators.properlyDominates(exit, &block);
      return is_tested_first ? evolution_.getMinusSCEV(count, evolution_.getOne(count->getType())) : count;
    }
    return nullptr;
  }

  bool is_known_before(const SCEV* value, const llvm::Loop& loop) {
    return evolution_.isLoopInvariant(value, &loop) &&
           expander_.isSafeToExpandAt(value, loop.getLoopPreheader()->getTerminator());
  }

  llvm::Value* emit_test(const Plan& plan) {
    llvm::Instruction* place = plan.loop->getLoopPreheader()->getTerminator();
    llvm::IRBuilder<llvm::InstSimplifyFolder> builder(place->getContext(),
                                                      llvm::InstSimplifyFolder(place->getDataLayout()));
    builder.SetInsertPoint(place);
    // The loop may never have used these values, so they may be poison.
    const auto expand = [&](const SCEV* value) {
      llvm::Value* expanded = expander_.expandCodeFor(value, nullptr, place);
      return llvm::isa<llvm::ConstantInt>(expanded) ? expanded : builder.CreateFreeze(expanded);
    };
    llvm::Value* all_pass = builder.getTrue();
    const auto require = [&](llvm::Value* condition) { all_pass = builder.CreateAnd(all_pass, condition); };

    for (const Check& check : plan.checks) {
      const bool is_signed = llvm::CmpInst::isSigned(check.predicate);
      llvm::Value* lowest = builder.CreateIntCast(expand(check.start), builder.getInt64Ty(), is_signed);
      llvm::Value* highest = lowest;
      for (const Stride& stride : check.strides) {
        llvm::Value* last = expand(stride.last_pass);
        require(builder.CreateICmpSLT(last, builder.getInt64(kMaxPasses)));
        llvm::Value* travel = builder.CreateMul(builder.CreateSExt(expand(stride.step), builder.getInt64Ty()), last);
        llvm::Value* down = builder.CreateSelect(builder.CreateIsNeg(travel), travel, builder.getInt64(0));
        lowest = builder.CreateAdd(lowest, down);
        highest = builder.CreateAdd(highest, builder.CreateSub(travel, down));
      }
      // If neither extreme has wrapped, nothing between them has.
      llvm::Value* bound = expand(check.bound);
      for (llvm::Value* extreme : {lowest, highest}) {
        llvm::Value* word = builder.CreateTrunc(extreme, builder.getInt32Ty());
        require(builder.CreateICmpEQ(builder.CreateIntCast(word, builder.getInt64Ty(), is_signed), extreme));
        require(builder.CreateICmp(check.predicate, word, bound));
      }
    }
    return all_pass;
  }

  LoopAnalyses analyses_;
  llvm::ScalarEvolution& evolution_;
  llvm::SCEVExpander expander_;
};

/// The loop is in LCSSA form, so only the phis of its exits use its values.
void add_fallback(llvm::Loop& loop, llvm::Value* all_pass) {
  llvm::BasicBlock* preheader = loop.getLoopPreheader();
  llvm::ValueToValueMapTy copies;
  llvm::SmallVector<llvm::BasicBlock*> blocks;
  for (llvm::BasicBlock* block : loop.blocks()) {
    copies[block] = blocks.emplace_back(llvm::CloneBasicBlock(block, copies, "", block->getParent()));
  }
  llvm::remapInstructionsInBlocks(blocks, copies);
  const auto copy_of = [&](llvm::Value* value) -> llvm::Value* {
    return copies.count(value) != 0 ? &*copies[value] : value;
  };

  llvm::SmallVector<llvm::BasicBlock*> exits;
  loop.getUniqueExitBlocks(exits);
  for (llvm::BasicBlock* exit : exits) {
    for (llvm::PHINode& phi : exit->phis()) {
      for (const unsigned i : llvm::seq(phi.getNumIncomingValues())) {
        phi.addIncoming(copy_of(phi.getIncomingValue(i)),
                        llvm::cast<llvm::BasicBlock>(copy_of(phi.getIncomingBlock(i))));
      }
    }
  }

  llvm::MDNode* marks = loop_marks(preheader->getContext(), {kFallbackLoop, "llvm.loop.unroll.runtime.disable"});
  llvm::cast<llvm::BasicBlock>(copy_of(loop.getLoopLatch()))
      ->getTerminator()
      ->setMetadata(llvm::LLVMContext::MD_loop, marks);

  llvm::Instruction* jump = preheader->getTerminator();
  llvm::IRBuilder<>(jump).CreateCondBr(all_pass, loop.getHeader(), blocks.front());
  jump->eraseFromParent();
}

bool hoist_once(llvm::Function& function) {
  Planner planner(function);
  bool changed = false;
  for (const Plan& plan : planner.plan()) {
    const auto* known = llvm::dyn_cast<llvm::ConstantInt>(plan.all_pass);
    if (known != nullptr && known->isZero()) continue;
    if (known == nullptr) add_fallback(*plan.loop, plan.all_pass);
    for (const Check& check : plan.checks)
      check.use->set(llvm::ConstantInt::getBool(function.getContext(), check.expected));
    changed = true;
  }
  return changed;
}

}  // namespace

void hoist_checks(llvm::Function& function, PassRunner& runner) {
  // Each round reaches further in, to checks that could not leave the outer loops.
  constexpr int kMaxRounds = 3;
  for (int round = 0; round < kMaxRounds && function.getInstructionCount() < kMaxFunctionInstructions; ++round) {
    runner.run(function, "loop-simplify,lcssa");
    if (!hoist_once(function)) break;
    runner.run(function, "simplifycfg,early-cse");
  }
}

}  // namespace cilica::translator::passes
