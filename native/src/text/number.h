#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "cilica.h"

namespace cilica::text {

/// A value that a kernel printed. A bool or a char counts as an unsigned integer.
class Number {
 public:
  explicit Number(const cilica_text_part& part);

  [[nodiscard]] bool is_real() const { return is_real_; }
  [[nodiscard]] uint32_t bytes() const { return bytes_; }
  [[nodiscard]] double as_real() const;
  /// Of an integer, extended as its type is.
  [[nodiscard]] int64_t as_integer() const;

  /// By one of .NET's number formats, or by none.
  [[nodiscard]] std::string format(std::string_view specifier) const;

 private:
  [[nodiscard]] std::string format_integer(char letter, int digits) const;
  [[nodiscard]] std::string shortest_real() const;

  uint64_t bits_;
  uint32_t bytes_;
  bool is_real_;
  bool is_signed_;
};

}  // namespace cilica::text
