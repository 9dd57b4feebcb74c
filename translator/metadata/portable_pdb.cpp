#include "metadata/portable_pdb.h"

namespace cilica::translator::metadata {

SourceLine PortablePdb::line(uint32_t method_row, uint32_t il_offset) const {
  ByteReader points(metadata_.blob(column::kMethodSequencePoints, method_row));
  if (points.at_end()) return {};
  points.compressed();  // The locals' signature.
  uint32_t document = metadata_.number(column::kMethodDocument, method_row);
  if (document == 0) document = points.compressed();

  // Each point is a difference from the one before. A hidden point, for code that the compiler made up, belongs to
  // the last visible one.
  SourceLine found;
  uint32_t found_document = 0;
  uint32_t offset = 0;
  for (bool is_first = true; !points.at_end(); is_first = false) {
    const uint32_t advance = points.compressed();
    if (advance == 0 && !is_first) {
      document = points.compressed();
      continue;
    }
    offset += advance;
    if (offset > il_offset && found_document != 0) break;
    const uint32_t line_span = points.compressed();
    const uint32_t column_span = line_span == 0 ? points.compressed() : points.compressed_signed();
    if (line_span == 0 && column_span == 0) continue;
    found.line += found_document == 0 ? points.compressed() : points.compressed_signed();
    found.column += found_document == 0 ? points.compressed() : points.compressed_signed();
    found_document = document;
  }
  if (found_document != 0) found.file = document_name(found_document);
  return found;
}

std::string PortablePdb::document_name(uint32_t row) const {
  constexpr size_t kMaxPathBytes = 32768;
  ByteReader parts(metadata_.blob(column::kDocumentName, row));
  const auto separator = static_cast<char>(parts.u8());
  std::string name;
  while (!parts.at_end() && name.size() < kMaxPathBytes) {
    const Bytes part = metadata_.blob_at(parts.compressed());
    name.append(part.begin(), part.end());
    if (separator != 0 && !parts.at_end()) name += separator;
  }
  return name;
}

}  // namespace cilica::translator::metadata
