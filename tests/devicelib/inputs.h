// Arguments for the tests: the same on every run and with every standard library.
#pragma once

#include <random>
#include <utility>
#include <vector>

#include "functions.h"

namespace cilica::tests {

// How many random arguments a test draws for a function and format: CILICA_MATHS_SAMPLES, or a few thousand.
int sample_count();

// Zeros, infinities, NaN, the ends of the ranges, and small whole and half numbers, with both signs.
template <typename T>
std::vector<T> special_values();

// For every binade, the arguments in it that come closest to a multiple of pi / 2.
template <typename T>
std::vector<T> nearest_to_right_angles();

template <typename T>
class RandomInputs {
 public:
  // Every bit pattern is as likely as any other.
  T any();
  // A mix of any(), everyday sizes and the places where some function is hard.
  T next();
  std::pair<T, T> next_for(const Function& function);
  int whole(int low, int high);

 private:
  double uniform(double low, double high);
  T near(double landmark);
  std::pair<T, T> power_in_range();

  std::mt19937_64 engine_{1};  // NOLINT(bugprone-random-generator-seed): a failure must repeat
};

}  // namespace cilica::tests
