// Messages as text, for hosts without .NET. It follows .NET's invariant culture for composite formats and for the
// number formats D, E, F, N and X. Any other format prints as none does, and an enum prints as its number.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cilica.h"

namespace cilica::text {

using Part = cilica_text_part;

inline std::span<const Part> parts_of(const Part& part) { return {part.parts, part.part_count}; }
/// It points at `text`.
Part literal(std::u16string_view text);

std::u16string render(const Part& part);
std::u16string pad(std::u16string text, int64_t alignment);

std::u16string widen(std::string_view ascii);
std::string to_utf8(std::u16string_view text);

}  // namespace cilica::text
