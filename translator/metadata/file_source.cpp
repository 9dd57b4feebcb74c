// An assembly source that answers from a PE file.
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

#include <mutex>

#include "metadata/assembly_source.h"
#include "metadata/portable_pdb.h"
#include "metadata/read_file.h"

namespace cilica::translator::metadata {
namespace {

constexpr uint8_t kCSharpLinkerVersion = 48;
constexpr uint8_t kVisualBasicLinkerVersion = 80;

/// Since .NET 7, C# marks every module with the version of its rules for references.
bool lacks_mark_of_csharp(const Metadata& tables) {
  constexpr Column kMajorVersion{Table::AssemblyRef, 0};
  bool is_recent = false;
  for (const uint32_t row : tables.rows(Table::AssemblyRef)) {
    const std::string_view name = tables.string(column::kAssemblyRefName, row);
    if (name == "FSharp.Core") return false;
    is_recent |= name == "System.Runtime" && tables.number(kMajorVersion, row) >= 7;
  }
  return is_recent && tables.find(column::kAttributeOwner, {Table::Module, 1}).empty();
}

/// Only the linker version is sure to tell, since a VB library need not use the VB runtime. But ReadyToRun overwrites
/// it, and compilers before Roslyn shared one. There, the types that only VB's compiler uses or writes must do.
Language language_of(const PeImage& image, const Metadata& tables) {
  if (image.linker_version() == kVisualBasicLinkerVersion) return Language::VisualBasic;
  if (image.linker_version() == kCSharpLinkerVersion) return Language::Other;
  const auto has = [&](Column column, std::string_view start) {
    return std::ranges::any_of(tables.rows(column.table),
                               [&](uint32_t row) { return tables.string(column, row).starts_with(start); });
  };
  constexpr std::string_view kHelpers = "Microsoft.VisualBasic.CompilerServices";
  constexpr uint8_t kReadyToRunLinkerVersion = 11;
  const bool is_basic = has(column::kTypeRefNamespace, kHelpers) || has(column::kTypeNamespace, kHelpers) ||
                        has(column::kTypeName, "_Closure$__") ||
                        (image.linker_version() == kReadyToRunLinkerVersion && lacks_mark_of_csharp(tables));
  return is_basic ? Language::VisualBasic : Language::Other;
}

class FileSource final : public AssemblySource {
 public:
  FileSource(std::vector<uint8_t> file, std::string pdb_path)
      : file_(std::move(file)), pdb_path_(std::move(pdb_path)), image_(file_), metadata_(image_.metadata()) {}
  explicit FileSource(Bytes image) : image_(image), metadata_(image_.metadata()) {}

  [[nodiscard]] const Metadata& metadata() const override { return metadata_; }
  [[nodiscard]] Language language() const override { return language_; }

  [[nodiscard]] MethodBody method_body(uint32_t method_row) const override {
    return parse_method_body(image_.at(metadata_.number(column::kMethodAddress, method_row)));
  }

  [[nodiscard]] Bytes field_data(uint32_t field_row, uint32_t size) const override {
    const Rows rows = metadata_.find(column::kFieldDataField, {Table::Field, field_row});
    if (rows.empty()) malformed("a field's data is missing");
    return slice(image_.at(metadata_.number(column::kFieldDataAddress, rows.front())), 0, size);
  }

  [[nodiscard]] SourceLine line(uint32_t method_row, uint32_t il_offset) const override {
    try {
      const std::scoped_lock lock(pdb_mutex_);
      if (!std::exchange(has_sought_pdb_, true)) pdb_ = read_pdb();
      return pdb_ ? pdb_->line(method_row, il_offset) : SourceLine();
    } catch (const UserError&) {
      return {};
    }
  }

 private:
  [[nodiscard]] std::unique_ptr<PortablePdb> read_pdb() const {
    std::vector<uint8_t> bytes = image_.embedded_pdb();
    if (bytes.empty()) bytes = read_file(pdb_path_);
    auto pdb = std::make_unique<PortablePdb>(std::move(bytes));
    return pdb->id() == image_.pdb_id() ? std::move(pdb) : nullptr;
  }

  std::vector<uint8_t> file_;
  std::string pdb_path_;
  PeImage image_;
  Metadata metadata_;
  Language language_ = language_of(image_, metadata_);
  mutable std::mutex pdb_mutex_;
  mutable bool has_sought_pdb_ = false;
  mutable std::unique_ptr<PortablePdb> pdb_;
};

}  // namespace

std::shared_ptr<const AssemblySource> open_assembly_file(std::vector<uint8_t> contents, const std::string& path) {
  llvm::SmallString<256> pdb_path(path);
  llvm::sys::path::replace_extension(pdb_path, "pdb");
  return std::make_shared<FileSource>(std::move(contents), std::string(pdb_path));
}

std::shared_ptr<const AssemblySource> open_assembly_image(Bytes image) { return std::make_shared<FileSource>(image); }

}  // namespace cilica::translator::metadata
