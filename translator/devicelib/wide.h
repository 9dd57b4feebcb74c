// Numbers with about twice the format's precision, held as the unevaluated sum of two.
#pragma once

#include "floating_point.h"

namespace cilica::devicelib {

template <typename T>
struct Wide {
  T high;
  T low;  // At most a few ulp of `high`.
};

template <typename T>
Wide(T, T) -> Wide<T>;

// Exact, if `larger` is zero or at least as large as `smaller`.
template <typename T>
CILICA_INLINE Wide<T> ordered_sum(T larger, T smaller) {
  const T high = larger + smaller;
  return {high, (larger - high) + smaller};
}

template <typename T>
CILICA_INLINE Wide<T> multiply(Wide<T> a, T b) {
  const T high = a.high * b;
  return {high, fma(a.low, b, fma(a.high, b, -high))};
}

template <typename T>
CILICA_INLINE Wide<T> multiply(Wide<T> a, Wide<T> b) {
  const auto [high, low] = multiply(a, b.high);
  return {high, fma(a.high, b.low, low)};
}

// a * b + c, for a result within a factor of two of c: that makes the subtraction exact.
template <typename T>
CILICA_INLINE Wide<T> add_small_product(T a, T b, T c) {
  const T high = fma(a, b, c);
  return {high, fma(a, b, c - high)};
}

template <typename T>
CILICA_INLINE Wide<T> add_small_product(T a, T b, Wide<T> c) {
  const auto [high, low] = add_small_product(a, b, c.high);
  return {high, low + c.low};
}

template <typename T>
CILICA_INLINE Wide<T> add_small_product(Wide<T> a, Wide<T> b, Wide<T> c) {
  const auto [high, low] = add_small_product(a.high, b.high, c);
  return {high, fma(a.high, b.low, fma(a.low, b.high, low))};
}

}  // namespace cilica::devicelib
