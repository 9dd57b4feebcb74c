// The routines that work with no library, on the kernels of Linear.cs.
#include "algorithms/fold.h"
#include "core/values.h"
#include "maths/blas.h"

namespace cilica::maths {
namespace {

using algorithms::Array;
using algorithms::bytes_of;
using algorithms::Job;
using Scalar = std::span<const std::byte>;

/// As in Linear.cs.
struct Steps {
  int64_t start;
  int64_t row;
  int64_t column;
};

struct Matrix {
  Array array;
  Steps steps;

  [[nodiscard]] Matrix transposed() const { return {array, {steps.start, steps.column, steps.row}}; }
};

std::vector<std::byte> real_of(const BlasCall& call, double value) {
  std::vector<std::byte> bytes(call.real.size);
  convert_number(CILICA_TYPE_FLOAT64, &value, call.real.type, bytes.data());
  return bytes;
}

/// A vector is one column, which starts at its far end if it goes back.
Matrix matrix_of(const BlasCall& call, char code, char option = 0) {
  const Array& array = call.at(code).array;
  const int64_t step = call.step_of(code);
  if (code == 'x' || code == 'y') return {array, {step < 0 ? static_cast<int64_t>(array.count) - 1 : 0, step, 0}};
  const Matrix plain{array, {0, 1, step}};
  return option != 0 && call.at(option).integer != 'N' ? plain.transposed() : plain;
}

void multiply(const Job& job, std::array<int64_t, 3> sizes, Scalar alpha, const Matrix& a, const Matrix& b, Scalar beta,
              const Matrix& c) {
  constexpr int64_t kSide = 128;
  constexpr uint32_t kThreadsOfSquare = 256;
  constexpr int64_t kColumnsOfThread = 4;
  constexpr int64_t kMostBlocks = 65535;
  const auto [m, n, k] = sizes;
  const bool is_tiled = job.has_warps() && std::min(m, n) >= kSide / 2;
  const uint32_t block = is_tiled ? kThreadsOfSquare : job.usual_block();
  const int64_t rows = is_tiled ? kSide : block;
  const int64_t columns = is_tiled ? kSide : kColumnsOfThread;
  for (int64_t first = 0; first < n; first += kMostBlocks * columns) {
    const cilica_dim3 grid{static_cast<uint32_t>((m + rows - 1) / rows),
                           static_cast<uint32_t>(std::min((n - first + columns - 1) / columns, kMostBlocks)), 1};
    job.launch({is_tiled ? "Linear.ProductByBlocks" : "Linear.ProductByThreads", {c.array.element.name}}, grid, block,
               {m, n, k, alpha, a.array, bytes_of(a.steps), b.array, bytes_of(b.steps), beta, c.array,
                bytes_of(c.steps), first});
  }
}

void combine(const Job& job, int64_t n, Scalar alpha, const Matrix& x, Scalar beta, const Matrix& y) {
  job.for_each({"Linear.Combine", {y.array.element.name}}, static_cast<uint64_t>(n),
               {alpha, x.array, x.steps.start, x.steps.row, beta, y.array, y.steps.start, y.steps.row});
}

void dot(const Job& job, int64_t n, const Matrix& x, const Matrix& y, std::vector<std::byte>& result) {
  constexpr int64_t kMostBlocks = 1024;
  constexpr int64_t kFewestProducts = 8;
  std::ranges::fill(result, std::byte{});
  if (n == 0) return;
  const int64_t block = job.usual_block();
  const int64_t blocks = std::clamp<int64_t>(n / block / kFewestProducts, 1, kMostBlocks);
  const Array sums = job.temporary(x.array.element, static_cast<uint64_t>(blocks * block));
  job.launch({"Linear.Dot", {sums.element.name}}, {static_cast<uint32_t>(blocks), 1, 1}, static_cast<uint32_t>(block),
             {n, x.array, x.steps.start, x.steps.row, y.array, y.steps.start, y.steps.row, sums, blocks * block});
  job.read(algorithms::Fold::sum_of(algorithms::Mapping::of(sums)).reduce(job), 0, result.data());
}

/// Complex routines are made of four real ones, one for each pair of real and imaginary parts.
class ComplexCall {
 public:
  ComplexCall(const Job& job, BlasCall& call) : job_(job), call_(call) {}

  bool try_run() {
    if (call_.family == "dotu" || call_.family == "dotc") return add_products();
    if (call_.family == "axpy") return add_multiple();
    if (call_.family == "gemm") return product({size('m'), size('n'), size('k')}, 'B', 'T', 'C');
    if (call_.family != "gemv") return false;
    const bool is_plain = size('t') == 'N';
    return product({size(is_plain ? 'm' : 'n'), 1, size(is_plain ? 'n' : 'm')}, 'x', 0, 'y');
  }

 private:
  struct Pair {
    int64_t left;
    int64_t right;

    [[nodiscard]] int64_t target() const { return left ^ right; }
    [[nodiscard]] double sign(bool conjugates_left = false, bool conjugates_right = false) const {
      return ((left & right) ^ (conjugates_left ? left : 0) ^ (conjugates_right ? right : 0)) != 0 ? -1 : 1;
    }
  };
  static constexpr std::array<Pair, 4> kPairs{{{0, 0}, {0, 1}, {1, 0}, {1, 1}}};

  [[nodiscard]] int64_t size(char code) const { return call_.at(code).integer; }

  [[nodiscard]] double read(Scalar bytes, int64_t part = 0) const {
    double value = 0;
    convert_number(call_.real.type, &bytes[static_cast<size_t>(part) * call_.real.size], CILICA_TYPE_FLOAT64,
                   reinterpret_cast<std::byte*>(&value));
    return value;
  }

  [[nodiscard]] Matrix part(const Matrix& whole, int64_t which) const {
    return {whole.array.as(call_.real), {(2 * whole.steps.start) + which, 2 * whole.steps.row, 2 * whole.steps.column}};
  }

  bool add_products() {
    std::array<double, 2> total{};
    std::vector<std::byte> sum(call_.real.size);
    for (const Pair& pair : kPairs) {
      dot(job_, size('n'), part(matrix_of(call_, 'x'), pair.left), part(matrix_of(call_, 'y'), pair.right), sum);
      total.at(static_cast<size_t>(pair.target())) += pair.sign(call_.family == "dotc") * read(sum);
    }
    std::ranges::copy(real_of(call_, total[1]),
                      std::ranges::copy(real_of(call_, total[0]), call_.arguments.back().bytes.begin()).out);
    return true;
  }

  bool add_multiple() {
    Matrix x = matrix_of(call_, 'x');
    const Matrix y = matrix_of(call_, 'y');
    if (x.array.overlaps(y.array)) {
      const Array original = std::exchange(x.array, job_.temporary(x.array.element, x.array.count));
      job_.copy(original, x.array);
    }
    for (const Pair& pair : kPairs) {
      combine(job_, size('n'), real_of(call_, pair.sign() * read(call_.at('a').bytes, pair.left)), part(x, pair.right),
              real_of(call_, 1), part(y, pair.target()));
    }
    return true;
  }

  bool product(std::array<int64_t, 3> sizes, char right, char right_option, char result) {
    const Scalar alpha = call_.at('a').bytes;
    const Scalar beta = call_.at('b').bytes;
    if (read(alpha, 1) != 0 || read(beta, 1) != 0) return false;
    for (const Pair& pair : kPairs) {
      const double sign = pair.sign(size('t') == 'C', right_option != 0 && size(right_option) == 'C');
      multiply(job_, sizes, real_of(call_, sign * read(alpha)), part(matrix_of(call_, 'A', 't'), pair.left),
               part(matrix_of(call_, right, right_option), pair.right), real_of(call_, pair.left == 0 ? read(beta) : 1),
               part(matrix_of(call_, result), pair.target()));
    }
    return true;
  }

  const Job& job_;
  BlasCall& call_;
};

}  // namespace

bool try_own_blas(const Job& job, BlasCall& call) {
  if (call.is_complex) return ComplexCall(job, call).try_run();
  const std::vector<std::byte> zero = real_of(call, 0);
  const std::vector<std::byte> one = real_of(call, 1);
  const auto size = [&](char code) -> int64_t { return call.at(code).integer; };
  const auto scalar = [&](char code) -> Scalar { return call.at(code).bytes; };
  const auto matrix = [&](char code, char option = 0) { return matrix_of(call, code, option); };

  if (call.family == "gemm") {
    multiply(job, {size('m'), size('n'), size('k')}, scalar('a'), matrix('A', 't'), matrix('B', 'T'), scalar('b'),
             matrix('C'));
  } else if (call.family == "gemv") {
    const bool is_plain = size('t') == 'N';
    multiply(job, {size(is_plain ? 'm' : 'n'), 1, size(is_plain ? 'n' : 'm')}, scalar('a'), matrix('A', 't'),
             matrix('x'), scalar('b'), matrix('y'));
  } else if (call.family == "ger") {
    multiply(job, {size('m'), size('n'), 1}, scalar('a'), matrix('x'), matrix('y').transposed(), one, matrix('A'));
  } else if (call.family == "axpy") {
    combine(job, size('n'), scalar('a'), matrix('x'), one, matrix('y'));
  } else if (call.family == "copy") {
    combine(job, size('n'), one, matrix('x'), zero, matrix('y'));
  } else if (call.family == "scal") {
    combine(job, size('n'), scalar('a'), matrix('x'), zero, matrix('x'));
  } else if (call.family == "dot") {
    dot(job, size('n'), matrix('x'), matrix('y'), call.arguments.back().bytes);
  } else {
    return false;
  }
  return true;
}

}  // namespace cilica::maths
