#include "metadata/pe_image.h"

#define ZLIB_CONST
#include <zlib.h>

#include "metadata/pe_headers.h"

namespace cilica::translator::metadata {
namespace {

constexpr uint32_t kCodeViewEntry = 2;
constexpr uint32_t kEmbeddedPdbEntry = 17;
constexpr uint32_t kMaxEmbeddedPdbBytes = 256 << 20;

}  // namespace

PeImage::PeImage(Bytes file) : file_(file) {
  const PeHeaders headers(file);
  linker_version_ = headers.linker_version;
  for (const PeHeaders::Section& section : headers.sections) {
    sections_.push_back({section.address, slice(file, section.file_offset, section.size)});
  }

  const auto contents = [this](Directory entry) {
    return entry.address == 0 ? Bytes() : slice(at(entry.address), 0, entry.size);
  };
  const Bytes cli_header = contents(headers.cli);
  if (cli_header.empty()) malformed("it is a native Windows binary, with no .NET metadata");
  metadata_ = contents(ByteReader(cli_header, kMetadataDirectoryOffset).read<Directory>());
  debug_directory_ = contents(headers.debug);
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
