#include "kernel/intrinsics.h"

#include <llvm/IR/Module.h>

#include <array>

namespace cilica::translator::kernel {
namespace {

enum class Effect : uint8_t { Pure, Opaque, Convergent, NoReturn };

struct Description {
  llvm::StringLiteral name;
  llvm::StringLiteral types;  ///< The result, then the parameters: void, ptr, bool, int, long.
  Effect effect;
};

constexpr std::array<Description, static_cast<size_t>(Intrinsic::Yield) + 1> kDescriptions{{
    {"cilica.allocate", "pl", Effect::Opaque},
    {"cilica.allocate_shared", "plb", Effect::Opaque},
    {"cilica.refuse", "vip", Effect::Opaque},
    {"cilica.unknown", "p", Effect::Opaque},
    {"cilica.variable", "pi", Effect::Pure},
    {"cilica.read_only", "ppi", Effect::Opaque},
    {"cilica.loop_index", "ii", Effect::Pure},
    {"cilica.raise", "villp", Effect::NoReturn},
    {"cilica.outline", "ppp", Effect::Pure},
    {"cilica.log", "p", Effect::Pure},
    {"cilica.arguments", "p", Effect::Pure},
    {"cilica.report", "p", Effect::Pure},
    {"cilica.array", "pi", Effect::Pure},
    {"cilica.position", "ii", Effect::Pure},
    {"cilica.dynamic_shared", "p", Effect::Pure},
    {"cilica.fault", "vill", Effect::NoReturn},
    {"cilica.barrier", "v", Effect::Convergent},
    {"cilica.barrier_count", "ib", Effect::Convergent},
    {"cilica.warp_barrier", "v", Effect::Convergent},
    {"cilica.ballot", "ib", Effect::Convergent},
    {"cilica.shuffle", "iii", Effect::Convergent},
    {"cilica.fence", "vb", Effect::Opaque},
    {"cilica.multiply_high", "lll", Effect::Pure},
    {"cilica.yield", "vb", Effect::Convergent},
}};

const Description& describe(Intrinsic intrinsic) { return kDescriptions.at(static_cast<size_t>(intrinsic)); }

llvm::Type* type_for(llvm::IRBuilderBase& builder, char letter) {
  switch (letter) {
    case 'v':
      return builder.getVoidTy();
    case 'p':
      return builder.getPtrTy();
    case 'b':
      return builder.getInt1Ty();
    case 'i':
      return builder.getInt32Ty();
    default:
      return builder.getInt64Ty();
  }
}

llvm::Function* declare(llvm::IRBuilderBase& builder, const Description& description) {
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  if (llvm::Function* declared = module.getFunction(description.name)) return declared;

  llvm::SmallVector<llvm::Type*> parameters;
  for (const char letter : description.types.drop_front()) parameters.push_back(type_for(builder, letter));
  auto* type = llvm::FunctionType::get(type_for(builder, description.types.front()), parameters, false);
  llvm::Function* function = llvm::Function::Create(type, llvm::Function::ExternalLinkage, description.name, module);
  function->setDoesNotThrow();
  if (description.effect == Effect::Pure) {
    function->setDoesNotAccessMemory();
    function->setWillReturn();
    function->setSpeculatable();
  } else {
    // Two calls that are merged lose their places in the source.
    function->addFnAttr(llvm::Attribute::NoMerge);
  }
  if (description.effect == Effect::Convergent) function->setConvergent();
  if (description.effect == Effect::NoReturn) function->setDoesNotReturn();
  return function;
}

}  // namespace

llvm::CallInst* call(llvm::IRBuilderBase& builder, Intrinsic intrinsic, llvm::ArrayRef<llvm::Value*> arguments) {
  return builder.CreateCall(declare(builder, describe(intrinsic)), arguments);
}

llvm::Value* position(llvm::IRBuilderBase& builder, unsigned which) {
  return call(builder, Intrinsic::Position, builder.getInt32(which));
}

llvm::Value* linear_thread_index(llvm::IRBuilderBase& builder) {
  llvm::Value* index = position(builder, kThreadIndex + 2);
  for (const unsigned axis : {1, 0}) {
    index = builder.CreateNUWMul(index, position(builder, kBlockSize + axis));
    index = builder.CreateNUWAdd(index, position(builder, kThreadIndex + axis));
  }
  return index;
}

llvm::Value* threads_per_block(llvm::IRBuilderBase& builder) {
  llvm::Value* count = position(builder, kBlockSize);
  for (const unsigned axis : {1, 2}) count = builder.CreateNUWMul(count, position(builder, kBlockSize + axis));
  return count;
}

llvm::Value* argument_at(llvm::IRBuilderBase& builder, uint32_t offset) {
  return builder.CreateInBoundsPtrAdd(call(builder, Intrinsic::Arguments), builder.getInt32(offset));
}

std::optional<Intrinsic> intrinsic_of(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  const llvm::Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  if (callee == nullptr || !callee->isDeclaration() || callee->isIntrinsic()) return std::nullopt;
  const auto* found = std::ranges::find(kDescriptions, callee->getName(), &Description::name);
  if (found == kDescriptions.end()) return std::nullopt;
  return static_cast<Intrinsic>(found - kDescriptions.begin());
}

std::vector<llvm::CallInst*> calls_to(llvm::Module& module, Intrinsic intrinsic) {
  const llvm::Function* declaration = module.getFunction(describe(intrinsic).name);
  if (declaration == nullptr || declaration->use_empty()) return {};
  // In the order of the code, not of the use list, so that numbering and messages follow the source.
  std::vector<llvm::CallInst*> calls;
  for (llvm::Function& function : module) {
    for (llvm::BasicBlock& block : function) {
      for (llvm::Instruction& instruction : block) {
        auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
        if (call != nullptr && call->getCalledOperand() == declaration) calls.push_back(call);
      }
    }
  }
  return calls;
}

uint64_t constant_operand(const llvm::CallInst& call, unsigned index) {
  return llvm::cast<llvm::ConstantInt>(call.getArgOperand(index))->getZExtValue();
}

void lower_calls(llvm::Module& module, Intrinsic intrinsic, Lowering lowering) {
  for (llvm::CallInst* call : calls_to(module, intrinsic)) {
    llvm::IRBuilder<> builder(call);
    if (llvm::Value* replacement = lowering(builder, *call)) call->replaceAllUsesWith(replacement);
    call->eraseFromParent();
  }
}

}  // namespace cilica::translator::kernel
