#include "inputs.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numbers>
#include <string>

namespace cilica::tests {

using std::numbers::ln2;
using std::numbers::pi;
using std::numbers::sqrt2;

int sample_count() {
  const char* text = std::getenv("CILICA_MATHS_SAMPLES");
  return text != nullptr ? std::stoi(text) : 5000;
}

template <typename T>
std::vector<T> special_values() {
  using Limits = std::numeric_limits<T>;
  const T last_fraction = 1 / Limits::epsilon();
  std::vector<T> values;
  for (const T value : std::initializer_list<T>{0,
                                                Limits::denorm_min(),
                                                3 * Limits::denorm_min(),
                                                Limits::min() - Limits::denorm_min(),
                                                Limits::min(),
                                                0.25,
                                                0.5,
                                                0.75,
                                                1 - (Limits::epsilon() / 2),
                                                1,
                                                1 + Limits::epsilon(),
                                                1.25,
                                                1.5,
                                                1.75,
                                                2,
                                                2.5,
                                                3,
                                                4,
                                                5,
                                                8,
                                                27,
                                                1000,
                                                last_fraction - T{0.5},
                                                last_fraction + 1,
                                                2 * last_fraction,
                                                Limits::max(),
                                                Limits::infinity(),
                                                Limits::quiet_NaN()}) {
    values.insert(values.end(), {value, -value});
  }
  return values;
}

// m * 2^e is closest to a multiple of pi / 2 when m is a denominator of the continued fraction of 2^e * 2 / pi.
template <typename T>
std::vector<T> nearest_to_right_angles() {
  using Limits = std::numeric_limits<T>;
  const double largest_significand = std::ldexp(1.0, Limits::digits) - 1;
  std::vector<T> values;
  mpfr_t rest;
  mpfr_init2(rest, Limits::max_exponent + (4 * Limits::digits));
  for (int exponent = 1 - Limits::digits; exponent <= Limits::max_exponent - Limits::digits; ++exponent) {
    mpfr_const_pi(rest, MPFR_RNDN);
    mpfr_ui_div(rest, 2, rest, MPFR_RNDN);
    mpfr_mul_2si(rest, rest, exponent, MPFR_RNDN);
    double previous = 0;
    double denominator = 1;
    while (denominator <= largest_significand) {
      mpfr_frac(rest, rest, MPFR_RNDN);
      mpfr_ui_div(rest, 1, rest, MPFR_RNDN);
      previous = std::exchange(denominator, (std::floor(mpfr_get_d(rest, MPFR_RNDZ)) * denominator) + previous);
    }
    values.push_back(static_cast<T>(std::ldexp(previous, exponent)));
  }
  mpfr_clear(rest);
  return values;
}

template <typename T>
T RandomInputs<T>::any() {
  return std::bit_cast<T>(static_cast<std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>>(engine_()));
}

template <typename T>
int RandomInputs<T>::whole(int low, int high) {
  return low + static_cast<int>(engine_() % (high - low + 1));
}

template <typename T>
double RandomInputs<T>::uniform(double low, double high) {
  return std::fma(high - low, std::ldexp(static_cast<double>(engine_()), -64), low);
}

// At any distance from a quarter of the landmark down to one ulp.
template <typename T>
T RandomInputs<T>::near(double landmark) {
  const int closeness = whole(2, std::numeric_limits<T>::digits);
  return static_cast<T>(landmark + (landmark * std::ldexp(uniform(-1, 1), -closeness)));
}

template <typename T>
T RandomInputs<T>::next() {
  using Limits = std::numeric_limits<T>;
  constexpr std::array kSeams = {1.0, 0.5, sqrt2, sqrt2 / 2, sqrt2 - 1, ln2 / 2, ln2 / 4, pi / 4, 0.25};
  constexpr std::array kRangeEnds = {Limits::max_exponent, Limits::max_exponent + 1, Limits::min_exponent,
                                     Limits::min_exponent - Limits::digits};
  constexpr std::array kBases = {1.0, ln2, ln2 / std::numbers::ln10};
  const auto pick = [this](const auto& choices) { return choices[engine_() % choices.size()]; };
  const double sign = whole(0, 2) == 0 ? -1 : 1;
  const int size = whole(-12, 36);
  switch (whole(0, 7)) {
    case 0:
      return any();
    case 1:
      return static_cast<T>(uniform(-1, 1));
    case 2:
      return static_cast<T>(uniform(-4, 8));
    case 3:
      return static_cast<T>(sign * std::ldexp(uniform(1, 2), size));
    case 4:
      return near(sign * pick(kSeams));
    case 5:
      return near(sign * std::ceil(std::ldexp(uniform(1, 2), size)) * pi / 2);
    case 6: {
      const int end = pick(kRangeEnds);
      return near(sign * end * pick(kBases));
    }
    default:
      return size % 2 == 0 ? static_cast<T>(uniform(-Limits::max_exponent, Limits::max_exponent))
                           : near(sign * std::ldexp(Limits::min(), size - 10));
  }
}

// Most random pairs overflow or underflow. These land anywhere between, and the far ends magnify an error the most.
template <typename T>
std::pair<T, T> RandomInputs<T>::power_in_range() {
  using Limits = std::numeric_limits<T>;
  const T x = next();
  const double y = uniform(Limits::min_exponent - Limits::digits, Limits::max_exponent + 1) / std::log2(std::abs(x));
  return {x, static_cast<T>(x < 0 ? std::round(y) : y)};
}

template <typename T>
std::pair<T, T> RandomInputs<T>::next_for(const Function& function) {
  if (function.arity == 1) return {next(), 0};
  const int kind = whole(0, 3);
  if (kind == 0) return {next(), next()};
  if (std::string_view(function.name) == "pow") return power_in_range();
  // Related sizes, and quotients that are nearly whole or half numbers.
  const T y = next();
  return {kind == 1 ? near(0.5 * y * whole(-9, 9)) : static_cast<T>(y * uniform(-2, 2)), y};
}

template std::vector<float> special_values();
template std::vector<double> special_values();
template std::vector<float> nearest_to_right_angles();
template std::vector<double> nearest_to_right_angles();
template class RandomInputs<float>;
template class RandomInputs<double>;

}  // namespace cilica::tests
