#include "algorithms/fold.h"

#include "algorithms/algorithms.h"
#include "core/argument_checks.h"

namespace cilica::algorithms {
namespace {

Plan alone(const Job& job, const Array& array) { return job.plan(array.count, Plan::Worker::Warp, 1); }

bool gives_index(const cilica_fold_descriptor& given) {
  return given.combination == CILICA_COMBINE_INDEX_OF_MIN || given.combination == CILICA_COMBINE_INDEX_OF_MAX;
}

Fold choose_best(const Mapping& values, const cilica_fold_descriptor& given) {
  const bool is_least = given.combination == CILICA_COMBINE_MIN || given.combination == CILICA_COMBINE_INDEX_OF_MIN;
  const bool nan_loses = values.result.is_real() && (given.flags & CILICA_ORDER_NAN_AS_IN_NUMPY) == 0;
  const std::string& type = values.result.name;
  const std::string preference = type_name(is_least ? "Least" : nan_loses ? "GreatestNumber" : "Greatest", {type});
  if (!gives_index(given)) return {values, type_name("Best", {type, preference})};
  return {values.then("WithIndex", Element::pair(Element::number(CILICA_TYPE_INT64), values.result)),
          type_name("BestWithIndex", {type, preference})};
}

Fold choose(const Job& job, const cilica_fold_descriptor& given, const Element& result) {
  const std::optional<Operator> combine = job.function(given.combine, 2, "operator that combines");
  if (combine.has_value() != (given.combination == CILICA_COMBINE_OPERATOR))
    reject("`combine` goes with CILICA_COMBINE_OPERATOR, and with no other combination.");
  const Mapping values =
      Mapping::of(job.array(given.source, "source"), job.function(given.map, 1, "map"), combine.has_value());
  if (combine) {
    const Element type = combine->element(0);
    if (type.name != combine->element(1).name || type.name != combine->element(2).name || !type.is_like(result))
      reject("'{}' must take two values of the result's type, {}, and give one.", combine->kernel->name(),
             result.describe());
    return {values.to(type), type_name("UsersCombination", {type.name}), {*combine}};
  }
  if (!values.result.is_number())
    reject("The values are {}. Map them to numbers, or give an operator that combines them.", values.result.describe());
  switch (given.combination) {
    case CILICA_COMBINE_SUM:
    case CILICA_COMBINE_PRODUCT:
      return {values.to(result), type_name(given.combination == CILICA_COMBINE_SUM ? "Sum" : "Product", {result.name})};
    case CILICA_COMBINE_WIDE_SUM:
      if (values.result.is_real() || result.size != 2 * sizeof(uint64_t))
        reject("A wide sum takes integers, and gives a struct of 16 bytes.");
      return {
          values.then("Widen", Element::pair(Element::number(CILICA_TYPE_UINT64), Element::number(CILICA_TYPE_INT64))),
          type_name("WideSum")};
    default:
      if (const Element wanted = gives_index(given) ? Element::number(CILICA_TYPE_INT64) : values.result;
          !result.is_like(wanted))
        reject("The result must be of {}, and is of {}.", wanted.describe(), result.describe());
      return choose_best(values, given);
  }
}

Fold read_fold(const Job& job, const cilica_fold_descriptor& given, const Element& result, bool wants_seed) {
  Fold fold = choose(job, given, result);
  if (given.seed != nullptr && gives_index(given)) reject("An index has no seed.");
  if (given.seed != nullptr) {
    fold.seed = Job::value(given.seed, result, "seed");
  } else if (wants_seed && given.combination <= CILICA_COMBINE_PRODUCT) {
    const int64_t identity = given.combination == CILICA_COMBINE_PRODUCT ? 1 : 0;
    fold.seed.resize(result.size);
    if (is_number(result.type)) convert_number(CILICA_TYPE_INT64, &identity, result.type, fold.seed.data());
  }
  return fold;
}

}  // namespace

Method Fold::method(const Plan& plan, std::string_view start) const {
  Method made{
      plan.kernel(start), {values.source.element.name, values.result.name, values.name, combination}, operators};
  made.operators.insert(made.operators.end(), values.operators.begin(), values.operators.end());
  return made;
}

Array Fold::totals(const Job& job, const Plan& plan, bool takes_seed) const {
  const std::vector<std::byte> none(values.result.size);
  const bool has_seed = takes_seed && !seed.empty();
  Array result = job.temporary(values.result, plan.workers);
  job.launch(method(plan, "Reduce."), plan, {values.source, result, int64_t{has_seed}, has_seed ? seed : none});
  return result;
}

void Fold::scan_stretches(const Job& job, const Plan& plan, const Array& carries, const Array& result,
                          bool is_exclusive) const {
  const std::vector<std::byte> none(values.result.size);
  job.launch(
      method(plan, "Scan."), plan,
      {values.source, carries, result, int64_t{is_exclusive}, int64_t{!seed.empty()}, seed.empty() ? none : seed});
}

Array Fold::reduce(const Job& job) const {
  const Plan plan = job.plan(values.source.count, Plan::Worker::Warp);
  if (plan.workers == 1) return totals(job, plan, true);
  const Array partial = totals(job, plan, false);
  return of_totals(partial).totals(job, alone(job, partial), true);
}

Array Fold::running_totals(const Job& job, const Plan& plan) const {
  if (plan.workers == 1) return totals(job, plan, true);
  const Array partial = totals(job, plan, false);
  Array running = job.temporary(values.result, plan.workers);
  of_totals(partial).scan_stretches(job, alone(job, partial), {}, running, false);
  return running;
}

void Fold::scan(const Job& job, const Array& result, bool is_exclusive) const {
  // A scan reads its source twice, so a processor takes it in pieces that are still in its caches the second time.
  constexpr uint64_t kPieceBytesOfCore = 1 << 20;
  const uint64_t piece = kPieceBytesOfCore * job.device().properties().processor_count / values.source.element.size;
  if (job.device().is_host() && job.stream().graph() == nullptr && values.source.count > 2 * piece) {
    Fold next = *this;
    for (uint64_t first = 0; first < result.count; first += piece) {
      next.values.source = values.source.slice(first, std::min(piece, result.count - first));
      const Plan plan = job.plan(next.values.source.count, Plan::Worker::Warp);
      const Array running = next.running_totals(job, plan);
      next.scan_stretches(job, plan, running, result.slice(first, next.values.source.count), is_exclusive);
      next.seed.resize(running.element.size);
      job.read(running, running.count - 1, next.seed.data());
    }
    return;
  }
  const Plan plan = job.plan(values.source.count, Plan::Worker::Warp);
  scan_stretches(job, plan, plan.workers == 1 ? Array() : running_totals(job, plan), result, is_exclusive);
}

void reduce(const Job& job, const cilica_fold_descriptor& given) {
  job.refuse_graph();
  if (given.result == nullptr || given.result->rank != 0) reject("The result must be a value, with room at its data.");
  check_well_formed(*given.result);
  const Element result = Element::of(given.result->type, size_of(*given.result), 0);
  const bool is_empty = job.array(given.source, "source").count == 0;
  const Fold fold = read_fold(job, given, result, is_empty);
  if (is_empty && fold.seed.empty()) reject("The array is empty, so there is no such value.");
  std::vector<std::byte> total = fold.seed;
  total.resize(fold.values.result.size);
  if (!is_empty) job.read(fold.reduce(job), 0, total.data());
  std::memcpy(given.result->data, total.data(), result.size);
}

void scan(const Job& job, const cilica_fold_descriptor& given) {
  const bool is_exclusive = (given.flags & CILICA_SCAN_EXCLUSIVE) != 0;
  if (gives_index(given)) reject("A scan cannot give indices.");
  const Array result = job.array(given.result, "result");
  const Fold fold = read_fold(job, given, result.element, is_exclusive);
  if (is_exclusive && fold.seed.empty()) reject("This exclusive scan needs a seed, for its first result.");
  if (result.count != fold.values.source.count)
    reject("The source has {} elements, and the result {}.", fold.values.source.count, result.count);
  if (result.overlaps(fold.values.source)) reject("The result overlaps the source. Give it an array of its own.");
  if (result.count != 0) fold.scan(job, result.as(fold.values.result), is_exclusive);
}

}  // namespace cilica::algorithms
