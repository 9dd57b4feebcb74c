#include "metadata/loaded_image.h"

#include "metadata/metadata.h"
#include "metadata/pe_headers.h"

namespace cilica::translator::metadata {
namespace {

constexpr uint64_t kMaxImageBytes = uint64_t{1} << 30;
/// No page is smaller, and no compiler's headers are larger.
constexpr size_t kStep = 4096;

/// A runtime keeps an image as it is in its file, or maps each section at its address, with gaps between them.
enum class Placement : uint8_t { Flat, Mapped };

class LoadedImage {
 public:
  LoadedImage(uintptr_t base, Bytes start, Placement placement, const ReadMemory& read)
      : base_(base), headers_(start), placement_(placement), read_(read) {}

  [[nodiscard]] bool has_in_metadata(uintptr_t pointer) const {
    const auto metadata = value_at<Directory>(headers_.cli.address + kMetadataDirectoryOffset);
    return pointer - place_of(metadata.address) < metadata.size &&
           value_at<uint32_t>(metadata.address) == kMetadataSignature;
  }

  [[nodiscard]] std::vector<uint8_t> copy() const {
    uint64_t size = headers_.size;
    for (const auto& section : headers_.sections) size = std::max(size, uint64_t{section.file_offset} + section.size);
    if (size > kMaxImageBytes) malformed("it is larger than the limit of 1 GiB");
    std::vector<uint8_t> file(size);
    read_whole(base_, std::span(file).first(headers_.size));
    for (const auto& section : headers_.sections) {
      const uint32_t used = std::min(section.size, section.size_in_memory);
      if (used != 0) read_whole(place_of(section.address), std::span(file).subspan(section.file_offset, used));
    }
    return file;
  }

 private:
  [[nodiscard]] uintptr_t place_of(uint32_t address) const {
    if (placement_ == Placement::Mapped) return base_ + address;
    for (const auto& section : headers_.sections) {
      if (address - section.address < section.size) return base_ + section.file_offset + (address - section.address);
    }
    malformed(formatted("address {0:x} is in no section", address));
  }

  void read_whole(uintptr_t source, std::span<uint8_t> destination) const {
    if (read_(source, destination) != destination.size()) malformed("a part of it is not in memory");
  }

  template <class T>
  [[nodiscard]] T value_at(uint32_t address) const {
    std::array<uint8_t, sizeof(T)> bytes{};
    read_whole(place_of(address), bytes);
    return ByteReader(bytes).read<T>();
  }

  uintptr_t base_;
  PeHeaders headers_;
  Placement placement_;
  const ReadMemory& read_;
};

std::optional<LoadedImage> image_at(uintptr_t base, uintptr_t inside_metadata, const ReadMemory& read) {
  std::array<uint8_t, kStep> start{};
  const size_t size = read(base, start);
  for (const Placement placement : {Placement::Flat, Placement::Mapped}) {
    try {
      LoadedImage image(base, {start.data(), size}, placement, read);
      if (image.has_in_metadata(inside_metadata)) return image;
    } catch (const UserError&) {
      continue;  // Two bytes that only look like a signature, or the other placement.
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<uint8_t> copy_loaded_image(uintptr_t inside_metadata, const ReadMemory& read) {
  constexpr uint64_t kMaxSectionGap = 1 << 20;
  std::array<uint8_t, kStep> page{};
  uint64_t reach = kMaxImageBytes;
  const char* failure = "no PE image in memory holds its metadata";
  for (uintptr_t start = inside_metadata - inside_metadata % kStep; start != 0 && inside_metadata - start < reach;
       start -= kStep) {
    if (read(start, page) != kStep) {
      if (inside_metadata - start < kStep) break;
      continue;
    }
    // An image in a bundle or on the heap need not start on a page.
    for (size_t offset = 0; offset < kStep; offset += alignof(uint32_t)) {
      if (ByteReader(page, offset).u16() != kDosSignature) continue;
      const auto image = image_at(start + offset, inside_metadata, read);
      try {
        if (image) return image->copy();
      } catch (const UserError&) {
        // Sections are mapped by whole pages of the file, so the first can bring a second header along.
        reach = inside_metadata - start + kMaxSectionGap;
        failure = "a part of it is not in memory";
      }
    }
  }
  malformed(failure);
}

}  // namespace cilica::translator::metadata
