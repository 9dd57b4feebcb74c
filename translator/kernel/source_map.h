// From an instruction back to the user's source. Every instruction has a debug location whose line is the front end's
// own position, such as an IL offset, so inlining records the call chain and symbols are read only for a message.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "support/source_line.h"

namespace llvm {
class Instruction;
}

namespace cilica::translator::kernel {

struct SourceFunction {
  std::string name;
  /// Empty for our own library code, which messages leave out.
  std::function<SourceLine(uint32_t position)> locate;
};

struct Frame {
  uint32_t function;
  uint32_t position;

  auto operator<=>(const Frame&) const = default;
};

/// The user's functions that lead to an instruction, innermost first.
using CallChain = std::vector<Frame>;

class SourceMap {
 public:
  uint32_t add(SourceFunction function);
  [[nodiscard]] size_t size() const { return functions_.size(); }

  /// The top of the first function, if that is the user's.
  [[nodiscard]] CallChain start() const {
    return size() != 0 && functions_[0].locate ? CallChain{{0, 0}} : CallChain();
  }
  [[nodiscard]] CallChain chain_of(const llvm::Instruction& instruction) const;
  [[nodiscard]] const std::string& name(Frame frame) const { return functions_.at(frame.function).name; }
  [[nodiscard]] SourceLine line(Frame frame) const { return functions_.at(frame.function).locate(frame.position); }
  /// One indented line a frame, each starting with a line break.
  [[nodiscard]] std::string describe(const CallChain& chain) const;

 private:
  std::vector<SourceFunction> functions_;
};

}  // namespace cilica::translator::kernel
