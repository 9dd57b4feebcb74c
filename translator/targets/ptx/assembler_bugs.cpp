#include "targets/ptx/assembler_bugs.h"

#include <llvm/ADT/StringExtras.h>

#include "support/errors.h"

namespace cilica::translator::targets {
namespace {

using Operands = llvm::SmallVector<llvm::StringRef, 5>;

/// Of the registers that can hold a real. LLVM names them %r and %rd, with a number.
unsigned real_register_bits(llvm::StringRef operand) {
  if (operand.starts_with("%rd")) return 64;
  return operand.starts_with("%r") && !operand.starts_with("%rs") ? 32 : 0;
}

/// A copy has no type for the assembler to go by.
std::string store_through_copies(llvm::StringRef opcode, const Operands& operands) {
  unsigned stored_bits = 0;
  if (opcode.rsplit('.').second.drop_front().getAsInteger(10, stored_bits)) return {};
  std::string copies;
  std::vector<std::string> values;
  for (const llvm::StringRef operand : llvm::drop_begin(operands)) {
    const unsigned bits = real_register_bits(operand);
    values.push_back(bits > stored_bits ? formatted("%bits{0}", values.size()) : operand.str());
    if (bits > stored_bits) copies += formatted(".reg .b{0} {1}; mov.b{0} {1}, {2}; ", bits, values.back(), operand);
  }
  if (copies.empty()) return {};
  const std::string list = llvm::join(values, ", ");
  return formatted("{0}{1} {2}, {3};", copies, opcode, operands.front(), values.size() > 1 ? "{" + list + "}" : list);
}

std::string in_32_bits(llvm::StringRef opcode, const Operands& operands) {
  std::string text;
  std::string sources;
  for (size_t i = 1; i < operands.size(); ++i) {
    text += formatted(".reg .b32 %wide{0}; {1} %wide{0}, {2}; ", i,
                      operands[i].starts_with('%') ? "cvt.s32.s16" : "mov.b32", operands[i]);
    sources += formatted(", %wide{0}", i);
  }
  return text +
         formatted("{0}.s32 %wide1{1}; cvt.u16.u32 {2}, %wide1;", opcode.split('.').first, sources, operands.front());
}

/// Empty for a line that can stay.
std::string rewritten(llvm::StringRef line) {
  const auto [opcode, rest] = llvm::getToken(line);
  const bool is_store = opcode.starts_with("st.");
  // A subtraction becomes a negation when its first operand proves to be zero.
  if (!is_store && opcode != "neg.s16" && opcode != "abs.s16" && opcode != "sub.s16") return {};
  Operands operands;
  llvm::SplitString(rest.split(';').first, operands, " \t,{}");
  return is_store ? store_through_copies(opcode, operands) : in_32_bits(opcode, operands);
}

}  // namespace

std::string avoid_assembler_bugs(std::string_view ptx) {
  std::string text;
  for (const llvm::StringRef line : llvm::split(llvm::StringRef(ptx).rtrim(), '\n')) {
    const std::string replacement = rewritten(line);
    text += replacement.empty() ? line.str() : "\t{ " + replacement + " }";
    text += '\n';
  }
  return text;
}

}  // namespace cilica::translator::targets
