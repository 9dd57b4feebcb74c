// How each value differs between the threads of a vector. Threads lie in lanes by their index along x.
#pragma once

#include <llvm/ADT/SetVector.h>

#include "kernel/intrinsics.h"
#include "passes/lanes/local_arrays.h"
#include "passes/lanes/schedule.h"

namespace cilica::translator::lanes {

struct Shape {
  enum Kind : uint8_t {
    Unknown,
    /// Each lane that runs holds one scalar plus `stride` times its number. Only the scalar is computed.
    Linear,
    /// Often so, as a clamped index is. An access tests whether it is so this time.
    Likely,
    Varying,
  };

  Kind kind = Unknown;
  int64_t stride = 0;

  [[nodiscard]] bool is_linear() const { return kind == Linear; }
  [[nodiscard]] bool is_uniform() const { return kind == Linear && stride == 0; }
  bool operator==(const Shape&) const = default;
};

/// Which of a vector's lanes may run.
enum class Running : uint8_t {
  Any,
  UpToRowEnd,  ///< The vector may end early, which allows `row_divisions`.
  All,         ///< The caller uses the shapes only if no branch diverges.
};

class Shapes {
 public:
  /// Tells the schedule which branches diverge.
  Shapes(Schedule& schedule, const LocalArrays& locals, kernel::Position axis, Running running);

  /// The index that counts up from lane to lane.
  [[nodiscard]] kernel::Position axis() const { return axis_; }
  [[nodiscard]] bool is_axis(const llvm::Value& value) const;

  [[nodiscard]] Shape of(const llvm::Value& value) const;

  /// Divisions such as `i / width` and `i % width` that lead to addresses. A vector ends where one of their quotients
  /// would change, which makes the row uniform and the column linear. Their operands depend on the launch alone.
  [[nodiscard]] llvm::ArrayRef<llvm::Instruction*> row_divisions() const { return row_divisions_.getArrayRef(); }

 private:
  Shape derive(llvm::Instruction& instruction);
  [[nodiscard]] Shape of_phi(const llvm::PHINode& phi) const;
  [[nodiscard]] Shape of_address(const llvm::GetElementPtrInst& address) const;
  [[nodiscard]] Shape of_cast(const llvm::CastInst& cast) const;
  [[nodiscard]] Shape of_choice(const llvm::Value& one, const llvm::Value& other) const;
  Shape of_binary(llvm::BinaryOperator& operation);

  const Schedule& schedule_;
  const LocalArrays& locals_;
  kernel::Position axis_;
  Running running_;
  llvm::DenseMap<const llvm::Value*, Shape> shapes_;
  llvm::SetVector<llvm::Instruction*> row_divisions_;
};

}  // namespace cilica::translator::lanes
