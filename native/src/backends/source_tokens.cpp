#include "backends/source_tokens.h"

#include <algorithm>

namespace cilica::backend {
namespace {

bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) > 127;
}

/// The length of `text` up to the end of the first `end` at or after `from`, or all of it.
size_t length_through(std::string_view text, size_t from, std::string_view end) {
  const size_t position = text.find(end, from);
  return position == std::string_view::npos ? text.size() : position + end.size();
}

}  // namespace

std::vector<std::string_view> split_into_tokens(std::string_view source) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    size_t length = 1;
    if (source.starts_with("//")) {
      length = length_through(source, 2, "\n");
    } else if (source.starts_with("/*")) {
      length = length_through(source, 2, "*/");
    } else if (source.starts_with('"')) {
      length = std::min(length_through(source, 1, "\""), length_through(source, 1, "\n"));
    } else if (static_cast<unsigned char>(source[0]) > ' ') {
      if (source[0] == '.' || source[0] == '%' || is_word_character(source[0])) {
        while (length < source.size() && is_word_character(source[length])) ++length;
      }
      tokens.push_back(source.substr(0, length));
    }
    source.remove_prefix(length);
  }
  return tokens;
}

}  // namespace cilica::backend
