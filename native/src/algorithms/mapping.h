#pragma once

#include "algorithms/job.h"

namespace cilica::algorithms {

/// An array, and what its elements become on their way into a kernel.
struct Mapping {
  Array source;
  Element result;
  std::string name;  ///< Of the `IMap`.
  std::vector<Operator> operators;

  /// Through a user's function, if there is one. `follows_another` says that the kernel has an operator before it.
  static Mapping of(const Array& source, const std::optional<Operator>& function = {}, bool follows_another = false);

  /// Goes on through one of Maps.cs that takes just its operand's type.
  [[nodiscard]] Mapping then(std::string_view map, Element other) const;
  /// A number is cast, and a struct must already be alike.
  [[nodiscard]] Mapping to(const Element& other) const;

  /// Queues the writing of every result.
  void write(const Job& job, const Array& target) const;

 private:
  [[nodiscard]] Mapping chain(const std::string& next, Element other) const;
};

}  // namespace cilica::algorithms
