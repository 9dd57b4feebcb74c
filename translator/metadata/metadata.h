#pragma once

#include <array>
#include <ranges>
#include <string_view>

#include "metadata/byte_reader.h"
#include "metadata/pe_image.h"
#include "metadata/schema.h"

namespace cilica::translator::metadata {

inline constexpr uint32_t kMetadataSignature = 0x424A5342;

using Rows = std::ranges::iota_view<uint32_t, uint32_t>;

/// The tables and heaps of an assembly or a portable PDB (ECMA-335 II.24). It borrows their bytes, reads cells on
/// demand, and reports any index that leads outside them.
class Metadata {
 public:
  explicit Metadata(Bytes root);

  [[nodiscard]] Bytes bytes() const { return root_; }
  [[nodiscard]] uint32_t row_count(Table table) const { return tables_.at(static_cast<size_t>(table)).row_count; }
  [[nodiscard]] Rows rows(Table table) const { return Rows(1, row_count(table) + 1); }

  [[nodiscard]] uint32_t number(Column column, uint32_t row) const;
  [[nodiscard]] Token token(Column column, uint32_t row) const;
  [[nodiscard]] std::string_view string(Column column, uint32_t row) const;
  [[nodiscard]] Bytes blob(Column column, uint32_t row) const { return blob_at(number(column, row)); }
  [[nodiscard]] Guid guid(Column column, uint32_t row) const;

  /// The run of rows that a row owns in another table: a type's fields or methods, or a method's parameters.
  [[nodiscard]] Rows owned(Column list, uint32_t row) const;
  [[nodiscard]] uint32_t owner(Column list, uint32_t owned_row) const;
  /// The rows whose cell is `key`, in a table that is sorted by that column.
  [[nodiscard]] Rows find(Column column, Token key) const;

  [[nodiscard]] Bytes blob_at(uint32_t offset) const;
  /// UTF-16 code units.
  [[nodiscard]] Bytes user_string(uint32_t offset) const;
  [[nodiscard]] Bytes pdb_stream() const { return pdb_; }

 private:
  static constexpr size_t kMaxColumns = 9;

  struct TableData {
    Bytes cells;
    uint32_t row_count = 0;
    uint8_t row_bytes = 0;
    std::array<uint8_t, kMaxColumns + 1> offsets{};
  };

  void read_tables(Bytes stream);

  Bytes root_;
  std::array<TableData, kTableCount> tables_;
  Bytes strings_;
  Bytes user_strings_;
  Bytes blobs_;
  Bytes guids_;
  Bytes pdb_;
};

}  // namespace cilica::translator::metadata
