// The transform that works with no library, on the kernels of Fourier.cs.
#include <bit>

#include "maths/fft.h"

namespace cilica::maths {
namespace {

using algorithms::Array;
using algorithms::Element;
using algorithms::Job;
using algorithms::Value;

/// A pass takes this many steps for each point. Past it, a convolution is quicker and more exact.
constexpr int64_t kLargestRadix = 61;

/// As in Fourier.cs.
struct Shape {
  std::array<int32_t, 3> lengths;
  int32_t last_length;
  int32_t parts;
  int32_t stride;
  int32_t distance;
};

Shape shape_of(const Fft& fft, const Fft::Side& side) {
  Shape shape{{1, 1, 1}, side.last_length, side.parts, side.stride, side.distance};
  std::ranges::copy_backward(fft.lengths, shape.lengths.end());
  return shape;
}

/// Empty if there is a larger prime factor.
std::optional<std::vector<int64_t>> radices_of(int64_t n) {
  std::vector<int64_t> radices;
  for (; n % 4 == 0; n /= 4) radices.push_back(4);
  for (int64_t radix = 2; radix <= kLargestRadix; ++radix) {
    for (; n % radix == 0; n /= radix) radices.push_back(radix);
  }
  return n == 1 ? std::optional(radices) : std::nullopt;
}

class Transformer {
 public:
  Transformer(const Job& job, const Element& real) : job_(job), real_(real), complex_(Element::pair(real, real)) {}

  [[nodiscard]] Array complex_array(uint64_t count) const {
    if (count > INT32_MAX - (1 << 10))
      reject("With no FFT library, this transform is too large. Split its batch, or use a length with small factors.");
    return job_.temporary(complex_, count);
  }

  void run(const char* kernel, uint64_t count, std::vector<Value> values) const {
    job_.for_each({fmt::format("Fourier.{}", kernel), {real_.name}}, count, std::move(values));
  }

  /// Along an axis of length `n`, whose elements lie `inner` apart. The array may be overwritten.
  [[nodiscard]] Array transform(Array data, int64_t n, int64_t inner) const {
    const std::optional<std::vector<int64_t>> radices = radices_of(n);
    if (!radices) return convolve(data, n, inner);
    const Array roots = complex_array(static_cast<uint64_t>(n));
    run("Roots", roots.count, {roots});
    Array next = complex_array(data.count);
    int64_t done = 1;
    for (const int64_t radix : *radices) {
      run("Pass", data.count, {data, next, roots, n, inner, done, radix});
      std::swap(data, next);
      done *= radix;
    }
    return data;
  }

 private:
  [[nodiscard]] Array convolve(const Array& data, int64_t n, int64_t inner) const {
    const uint64_t length = std::bit_ceil((2 * static_cast<uint64_t>(n)) - 1);
    const auto m = static_cast<int64_t>(length);
    Array filter = complex_array(length);
    run("Filter", length, {filter, n});
    filter = transform(filter, m, 1);
    Array padded = complex_array(data.count / static_cast<uint64_t>(n) * length);
    run("Pad", padded.count, {data, padded, n, m, inner});
    padded = transform(padded, m, 1);
    run("Multiply", padded.count, {padded, filter, m});
    run("Crop", data.count, {transform(padded, m, 1), data, n, m, inner});
    return data;
  }

  const Job& job_;
  Element real_;
  Element complex_;
};

}  // namespace

void mirror_input(const algorithms::Job& job, const Fft& fft) {
  const Shape shape = shape_of(fft, fft.input);
  const uint64_t rows = fft.points() / static_cast<uint64_t>(fft.lengths.back()) * static_cast<uint64_t>(fft.batch);
  job.for_each({"Fourier.Mirror", {fft.input.array.element.name}}, rows,
               {fft.input.array, algorithms::bytes_of(shape)});
}

void run_own_fft(const Job& job, const Fft& fft) {
  const Transformer transformer(job, fft.input.array.element);
  const Shape input = shape_of(fft, fft.input);
  const Shape output = shape_of(fft, fft.output);
  Array data = transformer.complex_array(fft.points() * static_cast<uint64_t>(fft.batch));
  transformer.run("Gather", data.count,
                  {fft.input.array, data, algorithms::bytes_of(input), int64_t{fft.is_inverse()}});
  auto inner = static_cast<int64_t>(fft.points());
  for (const int32_t length : fft.lengths) data = transformer.transform(data, length, inner /= length);
  transformer.run("Scatter", data.count,
                  {data, fft.output.array, algorithms::bytes_of(output), int64_t{fft.is_inverse()}});
}

}  // namespace cilica::maths
