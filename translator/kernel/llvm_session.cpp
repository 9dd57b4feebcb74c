#include "kernel/llvm_session.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/BuryPointer.h>
#include <llvm/Support/ErrorHandling.h>

#include <mutex>

namespace cilica::translator::kernel {
namespace {

// Our LLVM is linked in privately, so these handlers touch no other copy in the process.
void install_fatal_error_handlers() {
  llvm::install_fatal_error_handler(
      [](void*, const char* reason, bool) { internal_error(formatted("LLVM: {0}", reason)); });
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { throw std::bad_alloc(); });
}

void keep_first_error(const llvm::DiagnosticInfo* diagnostic, void* first_error) {
  auto& text = *static_cast<std::string*>(first_error);
  if (diagnostic->getSeverity() != llvm::DS_Error || !text.empty()) return;
  llvm::raw_string_ostream stream(text);
  llvm::DiagnosticPrinterRawOStream printer(stream);
  diagnostic->print(printer);
}

}  // namespace

void with_module(llvm::StringRef bitcode, llvm::function_ref<void(llvm::Module&)> work) {
  static std::once_flag installed;
  std::call_once(installed, install_fatal_error_handlers);

  std::string first_error;
  auto context = std::make_unique<llvm::LLVMContext>();
  context->setDiagnosticHandlerCallBack(keep_first_error, &first_error);
  context->setDiscardValueNames(true);
  std::unique_ptr<llvm::Module> module;
  try {
    module = bitcode.empty() ? std::make_unique<llvm::Module>("kernel", *context)
                             : require(llvm::parseBitcodeFile({bitcode, "kernel"}, *context));
    work(*module);
  } catch (const UserError&) {
    throw;
  } catch (...) {
    // LLVM is not exception safe: what it was working on may not survive its own destructor.
    llvm::BuryPointer(std::move(module));
    llvm::BuryPointer(std::move(context));
    throw;
  }
  if (!first_error.empty()) internal_error("LLVM: " + first_error);
}

std::string to_bitcode(const llvm::Module& module) {
  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  return bitcode;
}

void verify(const llvm::Module& module) {
  std::string problems;
  llvm::raw_string_ostream stream(problems);
  if (llvm::verifyModule(module, &stream)) internal_error("the generated IR is invalid: " + problems.substr(0, 2000));
}

}  // namespace cilica::translator::kernel
