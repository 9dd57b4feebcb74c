#pragma once

#include "algorithms/job.h"

namespace cilica::maths {

/// A checked transform. Both arrays are of reals.
struct Fft {
  /// One of the two arrays. Its sizes count elements, which are complex unless `parts` is 1.
  struct Side {
    algorithms::Array array;
    int32_t parts;
    int32_t last_length;
    int32_t stride;
    int32_t distance;
  };

  cilica_fft_kind kind;
  std::vector<int32_t> lengths;
  int32_t batch;
  Side input;
  Side output;

  [[nodiscard]] bool is_double() const { return input.array.element.type == CILICA_TYPE_FLOAT64; }
  [[nodiscard]] bool is_inverse() const { return kind == CILICA_FFT_INVERSE || kind == CILICA_FFT_TO_REAL; }
  [[nodiscard]] bool is_in_place() const { return input.array.overlaps(output.array); }
  /// Of one transform of the batch.
  [[nodiscard]] uint64_t points() const;
};

/// Runs it by the best means that there is, and names that.
const char* run_fft(const algorithms::Job& job, const cilica_fft_descriptor& given);

/// cuFFT on CUDA, and FFTW on the CPU device. Null, having done nothing, if that is absent or cannot plan it.
const char* try_fft_library(const algorithms::Job& job, const Fft& fft);
/// Makes the input of a transform to reals the spectrum of a real signal, as NumPy takes it to be. cuFFT needs that.
void mirror_input(const algorithms::Job& job, const Fft& fft);
void run_own_fft(const algorithms::Job& job, const Fft& fft);

}  // namespace cilica::maths
