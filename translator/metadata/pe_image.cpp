#include "metadata/pe_image.h"

#define ZLIB_CONST
#include <zlib.h>

namespace cilica::translator::metadata {
namespace {

constexpr uint16_t kDosSignature = 0x5A4D;
constexpr uint32_t kPeSignature = 0x4550;
constexpr uint16_t kPe32PlusMagic = 0x20B;
constexpr uint32_t kDebugDirectory = 6;
constexpr uint32_t kCliDirectory = 14;
constexpr uint32_t kCodeViewEntry = 2;
constexpr uint32_t kEmbeddedPdbEntry = 17;
constexpr uint32_t kMaxEmbeddedPdbBytes = 256 << 20;

struct Directory {
  uint32_t address;
  uint32_t size;
};

}  // namespace

PeImage::PeImage(Bytes file) : file_(file) {
  if (file.size() < 64 || ByteReader(file).u16() != kDosSignature) malformed("it does not start with a PE header");
  ByteReader reader(file, ByteReader(file, 60).u32());
  if (reader.u32() != kPeSignature) malformed("it does not start with a PE header");
  reader.skip(2);
  const uint16_t section_count = reader.u16();
  reader.skip(12);
  const uint16_t optional_header_size = reader.u16();
  reader.skip(2);
  const Bytes optional_header = reader.take(optional_header_size);
  linker_version_ = ByteReader(optional_header, 2).u8();

  for (uint16_t i = 0; i < section_count; ++i) {
    ByteReader section(reader.take(40), 12);
    const uint32_t address = section.u32();
    const uint32_t size = section.u32();
    sections_.push_back({address, slice(file, section.u32(), size)});
  }

  const uint32_t directories = ByteReader(optional_header).u16() == kPe32PlusMagic ? 112 : 96;
  const auto contents = [this](Directory entry) {
    return entry.address == 0 ? Bytes() : slice(at(entry.address), 0, entry.size);
  };
  const auto directory = [&](uint32_t index) {
    return contents(ByteReader(optional_header, directories + 8 * index).read<Directory>());
  };
  const Bytes cli_header = directory(kCliDirectory);
  if (cli_header.empty()) malformed("it is a native Windows binary, with no .NET metadata");
  metadata_ = contents(ByteReader(cli_header, 8).read<Directory>());
  debug_directory_ = directory(kDebugDirectory);
}

Bytes PeImage::at(uint32_t address) const {
  for (const Section& section : sections_) {
    if (address >= section.address && address - section.address < section.data.size()) {
      return section.data.subspan(address - section.address);
    }
  }
  malformed(formatted("address {0:x} is in no section", address));
}

Bytes PeImage::debug_entry(uint32_t type) const {
  constexpr size_t kEntryBytes = 28;
  for (ByteReader entries(debug_directory_); entries.remaining() >= kEntryBytes;) {
    ByteReader entry(entries.take(kEntryBytes), 12);
    if (entry.u32() != type) continue;
    const uint32_t size = entry.u32();
    entry.skip(4);
    return slice(file_, entry.u32(), size);
  }
  return {};
}

std::optional<Guid> PeImage::pdb_id() const {
  const Bytes entry = debug_entry(kCodeViewEntry);
  if (entry.empty()) return std::nullopt;
  return ByteReader(entry, 4).read<Guid>();
}

std::vector<uint8_t> PeImage::embedded_pdb() const {
  const Bytes entry = debug_entry(kEmbeddedPdbEntry);
  if (entry.empty()) return {};
  const uint32_t size = ByteReader(entry, 4).u32();
  if (size > kMaxEmbeddedPdbBytes) malformed("its embedded PDB is too large");
  const Bytes deflated = slice_from(entry, 8);

  std::vector<uint8_t> pdb(size);
  z_stream stream{};
  stream.next_in = deflated.data();
  stream.avail_in = static_cast<uInt>(deflated.size());
  stream.next_out = pdb.data();
  stream.avail_out = size;
  if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status != Z_STREAM_END) malformed("its embedded PDB is damaged");
  return pdb;
}

}  // namespace cilica::translator::metadata
