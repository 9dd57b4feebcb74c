#include "algorithms/algorithms.h"
#include "algorithms/fold.h"

namespace cilica::algorithms {
namespace {

constexpr uint32_t kDigits = 256;
constexpr uint64_t kFewestForBuckets = 1 << 18;

/// As in Sort.cs.
struct Digit {
  int32_t shift;
  int32_t flip;
  int32_t of_nan;
};

Digit digit_of(const Element& key, uint32_t byte, uint32_t flags) {
  const bool is_signed =
      key.type >= CILICA_TYPE_INT8 && key.type <= CILICA_TYPE_INT64 && (key.type - CILICA_TYPE_INT8) % 2 == 0;
  const int32_t sign = is_signed && byte == key.size - 1 ? 0x80 : 0;
  return {static_cast<int32_t>(8 * byte), sign ^ ((flags & CILICA_ORDER_DESCENDING) != 0 ? 0xff : 0),
          (flags & CILICA_ORDER_NAN_AS_IN_NUMPY) != 0 ? 0xff : 0};
}

/// Whether no core would be left with too many of the keys.
bool are_buckets_even(const Job& job, const Array& places, const Plan& plan) {
  const int64_t most =
      std::min<int64_t>(plan.count / (4 * int64_t{job.device().properties().processor_count}), INT32_MAX);
  int64_t end = plan.count;
  for (uint64_t digit = kDigits; digit-- > 0;) {
    int64_t start = 0;
    job.read(places, digit * plan.workers, &start);
    if (std::exchange(end, start) - start > most) return false;
  }
  return true;
}

void sort_by_bytes(const Job& job, const Array& given_keys, const Array& given_values, uint32_t flags) {
  const Element& key = given_keys.element;
  const Element bits = Element::of(CILICA_TYPE_STRUCT, key.size, key.size);
  const std::string real = key.is_real() ? key.name : Element::nothing().name;
  const Plan plan = job.plan(given_keys.count, Plan::Worker::Block);
  // All memory is taken first, so that running out of it leaves the arrays as they were.
  std::array keys{given_keys.as(bits), job.temporary(bits, given_keys.count)};
  std::array values{given_values, job.temporary(given_values.element, given_values.count)};
  const Array counts = job.temporary(Element::number(CILICA_TYPE_INT32), uint64_t{kDigits} * plan.workers);
  const Array places = job.temporary(Element::number(CILICA_TYPE_INT64), counts.count);
  Fold offsets = Fold::sum_of(Mapping::of(counts).to(places.element));
  offsets.seed.resize(places.element.size);

  const std::vector types{bits.name, real, values[0].element.name};
  const int64_t workers = plan.workers;
  const auto find_places = [&](const Digit& digit) {
    job.launch({plan.kernel("Sort.Count"), {bits.name, real}}, plan, {keys[0], counts, workers, bytes_of(digit)});
    offsets.scan(job, places, true);
  };
  const auto move = [&](const Digit& digit) {
    job.launch({plan.kernel("Sort.Move"), types}, plan,
               {keys[0], values[0], places, keys[1], values[1], workers, bytes_of(digit)});
    std::swap(keys[0], keys[1]);
    std::swap(values[0], values[1]);
  };

  if (job.device().is_host() && !job.has_warps() && job.stream().graph() == nullptr && key.size > 1 &&
      given_keys.count >= kFewestForBuckets) {
    const Digit highest = digit_of(key, key.size - 1, flags);
    find_places(highest);
    if (are_buckets_even(job, places, plan)) {
      move(highest);
      const Digit lowest = digit_of(key, 0, flags);
      return job.launch({"Sort.FinishBuckets", types}, {kDigits, 1, 1}, 1,
                        {plan.count, keys[0], values[0], places, keys[1], values[1], workers, bytes_of(lowest)});
    }
  }
  for (uint32_t byte = 0; byte < key.size; ++byte) {
    find_places(digit_of(key, byte, flags));
    move(digit_of(key, byte, flags));
  }
  if (key.size % 2 == 0) return;
  job.copy(keys[0], keys[1]);
  job.copy(values[0], values[1]);
}

}  // namespace

void sort(const Job& job, const cilica_sort_descriptor& given) {
  const Array source = job.array(given.keys, "array of keys");
  const Mapping keys = Mapping::of(source, job.function(given.key, 1, "key"));
  const bool is_mapped = !keys.operators.empty();
  if (!keys.result.is_number())
    reject("The keys are {}, which have no order. Give a function that makes a number of each.",
           keys.result.describe());
  const Array values = given.values != nullptr ? job.array(given.values, "array of values")
                       : is_mapped             ? source
                                               : Array();
  if (given.values != nullptr && values.count != source.count)
    reject("There are {} keys, and {} values.", source.count, values.count);
  if (given.values != nullptr && !is_mapped && values.overlaps(source)) reject("The values overlap the keys.");
  const bool gives_indices = (given.flags & CILICA_ORDER_INDICES) != 0;
  if (gives_indices && (given.values == nullptr || values.element.type != CILICA_TYPE_INT64))
    reject("Indices need values of int64 to go in.");
  if (source.count == 0) return;

  Array sorted = source;
  if (is_mapped || gives_indices) {
    sorted = job.temporary(keys.result, source.count);
    keys.write(job, sorted);
    // A function that faults must not leave the array in some other order.
    if (is_mapped && job.stream().graph() == nullptr) job.stream().synchronize();
  }
  if (gives_indices) Mapping::of(sorted).then("IndexOf", values.element).write(job, values);
  sort_by_bytes(job, sorted, values, given.flags);
}

}  // namespace cilica::algorithms
