#include "algorithms/algorithms.h"
#include "algorithms/fold.h"

namespace cilica::algorithms {

Array select(const Job& job, const cilica_select_descriptor& given) {
  job.refuse_graph();
  const Element index = Element::number(CILICA_TYPE_INT64);
  const Mapping keys = Mapping::of(job.array(given.keys, "array of keys"), job.function(given.test, 1, "test"));
  if (!keys.result.is_number())
    reject("The keys are {}. Give a test that makes numbers or bools of them.", keys.result.describe());
  const Mapping test = keys.then("OneUnlessZero", index);
  const Mapping values = given.values != nullptr ? Mapping::of(job.array(given.values, "array of values"))
                                                 : Mapping::of(keys.source).then("IndexOf", index);
  if (values.source.count != keys.source.count)
    reject("There are {} keys, and {} values.", keys.source.count, values.source.count);

  const auto nothing = [&] { return Array{std::make_shared<Buffer>(job.device(), 0, false), 0, 0, values.result}; };
  if (keys.source.count == 0) return nothing();
  const Plan plan = job.plan(keys.source.count, Plan::Worker::Warp);
  const Array ends = Fold::sum_of(test).running_totals(job, plan);
  uint64_t count = 0;
  job.read(ends, ends.count - 1, &count);
  if (count == 0) return nothing();
  Array result = job.temporary(values.result, count);
  job.launch({plan.kernel("Select."),
              {keys.source.element.name, test.name, values.source.element.name, values.result.name, values.name},
              test.operators},
             plan, {keys.source, values.source, ends, result});
  return result;
}

}  // namespace cilica::algorithms
