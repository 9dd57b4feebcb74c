#include "targets/machine_code.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Pass.h>
#include <llvm/Support/TargetSelect.h>

#include <mutex>

#include "kernel/intrinsics.h"
#include "kernel/llvm_session.h"
#include "passes/pass_runner.h"
#include "support/abandonable.h"

namespace cilica::translator::targets {
namespace {

void register_nvptx() {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
}

void register_back_ends() {
  register_nvptx();
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
}

void lower_multiply_high(llvm::Module& module) {
  lower_calls(module, kernel::Intrinsic::MultiplyHigh, [](llvm::IRBuilderBase& builder, llvm::CallInst& call) {
    llvm::Value* left = builder.CreateZExt(call.getArgOperand(0), builder.getInt128Ty());
    llvm::Value* product = builder.CreateMul(left, builder.CreateZExt(call.getArgOperand(1), builder.getInt128Ty()));
    return builder.CreateTrunc(builder.CreateLShr(product, 64), builder.getInt64Ty());
  });
}

/// CodeGenPrepare looks at every use of a length for each check against it, and starts again after each change: 16 s
/// for 2,000 checks. It only tunes addresses, so a long kernel goes without.
class BackEnd final : public llvm::legacy::PassManager {
 public:
  explicit BackEnd(const llvm::Module& module)
      : is_long_(llvm::any_of(module, [](const llvm::Function& function) { return function.size() > kMaxBlocks; })) {}

  void add(llvm::Pass* added) override {
    std::unique_ptr<llvm::Pass> pass(added);
    if (!is_long_ || pass->getPassName() != "CodeGen Prepare") PassManager::add(pass.release());
  }

 private:
  static constexpr size_t kMaxBlocks = 500;

  bool is_long_;
};

}  // namespace

std::unique_ptr<llvm::TargetMachine> target_machine_for(llvm::Module& module, const llvm::Triple& triple,
                                                        llvm::StringRef processor, llvm::StringRef features) {
  static std::once_flag registered;
  std::call_once(registered, register_back_ends);

  std::string problem;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(triple, problem);
  if (target == nullptr) internal_error(problem);
  llvm::TargetOptions options;
  // .NET rounds a product before it adds to it.
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  // JITLink has few of 32-bit ARM's relocations for position-independent code.
  const auto relocation = triple.isARM() ? llvm::Reloc::Static : llvm::Reloc::PIC_;
  std::unique_ptr<llvm::TargetMachine> machine(
      target->createTargetMachine(triple, processor, features, options, relocation));
  module.setTargetTriple(triple);
  module.setDataLayout(machine->createDataLayout());
  return machine;
}

bool is_huge(const llvm::Function& function) {
  constexpr size_t kMaxBlocks = 2'500;
  return function.size() > kMaxBlocks;
}

void optimize(llvm::Module& module, passes::PassRunner& runner) {
  lower_multiply_high(module);
  // No C library stands behind a kernel, so LLVM must not turn a loop into `strlen` or the like.
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) function.addFnAttr("no-builtins");
  }
  kernel::verify(module);
  runner.run(module, llvm::any_of(module, is_huge)
                         ? "always-inline,function(lower-expect,sroa,early-cse,instsimplify,simplifycfg,adce),globaldce"
                         : "tuned-o2");
}

std::string run_back_end(llvm::Module& module, llvm::TargetMachine& machine, llvm::CodeGenFileType output) {
  llvm::SmallString<0> code;
  llvm::raw_svector_ostream stream(code);
  auto held = std::make_unique<BackEnd>(module);
  abandon_on_failure(held, [&](BackEnd& back_end) {
    if (machine.addPassesToEmitFile(back_end, stream, nullptr, output))
      internal_error("the back end cannot write its output");
    back_end.run(module);
  });
  return std::string(code);
}

void lower_addresses(llvm::Module& module, const Signature& signature, unsigned address_space) {
  const auto load = [&](llvm::IRBuilderBase& builder, uint32_t offset, llvm::MaybeAlign alignment = {}) {
    llvm::LoadInst* address = builder.CreateLoad(builder.getPtrTy(address_space), kernel::argument_at(builder, offset));
    if (alignment) {
      address->setMetadata(
          llvm::LLVMContext::MD_align,
          llvm::MDNode::get(module.getContext(), llvm::ConstantAsMetadata::get(builder.getInt64(alignment->value()))));
      address->setMetadata(llvm::LLVMContext::MD_noundef, llvm::MDNode::get(module.getContext(), {}));
    }
    return builder.CreateAddrSpaceCast(address, builder.getPtrTy());
  };
  lower_calls(module, kernel::Intrinsic::Report, [&](llvm::IRBuilderBase& builder, llvm::CallInst&) {
    return load(builder, offsetof(BlockHeader, report_address));
  });
  lower_calls(module, kernel::Intrinsic::Array, [&](llvm::IRBuilderBase& builder, llvm::CallInst& array) {
    return load(builder, signature.parameters.at(kernel::constant_operand(array, 0)).offset, array.getRetAlign());
  });
}

std::string entry_symbol(llvm::StringRef kernel_name) {
  constexpr size_t kMaxLength = 60;
  std::string symbol = "kernel_";
  for (const char c : kernel_name.take_back(kMaxLength)) symbol += llvm::isAlnum(c) ? c : '_';
  return symbol;
}

}  // namespace cilica::translator::targets
