#include "passes/lanes/interior.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/IntrinsicInst.h>

#include <random>

#include "passes/ir_utilities.h"
#include "passes/lanes/look_ahead.h"
#include "passes/lanes/widen.h"

namespace cilica::translator::lanes {
namespace {

using kernel::Intrinsic;
using llvm::Value;
using passes::instructions_of;

constexpr uint32_t kEdgeSite = UINT32_MAX;
constexpr size_t kSamples = 64;
/// A warp with one thread at an edge runs both versions, so edges must be rare.
constexpr size_t kMaxDissenters = 1;

bool is_at_edge(const llvm::Instruction& instruction) {
  return kernel::intrinsic_of(instruction) == Intrinsic::Fault &&
         kernel::constant_operand(llvm::cast<llvm::CallInst>(instruction), 0) == kEdgeSite;
}

/// Knows what the values that depend on position alone are in a sample of threads.
class Sampler {
 public:
  using Values = llvm::SmallVector<llvm::Constant*, kSamples>;

  explicit Sampler(const Grid& grid) {
    std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): the same kernel must give the same code.
    for (auto& place : places_) {
      for (size_t axis = 0; axis < 3; ++axis) {
        place.at(kernel::kThreadIndex + axis) = random() % grid.threads.at(axis);
        place.at(kernel::kBlockIndex + axis) = random() % grid.blocks.at(axis);
      }
    }
  }

  /// Empty for any other value.
  Values of(Value& value) {
    if (auto* constant = llvm::dyn_cast<llvm::ConstantInt>(&value)) return Values(kSamples, constant);
    auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value);
    if (instruction == nullptr) return {};
    if (!known_.contains(&value)) {
      Values values = evaluate(*instruction);
      known_[&value] = std::move(values);
    }
    return known_.at(&value);
  }

 private:
  static bool is_safe_anywhere(const llvm::Instruction& instruction) {
    if (!llvm::isa<llvm::BinaryOperator, llvm::ICmpInst, llvm::SelectInst, llvm::CastInst, llvm::FreezeInst>(
            instruction))
      return false;
    if (!instruction.isIntDivRem() && !instruction.isShift()) return instruction.getType()->isIntegerTy();
    const auto* right = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
    return right != nullptr && right->getValue().isStrictlyPositive();
  }

  Values evaluate(llvm::Instruction& instruction) {
    Values values;
    if (kernel::intrinsic_of(instruction) == Intrinsic::Position) {
      const uint64_t which = kernel::constant_operand(llvm::cast<llvm::CallInst>(instruction), 0);
      for (const auto& place : places_)
        values.push_back(llvm::ConstantInt::get(instruction.getType(), place.at(which)));
      return values;
    }
    if (!is_safe_anywhere(instruction)) return {};
    llvm::SmallVector<Values, 3> operands;
    for (Value* operand : instruction.operand_values()) {
      if (operands.emplace_back(of(*operand)).empty()) return {};
    }
    for (size_t sample = 0; sample < kSamples; ++sample) {
      llvm::SmallVector<llvm::Constant*, 3> constants;
      for (const Values& operand : operands) constants.push_back(operand[sample]);
      values.push_back(llvm::ConstantFoldInstOperands(&instruction, constants, instruction.getDataLayout()));
      if (values.back() == nullptr) return {};
    }
    return values;
  }

  std::array<std::array<uint32_t, kernel::kBlockSize>, kSamples> places_{};
  llvm::DenseMap<Value*, Values> known_;
};

void expand_min_and_max(llvm::Function& function) {
  for (llvm::MinMaxIntrinsic* choice : instructions_of<llvm::MinMaxIntrinsic>(function)) {
    llvm::IRBuilder<> builder(choice);
    Value* left = choice->getLHS();
    Value* right = choice->getRHS();
    choice->replaceAllUsesWith(
        builder.CreateSelect(builder.CreateICmp(choice->getPredicate(), left, right), left, right));
    choice->eraseFromParent();
  }
}

/// An index that wraps round, as in `(x + width - 1) % width`, nearly always loses the same multiple. This makes that a
/// comparison to be guessed.
void expand_wrapping(llvm::Function& function, const Grid& grid) {
  std::vector<std::pair<llvm::BinaryOperator*, uint64_t>> found;
  Sampler sampler(grid);
  for (llvm::BinaryOperator* each : instructions_of<llvm::BinaryOperator>(function)) {
    const bool is_remainder =
        each->getOpcode() == llvm::Instruction::SRem || each->getOpcode() == llvm::Instruction::URem;
    if (!is_remainder || !each->getType()->isIntegerTy(32) || sampler.of(*each).empty()) continue;
    const uint64_t divisor = llvm::cast<llvm::ConstantInt>(each->getOperand(1))->getZExtValue();
    const Sampler::Values dividends = sampler.of(*each->getOperand(0));
    for (const uint64_t lost : {uint64_t{0}, divisor}) {
      const auto dissents = [&](llvm::Constant* dividend) {
        const auto* known = llvm::dyn_cast<llvm::ConstantInt>(dividend);
        return known == nullptr || known->getZExtValue() - lost >= divisor;
      };
      if (lost + divisor <= INT32_MAX && static_cast<size_t>(llvm::count_if(dividends, dissents)) <= kMaxDissenters)
        found.emplace_back(each, lost);
    }
  }
  for (const auto& [remainder, lost] : found) {
    llvm::IRBuilder<> builder(remainder);
    Value* usual = builder.CreateSub(remainder->getOperand(0), builder.getInt32(lost));
    Value* is_usual = builder.CreateICmpULT(usual, remainder->getOperand(1));
    remainder->replaceAllUsesWith(builder.CreateSelect(is_usual, usual, builder.Insert(remainder->clone())));
    remainder->eraseFromParent();
  }
}

class EdgeTests {
 public:
  explicit EdgeTests(llvm::Function& entry) : builder_(entry.getContext()) {
    rest_ = &entry.getEntryBlock();
    edge_ = llvm::BasicBlock::Create(entry.getContext(), "", &entry);
    builder_.SetInsertPoint(edge_);
    call(builder_, Intrinsic::Fault, {builder_.getInt32(kEdgeSite), builder_.getInt64(0), builder_.getInt64(0)});
    builder_.CreateUnreachable();
    builder_.SetInsertPoint(llvm::BasicBlock::Create(entry.getContext(), "", &entry, rest_));
  }

  void require(llvm::ICmpInst& comparison, bool outcome) {
    llvm::BasicBlock* next = llvm::BasicBlock::Create(builder_.getContext(), "", rest_->getParent(), rest_);
    builder_.CreateCondBr(copy(&comparison), outcome ? next : edge_, outcome ? edge_ : next);
    builder_.SetInsertPoint(next);
  }

  void finish() { builder_.CreateBr(rest_); }

 private:
  Value* copy(Value* value) {
    auto* original = llvm::dyn_cast<llvm::Instruction>(value);
    if (original == nullptr) return value;
    if (Value* known = copies_.lookup(value)) return known;
    llvm::Instruction* made = original->clone();
    if (!llvm::isa<llvm::CallInst>(made)) made->dropPoisonGeneratingFlags();
    for (llvm::Use& operand : made->operands()) operand.set(copy(operand.get()));
    return copies_[value] = builder_.Insert(made);
  }

  llvm::IRBuilder<> builder_;
  llvm::BasicBlock* rest_;
  llvm::BasicBlock* edge_;
  llvm::DenseMap<Value*, Value*> copies_;
};

bool guards_edge(const llvm::ICmpInst& comparison) {
  return llvm::any_of(comparison.users(), [](const llvm::User* user) {
    const auto* branch = llvm::dyn_cast<llvm::BranchInst>(user);
    return branch != nullptr && llvm::any_of(llvm::successors(branch),
                                             [](const llvm::BasicBlock* next) { return is_at_edge(next->front()); });
  });
}

bool assume_once(llvm::Function& entry, const Grid& grid) {
  std::vector<std::pair<llvm::ICmpInst*, bool>> guesses;
  Sampler sampler(grid);
  for (llvm::ICmpInst* comparison : instructions_of<llvm::ICmpInst>(entry)) {
    const Sampler::Values outcomes = sampler.of(*comparison);
    if (outcomes.empty() || guards_edge(*comparison)) continue;
    const auto holds =
        static_cast<size_t>(llvm::count_if(outcomes, [](llvm::Constant* each) { return each->isOneValue(); }));
    if (std::min(holds, kSamples - holds) <= kMaxDissenters) guesses.emplace_back(comparison, holds > kMaxDissenters);
  }
  if (guesses.empty()) return false;
  EdgeTests tests(entry);
  for (const auto& [comparison, outcome] : guesses) {
    tests.require(*comparison, outcome);
    comparison->replaceAllUsesWith(llvm::ConstantInt::getBool(entry.getContext(), outcome));
  }
  tests.finish();
  return true;
}

}  // namespace

bool assume_interior(llvm::Function& entry, const Grid& grid, passes::PassRunner& runner) {
  // A branch that has folded shows what its phis are.
  constexpr int kMaxRounds = 4;
  expand_min_and_max(entry);
  expand_wrapping(entry, grid);
  int rounds = 0;
  for (; rounds < kMaxRounds && assume_once(entry, grid); ++rounds)
    runner.run(entry, "sccp,instsimplify,early-cse,adce");
  // A loop over a window about each thread now has the same length for all, which this writes as an equality.
  if (rounds != 0) runner.run(entry, "indvars-without-widening,instsimplify,adce");
  return rounds != 0;
}

void widen_interior(LaneBuilder& builder, Value* last, llvm::BasicBlock& edge) {
  llvm::BasicBlock* interior = builder.create_block();
  builder.branch_mostly_to(builder.CreateICmpEQ(last_lane_in_rows(builder, last), builder.getInt32(builder.width - 1)),
                           interior, &edge);
  builder.SetInsertPoint(interior);
  widen(builder, builder.splat(builder.getTrue()));
  for (llvm::CallInst* call : instructions_of<llvm::CallInst>(*edge.getParent())) {
    if (is_at_edge(*call)) llvm::IRBuilder<>(passes::reopen_block(*call)).CreateBr(&edge);
  }
}

}  // namespace cilica::translator::lanes
