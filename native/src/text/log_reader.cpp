#include "text/log_reader.h"

#include <fmt/format.h>

#include <cstring>
#include <deque>
#include <stdexcept>

#include "text/formatter.h"
#include "text/print_handler.h"
#include "text/printf.h"

namespace cilica::text {
namespace {

using translator::PieceKind;

/// Trusts nothing, since a kernel with pointers can write anywhere.
class Reader {
 public:
  explicit Reader(const Log& log) : rest_(log.records.data(), log.records.size()) {}

  /// False at the end of the log.
  bool print_next() {
    if (rest_.size() * sizeof(char16_t) < sizeof(translator::LogRecord)) return false;
    const auto record = read<translator::LogRecord>();
    if (record.piece_count == 0) return false;
    lists_.clear();
    texts_.clear();
    Part message{};
    message.kind = CILICA_TEXT_SEQUENCE;
    read_parts(record.piece_count, message);
    deliver(message, record.ends_line != 0);
    return true;
  }

 private:
  static void require(bool condition) {
    if (!condition) throw std::runtime_error("a kernel wrote over the log");
  }

  std::u16string_view read_text(uint32_t length) {
    require(uint64_t{length} + length % 2 <= rest_.size());
    const std::u16string_view text = rest_.substr(0, length);
    rest_.remove_prefix(length + length % 2);
    return text;
  }

  template <typename T>
  T read() {
    T value;
    const std::u16string_view units = read_text(sizeof(T) / sizeof(char16_t));
    std::memcpy(&value, units.data(), units.size() * sizeof(char16_t));
    return value;
  }

  void read_parts(uint64_t pieces, Part& parent) {
    constexpr uint64_t kMaxPieces = 256;
    require(pieces <= kMaxPieces);
    std::vector<Part>& parts = lists_.emplace_back();
    while (pieces-- != 0) {
      Part& part = parts.emplace_back(read_piece());
      if (part.kind != CILICA_TEXT_SEQUENCE && part.kind != CILICA_TEXT_FORMAT) continue;
      require(part.bits != 0 && part.bits <= pieces);
      pieces -= part.bits;
      read_parts(part.bits, part);
      if (part.kind == CILICA_TEXT_SEQUENCE) continue;
      if (auto text = format_as_c(part)) part = literal(texts_.emplace_back(std::move(*text)));
    }
    parent.parts = parts.data();
    parent.part_count = static_cast<uint32_t>(parts.size());
  }

  Part read_piece() {
    const auto piece = read<translator::LogPiece>();
    require(piece.kind != 0 && piece.kind <= static_cast<uint32_t>(PieceKind::Format));
    Part part = literal(read_text(piece.text_length));
    const std::u16string_view format = read_text(piece.format_length);
    part.format = format.data();
    part.format_length = static_cast<uint32_t>(format.size());
    part.alignment = piece.alignment;
    part.bits = uint64_t{piece.bits[1]} << 32 | piece.bits[0];
    switch (static_cast<PieceKind>(piece.kind)) {
      case PieceKind::Text:
        break;
      case PieceKind::Half:
        part.kind = CILICA_TEXT_FLOAT16;
        break;
      case PieceKind::Sequence:
        part.kind = CILICA_TEXT_SEQUENCE;
        break;
      case PieceKind::Format:
        part.kind = CILICA_TEXT_FORMAT;
        break;
      default:
        part.kind = CILICA_TEXT_VALUE;
        part.type = static_cast<cilica_type>(piece.kind);
    }
    return part;
  }

  std::u16string_view rest_;
  std::deque<std::vector<Part>> lists_;
  std::deque<std::u16string> texts_;
};

void print_note(const std::string& note) { deliver(literal(widen("[Cilica: " + note + "]")), true); }

void print_all(const Log& log) {
  try {
    Reader reader(log);
    while (reader.print_next()) {
    }
  } catch (const std::runtime_error& error) {
    print_note(fmt::format("messages were lost: {}.", error.what()));
  }
  if (log.header.dropped_records != 0) {
    print_note(fmt::format("{} messages were dropped, since the log was full. Print less between two waits.",
                           log.header.dropped_records));
  }
  finish_delivery();
}

}  // namespace

void print(const Log& log) noexcept {
  try {
    print_all(log);
  } catch (...) {  // NOLINT(bugprone-empty-catch): out of memory, or a handler threw, so there is no way to say so.
  }
}

}  // namespace cilica::text
