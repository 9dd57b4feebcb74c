#include "targets/opencl/printer.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include "kernel/intrinsics.h"
#include "support/errors.h"
#include "targets/opencl/expressions.h"

namespace cilica::translator::targets {
namespace {

// Memory is read as whatever type the instruction names, which C allows only of `may_alias` types. NVIDIA's
// `mem_fence` orders memory within the block alone, and its assembler widens a negated short wrongly unless the
// widening is hidden from the compiler: see ptx/assembler_bugs.h.
constexpr const char* kPrelude = R"(#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#define ANY(type) typedef type __attribute__((may_alias)) any_##type;
ANY(uchar) ANY(ushort) ANY(uint) ANY(ulong) ANY(float)
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
ANY(double)
#endif
#define BLOCK_FENCE mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#ifdef cl_nv_pragma_unroll
#define DEVICE_FENCE __asm__ volatile("membar.gl;" ::: "memory")
int as_signed_short(uint x) { int y; __asm__("prmt.b32 %0, %1, 0, 0x9910;" : "=r"(y) : "r"(x)); return y; }
#else
#define DEVICE_FENCE BLOCK_FENCE
#define as_signed_short(x) (short)(x)
#endif
)";

class Printer {
 public:
  explicit Printer(llvm::Function& entry) : entry_(entry), module_(*entry.getParent()) {}

  std::string print(uint32_t block_bytes) {
    text_ = kPrelude;
    text_ += formatted("typedef struct {{ ulong words[{0}]; } ArgumentBlock;\n", block_bytes / sizeof(uint64_t));
    for (const llvm::GlobalVariable& global : module_.globals()) {
      if (global.getAddressSpace() == kernel::kConstant) print_data(global);
    }
    std::vector<llvm::Function*> helpers;
    for (llvm::Function& function : module_) {
      if (&function == &entry_ || function.isDeclaration()) continue;
      function.setName(formatted("helper{0}", helpers.size()));
      helpers.push_back(&function);
      text_ += signature(function) + ";\n";
    }
    for (llvm::Function* helper : helpers) print_function(*helper);
    print_function(entry_);
    return std::move(text_);
  }

 private:
  template <class... Arguments>
  void line(const char* pattern, Arguments&&... arguments) {
    text_ += "  " + formatted(pattern, std::forward<Arguments>(arguments)...) + "\n";
  }

  std::string name(const llvm::Value* value) { return expressions_.name(*value); }

  uint64_t words_for(llvm::Type* type) const {
    return std::max<uint64_t>(
        llvm::divideCeil(module_.getDataLayout().getTypeAllocSize(type).getFixedValue(), sizeof(uint64_t)), 1);
  }

  void print_data(const llvm::GlobalVariable& global) {
    std::vector<uint64_t> words(words_for(global.getValueType()));
    if (const auto* data = llvm::dyn_cast<llvm::ConstantDataArray>(global.getInitializer())) {
      std::memcpy(words.data(), data->getRawDataValues().data(), data->getRawDataValues().size());
    }
    text_ += formatted("constant ulong {0}[] = {{", global.getName());
    for (const auto& [index, word] : llvm::enumerate(words))
      text_ += formatted("{0}{1:x}ul,", index % 6 == 0 ? "\n  " : " ", word);
    text_ += "\n};\n";
  }

  std::string signature(const llvm::Function& function) {
    std::vector<std::string> parameters;
    for (const llvm::Argument& parameter : function.args()) {
      const unsigned space = parameter.getType()->isPointerTy() ? parameter.getType()->getPointerAddressSpace() : 0;
      if (space == kernel::kPrivate) {
        parameters.emplace_back("ArgumentBlock arguments");
      } else if (space == kernel::kShared) {
        // The element type is what aligns it.
        parameters.emplace_back("local ulong* dynamic_shared");
      } else {
        parameters.push_back(opencl_type(*parameter.getType()) + " " + name(&parameter));
      }
    }
    return formatted("{0}{1} {2}({3})", &function == &entry_ ? "kernel " : "", opencl_type(*function.getReturnType()),
                     function.getName(), llvm::join(parameters, ", "));
  }

  void print_function(llvm::Function& function) {
    text_ += "\n" + signature(function) + " {\n";
    if (&function == &entry_) declare_kernel_memory();
    for (const llvm::Instruction& instruction : llvm::instructions(function)) declare(instruction);
    for (const llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
      if (!block->isEntryBlock()) text_ += name(block) + ":\n";
      for (const llvm::Instruction& instruction : *block) print(instruction);
    }
    text_ += "}\n";
  }

  void declare_kernel_memory() {
    for (const llvm::GlobalVariable& global : module_.globals()) {
      if (global.getAddressSpace() == kernel::kShared)
        line("local ulong {0}[{1}];", global.getName(), words_for(global.getValueType()));
    }
    for (const llvm::Argument& parameter : entry_.args()) {
      const unsigned space = parameter.getType()->getPointerAddressSpace();
      if (space == kernel::kGlobal) continue;
      line("{0} {1} = ({0}){2};", opencl_type(*parameter.getType()), name(&parameter),
           space == kernel::kPrivate ? "&arguments" : "dynamic_shared");
    }
  }

  void declare(const llvm::Instruction& instruction) {
    const llvm::Type* type = instruction.getType();
    if (type->isVoidTy()) return;
    if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
      line("ulong {0}_memory[{1}];", name(slot), words_for(slot->getAllocatedType()));
    }
    line("{0} {1};", opencl_type(*type), name(&instruction));
    if (llvm::isa<llvm::PHINode>(instruction)) line("{0} {1}_next;", opencl_type(*type), name(&instruction));
  }

  /// Phis take their values together, so each goes through a second variable.
  std::string jump(const llvm::BasicBlock* from, const llvm::BasicBlock* to) {
    std::string text = "{ ";
    for (const llvm::PHINode& phi : to->phis())
      text += formatted("{0}_next = {1}; ", name(&phi), name(phi.getIncomingValueForBlock(from)));
    return text + "goto " + name(to) + "; }";
  }

  void print_terminator(const llvm::Instruction& instruction) {
    const llvm::BasicBlock* from = instruction.getParent();
    if (const auto* branch = llvm::dyn_cast<llvm::BranchInst>(&instruction)) {
      if (branch->isConditional())
        line("if ({0}) {1}", name(branch->getCondition()), jump(from, branch->getSuccessor(0)));
      line("{0}", jump(from, branch->getSuccessor(branch->getNumSuccessors() - 1)));
    } else if (const auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&instruction)) {
      for (const auto& each : choice->cases()) {
        line("if ({0} == {1}) {2}", name(choice->getCondition()), name(each.getCaseValue()),
             jump(from, each.getCaseSuccessor()));
      }
      line("{0}", jump(from, choice->getDefaultDest()));
    } else if (instruction.getNumOperands() != 0) {
      line("return {0};", name(instruction.getOperand(0)));
    } else {
      line(from->getParent()->getReturnType()->isVoidTy() ? "return;" : "return 0;");
    }
  }

  void print(const llvm::Instruction& instruction) {
    if (instruction.isTerminator()) return print_terminator(instruction);
    if (llvm::isa<llvm::PHINode>(instruction)) return line("{0} = {0}_next;", name(&instruction));
    if (llvm::isa<llvm::AllocaInst>(instruction)) return line("{0} = (private uchar*){0}_memory;", name(&instruction));
    if (const auto* member = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction)) {
      if (member->getIndices().front() != 0)
        internal_error("only the old value of a compare-and-exchange can be printed");
      return line("{0} = {1};", name(member), name(member->getAggregateOperand()));
    }
    if (llvm::isa<llvm::InsertValueInst>(instruction)) {
      // A compare-and-exchange of private memory, made plain, builds its pair member by member.
      const bool is_old_value = llvm::cast<llvm::InsertValueInst>(instruction).getIndices().front() == 0;
      return line("{0} = {1};", name(&instruction), name(instruction.getOperand(is_old_value ? 1 : 0)));
    }
    const std::string expression = expressions_.of(instruction);
    instruction.getType()->isVoidTy() ? line("{0};", expression) : line("{0} = {1};", name(&instruction), expression);
  }

  llvm::Function& entry_;
  llvm::Module& module_;
  Expressions expressions_;
  std::string text_;
};

}  // namespace

std::string print_opencl(llvm::Function& entry, uint32_t block_bytes) { return Printer(entry).print(block_bytes); }

}  // namespace cilica::translator::targets
