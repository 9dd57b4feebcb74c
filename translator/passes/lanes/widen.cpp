#include "passes/lanes/widen.h"

#include <llvm/Analysis/ValueTracking.h>

#include "kernel/llvm_session.h"
#include "passes/cut_at_yields.h"
#include "passes/lanes/operations.h"
#include "passes/lower_faults.h"
#include "passes/pass_runner.h"

namespace cilica::translator::lanes {
namespace {

using llvm::BasicBlock;
using llvm::Value;

/// Running this few instructions for no lane costs less than a branch that the processor may mispredict.
constexpr size_t kMaxUnguardedInstructions = 12;

class Widener {
 public:
  explicit Widener(LaneBuilder& builder)
      : builder_(builder), schedule_(builder.schedule), places_(schedule_.end() + 1) {}

  void run(Value* mask) {
    for (Place& place : places_) {
      place.start = builder_.create_block();
      place.arrivals = builder_.create_slot(mask_type());
      builder_.CreateStore(llvm::Constant::getNullValue(mask_type()), place.arrivals);
    }
    for (const Schedule::Stop& stop : schedule_.stops()) {
      for (const llvm::PHINode& phi : stop.block->phis()) {
        llvm::Type* type = builder_.shapes.of(phi).is_linear() ? phi.getType() : builder_.wide(phi.getType());
        builder_.CreateStore(llvm::PoisonValue::get(type), phi_slots_[&phi] = builder_.create_slot(type));
      }
    }
    builder_.CreateStore(mask, places_[0].arrivals);
    builder_.CreateBr(places_[0].start);

    for (unsigned stop = 0; stop < schedule_.end(); ++stop) emit_stop(stop);
    builder_.SetInsertPoint(places_.back().start);
    builder_.CreateRetVoid();
  }

 private:
  struct Place {
    BasicBlock* start = nullptr;
    llvm::AllocaInst* arrivals = nullptr;  ///< The mask of the lanes that wait here.
    Value* mask = nullptr;
    bool may_have_no_lanes = false;
  };

  llvm::Type* mask_type() { return builder_.wide(builder_.getInt1Ty()); }

  /// Resetting the slot shows LLVM that nothing is carried to a loop's next pass.
  Value* take(llvm::AllocaInst* slot, Value* reset) {
    Value* value = builder_.CreateLoad(slot->getAllocatedType(), slot);
    builder_.CreateStore(reset, slot);
    return value;
  }

  void emit_stop(unsigned number) {
    const Schedule::Stop& stop = schedule_.stops()[number];
    Place& place = places_[number];
    builder_.SetInsertPoint(place.start);
    place.mask = take(place.arrivals, llvm::Constant::getNullValue(mask_type()));
    if (stop.same_lanes_as) {
      place.mask = places_[*stop.same_lanes_as].mask;
      place.may_have_no_lanes = places_[*stop.same_lanes_as].may_have_no_lanes;
    }
    builder_.mask = place.mask;
    for (const llvm::PHINode& phi : stop.block->phis()) {
      llvm::AllocaInst* slot = phi_slots_.at(&phi);
      builder_.define(phi, take(slot, llvm::PoisonValue::get(slot->getAllocatedType())));
    }
    if (place.may_have_no_lanes && !can_run_for_no_lane(stop)) {
      BasicBlock* body = builder_.create_block();
      builder_.CreateCondBr(builder_.any(place.mask), body, go_to(schedule_.next(number, schedule_.end()), false));
      builder_.SetInsertPoint(body);
      place.may_have_no_lanes = false;
    }
    for (llvm::Instruction& instruction : *stop.block) {
      builder_.SetCurrentDebugLocation(instruction.getDebugLoc());
      if (!llvm::isa<llvm::PHINode>(instruction) && !instruction.isTerminator()) emit_operation(builder_, instruction);
    }
    emit_branch(number);
  }

  bool can_run_for_no_lane(const Schedule::Stop& stop) const {
    const llvm::Instruction* branch = stop.block->getTerminator();
    if (stop.block->size() > kMaxUnguardedInstructions || (branch->getNumSuccessors() == 2 && !stop.diverges))
      return false;
    const auto is_harmless = [](const llvm::Instruction& each) {
      return llvm::isa<llvm::PHINode, llvm::BranchInst>(each) ||
             (llvm::isSafeToSpeculativelyExecute(&each) && !each.mayReadFromMemory() && !each.isIntDivRem() &&
              (!llvm::isa<llvm::CallInst>(each) || has_vector_form(llvm::cast<llvm::CallInst>(each))));
    };
    const auto needs_a_lane = [&](const BasicBlock* next) {
      return only_faults(*next) || schedule_.loops().isLoopHeader(next) ||
             llvm::any_of(next->phis(), [&](const llvm::PHINode& phi) { return builder_.shapes.of(phi).is_linear(); });
    };
    return llvm::all_of(*stop.block, is_harmless) && llvm::none_of(llvm::successors(stop.block), needs_a_lane);
  }

  BasicBlock* go_to(unsigned stop, bool surely_with_lanes) {
    places_[stop].may_have_no_lanes |= !surely_with_lanes;
    return places_[stop].start;
  }

  /// Leaves some lanes waiting at a successor, with their values for its phis.
  void send(Value* lanes, BasicBlock& from, BasicBlock& to) {
    const unsigned number = schedule_.number_of(to);
    if (number == schedule_.end()) return;
    llvm::AllocaInst* arrivals = places_[number].arrivals;
    builder_.CreateStore(builder_.CreateOr(builder_.CreateLoad(mask_type(), arrivals), lanes), arrivals);
    for (const llvm::PHINode& phi : to.phis()) {
      Value* incoming = phi.getIncomingValueForBlock(&from);
      llvm::AllocaInst* slot = phi_slots_.at(&phi);
      const bool is_linear = builder_.shapes.of(phi).is_linear();
      Value* value = is_linear ? builder_.scalar(incoming) : builder_.vector(incoming);
      // Lanes that have left a loop no longer care what its header holds.
      if (!is_linear && !schedule_.loops().isLoopHeader(&to))
        value = builder_.blend(lanes, value, builder_.CreateLoad(value->getType(), slot));
      builder_.CreateStore(value, slot);
    }
  }

  void send_all(unsigned stop, BasicBlock& to) {
    BasicBlock& from = *schedule_.stops()[stop].block;
    if (only_faults(to)) return emit_fault(builder_.mask, from, to);
    send(builder_.mask, from, to);
    const unsigned successor = schedule_.number_of(to);
    const unsigned next = schedule_.next(stop, successor);
    builder_.CreateBr(go_to(next, next == successor && !places_[stop].may_have_no_lanes));
  }

  void emit_branch(unsigned number) {
    const Schedule::Stop& stop = schedule_.stops()[number];
    auto* branch = llvm::dyn_cast<llvm::BranchInst>(stop.block->getTerminator());
    if (branch == nullptr) {
      builder_.CreateBr(go_to(schedule_.next(number, schedule_.end()), false));
    } else if (branch->isUnconditional()) {
      send_all(number, *branch->getSuccessor(0));
    } else if (builder_.shapes.of(*branch->getCondition()).is_uniform()) {
      const std::array ways{builder_.create_block(), builder_.create_block()};
      builder_.CreateCondBr(builder_.scalar(branch->getCondition()), ways[0], ways[1], branch);
      for (const unsigned way : {0, 1}) {
        builder_.SetInsertPoint(ways.at(way));
        send_all(number, *branch->getSuccessor(way));
      }
    } else if (stop.diverges) {
      emit_divergent_branch(number, *branch);
    } else {
      const unsigned faulting = only_faults(*branch->getSuccessor(0)) ? 0 : 1;
      emit_check(*branch, faulting);
      send_all(number, *branch->getSuccessor(1 - faulting));
    }
  }

  Value* lanes_taking(llvm::BranchInst& branch, unsigned way) {
    Value* condition = builder_.vector(branch.getCondition());
    return builder_.where(way == 0 ? condition : builder_.CreateNot(condition));
  }

  void emit_divergent_branch(unsigned number, llvm::BranchInst& branch) {
    const Schedule::Stop& stop = schedule_.stops()[number];
    Value* taken = lanes_taking(branch, 0);
    const std::array lanes{taken, builder_.CreateXor(builder_.mask, taken)};
    for (const unsigned way : {0, 1}) send(lanes.at(way), *stop.block, *branch.getSuccessor(way));
    const unsigned lower = stop.successors[0] < stop.successors[1] ? 0 : 1;
    if (stop.successors[lower] > number) {
      builder_.CreateBr(go_to(schedule_.next(number, stop.successors[lower]), false));
    } else {
      builder_.CreateCondBr(builder_.any(lanes.at(lower)), go_to(stop.successors[lower], true),
                            go_to(schedule_.next(number, stop.successors[1 - lower]), false));
    }
  }

  /// Whether all lanes of a linear index, running or not, pass a comparison with a uniform bound. Null for any other
  /// test.
  Value* passes_as_a_whole(const Value& condition, unsigned faulting) {
    const auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&condition);
    if (comparison == nullptr || !comparison->getOperand(0)->getType()->isIntegerTy()) return nullptr;
    const Shape index = builder_.shapes.of(*comparison->getOperand(0));
    const llvm::CmpInst::Predicate passes =
        faulting == 0 ? comparison->getInversePredicate() : comparison->getPredicate();
    if (passes == llvm::CmpInst::ICMP_EQ || !index.is_linear() ||
        !builder_.shapes.of(*comparison->getOperand(1)).is_uniform())
      return nullptr;
    Value* least = builder_.scalar(comparison->getOperand(0));
    Value* bound = builder_.scalar(comparison->getOperand(1));
    Value* span = llvm::ConstantInt::get(least->getType(), std::abs(index.stride) * (builder_.width - 1));
    if (index.stride < 0) least = builder_.CreateSub(least, span);
    if (passes == llvm::CmpInst::ICMP_NE) return builder_.CreateICmpUGT(builder_.CreateSub(bound, least), span);
    if (passes == llvm::CmpInst::ICMP_ULT)
      return builder_.CreateICmpULT(least, builder_.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, bound, span));
    Value* most = builder_.CreateAdd(least, span);
    Value* does_not_wrap = builder_.CreateICmp(
        llvm::CmpInst::isSigned(passes) ? llvm::CmpInst::ICMP_SLE : llvm::CmpInst::ICMP_ULE, least, most);
    const bool has_upper_bound = llvm::ICmpInst::isLT(passes) || llvm::ICmpInst::isLE(passes);
    return builder_.CreateAnd(does_not_wrap, builder_.CreateICmp(passes, has_upper_bound ? most : least, bound));
  }

  void emit_check(llvm::BranchInst& branch, unsigned faulting) {
    BasicBlock* passed = builder_.create_block();
    Value* condition = branch.getCondition();
    Value* lanes = nullptr;
    if (Value* all_pass = passes_as_a_whole(*condition, faulting)) {
      BasicBlock* doubtful = builder_.create_block();
      builder_.branch_mostly_to(all_pass, passed, doubtful);
      builder_.SetInsertPoint(doubtful);
      // Compared afresh, so that the usual way is not charged for it.
      auto* comparison = llvm::cast<llvm::ICmpInst>(condition);
      Value* indices = builder_.vector(comparison->getOperand(0));
      const llvm::CmpInst::Predicate fails =
          faulting == 0 ? comparison->getPredicate() : comparison->getInversePredicate();
      lanes = builder_.where(builder_.CreateICmp(fails, indices, builder_.vector(comparison->getOperand(1))));
    } else {
      lanes = lanes_taking(branch, faulting);
    }
    BasicBlock* failed = builder_.create_block();
    builder_.branch_mostly_to(builder_.CreateNot(builder_.any(lanes)), passed, failed);
    builder_.SetInsertPoint(failed);
    emit_fault(lanes, *branch.getParent(), *branch.getSuccessor(faulting));
    builder_.SetInsertPoint(passed);
  }

  /// The lowest of the lanes reports, as it would have if the threads ran one by one.
  void emit_fault(Value* lanes, BasicBlock& from, BasicBlock& fault) {
    Value* lane = builder_.lowest(builder_.bits(lanes));
    const kernel::Position axis = builder_.shapes.axis();
    Value* culprit = builder_.CreateAdd(kernel::position(builder_, axis), lane);
    llvm::SmallDenseMap<Value*, Value*> own;
    for (llvm::Instruction& instruction : fault) {
      if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
        own[phi] = builder_.in_lane(phi->getIncomingValueForBlock(&from), lane);
        continue;
      }
      const auto in_lane = [&](Value* operand) {
        return own.contains(operand) ? own.at(operand) : builder_.in_lane(operand, lane);
      };
      Value* made = builder_.shapes.is_axis(instruction) ? culprit : builder_.copy(instruction, in_lane);
      own[&instruction] = made;
      if (kernel::intrinsic_of(instruction) == kernel::Intrinsic::Fault)
        passes::blame(llvm::cast<llvm::CallInst>(*made), axis, culprit);
    }
  }

  LaneBuilder& builder_;
  const Schedule& schedule_;
  std::vector<Place> places_;
  llvm::DenseMap<const llvm::PHINode*, llvm::AllocaInst*> phi_slots_;
};

}  // namespace

void widen(LaneBuilder& builder, Value* mask) { Widener(builder).run(mask); }

llvm::Function& create_successor(llvm::Function& entry) {
  llvm::Function* successor =
      llvm::Function::Create(entry.getFunctionType(), entry.getLinkage(), "", entry.getParent());
  successor->copyAttributesFrom(&entry);
  successor->setSubprogram(entry.getSubprogram());
  return *successor;
}

void replace_entry(llvm::Function& entry, llvm::Function& widened) {
  passes::PassRunner runner;
  widened.takeName(&entry);
  entry.eraseFromParent();
  runner.run(widened, "unreachableblockelim");
  passes::keep_in_slots(widened);
  runner.run(widened, "mem2reg,instsimplify,early-cse,simplifycfg,adce");
  kernel::verify(*widened.getParent());
}

}  // namespace cilica::translator::lanes
