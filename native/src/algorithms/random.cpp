#include <cmath>
#include <cstring>

#include "algorithms/algorithms.h"
#include "core/values.h"

namespace cilica::algorithms {
namespace {

/// What Fill.cs adds, and what it multiplies by first.
struct Placing {
  std::vector<std::byte> origin;
  std::vector<std::byte> scale;
};

Placing place(const cilica_random_descriptor& given, const Element& element) {
  if (given.distribution == CILICA_DISTRIBUTION_BITS)
    return {std::vector<std::byte>(element.size), std::vector<std::byte>(element.size)};
  Placing placing{Job::value(given.first, element, "first parameter"),
                  Job::value(given.second, element, "second parameter")};
  const auto as = [&]<typename T>(cilica_type type, const std::vector<std::byte>& bytes, T number) {
    convert_number(element.type, bytes.data(), type, reinterpret_cast<std::byte*>(&number));
    return number;
  };
  if (element.is_real()) {
    const double first = as(CILICA_TYPE_FLOAT64, placing.origin, 0.0);
    const double scale =
        as(CILICA_TYPE_FLOAT64, placing.scale, 0.0) - (given.distribution == CILICA_DISTRIBUTION_UNIFORM ? first : 0);
    if (!std::isfinite(first) || !std::isfinite(scale) || scale < 0)
      reject("The parameters must be finite, with no negative deviation and no high end below the low one.");
    convert_number(CILICA_TYPE_FLOAT64, &scale, element.type, placing.scale.data());
    return placing;
  }
  const auto ordered = [&](const std::vector<std::byte>& bytes) {
    return element.type == CILICA_TYPE_UINT64
               ? as(element.type, bytes, uint64_t{})
               : static_cast<uint64_t>(as(CILICA_TYPE_INT64, bytes, int64_t{})) ^ (uint64_t{1} << 63);
  };
  if (ordered(placing.scale) < ordered(placing.origin)) reject("The range is empty.");
  const uint64_t span = ordered(placing.scale) - ordered(placing.origin);
  std::memcpy(placing.scale.data(), &span, element.size);
  return placing;
}

}  // namespace

void fill_random(const Job& job, const cilica_random_descriptor& given) {
  constexpr uint32_t kXorwowStreams = 4096;
  constexpr uint64_t kLastPosition = uint64_t{1} << 60;
  constexpr std::array kDistributions = {"Nothing", "Uniform", "Normal", "LogNormal"};
  const Array result = job.array(given.result, "result");
  const Element& element = result.element;
  const bool takes_integers = given.distribution <= CILICA_DISTRIBUTION_UNIFORM;
  if (element.is_real() ? given.distribution == CILICA_DISTRIBUTION_BITS : !is_integer(element.type) || !takes_integers)
    reject("That distribution cannot fill an array of {}.", element.describe());
  if (given.position > kLastPosition) reject("The position is past {}.", kLastPosition);
  const auto [origin, scale] = place(given, element);
  const std::vector types{element.name, type_name(kDistributions.at(given.distribution))};
  const auto count = static_cast<int64_t>(result.count);
  const auto position = static_cast<int64_t>(given.position);

  if (given.generator == CILICA_GENERATOR_PHILOX) {
    const uint64_t groups = count == 0 ? 0 : ((given.position % 4) + result.count + 3) / 4;
    return job.for_each({"Fill.FromPhilox", types}, groups,
                        {count, result, bytes_of(given.seed), bytes_of(given.stream), position, origin, scale});
  }
  if (given.stream != 0 ||
      (!element.is_real() && (element.size != 4 || given.distribution != CILICA_DISTRIBUTION_BITS)))
    reject("XORWOW has one stream, and gives reals or 32 plain bits. Use Philox.");
  const uint32_t block = job.usual_block();
  job.launch({"Fill.FromXorwow", types}, {kXorwowStreams / block, 1, 1}, block,
             {count, result, bytes_of(given.seed), position, origin, scale});
}

}  // namespace cilica::algorithms
