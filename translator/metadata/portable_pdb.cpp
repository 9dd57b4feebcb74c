#include "metadata/portable_pdb.h"

namespace cilica::translator::metadata {

SourceLine PortablePdb::line(uint32_t method_row, uint32_t il_offset) {
  const auto [known, is_new] = points_by_method_.try_emplace(method_row);
  if (is_new) known->second = read_points(method_row);
  const std::vector<Point>& points = known->second;
  if (points.empty()) return {};
  const auto after = std::ranges::upper_bound(points, il_offset, {}, &Point::offset);
  const Point& point = after == points.begin() ? *after : *std::prev(after);
  return {document_name(point.document), point.line, point.column};
}

/// Hidden points, for code that the compiler made up, are left out, so that code belongs to the visible point before.
std::vector<PortablePdb::Point> PortablePdb::read_points(uint32_t method_row) const {
  std::vector<Point> points;
  ByteReader reader(metadata_.blob(column::kMethodSequencePoints, method_row));
  if (reader.at_end()) return points;
  reader.compressed();  // The locals' signature.
  Point point{0, metadata_.number(column::kMethodDocument, method_row), 0, 0};
  if (point.document == 0) point.document = reader.compressed();

  // Each point is a difference from the one before.
  for (bool is_first = true; !reader.at_end(); is_first = false) {
    const uint32_t advance = reader.compressed();
    if (advance == 0 && !is_first) {
      point.document = reader.compressed();
      continue;
    }
    point.offset += advance;
    const uint32_t line_span = reader.compressed();
    const uint32_t column_span = line_span == 0 ? reader.compressed() : reader.compressed_signed();
    if (line_span == 0 && column_span == 0) continue;
    point.line += points.empty() ? reader.compressed() : reader.compressed_signed();
    point.column += points.empty() ? reader.compressed() : reader.compressed_signed();
    points.push_back(point);
  }
  return points;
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
