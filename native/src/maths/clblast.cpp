// CLBlast takes scalars by value, so each routine needs its own type. These are the ones whose speed matters most.
#include <cstdlib>
#include <cstring>

#include "core/graph.h"
#include "maths/blas.h"
#include "maths/vendor_library.h"
#include "platform/threads.h"

namespace cilica::maths {
namespace {

constexpr int kColumnMajor = 102;
constexpr int kPlain = 111;
constexpr int kTransposed = 112;

template <typename Real>
int invoke(void (*function)(), const BlasCall& call, const Stream::Turn& turn) {
  const auto size = [&](char code) { return std::tuple(static_cast<size_t>(call.at(code).integer)); };
  const auto option = [&](char code) { return std::tuple(call.at(code).integer == 'N' ? kPlain : kTransposed); };
  const auto scalar = [&](char code) {
    Real value = 0;
    std::memcpy(&value, call.at(code).bytes.data(), sizeof value);
    return std::tuple(value);
  };
  const auto array = [&](char code) {
    const algorithms::Array& found = call.at(code).array;
    return std::tuple(found.buffer->memory()->native_handle(),
                      static_cast<size_t>(found.address_on(turn) / sizeof(Real)),
                      static_cast<size_t>(call.step_of(code)));
  };
  void* queue = turn->native_handle();
  const auto with = [&](auto... groups) {
    return std::apply(
        [&](auto... each) {
          return reinterpret_cast<int (*)(decltype(each)..., void**, void**)>(function)(each..., &queue, nullptr);
        },
        std::tuple_cat(groups...));
  };
  const std::tuple layout(kColumnMajor);
  if (call.family == "axpy") return with(size('n'), scalar('a'), array('x'), array('y'));
  if (call.family == "gemv")
    return with(layout, option('t'), size('m'), size('n'), scalar('a'), array('A'), array('x'), scalar('b'),
                array('y'));
  return with(layout, option('t'), option('T'), size('m'), size('n'), size('k'), scalar('a'), array('A'), array('B'),
              scalar('b'), array('C'));
}

/// Its destructors would release programs after the driver's thread-locals have gone, which corrupts the heap of some
/// drivers. This comes before them, on a thread that has its own.
void clear_cache_at_exit(const platform::SharedLibrary& library) {
  constexpr size_t kStackBytes = 1 << 20;
  static int (*clear)() = nullptr;
  [[maybe_unused]] static const int kRegistered = [&] {
    library.try_bind(clear, "CLBlastClearCache");
    return std::atexit([] {
      try {
        if (clear != nullptr) platform::run_on_new_thread(kStackBytes, clear);
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the destructors are then left to do it.
      }
    });
  }();
}

/// It refuses what is empty, and increments that go back.
bool is_plain(const BlasArgument& argument) {
  return argument.kind != BlasArgument::Kind::Integer || argument.integer > 0;
}

}  // namespace

bool try_clblast(const algorithms::Job& job, const std::shared_ptr<BlasCall>& call) {
  const bool is_known = call->family == "gemm" || call->family == "gemv" || call->family == "axpy";
  if (!is_known || call->is_complex || !std::ranges::all_of(call->arguments, is_plain)) return false;
  const platform::SharedLibrary* library = vendor_library(platform::Driver::ClBlast);
  const bool is_double = call->real.type == CILICA_TYPE_FLOAT64;
  void (*function)() = nullptr;
  if (library != nullptr)
    library->try_bind(function, fmt::format("CLBlast{}{}", is_double ? 'D' : 'S', call->family).c_str());
  if (function == nullptr) return false;
  // Unlike BLAS it multiplies the old result by a zero beta, which would keep a NaN.
  if (call->family != "axpy" &&
      std::ranges::all_of(call->at('b').bytes, [](std::byte each) { return each == std::byte{}; })) {
    const char code = call->family == "gemm" ? 'C' : 'y';
    if (!call->at(code).has_no_gaps) return false;
    job.clear(call->at(code).array);
  }
  submit(job.stream(), [=](const Stream::Turn& turn) {
    const int status = (is_double ? invoke<double> : invoke<float>)(function, *call, turn);
    clear_cache_at_exit(*library);
    if (status != 0)
      fail(CILICA_ERROR_DRIVER,
           "CLBlast could not run {}: its status is {}. With CILICA_LIBRARIES=none it is not used.", call->name,
           status);
  });
  return true;
}

}  // namespace cilica::maths
