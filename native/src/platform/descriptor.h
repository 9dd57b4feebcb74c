#pragma once

#include <unistd.h>

#include <cerrno>
#include <cstddef>

namespace cilica::platform {

/// Repeats a call like `read` until it has moved every byte. False after an error, or at the end of the file.
template <typename Byte, typename Move>
bool move_all(Byte* bytes, size_t size, Move move) {
  while (size != 0) {
    const ssize_t moved = move(bytes, size);
    if (moved < 0 && errno == EINTR) continue;
    if (moved <= 0) return false;
    bytes += moved;
    size -= moved;
  }
  return true;
}

/// Owns a file descriptor, unless it is negative.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  [[nodiscard]] int number() const { return number_; }

  [[nodiscard]] bool read_all(void* bytes, size_t size) const {
    return move_all(static_cast<char*>(bytes), size, [&](char* to, size_t left) { return read(number_, to, left); });
  }
  [[nodiscard]] bool write_all(const void* bytes, size_t size) const {
    return move_all(static_cast<const char*>(bytes), size,
                    [&](const char* from, size_t left) { return write(number_, from, left); });
  }

 private:
  int number_;
};

}  // namespace cilica::platform
