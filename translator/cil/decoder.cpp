#include "cil/decoder.h"

namespace cilica::translator::cil {
namespace {

using metadata::ByteReader;

const Opcode& read_opcode(ByteReader& reader) {
  constexpr uint8_t kTwoBytePrefix = 0xFE;
  const uint8_t first = reader.u8();
  const Opcode& opcode = opcode_for(first == kTwoBytePrefix ? 0x100 + reader.u8() : first);
  if (opcode.name == nullptr) malformed("a method holds an unknown opcode");
  return opcode;
}

int64_t read_operand(ByteReader& reader, const Opcode& opcode) {
  switch (opcode.operand) {
    case Operand::None:
      return opcode.implied_operand;
    case Operand::UInt8:
      return reader.u8();
    case Operand::UInt16:
      return reader.u16();
    case Operand::Int8:
    case Operand::ShortTarget:
      return reader.read<int8_t>();
    case Operand::Int64:
      return reader.read<int64_t>();
    default:
      return reader.read<int32_t>();
  }
}

Instruction read_instruction(ByteReader& reader) {
  Instruction instruction;
  instruction.offset = static_cast<uint32_t>(reader.position());
  do {
    instruction.opcode = &read_opcode(reader);
    instruction.operand = read_operand(reader, *instruction.opcode);
    if (instruction.op() == Op::Constrained) instruction.constraint = instruction.token();
    instruction.is_volatile |= instruction.op() == Op::Volatile;
    instruction.is_unaligned |= instruction.op() == Op::Unaligned;
  } while (instruction.op() >= Op::Constrained);

  const Operand operand = instruction.opcode->operand;
  if (operand == Operand::Targets) {
    for (ByteReader table(reader.take(uint64_t{4} * static_cast<uint32_t>(instruction.operand))); !table.at_end();) {
      instruction.targets.push_back(table.u32());
    }
  } else if (operand == Operand::ShortTarget || operand == Operand::Target) {
    instruction.targets.push_back(static_cast<uint32_t>(instruction.operand));
  }
  instruction.next = static_cast<uint32_t>(reader.position());
  for (uint32_t& target : instruction.targets) target += instruction.next;
  return instruction;
}

}  // namespace

std::vector<Instruction> decode(const metadata::MethodBody& body) {
  std::vector<Instruction> instructions;
  for (ByteReader reader(body.code); !reader.at_end();) instructions.push_back(read_instruction(reader));

  const auto start_block = [&](uint32_t offset) { instructions[index_at(instructions, offset)].starts_block = true; };
  start_block(0);
  for (const Instruction& instruction : instructions) {
    for (const uint32_t target : instruction.targets) start_block(target);
    if (instruction.ends_block() && instruction.next < body.code.size()) start_block(instruction.next);
  }
  for (const metadata::ExceptionClause& clause : body.clauses) {
    start_block(clause.try_start);
    start_block(clause.handler_start);
  }
  return instructions;
}

size_t index_at(const std::vector<Instruction>& instructions, uint32_t offset) {
  const auto found = std::ranges::lower_bound(instructions, offset, {}, &Instruction::offset);
  if (found == instructions.end() || found->offset != offset)
    malformed("control flow leads outside a method's instructions");
  return static_cast<size_t>(found - instructions.begin());
}

}  // namespace cilica::translator::cil
