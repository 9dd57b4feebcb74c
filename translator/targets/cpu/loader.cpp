// Links an object file into this process.
#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>

#include <cmath>
#include <cstring>

#include "kernel/llvm_session.h"
#include "support/abandonable.h"
#include "targets/machine_code.h"
#include "translator/targets.h"

#ifdef __arm__
// The compiler's helpers for what ARMv7 has no instruction for. Only their addresses are taken.
// clang-format off
#define CILICA_ARM_HELPERS(X) \
  X(__aeabi_idiv) X(__aeabi_uidiv) X(__aeabi_idivmod) X(__aeabi_uidivmod) X(__aeabi_ldivmod) X(__aeabi_uldivmod) \
  X(__aeabi_l2d) X(__aeabi_ul2d) X(__aeabi_l2f) X(__aeabi_ul2f) \
  X(__aeabi_d2lz) X(__aeabi_d2ulz) X(__aeabi_f2lz) X(__aeabi_f2ulz) X(__aeabi_unwind_cpp_pr0)
// clang-format on
#define CILICA_DECLARE(name) extern "C" void cilica##name() __asm__(#name);
CILICA_ARM_HELPERS(CILICA_DECLARE)
#endif

namespace cilica::translator {
namespace {

namespace orc = llvm::orc;
using kernel::require;

/// All that a back end may call. The process's own symbols are never searched, so a kernel can reach nothing else.
orc::SymbolMap runtime_symbols(orc::ExecutionSession& session) {
  orc::SymbolMap symbols;
  const auto add = [&](const char* name, auto* function) {
    symbols[session.intern(name)] = {orc::ExecutorAddr::fromPtr(function),
                                     llvm::JITSymbolFlags::Exported | llvm::JITSymbolFlags::Callable};
  };
  add("memcpy", &::memcpy);
  add("memmove", &::memmove);
  add("memset", &::memset);
  const auto add_real = [&](const std::string& name, double (*wide)(double), float (*narrow)(float)) {
    add(name.c_str(), wide);
    add((name + "f").c_str(), narrow);
  };
  add_real("floor", ::floor, ::floorf);
  add_real("ceil", ::ceil, ::ceilf);
  add_real("trunc", ::trunc, ::truncf);
  // Kernels run in the default rounding mode.
  add_real("roundeven", ::rint, ::rintf);
  add("fma", static_cast<double (*)(double, double, double)>(::fma));
  add("fmaf", &::fmaf);
#ifdef __arm__
#define CILICA_ADD(name) add(#name, &cilica##name);
  CILICA_ARM_HELPERS(CILICA_ADD)
#endif
  return symbols;
}

class LoadedObject {
 public:
  LoadedObject() : session_(require(orc::SelfExecutorProcessControl::Create())), linker_(session_) {
    session_.setErrorReporter([this](llvm::Error error) { problem_ += llvm::toString(std::move(error)); });
  }
  LoadedObject(const LoadedObject&) = delete;
  LoadedObject& operator=(const LoadedObject&) = delete;

  /// Must come before the destructor. It allocates, and so may fail.
  void unload() { llvm::consumeError(session_.endSession()); }

  CpuCode::Entry link(const std::string& object, const std::string& symbol) {
    orc::JITDylib& library = session_.createBareJITDylib("kernel");
    require(library.define(orc::absoluteSymbols(runtime_symbols(session_))));
    require(linker_.add(library, llvm::MemoryBuffer::getMemBufferCopy(object)));
    auto entry = session_.lookup({&library}, symbol);
    if (!entry)
      internal_error(formatted("cannot load the kernel: {0} {1}", problem_, llvm::toString(entry.takeError())));
    return entry->getAddress().toPtr<CpuCode::Entry>();
  }

 private:
  std::string problem_;
  orc::ExecutionSession session_;
  orc::ObjectLinkingLayer linker_;
};

}  // namespace

CpuCode load(const CpuImage& image, const std::string& kernel_name) {
  const auto unload = [](LoadedObject* adopted) noexcept {
    std::unique_ptr<LoadedObject> object(adopted);
    try {
      abandon_on_failure(object, [](LoadedObject& each) { each.unload(); });
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is leaked, which is all that can be done.
    }
  };
  auto loaded = std::make_unique<LoadedObject>();
  CpuCode::Entry entry = nullptr;
  abandon_on_failure(loaded,
                     [&](LoadedObject& each) { entry = each.link(image.object, targets::entry_symbol(kernel_name)); });
  return {entry, std::shared_ptr<LoadedObject>(loaded.release(), unload)};
}

}  // namespace cilica::translator
