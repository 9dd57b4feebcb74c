#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Instructions.h>

#include <string>

namespace cilica::translator::targets {

/// Every integer is held in an unsigned type, so that it wraps; one of an odd width has its spare bits clear. A pointer
/// points to bytes.
std::string opencl_type(const llvm::Type& type);
const char* opencl_space(unsigned address_space);

/// Writes values and the operations on them as OpenCL C expressions.
class Expressions {
 public:
  std::string name(const llvm::Value& value);
  /// For any instruction but control flow, a phi, an alloca or the taking apart of a pair.
  std::string of(const llvm::Instruction& instruction);

 private:
  std::string constant(const llvm::Constant& constant);
  std::string as_signed(const llvm::Value& value);
  std::string widened(const llvm::Value& value);
  std::string binary(const llvm::BinaryOperator& operation);
  std::string comparison(const llvm::CmpInst& comparison);
  std::string cast(const llvm::CastInst& cast);
  std::string address(const llvm::GetElementPtrInst& step);
  std::string cell(const llvm::Value& pointer, const llvm::Type& type, bool is_volatile);
  std::string atomic(llvm::StringRef operation, const llvm::Instruction& instruction, bool is_signed);
  std::string call(const llvm::CallInst& call);
  std::string llvm_intrinsic(const llvm::CallInst& call);

  llvm::DenseMap<const llvm::Value*, unsigned> numbers_;
};

}  // namespace cilica::translator::targets
