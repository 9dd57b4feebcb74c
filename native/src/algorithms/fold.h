#pragma once

#include "algorithms/mapping.h"

namespace cilica::algorithms {

/// Values that are to be combined in order. Each worker totals its stretch, and then one worker takes their totals.
struct Fold {
  Mapping values;           ///< There is at least one.
  std::string combination;  ///< The `ICombination`.
  std::vector<Operator> operators{};
  std::vector<std::byte> seed{};  ///< Empty for none.

  static Fold sum_of(const Mapping& values) { return {values, type_name("Sum", {values.result.name})}; }

  /// Gives an array of one element.
  [[nodiscard]] Array reduce(const Job& job) const;
  /// An exclusive scan needs a seed.
  void scan(const Job& job, const Array& result, bool is_exclusive) const;
  /// For each worker, the total of the seed and all values up to the end of its stretch.
  [[nodiscard]] Array running_totals(const Job& job, const Plan& plan) const;

 private:
  [[nodiscard]] Method method(const Plan& plan, std::string_view start) const;
  [[nodiscard]] Array totals(const Job& job, const Plan& plan, bool takes_seed) const;
  void scan_stretches(const Job& job, const Plan& plan, const Array& carries, const Array& result,
                      bool is_exclusive) const;
  [[nodiscard]] Fold of_totals(const Array& totals) const {
    return {Mapping::of(totals), combination, operators, seed};
  }
};

}  // namespace cilica::algorithms
