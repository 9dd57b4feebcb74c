// What the library and `cilica-mono` say to each other. They are built together, and run on one machine.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace cilica::mono {

/// Each is followed by its operands. A path is the name of a type, and then those of its fields, one a line.
enum class Request : uint8_t {
  Open,  ///< The assembly's file, its module version id, and its references' files, one a line.
  Get,   ///< A path. Gives a value.
  Set,   ///< A path and a value. An array is changed in place.
  Call,  ///< A method's token, and a value for each parameter. Gives the result, and then each argument as it is now.
};

/// A reply is the outcome, what was printed (UTF-16), and then what was asked for or the cause of the failure.
enum class Outcome : uint8_t { Done, Threw, NoMono, Failed };

struct Shape {
  uint32_t is_null = 0;
  uint32_t rank = 0;
  std::array<uint32_t, 3> lengths{1, 1, 1};
  /// The same for two names of one array: among the arguments of a call, or the statics that are read between calls.
  uint32_t identity = 0;
};

/// A number or a struct in Mono's layout, an array of them, or a string.
struct Value {
  Shape shape;
  std::string_view bytes;
};

class Writer {
 public:
  template <typename T>
    requires std::has_unique_object_representations_v<T> && (!std::is_convertible_v<T, std::string_view>)
  Writer& operator<<(const T& plain) {
    bytes_.append(reinterpret_cast<const char*>(&plain), sizeof plain);
    return *this;
  }
  Writer& operator<<(std::string_view text) {
    (*this << text.size()).bytes_.append(text);
    return *this;
  }
  Writer& operator<<(const Value& value) { return *this << value.shape << value.bytes; }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] std::string take() && { return std::move(bytes_); }

 private:
  std::string bytes_;
};

/// What it gives borrows from the message.
class Reader {
 public:
  explicit Reader(std::string_view message) : rest_(message) {}

  template <typename T>
  T plain() {
    T value;
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }
  std::string_view text() { return take(plain<size_t>()); }
  Value value() { return {plain<Shape>(), text()}; }

 private:
  std::string_view take(size_t size) {
    if (size > rest_.size()) throw std::logic_error("cilica-mono and the library are not of one release.");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace cilica::mono
