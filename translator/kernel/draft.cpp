#include "kernel/draft.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/Support/ConvertUTF.h>

#include "kernel/intrinsics.h"
#include "kernel/limits.h"
#include "support/errors.h"

namespace cilica::translator::kernel {

Draft::Draft(llvm::Module& module, std::string name)
    : module_(module), debug_info_(module), file_(debug_info_.createFile("kernel", "")) {
  kernel_.name = std::move(name);
  // A 32-bit target only uses less of each pointer's eight bytes, since all offsets are explicit.
  module.setDataLayout("e-i64:64-n32:64");
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  debug_info_.createCompileUnit(llvm::dwarf::DW_LANG_C99, file_, "", true, "", 0, "", llvm::DICompileUnit::NoDebug);
}

llvm::Function* Draft::create_entry() {
  auto* type = llvm::FunctionType::get(llvm::Type::getVoidTy(module_.getContext()), false);
  llvm::Function* entry = create_function(type, {kernel_.name, nullptr});
  entry->setName(kEntryName);
  entry->setLinkage(llvm::Function::ExternalLinkage);
  return entry;
}

llvm::Function* Draft::create_function(llvm::FunctionType* type, SourceFunction source) {
  if (kernel_.sources.size() > kMaxFunctions) {
    refuse({RefusalCode::Limit,
            formatted("it reaches more than {0:N} methods, counting each generic instance", kMaxFunctions)});
  }
  const uint32_t index = kernel_.sources.add(std::move(source));
  // Users' names never become symbols, so they need no escaping in any target's language.
  llvm::Function* function =
      llvm::Function::Create(type, llvm::Function::InternalLinkage, formatted("f{0}", index), module_);
  function->setDoesNotThrow();
  function->setConvergent();
  llvm::DISubprogram* scope =
      debug_info_.createFunction(file_, "", "", file_, index, debug_info_.createSubroutineType({}), 0,
                                 llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition);
  function->setSubprogram(scope);
  return function;
}

void Draft::make_loop(uint32_t rank, bool has_long_indices) {
  kernel_.signature.loop_rank = rank;
  kernel_.signature.has_long_indices = has_long_indices;
  block_end_ += sizeof(LoopRange);
  kernel_.signature.block_bytes = llvm::alignTo(block_end_, kBlockAlignment);
}

uint32_t Draft::parameter_for(Parameter parameter) {
  Signature& signature = kernel_.signature;
  const auto source = [](const Parameter& each) {
    return std::tie(each.origin, each.argument, each.declaring_type, each.path, each.role);
  };
  const auto known = std::ranges::find(signature.parameters, source(parameter), source);
  if (known != signature.parameters.end()) return static_cast<uint32_t>(known - signature.parameters.begin());

  // A variable becomes an array if the kernel proves to write it.
  const bool is_variable = parameter.role == Parameter::Role::Variable;
  parameter.offset =
      llvm::alignTo(block_end_, is_variable || parameter.rank != 0 ? alignof(uint64_t) : parameter.alignment);
  const uint32_t bytes = parameter.rank != 0 ? ArraySlot::bytes(parameter.rank) : parameter.size;
  block_end_ = parameter.offset + std::max(bytes, is_variable ? ArraySlot::bytes(1) : 0);
  if (block_end_ > kMaxBlockBytes) {
    refuse({RefusalCode::Limit, formatted("with '{0}', its arguments and static fields take more than {1:N} bytes",
                                          parameter.name, kMaxBlockBytes)});
  }
  signature.block_bytes = llvm::alignTo(block_end_, kBlockAlignment);
  signature.parameters.push_back(std::move(parameter));
  return static_cast<uint32_t>(signature.parameters.size() - 1);
}

uint32_t Draft::add_block(std::span<const Parameter> parameters, uint32_t block_bytes) {
  Signature& signature = kernel_.signature;
  if (parameters.empty()) return 0;
  const uint32_t distance = signature.block_bytes - sizeof(BlockHeader);
  signature.block_bytes = block_end_ = distance + block_bytes;
  if (block_end_ > kMaxBlockBytes)
    refuse({RefusalCode::Limit, formatted("what its operators capture takes more than {0:N} bytes", kMaxBlockBytes)});
  for (const Parameter& each : parameters) signature.parameters.emplace_back(each).offset += distance;
  return distance;
}

llvm::Constant* Draft::constant_data(llvm::ArrayRef<uint8_t> bytes) {
  llvm::Constant*& global = constants_[llvm::toStringRef(bytes)];
  if (global == nullptr) {
    llvm::Constant* contents = llvm::ConstantDataArray::get(module_.getContext(), bytes);
    auto* variable = new llvm::GlobalVariable(module_, contents->getType(), true, llvm::GlobalValue::InternalLinkage,
                                              contents, formatted("data{0}", constants_.size()));
    variable->setAlignment(llvm::Align(8));
    variable->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    global = variable;
  }
  return global;
}

uint32_t Draft::add_refusal(Refusal refusal) {
  refusals_.push_back(std::move(refusal));
  return static_cast<uint32_t>(refusals_.size() - 1);
}

uint32_t Draft::add_fault_reason(FaultKind kind, std::string text) {
  fault_reasons_.push_back({kind, std::move(text), {}});
  return static_cast<uint32_t>(fault_reasons_.size() - 1);
}

void Draft::refuse(Refusal refusal, const llvm::Instruction* place) const {
  kernel_.refuse({{std::move(refusal), place != nullptr ? kernel_.sources.chain_of(*place) : CallChain()}});
}

namespace {

std::string constant_text(const llvm::Value& pointer) {
  const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(&pointer);
  if (global == nullptr || !global->hasInitializer()) return {};
  const auto* data = llvm::dyn_cast<llvm::ConstantDataArray>(global->getInitializer());
  if (data == nullptr) return {};
  std::vector<llvm::UTF16> units(data->getNumElements() / 2);
  std::memcpy(units.data(), data->getRawDataValues().data(), 2 * units.size());
  if (!units.empty() && units.back() == 0) units.pop_back();
  std::string text;
  llvm::convertUTF16ToUTF8String(units, text);
  return text;
}

/// `open` holds the outlines that are being read, since a loop can make one a part of itself.
std::string outline_text(const llvm::Value& pointer, llvm::SmallVectorImpl<const llvm::Value*>& open) {
  // A message that is built only on the way to its fault is empty on the other ways.
  llvm::SmallVector<const llvm::Value*> ways;
  llvm::getUnderlyingObjects(&pointer, ways);
  llvm::erase_if(ways,
                 [](const llvm::Value* way) { return llvm::isa<llvm::Constant>(way) && constant_text(*way).empty(); });
  if (ways.size() != 1 || intrinsic_of(*ways.front()) != Intrinsic::Outline || llvm::is_contained(open, ways.front()))
    return constant_text(pointer);

  open.push_back(ways.front());
  std::string text;
  for (const llvm::Value* part : llvm::cast<llvm::CallInst>(ways.front())->args()) text += outline_text(*part, open);
  open.pop_back();
  return text;
}

}  // namespace

std::string literal_text(const llvm::Value& pointer) {
  llvm::SmallVector<const llvm::Value*> open;
  return outline_text(pointer, open);
}

}  // namespace cilica::translator::kernel
