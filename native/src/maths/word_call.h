// Calls of functions that are found by name, and take nothing but integers and pointers. Under each calling convention
// that we support, those all travel as words, and a function ignores any that it does not expect.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>

namespace cilica::maths {

class WordCall {
 public:
  void add(intptr_t integer) { words_.at(count_++) = integer; }
  void add(const void* pointer) { add(reinterpret_cast<intptr_t>(pointer)); }

  template <typename Result>
  Result to(void (*function)()) const {
    return std::apply(
        [&](auto... words) { return reinterpret_cast<Result (*)(decltype(words)...)>(function)(words...); }, words_);
  }

 private:
  std::array<intptr_t, 18> words_{};
  size_t count_ = 0;
};

}  // namespace cilica::maths
