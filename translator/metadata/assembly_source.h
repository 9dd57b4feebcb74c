#pragma once

#include <memory>
#include <string>

#include "metadata/metadata.h"
#include "metadata/method_body.h"
#include "support/source_line.h"

namespace cilica::translator::metadata {

enum class Language : uint8_t { VisualBasic, Other };

/// All that the translator asks of an assembly. Results borrow from the source. It is safe to use from many threads.
class AssemblySource {
 public:
  AssemblySource() = default;
  AssemblySource(const AssemblySource&) = delete;
  AssemblySource& operator=(const AssemblySource&) = delete;
  virtual ~AssemblySource() = default;

  [[nodiscard]] virtual const Metadata& metadata() const = 0;
  [[nodiscard]] virtual Language language() const = 0;
  [[nodiscard]] virtual MethodBody method_body(uint32_t method_row) const = 0;
  /// The bytes of a static field that is stored in the assembly, as array initialisers are.
  [[nodiscard]] virtual Bytes field_data(uint32_t field_row, uint32_t size) const = 0;
  /// Missing, stale or damaged symbols give an empty line.
  [[nodiscard]] virtual SourceLine line(uint32_t method_row, uint32_t il_offset) const = 0;
};

/// Symbols that are not embedded are read from beside `path`, on first need.
std::shared_ptr<const AssemblySource> open_assembly_file(std::vector<uint8_t> contents, const std::string& path);

/// For an image that outlives the source.
std::shared_ptr<const AssemblySource> open_assembly_image(Bytes image);

}  // namespace cilica::translator::metadata
