#include "platform/read_memory.h"

#include <fcntl.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "error.h"
#include "platform/descriptor.h"

namespace cilica::platform {

// The bytes go through a pipe: given a bad address, write() fails where a load would crash. Unlike process_vm_readv
// and /proc/self/mem, that needs no right to debug, which containers withhold.
size_t read_memory(uintptr_t source, std::span<uint8_t> destination) {
  // No page is smaller, and any pipe holds this much.
  constexpr size_t kStep = 4096;
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) != 0) {
    fail(CILICA_ERROR_OUT_OF_MEMORY, "Cannot read a loaded assembly: {}.", std::generic_category().message(errno));
  }
  const Descriptor out(ends[0]);
  const Descriptor in(ends[1]);
  size_t done = 0;
  while (done < destination.size()) {
    const size_t size = std::min(kStep - (source + done) % kStep, destination.size() - done);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const ssize_t written = write(in.number(), reinterpret_cast<const void*>(source + done), size);
    if (written <= 0 || read(out.number(), &destination[done], written) != written) break;
    done += written;
  }
  return done;
}

}  // namespace cilica::platform
