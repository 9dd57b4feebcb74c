// A call of a BLAS routine, read and checked against the routine's description.
#pragma once

#include <map>

#include "algorithms/job.h"

namespace cilica::maths {

struct BlasArgument {
  enum class Kind : uint8_t { Option, Integer, Scalar, Array, Result };

  char code;  ///< As in the table of blas_call.cpp.
  Kind kind;
  int32_t integer = 0;  ///< Or an option's capital letter.
  /// A scalar's bytes, which some routines change, and the caller's place for them if so.
  std::vector<std::byte> bytes{};
  void* output = nullptr;
  algorithms::Array array{};  ///< Just the part that the routine reaches.
  bool is_written = false;
  bool has_no_gaps = false;
};

struct BlasCall {
  /// Throws unless every size, leading dimension and increment fits its array.
  BlasCall(const algorithms::Job& job, std::string_view routine, std::span<const cilica_argument> given);

  std::string name;         ///< Such as "sgemm".
  std::string_view family;  ///< Such as "gemm".
  algorithms::Element real;
  bool is_complex = false;
  std::vector<BlasArgument> arguments;

  [[nodiscard]] const BlasArgument& at(char code) const;
  /// The leading dimension or the increment that follows an array.
  [[nodiscard]] int32_t step_of(char array) const { return (&at(array) + 1)->integer; }
  /// Whether the caller waits for scalars.
  [[nodiscard]] bool has_outputs() const;
  void hand_over_outputs() const;
};

}  // namespace cilica::maths
