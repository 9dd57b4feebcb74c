#include "maths/fft.h"

#include <numeric>

#include "core/values.h"
#include "maths/vendor_library.h"

namespace cilica::maths {
namespace {

using algorithms::Array;
using algorithms::Element;

constexpr uint64_t kMostPoints = uint64_t{1} << 29;

Fft::Side read_side(const algorithms::Job& job, const Fft& fft, const Element& real, const cilica_argument* given,
                    const char* what, std::pair<uint32_t, uint32_t> steps, bool is_real) {
  const bool is_half = !is_real && fft.kind >= CILICA_FFT_FROM_REAL;
  const int32_t last = is_half ? (fft.lengths.back() / 2) + 1 : fft.lengths.back();
  const uint64_t elements = fft.points() / static_cast<uint64_t>(fft.lengths.back()) * static_cast<uint64_t>(last);
  const uint64_t stride = std::max(steps.first, 1U);
  const uint64_t distance = steps.second != 0 ? steps.second : elements * stride;
  const uint64_t reach =
      (static_cast<uint64_t>(fft.batch - 1) * std::min<uint64_t>(distance, UINT32_MAX)) + ((elements - 1) * stride) + 1;
  const uint64_t parts = is_real ? 1 : 2;

  Array array = job.array(given, what);
  if (array.element.is_number() ? !array.element.is_like(real) : array.element.size != 2 * real.size)
    reject("The {} holds {}, which are not {} or pairs of them.", what, array.element.describe(), real.describe());
  array = array.as(real);
  if (reach > array.count / parts)
    reject("The {} needs {} {} numbers, and has {}.", what, reach, is_real ? "real" : "complex", array.count / parts);
  if (std::max(reach, distance) > INT32_MAX) reject("The {} spans more than {} numbers.", what, INT32_MAX);
  array.count = reach * parts;
  return {array, static_cast<int32_t>(parts), last, static_cast<int32_t>(stride), static_cast<int32_t>(distance)};
}

Fft read_fft(const algorithms::Job& job, const cilica_fft_descriptor& given, cilica_type type) {
  if (given.rank < 1 || given.rank > 3) reject("A transform has 1 to 3 dimensions, and not {}.", given.rank);
  Fft fft{given.kind, {}, 0, {}, {}};
  uint64_t points = std::max(given.batch, 1U);
  const std::array lengths{given.length0, given.length1, given.length2};
  for (const uint32_t length : std::span(lengths).first(given.rank)) {
    points *= length;
    if (points == 0 || points > kMostPoints)
      reject("A batch of transforms must have from 1 to {} points.", kMostPoints);
    fft.lengths.push_back(static_cast<int32_t>(length));
  }
  fft.batch = static_cast<int32_t>(std::max(given.batch, 1U));
  const Element real = Element::number(type);
  fft.input = read_side(job, fft, real, given.input, "input", {given.input_stride, given.input_distance},
                        given.kind == CILICA_FFT_FROM_REAL);
  fft.output = read_side(job, fft, real, given.output, "output", {given.output_stride, given.output_distance},
                         given.kind == CILICA_FFT_TO_REAL);
  return fft;
}

/// Libraries overwrite the input of a transform to reals, and take one in place only if both sides lie alike.
bool needs_copy_of_input(const Fft& fft) {
  const auto layout = [](const Fft::Side& side) {
    return std::tuple(side.array.buffer, side.array.offset, side.parts, side.stride, side.distance);
  };
  return fft.kind == CILICA_FFT_TO_REAL || (fft.is_in_place() && layout(fft.input) != layout(fft.output));
}

}  // namespace

uint64_t Fft::points() const { return std::accumulate(lengths.begin(), lengths.end(), uint64_t{1}, std::multiplies()); }

const char* run_fft(const algorithms::Job& job, const cilica_fft_descriptor& given) {
  Fft fft = read_fft(job, given, given.type);
  const bool divides = (given.flags & CILICA_FFT_DIVIDE_BY_POINTS) != 0;
  if (divides && (given.output_stride > 1 || given.output_distance != 0))
    reject("An output with gaps cannot be divided by the number of points.");
  if (needs_copy_of_input(fft)) {
    const Array copy = job.temporary(fft.input.array.element, fft.input.array.count);
    job.copy(fft.input.array, copy);
    fft.input.array = copy;
  }
  if (fft.kind == CILICA_FFT_TO_REAL) mirror_input(job, fft);
  const char* provider = try_fft_library(job, fft);
  if (provider == nullptr) run_own_fft(job, fft);
  if (divides) {
    const Array& output = fft.output.array;
    const double share = 1.0 / static_cast<double>(fft.points());
    const std::vector<std::byte> zero(output.element.size);
    std::vector<std::byte> factor = zero;
    convert_number(CILICA_TYPE_FLOAT64, &share, output.element.type, factor.data());
    job.for_each({"Linear.Combine", {output.element.name}}, output.count,
                 {factor, output, int64_t{0}, int64_t{1}, zero, output, int64_t{0}, int64_t{1}});
  }
  return provider != nullptr ? provider : kOwnProvider;
}

}  // namespace cilica::maths
