#pragma once

#include <vector>

#include "metadata/byte_reader.h"

namespace cilica::translator::metadata {

inline constexpr uint16_t kDosSignature = 0x5A4D;

struct Directory {
  uint32_t address;
  uint32_t size;
};

/// The start of a PE image (ECMA-335 II.25.2), which is the same in a file and in memory.
struct PeHeaders {
  struct Section {
    uint32_t size_in_memory;
    uint32_t address;
    uint32_t size;
    uint32_t file_offset;
  };

  explicit PeHeaders(Bytes start);

  size_t size = 0;
  uint8_t linker_version = 0;
  std::vector<Section> sections;
  Directory cli{};
  Directory debug{};
};

/// Where the CLI header has the directory of the metadata.
inline constexpr uint32_t kMetadataDirectoryOffset = 8;

}  // namespace cilica::translator::metadata
