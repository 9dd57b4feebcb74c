#include "translator/kernel.h"

#include <llvm/IR/DebugInfo.h>

#include "kernel/llvm_session.h"
#include "passes/specialise.h"
#include "targets/cpu/cpu.h"
#include "targets/opencl/opencl.h"
#include "targets/ptx/line_numbers.h"
#include "targets/ptx/ptx.h"

namespace cilica::translator {
namespace {

/// Each target gets a module of its own, in a context of its own, so that any number can be compiled at once.
template <class Result, class Target>
Result generate(const kernel::PortableKernel& portable, const Variant& variant, const Target& target,
                Result (*generator)(const kernel::PortableKernel&, const Variant&, llvm::Module&, const Target&)) {
  Result result;
  kernel::with_module(portable.bitcode, [&](llvm::Module& module) {
    passes::specialise(module, portable.signature, variant);
    result = generator(portable, variant, module, target);
  });
  return result;
}

}  // namespace

Kernel::Kernel(std::shared_ptr<const kernel::PortableKernel> portable) : portable_(std::move(portable)) {}

const std::string& Kernel::name() const { return portable_->name; }

const Signature& Kernel::signature() const { return portable_->signature; }

Kernel Kernel::specialised(Variant variant) const {
  Kernel copy(portable_);
  copy.variant_ = std::move(variant);
  return copy;
}

std::string Kernel::fingerprint() const {
  std::string text;
  llvm::raw_string_ostream out(text);
  const auto put = [&](auto... numbers) { ((out << static_cast<uint64_t>(numbers) << ' '), ...); };
  put(signature().block_bytes, signature().prints, signature().parameters.size(), variant_.words.size(), name().size(),
      variant_.arrays_are_apart, variant_.arrays_are_aligned);
  for (const Parameter& each : signature().parameters)
    put(each.offset, each.size, each.rank, each.alignment, each.may_be_written);
  for (const Variant::Word& word : variant_.words) put(word.offset, word.value);
  for (size_t axis = 0; axis < 3; ++axis) put(variant_.block.at(axis), variant_.grid.at(axis));
  const Arrangement arrangement = variant_.arrangement.value_or(Arrangement{0, 0, 0});
  put(arrangement.rows, arrangement.width, arrangement.block_threads);
  out << name() << portable_->bitcode;
  return text;
}

std::string Kernel::line_numbers() const {
  std::string text;
  kernel::with_module(portable_->bitcode,
                      [&](llvm::Module& module) { text = targets::list_line_numbers(module, portable_->sources); });
  return text;
}

std::string Kernel::to_llvm_ir() const {
  std::string text;
  kernel::with_module(portable_->bitcode, [&](llvm::Module& module) {
    llvm::StripDebugInfo(module);
    llvm::raw_string_ostream(text) << module;
  });
  return text;
}

DeviceSource Kernel::to_ptx(const PtxTarget& target) const {
  return generate(*portable_, variant_, target, targets::to_ptx);
}

DeviceSource Kernel::to_opencl(const OpenClTarget& target) const {
  return generate(*portable_, variant_, target, targets::to_opencl);
}

CpuImage Kernel::to_cpu(const CpuTarget& target) const {
  return generate(*portable_, variant_, target, targets::to_cpu);
}

Fault Kernel::explain(const Report& report) const { return kernel::explain_fault(*portable_, report); }

}  // namespace cilica::translator
