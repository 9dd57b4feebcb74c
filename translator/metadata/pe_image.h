#pragma once

#include <array>
#include <optional>
#include <vector>

#include "metadata/byte_reader.h"

namespace cilica::translator::metadata {

using Guid = std::array<uint8_t, 16>;

/// The PE container around an assembly (ECMA-335 II.25). It borrows the file's bytes.
class PeImage {
 public:
  explicit PeImage(Bytes file);

  [[nodiscard]] Bytes metadata() const { return metadata_; }
  [[nodiscard]] uint8_t linker_version() const { return linker_version_; }

  /// From a relative virtual address to the end of its section.
  [[nodiscard]] Bytes at(uint32_t address) const;

  /// The id that the matching PDB carries.
  [[nodiscard]] std::optional<Guid> pdb_id() const;
  /// Empty if no PDB is embedded.
  [[nodiscard]] std::vector<uint8_t> embedded_pdb() const;

 private:
  struct Section {
    uint32_t address;
    Bytes data;
  };

  [[nodiscard]] Bytes debug_entry(uint32_t type) const;

  Bytes file_;
  std::vector<Section> sections_;
  Bytes metadata_;
  Bytes debug_directory_;
  uint8_t linker_version_ = 0;
};

}  // namespace cilica::translator::metadata
