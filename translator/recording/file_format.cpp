#include "recording/file_format.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/SHA256.h>
#include <zstd.h>

namespace cilica::translator::recording {
namespace {

using metadata::ByteReader;

/// As in PNG, the high bit and the line ends show up a transfer that took the file for text.
constexpr std::array<uint8_t, 8> kMagic{0x89, 'C', 'D', 'F', 'Y', '\r', '\n', 0x1A};
constexpr uint32_t kFormatVersion = 1;
constexpr size_t kHeaderBytes = kMagic.size() + 2 * sizeof(uint32_t);
constexpr size_t kMaxContentBytes = size_t{512} << 20;

constexpr uint32_t kOtherLanguage = 0;
constexpr uint32_t kVisualBasic = 1;

constexpr uint32_t tag(std::string_view letters) {
  return letters[0] | (letters[1] << 8) | (letters[2] << 16) | (letters[3] << 24);
}

constexpr uint32_t kNameChunk = tag("NAME");
constexpr uint32_t kNoteChunk = tag("NOTE");
constexpr uint32_t kAssemblyChunk = tag("ASSM");
constexpr uint32_t kMethodChunk = tag("METH");
constexpr uint32_t kDataChunk = tag("DATA");
constexpr uint32_t kKernelChunk = tag("KERN");
constexpr uint32_t kStaticChunk = tag("STAT");

Checksum checksum_of(Bytes bytes) { return llvm::SHA256::hash({bytes.data(), bytes.size()}); }

class Writer {
 public:
  Writer& raw(Bytes bytes) {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
    return *this;
  }

  Writer& u32(uint32_t value) { return raw({reinterpret_cast<const uint8_t*>(&value), sizeof value}); }

  Writer& blob(Bytes bytes) {
    if (bytes_.size() + sizeof(uint32_t) + bytes.size() > kMaxContentBytes) {
      throw UserError(UserError::Kind::Refused,
                      "The module is larger than the limit of 512 MiB. Pass its large static arrays as arguments.");
    }
    return u32(bytes.size()).raw(bytes);
  }

  Writer& text(std::string_view text) { return blob({reinterpret_cast<const uint8_t*>(text.data()), text.size()}); }
  void chunk(uint32_t kind, const Writer& body) { u32(kind).blob(body.bytes_); }

  Blob& bytes() { return bytes_; }

 private:
  Blob bytes_;
};

void write_assembly(Writer& out, const RecordedAssembly& assembly) {
  const uint32_t language = assembly.language == metadata::Language::VisualBasic ? kVisualBasic : kOtherLanguage;
  out.chunk(kAssemblyChunk, Writer().u32(language).raw(assembly.checksum).blob(assembly.metadata));
  for (const auto& [row, method] : assembly.methods) {
    Writer body;
    body.u32(row).blob(method.body).u32(method.lines.size());
    for (const auto& [offset, at] : method.lines) body.u32(offset).text(at.file).u32(at.line).u32(at.column);
    out.chunk(kMethodChunk, body);
  }
  for (const auto& [row, data] : assembly.field_data) out.chunk(kDataChunk, Writer().u32(row).blob(data));
}

Blob write_chunks(const Contents& contents, const std::string& name) {
  Writer out;
  out.chunk(kNameChunk, Writer().text(name));
  for (const std::string& note : contents.notes) out.chunk(kNoteChunk, Writer().text(note));
  for (const auto& assembly : contents.assemblies) write_assembly(out, *assembly);
  for (const RecordedKernel& kernel : contents.kernels) {
    out.chunk(kKernelChunk,
              Writer().u32(kernel.assembly).u32(kernel.token).text(kernel.name).text(kernel.declaring_type));
  }
  for (const auto& [field, value] : contents.values) {
    Writer body;
    body.text(field.declaring_type).text(field.path).u32(value.rank);
    for (const uint32_t length : value.lengths) body.u32(length);
    out.chunk(kStaticChunk, body.u32(value.is_null ? 1 : 0).blob(value.elements));
  }
  return std::move(out.bytes());
}

template <class Container>
Container read_sized(ByteReader& reader) {
  const Bytes bytes = reader.take(reader.u32());
  return {bytes.begin(), bytes.end()};
}

Blob read_blob(ByteReader& reader) { return read_sized<Blob>(reader); }
std::string read_text(ByteReader& reader) { return read_sized<std::string>(reader); }

RecordedMethod read_method(ByteReader& body) {
  RecordedMethod method{read_blob(body), {}};
  for (uint32_t count = body.u32(); count > 0; --count) {
    const uint32_t offset = body.u32();
    method.lines[offset] = {read_text(body), body.u32(), body.u32()};
  }
  return method;
}

void read_chunk(uint32_t kind, ByteReader body, Contents& contents) {
  const auto latest_assembly = [&]() -> RecordedAssembly& {
    if (contents.assemblies.empty()) malformed("it has code that belongs to no assembly");
    return *contents.assemblies.back();
  };
  // The elements of a braced list are read in order.
  switch (kind) {
    case kNameChunk:
      contents.name = read_text(body);
      break;
    case kNoteChunk:
      contents.notes.push_back(read_text(body));
      break;
    case kAssemblyChunk: {
      const auto language = body.u32() == kVisualBasic ? metadata::Language::VisualBasic : metadata::Language::Other;
      contents.assemblies.push_back(std::make_shared<RecordedAssembly>(
          RecordedAssembly{language, body.read<Checksum>(), read_blob(body), {}, {}}));
      break;
    }
    case kMethodChunk: {
      const uint32_t row = body.u32();
      latest_assembly().methods[row] = read_method(body);
      break;
    }
    case kDataChunk: {
      const uint32_t row = body.u32();
      latest_assembly().field_data[row] = read_blob(body);
      break;
    }
    case kKernelChunk:
      contents.kernels.push_back({body.u32(), body.u32(), read_text(body), read_text(body)});
      if (contents.kernels.back().assembly >= contents.assemblies.size()) malformed("a kernel has no assembly");
      break;
    case kStaticChunk: {
      const StaticName field{read_text(body), read_text(body)};
      contents.values[field] = {body.u32(), {body.u32(), body.u32(), body.u32()}, body.u32() != 0, read_blob(body)};
      break;
    }
    default:
      break;  // From a later release, which raises the version for anything that must not be skipped.
  }
}

bool is_xml(Bytes file) {
  llvm::StringRef text(reinterpret_cast<const char*>(file.data()), file.size());
  text.consume_front("\xEF\xBB\xBF");
  return text.ltrim().starts_with("<");
}

Blob unpack(Bytes file) {
  if (is_xml(file)) malformed("it is XML, as CUDAfy.NET wrote, and holds only code for the GPUs of its day");
  if (file.size() < kMagic.size() || !std::ranges::equal(file.first(kMagic.size()), kMagic)) {
    malformed("it does not start as one");
  }
  if (file.size() < kHeaderBytes + sizeof(Checksum)) malformed("it is cut off");
  const Bytes covered = file.first(file.size() - sizeof(Checksum));
  if (!std::ranges::equal(checksum_of(covered), file.last(sizeof(Checksum)))) malformed("it is damaged or cut off");

  ByteReader reader(covered, kMagic.size());
  if (const uint32_t version = reader.u32(); version != kFormatVersion) {
    malformed(formatted("it has format {0}, which needs a later release of Cilica", version));
  }
  const uint32_t size = reader.u32();
  if (size > kMaxContentBytes) malformed("its contents are larger than the limit of 512 MiB");
  Blob chunks(size);
  const Bytes packed = reader.take(reader.remaining());
  if (ZSTD_decompress(chunks.data(), size, packed.data(), packed.size()) != size) malformed("it does not decompress");
  return chunks;
}

}  // namespace

Blob write_module_file(const Contents& contents, const std::string& name) {
  const Blob chunks = write_chunks(contents, name);
  Blob packed(ZSTD_compressBound(chunks.size()));
  const size_t size = ZSTD_compress(packed.data(), packed.size(), chunks.data(), chunks.size(), ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();

  Writer file;
  file.raw(kMagic).u32(kFormatVersion).u32(chunks.size()).raw({packed.data(), size});
  return std::move(file.raw(checksum_of(file.bytes())).bytes());
}

Contents read_module_file(Bytes file) {
  const Blob chunks = unpack(file);
  Contents contents;
  for (ByteReader reader(chunks); !reader.at_end();) {
    const uint32_t kind = reader.u32();
    read_chunk(kind, ByteReader(reader.take(reader.u32())), contents);
  }
  if (contents.kernels.empty()) malformed("it has no kernel");
  return contents;
}

}  // namespace cilica::translator::recording
