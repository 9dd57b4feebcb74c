#include "metadata/metadata.h"

#include <bit>
#include <vector>

namespace cilica::translator::metadata {
namespace {

using enum Table;

/// A plain number, an index into a heap, or an index into one of `tables`, tagged in its low bits if there are several.
struct CellType {
  enum Kind : uint8_t { Short, Word, String, GuidIndex, Blob, Index } kind;
  std::vector<Table> tables;

  [[nodiscard]] unsigned tag_bits() const { return std::bit_width(tables.size() - 1); }
};

using Schema = std::array<std::vector<CellType>, kTableCount>;

Schema make_schema() {
  const auto index = [](std::vector<Table> tables) { return CellType{CellType::Index, std::move(tables)}; };
  const CellType u16{CellType::Short, {}};
  const CellType u32{CellType::Word, {}};
  const CellType text{CellType::String, {}};
  const CellType guid{CellType::GuidIndex, {}};
  const CellType blob{CellType::Blob, {}};
  const CellType type = index({TypeDef, TypeRef, TypeSpec});
  const CellType method = index({MethodDef, MemberRef});
  const CellType implementation = index({File, AssemblyRef, ExportedType});
  const CellType attribute_owner = index({MethodDef,        Field,        TypeRef,
                                          TypeDef,          Param,        InterfaceImpl,
                                          MemberRef,        Module,       DeclSecurity,
                                          Property,         Event,        StandAloneSig,
                                          ModuleRef,        TypeSpec,     Assembly,
                                          AssemblyRef,      File,         ExportedType,
                                          ManifestResource, GenericParam, GenericParamConstraint,
                                          MethodSpec});

  Schema schema;
  schema[0x00] = {u16, text, guid, guid, guid};
  schema[0x01] = {index({Module, ModuleRef, AssemblyRef, TypeRef}), text, text};
  schema[0x02] = {u32, text, text, type, index({Field}), index({MethodDef})};
  schema[0x04] = {u16, text, blob};
  schema[0x06] = {u32, u16, u16, text, blob, index({Param})};
  schema[0x08] = {u16, u16, text};
  schema[0x09] = {index({TypeDef}), type};
  schema[0x0A] = {index({TypeDef, TypeRef, ModuleRef, MethodDef, TypeSpec}), text, blob};
  schema[0x0B] = {u16, index({Field, Param, Property}), blob};
  schema[0x0C] = {attribute_owner, index({None, None, MethodDef, MemberRef, None}), blob};
  schema[0x0D] = {index({Field, Param}), blob};
  schema[0x0E] = {u16, index({TypeDef, MethodDef, Assembly}), blob};
  schema[0x0F] = {u16, u32, index({TypeDef})};
  schema[0x10] = {u32, index({Field})};
  schema[0x11] = {blob};
  schema[0x12] = {index({TypeDef}), index({Event})};
  schema[0x14] = {u16, text, type};
  schema[0x15] = {index({TypeDef}), index({Property})};
  schema[0x17] = {u16, text, blob};
  schema[0x18] = {u16, index({MethodDef}), index({Event, Property})};
  schema[0x19] = {index({TypeDef}), method, method};
  schema[0x1A] = {text};
  schema[0x1B] = {blob};
  schema[0x1C] = {u16, index({Field, MethodDef}), text, index({ModuleRef})};
  schema[0x1D] = {u32, index({Field})};
  schema[0x20] = {u32, u16, u16, u16, u16, u32, blob, text, text};
  schema[0x21] = {u32};
  schema[0x22] = {u32, u32, u32};
  schema[0x23] = {u16, u16, u16, u16, u32, blob, text, text, blob};
  schema[0x24] = {u32, index({AssemblyRef})};
  schema[0x25] = {u32, u32, u32, index({AssemblyRef})};
  schema[0x26] = {u32, text, blob};
  schema[0x27] = {u32, u32, text, text, implementation};
  schema[0x28] = {u32, u32, text, implementation};
  schema[0x29] = {index({TypeDef}), index({TypeDef})};
  schema[0x2A] = {u16, u16, index({TypeDef, MethodDef}), text};
  schema[0x2B] = {method, blob};
  schema[0x2C] = {index({GenericParam}), type};
  schema[0x30] = {blob, guid, blob, guid};
  schema[0x31] = {index({Document}), blob};
  return schema;
}

const std::vector<CellType>& columns_of(Table table) {
  // Never destroyed: another thread may be translating while the process exits.
  static const Schema& schema = *new Schema(make_schema());
  return schema.at(static_cast<size_t>(table));
}

const CellType& type_of(Column column) { return columns_of(column.table)[column.index]; }

Bytes with_length_prefix(Bytes heap, uint32_t offset) {
  ByteReader reader(heap, offset);
  return reader.take(reader.compressed());
}

}  // namespace

Metadata::Metadata(Bytes root) : root_(root) {
  ByteReader reader(root);
  if (reader.u32() != kMetadataSignature) malformed("its metadata has no signature");
  reader.skip(8);
  reader.skip(reader.u32());
  reader.skip(2);

  Bytes tables;
  for (uint16_t count = reader.u16(); count > 0; --count) {
    const uint32_t offset = reader.u32();
    const Bytes stream = slice(root, offset, reader.u32());
    const std::string_view name = reader.zero_terminated();
    reader.align(4);
    if (name == "#~" || name == "#-") tables = stream;
    if (name == "#Strings") strings_ = stream;
    if (name == "#US") user_strings_ = stream;
    if (name == "#Blob") blobs_ = stream;
    if (name == "#GUID") guids_ = stream;
    if (name == "#Pdb") pdb_ = stream;
  }
  read_tables(tables);
}

void Metadata::read_tables(Bytes stream) {
  ByteReader reader(stream, 6);
  const uint8_t wide_heaps = reader.u8();
  reader.skip(1);
  const auto present = reader.read<uint64_t>();
  reader.skip(8);
  for (size_t i = 0; i < kTableCount; ++i) {
    tables_[i].row_count = ((present >> i) & 1) != 0 ? reader.u32() : 0;
    if (tables_[i].row_count > 0xFFFFFF) malformed("a table has too many rows");
  }

  const auto is_wide = [&](const CellType& cell) {
    switch (cell.kind) {
      case CellType::Short:
      case CellType::Word:
        return cell.kind == CellType::Word;
      case CellType::String:
        return (wide_heaps & 1) != 0;
      case CellType::GuidIndex:
        return (wide_heaps & 2) != 0;
      case CellType::Blob:
        return (wide_heaps & 4) != 0;
      default:
        return std::ranges::any_of(cell.tables, [&](Table to) { return row_count(to) >= 0x10000U >> cell.tag_bits(); });
    }
  };

  // The later tables of a PDB are of no use to us, and nothing that we read lies behind them.
  for (size_t i = 0; i <= static_cast<size_t>(MethodDebugInformation); ++i) {
    TableData& table = tables_[i];
    const std::vector<CellType>& columns = columns_of(static_cast<Table>(i));
    if (columns.empty() && table.row_count != 0)
      malformed(formatted("it has table {0:x}, as edit-and-continue writes", i));
    for (size_t c = 0; c < columns.size(); ++c)
      table.offsets.at(c + 1) = table.offsets.at(c) + (is_wide(columns[c]) ? 4 : 2);
    table.row_bytes = table.offsets.at(columns.size());
    table.cells = reader.take(uint64_t{table.row_bytes} * table.row_count);
  }
}

uint32_t Metadata::number(Column column, uint32_t row) const {
  const TableData& table = tables_[static_cast<size_t>(column.table)];
  if (row == 0 || row > table.row_count)
    malformed(formatted("token {0:x8} names no row", Token{column.table, row}.value()));
  const uint8_t offset = table.offsets[column.index];
  ByteReader cell(table.cells, uint64_t{row - 1} * table.row_bytes + offset);
  return table.offsets[column.index + 1] - offset == 2 ? cell.u16() : cell.u32();
}

Token Metadata::token(Column column, uint32_t row) const {
  const CellType& cell = type_of(column);
  const uint32_t coded = number(column, row);
  const uint32_t tag = coded & ((1U << cell.tag_bits()) - 1);
  if (tag >= cell.tables.size()) malformed("an index has an invalid tag");
  return {cell.tables[tag], coded >> cell.tag_bits()};
}

std::string_view Metadata::string(Column column, uint32_t row) const {
  return ByteReader(strings_, number(column, row)).zero_terminated();
}

Guid Metadata::guid(Column column, uint32_t row) const {
  const uint64_t index = number(column, row);
  return index == 0 ? Guid{} : ByteReader(guids_, (index - 1) * sizeof(Guid)).read<Guid>();
}

Rows Metadata::owned(Column list, uint32_t row) const {
  const uint32_t limit = row_count(type_of(list).tables[0]) + 1;
  const uint32_t end = row == row_count(list.table) ? limit : std::min(limit, number(list, row + 1));
  return Rows(std::min(number(list, row), end), end);
}

uint32_t Metadata::owner(Column list, uint32_t owned_row) const {
  const Rows all = rows(list.table);
  const auto after = std::ranges::upper_bound(all, owned_row, {}, [&](uint32_t row) { return number(list, row); });
  return static_cast<uint32_t>(after - all.begin());
}

Rows Metadata::find(Column column, Token key) const {
  const CellType& cell = type_of(column);
  const auto tag = static_cast<uint32_t>(std::ranges::find(cell.tables, key.table) - cell.tables.begin());
  const Rows all = rows(column.table);
  const auto found = std::ranges::equal_range(all, (key.row << cell.tag_bits()) | tag, {},
                                              [&](uint32_t row) { return number(column, row); });
  return Rows(*found.begin(), *found.end());
}

Bytes Metadata::blob_at(uint32_t offset) const { return offset == 0 ? Bytes() : with_length_prefix(blobs_, offset); }

Bytes Metadata::user_string(uint32_t offset) const {
  const Bytes text = with_length_prefix(user_strings_, offset);
  return text.first(text.size() & ~size_t{1});
}

}  // namespace cilica::translator::metadata
