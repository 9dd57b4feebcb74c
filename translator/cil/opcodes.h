// The instruction set of ECMA-335 III, with its short forms and typed variants folded into a few operations.
#pragma once

#include "cil/type.h"

namespace cilica::translator::cil {

enum class Op : uint8_t {
  Unsupported,
  Nop,
  // Variables and constants.
  LoadArgument,
  ArgumentAddress,
  StoreArgument,
  LoadLocal,
  LocalAddress,
  StoreLocal,
  LoadNull,
  LoadConstant,
  LoadString,
  LoadToken,
  SizeOf,
  Duplicate,
  Pop,
  // Arithmetic.
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  And,
  Or,
  Xor,
  ShiftLeft,
  ShiftRight,
  Negate,
  Not,
  Compare,
  Convert,
  CheckFinite,
  // Memory.
  LoadIndirect,
  StoreIndirect,
  InitObject,
  CopyObject,
  CopyBlock,
  InitBlock,
  StackAllocate,
  LoadField,
  FieldAddress,
  StoreField,
  LoadStatic,
  StaticAddress,
  StoreStatic,
  NewArray,
  LoadLength,
  LoadElement,
  ElementAddress,
  StoreElement,
  // Calls and objects.
  Call,
  CallVirtual,
  CallIndirect,
  NewObject,
  LoadFunction,
  Box,
  Unbox,
  Cast,
  IsInstance,
  // Control flow. Each of these ends a block.
  Branch,
  BranchIfTrue,
  BranchIfFalse,
  BranchIfCompare,
  Switch,
  Leave,
  EndFinally,
  Return,
  Throw,
  // Prefixes, which the decoder folds into the instruction after them.
  Constrained,
  Volatile,
  Unaligned,
  Hint,
};

enum class Operand : uint8_t { None, UInt8, UInt16, Int8, Int32, Int64, Token, ShortTarget, Target, Targets };

enum class Relation : uint8_t { Equal, GreaterOrEqual, Greater, LessOrEqual, Less, NotEqual };

struct Opcode {
  const char* name = nullptr;  ///< Null where the standard assigns none.
  Op op = Op::Unsupported;
  Operand operand = Operand::None;
  /// Calls, and `ret`, take and give what the method's signature says.
  uint8_t pops = 0;
  uint8_t pushes = 0;
  Kind type = Kind::Void;  ///< Of a typed variant. `Void` where a token or the stack gives the type.
  Relation relation = Relation::Equal;
  int8_t implied_operand = 0;
  bool is_unsigned = false;  ///< Or, between reals, unordered.
  bool is_checked = false;
};

/// `code` is one byte, or 0x100 plus the byte after 0xFE.
const Opcode& opcode_for(uint16_t code);
const Opcode& opcode_named(std::string_view name);

}  // namespace cilica::translator::cil
