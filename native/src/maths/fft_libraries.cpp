// cuFFT and FFTW describe a batch of transforms in the same way.
#include <list>

#include "core/graph.h"
#include "maths/fft.h"
#include "maths/vendor_library.h"
#include "maths/word_call.h"
#include "platform/threads.h"

namespace cilica::maths {
namespace {

using Function = void (*)();
/// Runs a transform from one address to another. It frees the library's plan when it goes.
using Plan = std::function<void(const Stream::Turn&, intptr_t input, intptr_t output)>;

Function find(const platform::SharedLibrary& library, const std::string& symbol) {
  Function function = nullptr;
  library.bind(function, symbol.c_str());
  return function;
}

template <typename Result, typename... Arguments>
Result call(Function function, Arguments... arguments) {
  WordCall words;
  (words.add(arguments), ...);
  return words.to<Result>(function);
}

std::vector<int32_t> stored_lengths(const Fft& fft, const Fft::Side& side) {
  std::vector<int32_t> lengths = fft.lengths;
  lengths.back() = side.last_length;
  return lengths;
}

Plan plan_cufft(const platform::SharedLibrary& library, const Fft& fft, Device& device) {
  constexpr std::array kNames = {"C2C", "C2C", "R2C", "C2R", "Z2Z", "Z2Z", "D2Z", "Z2D"};
  constexpr std::array kTypes = {0x29, 0x29, 0x2a, 0x2c, 0x69, 0x69, 0x6a, 0x6c};
  const size_t which = fft.kind + (fft.is_double() ? 4 : 0);
  const Function execute = find(library, fmt::format("cufftExec{}", kNames.at(which)));
  const Function set_stream = find(library, "cufftSetStream");
  const Function destroy = find(library, "cufftDestroy");
  int handle = 0;
  int status = 0;
  const auto make = [&] {
    status = call<int>(find(library, "cufftPlanMany"), &handle, std::ssize(fft.lengths), fft.lengths.data(),
                       stored_lengths(fft, fft.input).data(), fft.input.stride, fft.input.distance,
                       stored_lengths(fft, fft.output).data(), fft.output.stride, fft.output.distance, kTypes.at(which),
                       fft.batch);
  };
  device.backend().in_context(make);
  if (status != 0 && device.pool().spare_bytes() != 0) {
    device.pool().empty();
    device.backend().in_context(make);
  }
  if (status != 0) return nullptr;
  const std::shared_ptr<void> owner(nullptr, [=, &device](void*) {
    device.settle();
    try {
      device.backend().in_context([&] { call<int>(destroy, handle); });
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): a lost device has taken its plans with it.
    }
  });
  return [=, &device, owner = owner, direction = fft.is_inverse() ? 1 : -1](const Stream::Turn& turn, intptr_t input,
                                                                            intptr_t output) {
    device.backend().in_context([&] {
      int result = call<int>(set_stream, handle, turn->native_handle());
      if (result == 0) result = call<int>(execute, handle, input, output, direction);
      if (result != 0) fail(CILICA_ERROR_DRIVER, "cuFFT could not run the transform: its status is {}.", result);
    });
  };
}

/// Only running a plan of FFTW's is safe from several threads.
struct FftwPlanner {
  platform::Mutex mutex;
};

Plan plan_fftw(const platform::SharedLibrary& library, const Fft& fft) {
  // With these the planner never touches the arrays, and the plan serves any.
  constexpr int kEstimateUnaligned = (1 << 6) | (1 << 1);
  const std::string prefix = fft.is_double() ? "fftw_" : "fftwf_";
  const std::string kind = fft.kind == CILICA_FFT_FROM_REAL ? "dft_r2c"
                           : fft.kind == CILICA_FFT_TO_REAL ? "dft_c2r"
                                                            : "dft";
  const Function execute = find(library, prefix + "execute_" + kind);
  const Function destroy = find(library, prefix + "destroy_plan");
  const auto address = [](const Fft::Side& side) {
    return static_cast<intptr_t>(side.array.buffer->memory()->address() + side.array.offset);
  };
  platform::Mutex& mutex = platform::per_process<FftwPlanner>().mutex;
  std::unique_lock lock(mutex);
  const int sign = fft.is_inverse() ? 1 : -1;
  void* plan =
      call<void*>(find(library, prefix + "plan_many_" + kind), std::ssize(fft.lengths), fft.lengths.data(), fft.batch,
                  address(fft.input), stored_lengths(fft, fft.input).data(), fft.input.stride, fft.input.distance,
                  address(fft.output), stored_lengths(fft, fft.output).data(), fft.output.stride, fft.output.distance,
                  kind == "dft" ? sign : kEstimateUnaligned, kEstimateUnaligned);
  lock.unlock();
  if (plan == nullptr) return nullptr;
  const std::shared_ptr<void> owner(plan, [destroy, &mutex](void* made) {
    const std::lock_guard again(mutex);
    call<void>(destroy, made);
  });
  return [execute, owner](const Stream::Turn&, intptr_t input, intptr_t output) {
    call<void>(execute, owner.get(), input, output);
  };
}

/// The plans that were used last. Each is for one stream, since it may have memory to work in.
class Plans {
 public:
  template <typename Make>
  Plan find(const std::string& key, Make make) {
    constexpr size_t kMostPlans = 16;
    std::list<std::pair<std::string, Plan>> dropped;
    const std::lock_guard lock(mutex_);
    if (const auto found = std::ranges::find(plans_, key, &std::pair<std::string, Plan>::first);
        found != plans_.end()) {
      plans_.splice(plans_.begin(), plans_, found);
    } else {
      Plan made = make();
      if (!made) {
        // Memory may be short, so the other plans give theirs up for the next try.
        dropped.swap(plans_);
        return nullptr;
      }
      plans_.emplace_front(key, std::move(made));
    }
    if (plans_.size() > kMostPlans) dropped.splice(dropped.end(), plans_, std::prev(plans_.end()));
    return plans_.front().second;
  }

 private:
  platform::Mutex mutex_;
  std::list<std::pair<std::string, Plan>> plans_;
};

}  // namespace

const char* try_fft_library(const algorithms::Job& job, const Fft& fft) {
  Device& device = job.device();
  if (device.properties().kind == CILICA_DEVICE_OPENCL) return nullptr;
  const bool is_cuda = !device.is_host();
  // cuFFT wants even its real arrays aligned as complex ones.
  const auto is_aligned = [](const Fft::Side& side) {
    return (side.array.buffer->memory()->address() + side.array.offset) % (2 * side.array.element.size) == 0;
  };
  if (is_cuda && (!is_aligned(fft.input) || !is_aligned(fft.output))) return nullptr;
  const platform::SharedLibrary* library = vendor_library(is_cuda           ? platform::Driver::CuFft
                                                          : fft.is_double() ? platform::Driver::Fftw
                                                                            : platform::Driver::FftwSingle);
  if (library == nullptr) return nullptr;

  const auto make = [&] { return is_cuda ? plan_cufft(*library, fft, device) : plan_fftw(*library, fft); };
  const std::string key =
      fmt::format("{} {} {} {} {} {} {} {} {} {}", job.stream().number(), static_cast<int>(fft.kind), fft.is_double(),
                  fft.is_in_place(), fft.lengths, fft.batch, fft.input.stride, fft.input.distance, fft.output.stride,
                  fft.output.distance);
  const Plan plan = job.stream().graph() != nullptr ? make() : platform::per_process<Plans>().find(key, make);
  if (!plan) return nullptr;
  submit(job.stream(), [plan, input = fft.input.array, output = fft.output.array](const Stream::Turn& turn) {
    plan(turn, static_cast<intptr_t>(input.address_on(turn)), static_cast<intptr_t>(output.address_on(turn)));
  });
  return is_cuda ? "cuFFT" : "FFTW";
}

}  // namespace cilica::maths
