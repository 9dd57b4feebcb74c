#include "algorithms/algorithms.h"
#include "algorithms/mapping.h"

namespace cilica::algorithms {

void histogram(const Job& job, const cilica_histogram_descriptor& given) {
  constexpr uint64_t kMostCellsOfTables = 1 << 22;
  const Mapping keys = Mapping::of(job.array(given.source, "source"), job.function(given.map, 1, "map"));
  const Array edges = given.edges != nullptr ? job.array(given.edges, "array of edges") : Array();
  Array counts = job.array(given.counts, "array of counts");
  if (counts.element.type != CILICA_TYPE_INT64 || counts.count == 0 || counts.count >= INT32_MAX)
    reject("The counts must be from 1 to {} of int64.", INT32_MAX - 1);
  if (given.edges != nullptr && (!edges.element.is_real() || edges.count != counts.count + 1))
    reject("The edges must be of float32 or float64, and one more than the {} counts.", counts.count);
  if (!keys.result.is_number() || (given.edges == nullptr && keys.result.is_real()))
    reject("The values are {}. They must be integers, or any numbers if there are edges.", keys.result.describe());
  if (counts.overlaps(keys.source) || counts.overlaps(edges)) reject("The counts overlap another array.");
  if (keys.source.count == 0) return job.clear(counts);

  const uint64_t most_tables = std::max<uint64_t>(std::min(kMostCellsOfTables, keys.source.count) / counts.count, 1);
  const Plan plan = job.plan(keys.source.count, Plan::Worker::Block, job.has_warps() ? UINT64_MAX : most_tables);
  const bool has_tables = plan.worker == Plan::Worker::Thread && plan.workers > 1;
  // The translator would gather atomic additions in a table as long as it takes the array to be.
  counts.shows_length = true;
  const Array tables = has_tables ? job.temporary(counts.element, counts.count * plan.workers) : counts;
  job.clear(tables);
  job.launch({plan.kernel("Histogram."),
              {keys.source.element.name, keys.result.name, keys.name, edges.element.name},
              keys.operators},
             plan, {keys.source, edges, tables, static_cast<int64_t>(counts.count)});
  if (has_tables) job.for_each({"Histogram.AddTables", {}}, counts.count, {tables, counts, int64_t{plan.workers}});
}

}  // namespace cilica::algorithms
