#pragma once

#include <vector>

#include "cil/opcodes.h"

namespace cilica::translator::cil {

struct Instruction {
  const Opcode* opcode = nullptr;
  uint32_t offset = 0;            ///< Of its first prefix.
  uint32_t next = 0;              ///< The offset of the instruction after it.
  int64_t operand = 0;            ///< A number, a real's bits, or a token.
  std::vector<uint32_t> targets;  ///< Of a branch or a switch.
  Token constraint;
  bool is_volatile = false;
  bool is_unaligned = false;
  bool starts_block = false;

  [[nodiscard]] Op op() const { return opcode->op; }
  [[nodiscard]] Token token() const { return Token::from(static_cast<uint32_t>(operand)); }
  [[nodiscard]] bool ends_block() const { return op() >= Op::Branch; }
};

/// Checks that every opcode exists and every branch and handler leads to the start of an instruction.
std::vector<Instruction> decode(const metadata::MethodBody& body);

size_t index_at(const std::vector<Instruction>& instructions, uint32_t offset);

}  // namespace cilica::translator::cil
