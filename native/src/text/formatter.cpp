#include "text/formatter.h"

#include <algorithm>
#include <charconv>

#include "text/number.h"
#include "text/printf.h"

namespace cilica::text {
namespace {

std::u16string_view view(const void* text, uint32_t length) { return {static_cast<const char16_t*>(text), length}; }

std::u16string render_with(const Part& part, std::u16string_view format);

/// `item` is what stands between the braces: index[,alignment][:format]. One that is malformed stays as it is.
std::u16string render_item(std::u16string_view item, std::span<const Part> arguments) {
  const size_t colon = std::min(item.find(u':'), item.size());
  std::string head = to_utf8(item.substr(0, colon));
  std::erase(head, ' ');
  const char* end = head.data() + head.size();
  size_t index = 0;
  int32_t alignment = 0;
  std::from_chars_result parsed = std::from_chars(head.data(), end, index);
  if (parsed.ec == std::errc() && *parsed.ptr == ',') parsed = std::from_chars(parsed.ptr + 1, end, alignment);
  if (parsed.ec != std::errc() || parsed.ptr != end || index >= arguments.size())
    return u'{' + std::u16string(item) + u'}';
  return pad(render_with(arguments[index], item.substr(std::min(colon + 1, item.size()))), alignment);
}

std::u16string render_composite(std::u16string_view format, std::span<const Part> arguments) {
  std::u16string text;
  for (size_t at = 0; at < format.size(); ++at) {
    const char16_t unit = format[at];
    const bool is_escaped = (unit == u'{' || unit == u'}') && format.substr(at + 1).starts_with(unit);
    const size_t close = unit == u'{' && !is_escaped ? format.find(u'}', at) : std::u16string_view::npos;
    if (close == std::u16string_view::npos) {
      text += unit;
      at += is_escaped ? 1 : 0;
    } else {
      text += render_item(format.substr(at + 1, close - at - 1), arguments);
      at = close;
    }
  }
  return text;
}

std::u16string render_with(const Part& part, std::u16string_view format) {
  if (part.kind == CILICA_TEXT_LITERAL) return std::u16string(view(part.text, part.text_length));
  if (part.kind == CILICA_TEXT_FORMAT) {
    const std::optional<std::u16string> as_c = format_as_c(part);
    return as_c ? *as_c : render_composite(render(part.parts[0]), parts_of(part).subspan(1));
  }
  if (part.kind == CILICA_TEXT_SEQUENCE) {
    std::u16string text;
    for (const Part& each : parts_of(part)) text += render(each);
    return text;
  }
  if (part.type == CILICA_TYPE_BOOL) return part.bits != 0 ? u"True" : u"False";
  if (part.type == CILICA_TYPE_CHAR16) return {static_cast<char16_t>(part.bits)};
  return widen(Number(part).format(to_utf8(format)));
}

}  // namespace

Part literal(std::u16string_view text) {
  Part part{};
  part.kind = CILICA_TEXT_LITERAL;
  part.text = text.data();
  part.text_length = static_cast<uint32_t>(text.size());
  return part;
}

std::u16string render(const Part& part) {
  return pad(render_with(part, view(part.format, part.format_length)), part.alignment);
}

std::u16string pad(std::u16string text, int64_t alignment) {
  constexpr int64_t kMaxWidth = 1'000'000;
  const auto width = static_cast<size_t>(std::min(std::abs(alignment), kMaxWidth));
  if (width > text.size()) text.insert(alignment > 0 ? 0 : text.size(), width - text.size(), u' ');
  return text;
}

std::u16string widen(std::string_view ascii) { return {ascii.begin(), ascii.end()}; }

std::string to_utf8(std::u16string_view text) {
  std::string bytes;
  for (size_t at = 0; at < text.size(); ++at) {
    uint32_t point = text[at];
    if (point >> 10 == 0x36 && at + 1 < text.size() && text[at + 1] >> 10 == 0x37) {
      point = 0x10000 + ((point & 0x3ff) << 10 | (text[++at] & 0x3ffU));
    } else if (point >> 11 == 0x1b) {
      point = 0xfffd;  // Half of a surrogate pair.
    }
    const int trailing = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    bytes += static_cast<char>(trailing == 0 ? point : 0xff80U >> trailing | point >> (6 * trailing));
    for (int rest = trailing - 1; rest >= 0; --rest) bytes += static_cast<char>(0x80 | (point >> (6 * rest) & 0x3f));
  }
  return bytes;
}

}  // namespace cilica::text
