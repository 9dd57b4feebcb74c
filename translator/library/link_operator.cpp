#include "library/link_operator.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Linker/Linker.h>

#include "kernel/llvm_session.h"
#include "passes/emulate_collectives.h"
#include "passes/ir_utilities.h"
#include "passes/specialise.h"

namespace cilica::translator::library {
namespace {

using kernel::Intrinsic;

/// An algorithm calls an operator in any order, from any thread, and maybe more than once.
void check_is_pure(const kernel::PortableKernel& source, llvm::Module& module) {
  const auto is_written = [](const Parameter& each) { return each.may_be_written; };
  const char* problem = nullptr;
  if (llvm::any_of(llvm::drop_begin(source.signature.parameters), is_written))
    problem = "writes to more than its result";
  if (source.signature.prints) problem = "prints";
  if (source.recursion) problem = "is recursive";
  if (passes::threads_cooperate(module) || !calls_to(module, Intrinsic::Position).empty())
    problem = "asks for its thread or block";
  if (problem == nullptr) return;
  throw UserError(
      UserError::Kind::Refused,
      formatted("{0} cannot serve as an operator, because it {1}. Make it compute a value and nothing else.",
                source.name, problem));
}

/// Gives the number of the first.
uint32_t add_fault_sites(kernel::PortableKernel& target, const std::shared_ptr<const kernel::PortableKernel>& source) {
  const auto first = static_cast<uint32_t>(target.fault_sites.size());
  for (kernel::FaultSite site : source->fault_sites) {
    for (kernel::Frame& frame : site.chain) {
      frame.function =
          target.sources.add({source->sources.name(frame), [source, function = frame.function](uint32_t position) {
                                return source->sources.line({function, position});
                              }});
    }
    target.fault_sites.push_back(std::move(site));
  }
  return first;
}

}  // namespace

std::string operator_symbol(uint32_t number) { return formatted("cilica.operator{0}", number); }

void link_operator(kernel::Draft& draft, uint32_t number, const Operator& given) {
  const kernel::PortableKernel& source = *given.kernel.portable();
  const std::span<const Parameter> parameters = source.signature.parameters;
  const uint32_t own_count = 1 + given.operand_count;
  std::unique_ptr<llvm::Module> module =
      kernel::require(llvm::parseBitcodeFile({source.bitcode, "operator"}, draft.module().getContext()));
  check_is_pure(source, *module);
  llvm::StripDebugInfo(*module);
  Variant single;
  for (const Parameter& each : parameters.first(own_count))
    single.words.push_back({each.offset + ArraySlot::bytes(0), 1});
  passes::specialise(*module, source.signature, single);

  const auto first_parameter = static_cast<uint32_t>(draft.kernel().signature.parameters.size());
  const uint32_t distance = draft.add_block(parameters.subspan(own_count), source.signature.block_bytes);
  const uint32_t first_site = add_fault_sites(draft.kernel(), given.kernel.portable());

  llvm::IRBuilder<> types(module->getContext());
  llvm::Function& function = *passes::change_type(passes::entry_of(*module), types.getVoidTy(),
                                                  {types.getPtrTy(), types.getPtrTy(), types.getPtrTy()});
  for (llvm::CallInst* array : calls_to(*module, Intrinsic::Array)) {
    const uint64_t index = kernel::constant_operand(*array, 0);
    if (index >= own_count) {
      array->setArgOperand(0, types.getInt32(first_parameter + index - own_count));
    } else {
      array->replaceAllUsesWith(function.getArg(index));
      array->eraseFromParent();
    }
  }
  for (llvm::CallInst* fault : calls_to(*module, Intrinsic::Fault)) {
    // Two faults may have been merged, so the site need not be a constant.
    llvm::IRBuilder<> builder(fault);
    fault->setArgOperand(0, builder.CreateAdd(fault->getArgOperand(0), builder.getInt32(first_site)));
  }
  for (llvm::CallInst* block : calls_to(*module, Intrinsic::Arguments)) {
    llvm::IRBuilder<> builder(block);
    block->replaceAllUsesWith(kernel::argument_at(builder, distance));
    block->eraseFromParent();
  }

  // Each module has its own copy of the maths that it uses, under names that the device library would claim.
  for (llvm::Function& each : *module) {
    if (!each.isDeclaration()) each.setName("own");
  }
  function.setName(operator_symbol(number));
  if (llvm::Linker::linkModules(draft.module(), std::move(module))) internal_error("an operator does not link");
  draft.module().getFunction(operator_symbol(number))->setLinkage(llvm::GlobalValue::InternalLinkage);
}

}  // namespace cilica::translator::library
