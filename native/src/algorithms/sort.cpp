#include "algorithms/algorithms.h"
#include "algorithms/fold.h"

namespace cilica::algorithms {
namespace {

constexpr uint32_t kDigits = 256;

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

  for (uint32_t byte = 0; byte < key.size; ++byte) {
    const Digit digit = digit_of(key, byte, flags);
    job.launch({plan.kernel("Sort.Count"), {bits.name, real}}, plan,
               {keys[0], counts, int64_t{plan.workers}, bytes_of(digit)});
    offsets.scan(job, places, true);
    job.launch({plan.kernel("Sort.Move"), {bits.name, real, values[0].element.name}}, plan,
               {keys[0], values[0], places, keys[1], values[1], int64_t{plan.workers}, bytes_of(digit)});
    std::swap(keys[0], keys[1]);
    std::swap(values[0], values[1]);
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
