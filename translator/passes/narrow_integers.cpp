#include "passes/narrow_integers.h"

#include <llvm/IR/IntrinsicInst.h>

#include "passes/ir_utilities.h"
#include "passes/loop_analyses.h"
#include "passes/propagate_ranges.h"

namespace cilica::translator::passes {
namespace {

using llvm::Instruction;
using llvm::Value;

bool is_long(const Value* value) { return value->getType()->isIntegerTy(64); }

/// Whether the operation gives the same on words, if its operands and its result fit in them.
bool has_narrow_form(const Instruction& instruction, llvm::ScalarEvolution& evolution) {
  const auto right_is_between = [&](int64_t low, int64_t high) {
    const llvm::ConstantRange range = evolution.getSignedRange(evolution.getSCEV(instruction.getOperand(1)));
    return range.getSignedMin().sge(low) && range.getSignedMax().sle(high);
  };
  const auto left_is_natural = [&] {
    return evolution.isKnownNonNegative(evolution.getSCEV(instruction.getOperand(0)));
  };
  switch (instruction.getOpcode()) {
    case Instruction::Add:
    case Instruction::Sub:
    case Instruction::Mul:
    case Instruction::And:
    case Instruction::Or:
    case Instruction::Xor:
    case Instruction::ICmp:
    case Instruction::Select:
    case Instruction::PHI:
    case Instruction::SIToFP:
      return true;
    case Instruction::Shl:
    case Instruction::AShr:
      return right_is_between(0, 31);
    case Instruction::LShr:
      return left_is_natural() && right_is_between(0, 31);
    case Instruction::SDiv:
    case Instruction::SRem:
      return right_is_between(1, INT32_MAX);
    case Instruction::UDiv:
    case Instruction::URem:
      return left_is_natural() && right_is_between(1, INT32_MAX);
    default:
      return llvm::isa<llvm::MinMaxIntrinsic>(instruction);
  }
}

std::vector<Instruction*> find_narrow(llvm::Function& function) {
  std::vector<Instruction*> found = instructions_of<Instruction>(function);
  std::erase_if(found, [](const Instruction* each) { return llvm::none_of(each->operand_values(), is_long); });
  if (found.empty()) return found;
  LoopAnalyses analyses(function);
  const auto fits = [&](Value* value) {
    return !is_long(value) ||
           analyses.evolution.getSignedRange(analyses.evolution.getSCEV(value)).getMinSignedBits() <= 32;
  };
  std::erase_if(found, [&](Instruction* each) {
    return !has_narrow_form(*each, analyses.evolution) || !fits(each) || !llvm::all_of(each->operand_values(), fits);
  });
  // Cutting a wide result down only to compare it gains nothing, and hides from LLVM what is compared.
  const llvm::DenseSet<const Value*> narrow(found.begin(), found.end());
  const auto stays_wide = [&](const Value* value) {
    return llvm::isa<llvm::BinaryOperator>(value) && !narrow.contains(value);
  };
  std::erase_if(found, [&](const Instruction* each) {
    return llvm::isa<llvm::ICmpInst>(each) && llvm::any_of(each->operand_values(), stays_wide);
  });
  return found;
}

void narrow(Instruction& instruction) {
  llvm::IRBuilder<> builder(&instruction);
  llvm::Type* word = builder.getInt32Ty();
  auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
  for (llvm::Use& operand : instruction.operands()) {
    if (!is_long(operand)) continue;
    Value* wide = operand;
    if (phi != nullptr) {
      builder.SetInsertPoint(phi->getIncomingBlock(operand)->getTerminator());
      // A switch may lead here by several ways, which must all bring the one value.
      wide = phi->getIncomingValueForBlock(builder.GetInsertBlock());
    }
    operand.set(builder.CreateTrunc(wide, word));
  }
  instruction.dropPoisonGeneratingAnnotations();
  if (!is_long(&instruction)) return;
  if (llvm::isa<llvm::OverflowingBinaryOperator>(instruction)) instruction.setHasNoSignedWrap();

  builder.SetInsertPoint(*instruction.getInsertionPointAfterDef());
  llvm::Instruction* wide =
      builder.Insert(llvm::CastInst::Create(Instruction::SExt, llvm::PoisonValue::get(word), instruction.getType()));
  instruction.replaceAllUsesWith(wide);
  instruction.mutateType(word);
  wide->setOperand(0, &instruction);
  if (auto* choice = llvm::dyn_cast<llvm::MinMaxIntrinsic>(&instruction))
    choice->setCalledFunction(
        llvm::Intrinsic::getOrInsertDeclaration(instruction.getModule(), choice->getIntrinsicID(), word));
}

}  // namespace

void narrow_integers(llvm::Function& function) {
  // A clamp that was part wide and part narrow shows its range only in the next round.
  constexpr int kMaxRounds = 3;
  constexpr size_t kMaxInstructions = 5000;
  for (int round = 0; round < kMaxRounds && function.getInstructionCount() < kMaxInstructions; ++round) {
    const std::vector<Instruction*> found = find_narrow(function);
    if (found.empty()) return;
    for (Instruction* each : found) narrow(*each);
    PassRunner runner;
    runner.run(function, "instsimplify,early-cse");
    propagate_ranges(function, runner);
    runner.run(function, "instsimplify,simplifycfg");
  }
}

}  // namespace cilica::translator::passes
