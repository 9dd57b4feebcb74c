#include "metadata/pe_headers.h"

namespace cilica::translator::metadata {
namespace {

constexpr uint32_t kPeSignature = 0x4550;
constexpr uint16_t kPe32PlusMagic = 0x20B;
constexpr uint32_t kDebugDirectory = 6;
constexpr uint32_t kCliDirectory = 14;

}  // namespace

PeHeaders::PeHeaders(Bytes start) {
  if (start.size() < 64 || ByteReader(start).u16() != kDosSignature) malformed("it does not start with a PE header");
  ByteReader reader(start, ByteReader(start, 60).u32());
  if (reader.u32() != kPeSignature) malformed("it does not start with a PE header");
  reader.skip(2);
  const uint16_t section_count = reader.u16();
  reader.skip(12);
  const uint16_t optional_header_size = reader.u16();
  reader.skip(2);
  const Bytes optional_header = reader.take(optional_header_size);
  linker_version = ByteReader(optional_header, 2).u8();

  for (uint16_t i = 0; i < section_count; ++i) sections.push_back(ByteReader(reader.take(40), 8).read<Section>());
  size = reader.position();

  const uint32_t directories = ByteReader(optional_header).u16() == kPe32PlusMagic ? 112 : 96;
  cli = ByteReader(optional_header, directories + 8 * kCliDirectory).read<Directory>();
  debug = ByteReader(optional_header, directories + 8 * kDebugDirectory).read<Directory>();
}

}  // namespace cilica::translator::metadata
