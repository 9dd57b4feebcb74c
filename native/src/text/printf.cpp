#include "text/printf.h"

#include <fmt/printf.h>

#include "text/formatter.h"
#include "text/number.h"

namespace cilica::text {
namespace {

constexpr std::u16string_view kDigits = u"0123456789";

struct Conversion {
  std::string flags;
  std::string width;
  std::string precision;  ///< With its point.
  char letter = 0;
  size_t length = 0;
};

/// `text` starts with a per cent sign. `%n` and `*` are not conversions here.
std::optional<Conversion> parse_conversion(std::u16string_view text) {
  constexpr size_t kMaxRun = 3;
  size_t at = 1;
  const auto take = [&](std::u16string_view allowed, size_t most) {
    const std::u16string_view run = text.substr(at, most);
    const size_t length = std::min(run.find_first_not_of(allowed), run.size());
    at += length;
    return to_utf8(run.substr(0, length));
  };
  Conversion conversion;
  conversion.flags = take(u"-+ #0", kMaxRun);
  conversion.width = take(kDigits, kMaxRun);
  conversion.precision = take(u".", 1);
  if (!conversion.precision.empty()) conversion.precision += take(kDigits, kMaxRun);
  take(u"hlz", 2);
  const std::string letter = take(u"diouxXeEfFgGcs", 1);
  if (letter.empty()) return std::nullopt;
  conversion.letter = letter.front();
  conversion.length = at;
  return conversion;
}

bool is_c_format(std::u16string_view format) {
  bool has_conversion = false;
  for (size_t at = 0; at + 1 < format.size(); ++at) {
    if (format[at] == u'{' && kDigits.find(format[at + 1]) != std::u16string_view::npos) return false;
    // "100% done" is prose.
    has_conversion |= format[at] == u'%' && format[at + 1] != u' ' && parse_conversion(format.substr(at));
  }
  return has_conversion;
}

/// The argument's own type gives its size. Where C would misread it, it prints as it does with no format.
std::u16string convert(const Conversion& conversion, const Part& argument) {
  const auto is_one_of = [&](std::string_view letters) { return letters.find(conversion.letter) != letters.npos; };
  const std::string format = '%' + conversion.flags + conversion.width + conversion.precision + conversion.letter;
  const int width = conversion.width.empty() ? 0 : std::stoi(conversion.width);
  const int alignment = conversion.flags.find('-') == std::string::npos ? width : -width;

  if (argument.kind == CILICA_TEXT_VALUE || argument.kind == CILICA_TEXT_FLOAT16) {
    const Number number(argument);
    if (is_one_of("eEfFgG")) return widen(fmt::sprintf(format, number.as_real()));
    if (!number.is_real() && is_one_of("c")) return pad({static_cast<char16_t>(argument.bits)}, alignment);
    if (!number.is_real() && is_one_of("diouxX")) {
      const int64_t integer = number.as_integer();
      return widen(number.bytes() == 8 ? fmt::sprintf(format, integer)
                                       : fmt::sprintf(format, static_cast<int32_t>(integer)));
    }
  }
  std::u16string text = render(argument);
  if (is_one_of("s") && !conversion.precision.empty())
    text.resize(std::min<size_t>(text.size(), std::stoul('0' + conversion.precision.substr(1))));
  return pad(std::move(text), alignment);
}

}  // namespace

std::optional<std::u16string> format_as_c(const cilica_text_part& part) {
  std::span<const Part> arguments = parts_of(part).subspan(1);
  if (arguments.empty()) return std::nullopt;
  const std::u16string format = render(part.parts[0]);
  if (!is_c_format(format)) return std::nullopt;

  std::u16string text;
  for (std::u16string_view rest = format; !rest.empty();) {
    const auto conversion = rest.front() == u'%' && !arguments.empty() ? parse_conversion(rest) : std::nullopt;
    if (conversion) {
      text += convert(*conversion, arguments.front());
      arguments = arguments.subspan(1);
      rest.remove_prefix(conversion->length);
    } else {
      text += rest.front();
      rest.remove_prefix(rest.starts_with(u"%%") ? 2 : 1);
    }
  }
  return text;
}

}  // namespace cilica::text
