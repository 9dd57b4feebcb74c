#include "kernel/source_map.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instruction.h>

#include "support/errors.h"

namespace cilica::translator::kernel {

uint32_t SourceMap::add(SourceFunction function) {
  functions_.push_back(std::move(function));
  return static_cast<uint32_t>(functions_.size() - 1);
}

CallChain SourceMap::chain_of(const llvm::Instruction& instruction) const {
  CallChain chain;
  for (const llvm::DILocation* at = instruction.getDebugLoc().get(); at != nullptr; at = at->getInlinedAt()) {
    const uint32_t function = at->getScope()->getSubprogram()->getLine();
    // Line 0 is LLVM's mark for merged code, so positions are stored plus one.
    if (functions_.at(function).locate) chain.push_back({function, std::max(at->getLine(), 1U) - 1});
  }
  return chain;
}

std::string SourceMap::describe(const CallChain& chain) const {
  constexpr size_t kMaxFrames = 20;
  std::string text;
  for (const Frame& frame : chain) {
    if (&frame - chain.data() == kMaxFrames) return text + "\n   ...";
    text += "\n   at " + name(frame);
    if (const SourceLine at = line(frame); at.line != 0) text += formatted(" in {0}:line {1}", at.file, at.line);
  }
  return text;
}

}  // namespace cilica::translator::kernel
