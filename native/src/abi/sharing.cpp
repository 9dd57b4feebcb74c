// Memory and streams that are shared with other libraries.
#include "abi/boundary.h"
#include "core/buffer.h"

// NOLINTBEGIN(google-build-using-namespace): C functions are defined in the global namespace.
using namespace cilica;
using namespace cilica::abi;
// NOLINTEND(google-build-using-namespace)

namespace {

void check_is_cuda(const Device& device) {
  if (device.properties().kind != CILICA_DEVICE_CUDA) {
    reject("Only CUDA devices share streams with other libraries, and this is {}.", device.label());
  }
}

template <typename Body>
auto with_native_queue(cilica_stream handle, Body body) {
  const auto stream = find<Stream>(handle);
  check_is_cuda(stream->device());
  return body(Stream::Turn(*stream));
}

}  // namespace

cilica_status cilica_buffer_wrap(cilica_device device, uint64_t address, uint64_t size, cilica_buffer* out_buffer) {
  return produce(out_buffer, [&] {
    return publish(std::make_shared<Buffer>(*find<Device>(device), backend::BorrowedMemory(address), size));
  });
}

cilica_status cilica_buffer_get_address(cilica_buffer buffer, uint64_t* out_address) {
  return produce(out_address, [&] { return find<Buffer>(buffer)->address(); });
}

cilica_status cilica_stream_wrap(cilica_device device, uint64_t native, cilica_stream* out_stream) {
  return produce(out_stream, [&] {
    const auto found = find<Device>(device);
    check_is_cuda(*found);
    return publish(found->create_stream(native));
  });
}

cilica_status cilica_stream_get_native(cilica_stream stream, uint64_t* out_native) {
  return produce(out_native, [&] {
    return with_native_queue(
        stream, [](const auto& queue) { return uint64_t{reinterpret_cast<uintptr_t>(queue->native_handle())}; });
  });
}

cilica_status cilica_stream_wait_native(cilica_stream stream, uint64_t native) {
  return guard([&] { with_native_queue(stream, [&](const auto& queue) { queue->wait_for_native(native); }); });
}

cilica_status cilica_stream_hold_native(cilica_stream stream, uint64_t native) {
  return guard([&] { with_native_queue(stream, [&](const auto& queue) { queue->hold_back_native(native); }); });
}
