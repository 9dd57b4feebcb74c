#include <cctype>

#include "core/graph.h"
#include "core/per_device.h"
#include "maths/blas.h"
#include "maths/vendor_library.h"
#include "maths/word_call.h"
#include "platform/threads.h"

namespace cilica::maths {
namespace {

using Kind = BlasArgument::Kind;

constexpr int kAllocationFailed = 3;

/// It is never destroyed, as its device is not.
struct Session {
  void* handle = nullptr;  ///< Null if cuBLAS cannot start, as when it is newer than the driver.
  int (*set_stream)(void*, void*) = nullptr;
  platform::Mutex mutex;
};

Session& session_of(Device& device, const platform::SharedLibrary& library) {
  return platform::per_process<PerDevice<Session>>().get(device, [&] {
    auto session = std::make_shared<Session>();
    int (*create)(void**) = nullptr;
    library.bind(create, "cublasCreate_v2");
    library.bind(session->set_stream, "cublasSetStream_v2");
    device.pool().making_room([&] {
      int status = 0;
      device.backend().in_context([&] { status = create(&session->handle); });
      if (status == kAllocationFailed)
        fail(CILICA_ERROR_OUT_OF_MEMORY, "The device has no memory left for cuBLAS to start.");
      if (status != 0) session->handle = nullptr;
    });
    return session;
  });
}

/// cuBLAS loads a complex number as one, and a misaligned load would lose the device.
bool is_aligned(const BlasArgument& argument) {
  const algorithms::Array& array = argument.array;
  return !array.buffer || (array.buffer->memory()->address() + array.offset) % array.element.size == 0;
}

/// Each of cuBLAS's enumerations counts through these letters.
intptr_t value_of(const BlasArgument& option) {
  const std::string_view letters = option.code == 'u'   ? "LU"
                                   : option.code == 'd' ? "NU"
                                   : option.code == 's' ? "LR"
                                                        : "NTC";
  return static_cast<intptr_t>(letters.find(static_cast<char>(option.integer)));
}

}  // namespace

bool try_cublas(const algorithms::Job& job, const std::shared_ptr<BlasCall>& call) {
  const platform::SharedLibrary* library = vendor_library(platform::Driver::CuBlas);
  if (library == nullptr || !std::ranges::all_of(call->arguments, is_aligned)) return false;
  void (*function)() = nullptr;
  library->try_bind(function,
                    fmt::format("cublas{:c}{}_v2", std::toupper(call->name[0]), call->name.substr(1)).c_str());
  Session& session = session_of(job.device(), *library);
  if (function == nullptr || session.handle == nullptr) return false;

  submit(job.stream(), [function, call, &session](const Stream::Turn& turn) {
    WordCall words;
    words.add(session.handle);
    for (BlasArgument& each : call->arguments) {
      if (each.kind == Kind::Option) words.add(value_of(each));
      if (each.kind == Kind::Integer) words.add(each.integer);
      if (each.kind == Kind::Scalar || each.kind == Kind::Result) words.add(each.bytes.data());
      if (each.kind == Kind::Array) words.add(static_cast<intptr_t>(each.array.address_on(turn)));
    }
    // This one routine has a place of its own for the result.
    if (call->family == "trmm") {
      words.add(static_cast<intptr_t>(call->at('B').array.address_on(turn)));
      words.add(call->step_of('B'));
    }
    const std::lock_guard lock(session.mutex);
    turn.stream().device().backend().in_context([&] {
      int status = session.set_stream(session.handle, turn->native_handle());
      if (status == 0) status = words.to<int>(function);
      if (status != 0)
        fail(status == kAllocationFailed ? CILICA_ERROR_OUT_OF_MEMORY : CILICA_ERROR_DRIVER,
             "cuBLAS could not run {}: its status is {}.", call->name, status);
    });
  });
  return true;
}

}  // namespace cilica::maths
