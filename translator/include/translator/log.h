// What kernels print. A device formats nothing: it appends text and typed values to a log in device memory, which the
// host reads once it has waited. corelib/Text/Log.cs is the writer.
//
// After the header come records, each a `LogRecord` and its pieces. Each piece is followed by the UTF-16 of its text
// and then of its format, both padded to a whole word.
#pragma once

#include <array>
#include <cstdint>

namespace cilica::translator {

/// The 32-bit words that records may take.
inline constexpr uint32_t kLogCapacity = 1 << 20;

/// It starts zeroed.
struct LogHeader {
  uint32_t reserved_words;  ///< Above the capacity once a record has not fitted.
  uint32_t dropped_records;
};

struct LogRecord {
  uint32_t piece_count;  ///< 0, with nothing after it, where the first record that did not fit would have been.
  uint32_t ends_line;
};

/// A number's kind is its `ValueType`.
enum class PieceKind : uint8_t { Half = 13, Text, Sequence, Format };

struct LogPiece {
  uint32_t kind;
  int32_t alignment;
  /// A number, low word first. For a sequence or a format, how many of the following pieces belong to it.
  std::array<uint32_t, 2> bits;
  uint32_t text_length;  ///< A number that has text is an enum, and the text names its type.
  uint32_t format_length;
};

}  // namespace cilica::translator
