// Algorithms, random numbers, BLAS and FFT.
#include "algorithms/algorithms.h"

#include "abi/boundary.h"
#include "maths/blas.h"
#include "maths/fft.h"

// NOLINTBEGIN(google-build-using-namespace): C functions are defined in the global namespace.
using namespace cilica;
using namespace cilica::abi;
// NOLINTEND(google-build-using-namespace)

namespace {

algorithms::Job job_on(cilica_stream stream) { return {find<Stream>(stream), find<Buffer>, find<Kernel>}; }

void check_flags(uint32_t flags, uint32_t known) {
  if ((flags & ~known) != 0) reject("The flags {:#x} do not all apply to this call.", flags);
}

const cilica_fold_descriptor& checked(const cilica_fold_descriptor* descriptor, uint32_t known_flags) {
  const cilica_fold_descriptor& given = read_struct(descriptor, "descriptor");
  checked_enum(given.combination, CILICA_COMBINE_SUM, CILICA_COMBINE_OPERATOR, "cilica_combination");
  check_flags(given.flags, known_flags);
  return given;
}

void tell(const char** out_provider, const char* provider) {
  if (out_provider != nullptr) *out_provider = provider;
}

}  // namespace

cilica_status cilica_reduce(cilica_stream stream, const cilica_fold_descriptor* descriptor) {
  return guard([&] { algorithms::reduce(job_on(stream), checked(descriptor, CILICA_ORDER_NAN_AS_IN_NUMPY)); });
}

cilica_status cilica_scan(cilica_stream stream, const cilica_fold_descriptor* descriptor) {
  return guard([&] {
    algorithms::scan(job_on(stream), checked(descriptor, CILICA_ORDER_NAN_AS_IN_NUMPY | CILICA_SCAN_EXCLUSIVE));
  });
}

cilica_status cilica_sort(cilica_stream stream, const cilica_sort_descriptor* descriptor) {
  return guard([&] {
    const cilica_sort_descriptor& given = read_struct(descriptor, "descriptor");
    check_flags(given.flags, CILICA_ORDER_NAN_AS_IN_NUMPY | CILICA_ORDER_DESCENDING | CILICA_ORDER_INDICES);
    algorithms::sort(job_on(stream), given);
  });
}

cilica_status cilica_select(cilica_stream stream, const cilica_select_descriptor* descriptor, cilica_buffer* out_buffer,
                            uint64_t* out_count) {
  return produce(out_buffer, [&] {
    not_null(out_count, "out_count");
    const algorithms::Array result = algorithms::select(job_on(stream), read_struct(descriptor, "descriptor"));
    const cilica_buffer handle = publish(result.buffer);
    *out_count = result.count;
    return handle;
  });
}

cilica_status cilica_histogram(cilica_stream stream, const cilica_histogram_descriptor* descriptor) {
  return guard([&] { algorithms::histogram(job_on(stream), read_struct(descriptor, "descriptor")); });
}

cilica_status cilica_fill_random(cilica_stream stream, const cilica_random_descriptor* descriptor) {
  return guard([&] {
    const cilica_random_descriptor& given = read_struct(descriptor, "descriptor");
    checked_enum(given.generator, CILICA_GENERATOR_PHILOX, CILICA_GENERATOR_XORWOW, "cilica_generator");
    checked_enum(given.distribution, CILICA_DISTRIBUTION_BITS, CILICA_DISTRIBUTION_LOG_NORMAL, "cilica_distribution");
    algorithms::fill_random(job_on(stream), given);
  });
}

cilica_status cilica_blas(cilica_stream stream, const char* routine, const cilica_argument* arguments,
                          uint32_t argument_count, const char** out_provider) {
  return guard([&] {
    const algorithms::Job job = job_on(stream);
    tell(out_provider, maths::run_blas(job, maths::BlasCall(job, not_null(routine, "routine"),
                                                            {not_null(arguments, "arguments"), argument_count})));
  });
}

cilica_status cilica_fft(cilica_stream stream, const cilica_fft_descriptor* descriptor, const char** out_provider) {
  return guard([&] {
    const cilica_fft_descriptor& given = read_struct(descriptor, "descriptor");
    checked_enum(given.kind, CILICA_FFT_FORWARD, CILICA_FFT_TO_REAL, "cilica_fft_kind");
    checked_enum(given.type, CILICA_TYPE_FLOAT32, CILICA_TYPE_FLOAT64, "type of real number");
    check_flags(given.flags, CILICA_FFT_DIVIDE_BY_POINTS);
    tell(out_provider, maths::run_fft(job_on(stream), given));
  });
}
