#include "text/number.h"

#include <fmt/format.h>

#include <bit>
#include <charconv>
#include <cmath>

#include "core/values.h"

namespace cilica::text {
namespace {

double half_value(uint64_t bits) {
  const auto exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  const double finite = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  const double magnitude = exponent != 31 ? finite : fraction == 0 ? HUGE_VAL : std::nan("");
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

std::string with_thousands(std::string text) {
  const size_t first = text.starts_with('-') ? 1 : 0;
  for (size_t at = std::min(text.find('.'), text.size()); at > first + 3;) text.insert(at -= 3, ",");
  return text;
}

/// .NET gives the exponent three digits.
std::string scientific(double value, int decimals, char letter) {
  const std::string text = fmt::format("{:.{}e}", value, decimals);
  const size_t mark = text.find('e');
  return fmt::format("{}{}{:+04}", text.substr(0, mark), letter, std::stoi(text.substr(mark + 1)));
}

}  // namespace

Number::Number(const cilica_text_part& part)
    : bits_(part.bits),
      bytes_(part.kind == CILICA_TEXT_FLOAT16 ? 2 : size_of(part.type)),
      is_real_(part.kind == CILICA_TEXT_FLOAT16 || part.type >= CILICA_TYPE_FLOAT32),
      is_signed_(part.type >= CILICA_TYPE_INT8 && (part.type - CILICA_TYPE_INT8) % 2 == 0) {}

double Number::as_real() const {
  if (!is_real_) return is_signed_ ? static_cast<double>(as_integer()) : static_cast<double>(bits_);
  if (bytes_ == 2) return half_value(bits_);
  return bytes_ == 4 ? std::bit_cast<float>(static_cast<uint32_t>(bits_)) : std::bit_cast<double>(bits_);
}

int64_t Number::as_integer() const {
  const uint32_t unused = is_signed_ ? 64 - 8 * bytes_ : 0;
  return static_cast<int64_t>(bits_ << unused) >> unused;
}

std::string Number::format(std::string_view specifier) const {
  constexpr size_t kMaxSpecifier = 4;
  const bool is_standard = !specifier.empty() && specifier.size() <= kMaxSpecifier &&
                           specifier.find_first_not_of("0123456789", 1) == std::string_view::npos;
  const char letter = is_standard ? specifier.front() : 'G';
  const auto digits_or = [&](int otherwise) {
    return is_standard && specifier.size() > 1 ? std::stoi(std::string(specifier.substr(1))) : otherwise;
  };

  const double real = as_real();
  if (std::isnan(real)) return "NaN";
  if (std::isinf(real)) return real < 0 ? "-Infinity" : "Infinity";
  if (letter == 'E' || letter == 'e') return scientific(real, digits_or(6), letter);
  if (std::string_view("FfNn").find(letter) != std::string_view::npos) {
    const int decimals = digits_or(2);
    const std::string text = is_real_ ? fmt::format("{:.{}f}", real, decimals)
                                      : format_integer('G', 0) + (decimals > 0 ? "." : "") + std::string(decimals, '0');
    return letter == 'N' || letter == 'n' ? with_thousands(text) : text;
  }
  return is_real_ ? shortest_real() : format_integer(letter, digits_or(0));
}

std::string Number::format_integer(char letter, int digits) const {
  if (letter == 'X') return fmt::format("{:0{}X}", bits_, std::max(digits, 1));
  if (letter == 'x') return fmt::format("{:0{}x}", bits_, std::max(digits, 1));
  const bool is_negative = is_signed_ && as_integer() < 0;
  const uint64_t magnitude = is_negative ? 0 - static_cast<uint64_t>(as_integer()) : bits_;
  const int width = letter == 'D' || letter == 'd' ? std::max(digits, 1) : 1;
  return fmt::format("{}{:0{}}", is_negative ? "-" : "", magnitude, width);
}

/// A Half has the digits of the float that equals it.
std::string Number::shortest_real() const {
  const auto digits = [&](std::chars_format notation) {
    std::array<char, 64> buffer{};
    char* end = buffer.data() + buffer.size();
    end = bytes_ == 8 ? std::to_chars(buffer.data(), end, as_real(), notation).ptr
                      : std::to_chars(buffer.data(), end, static_cast<float>(as_real()), notation).ptr;
    return std::string(buffer.data(), end);
  };
  std::string text = digits(std::chars_format::scientific);
  const size_t mark = text.find('e');
  const int exponent = std::stoi(text.substr(mark + 1));
  if (exponent < -4 || exponent >= (bytes_ == 8 ? 17 : 9)) return text.replace(mark, 1, "E");
  if (exponent < (bytes_ == 8 ? 15 : 7)) return digits(std::chars_format::fixed);

  // Fixed notation would give all of a large number's exact digits, where .NET pads the shortest with zeros.
  text.resize(mark);
  std::erase(text, '.');
  const size_t whole = exponent + (text.starts_with('-') ? 2 : 1);
  return text.size() > whole ? text.insert(whole, ".") : text.append(whole - text.size(), '0');
}

}  // namespace cilica::text
