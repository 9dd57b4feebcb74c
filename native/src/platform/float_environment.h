#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace cilica::platform {

/// While it lives, this thread rounds to nearest, keeps denormals and traps nothing, whatever the host program chose.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

#if defined(__x86_64__)
  // Kernels use no x87 instructions, and saving that unit's state would cost more than a small launch.
  DefaultFloatEnvironment() {
    if (differs()) _mm_setcsr(_MM_MASK_MASK);
  }
  ~DefaultFloatEnvironment() {
    if (differs()) _mm_setcsr(saved_);
  }

 private:
  [[nodiscard]] bool differs() const { return (saved_ & ~unsigned{_MM_EXCEPT_MASK}) != _MM_MASK_MASK; }

  unsigned saved_ = _mm_getcsr();
#else
  DefaultFloatEnvironment() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatEnvironment() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
#endif
};

}  // namespace cilica::platform
