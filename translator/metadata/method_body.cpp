#include "metadata/method_body.h"

namespace cilica::translator::metadata {
namespace {

constexpr uint8_t kTinyHeader = 2;
constexpr uint8_t kFatHeader = 3;
constexpr uint16_t kHasSections = 8;
constexpr uint8_t kClauseSection = 1;
constexpr uint8_t kFatSection = 0x40;
constexpr uint8_t kMoreSections = 0x80;

ExceptionClause read_clause(ByteReader& reader, bool is_fat) {
  const auto start = [&]() -> uint32_t { return is_fat ? reader.u32() : reader.u16(); };
  const auto length = [&]() -> uint32_t { return is_fat ? reader.u32() : reader.u8(); };
  ExceptionClause clause{};
  clause.kind = static_cast<ExceptionClause::Kind>(start() & 7);
  clause.try_start = start();
  clause.try_end = clause.try_start + length();
  clause.handler_start = start();
  clause.handler_end = clause.handler_start + length();
  reader.skip(4);
  return clause;
}

}  // namespace

MethodBody parse_method_body(Bytes bytes) {
  ByteReader reader(bytes);
  MethodBody body;
  if ((reader.peek() & 3) == kTinyHeader) {
    body.code = reader.take(reader.u8() >> 2);
    body.whole = bytes.first(reader.position());
    return body;
  }

  const uint16_t flags = reader.u16();
  if ((flags & 3) != kFatHeader || flags >> 12 != 3) malformed("a method's header is invalid");
  reader.skip(2);
  const uint32_t code_size = reader.u32();
  body.locals = Token::from(reader.u32());
  body.code = reader.take(code_size);

  for (bool more = (flags & kHasSections) != 0; more;) {
    reader.align(4);
    const uint32_t header = reader.u32();
    const bool is_fat = (header & kFatSection) != 0;
    const uint32_t size = is_fat ? header >> 8 : (header >> 8) & 0xFF;
    const uint32_t clause_count = size / (is_fat ? 24 : 12);
    if ((header & kClauseSection) == 0) malformed("a method has a section of an unknown kind");
    for (uint32_t i = 0; i < clause_count; ++i) body.clauses.push_back(read_clause(reader, is_fat));
    more = (header & kMoreSections) != 0;
  }
  body.whole = bytes.first(reader.position());
  return body;
}

}  // namespace cilica::translator::metadata
