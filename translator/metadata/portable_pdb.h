#pragma once

#include <map>
#include <vector>

#include "metadata/metadata.h"
#include "support/source_line.h"

namespace cilica::translator::metadata {

/// The line table of a portable PDB.
class PortablePdb {
 public:
  explicit PortablePdb(std::vector<uint8_t> bytes) : bytes_(std::move(bytes)), metadata_(bytes_) {}
  PortablePdb(const PortablePdb&) = delete;
  PortablePdb& operator=(const PortablePdb&) = delete;
  ~PortablePdb() = default;

  [[nodiscard]] Guid id() const { return ByteReader(metadata_.pdb_stream()).read<Guid>(); }
  SourceLine line(uint32_t method_row, uint32_t il_offset);

 private:
  struct Point {
    uint32_t offset;
    uint32_t document;
    uint32_t line;
    uint32_t column;
  };

  [[nodiscard]] std::vector<Point> read_points(uint32_t method_row) const;
  [[nodiscard]] std::string document_name(uint32_t row) const;

  std::vector<uint8_t> bytes_;
  Metadata metadata_;
  std::map<uint32_t, std::vector<Point>> points_by_method_;
};

}  // namespace cilica::translator::metadata
